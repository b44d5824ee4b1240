/* Lays out a vertex shader's inputs, and fills them from a test's table or a rectangle. */
#ifndef TESTS_RUNNER_VERTICES_H
#define TESTS_RUNNER_VERTICES_H

#include "test.h"

void describe_vertex_input(struct test *test, VkPipelineVertexInputStateCreateInfo *state);
/* The [vertex data], with default values up to `least_count` vertices. */
struct buffer *table_vertices(struct test *test, size_t least_count);
/* Four corners, in the order of a strip. Each box is x, y, width and height. */
struct buffer *rectangle_vertices(struct test *test, const float position[4],
                                  const float texture[4]);

#endif
