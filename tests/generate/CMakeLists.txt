# Generators of random .shader_test files, which carry answers worked out without the compiler.

add_executable(generate-tests
    blocks.c folding.c interpret.c main.c program.c random.c write_dxbc.c write_glsl.c)
