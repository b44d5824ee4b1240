# The library that `liveshader --vkd3d` preloads. It needs vkd3d's headers, and none of its code.

find_path(VKD3D_INCLUDE_DIR vkd3d_shader.h PATH_SUFFIXES vkd3d)
if(NOT VKD3D_INCLUDE_DIR)
    message(STATUS "vkd3d_shader.h is missing, so the vkd3d adapter is left out")
    return()
endif()

add_library(liveshader-vkd3d MODULE adapter.c flags.c scan.c)
target_include_directories(liveshader-vkd3d SYSTEM PRIVATE ${VKD3D_INCLUDE_DIR})
target_link_libraries(liveshader-vkd3d PRIVATE layer-container ${CMAKE_DL_LIBS})
# A preloaded library must not stand in for the program's own libshaderc-lite.
target_link_options(liveshader-vkd3d PRIVATE LINKER:--exclude-libs,ALL LINKER:--gc-sections)
set_target_properties(liveshader-vkd3d PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/liveshader)
install(TARGETS liveshader-vkd3d DESTINATION ${CMAKE_INSTALL_LIBDIR}/liveshader)
