/* Creates pipelines of every kind, with translated code in place of what the program gave. */
#include "pipeline.h"

#include "base/chain.h"
#include "graphics_state.h"
#include "live/live.h"
#include "module.h"

#define KIND(type)                                                                \
    {                                                                             \
        sizeof(type), offsetof(type, layout), offsetof(type, basePipelineHandle), \
            offsetof(type, basePipelineIndex)                                     \
    }

static const struct {
    size_t size;
    size_t layout;
    size_t base_handle;
    size_t base_index;
} kinds[] = {
    [PIPELINE_GRAPHICS] = KIND(VkGraphicsPipelineCreateInfo),
    [PIPELINE_COMPUTE] = KIND(VkComputePipelineCreateInfo),
    [PIPELINE_RAY_TRACING] = KIND(VkRayTracingPipelineCreateInfoKHR),
    [PIPELINE_RAY_TRACING_NV] = KIND(VkRayTracingPipelineCreateInfoNV),
};

#define MEMBER(info, type, name) ((type *)((char *)&(info)->any + kinds[(info)->kind].name))

/* One call of the program's. */
typedef struct batch {
    layer_device *device;
    pipeline_kind kind;
    VkDeferredOperationKHR deferred;
    VkPipelineCache cache;
    uint32_t count;
    const void *infos;
    const VkAllocationCallbacks *allocator;
    VkPipeline *pipelines;
} batch;

static VkResult create_below(const batch *call)
{
    const device_functions *next = &call->device->next;
    VkDevice device = call->device->handle;
    switch (call->kind) {
    case PIPELINE_GRAPHICS:
        return next->CreateGraphicsPipelines(device, call->cache, call->count, call->infos,
                                             call->allocator, call->pipelines);
    case PIPELINE_COMPUTE:
        return next->CreateComputePipelines(device, call->cache, call->count, call->infos,
                                            call->allocator, call->pipelines);
    case PIPELINE_RAY_TRACING:
        return next->CreateRayTracingPipelinesKHR(device, call->deferred, call->cache, call->count,
                                                  call->infos, call->allocator, call->pipelines);
    default:
        return next->CreateRayTracingPipelinesNV(device, call->cache, call->count, call->infos,
                                                 call->allocator, call->pipelines);
    }
}

pipeline_info pipeline_info_from(pipeline_kind kind, const void *create_info)
{
    pipeline_info info = {.kind = kind};
    memcpy(&info.any, create_info, kinds[kind].size);
    return info;
}

static pipeline_info info_at(const batch *call, uint32_t index)
{
    return pipeline_info_from(call->kind,
                              (const char *)call->infos + index * kinds[call->kind].size);
}

/* The kinds with an array of stages all begin as a graphics pipeline does. */
const VkPipelineShaderStageCreateInfo *pipeline_stages(const pipeline_info *info, uint32_t *count)
{
    if (info->kind == PIPELINE_COMPUTE) {
        *count = 1;
        return &info->compute.stage;
    }
    bool ignored = info->kind == PIPELINE_GRAPHICS && !graphics_has_stages(&info->graphics);
    *count = ignored ? 0 : info->graphics.stageCount;
    return info->graphics.pStages;
}

static const VkShaderModuleCreateInfo *chained_code(const VkPipelineShaderStageCreateInfo *stage)
{
    return chain_find(stage->pNext, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
}

/* ---- Building ------------------------------------------------------------------------------- */

static VkResult replace_code(const program *whole, program_stage *stage,
                             VkPipelineShaderStageCreateInfo *info)
{
    info->pName = stage->entry;
    if (!stage->spirv)
        return VK_SUCCESS;
    const VkShaderModuleCreateInfo *chained = chained_code(info);
    if (chained && chain_remove(whole->scratch, &info->pNext, chained) != VK_SUCCESS)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    VkShaderModuleCreateInfo code = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = stage->spirv_size,
                                     .pCode = stage->spirv};
    layer_device *device = whole->device;
    VkResult result = device->next.CreateShaderModule(device->handle, &code,
                                                      allocator_below(device, NULL), &info->module);
    if (result == VK_SUCCESS)
        stage->carrier = info->module;
    return result;
}

VkResult pipeline_insert_code(const program *whole, pipeline_info *info)
{
    uint32_t count;
    const VkPipelineShaderStageCreateInfo *given = pipeline_stages(info, &count);
    VkPipelineShaderStageCreateInfo *stages =
        pool_copy(whole->scratch, given, count * sizeof *given);
    if (!stages)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    VkResult result = info->kind == PIPELINE_GRAPHICS
                          ? graphics_mask_unwritten(whole, &info->graphics)
                          : VK_SUCCESS;
    for (uint32_t i = 0; i < count && result == VK_SUCCESS; i++)
        result = replace_code(whole, &whole->stages[i], &stages[i]);
    if (info->kind == PIPELINE_COMPUTE)
        info->compute.stage = stages[0];
    else if (count)
        info->graphics.pStages = stages;
    return result;
}

