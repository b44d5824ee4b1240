/* Turns on the features that translated code relies on, and tells the compiler what it has. */
#ifndef LAYER_DEVICE_FEATURES_H
#define LAYER_DEVICE_FEATURES_H

#include "device.h"

/* Which features are added to the program's own. */
typedef enum feature_reach {
    REACH_ALL,
    REACH_ESTABLISHED, /* those that tools of some age know too */
    REACH_NONE,
} feature_reach;

/* Changes `info`, a shallow copy of the program's, to point at copies in `scratch`. Fills the
 * device's limits and options. */
VkResult features_negotiate(layer_device *device, VkPhysicalDevice physical, feature_reach reach,
                            VkDeviceCreateInfo *info, pool *scratch);

#endif
