/* Reads a graphics pipeline's create info, in which an ignored pointer may hold anything. */
#include "graphics_state.h"

#include "base/chain.h"

enum {
    VERTEX_INPUT = VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT,
    PRE_RASTERIZATION = VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT,
    FRAGMENT_SHADER = VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT,
    FRAGMENT_OUTPUT = VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT,
    ALL_SHADERS = PRE_RASTERIZATION | FRAGMENT_SHADER,
};

VkFlags64 pipeline_flags(const void *chain, VkPipelineCreateFlags flags)
{
    const VkPipelineCreateFlags2CreateInfoKHR *wide =
        chain_find(chain, VK_STRUCTURE_TYPE_PIPELINE_CREATE_FLAGS_2_CREATE_INFO_KHR);
    return wide ? wide->flags : flags;
}

bool is_dynamic(const VkGraphicsPipelineCreateInfo *info, VkDynamicState state)
{
    for (uint32_t i = 0; info->pDynamicState && i < info->pDynamicState->dynamicStateCount; i++)
        if (info->pDynamicState->pDynamicStates[i] == state)
            return true;
    return false;
}

VkGraphicsPipelineLibraryFlagsEXT graphics_parts(const VkGraphicsPipelineCreateInfo *info)
{
    const VkGraphicsPipelineLibraryCreateInfoEXT *parts =
        chain_find(info->pNext, VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT);
    if (parts)
        return parts->flags;
    const VkPipelineLibraryCreateInfoKHR *libraries =
        chain_find(info->pNext, VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR);
    if ((libraries && libraries->libraryCount) ||
        pipeline_flags(info->pNext, info->flags) & VK_PIPELINE_CREATE_LIBRARY_BIT_KHR)
        return 0;
    return VERTEX_INPUT | ALL_SHADERS | FRAGMENT_OUTPUT;
}

bool graphics_has_stages(const VkGraphicsPipelineCreateInfo *info)
{
    return graphics_parts(info) & ALL_SHADERS;
}

static subpass_use attachments_of(layer_device *device, const VkGraphicsPipelineCreateInfo *info,
                                  VkFlags parts)
{
    if (info->renderPass)
        return subpass_attachments(device, info->renderPass, info->subpass);
    /* Without the formats, a fragment shader's library must allow for depth. */
    if (!(parts & FRAGMENT_OUTPUT))
        return (subpass_use){.depth_stencil = true};
    const VkPipelineRenderingCreateInfo *formats =
        chain_find(info->pNext, VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO);
    subpass_use use = {0};
    if (formats) {
        use.color = formats->colorAttachmentCount > 0;
        use.depth_stencil = formats->depthAttachmentFormat || formats->stencilAttachmentFormat;
    }
    return use;
}

VkGraphicsPipelineCreateInfo graphics_without_ignored(layer_device *device,
                                                      const VkGraphicsPipelineCreateInfo *info)
{
    VkGraphicsPipelineCreateInfo copy = *info;
    VkFlags parts = graphics_parts(info);
    if (!(parts & ALL_SHADERS)) {
        copy.stageCount = 0;
        copy.pStages = NULL;
    }
    if (!(parts & (ALL_SHADERS | FRAGMENT_OUTPUT)))
        copy.renderPass = VK_NULL_HANDLE;
    VkShaderStageFlags stages = 0;
    for (uint32_t i = 0; i < copy.stageCount; i++)
        stages |= copy.pStages[i].stage;

    if (!(parts & PRE_RASTERIZATION))
        copy.pRasterizationState = NULL;
    bool rasterizes = !copy.pRasterizationState ||
                      !copy.pRasterizationState->rasterizerDiscardEnable ||
                      is_dynamic(info, VK_DYNAMIC_STATE_RASTERIZER_DISCARD_ENABLE);
    VkFlags drawn = rasterizes ? parts : 0;
    bool fetches = parts & VERTEX_INPUT && !(stages & VK_SHADER_STAGE_MESH_BIT_EXT);
    subpass_use attachments = attachments_of(device, &copy, parts);

    if (!fetches || is_dynamic(info, VK_DYNAMIC_STATE_VERTEX_INPUT_EXT))
        copy.pVertexInputState = NULL;
    if (!fetches)
        copy.pInputAssemblyState = NULL;
    if (!(stages & VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT))
        copy.pTessellationState = NULL;
    if (!(drawn & PRE_RASTERIZATION))
        copy.pViewportState = NULL;
    if (!(drawn & (FRAGMENT_SHADER | FRAGMENT_OUTPUT)))
        copy.pMultisampleState = NULL;
    if (!(drawn & FRAGMENT_SHADER) || !attachments.depth_stencil)
        copy.pDepthStencilState = NULL;
    if (!(drawn & FRAGMENT_OUTPUT) || !attachments.color)
        copy.pColorBlendState = NULL;
    return copy;
}

