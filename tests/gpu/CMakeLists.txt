# Plain Vulkan set-up, shared by every test that needs a device.

find_path(VOLK_INCLUDE_DIR volk.c REQUIRED)
add_library(volk STATIC ${VOLK_INCLUDE_DIR}/volk.c)
target_include_directories(volk SYSTEM PUBLIC ${VOLK_INCLUDE_DIR})
target_compile_options(volk PRIVATE -w)
target_link_libraries(volk PUBLIC ${CMAKE_DL_LIBS})

add_library(test-gpu STATIC compute.c device.c environment.c features.c graphics.c memory.c)
target_include_directories(test-gpu PUBLIC ..)
target_compile_definitions(test-gpu PRIVATE
    LIVESHADER_DATA_DIR="${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_DATADIR}")
target_link_libraries(test-gpu PUBLIC volk)
add_dependencies(test-gpu VkLayer_liveshader)
