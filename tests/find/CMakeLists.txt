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

add_executable(find-bench bench.c)
target_include_directories(find-bench PRIVATE ..)
target_link_libraries(find-bench PRIVATE layer-test-mock layer-objects)

# A sanitized layer needs its runtime, which these programs do not load.
if(LIVESHADER_SANITIZE)
    return()
endif()
add_find_script(vkcube layer)

# add_find_game(NAME SET-UP [VARIABLE=VALUE...])
function(add_find_game name setup)
    add_find_test(game-${name} game ${CMAKE_CURRENT_SOURCE_DIR}/game.sh ${setup})
    set_tests_properties(find-game-${name} PROPERTIES ENVIRONMENT "BUILD_DIR=${PROJECT_BINARY_DIR};${ARGN}")
endfunction()

add_find_game(heaps heaps)
add_find_game(wine wine)
# For a tiler, DXVK records each pass in a secondary buffer, before it says what the target is.
add_find_game(secondary sets SCALE=60 DXVK_CONFIG=dxvk.tilerMode=True)
