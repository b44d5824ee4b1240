# Tests of the dump's GLSL. scripts/check-dumps also takes the corpus there and back.

if(NOT TARGET liveshader-decompile)
    return()
endif()

add_executable(decompile-host host.c)
target_link_libraries(decompile-host PRIVATE layer-decompiler)

foreach(name cases host)
    add_test(NAME decompile/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh)
    set_tests_properties(decompile/${name} PROPERTIES SKIP_RETURN_CODE 77
                         ENVIRONMENT BUILD_DIR=${PROJECT_BINARY_DIR})
endforeach()
