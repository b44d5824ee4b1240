/* Writes shaders for the stages that OpenGL has built in and Vulkan has not. */
#ifndef TESTS_RUNNER_FIXED_STAGES_H
#define TESTS_RUNNER_FIXED_STAGES_H

#include "test.h"

void add_fixed_stages(struct test *test);

#endif
