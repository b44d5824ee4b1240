/* The hooks of the objects that pipelines are made with, which only need recording. */
#include "hooks.h"

#include "live/find/finder.h"
#include "live/find/targets.h"
#include "state/layouts.h"
#include "state/samplers.h"

#define CREATE_HOOK(name, info_type, handle_type, create)                              \
    VkResult hook_##name(VkDevice handle, const info_type *info,                       \
                         const VkAllocationCallbacks *allocator, handle_type *created) \
    {                                                                                  \
        layer_device *device = device_of(handle);                                      \
        return create(device, device->next.name, info, allocator, created);            \
    }

#define DESTROY_HOOK(name, handle_type, kind)                                                     \
    void hook_##name(VkDevice handle, handle_type doomed, const VkAllocationCallbacks *allocator) \
    {                                                                                             \
        object_destroy(device_of(handle), kind, HANDLE_BITS(doomed), allocator);                  \
    }

/* Finding follows render passes too. */
static catalogue *catalogue_of(const layer_device *device)
{
    return device->live && finder_of(device) ? &finder_of(device)->objects : NULL;
}

#define RENDER_PASS_HOOK(name, info_type, create)                                       \
    VkResult hook_##name(VkDevice handle, const info_type *info,                        \
                         const VkAllocationCallbacks *allocator, VkRenderPass *created) \
    {                                                                                   \
        layer_device *device = device_of(handle);                                       \
        VkResult result = create(device, device->next.name, info, allocator, created);  \
        if (result == VK_SUCCESS && catalogue_of(device))                               \
            targets_add_render_pass(catalogue_of(device), *created, info);              \
        return result;                                                                  \
    }

RENDER_PASS_HOOK(CreateRenderPass, VkRenderPassCreateInfo, render_pass_create)
RENDER_PASS_HOOK(CreateRenderPass2, VkRenderPassCreateInfo2, render_pass_create_2)
RENDER_PASS_HOOK(CreateRenderPass2KHR, VkRenderPassCreateInfo2, render_pass_create_2)

void hook_DestroyRenderPass(VkDevice handle, VkRenderPass doomed,
                            const VkAllocationCallbacks *allocator)
{
    layer_device *device = device_of(handle);
    if (catalogue_of(device))
        catalogue_remove(catalogue_of(device), FACT_RENDER_PASS, HANDLE_BITS(doomed));
    object_destroy(device, OBJECT_RENDER_PASS, HANDLE_BITS(doomed), allocator);
}

/* clang-format off */
CREATE_HOOK(CreateDescriptorSetLayout,       VkDescriptorSetLayoutCreateInfo,    VkDescriptorSetLayout,    set_layout_create)
CREATE_HOOK(CreatePipelineLayout,            VkPipelineLayoutCreateInfo,         VkPipelineLayout,         pipeline_layout_create)
CREATE_HOOK(CreateSampler,                   VkSamplerCreateInfo,                VkSampler,                sampler_create)
CREATE_HOOK(CreateSamplerYcbcrConversion,    VkSamplerYcbcrConversionCreateInfo, VkSamplerYcbcrConversion, conversion_create)
CREATE_HOOK(CreateSamplerYcbcrConversionKHR, VkSamplerYcbcrConversionCreateInfo, VkSamplerYcbcrConversion, conversion_create)

DESTROY_HOOK(DestroyDescriptorSetLayout,       VkDescriptorSetLayout,    OBJECT_SET_LAYOUT)
DESTROY_HOOK(DestroyPipelineLayout,            VkPipelineLayout,         OBJECT_PIPELINE_LAYOUT)
DESTROY_HOOK(DestroySampler,                   VkSampler,                OBJECT_SAMPLER)
DESTROY_HOOK(DestroySamplerYcbcrConversion,    VkSamplerYcbcrConversion, OBJECT_CONVERSION)
DESTROY_HOOK(DestroySamplerYcbcrConversionKHR, VkSamplerYcbcrConversion, OBJECT_CONVERSION)
DESTROY_HOOK(DestroyPipeline,                  VkPipeline,               OBJECT_PIPELINE)
DESTROY_HOOK(DestroyShaderEXT,                 VkShaderEXT,              OBJECT_SHADER)
