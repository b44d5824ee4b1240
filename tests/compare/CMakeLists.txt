# Runs two modules on the same data and compares what they write. scripts/check-results uses it.

pkg_check_modules(SPIRV_CROSS IMPORTED_TARGET spirv-cross-c-shared)
pkg_check_modules(VKD3D_SHADER IMPORTED_TARGET libvkd3d-shader)
if(NOT SPIRV_CROSS_FOUND OR NOT VKD3D_SHADER_FOUND)
    message(STATUS "The check of results needs SPIRV-Cross and libvkd3d-shader, and is left out")
    return()
endif()

add_executable(compare-modules
    data.c descriptors.c interface.c main.c neighbours.c run.c ../generate/random.c)
target_link_libraries(compare-modules PRIVATE test-samples test-scalars PkgConfig::SPIRV_CROSS)

add_executable(vkd3d-peer vkd3d_peer.c)
target_link_libraries(vkd3d-peer PRIVATE test-samples PkgConfig::VKD3D_SHADER)

add_check(self-test LABELS gpu COMMAND self-test.sh)
