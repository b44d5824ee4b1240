# The vkd3d adapter: its trailer, a Direct3D 12 program of our own, and vkd3d's demos.

pkg_check_modules(VKD3D IMPORTED_TARGET libvkd3d libvkd3d-utils libvkd3d-shader)
if(NOT TARGET liveshader-vkd3d OR NOT VKD3D_FOUND)
    message(STATUS "libvkd3d is missing, so the adapter's tests are left out")
    return()
endif()

add_unit_test(trailer LIBRARIES test-samples PkgConfig::VKD3D)
target_compile_definitions(vkd3d-trailer-test PRIVATE ADAPTER_PATH="$<TARGET_FILE:liveshader-vkd3d>")

# A library built with a sanitizer cannot be preloaded into a program built without it.
if(NOT LIVESHADER_SANITIZE)
    add_unit_test(direct3d LABELS gpu UNDER ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/liveshader --vkd3d --
                  LIBRARIES test-samples PkgConfig::VKD3D)
    add_check(demos LABELS gpu COMMAND demos.sh)
endif()