VkResult pipeline_build(const program *whole, pipeline_info info, VkPipelineCache cache,
                        const VkAllocationCallbacks *allocator, VkPipeline *pipeline)
{
    VkResult result = pipeline_insert_code(whole, &info);
    if (result != VK_SUCCESS)
        return result;
    return create_below(&(batch){whole->device, info.kind, VK_NULL_HANDLE, cache, 1, &info.any,
                                 allocator, pipeline});
}

/* ---- One pipeline --------------------------------------------------------------------------- */

static VkResult take_stage(program *whole, program_stage *stage,
                           const VkPipelineShaderStageCreateInfo *info)
{
    *stage = (program_stage){
        .stage = scl_stage_from_bit(info->stage), .entry = info->pName, .warned = whole->trial};
    if (info->module) {
        module_record *record =
            object_find(whole->device, OBJECT_MODULE, HANDLE_BITS(info->module));
        if (record) {
            stage->original = stage->source = record->code;
            stage->needs = record->needs;
            stage->warned = whole->trial || atomic_exchange(&record->warned, true);
        }
        return VK_SUCCESS;
    }
    const VkShaderModuleCreateInfo *chained = chained_code(info);
    if (chained)
        return program_take_code(whole, stage, chained->pCode, chained->codeSize)
                   ? VK_SUCCESS
                   : VK_ERROR_OUT_OF_HOST_MEMORY;
    /* A pipeline from a cache would show us no code. A program that names a module by its
     * identifier must be ready for this result, and then passes the code. */
    const VkPipelineShaderStageModuleIdentifierCreateInfoEXT *identifier = chain_find(
        info->pNext, VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_MODULE_IDENTIFIER_CREATE_INFO_EXT);
    return identifier && identifier->identifierSize && device_keeps_all_code(whole->device)
               ? VK_PIPELINE_COMPILE_REQUIRED
               : VK_SUCCESS;
}

VkResult pipeline_take_program(program *whole, const pipeline_info *info)
{
    uint32_t count;
    const VkPipelineShaderStageCreateInfo *given = pipeline_stages(info, &count);
    whole->stages = POOL_NEW(whole->scratch, program_stage, count);
    if (!whole->stages)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    whole->stage_count = count;
    whole->context.layout = layout_of(whole->device, *MEMBER(info, VkPipelineLayout, layout));
    if (info->kind == PIPELINE_GRAPHICS)
        graphics_context(whole->device, &info->graphics, &whole->context);
    VkResult result = VK_SUCCESS;
    for (uint32_t i = 0; i < count && result == VK_SUCCESS; i++)
        result = take_stage(whole, &whole->stages[i], &given[i]);
    return result;
}

/* A pipeline that is created by itself cannot name its base by an index. */
static VkResult resolve_base(const batch *call, uint32_t index, pipeline_info *info, pool *scratch)
{
    int32_t *base_index = MEMBER(info, int32_t, base_index);
    if (!(pipeline_flags(info->any.pNext, info->any.flags) & VK_PIPELINE_CREATE_DERIVATIVE_BIT) ||
        *base_index < 0 || (uint32_t)*base_index >= index)
        return VK_SUCCESS;
    VkPipeline base = call->pipelines[*base_index];
    *MEMBER(info, VkPipeline, base_handle) = base;
    *base_index = -1;
    if (base)
        return VK_SUCCESS;
    info->any.flags &= ~(VkFlags)VK_PIPELINE_CREATE_DERIVATIVE_BIT;
    const void *wide =
        chain_find(info->any.pNext, VK_STRUCTURE_TYPE_PIPELINE_CREATE_FLAGS_2_CREATE_INFO_KHR);
    if (!wide)
        return VK_SUCCESS;
    VkPipelineCreateFlags2CreateInfoKHR *copy =
        chain_copy_through(scratch, &info->any.pNext, wide, sizeof *copy);
    if (!copy)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    copy->flags &= ~(VkFlags64)VK_PIPELINE_CREATE_DERIVATIVE_BIT;
    return VK_SUCCESS;
}

