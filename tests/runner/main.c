/* Runs .shader_test files. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "test.h"

enum {
    EXIT_USAGE = 2
};

static const char usage[] =
    "usage: shader-test [-j WORKERS] [-f COMPILER-FLAGS] [-b] [-n] FILE...\n"
    "       shader-test [-b] -l\n"
    "  -b  a bare device, with no optional feature but those that the layer adds\n"
    "  -n  leave out the probes, for a driver that executes nothing\n"
    "  -l  list what a file may require that the device lacks\n";

static enum outcome test_file(void *bench, const char *path, char skip_reason[REASON_BYTES])
{
    return run_test(bench, path, skip_reason);
}

static bool finish(void *bench)
{
    return close_bench(bench);
}

static bool list_what_is_lacking(const struct bench *bench)
{
    struct gpu gpu;
    if (!gpu_open(&gpu, bench->settings))
        return false;
    for (size_t i = 0; gpu_feature_name(i); i++)
        if (!gpu_has(&gpu, gpu_feature_name(i)))
            printf("needs %s\n", gpu_feature_name(i));
    gpu_close(&gpu);
    return true;
}

int main(int argc, char **argv)
{
    struct bench bench = {.settings.quiet = true, .extra_flags = ""};
    struct job job = {.worker_count = 1, .state = &bench, .test = test_file, .finish = finish};
    bool lists = false;
    for (int option; (option = getopt(argc, argv, "j:f:bnl")) != -1;) {
        if (option == 'j')
            job.worker_count = strtol(optarg, NULL, 10);
        else if (option == 'f')
            bench.extra_flags = optarg;
        else if (option == 'b')
            bench.settings.bare = true;
        else if (option == 'n')
            bench.executes_nothing = true;
        else if (option == 'l')
            lists = true;
        else
            job.worker_count = 0;
    }
    job.files = argv + optind;
    job.file_count = argc - optind;
    if (lists == (job.file_count > 0) || job.worker_count <= 0 || job.worker_count > MAX_WORKERS) {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }
    gpu_use_layer();
    return (lists ? list_what_is_lacking(&bench) : run_in_workers(&job)) ? EXIT_SUCCESS
                                                                         : EXIT_FAILURE;
}
