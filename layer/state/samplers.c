/* Records samplers and their conversions, which a driver reads when it builds a pipeline again. */
#include "samplers.h"

#include "base/chain.h"

VkResult conversion_create(layer_device *device, PFN_vkCreateSamplerYcbcrConversion below,
                           const VkSamplerYcbcrConversionCreateInfo *info,
                           const VkAllocationCallbacks *allocator,
                           VkSamplerYcbcrConversion *created)
{
    object *record = object_new(device, OBJECT_CONVERSION, sizeof *record, allocator);
    if (!record)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    VkResult result = below(device->handle, info, allocator_below(device, allocator), created);
    return object_publish(device, record, result, HANDLE_BITS(*created));
}

VkResult sampler_create(layer_device *device, PFN_vkCreateSampler below,
                        const VkSamplerCreateInfo *info, const VkAllocationCallbacks *allocator,
                        VkSampler *created)
{
    object *record = object_new(device, OBJECT_SAMPLER, sizeof *record, allocator);
    if (!record)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    const VkSamplerYcbcrConversionInfo *named =
        chain_find(info->pNext, VK_STRUCTURE_TYPE_SAMPLER_YCBCR_CONVERSION_INFO);
    VkResult result = VK_ERROR_OUT_OF_HOST_MEMORY;
    if (!named || object_hold(device, record, OBJECT_CONVERSION, HANDLE_BITS(named->conversion)))
        result = below(device->handle, info, allocator_below(device, allocator), created);
    return object_publish(device, record, result, HANDLE_BITS(*created));
}
