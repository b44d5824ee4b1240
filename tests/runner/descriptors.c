/* Makes the pipeline layout from a test's bindings, and descriptor sets from their slots. */
#include "descriptors.h"

#include <string.h>

#include "gpu/descriptor_types.h"
#include "resources.h"

enum {
    MAX_SETS = 8
};

/* What one descriptor needed for the last draw. */
struct view {
    struct view *next;
    VkSampler sampler;
    VkBufferView texels;
};

struct descriptors {
    uint32_t set_count;
    VkDescriptorSetLayout set_layouts[MAX_SETS];
    VkDescriptorSet sets[MAX_SETS];
    VkPipelineLayout layout;
    VkDescriptorPool pool;
    struct view *views;
};

static VkDescriptorType descriptor_type(struct test *test, const scl_resource *resource)
{
    if (resource->kind > SCL_RESOURCE_STORAGE_BUFFER)
        fail(test, "the runner cannot bind %s", resource->label);
    return gpu_descriptor_type(resource->kind);
}

static size_t count_bindings(const struct test *test)
{
    size_t count = 0;
    for (const struct binding *binding = test->bindings; binding; binding = binding->next)
        count++;
    return count;
}

/* Limits count each stage's own descriptors, so a binding is shown only where it is declared. */
static void create_set_layout(struct test *test, uint32_t set)
{
    VkDescriptorSetLayoutBinding *entries = allocate(test, count_bindings(test), sizeof *entries);
    VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .pBindings = entries};
    for (const struct binding *binding = test->bindings; binding; binding = binding->next)
        if (binding->resource->set == set)
            entries[info.bindingCount++] = (VkDescriptorSetLayoutBinding){
                binding->resource->binding, descriptor_type(test, binding->resource),
                binding->count, binding->stages, NULL};
    GPU_CHECK(vkCreateDescriptorSetLayout(test->gpu->device, &info, NULL,
                                          &test->descriptors->set_layouts[set]));
}

static void allocate_sets(struct test *test)
{
    struct descriptors *descriptors = test->descriptors;
    VkDescriptorPoolSize *sizes = allocate(test, count_bindings(test), sizeof *sizes);
    VkDescriptorPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = MAX_SETS,
        .pPoolSizes = sizes,
    };
    for (const struct binding *binding = test->bindings; binding; binding = binding->next)
        sizes[pool.poolSizeCount++] =
            (VkDescriptorPoolSize){descriptor_type(test, binding->resource), binding->count};
    GPU_CHECK(vkCreateDescriptorPool(test->gpu->device, &pool, NULL, &descriptors->pool));
    VkDescriptorSetAllocateInfo sets = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = descriptors->pool,
        .descriptorSetCount = descriptors->set_count,
        .pSetLayouts = descriptors->set_layouts,
    };
    GPU_CHECK(vkAllocateDescriptorSets(test->gpu->device, &sets, descriptors->sets));
}

VkPipelineLayout pipeline_layout(struct test *test)
{
    if (test->descriptors)
        return test->descriptors->layout;
    struct descriptors *descriptors = test->descriptors = allocate(test, 1, sizeof *descriptors);
    for (const struct binding *binding = test->bindings; binding; binding = binding->next) {
        if (binding->resource->set >= MAX_SETS)
            fail(test, "%s is past set %d", binding->resource->label, MAX_SETS - 1);
        while (descriptors->set_count <= binding->resource->set)
            create_set_layout(test, descriptors->set_count++);
    }
    VkPushConstantRange push = {VK_SHADER_STAGE_ALL, 0,
                                test->gpu->properties.limits.maxPushConstantsSize};
    VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = descriptors->set_count,
        .pSetLayouts = descriptors->set_layouts,
        .pushConstantRangeCount = test->push_constants != NULL,
        .pPushConstantRanges = &push,
    };
    GPU_CHECK(vkCreatePipelineLayout(test->gpu->device, &info, NULL, &descriptors->layout));
    if (test->bindings)
        allocate_sets(test);
    return descriptors->layout;
}

static struct view *add_view(struct test *test)
{
    struct view *view = allocate(test, 1, sizeof *view);
    view->next = test->descriptors->views;
    return test->descriptors->views = view;
}

static void destroy_views(struct test *test)
{
    for (struct view *view = test->descriptors->views; view; view = view->next) {
        vkDestroySampler(test->gpu->device, view->sampler, NULL);
        vkDestroyBufferView(test->gpu->device, view->texels, NULL);
    }
    test->descriptors->views = NULL;
}