static VkResult create_one(const batch *call, uint32_t index, bool originals_only)
{
    layer_device *device = call->device;
    pipeline_info info = info_at(call, index);
    pool scratch = device_scratch(device, call->allocator);
    program whole = {.device = device,
                     .scratch = &scratch,
                     .to = device_reporter(device),
                     .originals_only = originals_only};
    VkPipeline *pipeline = &call->pipelines[index];
    object *record = NULL;
    VkResult result = resolve_base(call, index, &info, &scratch);
    if (result == VK_SUCCESS)
        result = pipeline_take_program(&whole, &info);
    if (result == VK_SUCCESS)
        result = live_prepare_pipeline(&whole, &info, call->allocator, &record);
    if (result == VK_SUCCESS)
        result = pipeline_build(&whole, info, call->cache, allocator_below(device, call->allocator),
                                pipeline);
    if (result != VK_SUCCESS)
        *pipeline = VK_NULL_HANDLE;
    if (record)
        live_publish(device, record, result, HANDLE_BITS(*pipeline));
    bool again = live_blame_overrides(&whole, result);
    program_release(&whole);
    pool_release(&scratch);
    return again ? create_one(call, index, true) : result;
}

/* ---- Batches -------------------------------------------------------------------------------- */

static bool is_plain_spirv(layer_device *device, const VkPipelineShaderStageCreateInfo *stage)
{
    if (stage->module) {
        const module_record *record =
            object_find(device, OBJECT_MODULE, HANDLE_BITS(stage->module));
        return !record || record->code->language == SCL_LANGUAGE_SPIRV;
    }
    const VkShaderModuleCreateInfo *chained = chained_code(stage);
    return !chained || is_spirv(chained->pCode, chained->codeSize);
}

bool pipeline_has_only_spirv(layer_device *device, const pipeline_info *info)
{
    uint32_t count;
    const VkPipelineShaderStageCreateInfo *stages = pipeline_stages(info, &count);
    for (uint32_t i = 0; i < count; i++)
        if (!is_plain_spirv(device, &stages[i]))
            return false;
    return true;
}

static bool concerns_us(const batch *call)
{
    if (device_keeps_all_code(call->device))
        return true;
    for (uint32_t i = 0; i < call->count; i++) {
        pipeline_info info = info_at(call, i);
        if (!pipeline_has_only_spirv(call->device, &info))
            return true;
    }
    return false;
}

/* As Vulkan says: each pipeline is tried, until one fails that asks for an early return. */
static VkResult create_batch(const batch *call)
{
    if (!concerns_us(call))
        return create_below(call);
    audience_flush(&call->device->instance->listeners);
    for (uint32_t i = 0; i < call->count; i++)
        call->pipelines[i] = VK_NULL_HANDLE;
    VkResult overall = VK_SUCCESS;
    for (uint32_t i = 0; i < call->count; i++) {
        VkResult result = create_one(call, i, false);
        if (result == VK_SUCCESS)
            continue;
        if (overall >= 0)
            overall = result;
        pipeline_info info = info_at(call, i);
        if (pipeline_flags(info.any.pNext, info.any.flags) &
            VK_PIPELINE_CREATE_EARLY_RETURN_ON_FAILURE_BIT)
            break;
    }
    /* Our modules and copies end with this call, so the work cannot be deferred. */
    return overall == VK_SUCCESS && call->deferred ? VK_OPERATION_NOT_DEFERRED_KHR : overall;
}

#define PIPELINE_HOOK(name, kind, info_type)                                                       \
    VkResult hook_##name(VkDevice handle, VkPipelineCache cache, uint32_t count,                   \
                         const info_type *infos, const VkAllocationCallbacks *allocator,           \
                         VkPipeline *pipelines)                                                    \
    {                                                                                              \
        return create_batch(&(batch){device_of(handle), kind, VK_NULL_HANDLE, cache, count, infos, \
                                     allocator, pipelines});                                       \
    }

PIPELINE_HOOK(CreateGraphicsPipelines, PIPELINE_GRAPHICS, VkGraphicsPipelineCreateInfo)
PIPELINE_HOOK(CreateComputePipelines, PIPELINE_COMPUTE, VkComputePipelineCreateInfo)
PIPELINE_HOOK(CreateRayTracingPipelinesNV, PIPELINE_RAY_TRACING_NV,
              VkRayTracingPipelineCreateInfoNV)

VkResult hook_CreateRayTracingPipelinesKHR(VkDevice handle, VkDeferredOperationKHR deferred,
                                           VkPipelineCache cache, uint32_t count,
                                           const VkRayTracingPipelineCreateInfoKHR *infos,
                                           const VkAllocationCallbacks *allocator,
                                           VkPipeline *pipelines)
{
    return create_batch(&(batch){device_of(handle), PIPELINE_RAY_TRACING, deferred, cache, count,
                                 infos, allocator, pipelines});
}

void hook_DestroyPipeline(VkDevice handle, VkPipeline pipeline,
                          const VkAllocationCallbacks *allocator)
{
    object_destroy(device_of(handle), OBJECT_PIPELINE, HANDLE_BITS(pipeline), allocator);
}
