/* Runs one module of a pair, and gathers all that it wrote. */
#ifndef TESTS_COMPARE_RUN_H
#define TESTS_COMPARE_RUN_H

#include "descriptors.h"

enum {
    ROUND_COUNT = 6
};

void run_rounds(struct gpu *gpu, struct pair pair, const struct interface *shader, bool untyped,
                struct results results[ROUND_COUNT]);

#endif
