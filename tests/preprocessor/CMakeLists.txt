# Unit tests of what -E cannot show of the preprocessor. The rest is in cases/.

add_unit_test(includes LIBRARIES scl_internals)
add_unit_test(tokens LIBRARIES scl_internals)
