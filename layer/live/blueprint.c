/* Copies a create info deeply, so that its pipeline or shader object can be built again. The tables
 * from vk.xml say what a struct points to; this says what Vulkan ignores, and what a rebuild drops.
 */
#include "blueprint.h"

#include "base/structs.h"
#include "translate/graphics_state.h"

/* A rebuild has no base, and has time to compile. */
static const VkFlags dropped_flags = VK_PIPELINE_CREATE_DERIVATIVE_BIT |
                                     VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT |
                                     VK_PIPELINE_CREATE_EARLY_RETURN_ON_FAILURE_BIT;

static const struct_shape dropped_structs[] = {
    SHAPE_VkShaderModuleCreateInfo,
    SHAPE_VkShaderModuleValidationCacheCreateInfoEXT,
    SHAPE_VkPipelineShaderStageModuleIdentifierCreateInfoEXT,
    SHAPE_VkPipelineCreationFeedbackCreateInfo,
    SHAPE_VkPipelineBinaryInfoKHR,
    SHAPE_VkDebugUtilsObjectNameInfoEXT,
};

/* clang-format off */
#define IGNORED(type, pointer, state) {SHAPE_##type, offsetof(type, pointer), VK_DYNAMIC_STATE_##state}

/* A pointer that may hold anything while that state is dynamic. */
static const struct {
    struct_shape shape;
    uint16_t offset;
    VkDynamicState state;
} ignored_pointers[] = {
    IGNORED(VkPipelineViewportStateCreateInfo,                    pViewports,               VIEWPORT),
    IGNORED(VkPipelineViewportStateCreateInfo,                    pViewports,               VIEWPORT_WITH_COUNT),
    IGNORED(VkPipelineViewportStateCreateInfo,                    pScissors,                SCISSOR),
    IGNORED(VkPipelineViewportStateCreateInfo,                    pScissors,                SCISSOR_WITH_COUNT),
    IGNORED(VkPipelineDiscardRectangleStateCreateInfoEXT,         pDiscardRectangles,       DISCARD_RECTANGLE_EXT),
    IGNORED(VkPipelineMultisampleStateCreateInfo,                 pSampleMask,              SAMPLE_MASK_EXT),
    IGNORED(VkSampleLocationsInfoEXT,                             pSampleLocations,         SAMPLE_LOCATIONS_EXT),
    IGNORED(VkPipelineViewportDepthClampControlCreateInfoEXT,     pDepthClampRange,         DEPTH_CLAMP_RANGE_EXT),
    IGNORED(VkPipelineViewportWScalingStateCreateInfoNV,          pViewportWScalings,       VIEWPORT_W_SCALING_NV),
    IGNORED(VkPipelineViewportSwizzleStateCreateInfoNV,           pViewportSwizzles,        VIEWPORT_SWIZZLE_NV),
    IGNORED(VkPipelineViewportExclusiveScissorStateCreateInfoNV,  pExclusiveScissors,       EXCLUSIVE_SCISSOR_NV),
    IGNORED(VkPipelineViewportShadingRateImageStateCreateInfoNV,  pShadingRatePalettes,     VIEWPORT_SHADING_RATE_PALETTE_NV),
    IGNORED(VkPipelineViewportCoarseSampleOrderStateCreateInfoNV, pCustomSampleOrders,      VIEWPORT_COARSE_SAMPLE_ORDER_NV),
    IGNORED(VkPipelineCoverageModulationStateCreateInfoNV,        pCoverageModulationTable, COVERAGE_MODULATION_TABLE_NV),
};
/* clang-format on */

typedef struct copier {
    layer_device *device;
    recipe *kept;
    const VkGraphicsPipelineCreateInfo *graphics; /* NULL for other kinds */
} copier;

static bool dynamic(const copier *work, VkDynamicState state)
{
    return work->graphics && is_dynamic(work->graphics, state);
}

static void hold(const copier *work, object_kind kind, uint64_t handle)
{
    object_hold(work->device, &work->kept->base, kind, handle);
}

static bool has_target_formats(const copier *work)
{
    return work->graphics && !work->graphics->renderPass &&
           graphics_parts(work->graphics) &
               VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT;
}

