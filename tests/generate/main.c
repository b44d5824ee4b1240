/* Writes four .shader_test files for each seed: a program in both languages, blocks, and folding.
 */
#include <stdlib.h>

#include "blocks.h"
#include "folding.h"
#include "program.h"

static void write_words(FILE *out, const char *command, uint32_t data[][DATA_REGISTERS][4])
{
    fputs(command, out);
    for (size_t thread = 0; thread < THREAD_COUNT; thread++) {
        fputs(" \\\n", out);
        for (size_t i = 0; i < (size_t)DATA_REGISTERS * 4; i++)
            fprintf(out, " %#x", data[thread][i / 4][i % 4]);
    }
    fputc('\n', out);
}

static void write_program_test(FILE *out, struct random *random,
                               void (*write_shader)(FILE *, const struct program *))
{
    struct program program;
    invent_program(&program, random);
    write_shader(out, &program);
    uint32_t data[THREAD_COUNT][DATA_REGISTERS][4];
    for (size_t thread = 0; thread < THREAD_COUNT; thread++)
        for (size_t i = 0; i < (size_t)DATA_REGISTERS * 4; i++)
            data[thread][i / 4][i % 4] = random_bits(random);
    write_words(out, "\n[test]\nbuffer u0", data);
    for (size_t thread = 0; thread < THREAD_COUNT; thread++)
        interpret(&program, data[thread]);
    write_words(out, "compute 1 1 1\nprobe buffer u0 0", data);
}

static void write_dxbc_test(FILE *out, struct random *random)
{
    write_program_test(out, random, write_dxbc);
}

static void write_glsl_test(FILE *out, struct random *random)
{
    write_program_test(out, random, write_glsl);
}

static bool write_file(const char *folder, const char *kind, unsigned long seed,
                       void (*write_test)(FILE *, struct random *))
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s-%lu.shader_test", folder, kind, seed);
    FILE *out = fopen(path, "w");
    if (out)
        write_test(out, &(struct random){seed});
    if (out && fclose(out) == 0)
        return true;
    perror(path);
    return false;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("usage: generate-tests FOLDER FIRST-SEED COUNT\n", stderr);
        return 2;
    }
    unsigned long first = strtoul(argv[2], NULL, 10);
    unsigned long count = strtoul(argv[3], NULL, 10);
    for (unsigned long seed = first; seed - first < count; seed++)
        if (!write_file(argv[1], "dxbc", seed, write_dxbc_test) ||
            !write_file(argv[1], "glsl", seed, write_glsl_test) ||
            !write_file(argv[1], "blocks", seed, write_block_test) ||
            !write_file(argv[1], "folding", seed, write_folding_test))
            return EXIT_FAILURE;
    return EXIT_SUCCESS;
}
