/* Makes the pipeline layout from a test's bindings, and descriptor sets from their slots. */
#ifndef TESTS_RUNNER_DESCRIPTORS_H
#define TESTS_RUNNER_DESCRIPTORS_H

#include "test.h"

VkPipelineLayout pipeline_layout(struct test *test);
/* Fills the sets for the next draw. It may submit work, so no commands may be open. */
void update_descriptors(struct test *test);
void bind_descriptors(struct test *test, VkCommandBuffer commands, VkPipelineBindPoint point);
void destroy_descriptors(struct test *test);

#endif
