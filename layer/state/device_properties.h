/* Tells the compiler the device's limits, its other properties and its version of SPIR-V. */
#ifndef LAYER_DEVICE_PROPERTIES_H
#define LAYER_DEVICE_PROPERTIES_H

#include "device.h"

bool device_enables(const VkDeviceCreateInfo *info, const char *extension);
/* Fills one struct of properties, whose sType is set. */
void properties_query(const layer_device *device, VkPhysicalDevice physical, void *properties);
/* `minor` is that of the Vulkan version that the program may use. */
void properties_tell(layer_device *device, VkPhysicalDevice physical, uint32_t minor,
                     const VkDeviceCreateInfo *info);

#endif