static VkSampler create_sampler(struct test *test, struct sampler sampler)
{
    VkSamplerCustomBorderColorCreateInfoEXT border = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CUSTOM_BORDER_COLOR_CREATE_INFO_EXT};
    if (sampler.info.addressModeU == VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER ||
        sampler.info.addressModeV == VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER) {
        if (!gpu_has(test->gpu, "customBorderColorWithoutFormat"))
            skip(test, "needs customBorderColorWithoutFormat");
        memcpy(border.customBorderColor.float32, sampler.border, sizeof sampler.border);
        sampler.info.borderColor = VK_BORDER_COLOR_FLOAT_CUSTOM_EXT;
        sampler.info.pNext = &border;
    }
    struct view *view = add_view(test);
    GPU_CHECK(vkCreateSampler(test->gpu->device, &sampler.info, NULL, &view->sampler));
    return view->sampler;
}

static VkBufferView view_texels(struct test *test, const scl_resource *resource,
                                const struct buffer *buffer)
{
    const struct format *format = buffer->format;
    if (!format && resource->format)
        format = find_format(resource->format);
    if (!format)
        format = format_of(test, scalar_of(resource->type), 1);
    VkBufferViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
        .buffer = buffer->memory.buffer,
        .format = format->vulkan,
        .range = VK_WHOLE_SIZE,
    };
    struct view *view = add_view(test);
    GPU_CHECK(vkCreateBufferView(test->gpu->device, &info, NULL, &view->texels));
    return view->texels;
}

static VkDescriptorImageInfo describe_image(struct test *test, const scl_resource *resource,
                                            struct slot *slot)
{
    VkDescriptorImageInfo info = {.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    struct sampler sampler = default_sampler();
    if (resource->kind != SCL_RESOURCE_SAMPLER) {
        const struct texture *texture = texture_in(test, resource, slot);
        info.imageView = texture->image.view;
        sampler = texture->sampler;
    }
    if (resource->kind == SCL_RESOURCE_SAMPLER ||
        resource->kind == SCL_RESOURCE_COMBINED_IMAGE_SAMPLER) {
        sampler.info.compareEnable = resource->shadow;
        info.sampler = create_sampler(test, slot->sampler ? *slot->sampler : sampler);
    }
    return info;
}

static void write_descriptor(struct test *test, const struct binding *binding, uint32_t element)
{
    const scl_resource *resource = binding->resource;
    struct slot *slot = &binding->slots[element];
    VkDescriptorImageInfo image = {0};
    VkDescriptorBufferInfo buffer = {.range = VK_WHOLE_SIZE};
    VkBufferView texels = VK_NULL_HANDLE;
    if (resource->kind == SCL_RESOURCE_UNIFORM_BUFFER ||
        resource->kind == SCL_RESOURCE_STORAGE_BUFFER)
        buffer.buffer = buffer_in(test, resource, slot)->memory.buffer;
    else if (resource->kind == SCL_RESOURCE_UNIFORM_TEXEL_BUFFER ||
             resource->kind == SCL_RESOURCE_STORAGE_TEXEL_BUFFER)
        texels = view_texels(test, resource, buffer_in(test, resource, slot));
    else
        image = describe_image(test, resource, slot);
    VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = test->descriptors->sets[resource->set],
        .dstBinding = resource->binding,
        .dstArrayElement = element,
        .descriptorCount = 1,
        .descriptorType = descriptor_type(test, resource),
        .pImageInfo = &image,
        .pBufferInfo = &buffer,
        .pTexelBufferView = &texels,
    };
    vkUpdateDescriptorSets(test->gpu->device, 1, &write, 0, NULL);
}

void update_descriptors(struct test *test)
{
    destroy_views(test);
    for (const struct binding *binding = test->bindings; binding; binding = binding->next)
        for (uint32_t element = 0; element < binding->count; element++)
            write_descriptor(test, binding, element);
}

void bind_descriptors(struct test *test, VkCommandBuffer commands, VkPipelineBindPoint point)
{
    const struct descriptors *descriptors = test->descriptors;
    if (descriptors->set_count)
        vkCmdBindDescriptorSets(commands, point, descriptors->layout, 0, descriptors->set_count,
                                descriptors->sets, 0, NULL);
    if (test->push_constants)
        vkCmdPushConstants(commands, descriptors->layout, VK_SHADER_STAGE_ALL, 0,
                           (uint32_t)test->push_constants->memory.size,
                           test->push_constants->memory.data);
}

void destroy_descriptors(struct test *test)
{
    const struct descriptors *descriptors = test->descriptors;
    if (!descriptors)
        return;
    VkDevice device = test->gpu->device;
    vkDestroyDescriptorPool(device, descriptors->pool, NULL);
    destroy_views(test);
    vkDestroyPipelineLayout(device, descriptors->layout, NULL);
    for (uint32_t set = 0; set < descriptors->set_count; set++)
        vkDestroyDescriptorSetLayout(device, descriptors->set_layouts[set], NULL);
}
