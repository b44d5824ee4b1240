/* Records descriptor layouts and render passes, which say what a pipeline's shaders may expect. */
#ifndef LAYER_STATE_LAYOUTS_H
#define LAYER_STATE_LAYOUTS_H

#include "objects.h"

typedef struct layout_binding {
    uint32_t set;
    uint32_t binding;
    VkDescriptorType type;
    uint32_t count;
    VkShaderStageFlags stages;
} layout_binding;

typedef struct layout {
    layout_binding *bindings; /* sorted */
    size_t binding_count;
    const VkPushConstantRange *ranges;
    uint32_t range_count;
} layout;

/* Copies what the set layouts say now. False when memory runs out. */
bool layout_describe(layer_device *device, const VkPipelineLayoutCreateInfo *info, pool *memory,
                     layout *description);
/* Each returns NULL if there is none. */
const layout *layout_of(layer_device *device, VkPipelineLayout handle);
const layout_binding *layout_find_binding(const layout *description, uint32_t set,
                                          uint32_t binding);

typedef struct subpass_use {
    bool color;
    bool depth_stencil;
} subpass_use;

subpass_use subpass_attachments(layer_device *device, VkRenderPass handle, uint32_t subpass);

/* These do the program's calls. */
VkResult set_layout_create(layer_device *device, PFN_vkCreateDescriptorSetLayout below,
                           const VkDescriptorSetLayoutCreateInfo *info,
                           const VkAllocationCallbacks *allocator, VkDescriptorSetLayout *created);
VkResult pipeline_layout_create(layer_device *device, PFN_vkCreatePipelineLayout below,
                                const VkPipelineLayoutCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkPipelineLayout *created);
VkResult render_pass_create(layer_device *device, PFN_vkCreateRenderPass below,
                            const VkRenderPassCreateInfo *info,
                            const VkAllocationCallbacks *allocator, VkRenderPass *created);
VkResult render_pass_create_2(layer_device *device, PFN_vkCreateRenderPass2 below,
                              const VkRenderPassCreateInfo2 *info,
                              const VkAllocationCallbacks *allocator, VkRenderPass *created);

#endif
