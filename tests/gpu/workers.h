/* Tests files in worker processes, so that a crash or a hang costs only its own file. Prints a line
 * for each: pass, fail or skip, and its path. After a skip come a tab and the reason. */
#ifndef TESTS_GPU_WORKERS_H
#define TESTS_GPU_WORKERS_H

#include <stdbool.h>

enum outcome {
    OUTCOME_PASS,
    OUTCOME_FAIL,
    OUTCOME_SKIP,
};

enum {
    MAX_WORKERS = 64,
    REASON_BYTES = 256,
};

struct job {
    char **files;
    int file_count;
    long worker_count;
    void *state; /* each worker has a copy of what it points to */
    enum outcome (*test)(void *state, const char *path, char skip_reason[REASON_BYTES]);
    bool (*finish)(void *state); /* after a worker's last file; false is a failure */
};

/* Returns whether nothing failed. */
bool run_in_workers(const struct job *job);

#endif
