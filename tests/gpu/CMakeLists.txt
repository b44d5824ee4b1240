# Plain Vulkan set-up, shared by every test that needs a device.

add_library(test-gpu STATIC compute.c device.c environment.c features.c graphics.c memory.c
    workers.c)
target_include_directories(test-gpu PUBLIC ..)
target_compile_definitions(test-gpu PRIVATE
    LIVESHADER_DATA_DIR="${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_DATADIR}")
if(LIVESHADER_SANITIZE MATCHES thread)
    target_compile_definitions(test-gpu PRIVATE UNDER_THREAD_SANITIZER)
endif()
target_link_libraries(test-gpu PUBLIC liveshader-volk)
add_dependencies(test-gpu VkLayer_liveshader)
