/* Has the driver compile one stage by itself. */
#include "build.h"

#include <stdlib.h>

#include "gpu/descriptor_types.h"

#define INFO(name) .sType = VK_STRUCTURE_TYPE_##name##_CREATE_INFO
#define INFO_OF(name, vendor) .sType = VK_STRUCTURE_TYPE_##name##_CREATE_INFO_##vendor

enum {
    MAX_SETS = 32,
    UNBOUNDED_COUNT = 16,
};

struct layout {
    VkDescriptorSetLayout sets[MAX_SETS];
    VkPushConstantRange push;
    VkPipelineLayoutCreateInfo info;
    VkPipelineLayout handle;
};

static VkShaderStageFlagBits stage_bit(const struct shader *shader)
{
    return (VkShaderStageFlagBits)(1U << shader->stage);
}

/* Resources may alias, and then the first speaks for the binding. */
static VkDescriptorSetLayout create_set_layout(struct gpu *gpu, const struct shader *shader,
                                               uint32_t set)
{
    const scl_reflection *reflection = shader->reflection;
    VkDescriptorSetLayoutBinding *bindings =
        gpu_allocate(reflection->resource_count, sizeof *bindings);
    VkDescriptorSetLayoutCreateInfo info = {INFO(DESCRIPTOR_SET_LAYOUT), .pBindings = bindings};
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        const scl_resource *resource = reflection->resources[i];
        if (!resource->used || resource->kind == SCL_RESOURCE_PUSH_CONSTANTS ||
            resource->set != set)
            continue;
        if (resource->kind == SCL_RESOURCE_ACCELERATION_STRUCTURE &&
            !gpu_has(gpu, "VK_KHR_acceleration_structure"))
            continue;
        uint32_t at = 0;
        while (at < info.bindingCount && bindings[at].binding != resource->binding)
            at++;
        if (at == info.bindingCount)
            bindings[info.bindingCount++] = (VkDescriptorSetLayoutBinding){
                resource->binding, gpu_descriptor_type(resource->kind), 0, stage_bit(shader), NULL};
        uint32_t count = resource->count ? resource->count : UNBOUNDED_COUNT;
        if (bindings[at].descriptorCount < count)
            bindings[at].descriptorCount = count;
    }
    VkDescriptorSetLayout made;
    GPU_CHECK(vkCreateDescriptorSetLayout(gpu->device, &info, NULL, &made));
    free(bindings);
    return made;
}

/* A set that the device has no room for is left out, and the layer then has to say so. */
static void create_layout(struct gpu *gpu, const struct shader *shader, struct layout *layout)
{
    const VkPhysicalDeviceLimits *limits = &gpu->properties.limits;
    layout->push = (VkPushConstantRange){stage_bit(shader), 0, limits->maxPushConstantsSize};
    layout->info = (VkPipelineLayoutCreateInfo){INFO(PIPELINE_LAYOUT), .pSetLayouts = layout->sets,
                                                .pushConstantRangeCount = 1,
                                                .pPushConstantRanges = &layout->push};
    uint32_t *count = &layout->info.setLayoutCount;
    for (uint32_t i = 0; i < shader->reflection->resource_count; i++) {
        uint32_t set = shader->reflection->resources[i]->set;
        for (; *count <= set && set < MAX_SETS && set < limits->maxBoundDescriptorSets; ++*count)
            layout->sets[*count] = create_set_layout(gpu, shader, *count);
    }
    GPU_CHECK(vkCreatePipelineLayout(gpu->device, &layout->info, NULL, &layout->handle));
}

static VkResult build_shader_object(struct gpu *gpu, const struct shader *shader,
                                    const struct layout *layout)
{
    VkShaderCreateInfoEXT info = {
        INFO_OF(SHADER, EXT),
        .stage = stage_bit(shader),
        .codeType = VK_SHADER_CODE_TYPE_SPIRV_EXT,
        .codeSize = shader->size,
        .pCode = shader->code,
        .pName = "main",
        .setLayoutCount = layout->info.setLayoutCount,
        .pSetLayouts = layout->sets,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &layout->push,
    };
    VkShaderEXT object = VK_NULL_HANDLE;
    VkResult result = ((PFN_vkCreateShadersEXT)vkGetDeviceProcAddr(
        gpu->device, "vkCreateShadersEXT"))(gpu->device, 1, &info, NULL, &object);
    if (object)
        ((PFN_vkDestroyShaderEXT)vkGetDeviceProcAddr(gpu->device, "vkDestroyShaderEXT"))(
            gpu->device, object, NULL);
    return result;
}

/* It has every input attachment that a shader is likely to read. */
static VkRenderPass create_render_pass(struct gpu *gpu)
{
    VkAttachmentDescription attachment = {
        .format = VK_FORMAT_R8G8B8A8_UNORM,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
        .finalLayout = VK_IMAGE_LAYOUT_GENERAL,
    };
    VkAttachmentReference inputs[GPU_MAX_TARGETS];
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        inputs[i] = (VkAttachmentReference){0, VK_IMAGE_LAYOUT_GENERAL};
    VkSubpassDescription subpass = {.inputAttachmentCount = COUNT_OF(inputs),
                                    .pInputAttachments = inputs};
    VkRenderPassCreateInfo info = {INFO(RENDER_PASS), .attachmentCount = 1,
                                   .pAttachments = &attachment, .subpassCount = 1,
                                   .pSubpasses = &subpass};
    VkRenderPass made;
    GPU_CHECK(vkCreateRenderPass(gpu->device, &info, NULL, &made));
    return made;
}

