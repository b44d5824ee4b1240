# Fitting our compile into a runtime's place: unit tests, and a Direct3D 11 program under real DXVK.

add_library(fit-imitation STATIC imitation.c)
target_include_directories(fit-imitation PUBLIC .)
target_link_libraries(fit-imitation PUBLIC layer-runtimes)

foreach(name pass runtimes)
    add_executable(fit-${name} test_${name}.c)
    target_link_libraries(fit-${name} PRIVATE fit-imitation PkgConfig::CMOCKA)
    add_test(NAME fit/${name} COMMAND fit-${name})
endforeach()

add_executable(fit-prepare prepare.c)
target_link_libraries(fit-prepare PRIVATE layer-runtimes)
add_executable(fit-compare compare.c)
target_link_libraries(fit-compare PRIVATE m)

# The player is built as the test game is, and has its file names, so that game.sh can run it.
set(player_dir ${PROJECT_BINARY_DIR}/fit)
set(sources ${CMAKE_CURRENT_SOURCE_DIR}/player.c ${CMAKE_CURRENT_SOURCE_DIR}/rig.c
    ${PROJECT_SOURCE_DIR}/tests/game/platform.c ${PROJECT_SOURCE_DIR}/layer/runtimes/container.c)
set(includes ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/tests/common
    ${PROJECT_SOURCE_DIR}/layer ${PROJECT_SOURCE_DIR}/shaderc-lite/include)
set(player_files fit-prepare fit-compare)

if(TARGET game-native)
    add_executable(fit-player ${sources})
    set_target_properties(fit-player PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${player_dir} OUTPUT_NAME game)
    target_include_directories(fit-player PRIVATE ${includes})
    target_include_directories(fit-player SYSTEM PRIVATE ${DXVK3_DIR}/usr/include/dxvk)
    get_target_property(libraries game-native LINK_LIBRARIES)
    get_target_property(link_options game-native LINK_OPTIONS)
    pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)
    target_link_libraries(fit-player PRIVATE ${libraries})
    target_link_options(fit-player PRIVATE ${link_options})
    add_library(fit-other-device MODULE other_device.c)
    set_target_properties(fit-other-device PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${player_dir})
    target_include_directories(fit-other-device SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR})
    target_compile_options(fit-other-device PRIVATE -Wno-missing-prototypes)
    target_link_libraries(fit-other-device PRIVATE ${CMAKE_DL_LIBS})
    list(APPEND player_files fit-player fit-other-device)
endif()

if(MINGW_CC)
    list(TRANSFORM includes PREPEND -I)
    file(MAKE_DIRECTORY ${player_dir})
    add_custom_command(OUTPUT ${player_dir}/game.exe
        COMMAND ${MINGW_CC} -O1 -Wall -Werror ${includes} -static -o ${player_dir}/game.exe ${sources}
                -ld3d11 -ldxguid
        DEPENDS ${sources} rig.h tokens.h)
    list(APPEND player_files ${player_dir}/game.exe)
endif()

add_custom_target(test-fit ALL DEPENDS ${player_files})
