/* Makes the pipeline for a test's present state. */
#include "pipeline.h"

#include <string.h>

#include "descriptors.h"
#include "program.h"
#include "vertices.h"

uint32_t target_count(const struct test *test)
{
    uint32_t count = has_stage(test, SCL_STAGE_FRAGMENT) ? GPU_MAX_TARGETS : 0;
    while (count && !test->targets[count - 1])
        count--;
    return count;
}

static VkPipelineShaderStageCreateInfo describe_stage(struct test *test, scl_stage stage)
{
    const struct pipeline_state *state = &test->state;
    VkPipelineShaderStageCreateInfo info = gpu_stage(stage_bit(stage), test->shaders[stage].module);
    if (!state->specialization_count)
        return info;
    VkSpecializationMapEntry *entries = allocate(test, MAX_SPECIALIZATIONS, sizeof *entries);
    for (uint32_t i = 0; i < state->specialization_count; i++)
        entries[i] = (VkSpecializationMapEntry){
            state->specialization_ids[i], i * (uint32_t)sizeof state->specialization_values[0],
            state->specialization_sizes[i]};
    VkSpecializationInfo *values = allocate(test, 1, sizeof *values);
    *values =
        (VkSpecializationInfo){state->specialization_count, entries,
                               sizeof state->specialization_values, state->specialization_values};
    info.pSpecializationInfo = values;
    return info;
}

static VkResult create_compute_pipeline(struct test *test)
{
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = describe_stage(test, SCL_STAGE_COMPUTE),
        .layout = pipeline_layout(test),
    };
    return vkCreateComputePipelines(test->gpu->device, VK_NULL_HANDLE, 1, &info, NULL,
                                    &test->pipeline);
}

static void describe_targets(const struct test *test, struct gpu_graphics *graphics)
{
    const struct pipeline_state *state = &test->state;
    memcpy(graphics->formats, state->formats, sizeof graphics->formats);
    graphics->rendering.colorAttachmentCount = graphics->blend.attachmentCount = target_count(test);
    graphics->rendering.depthAttachmentFormat = state->formats[GPU_MAX_TARGETS];
    graphics->depth_stencil.depthTestEnable = state->depth_test;
    graphics->depth_stencil.depthWriteEnable = state->depth_test;
    graphics->depth_stencil.depthCompareOp = VK_COMPARE_OP_LESS;
    VkPipelineColorBlendAttachmentState *blend = &graphics->blends[0];
    blend->blendEnable = state->blend;
    blend->srcColorBlendFactor = blend->srcAlphaBlendFactor = state->blend_factors[0];
    blend->dstColorBlendFactor = blend->dstAlphaBlendFactor = state->blend_factors[1];
    if (gpu_has(test->gpu, "multiViewport"))
        graphics->viewport.viewportCount = graphics->viewport.scissorCount = GPU_MAX_VIEWPORTS;
    for (size_t i = 0; i < GPU_MAX_VIEWPORTS; i++)
        if (state->viewports[i].width != 0)
            graphics->viewports[i] = state->viewports[i];
}

static VkResult create_graphics_pipeline(struct test *test)
{
    static const scl_stage stages[] = {SCL_STAGE_TASK,
                                       SCL_STAGE_MESH,
                                       SCL_STAGE_VERTEX,
                                       SCL_STAGE_TESS_CONTROL,
                                       SCL_STAGE_TESS_EVALUATION,
                                       SCL_STAGE_GEOMETRY,
                                       SCL_STAGE_FRAGMENT};
    const struct pipeline_state *state = &test->state;
    if (has_stage(test, SCL_STAGE_VERTEX) == has_stage(test, SCL_STAGE_MESH) ||
        has_stage(test, SCL_STAGE_TESS_CONTROL) != has_stage(test, SCL_STAGE_TESS_EVALUATION))
        fail(test, "these stages make no Vulkan pipeline");
    struct gpu_graphics graphics;
    gpu_describe_graphics(&graphics, pipeline_layout(test), &test->targets[0]->image);
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        if (has_stage(test, stages[i]) && graphics.info.stageCount < COUNT_OF(graphics.stages))
            graphics.stages[graphics.info.stageCount++] = describe_stage(test, stages[i]);
    describe_vertex_input(test, &graphics.vertex_input);
    describe_targets(test, &graphics);
    graphics.input_assembly.topology = state->topology;

    VkPipelineTessellationDomainOriginStateCreateInfo origin = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_DOMAIN_ORIGIN_STATE_CREATE_INFO,
        .domainOrigin = VK_TESSELLATION_DOMAIN_ORIGIN_LOWER_LEFT,
    };
    VkPipelineTessellationStateCreateInfo tessellation = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
        .pNext = test->glsl_version ? &origin : NULL,
        .patchControlPoints = state->patch_vertices,
    };
    if (has_stage(test, SCL_STAGE_TESS_CONTROL))
        graphics.info.pTessellationState = &tessellation;

    VkPipelineRasterizationProvokingVertexStateCreateInfoEXT provoking = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_PROVOKING_VERTEX_STATE_CREATE_INFO_EXT,
        .provokingVertexMode = state->provoking_vertex,
    };
    if (gpu_has(test->gpu, "provokingVertexLast"))
        graphics.rasterization.pNext = &provoking;
    graphics.rasterization.rasterizerDiscardEnable = !has_stage(test, SCL_STAGE_FRAGMENT);
    graphics.rasterization.frontFace = state->front_face;
    graphics.rasterization.cullMode = state->cull_mode;
    return vkCreateGraphicsPipelines(test->gpu->device, VK_NULL_HANDLE, 1, &graphics.info, NULL,
                                     &test->pipeline);
}

static void note_targets(struct test *test)
{
    for (size_t i = 0; i <= GPU_MAX_TARGETS; i++) {
        const struct texture *target = i < GPU_MAX_TARGETS ? test->targets[i] : test->depth;
        test->state.formats[i] = target ? target->image.shape.format : VK_FORMAT_UNDEFINED;
    }
    const struct gpu_image_shape *shape = &test->targets[0]->image.shape;
    test->state.samples = shape->samples;
    test->state.size = (VkExtent2D){shape->extent.width, shape->extent.height};
}

VkResult update_pipeline(struct test *test)
{
    VkResult result = create_modules(test);
    if (result != VK_SUCCESS)
        return result;
    note_targets(test);
    if (test->pipeline && memcmp((const char *)&test->state, (const char *)&test->pipeline_state,
                                 sizeof test->state) == 0)
        return VK_SUCCESS;
    vkDestroyPipeline(test->gpu->device, test->pipeline, NULL);
    test->pipeline = VK_NULL_HANDLE;
    test->pipeline_state = test->state;
    return has_stage(test, SCL_STAGE_COMPUTE) ? create_compute_pipeline(test)
                                              : create_graphics_pipeline(test);
}

VkResult link_program(struct test *test)
{
    if (test->pipeline)
        return VK_SUCCESS;
    test->state.topology = natural_topology(test);
    return update_pipeline(test);
}
