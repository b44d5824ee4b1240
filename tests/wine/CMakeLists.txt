# A program that passes both languages to Vulkan. run.sh builds it for Windows; this is its twin.

add_executable(guest guest.c)
target_link_libraries(guest PRIVATE test-gpu)

add_test(NAME guest-native COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${PROJECT_BINARY_DIR} native)
set_tests_properties(guest-native PROPERTIES LABELS gpu)
