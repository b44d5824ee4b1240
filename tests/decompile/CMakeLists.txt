# Tests of the dump's GLSL. scripts/check-dumps also takes the corpus there and back.

if(NOT TARGET liveshader-decompile)
    return()
endif()

add_executable(decompile-host host.c)
target_link_libraries(decompile-host PRIVATE layer-decompiler)

add_check(cases COMMAND cases.sh)
add_check(host COMMAND host.sh)
