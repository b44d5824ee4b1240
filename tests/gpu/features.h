/* Chooses the extensions and features of the test device. */
#ifndef TESTS_GPU_FEATURES_H
#define TESTS_GPU_FEATURES_H

#include "gpu/gpu.h"

/* Fills the extensions and features of `gpu`, and returns the chain for VkDeviceCreateInfo. */
const void *gpu_choose_features(struct gpu *gpu);

#endif
