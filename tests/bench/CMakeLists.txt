# The benchmark, which is left out when its peers are not installed. scripts/bench runs it.

pkg_check_modules(VKD3D_SHADER IMPORTED_TARGET libvkd3d-shader)
find_library(SHADERC_LIBRARY libshaderc_combined.a)
if(NOT VKD3D_SHADER_FOUND OR NOT SHADERC_LIBRARY)
    message(STATUS "The benchmark needs libvkd3d-shader and libshaderc, and is left out")
    return()
endif()

# Debian's libshaderc holds neither glslang nor SPIRV-Tools, whatever its name says.
set(shaderc_parts ${SHADERC_LIBRARY})
foreach(part glslang MachineIndependent GenericCodeGen OGLCompiler OSDependent SPIRV
        SPIRV-Tools-opt SPIRV-Tools)
    find_library(SHADERC_PART_${part} lib${part}.a)
    if(SHADERC_PART_${part})
        list(APPEND shaderc_parts ${SHADERC_PART_${part}})
    endif()
endforeach()

find_package(Threads REQUIRED)
add_executable(bench EXCLUDE_FROM_ALL
    corpus.c growth.c instructions.c layout.c main.c measure.c pipelines.c process.c shapes.c
    speed.c threads.c translators.c)
target_include_directories(bench PRIVATE ${PROJECT_SOURCE_DIR}/layer)
target_compile_definitions(bench PRIVATE
    COMMAND_PATH="$<TARGET_FILE:shaderc-lite>"
    SMALL_SHADER_PATH="${CMAKE_CURRENT_SOURCE_DIR}/small.frag")
target_link_libraries(bench PRIVATE test-samples test-gpu PkgConfig::VKD3D_SHADER
    -Wl,--start-group ${shaderc_parts} -Wl,--end-group stdc++ Threads::Threads)
