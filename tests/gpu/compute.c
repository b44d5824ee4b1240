/* Makes modules and layouts, and runs compute shaders. */
#include <stdlib.h>
#include <string.h>

#include "gpu/gpu.h"

VkResult gpu_create_module(struct gpu *gpu, const void *code, size_t size, VkShaderModule *module)
{
    /* An aligned copy of the exact size, so that the sanitizer sees any read past its end. */
    uint32_t *copy = memcpy(gpu_allocate(size, 1), code, size);
    VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = copy};
    *module = VK_NULL_HANDLE;
    VkResult result = vkCreateShaderModule(gpu->device, &info, NULL, module);
    free(copy);
    return result;
}

static void allocate_set(struct gpu *gpu, struct gpu_layout *layout, uint32_t count)
{
    VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, count + 1},
                                    {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, count + 1}};
    VkDescriptorPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1,
        .poolSizeCount = COUNT_OF(sizes),
        .pPoolSizes = sizes,
    };
    GPU_CHECK(vkCreateDescriptorPool(gpu->device, &pool, NULL, &layout->pool));
    VkDescriptorSetAllocateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = layout->pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &layout->set_layout,
    };
    GPU_CHECK(vkAllocateDescriptorSets(gpu->device, &set, &layout->set));
}

struct gpu_layout gpu_create_layout(struct gpu *gpu, const struct gpu_binding *bindings,
                                    uint32_t count)
{
    struct gpu_layout layout;
    VkDescriptorSetLayoutBinding *entries = gpu_allocate(count, sizeof *entries);
    for (uint32_t i = 0; i < count; i++)
        entries[i] = (VkDescriptorSetLayoutBinding){bindings[i].binding, bindings[i].type, 1,
                                                    VK_SHADER_STAGE_ALL, NULL};
    VkDescriptorSetLayoutCreateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = count,
        .pBindings = entries,
    };
    GPU_CHECK(vkCreateDescriptorSetLayout(gpu->device, &set, NULL, &layout.set_layout));
    free(entries);
    VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &layout.set_layout,
    };
    GPU_CHECK(vkCreatePipelineLayout(gpu->device, &info, NULL, &layout.layout));
    allocate_set(gpu, &layout, count);
    for (uint32_t i = 0; i < count; i++) {
        VkDescriptorBufferInfo buffer = {bindings[i].buffer->buffer, 0, VK_WHOLE_SIZE};
        VkWriteDescriptorSet write = {
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = layout.set,
            .dstBinding = bindings[i].binding,
            .descriptorCount = 1,
            .descriptorType = bindings[i].type,
            .pBufferInfo = &buffer,
        };
        vkUpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
    }
    return layout;
}

void gpu_destroy_layout(struct gpu *gpu, struct gpu_layout *layout)
{
    vkDestroyDescriptorPool(gpu->device, layout->pool, NULL);
    vkDestroyPipelineLayout(gpu->device, layout->layout, NULL);
    vkDestroyDescriptorSetLayout(gpu->device, layout->set_layout, NULL);
    *layout = (struct gpu_layout){0};
}

VkResult gpu_create_compute_pipeline(struct gpu *gpu, VkShaderModule module,
                                     const struct gpu_layout *layout, VkPipeline *pipeline)
{
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = gpu_stage(VK_SHADER_STAGE_COMPUTE_BIT, module),
        .layout = layout->layout,
    };
    return vkCreateComputePipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, pipeline);
}

void gpu_dispatch(struct gpu *gpu, VkPipeline pipeline, const struct gpu_layout *layout,
                  uint32_t groups)
{
    VkCommandBuffer commands = gpu_begin(gpu);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout->layout, 0, 1,
                            &layout->set, 0, NULL);
    vkCmdDispatch(commands, groups, 1, 1);
    gpu_submit(gpu);
}

VkResult gpu_compute(struct gpu *gpu, const void *code, size_t size,
                     const struct gpu_binding *bindings, uint32_t count, uint32_t groups)
{
    VkShaderModule module;
    VkResult result = gpu_create_module(gpu, code, size, &module);
    if (result != VK_SUCCESS)
        return result;
    struct gpu_layout layout = gpu_create_layout(gpu, bindings, count);
    VkPipeline pipeline = VK_NULL_HANDLE;
    result = gpu_create_compute_pipeline(gpu, module, &layout, &pipeline);
    if (result == VK_SUCCESS)
        gpu_dispatch(gpu, pipeline, &layout, groups);
    vkDestroyPipeline(gpu->device, pipeline, NULL);
    gpu_destroy_layout(gpu, &layout);
    vkDestroyShaderModule(gpu->device, module, NULL);
    return result;
}

VkPipelineShaderStageCreateInfo gpu_stage(VkShaderStageFlagBits stage, VkShaderModule module)
{
    return (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = stage,
        .module = module,
        .pName = "main",
    };
}
