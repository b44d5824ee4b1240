/* Reads a .shader_test file into its sections, and its requirements. */
#ifndef TESTS_RUNNER_FILE_H
#define TESTS_RUNNER_FILE_H

#include "test.h"

void read_test_file(struct test *test);
/* Skips the test if the device lacks something that it names. */
void check_device_requirements(struct test *test);

#endif
