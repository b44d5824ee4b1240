/* Checks foreign SPIR-V against the device's limits. The compiler checks what it makes itself. */
#ifndef LAYER_TRANSLATE_DEVICE_LIMITS_H
#define LAYER_TRANSLATE_DEVICE_LIMITS_H

#include "findings.h"
#include "interface.h"

void limits_check(const suspect *about, const shader_interface *needs,
                  const VkPhysicalDeviceLimits *limits);

#endif
