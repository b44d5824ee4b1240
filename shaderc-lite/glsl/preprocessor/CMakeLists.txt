# The GLSL preprocessor.
target_sources(scl_objects PRIVATE ../../base/encoding.c)
