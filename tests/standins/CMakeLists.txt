# The stand-ins for glslc, glslang and libshaderc.

set(folder ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR}/shaderc-lite)
foreach(name glslc glslang)
    add_check(${name} COMMAND ${name}.sh ${folder})
endforeach()

# It is written against shaderc's own header, and so holds our declarations against those.
find_path(REAL_SHADERC_HEADERS shaderc/shaderc.h)
find_library(REAL_SHADERC NAMES libshaderc.so.1 libshaderc_shared.so.1)
if(NOT REAL_SHADERC_HEADERS OR NOT REAL_SHADERC)
    return()
endif()
add_unit_test(library LIBRARIES standin-shaderc)
target_include_directories(standins-library-test SYSTEM PRIVATE ${REAL_SHADERC_HEADERS})
target_compile_definitions(standins-library-test PRIVATE _GNU_SOURCE)

# A sanitized library needs its runtime to be loaded before it.
if(LIVESHADER_SANITIZE)
    return()
endif()
add_check(files COMMAND files.sh ${folder} ${REAL_SHADERC})
