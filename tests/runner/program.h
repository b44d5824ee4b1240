/* Turns a test's shader sections into the bytes that Vulkan gets, and learns their interface. */
#ifndef TESTS_RUNNER_PROGRAM_H
#define TESTS_RUNNER_PROGRAM_H

#include "test.h"

void prepare_program(struct test *test);
/* Hands the untranslated shaders to Vulkan, the first time. */
VkResult create_modules(struct test *test);
void destroy_program(struct test *test);

bool has_stage(const struct test *test, scl_stage stage);
VkShaderStageFlagBits stage_bit(scl_stage stage);
/* An empty one if the stage is absent or faulty. */
const scl_reflection *reflection_of(const struct test *test, scl_stage stage);
/* That of a GLSL stage by itself, before the program is prepared. */
const scl_reflection *reflect_alone(struct test *test, scl_stage stage);
/* A topology that the first stages accept. */
VkPrimitiveTopology natural_topology(const struct test *test);

#endif