static void forget_dynamic_blending(const copier *work, VkPipelineColorBlendStateCreateInfo *blend)
{
    static const VkPipelineColorBlendAttachmentState unused[32];
    if (dynamic(work, VK_DYNAMIC_STATE_COLOR_BLEND_ENABLE_EXT) &&
        dynamic(work, VK_DYNAMIC_STATE_COLOR_BLEND_EQUATION_EXT) &&
        dynamic(work, VK_DYNAMIC_STATE_COLOR_WRITE_MASK_EXT))
        blend->pAttachments = blend->attachmentCount <= COUNT_OF(unused) ? unused : NULL;
}

/* For the structs with a rule of their own. */
static bool prepare_special(const copier *work, struct_shape shape, void *copy)
{
    switch (shape) {
    case SHAPE_VkPipelineShaderStageCreateInfo:
        ((VkPipelineShaderStageCreateInfo *)copy)->module = VK_NULL_HANDLE;
        break;
    case SHAPE_VkPipelineCreateFlags2CreateInfo:
        ((VkPipelineCreateFlags2CreateInfoKHR *)copy)->flags &= ~(VkFlags64)dropped_flags;
        break;
    case SHAPE_VkPipelineRenderingCreateInfo:
        if (!has_target_formats(work))
            ((VkPipelineRenderingCreateInfo *)copy)->colorAttachmentCount = 0;
        break;
    case SHAPE_VkAttachmentSampleCountInfoAMD:
    case SHAPE_VkCustomResolveCreateInfoEXT:
        return work->graphics && !work->graphics->renderPass;
    case SHAPE_VkPipelineColorBlendStateCreateInfo:
        forget_dynamic_blending(work, copy);
        break;
    case SHAPE_VkPipelineViewportDepthClampControlCreateInfoEXT: {
        VkPipelineViewportDepthClampControlCreateInfoEXT *clamp = copy;
        if (clamp->depthClampMode != VK_DEPTH_CLAMP_MODE_USER_DEFINED_RANGE_EXT)
            clamp->pDepthClampRange = NULL;
        break;
    }
    case SHAPE_VkSamplerYcbcrConversionInfo:
        hold(work, OBJECT_CONVERSION,
             HANDLE_BITS(((VkSamplerYcbcrConversionInfo *)copy)->conversion));
        break;
    case SHAPE_VkSubpassShadingPipelineCreateInfoHUAWEI:
        hold(work, OBJECT_RENDER_PASS,
             HANDLE_BITS(((VkSubpassShadingPipelineCreateInfoHUAWEI *)copy)->renderPass));
        break;
    case SHAPE_VkGraphicsPipelineShaderGroupsCreateInfoNV:
    case SHAPE_VkComputePipelineIndirectBufferInfoNV:
        work->kept->plan->obstacle = OBSTACLE_GENERATED_COMMANDS;
        return false;
    default:
        break;
    }
    return true;
}

static bool prepare(void *user, struct_shape shape, void *copy)
{
    const copier *work = user;
    for (size_t i = 0; i < COUNT_OF(dropped_structs); i++)
        if (dropped_structs[i] == shape)
            return false;
    for (size_t i = 0; i < COUNT_OF(ignored_pointers); i++)
        if (ignored_pointers[i].shape == shape && dynamic(work, ignored_pointers[i].state))
            memset((char *)copy + ignored_pointers[i].offset, 0, sizeof(void *));
    return prepare_special(work, shape, copy);
}

static void deepen(copier *work, struct_shape shape, void *copy)
{
    pool *memory = &work->kept->base.memory;
    struct_copier tables = {memory, prepare, work, 0};
    struct_deepen(&tables, shape, copy);
    if (tables.unknown)
        work->kept->plan->obstacle = pool_printf(
            memory, "its create info holds a struct of type %d, which the layer cannot copy",
            tables.unknown);
}

static const layout *copy_layout(pool *memory, const layout *given)
{
    layout *copy = given ? pool_copy(memory, given, sizeof *given) : NULL;
    if (copy) {
        copy->bindings =
            pool_copy(memory, given->bindings, given->binding_count * sizeof *given->bindings);
        copy->ranges = pool_copy(memory, given->ranges, given->range_count * sizeof *given->ranges);
    }
    return copy;
}

static blueprint *start_plan(recipe *kept, const program_request *request)
{
    pool *memory = &kept->base.memory;
    blueprint draft = {.context = request->context,
                       .mappings = POOL_NEW(memory, const heap_mapping *, request->stage_count),
                       .wanted = POOL_NEW(memory, override *, request->stage_count)};
    for (uint32_t i = 0; i < request->stage_count; i++)
        if (!request->stages[i].code)
            draft.obstacle = "one of its stages was given without code";
    kept->plan = pool_copy(memory, &draft, sizeof draft);
    return memory->ran_out ? NULL : kept->plan;
}

