/* Writes the stages that a vertex or fragment shader needs beside it. */
#ifndef TESTS_COMPARE_NEIGHBOURS_H
#define TESTS_COMPARE_NEIGHBOURS_H

#include "interface.h"

enum {
    /* A captured vertex is a vector for each location, and then its position. */
    CAPTURED_VECTORS = MOST_LOCATIONS + 1
};

/* A vertex shader that covers the target, and hands each attribute's bits on at its location. */
VkShaderModule create_feeder(struct gpu *gpu, const struct interface *fragment);
/* A geometry shader that writes each point to the buffer at CAPTURE_BINDING. */
VkShaderModule create_capturer(struct gpu *gpu, const struct interface *vertex);

#endif
