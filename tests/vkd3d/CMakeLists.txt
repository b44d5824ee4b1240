# The vkd3d adapter: its trailer, a Direct3D 12 program of our own, and vkd3d's demos.

pkg_check_modules(VKD3D IMPORTED_TARGET libvkd3d libvkd3d-utils libvkd3d-shader)
if(NOT TARGET liveshader-vkd3d OR NOT VKD3D_FOUND)
    message(STATUS "libvkd3d is missing, so the adapter's tests are left out")
    return()
endif()

foreach(topic trailer direct3d)
    add_executable(vkd3d-${topic} test_${topic}.c)
    target_link_libraries(vkd3d-${topic} PRIVATE test-samples PkgConfig::VKD3D PkgConfig::CMOCKA)
endforeach()
target_compile_definitions(vkd3d-trailer PRIVATE ADAPTER_PATH="$<TARGET_FILE:liveshader-vkd3d>")
add_test(NAME vkd3d/trailer COMMAND vkd3d-trailer)

# A library built with a sanitizer cannot be preloaded into a program built without it.
if(NOT LIVESHADER_SANITIZE)
    set(launcher ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/liveshader)
    add_test(NAME vkd3d/direct3d COMMAND ${launcher} --vkd3d -- $<TARGET_FILE:vkd3d-direct3d>)
    add_test(NAME vkd3d/demos COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/demos.sh ${launcher})
    set_tests_properties(vkd3d/direct3d vkd3d/demos PROPERTIES LABELS gpu SKIP_RETURN_CODE 77)
endif()
