# Tests of asking a running game what it draws.

add_check(commands COMMAND commands.sh)

pkg_check_modules(XCB REQUIRED IMPORTED_TARGET xcb)
add_library(find-toy STATIC toy.c)
target_link_libraries(find-toy PUBLIC layer-test-gpu liveshader-client PkgConfig::XCB)
# lavapipe hands each query to its own threads and waits, which takes minutes on a busy machine.
add_unit_test(drawing LABELS layer threads ENVIRONMENT LP_NUM_THREADS=0 UNDER with-display.sh
              LIBRARIES find-toy)
add_unit_test(extension-draws LABELS layer UNDER with-display.sh LIBRARIES find-toy)
add_unit_test(generated-commands LIBRARIES layer-test-mock layer-objects liveshader-client)

add_executable(find-bench bench.c)
target_include_directories(find-bench PRIVATE ..)
target_link_libraries(find-bench PRIVATE layer-test-mock layer-objects)

# A sanitized layer needs its runtime, which these programs do not load.
if(LIVESHADER_SANITIZE)
    return()
endif()
add_check(vkcube LABELS layer COMMAND vkcube.sh)
add_check(game-heaps LABELS game COMMAND game.sh heaps)
add_check(game-wine LABELS game COMMAND game.sh wine)
# For a tiler, DXVK records each pass in a secondary buffer, before it says what the target is.
add_check(game-secondary LABELS game ENVIRONMENT SCALE=60 DXVK_CONFIG=dxvk.tilerMode=True
          COMMAND game.sh sets)
