# The compiler: one set of objects, offered as a static library, a shared library and a command.

cmake_minimum_required(VERSION 3.22)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    include(cmake/Version.cmake)
    project(shaderc-lite VERSION ${LIVESHADER_RELEASE} LANGUAGES C)
    include(GNUInstallDirs)
    include(cmake/BuildSettings.cmake)
endif()

find_path(SPIRV_HEADERS_DIR spirv/unified1/spirv.h REQUIRED)

add_library(scl_objects OBJECT
    api/compile.c api/input.c api/options.c api/pipeline.c api/result.c
    base/arena.c base/context.c base/device_limits.c base/diagnostics.c base/encoding.c
    base/feature.c base/flags.c base/map.c base/number.c base/options.c base/stage.c base/text.c
    ir/builder.c ir/composite.c ir/constants.c ir/control.c ir/float_modes.c ir/tessellator.c
    ir/fold.c ir/fold_floats.c
    ir/fold_geometry.c ir/fold_integers.c ir/fold_packing.c ir/image.c ir/layout.c ir/memory.c
    ir/module.c ir/print.c ir/resources.c ir/simplify.c ir/sizes.c ir/tables.c ir/types.c
    ir/validate.c
    passes/bindings.c passes/dead_code.c passes/default_block.c passes/device_limits.c
    passes/linking.c passes/locations.c passes/merge_arrays.c passes/move_locations.c
    passes/point_size.c
    reflect/json.c reflect/reflect.c
    spirv/access.c spirv/annotations.c spirv/capabilities.c spirv/code.c spirv/debug_info.c
    spirv/globals.c spirv/heap.c spirv/module.c spirv/needs.c spirv/types.c spirv/words.c)
target_include_directories(scl_objects PUBLIC . include)
target_include_directories(scl_objects SYSTEM PUBLIC ${SPIRV_HEADERS_DIR})
set_property(SOURCE api/result.c PROPERTY COMPILE_DEFINITIONS RELEASE="${PROJECT_VERSION}")
target_link_libraries(scl_objects PUBLIC m)
# Most loops here run two to four times, and setting up vectors for them costs more than it saves.
target_compile_options(scl_objects PRIVATE -fno-tree-vectorize)
# On x86, gcc clears and copies large structs with `rep`, which is slow to start.
include(CheckCCompilerFlag)
check_c_compiler_flag(-mstringop-strategy=libcall has_stringop_strategy)
if(has_stringop_strategy AND CMAKE_BUILD_TYPE STREQUAL Release)
    target_compile_options(scl_objects PRIVATE -mstringop-strategy=libcall)
endif()
# Code that few compiles reach is built small, since the layer has a limit on its size.
set_source_files_properties(
    base/diagnostics.c base/flags.c base/number.c dxbc/listing/assemble.c dxbc/checksum.c
    dxbc/listing/comments.c dxbc/listing/encode.c dxbc/listing/listing.c dxbc/listing/print.c
    dxbc/listing/scan.c ir/fold_geometry.c ir/fold_packing.c ir/print.c ir/validate.c
    passes/default_block.c passes/linking.c reflect/json.c
    PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
add_subdirectory(dxbc)
add_subdirectory(glsl)
add_subdirectory(passes/fit)
add_subdirectory(glsl/preprocessor)

# The parts are joined into one object, and gcc optimises across them as it does so. Tests of the
# inner parts link that object. The libraries take a copy that hides those names from a program.
set(scl_whole $<TARGET_OBJECTS:scl_objects>)
set(scl_joined ${scl_whole})
if(NOT LIVESHADER_SANITIZE)
    set(scl_whole ${CMAKE_CURRENT_BINARY_DIR}/whole.o)
    set(scl_joined ${CMAKE_CURRENT_BINARY_DIR}/shaderc-lite.o)
    separate_arguments(join_flags UNIX_COMMAND "${CMAKE_C_FLAGS}")
    if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_BUILD_TYPE STREQUAL Release)
        target_compile_options(scl_objects PRIVATE -flto -fno-plt)
        list(APPEND join_flags -flto -flto-partition=one -flinker-output=nolto-rel
                               -ffunction-sections -fdata-sections)
    endif()
    add_custom_command(OUTPUT ${scl_whole} ${scl_joined}
        COMMAND ${CMAKE_C_COMPILER} ${join_flags} -r -nostdlib -o ${scl_whole}
                $<TARGET_OBJECTS:scl_objects>
        COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=scl_* --keep-global-symbol=__x86*
                ${scl_whole} ${scl_joined}
        DEPENDS scl_objects $<TARGET_OBJECTS:scl_objects>
        COMMAND_EXPAND_LISTS VERBATIM)
endif()

add_library(scl_internals STATIC EXCLUDE_FROM_ALL ${scl_whole})
add_dependencies(scl_internals shaderc-lite-static)
set_target_properties(scl_internals PROPERTIES LINKER_LANGUAGE C)
target_include_directories(scl_internals PUBLIC . include)
target_include_directories(scl_internals SYSTEM PUBLIC ${SPIRV_HEADERS_DIR})
target_link_libraries(scl_internals PUBLIC m)

add_library(shaderc-lite-static STATIC ${scl_joined})
add_library(shaderc-lite-shared SHARED ${scl_joined})
add_dependencies(shaderc-lite-shared shaderc-lite-static)
set_target_properties(shaderc-lite-shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
target_link_libraries(shaderc-lite-static PUBLIC m)
target_link_libraries(shaderc-lite-shared PRIVATE m)
foreach(library shaderc-lite-static shaderc-lite-shared)
    set_target_properties(${library} PROPERTIES OUTPUT_NAME shaderc-lite LINKER_LANGUAGE C)
    target_include_directories(${library} PUBLIC
        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()

add_subdirectory(companion)
add_subdirectory(cli)
add_subdirectory(standins)

install(TARGETS shaderc-lite shaderc-lite-shared shaderc-lite-static EXPORT shaderc-lite)
install(DIRECTORY include/ TYPE INCLUDE)
