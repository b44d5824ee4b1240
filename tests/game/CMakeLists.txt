# A Direct3D 11 game of our own, and the tests that run it under real DXVK. See game.sh.

find_package(PNG REQUIRED)
add_executable(game-inspect inspect.c)
target_link_libraries(game-inspect PRIVATE PNG::PNG)

add_executable(game-names names.c)
target_link_libraries(game-names PRIVATE scl_internals)

set(game_dir ${PROJECT_BINARY_DIR}/game)
file(MAKE_DIRECTORY ${game_dir}/shaders)
file(GLOB listings CONFIGURE_DEPENDS shaders/*.asm)
foreach(listing ${listings})
    cmake_path(GET listing STEM LAST_ONLY name)
    add_custom_command(OUTPUT ${game_dir}/shaders/${name}.dxbc
        COMMAND shaderc-lite --assemble -o ${name}.dxbc ${listing}
        COMMAND game-names ${name} ${name}.dxbc ${game_dir}/shaders/${name}.dxbc
        DEPENDS ${listing} shaderc-lite game-names)
    list(APPEND game_files ${game_dir}/shaders/${name}.dxbc)
endforeach()

set(sources main.c meshes.c platform.c resources.c scene.c)
list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
# The game runs with other C libraries than the sanitizers', so they get none.
if(NOT LIVESHADER_SANITIZE)
    find_path(DXVK3_DIR usr/include/dxvk/d3d11.h NO_DEFAULT_PATH
              PATHS $ENV{XDG_CACHE_HOME}/liveshader/dxvk3 $ENV{HOME}/.cache/liveshader/dxvk3)
    pkg_check_modules(SDL2 QUIET IMPORTED_TARGET sdl2)
    find_program(MINGW_CC x86_64-w64-mingw32-gcc)
endif()

if(DXVK3_DIR AND SDL2_FOUND)
    set(libraries ${DXVK3_DIR}/usr/lib/x86_64-linux-gnu)
    add_executable(game-native ${sources})
    set_target_properties(game-native PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${game_dir} OUTPUT_NAME game)
    target_include_directories(game-native SYSTEM PRIVATE ${DXVK3_DIR}/usr/include/dxvk)
    target_link_libraries(game-native PRIVATE ${libraries}/libdxvk_d3d11.so PkgConfig::SDL2 m)
    # The C and C++ libraries of DXVK's suite must win everywhere, which takes an old-style rpath.
    target_link_options(game-native PRIVATE LINKER:--disable-new-dtags,--allow-shlib-undefined
                        LINKER:--dynamic-linker=${libraries}/ld-linux-x86-64.so.2)
    list(APPEND game_files game-native)
endif()

if(MINGW_CC)
    file(GLOB headers *.h)
    add_custom_command(OUTPUT ${game_dir}/game.exe
        COMMAND ${MINGW_CC} -O1 -Wall -Werror -I ${PROJECT_SOURCE_DIR}/tests/common -static -pthread
                -o ${game_dir}/game.exe ${sources} -ld3d11 -ldxguid
        DEPENDS ${sources} ${headers})
    list(APPEND game_files ${game_dir}/game.exe)
endif()

add_custom_target(test-game ALL DEPENDS ${game_files} game-inspect)

foreach(setup heaps buffers sets wine)
    add_check(plain-${setup} LABELS game COMMAND plain.sh ${setup})
    add_check(translated-${setup} LABELS game COMMAND translated.sh ${setup})
endforeach()
if(TARGET liveshader-decompile)
    add_check(unedited-heaps LABELS game COMMAND unedited.sh heaps)
    add_check(unedited-wine LABELS game COMMAND unedited.sh wine)
    add_check(wined3d LABELS game COMMAND wined3d.sh)
    add_check(mods LABELS game COMMAND mods.sh heaps buffers sets wine)
endif()
