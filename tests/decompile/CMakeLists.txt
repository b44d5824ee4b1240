# Tests of the dump's GLSL. scripts/check-dumps also takes the corpus there and back.

if(NOT TARGET liveshader-decompile)
    return()
endif()

add_executable(decompile-host host.c)
target_link_libraries(decompile-host PRIVATE layer-decompiler)

add_cases(decompile)
add_check(round-trip COMMAND round-trip.sh)
add_check(host COMMAND host.sh)
