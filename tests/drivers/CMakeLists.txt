# What shaders need of a device, and whether real drivers take them.

add_executable(build-shaders build.c build_shaders.c device.c)
target_link_libraries(build-shaders PRIVATE test-gpu shaderc-lite-static)

add_check(expectations COMMAND expectations.sh)
add_check(tables COMMAND tables.sh)
add_unit_test(valid-programs LABELS gpu LIBRARIES test-gpu shaderc-lite-static)
add_unit_test(mock-device LIBRARIES layer-test-mock layer-objects)
