# The demo: a landscape from DXBC and GLSL that are handed straight to Vulkan.

pkg_check_modules(PNG REQUIRED IMPORTED_TARGET libpng)

add_custom_command(OUTPUT terrain.dxbc
    COMMAND shaderc-lite --assemble -o terrain.dxbc ${CMAKE_CURRENT_SOURCE_DIR}/terrain.asm
    DEPENDS shaderc-lite terrain.asm)
add_executable(demo demo.c terrain.dxbc)
target_compile_definitions(demo PRIVATE
    SOURCE_DIR="${CMAKE_CURRENT_SOURCE_DIR}" BUILD_DIR="${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(demo PRIVATE test-gpu PkgConfig::PNG)

add_check(picture LABELS gpu COMMAND demo demo.png 160)
