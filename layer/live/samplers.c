/* Records samplers and their conversions, which a driver reads when it builds a pipeline again. */
#include "base/chain.h"
#include "layer.h"

#define CONVERSION_HOOKS(create, destroy)                                                     \
    VkResult hook_##create(VkDevice handle, const VkSamplerYcbcrConversionCreateInfo *info,   \
                           const VkAllocationCallbacks *allocator,                            \
                           VkSamplerYcbcrConversion *created)                                 \
    {                                                                                         \
        layer_device *device = device_of(handle);                                             \
        object *record = object_new(device, OBJECT_CONVERSION, sizeof *record, allocator);    \
        if (!record)                                                                          \
            return VK_ERROR_OUT_OF_HOST_MEMORY;                                               \
        VkResult result =                                                                     \
            device->next.create(handle, info, allocator_below(device, allocator), created);   \
        return object_publish(device, record, result, HANDLE_BITS(*created));                 \
    }                                                                                         \
                                                                                              \
    void hook_##destroy(VkDevice handle, VkSamplerYcbcrConversion doomed,                     \
                        const VkAllocationCallbacks *allocator)                               \
    {                                                                                         \
        object_destroy(device_of(handle), OBJECT_CONVERSION, HANDLE_BITS(doomed), allocator); \
    }

CONVERSION_HOOKS(CreateSamplerYcbcrConversion, DestroySamplerYcbcrConversion)
CONVERSION_HOOKS(CreateSamplerYcbcrConversionKHR, DestroySamplerYcbcrConversionKHR)

VkResult hook_CreateSampler(VkDevice handle, const VkSamplerCreateInfo *info,
                            const VkAllocationCallbacks *allocator, VkSampler *sampler)
{
    layer_device *device = device_of(handle);
    object *record = object_new(device, OBJECT_SAMPLER, sizeof *record, allocator);
    if (!record)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    const VkSamplerYcbcrConversionInfo *named =
        chain_find(info->pNext, VK_STRUCTURE_TYPE_SAMPLER_YCBCR_CONVERSION_INFO);
    VkResult result = VK_ERROR_OUT_OF_HOST_MEMORY;
    if (!named || object_hold(device, record, OBJECT_CONVERSION, HANDLE_BITS(named->conversion)))
        result =
            device->next.CreateSampler(handle, info, allocator_below(device, allocator), sampler);
    return object_publish(device, record, result, HANDLE_BITS(*sampler));
}

void hook_DestroySampler(VkDevice handle, VkSampler sampler, const VkAllocationCallbacks *allocator)
{
    object_destroy(device_of(handle), OBJECT_SAMPLER, HANDLE_BITS(sampler), allocator);
}
