# liveshader-decompile, which makes the dump's GLSL, and the layer's side of it.

set(LIVESHADER_MAIN_LIBDIR lib CACHE STRING "For a 32-bit layer: the 64-bit one's CMAKE_INSTALL_LIBDIR")
mark_as_advanced(LIVESHADER_MAIN_LIBDIR)
add_library(layer-decompiler STATIC ../../live/decompiler.c)
target_compile_definitions(layer-decompiler PRIVATE MAIN_LIBDIR="${LIVESHADER_MAIN_LIBDIR}")
target_link_libraries(layer-decompiler PUBLIC layer-settings companion-open)

if(NOT LIVESHADER_COMPANION)
    return()
endif()
enable_language(CXX)
find_package(spirv_cross_core QUIET)
find_package(spirv_cross_glsl QUIET)
if(NOT spirv_cross_core_FOUND OR NOT spirv_cross_glsl_FOUND)
    message(STATUS "liveshader-decompile is left out, so dumps will have no GLSL: it needs "
                   "SPIRV-Cross (Debian's libspirv-cross-c-shared-dev)")
    return()
endif()

add_executable(liveshader-decompile
    constant_names.cpp definitions.cpp literals.cpp main.cpp semantics.cpp writer.cpp)
set_target_properties(liveshader-decompile PROPERTIES CXX_STANDARD 17
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/liveshader)
target_link_libraries(liveshader-decompile PRIVATE layer-container spirv-cross-glsl spirv-cross-core)
if(LIVESHADER_SANITIZE)
    target_compile_definitions(liveshader-decompile PRIVATE SANITIZED)
else()
    # It runs inside a game's container, whose C++ library may be older.
    target_link_options(liveshader-decompile PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections)
endif()
add_dependencies(layer-decompiler liveshader-decompile)
install(TARGETS liveshader-decompile DESTINATION ${CMAKE_INSTALL_LIBDIR}/liveshader)
