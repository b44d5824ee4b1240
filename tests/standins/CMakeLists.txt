# The stand-ins for glslc, glslang and libshaderc.

set(folder ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR}/shaderc-lite)
foreach(name glslc glslang)
    add_test(NAME standins/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${folder})
endforeach()

# It is written against shaderc's own header, and so holds our declarations against those.
find_path(REAL_SHADERC_HEADERS shaderc/shaderc.h)
find_library(REAL_SHADERC NAMES libshaderc.so.1 libshaderc_shared.so.1)
if(NOT REAL_SHADERC_HEADERS OR NOT REAL_SHADERC)
    return()
endif()
add_executable(standins-library test_library.c)
target_include_directories(standins-library SYSTEM PRIVATE ${REAL_SHADERC_HEADERS})
target_compile_definitions(standins-library PRIVATE _GNU_SOURCE)
target_link_libraries(standins-library PRIVATE standin-shaderc PkgConfig::CMOCKA)
add_test(NAME standins/library COMMAND standins-library)

# A sanitized library needs its runtime to be loaded before it.
if(LIVESHADER_SANITIZE)
    return()
endif()
add_test(NAME standins/files COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/files.sh ${PROJECT_BINARY_DIR}
         ${folder} ${REAL_SHADERC})
