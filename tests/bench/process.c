/* The whole command on one small shader, from its start to its exit, against glslc. */
#include "bench.h"

#include <math.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    RUNS = 21
};

/* NAN if it fails. */
static double time_command(const char *command, const char *output)
{
    const char *const words[] = {command, "-c", SMALL_SHADER_PATH, "-o", output, NULL};
    double start = seconds_now(CLOCK_MONOTONIC);
    pid_t child = 0;
    int status = 0;
    if (posix_spawnp(&child, command, NULL, NULL, (char *const *)words, environ) != 0 ||
        waitpid(child, &status, 0) < 0 || status != 0)
        return NAN;
    return seconds_now(CLOCK_MONOTONIC) - start;
}

void report_process(const corpus *all)
{
    (void)all;
    static const char *const commands[] = {[OURS] = COMMAND_PATH, [PEER] = "glslc"};
    char output[] = "/tmp/liveshader-bench-XXXXXX";
    int descriptor = mkstemp(output);
    if (descriptor < 0) {
        perror(output);
        return;
    }
    close(descriptor);
    double times[TRANSLATOR_COUNT][RUNS];
    for (translator which = 0; which < TRANSLATOR_COUNT; which++) {
        for (int run = 0; run < RUNS; run++) {
            times[which][run] = time_command(commands[which], output);
            if (isnan(times[which][run])) {
                printf("not measured: %s failed\n", commands[which]);
                unlink(output);
                return;
            }
        }
    }
    unlink(output);
    double ours = median(times[OURS], RUNS);
    double peer = median(times[PEER], RUNS);
    printf("%.0fx  (medians of %d runs: %.2f ms and %.1f ms)\n", peer / ours, RUNS, ours * 1e3,
           peer * 1e3);
}
