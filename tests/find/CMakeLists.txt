# Tests of asking a running game what it draws.

function(add_find_test name labels)
    add_test(NAME find-${name} COMMAND ${ARGN})
    set_tests_properties(find-${name} PROPERTIES LABELS "${labels}" SKIP_RETURN_CODE 77 TIMEOUT 300)
endfunction()

function(add_find_script name labels)
    add_find_test(${name} "${labels}" ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${PROJECT_BINARY_DIR} ${ARGN})
endfunction()

add_find_script(commands "")

pkg_check_modules(XCB REQUIRED IMPORTED_TARGET xcb)
add_executable(find-drawing-test drawing_test.c toy.c)
target_link_libraries(find-drawing-test PRIVATE layer-test-gpu liveshader-client PkgConfig::XCB)
add_dependencies(layer-tests find-drawing-test)
add_find_script(drawing "layer;threads" $<TARGET_FILE:find-drawing-test>)

# A sanitized layer needs its runtime, which these programs do not load.
if(LIVESHADER_SANITIZE)
    return()
endif()
add_find_script(vkcube layer)