/* ---- Pipelines ------------------------------------------------------------------------------ */

static void copy_graphics(layer_device *device, recipe *kept,
                          const VkGraphicsPipelineCreateInfo *info)
{
    VkGraphicsPipelineCreateInfo given = graphics_without_ignored(device, info);
    VkGraphicsPipelineCreateInfo *copy = &kept->plan->pipeline.graphics;
    copier work = {device, kept, &given};
    *copy = given;
    copy->basePipelineHandle = VK_NULL_HANDLE;
    copy->basePipelineIndex = -1;
    deepen(&work, SHAPE_VkGraphicsPipelineCreateInfo, copy);
    kept->plan->context.vertex_input = copy->pVertexInputState;
    hold(&work, OBJECT_PIPELINE_LAYOUT, HANDLE_BITS(copy->layout));
    hold(&work, OBJECT_RENDER_PASS, HANDLE_BITS(copy->renderPass));
}

static void copy_compute(layer_device *device, recipe *kept)
{
    VkComputePipelineCreateInfo *copy = &kept->plan->pipeline.compute;
    copier work = {device, kept, NULL};
    copy->basePipelineHandle = VK_NULL_HANDLE;
    copy->basePipelineIndex = -1;
    deepen(&work, SHAPE_VkComputePipelineCreateInfo, copy);
    hold(&work, OBJECT_PIPELINE_LAYOUT, HANDLE_BITS(copy->layout));
}

bool blueprint_copy_pipeline(layer_device *device, recipe *kept, const program_request *request,
                             const pipeline_info *info)
{
    blueprint *plan = start_plan(kept, request);
    if (!plan)
        return false;
    if (info->kind != PIPELINE_GRAPHICS && info->kind != PIPELINE_COMPUTE) {
        plan->obstacle = "the program holds the handles of its ray-tracing shader groups";
        /* An edit is still checked against the layout, which nothing here holds. */
        plan->context.layout = copy_layout(&kept->base.memory, request->context.layout);
        return !kept->base.memory.ran_out;
    }
    if (pipeline_flags(info->any.pNext, info->any.flags) &
        (VK_PIPELINE_CREATE_INDIRECT_BINDABLE_BIT_NV |
         VK_PIPELINE_CREATE_2_INDIRECT_BINDABLE_BIT_EXT))
        plan->obstacle = OBSTACLE_GENERATED_COMMANDS;
    plan->pipeline = *info;
    if (info->kind == PIPELINE_GRAPHICS)
        copy_graphics(device, kept, &info->graphics);
    else
        copy_compute(device, kept);
    plan->pipeline.any.flags &= ~dropped_flags;
    if (kept->base.memory.ran_out)
        return false;
    uint32_t count;
    const VkPipelineShaderStageCreateInfo *stages = pipeline_stages(&plan->pipeline, &count);
    for (uint32_t i = 0; plan->context.has_heap && i < count; i++)
        plan->mappings[i] = mapping_in(stages[i].pNext);
    return true;
}

/* ---- Shader objects ------------------------------------------------------------------------- */

bool blueprint_copy_shader(layer_device *device, recipe *kept, const program_request *request,
                           const VkShaderCreateInfoEXT *infos, uint32_t own_stage)
{
    blueprint *plan = start_plan(kept, request);
    if (!plan)
        return false;
    copier work = {device, kept, NULL};
    plan->context.layout = copy_layout(&kept->base.memory, request->context.layout);
    for (uint32_t i = 0; i < request->stage_count; i++) {
        VkShaderCreateInfoEXT copy = infos[i];
        copy.pCode = NULL;
        deepen(&work, SHAPE_VkShaderCreateInfoEXT, &copy);
        plan->mappings[i] = plan->context.has_heap ? mapping_in(copy.pNext) : NULL;
        if (i == own_stage)
            plan->shader_info = copy;
    }
    const VkShaderCreateInfoEXT *own = &infos[own_stage];
    if (own->flags & VK_SHADER_CREATE_INDIRECT_BINDABLE_BIT_EXT)
        plan->obstacle = OBSTACLE_GENERATED_COMMANDS;
    for (uint32_t i = 0; i < own->setLayoutCount; i++)
        hold(&work, OBJECT_SET_LAYOUT, HANDLE_BITS(own->pSetLayouts[i]));
    return !kept->base.memory.ran_out;
}
