/* Records samplers and their conversions, which a driver reads when it builds a pipeline again. */
#ifndef LAYER_STATE_SAMPLERS_H
#define LAYER_STATE_SAMPLERS_H

#include "objects.h"

VkResult conversion_create(layer_device *device, PFN_vkCreateSamplerYcbcrConversion below,
                           const VkSamplerYcbcrConversionCreateInfo *info,
                           const VkAllocationCallbacks *allocator,
                           VkSamplerYcbcrConversion *created);
VkResult sampler_create(layer_device *device, PFN_vkCreateSampler below,
                        const VkSamplerCreateInfo *info, const VkAllocationCallbacks *allocator,
                        VkSampler *created);

#endif
