/* The device that build-shaders builds on. */
#ifndef TESTS_DRIVERS_DEVICE_H
#define TESTS_DRIVERS_DEVICE_H

#include "gpu/gpu.h"

#include "../../layer/base/vulkan_api.h"

/* Enables what only a program can, as far as the driver has it. The rest is left to the layer. */
const void *choose_program_features(struct gpu *gpu);

#endif
