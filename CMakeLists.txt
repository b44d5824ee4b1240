cmake_minimum_required(VERSION 3.22)
include(shaderc-lite/cmake/Version.cmake)
project(liveshader VERSION ${LIVESHADER_RELEASE} LANGUAGES C
        DESCRIPTION "Vulkan layer and compiler that translate DXBC and GLSL to SPIR-V")

include(GNUInstallDirs)
include(shaderc-lite/cmake/BuildSettings.cmake)

option(BUILD_TESTING "Build the tests, the benchmark and the demo" ON)

include(cmake/Bundle.cmake)
add_subdirectory(shaderc-lite)
add_subdirectory(layer)
include(cmake/Packaging.cmake)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
