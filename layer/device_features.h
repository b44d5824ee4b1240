/* Turns on the features that translated code relies on, and tells the compiler what it has. */
#ifndef LAYER_DEVICE_FEATURES_H
#define LAYER_DEVICE_FEATURES_H

#include "layer.h"

/* Changes `info`, a shallow copy of the program's, to point at copies in `scratch`. Fills the
 * device's limits and options. */
VkResult features_negotiate(layer_device *device, VkPhysicalDevice physical,
                            VkDeviceCreateInfo *info, pool *scratch);

#endif
