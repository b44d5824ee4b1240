/* What the compiler is told of a driver that Vulkan's properties do not say. */
#ifndef LAYER_DRIVER_FLAGS_H
#define LAYER_DRIVER_FLAGS_H

#include <vulkan/vulkan_core.h>

static inline const char *flags_for_driver(VkDriverId driver)
{
    return driver == VK_DRIVER_ID_MESA_RADV ? "--native-conversions --fused-mad" : "";
}

#endif
