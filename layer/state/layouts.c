/* Records descriptor layouts and render passes, which say what a pipeline's shaders may expect. */
#include "layouts.h"

#include <stdlib.h>

/* For a set layout, and for a pipeline layout. */
typedef struct layout_record {
    object base;
    layout description;
} layout_record;

typedef struct render_pass_record {
    object base;
    uint32_t subpass_count;
    subpass_use subpasses[];
} render_pass_record;

static int compare_bindings(const void *left, const void *right)
{
    const layout_binding *a = left;
    const layout_binding *b = right;
    if (a->set != b->set)
        return a->set < b->set ? -1 : 1;
    return (a->binding > b->binding) - (a->binding < b->binding);
}

const layout_binding *layout_find_binding(const layout *description, uint32_t set, uint32_t binding)
{
    layout_binding key = {.set = set, .binding = binding};
    return bsearch(&key, description->bindings, description->binding_count, sizeof key,
                   compare_bindings);
}

/* ---- Set layouts ---------------------------------------------------------------------------- */

static bool hold_samplers(layer_device *device, object *record,
                          const VkDescriptorSetLayoutBinding *binding)
{
    if (!device->keeps_objects ||
        (binding->descriptorType != VK_DESCRIPTOR_TYPE_SAMPLER &&
         binding->descriptorType != VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER) ||
        !binding->pImmutableSamplers)
        return true;
    for (uint32_t i = 0; i < binding->descriptorCount; i++)
        if (!object_hold(device, record, OBJECT_SAMPLER,
                         HANDLE_BITS(binding->pImmutableSamplers[i])))
            return false;
    return true;
}

static bool describe_set(layer_device *device, const VkDescriptorSetLayoutCreateInfo *info,
                         layout_record *record)
{
    layout *set = &record->description;
    set->bindings = POOL_NEW(&record->base.memory, layout_binding, info->bindingCount);
    if (!set->bindings)
        return false;
    for (uint32_t i = 0; i < info->bindingCount; i++) {
        const VkDescriptorSetLayoutBinding *given = &info->pBindings[i];
        if (given->descriptorCount == 0)
            continue;
        set->bindings[set->binding_count++] = (layout_binding){
            0, given->binding, given->descriptorType, given->descriptorCount, given->stageFlags};
        if (!hold_samplers(device, &record->base, given))
            return false;
    }
    qsort(set->bindings, set->binding_count, sizeof *set->bindings, compare_bindings);
    return true;
}

VkResult set_layout_create(layer_device *device, PFN_vkCreateDescriptorSetLayout below,
                           const VkDescriptorSetLayoutCreateInfo *info,
                           const VkAllocationCallbacks *allocator, VkDescriptorSetLayout *created)
{
    layout_record *record = object_new(device, OBJECT_SET_LAYOUT, sizeof *record, allocator);
    if (!record)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    VkResult result = VK_ERROR_OUT_OF_HOST_MEMORY;
    if (describe_set(device, info, record))
        result = below(device->handle, info, allocator_below(device, allocator), created);
    return object_publish(device, &record->base, result, HANDLE_BITS(*created));
}

/* ---- Pipeline layouts ----------------------------------------------------------------------- */

static layout set_layout_of(layer_device *device, VkDescriptorSetLayout handle)
{
    const layout_record *record = object_find(device, OBJECT_SET_LAYOUT, HANDLE_BITS(handle));
    return record ? record->description : (layout){0};
}

bool layout_describe(layer_device *device, const VkPipelineLayoutCreateInfo *info, pool *memory,
                     layout *description)
{
    size_t total = 0;
    for (uint32_t set = 0; set < info->setLayoutCount; set++)
        total += set_layout_of(device, info->pSetLayouts[set]).binding_count;
    *description = (layout){
        .bindings = POOL_NEW(memory, layout_binding, total),
        .ranges = pool_copy(memory, info->pPushConstantRanges,
                            info->pushConstantRangeCount * sizeof(VkPushConstantRange)),
        .range_count = info->pushConstantRangeCount,
    };
    if (!description->bindings || !description->ranges)
        return false;
    for (uint32_t set = 0; set < info->setLayoutCount; set++) {
        layout given = set_layout_of(device, info->pSetLayouts[set]);
        for (size_t i = 0; i < given.binding_count; i++) {
            layout_binding *added = &description->bindings[description->binding_count++];
            *added = given.bindings[i];
            added->set = set;
        }
    }
    return true;
}

const layout *layout_of(layer_device *device, VkPipelineLayout handle)
{
    const layout_record *record = object_find(device, OBJECT_PIPELINE_LAYOUT, HANDLE_BITS(handle));
    return record ? &record->description : NULL;
}

VkResult pipeline_layout_create(layer_device *device, PFN_vkCreatePipelineLayout below,
                                const VkPipelineLayoutCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkPipelineLayout *created)
{
    layout_record *record = object_new(device, OBJECT_PIPELINE_LAYOUT, sizeof *record, allocator);
    if (!record)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    bool ready = layout_describe(device, info, &record->base.memory, &record->description);
    for (uint32_t set = 0; ready && set < info->setLayoutCount; set++)
        ready = object_hold(device, &record->base, OBJECT_SET_LAYOUT,
                            HANDLE_BITS(info->pSetLayouts[set]));
    VkResult result = VK_ERROR_OUT_OF_HOST_MEMORY;
    if (ready)
        result = below(device->handle, info, allocator_below(device, allocator), created);
    return object_publish(device, &record->base, result, HANDLE_BITS(*created));
}

/* ---- Render passes -------------------------------------------------------------------------- */

subpass_use subpass_attachments(layer_device *device, VkRenderPass handle, uint32_t subpass)
{
    const render_pass_record *record = object_find(device, OBJECT_RENDER_PASS, HANDLE_BITS(handle));
    return record && subpass < record->subpass_count ? record->subpasses[subpass]
                                                     : (subpass_use){0};
}

/* The two generations of create info differ in their types, and not in their members' names. */
#define RENDER_PASS_CREATE(name, function_type, info_type)                                    \
    VkResult name(layer_device *device, function_type below, const info_type *info,           \
                  const VkAllocationCallbacks *allocator, VkRenderPass *created)              \
    {                                                                                         \
        render_pass_record *record =                                                          \
            object_new(device, OBJECT_RENDER_PASS,                                            \
                       sizeof *record + info->subpassCount * sizeof(subpass_use), allocator); \
        if (!record)                                                                          \
            return VK_ERROR_OUT_OF_HOST_MEMORY;                                               \
        record->subpass_count = info->subpassCount;                                           \
        for (uint32_t i = 0; i < info->subpassCount; i++) {                                   \
            __typeof__(info->pSubpasses) given = &info->pSubpasses[i];                        \
            subpass_use *use = &record->subpasses[i];                                         \
            for (uint32_t j = 0; j < given->colorAttachmentCount; j++)                        \
                use->color |= given->pColorAttachments[j].attachment != VK_ATTACHMENT_UNUSED; \
            use->depth_stencil =                                                              \
                given->pDepthStencilAttachment &&                                             \
                given->pDepthStencilAttachment->attachment != VK_ATTACHMENT_UNUSED;           \
        }                                                                                     \
        VkResult result =                                                                     \
            below(device->handle, info, allocator_below(device, allocator), created);         \
        return object_publish(device, &record->base, result, HANDLE_BITS(*created));          \
    }

RENDER_PASS_CREATE(render_pass_create, PFN_vkCreateRenderPass, VkRenderPassCreateInfo)
RENDER_PASS_CREATE(render_pass_create_2, PFN_vkCreateRenderPass2, VkRenderPassCreateInfo2)
