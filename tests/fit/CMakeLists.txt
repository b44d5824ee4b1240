# Fitting our compile into a runtime's place: unit tests, and a Direct3D 11 program under real DXVK.

add_library(fit-imitation STATIC imitation.c)
target_include_directories(fit-imitation PUBLIC .)
target_link_libraries(fit-imitation PUBLIC layer-runtimes)

add_unit_test(pass LIBRARIES fit-imitation)
add_unit_test(runtimes LIBRARIES fit-imitation test-samples)
add_unit_test(trailer LABELS layer LIBRARIES layer-test-gpu)

add_executable(fit-prepare prepare.c)
target_link_libraries(fit-prepare PRIVATE layer-runtimes)
add_executable(fit-compare compare.c)
target_link_libraries(fit-compare PRIVATE m)

add_custom_target(test-fit ALL DEPENDS fit-prepare fit-compare)

# Each program is built as the test game is, and has its file names, so that game.sh can run it.
# add_direct3d_program(NAME d3d9|d3d11 SOURCE...)
function(add_direct3d_program name library)
    set(folder ${PROJECT_BINARY_DIR}/fit/${name})
    set(sources ${ARGN} ../game/platform.c)
    list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
    set(includes tests tests/common layer shaderc-lite/include)
    list(TRANSFORM includes PREPEND -I${PROJECT_SOURCE_DIR}/)
    file(MAKE_DIRECTORY ${folder})
    if(TARGET game-native)
        add_executable(fit-${name} ${sources})
        get_target_property(link_options game-native LINK_OPTIONS)
        set_target_properties(fit-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder} OUTPUT_NAME game
                              LINK_OPTIONS "${link_options}")
        target_compile_options(fit-${name} PRIVATE ${includes})
        target_include_directories(fit-${name} SYSTEM PRIVATE ${DXVK3_DIR}/usr/include/dxvk)
        target_link_libraries(fit-${name} PRIVATE
            ${DXVK3_DIR}/usr/lib/x86_64-linux-gnu/libdxvk_${library}.so PkgConfig::SDL2)
        add_dependencies(test-fit fit-${name})
    endif()
    if(MINGW_CC)
        add_custom_command(OUTPUT ${folder}/game.exe
            COMMAND ${MINGW_CC} -O1 -Wall -Werror ${includes} -static -o ${folder}/game.exe ${sources}
                    -l${library} -ldxguid
            DEPENDS ${sources} rig.h tokens.h ../common/whole_file.h)
        add_custom_target(fit-${name}-windows DEPENDS ${folder}/game.exe)
        add_dependencies(test-fit fit-${name}-windows)
    endif()
endfunction()

if(TARGET game-native)
    pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)
    add_library(fit-other-device MODULE other_device.c)
    set_target_properties(fit-other-device PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fit)
    target_include_directories(fit-other-device SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR})
    target_compile_options(fit-other-device PRIVATE -Wno-missing-prototypes)
    target_link_libraries(fit-other-device PRIVATE ${CMAKE_DL_LIBS})
    add_dependencies(test-fit fit-other-device)
endif()

add_direct3d_program(player d3d11 player.c rig.c ../../layer/runtimes/container.c)
add_direct3d_program(nine d3d9 direct3d_9.c)

add_check(samples-heaps LABELS game COMMAND samples.sh heaps)
add_check(samples-sets LABELS game COMMAND samples.sh sets other)
add_check(samples-wine LABELS game COMMAND samples.sh wine other)
add_check(direct3d-9-heaps LABELS game COMMAND direct3d-9.sh heaps)
add_check(direct3d-9-wine LABELS game COMMAND direct3d-9.sh wine)
