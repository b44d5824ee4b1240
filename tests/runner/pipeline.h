/* Makes the pipeline for a test's present state. */
#ifndef TESTS_RUNNER_PIPELINE_H
#define TESTS_RUNNER_PIPELINE_H

#include "test.h"

/* Leaves it in `test->pipeline`, which is kept while the state stays the same. */
VkResult update_pipeline(struct test *test);
/* The same, before any draw has said what it draws. */
VkResult link_program(struct test *test);
/* None if nothing is rasterised. */
uint32_t target_count(const struct test *test);

#endif
