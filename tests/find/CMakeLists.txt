# Tests of asking a running game what it draws.

function(add_find_test name labels)
    add_test(NAME find-${name} COMMAND ${ARGN})
    set_tests_properties(find-${name} PROPERTIES LABELS "${labels}" SKIP_RETURN_CODE 77 TIMEOUT 300)
endfunction()

function(add_find_script name labels)
    add_find_test(${name} "${labels}" ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${PROJECT_BINARY_DIR} ${ARGN})
endfunction()

add_find_script(commands "")