static bool reads_attachments(const scl_reflection *reflection)
{
    for (uint32_t i = 0; i < reflection->resource_count; i++)
        if (reflection->resources[i]->kind == SCL_RESOURCE_INPUT_ATTACHMENT)
            return true;
    return false;
}

static VkResult build_graphics(struct gpu *gpu, const scl_reflection *reflection,
                               const VkPipelineShaderStageCreateInfo *stage,
                               VkPipelineLayout layout, VkPipeline *pipeline)
{
    struct gpu_graphics state;
    struct gpu_image target = {.shape = {.extent = {1, 1, 1}, .samples = 1}};
    gpu_describe_graphics(&state, layout, &target);
    VkGraphicsPipelineLibraryCreateInfoEXT part = {
        INFO_OF(GRAPHICS_PIPELINE_LIBRARY, EXT),
        .flags = stage->stage == VK_SHADER_STAGE_VERTEX_BIT
                     ? VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT
                     : VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT,
    };
    state.info.pNext = &part;
    state.info.flags = VK_PIPELINE_CREATE_LIBRARY_BIT_KHR;
    state.stages[state.info.stageCount++] = *stage;
    /* Dynamic rendering has no input attachments. */
    if (reads_attachments(reflection))
        state.info.renderPass = create_render_pass(gpu);
    VkResult result =
        vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &state.info, NULL, pipeline);
    vkDestroyRenderPass(gpu->device, state.info.renderPass, NULL);
    return result;
}

static VkResult build_rays(struct gpu *gpu, const VkPipelineShaderStageCreateInfo *stage,
                           VkPipelineLayout layout, VkPipeline *pipeline)
{
    VkRayTracingPipelineInterfaceCreateInfoKHR interface = {
        INFO_OF(RAY_TRACING_PIPELINE_INTERFACE, KHR),
        .maxPipelineRayPayloadSize = 256,
        .maxPipelineRayHitAttributeSize = 32,
    };
    VkRayTracingPipelineCreateInfoKHR info = {
        INFO_OF(RAY_TRACING_PIPELINE, KHR),
        .flags = VK_PIPELINE_CREATE_LIBRARY_BIT_KHR,
        .stageCount = 1,
        .pStages = stage,
        .maxPipelineRayRecursionDepth = 1,
        .pLibraryInterface = &interface,
        .layout = layout,
    };
    return vkCreateRayTracingPipelinesKHR(gpu->device, VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &info,
                                          NULL, pipeline);
}

static VkResult build_pipeline(struct gpu *gpu, const struct shader *shader,
                               VkPipelineLayout layout)
{
    VkShaderModule module = VK_NULL_HANDLE;
    VkResult result = gpu_create_module(gpu, shader->code, shader->size, &module);
    if (result != VK_SUCCESS)
        return result;
    VkPipelineShaderStageCreateInfo stage = gpu_stage(stage_bit(shader), module);
    VkPipeline pipeline = VK_NULL_HANDLE;
    if (shader->stage == SCL_STAGE_COMPUTE)
        result = gpu_create_compute_pipeline(gpu, module, &(struct gpu_layout){.layout = layout},
                                             &pipeline);
    else if (shader->stage >= SCL_STAGE_RAY_GENERATION)
        result = build_rays(gpu, &stage, layout, &pipeline);
    else
        result = build_graphics(gpu, shader->reflection, &stage, layout, &pipeline);
    vkDestroyPipeline(gpu->device, pipeline, NULL);
    vkDestroyShaderModule(gpu->device, module, NULL);
    return result;
}

/* A pipeline library cannot hold these without the stages beside them. */
static bool is_built_as_object(scl_stage stage)
{
    return stage != SCL_STAGE_VERTEX && stage != SCL_STAGE_FRAGMENT && stage != SCL_STAGE_COMPUTE &&
           stage < SCL_STAGE_RAY_GENERATION;
}

const char *extension_for(scl_stage stage)
{
    if (stage >= SCL_STAGE_RAY_GENERATION)
        return "VK_KHR_ray_tracing_pipeline";
    if (stage >= SCL_STAGE_TASK)
        return "VK_EXT_mesh_shader";
    if (is_built_as_object(stage))
        return "VK_EXT_shader_object";
    return stage == SCL_STAGE_COMPUTE ? NULL : "VK_EXT_graphics_pipeline_library";
}

VkResult build_shader(struct gpu *gpu, const struct shader *shader)
{
    struct layout layout;
    create_layout(gpu, shader, &layout);
    VkResult result = is_built_as_object(shader->stage)
                          ? build_shader_object(gpu, shader, &layout)
                          : build_pipeline(gpu, shader, layout.handle);
    vkDestroyPipelineLayout(gpu->device, layout.handle, NULL);
    for (uint32_t i = 0; i < layout.info.setLayoutCount; i++)
        vkDestroyDescriptorSetLayout(gpu->device, layout.sets[i], NULL);
    return result;
}
