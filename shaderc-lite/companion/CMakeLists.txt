# The SPIRV-Tools companion library, and the code that opens it.

option(LIVESHADER_COMPANION "Build the SPIRV-Tools companion library" ON)

set(companion_file libliveshader-spirv-tools.so)

add_library(companion-open STATIC open.c)
target_include_directories(companion-open PUBLIC .)
target_compile_definitions(companion-open PRIVATE
    _GNU_SOURCE COMPANION_FILE="${companion_file}" BIN_TO_LIB="${bin_to_lib}")
target_link_libraries(companion-open PUBLIC ${CMAKE_DL_LIBS})

if(NOT LIVESHADER_COMPANION)
    return()
endif()

enable_language(CXX)
find_package(SPIRV-Tools REQUIRED)
find_package(SPIRV-Tools-opt REQUIRED)

add_library(liveshader-spirv-tools MODULE companion.cpp)
set_target_properties(liveshader-spirv-tools PROPERTIES CXX_STANDARD 17 CXX_VISIBILITY_PRESET hidden)
# A C program lacks the runtime that checks C++ code.
target_compile_options(liveshader-spirv-tools PRIVATE -fno-sanitize=undefined)
target_link_libraries(liveshader-spirv-tools PRIVATE SPIRV-Tools-opt)
# A host may bring a SPIRV-Tools of its own, or an older C++ runtime, which must not meet ours.
target_link_options(liveshader-spirv-tools PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
if(NOT LIVESHADER_SANITIZE)
    target_link_options(liveshader-spirv-tools PRIVATE -static-libstdc++ -static-libgcc LINKER:--no-undefined)
endif()
install(TARGETS liveshader-spirv-tools LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
