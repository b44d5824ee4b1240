# The runner of .shader_test files.

add_library(test-scalars STATIC scalars.c)
target_link_libraries(test-scalars PUBLIC test-gpu m)

add_executable(shader-test
    buffer_commands.c commands.c descriptors.c draw_commands.c file.c fixed_stages.c
    fixed_state.c main.c pipeline.c probe_commands.c program.c resources.c state_commands.c test.c texture_commands.c
    uniform_commands.c values.c vertices.c words.c)
target_link_libraries(shader-test PRIVATE test-scalars shaderc-lite-static)

add_check(self-test COMMAND self-test.sh)
