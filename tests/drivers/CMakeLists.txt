# What shaders need of a device, and whether real drivers take them.

add_executable(build-shaders build.c build_shaders.c device.c)
target_link_libraries(build-shaders PRIVATE test-gpu shaderc-lite-static)

add_test(NAME drivers/needs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/needs.sh $<TARGET_FILE:shaderc-lite>)
add_test(NAME drivers/expectations COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/expectations.sh)
add_test(NAME drivers/tables COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tables.sh)
set_tests_properties(drivers/tables PROPERTIES SKIP_RETURN_CODE 77)

add_executable(drivers-valid-programs test_valid_programs.c)
target_link_libraries(drivers-valid-programs PRIVATE test-gpu shaderc-lite-static PkgConfig::CMOCKA)
add_test(NAME drivers/valid-programs COMMAND drivers-valid-programs)
set_tests_properties(drivers/valid-programs PROPERTIES LABELS gpu)

add_executable(drivers-mock-device test_mock_device.c)
target_link_libraries(drivers-mock-device PRIVATE layer-test-mock layer-objects)
add_test(NAME drivers/mock-device COMMAND drivers-mock-device)
