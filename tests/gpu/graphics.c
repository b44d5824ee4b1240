/* Makes graphics pipelines, and draws to images. */
#include "gpu/gpu.h"

#define STATE(name) .sType = VK_STRUCTURE_TYPE_PIPELINE_##name##_CREATE_INFO

void gpu_describe_graphics(struct gpu_graphics *state, VkPipelineLayout layout,
                           const struct gpu_image *target)
{
    VkExtent2D size = {target->shape.extent.width, target->shape.extent.height};
    *state = (struct gpu_graphics){
        .info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                 .pNext = &state->rendering,
                 .pStages = state->stages,
                 .pVertexInputState = &state->vertex_input,
                 .pInputAssemblyState = &state->input_assembly,
                 .pViewportState = &state->viewport,
                 .pRasterizationState = &state->rasterization,
                 .pMultisampleState = &state->multisample,
                 .pDepthStencilState = &state->depth_stencil,
                 .pColorBlendState = &state->blend,
                 .layout = layout},
        .rendering = {STATE(RENDERING), .colorAttachmentCount = 1,
                      .pColorAttachmentFormats = state->formats},
        .vertex_input = {STATE(VERTEX_INPUT_STATE)},
        .input_assembly = {STATE(INPUT_ASSEMBLY_STATE),
                           .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
        .viewport = {STATE(VIEWPORT_STATE), .viewportCount = 1, .pViewports = state->viewports,
                     .scissorCount = 1, .pScissors = state->scissors},
        .rasterization = {STATE(RASTERIZATION_STATE), .lineWidth = 1},
        .multisample = {STATE(MULTISAMPLE_STATE),
                        .rasterizationSamples = (VkSampleCountFlagBits)target->shape.samples},
        .depth_stencil = {STATE(DEPTH_STENCIL_STATE)},
        .blend = {STATE(COLOR_BLEND_STATE), .attachmentCount = 1, .pAttachments = state->blends},
        .formats = {target->shape.format},
    };
    for (size_t i = 0; i < GPU_MAX_VIEWPORTS; i++) {
        state->viewports[i] = (VkViewport){0, 0, (float)size.width, (float)size.height, 0, 1};
        state->scissors[i].extent = size;
    }
    for (size_t i = 0; i < GPU_MAX_TARGETS; i++)
        state->blends[i].colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                                          VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT;
}

VkResult gpu_create_graphics_pipeline(struct gpu *gpu, VkShaderModule vertex,
                                      VkShaderModule fragment, const struct gpu_layout *layout,
                                      const struct gpu_image *target, VkPipeline *pipeline)
{
    struct gpu_graphics state;
    gpu_describe_graphics(&state, layout->layout, target);
    state.stages[state.info.stageCount++] = gpu_stage(VK_SHADER_STAGE_VERTEX_BIT, vertex);
    state.stages[state.info.stageCount++] = gpu_stage(VK_SHADER_STAGE_FRAGMENT_BIT, fragment);
    return vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &state.info, NULL, pipeline);
}

static VkRenderingAttachmentInfo attachment(const struct gpu_image *image)
{
    return (VkRenderingAttachmentInfo){
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = image ? image->view : VK_NULL_HANDLE,
        .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
    };
}

void gpu_begin_rendering(VkCommandBuffer commands, const struct gpu_image *const *targets,
                         uint32_t count, const struct gpu_image *depth)
{
    VkRenderingAttachmentInfo colors[GPU_MAX_TARGETS];
    for (uint32_t i = 0; i < count; i++)
        colors[i] = attachment(targets[i]);
    VkRenderingAttachmentInfo depth_attachment = attachment(depth);
    const struct gpu_image_shape *shape = &targets[0]->shape;
    VkRenderingInfo rendering = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea.extent = {shape->extent.width, shape->extent.height},
        .layerCount = shape->layers,
        .colorAttachmentCount = count,
        .pColorAttachments = colors,
        .pDepthAttachment = depth ? &depth_attachment : NULL,
    };
    vkCmdBeginRendering(commands, &rendering);
}

void gpu_draw(struct gpu *gpu, VkPipeline pipeline, const struct gpu_layout *layout,
              const struct gpu_image *target, uint32_t vertex_count)
{
    VkCommandBuffer commands = gpu_begin(gpu);
    gpu_begin_rendering(commands, &target, 1, NULL);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout->layout, 0, 1,
                            &layout->set, 0, NULL);
    vkCmdDraw(commands, vertex_count, 1, 0, 0);
    vkCmdEndRendering(commands);
    gpu_submit(gpu);
}
