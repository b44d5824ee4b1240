/* Runs two SPIR-V modules with the same bindings on the same seeded data, and says in one line
 * whether they write the same. */
#include "run.h"
#include "samples.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    EXIT_DIFFERENT = 1,
    EXIT_USAGE = 2,
    ROUND_COUNT = 6,
    /* Of processor time. The driver compiles in the first round. */
    FIRST_ROUND_SECONDS = 15,
    ROUND_SECONDS = 1,
    SLOWER_BY = 5,
};

struct verdict {
    int status;
    char line[400];
};

/* Nothing can stop a shader that takes a float for the count of its loop, but the end of the
 * process. This is what it then says. */
static struct verdict on_time_out;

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

static void time_out(int signal_number)
{
    (void)signal_number;
    ssize_t written = write(STDOUT_FILENO, on_time_out.line, strlen(on_time_out.line));
    _exit(written < 0 ? EXIT_FAILURE : on_time_out.status);
}

static struct verdict verdict_of(const struct tally *tally, uint32_t rounds)
{
    struct verdict verdict = {GPU_EXIT_SKIPPED, "skip: the second module does not end\n"};
    if (tally->different) {
        verdict.status = EXIT_DIFFERENT;
        snprintf(verdict.line, sizeof verdict.line,
                 "differ: %zu of %zu values; the first is in %s\n", tally->different,
                 tally->written, tally->first);
    } else if (tally->written) {
        verdict.status = EXIT_SUCCESS;
        snprintf(verdict.line, sizeof verdict.line, "same: %zu values in %u of %d rounds\n",
                 tally->written, rounds, ROUND_COUNT);
    } else if (rounds) {
        snprintf(verdict.line, sizeof verdict.line, "skip: neither module wrote anything\n");
    }
    return verdict;
}

static struct results run_for(struct run *run, struct round round, int seconds,
                              struct verdict otherwise)
{
    on_time_out = otherwise;
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
    struct results results = run_round(run, round);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){0}, NULL);
    return results;
}

static struct verdict compare(struct pair pair, bool untyped, bool validates)
{
    static const struct verdict endless = {EXIT_DIFFERENT, "differ: only the second module ends\n"};
    /* One thread gives invocations that race the same order in every run. */
    setenv("LP_NUM_THREADS", "1", true);
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = time_out}, NULL);
    struct gpu gpu;
    if (!gpu_open(&gpu, (struct gpu_settings){.no_validation = !validates}))
        skip("there is no device");
    struct run *second = create_run(&gpu, pair, pair.shaders[1]);
    struct run *first = create_run(&gpu, pair, pair.shaders[0]);
    struct tally tally = {0};
    for (struct round round = {0, untyped}; round.number < ROUND_COUNT; round.number++) {
        int seconds = round.number ? ROUND_SECONDS : FIRST_ROUND_SECONDS;
        struct results theirs = run_for(second, round, seconds, verdict_of(&tally, round.number));
        struct results ours = run_for(first, round, SLOWER_BY * seconds, endless);
        if (gpu.validation_errors)
            skip("the validation layer refuses a module");
        compare_results(&ours, &theirs, &tally);
        free_results(&ours);
        free_results(&theirs);
    }
    destroy_run(first);
    destroy_run(second);
    gpu_close(&gpu);
    return verdict_of(&tally, ROUND_COUNT);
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
    struct verdict verdict = compare((struct pair){{first, second}}, untyped, validates);
    fputs(verdict.line, stdout);
    free_interface(first);
    free_interface(second);
    samples_free(&modules);
    return verdict.status;
}