static bool reads_second_source(VkBlendFactor factor)
{
    return factor >= VK_BLEND_FACTOR_SRC1_COLOR && factor <= VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA;
}

static bool blends_two_sources(const VkGraphicsPipelineCreateInfo *info)
{
    const VkPipelineColorBlendStateCreateInfo *state = info->pColorBlendState;
    if (!state || is_dynamic(info, VK_DYNAMIC_STATE_COLOR_BLEND_EQUATION_EXT) ||
        !state->attachmentCount || !state->pAttachments)
        return false;
    const VkPipelineColorBlendAttachmentState *first = state->pAttachments;
    return (first->blendEnable || is_dynamic(info, VK_DYNAMIC_STATE_COLOR_BLEND_ENABLE_EXT)) &&
           (reads_second_source(first->srcColorBlendFactor) ||
            reads_second_source(first->dstColorBlendFactor) ||
            reads_second_source(first->srcAlphaBlendFactor) ||
            reads_second_source(first->dstAlphaBlendFactor));
}

static uint32_t primitive_vertices(const VkGraphicsPipelineCreateInfo *info)
{
#define TOPOLOGY(name) [VK_PRIMITIVE_TOPOLOGY_##name]
    static const uint8_t vertices[] = {
        TOPOLOGY(POINT_LIST) = 1,
        TOPOLOGY(LINE_LIST) = 2,
        TOPOLOGY(LINE_STRIP) = 2,
        TOPOLOGY(TRIANGLE_LIST) = 3,
        TOPOLOGY(TRIANGLE_STRIP) = 3,
        TOPOLOGY(TRIANGLE_FAN) = 3,
        TOPOLOGY(LINE_LIST_WITH_ADJACENCY) = 4,
        TOPOLOGY(LINE_STRIP_WITH_ADJACENCY) = 4,
        TOPOLOGY(TRIANGLE_LIST_WITH_ADJACENCY) = 6,
        TOPOLOGY(TRIANGLE_STRIP_WITH_ADJACENCY) = 6,
    };
#undef TOPOLOGY
    if (is_dynamic(info, VK_DYNAMIC_STATE_PRIMITIVE_TOPOLOGY) || !info->pInputAssemblyState)
        return 0;
    size_t topology = info->pInputAssemblyState->topology;
    return topology < COUNT_OF(vertices) ? vertices[topology] : 0;
}

void graphics_context(layer_device *device, const VkGraphicsPipelineCreateInfo *info,
                      program_context *context)
{
    VkGraphicsPipelineCreateInfo clean = graphics_without_ignored(device, info);
    context->partial = (graphics_parts(info) & ALL_SHADERS) != ALL_SHADERS;
    context->vertex_input = clean.pVertexInputState;
    context->primitive_vertices = primitive_vertices(&clean);
    context->dual_source_blend = blends_two_sources(&clean);
    context->can_mask_targets =
        device->independent_blend && clean.pColorBlendState &&
        !is_dynamic(info, VK_DYNAMIC_STATE_COLOR_WRITE_MASK_EXT) &&
        !chain_find(info->pNext, VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_LOCATION_INFO_KHR);
    if (clean.pMultisampleState && !is_dynamic(info, VK_DYNAMIC_STATE_RASTERIZATION_SAMPLES_EXT))
        context->sample_count = clean.pMultisampleState->rasterizationSamples;
}

VkResult graphics_mask_unwritten(pool *scratch, const shader_interface *fragment,
                                 VkGraphicsPipelineCreateInfo *info)
{
    const VkPipelineColorBlendStateCreateInfo *given = info->pColorBlendState;
    uint32_t first = 0;
    while (first < given->attachmentCount && varying_in(fragment->outputs, first).kind)
        first++;
    if (first == given->attachmentCount || !given->pAttachments)
        return VK_SUCCESS;
    VkPipelineColorBlendStateCreateInfo *state = pool_copy(scratch, given, sizeof *given);
    VkPipelineColorBlendAttachmentState *targets =
        pool_copy(scratch, given->pAttachments, given->attachmentCount * sizeof *targets);
    if (!state || !targets)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    for (uint32_t i = first; i < given->attachmentCount; i++)
        if (!varying_in(fragment->outputs, i).kind)
            targets[i].colorWriteMask = 0;
    state->pAttachments = targets;
    info->pColorBlendState = state;
    return VK_SUCCESS;
}
