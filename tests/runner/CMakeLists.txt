# The runner of .shader_test files.

add_subdirectory(../gpu ${CMAKE_CURRENT_BINARY_DIR}/../gpu)

add_executable(shader-test EXCLUDE_FROM_ALL
    buffer_commands.c commands.c descriptors.c draw_commands.c file.c main.c pipeline.c
    probe_commands.c program.c resources.c state_commands.c test.c texture_commands.c
    uniform_commands.c values.c vertices.c words.c)
target_link_libraries(shader-test PRIVATE test-gpu shaderc-lite-static)
