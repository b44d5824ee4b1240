/* Runs one module of a pair, and gathers all that it wrote. */
#ifndef TESTS_COMPARE_RUN_H
#define TESTS_COMPARE_RUN_H

#include "descriptors.h"

struct run *create_run(struct gpu *gpu, struct pair pair, const struct interface *shader);
struct results run_round(struct run *run, struct round round);
void destroy_run(struct run *run);

#endif
