cmake_minimum_required(VERSION 3.22)
project(liveshader VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Vulkan layer and compiler that translate DXBC and GLSL to SPIR-V")

include(GNUInstallDirs)
include(cmake/BuildSettings.cmake)

option(BUILD_TESTING "Build the tests, the benchmark and the demo" ON)

add_subdirectory(shaderc-lite)
add_subdirectory(layer)
include(cmake/Packaging.cmake)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
