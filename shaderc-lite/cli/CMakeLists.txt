# The command, and the parts of it that the stand-ins share.

add_library(scl-command STATIC
    command.c files.c newer.c output.c prelude.c run.c shared_flags.c syntax.c tools.c words.c)
target_include_directories(scl-command PUBLIC ..)
target_include_directories(scl-command SYSTEM PRIVATE ${SPIRV_HEADERS_DIR})
target_compile_definitions(scl-command PUBLIC _GNU_SOURCE)
target_link_libraries(scl-command PUBLIC shaderc-lite-static companion-open)

add_executable(shaderc-lite main.c)
target_compile_definitions(shaderc-lite PRIVATE SYNTAX=shaderc_lite_syntax)
target_link_libraries(shaderc-lite PRIVATE scl-command)
