/* Runs two SPIR-V modules with the same bindings on the same seeded data, and says in one line
 * whether they write the same. */
#include "run.h"
#include "samples.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXIT_DIFFERENT = 1,
    EXIT_USAGE = 2,
};

void skip(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("skip: ", stdout);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    fflush(stdout);
    _Exit(GPU_EXIT_SKIPPED);
}

static struct tally compare(struct pair pair, bool untyped, bool validates)
{
    /* One thread gives invocations that race the same order in every run. */
    setenv("LP_NUM_THREADS", "1", true);
    struct gpu gpu;
    if (!gpu_open(&gpu, (struct gpu_settings){.no_validation = !validates}))
        skip("there is no device");
    struct results results[2][ROUND_COUNT] = {0};
    for (size_t i = 0; i < COUNT_OF(pair.shaders); i++) {
        run_rounds(&gpu, pair, pair.shaders[i], untyped, results[i]);
        if (gpu.validation_errors)
            skip("the validation layer refuses the %s module", i ? "second" : "first");
    }
    gpu_close(&gpu);
    struct tally tally = {0};
    for (size_t round = 0; round < ROUND_COUNT; round++) {
        compare_results(&results[0][round], &results[1][round], &tally);
        free_results(&results[0][round]);
        free_results(&results[1][round]);
    }
    return tally;
}

int main(int argc, char **argv)
{
    bool untyped = false;
    bool validates = false;
    sample_list modules = {0};
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--untyped") == 0)
            untyped = true;
        else if (strcmp(argv[i], "--validate") == 0)
            validates = true;
        else
            samples_add(&modules, argv[i]);
    }
    if (modules.count != 2) {
        fputs("usage: compare-modules [--untyped] [--validate] FIRST.spv SECOND.spv\n", stderr);
        samples_free(&modules);
        return EXIT_USAGE;
    }
    struct interface *first = read_interface(modules.items[0].code, modules.items[0].size);
    struct interface *second = read_interface(modules.items[1].code, modules.items[1].size);
    if (first->stage != second->stage)
        skip("the modules are for different stages");
    struct tally tally = compare((struct pair){{first, second}}, untyped, validates);
    if (tally.different)
        printf("differ: %zu of %zu values; the first is in %s\n", tally.different, tally.written,
               tally.first);
    else if (tally.written)
        printf("same: %zu values\n", tally.written);
    else
        skip("neither module wrote anything");
    free_interface(first);
    free_interface(second);
    samples_free(&modules);
    return tally.different ? EXIT_DIFFERENT : EXIT_SUCCESS;
}
