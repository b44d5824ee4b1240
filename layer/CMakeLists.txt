# The Vulkan layer and its launcher.

add_subdirectory(companion)
add_subdirectory(vkd3d)

find_path(VULKAN_INCLUDE_DIR vulkan/vk_layer.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(SPIRV_INCLUDE_DIR spirv/unified1/spirv.h REQUIRED)
find_package(Threads REQUIRED)

# The launcher and the tests use these too.
add_library(layer-settings STATIC chain.c files.c pool.c settings.c)
target_include_directories(layer-settings PUBLIC .)
target_include_directories(layer-settings SYSTEM PUBLIC ${VULKAN_INCLUDE_DIR})
target_compile_definitions(layer-settings PUBLIC _GNU_SOURCE VK_NO_PROTOTYPES)

add_library(VkLayer_liveshader MODULE
    device.c device_features.c dispatch.c graphics_state.c instance.c layouts.c module.c needs.c
    objects.c pipeline.c program.c report.c shader.c shader_object.c spirv_tools.c table.c
    live/dump.c live/edit.c live/fit.c live/live.c live/overrides.c live/rebuild.c live/recipe.c
    live/spirv_interface.c live/swap.c live/watch.c)
target_include_directories(VkLayer_liveshader SYSTEM PRIVATE
    ${XXHASH_INCLUDE_DIR} ${SPIRV_INCLUDE_DIR})
target_link_libraries(VkLayer_liveshader PRIVATE
    layer-settings companion-open shaderc-lite-static Threads::Threads)
target_link_options(VkLayer_liveshader PRIVATE
    LINKER:--exclude-libs,ALL LINKER:-Bsymbolic LINKER:--gc-sections LINKER:--as-needed)
if(TARGET liveshader-spirv-tools)
    add_dependencies(VkLayer_liveshader liveshader-spirv-tools)
endif()

# The manifest names the library by a relative path, so that the tree can be moved.
set(manifest_folder ${CMAKE_INSTALL_DATADIR}/vulkan/implicit_layer.d)
math(EXPR layer_bits "${CMAKE_SIZEOF_VOID_P} * 8")
set(manifest ${PROJECT_BINARY_DIR}/${manifest_folder}/VkLayer_liveshader.${layer_bits}.json)
file(RELATIVE_PATH layer_library_path ${CMAKE_INSTALL_FULL_DATADIR}/vulkan/implicit_layer.d
     ${CMAKE_INSTALL_FULL_LIBDIR}/libVkLayer_liveshader.so)
configure_file(${PROJECT_SOURCE_DIR}/json/VkLayer_liveshader.json.in ${manifest} @ONLY)

install(TARGETS VkLayer_liveshader LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(FILES ${manifest} DESTINATION ${manifest_folder})
