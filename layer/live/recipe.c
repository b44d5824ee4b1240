/* What the layer keeps of a pipeline or a shader object, so that it can build it again. */
#include "recipe.h"

#include "base/chain.h"
#include "graphics_state.h"

#define NEVER_DYNAMIC VK_DYNAMIC_STATE_MAX_ENUM
#define ONE_ELEMENT UINT16_MAX

/* A pointer in a struct, to plain data. */
typedef struct array_member {
    uint16_t pointer;
    uint16_t count; /* the offset of the count, or ONE_ELEMENT */
    uint16_t element_size;
    VkDynamicState ignored_with[2];
} array_member;

typedef struct struct_row {
    VkStructureType type;
    uint16_t size; /* 0 for one that a rebuild does without */
    array_member arrays[3];
} struct_row;

#define POINTER(type, pointer, count_offset, ...)                               \
    {                                                                           \
        offsetof(type, pointer), count_offset, sizeof *((type *)NULL)->pointer, \
        {                                                                       \
            __VA_ARGS__                                                         \
        }                                                                       \
    }
#define ARRAY(type, pointer, count) \
    POINTER(type, pointer, offsetof(type, count), NEVER_DYNAMIC, NEVER_DYNAMIC)
#define SINGLE(type, pointer) POINTER(type, pointer, ONE_ELEMENT, NEVER_DYNAMIC, NEVER_DYNAMIC)
#define STATE(type, pointer, count, first, second)                          \
    POINTER(type, pointer, offsetof(type, count), VK_DYNAMIC_STATE_##first, \
            VK_DYNAMIC_STATE_##second)
#define HOLDER(tag, type, ...)                 \
    {                                          \
        VK_STRUCTURE_TYPE_##tag, sizeof(type), \
        {                                      \
            __VA_ARGS__                        \
        }                                      \
    }
#define PLAIN(tag, type) HOLDER(tag, type, {0})
#define DROPPED(tag)                \
    {                               \
        VK_STRUCTURE_TYPE_##tag, 0, \
        {                           \
            {                       \
                0                   \
            }                       \
        }                           \
    }

/* clang-format off */
static const struct_row struct_rows[] = {
    HOLDER(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO, VkPipelineVertexInputStateCreateInfo,
           ARRAY(VkPipelineVertexInputStateCreateInfo, pVertexBindingDescriptions, vertexBindingDescriptionCount),
           ARRAY(VkPipelineVertexInputStateCreateInfo, pVertexAttributeDescriptions, vertexAttributeDescriptionCount)),
    HOLDER(PIPELINE_VERTEX_INPUT_DIVISOR_STATE_CREATE_INFO_EXT, VkPipelineVertexInputDivisorStateCreateInfoEXT,
           ARRAY(VkPipelineVertexInputDivisorStateCreateInfoEXT, pVertexBindingDivisors, vertexBindingDivisorCount)),
    HOLDER(PIPELINE_VIEWPORT_STATE_CREATE_INFO, VkPipelineViewportStateCreateInfo,
           STATE(VkPipelineViewportStateCreateInfo, pViewports, viewportCount, VIEWPORT, VIEWPORT_WITH_COUNT),
           STATE(VkPipelineViewportStateCreateInfo, pScissors, scissorCount, SCISSOR, SCISSOR_WITH_COUNT)),
    HOLDER(PIPELINE_DISCARD_RECTANGLE_STATE_CREATE_INFO_EXT, VkPipelineDiscardRectangleStateCreateInfoEXT,
           STATE(VkPipelineDiscardRectangleStateCreateInfoEXT, pDiscardRectangles, discardRectangleCount, DISCARD_RECTANGLE_EXT, MAX_ENUM)),
    HOLDER(PIPELINE_COLOR_WRITE_CREATE_INFO_EXT, VkPipelineColorWriteCreateInfoEXT,
           ARRAY(VkPipelineColorWriteCreateInfoEXT, pColorWriteEnables, attachmentCount)),
    HOLDER(PIPELINE_DYNAMIC_STATE_CREATE_INFO, VkPipelineDynamicStateCreateInfo,
           ARRAY(VkPipelineDynamicStateCreateInfo, pDynamicStates, dynamicStateCount)),
    HOLDER(PIPELINE_LIBRARY_CREATE_INFO_KHR, VkPipelineLibraryCreateInfoKHR,
           ARRAY(VkPipelineLibraryCreateInfoKHR, pLibraries, libraryCount)),
    HOLDER(PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, VkPipelineColorBlendStateCreateInfo,
           ARRAY(VkPipelineColorBlendStateCreateInfo, pAttachments, attachmentCount)),
    HOLDER(PIPELINE_RENDERING_CREATE_INFO, VkPipelineRenderingCreateInfo,
           ARRAY(VkPipelineRenderingCreateInfo, pColorAttachmentFormats, colorAttachmentCount)),
    HOLDER(RENDERING_ATTACHMENT_LOCATION_INFO_KHR, VkRenderingAttachmentLocationInfoKHR,
           ARRAY(VkRenderingAttachmentLocationInfoKHR, pColorAttachmentLocations, colorAttachmentCount)),
    HOLDER(RENDERING_INPUT_ATTACHMENT_INDEX_INFO_KHR, VkRenderingInputAttachmentIndexInfoKHR,
           ARRAY(VkRenderingInputAttachmentIndexInfoKHR, pColorAttachmentInputIndices, colorAttachmentCount),
           SINGLE(VkRenderingInputAttachmentIndexInfoKHR, pDepthInputAttachmentIndex),
           SINGLE(VkRenderingInputAttachmentIndexInfoKHR, pStencilInputAttachmentIndex)),
    PLAIN(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, VkPipelineInputAssemblyStateCreateInfo),
    PLAIN(PIPELINE_TESSELLATION_STATE_CREATE_INFO, VkPipelineTessellationStateCreateInfo),
    PLAIN(PIPELINE_TESSELLATION_DOMAIN_ORIGIN_STATE_CREATE_INFO, VkPipelineTessellationDomainOriginStateCreateInfo),
    PLAIN(PIPELINE_VIEWPORT_DEPTH_CLIP_CONTROL_CREATE_INFO_EXT, VkPipelineViewportDepthClipControlCreateInfoEXT),
    PLAIN(PIPELINE_RASTERIZATION_STATE_CREATE_INFO, VkPipelineRasterizationStateCreateInfo),
    PLAIN(PIPELINE_RASTERIZATION_CONSERVATIVE_STATE_CREATE_INFO_EXT, VkPipelineRasterizationConservativeStateCreateInfoEXT),
    PLAIN(PIPELINE_RASTERIZATION_DEPTH_CLIP_STATE_CREATE_INFO_EXT, VkPipelineRasterizationDepthClipStateCreateInfoEXT),
    PLAIN(PIPELINE_RASTERIZATION_LINE_STATE_CREATE_INFO_EXT, VkPipelineRasterizationLineStateCreateInfoEXT),
    PLAIN(PIPELINE_RASTERIZATION_PROVOKING_VERTEX_STATE_CREATE_INFO_EXT, VkPipelineRasterizationProvokingVertexStateCreateInfoEXT),
    PLAIN(PIPELINE_RASTERIZATION_STATE_RASTERIZATION_ORDER_AMD, VkPipelineRasterizationStateRasterizationOrderAMD),
    PLAIN(PIPELINE_RASTERIZATION_STATE_STREAM_CREATE_INFO_EXT, VkPipelineRasterizationStateStreamCreateInfoEXT),
    PLAIN(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, VkPipelineMultisampleStateCreateInfo),
    PLAIN(PIPELINE_SAMPLE_LOCATIONS_STATE_CREATE_INFO_EXT, VkPipelineSampleLocationsStateCreateInfoEXT),
    PLAIN(PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO, VkPipelineDepthStencilStateCreateInfo),
    PLAIN(PIPELINE_COLOR_BLEND_ADVANCED_STATE_CREATE_INFO_EXT, VkPipelineColorBlendAdvancedStateCreateInfoEXT),
    PLAIN(PIPELINE_FRAGMENT_SHADING_RATE_STATE_CREATE_INFO_KHR, VkPipelineFragmentShadingRateStateCreateInfoKHR),
    PLAIN(PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO, VkPipelineShaderStageRequiredSubgroupSizeCreateInfo),
    PLAIN(PIPELINE_ROBUSTNESS_CREATE_INFO_EXT, VkPipelineRobustnessCreateInfoEXT),
    PLAIN(PIPELINE_CREATE_FLAGS_2_CREATE_INFO_KHR, VkPipelineCreateFlags2CreateInfoKHR),
    PLAIN(GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT, VkGraphicsPipelineLibraryCreateInfoEXT),
    DROPPED(SHADER_MODULE_CREATE_INFO),
    DROPPED(SHADER_MODULE_VALIDATION_CACHE_CREATE_INFO_EXT),
    DROPPED(PIPELINE_SHADER_STAGE_MODULE_IDENTIFIER_CREATE_INFO_EXT),
    DROPPED(PIPELINE_CREATION_FEEDBACK_CREATE_INFO),
    DROPPED(DEBUG_UTILS_OBJECT_NAME_INFO_EXT),
};
/* clang-format on */

/* A rebuild has no base, and has time to compile. */
static const VkFlags dropped_flags = VK_PIPELINE_CREATE_DERIVATIVE_BIT |
                                     VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT |
                                     VK_PIPELINE_CREATE_EARLY_RETURN_ON_FAILURE_BIT;

/* A failed allocation gives NULL, which the copy survives; the pool remembers it. */
typedef struct copier {
    recipe *kept;
    const VkGraphicsPipelineCreateInfo *graphics; /* NULL for other kinds */
} copier;

static void *copy_bytes(const copier *work, const void *bytes, size_t count, size_t size)
{
    return bytes && count ? pool_copy(&work->kept->base.memory, bytes, count * size) : NULL;
}

static bool dynamic(const copier *work, VkDynamicState state)
{
    return work->graphics && is_dynamic(work->graphics, state);
}

/* Before the arrays are copied: forgets those that Vulkan ignores for reasons beyond the table. */
static void drop_ignored(const copier *work, VkBaseOutStructure *copy)
{
    if (copy->sType == VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO &&
        (!work->graphics || work->graphics->renderPass ||
         !(graphics_parts(work->graphics) &
           VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT)))
        ((VkPipelineRenderingCreateInfo *)copy)->colorAttachmentCount = 0;
    if (copy->sType == VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO &&
        dynamic(work, VK_DYNAMIC_STATE_COLOR_BLEND_ENABLE_EXT) &&
        dynamic(work, VK_DYNAMIC_STATE_COLOR_BLEND_EQUATION_EXT) &&
        dynamic(work, VK_DYNAMIC_STATE_COLOR_WRITE_MASK_EXT)) {
        VkPipelineColorBlendStateCreateInfo *blend = (void *)copy;
        static const VkPipelineColorBlendAttachmentState unused[32];
        blend->pAttachments = blend->attachmentCount <= COUNT_OF(unused) ? unused : NULL;
    }
}

static void copy_irregular(const copier *work, VkBaseOutStructure *copy)
{
    if (copy->sType == VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO) {
        VkPipelineMultisampleStateCreateInfo *state = (void *)copy;
        state->pSampleMask =
            dynamic(work, VK_DYNAMIC_STATE_SAMPLE_MASK_EXT)
                ? NULL
                : copy_bytes(work, state->pSampleMask, state->rasterizationSamples > 32 ? 2 : 1,
                             sizeof(VkSampleMask));
    } else if (copy->sType == VK_STRUCTURE_TYPE_PIPELINE_SAMPLE_LOCATIONS_STATE_CREATE_INFO_EXT) {
        VkPipelineSampleLocationsStateCreateInfoEXT *state = (void *)copy;
        VkSampleLocationsInfoEXT *info = &state->sampleLocationsInfo;
        if (dynamic(work, VK_DYNAMIC_STATE_SAMPLE_LOCATIONS_EXT))
            info->sampleLocationsCount = 0;
        info->pSampleLocations = copy_bytes(
            work, info->pSampleLocations, info->sampleLocationsCount, sizeof(VkSampleLocationEXT));
    } else if (copy->sType == VK_STRUCTURE_TYPE_PIPELINE_CREATE_FLAGS_2_CREATE_INFO_KHR) {
        ((VkPipelineCreateFlags2CreateInfoKHR *)copy)->flags &= ~(VkFlags64)dropped_flags;
    }
}

static void copy_array(const copier *work, char *holder, const array_member *array)
{
    const void **pointer = (const void **)(holder + array->pointer);
    uint32_t count = array->count == ONE_ELEMENT ? 1 : *(uint32_t *)(holder + array->count);
    if (dynamic(work, array->ignored_with[0]) || dynamic(work, array->ignored_with[1]))
        count = 0;
    *pointer = copy_bytes(work, *pointer, count, array->element_size);
}

/* Copies a struct that has a type, and all that is chained to it. */
static void *copy_chain(const copier *work, const void *first)
{
    VkBaseOutStructure head = {0};
    VkBaseOutStructure *last = &head;
    for (const VkBaseInStructure *link = first; link; link = link->pNext) {
        const struct_row *row = struct_rows;
        while (row < struct_rows + COUNT_OF(struct_rows) && row->type != link->sType)
            row++;
        if (row == struct_rows + COUNT_OF(struct_rows)) {
            work->kept->obstacle = pool_printf(
                &work->kept->base.memory,
                "its create info holds a struct of type %d, which the layer cannot copy",
                link->sType);
            continue;
        }
        VkBaseOutStructure *copy = copy_bytes(work, link, row->size != 0, row->size);
        if (!copy)
            continue;
        copy->pNext = NULL;
        last = last->pNext = copy;
        drop_ignored(work, copy);
        for (size_t i = 0; i < COUNT_OF(row->arrays) && row->arrays[i].element_size; i++)
            copy_array(work, (char *)copy, &row->arrays[i]);
        copy_irregular(work, copy);
    }
    return head.pNext;
}

static const VkSpecializationInfo *copy_specialization(const copier *work,
                                                       const VkSpecializationInfo *info)
{
    VkSpecializationInfo *copy = copy_bytes(work, info, 1, sizeof *info);
    if (copy) {
        copy->pMapEntries =
            copy_bytes(work, info->pMapEntries, info->mapEntryCount, sizeof *info->pMapEntries);
        copy->pData = copy_bytes(work, info->pData, info->dataSize, 1);
    }
    return copy;
}

static void copy_stage(const copier *work, VkPipelineShaderStageCreateInfo *stage)
{
    stage->pNext = copy_chain(work, stage->pNext);
    stage->module = VK_NULL_HANDLE;
    stage->pName = NULL;
    stage->pSpecializationInfo = copy_specialization(work, stage->pSpecializationInfo);
}

static bool hold_libraries(layer_device *device, recipe *kept)
{
    const VkPipelineLibraryCreateInfoKHR *list =
        chain_find(kept->pipeline.any.pNext, VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR);
    if (!list || !list->pLibraries)
        return true;
    kept->library_handles = (VkPipeline *)list->pLibraries;
    kept->libraries = POOL_NEW(&kept->base.memory, kept_library, list->libraryCount);
    for (uint32_t i = 0; i < list->libraryCount; i++) {
        uint64_t handle = HANDLE_BITS(list->pLibraries[i]);
        if (!kept->libraries || !object_hold(device, &kept->base, OBJECT_PIPELINE, handle))
            return false;
        kept->libraries[i] = (kept_library){object_find(device, OBJECT_PIPELINE, handle), handle};
        if (!kept->libraries[i].source) {
            kept->obstacle = "one of its libraries is unknown to the layer";
            return true;
        }
    }
    kept->library_count = list->libraryCount;
    return true;
}

static bool copy_graphics(layer_device *device, recipe *kept)
{
    VkGraphicsPipelineCreateInfo given = graphics_without_ignored(device, &kept->pipeline.graphics);
    VkGraphicsPipelineCreateInfo *copy = &kept->pipeline.graphics;
    copier work = {kept, &given};
    VkPipelineShaderStageCreateInfo *stages =
        copy_bytes(&work, given.pStages, given.stageCount, sizeof *stages);
    for (uint32_t i = 0; stages && i < given.stageCount; i++)
        copy_stage(&work, &stages[i]);
    *copy = (VkGraphicsPipelineCreateInfo){
        .sType = given.sType,
        .pNext = copy_chain(&work, given.pNext),
        .flags = given.flags,
        .stageCount = given.stageCount,
        .pStages = stages,
        .pVertexInputState = copy_chain(&work, given.pVertexInputState),
        .pInputAssemblyState = copy_chain(&work, given.pInputAssemblyState),
        .pTessellationState = copy_chain(&work, given.pTessellationState),
        .pViewportState = copy_chain(&work, given.pViewportState),
        .pRasterizationState = copy_chain(&work, given.pRasterizationState),
        .pMultisampleState = copy_chain(&work, given.pMultisampleState),
        .pDepthStencilState = copy_chain(&work, given.pDepthStencilState),
        .pColorBlendState = copy_chain(&work, given.pColorBlendState),
        .pDynamicState = copy_chain(&work, given.pDynamicState),
        .layout = given.layout,
        .renderPass = given.renderPass,
        .subpass = given.subpass,
        .basePipelineIndex = -1,
    };
    kept->context.vertex_input = copy->pVertexInputState;
    return object_hold(device, &kept->base, OBJECT_PIPELINE_LAYOUT, HANDLE_BITS(given.layout)) &&
           object_hold(device, &kept->base, OBJECT_RENDER_PASS, HANDLE_BITS(given.renderPass)) &&
           hold_libraries(device, kept);
}

static bool copy_compute(layer_device *device, recipe *kept)
{
    VkComputePipelineCreateInfo *copy = &kept->pipeline.compute;
    copier work = {kept, NULL};
    copy->pNext = copy_chain(&work, copy->pNext);
    copy_stage(&work, &copy->stage);
    copy->basePipelineHandle = VK_NULL_HANDLE;
    copy->basePipelineIndex = -1;
    return object_hold(device, &kept->base, OBJECT_PIPELINE_LAYOUT, HANDLE_BITS(copy->layout));
}

bool recipe_copy_pipeline(layer_device *device, recipe *kept, const pipeline_info *info)
{
    if (info->kind != PIPELINE_GRAPHICS && info->kind != PIPELINE_COMPUTE) {
        kept->obstacle = "the program holds the handles of its ray-tracing shader groups";
        return true;
    }
    kept->pipeline = *info;
    kept->pipeline.any.flags &= ~dropped_flags;
    kept->is_library =
        pipeline_flags(info->any.pNext, info->any.flags) & VK_PIPELINE_CREATE_LIBRARY_BIT_KHR;
    bool held =
        info->kind == PIPELINE_GRAPHICS ? copy_graphics(device, kept) : copy_compute(device, kept);
    return held && !kept->base.memory.ran_out;
}

static const layout *copy_layout(const copier *work, const layout *given)
{
    layout *copy = copy_bytes(work, given, 1, sizeof *given);
    if (copy) {
        copy->bindings = pool_copy(&work->kept->base.memory, given->bindings,
                                   given->binding_count * sizeof *given->bindings);
        copy->ranges = copy_bytes(work, given->ranges, given->range_count, sizeof *given->ranges);
    }
    return copy;
}

bool recipe_copy_shader(layer_device *device, recipe *kept, const VkShaderCreateInfoEXT *info)
{
    copier work = {kept, NULL};
    VkShaderCreateInfoEXT *copy = &kept->shader_info;
    *copy = *info;
    copy->pNext = copy_chain(&work, info->pNext);
    copy->pSetLayouts =
        copy_bytes(&work, info->pSetLayouts, info->setLayoutCount, sizeof(VkDescriptorSetLayout));
    copy->pPushConstantRanges =
        copy_bytes(&work, info->pPushConstantRanges, info->pushConstantRangeCount,
                   sizeof(VkPushConstantRange));
    copy->pSpecializationInfo = copy_specialization(&work, info->pSpecializationInfo);

    kept->context.layout = copy_layout(&work, kept->context.layout);
    for (uint32_t i = 0; i < info->setLayoutCount; i++)
        if (!object_hold(device, &kept->base, OBJECT_SET_LAYOUT, HANDLE_BITS(info->pSetLayouts[i])))
            return false;
    return !kept->base.memory.ran_out;
}
