# The Vulkan layer and its launcher.

option(LIVESHADER_32_BIT "Also build a 32-bit layer, which installs beside the 64-bit one" OFF)

add_subdirectory(tools/vkd3d)

find_path(VULKAN_INCLUDE_DIR vulkan/vk_layer.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_package(Threads REQUIRED)

# The launcher and the tests use these too.
add_library(layer-settings STATIC
    base/chain.c base/exit_guard.c base/files.c base/handle_map.c base/override_name.c base/pool.c
    base/spirv_module.c base/structs.c base/table.c state/settings.c)
target_include_directories(layer-settings PUBLIC .)
target_include_directories(layer-settings SYSTEM PUBLIC
    ${VULKAN_INCLUDE_DIR} ${SPIRV_HEADERS_DIR} ${XXHASH_INCLUDE_DIR})
target_link_libraries(layer-settings PUBLIC shaderc-lite-static)
target_compile_definitions(layer-settings PUBLIC
    _GNU_SOURCE _FILE_OFFSET_BITS=64 VK_NO_PROTOTYPES)

add_subdirectory(runtimes)

add_library(layer-objects OBJECT
    hooks/commands.c hooks/device.c hooks/entry.c hooks/find_draws.c hooks/find_objects.c
    hooks/find_state.c hooks/generated_commands.c hooks/instance.c hooks/messengers.c
    hooks/objects.c hooks/shaders.c
    live/bind_targets.c live/blueprint.c live/build.c live/commands.c live/creation.c live/dump.c
    live/dump_files.c live/dump_index.c live/edit.c live/folder.c live/generated_commands.c
    live/joints.c live/lifetime.c live/modules.c live/notes.c live/override_file.c live/overrides.c
    live/queue.c live/rebuild.c live/recipe.c live/refresh.c live/replacement.c live/shaders.c
    live/stand_in.c live/versions.c live/watch.c
    live/find/atomics.c live/find/catalogue.c live/find/errand.c live/find/frames.c
    live/find/lifetime.c live/find/listing.c live/find/occlusion.c live/find/pick.c
    live/find/picture.c live/find/queries.c live/find/recording.c live/find/server.c
    live/find/shader_set.c live/find/split.c live/find/survey.c live/find/targets.c
    state/device_features.c state/device_properties.c state/dispatch.c state/layouts.c
    state/objects.c state/report.c state/samplers.c state/shader.c
    translate/announce.c translate/bindings.c translate/device_limits.c translate/findings.c
    translate/graphics_state.c translate/interface.c translate/interface_parsed.c
    translate/interface_reflected.c translate/module.c translate/neighbours.c translate/pipeline.c
    translate/pipeline_binary.c translate/program.c translate/shader_object.c
    translate/spirv_tools.c)
target_link_libraries(layer-objects PUBLIC
    layer-settings layer-runtimes layer-decompiler companion-open Threads::Threads)
# A game's frames reach little of this code, and its size counts against the layer's limit.
target_compile_options(layer-objects PRIVATE $<$<CONFIG:Release>:-O2>)

add_library(VkLayer_liveshader MODULE)
target_link_libraries(VkLayer_liveshader PRIVATE layer-objects)
target_link_options(VkLayer_liveshader PRIVATE
    LINKER:--exclude-libs,ALL LINKER:-Bsymbolic LINKER:--gc-sections LINKER:--as-needed)
if(TARGET liveshader-spirv-tools)
    add_dependencies(VkLayer_liveshader liveshader-spirv-tools)
endif()

# A loader refuses an instance extension that is newer than itself, and some programs enable all that
# an implicit layer lists. So this one is listed only where the system's Vulkan knows it.
file(STRINGS ${VULKAN_INCLUDE_DIR}/vulkan/vulkan_core.h knows_layer_settings
     REGEX "^#define VK_EXT_layer_settings ")
set(layer_instance_extensions "")
if(knows_layer_settings)
    set(layer_instance_extensions [[{"name": "VK_EXT_layer_settings", "spec_version": "2"}]])
endif()

# A manifest names its library by a relative path, so that the tree can be moved.
function(add_layer_manifest layer_bits library_folder)
    set(folder ${CMAKE_INSTALL_DATADIR}/vulkan/implicit_layer.d)
    set(manifest ${PROJECT_BINARY_DIR}/${folder}/VkLayer_liveshader.${layer_bits}.json)
    file(RELATIVE_PATH layer_library_path ${CMAKE_INSTALL_FULL_DATADIR}/vulkan/implicit_layer.d
         ${library_folder}/libVkLayer_liveshader.so)
    configure_file(${PROJECT_SOURCE_DIR}/json/VkLayer_liveshader.json.in ${manifest} @ONLY)
    install(FILES ${manifest} DESTINATION ${folder})
endfunction()

math(EXPR own_bits "${CMAKE_SIZEOF_VOID_P} * 8")
add_layer_manifest(${own_bits} ${CMAKE_INSTALL_FULL_LIBDIR})
install(TARGETS VkLayer_liveshader LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})

# One CMake build has one word size, so the 32-bit layer is a build of its own. Its unwind tables
# would be a sixth of its size.
if(LIVESHADER_32_BIT)
    include(ExternalProject)
    set(layer_32 ${PROJECT_BINARY_DIR}/lib32/libVkLayer_liveshader.so)
    ExternalProject_Add(layer-32
        SOURCE_DIR ${PROJECT_SOURCE_DIR}
        CMAKE_ARGS -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER} "-DCMAKE_C_FLAGS=-m32 -fno-asynchronous-unwind-tables"
                   -DCMAKE_BUILD_TYPE=${CMAKE_BUILD_TYPE} -DCMAKE_INSTALL_LIBDIR=lib32
                   -DLIVESHADER_MAIN_LIBDIR=${CMAKE_INSTALL_LIBDIR}
                   -DBUILD_TESTING=OFF -DLIVESHADER_COMPANION=OFF
                   -DLIVESHADER_WERROR=${LIVESHADER_WERROR}
        BUILD_COMMAND ${CMAKE_COMMAND} --build <BINARY_DIR> --target VkLayer_liveshader
        BUILD_ALWAYS ON
        INSTALL_COMMAND ${CMAKE_COMMAND} -E copy <BINARY_DIR>/lib32/libVkLayer_liveshader.so
                        ${layer_32})
    add_layer_manifest(32 ${CMAKE_INSTALL_PREFIX}/lib32)
    install(FILES ${layer_32} DESTINATION lib32)
endif()

add_subdirectory(tools/client)
add_subdirectory(tools/decompile)
add_subdirectory(tools/page)
add_subdirectory(tools/launcher)
