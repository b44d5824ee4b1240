/* Creates pipelines of every kind, with translated code in place of what the program gave. */
#include "pipeline.h"

#include "base/chain.h"
#include "graphics_state.h"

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

static VkResult create_below(const pipeline_call *call)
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

static pipeline_info info_at(const pipeline_call *call, uint32_t index)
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

const VkPipelineLibraryCreateInfoKHR *pipeline_libraries(const pipeline_info *info)
{
    return info->kind == PIPELINE_RAY_TRACING
               ? info->rays.pLibraryInfo
               : chain_find(info->any.pNext, VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR);
}

static const VkShaderModuleCreateInfo *chained_code(const VkPipelineShaderStageCreateInfo *stage)
{
    return chain_find(stage->pNext, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
}

/* ---- Building ------------------------------------------------------------------------------- */

static VkResult replace_code(const program_request *request, const translation *made,
                             VkPipelineShaderStageCreateInfo *info, VkShaderModule *carrier)
{
    if (made->interface)
        info->pName = made->interface->entry;
    if (!made->spirv)
        return VK_SUCCESS;
    const VkShaderModuleCreateInfo *chained = chained_code(info);
    if (chained && chain_remove(request->scratch, &info->pNext, chained) != VK_SUCCESS)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    VkShaderModuleCreateInfo code = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = made->size,
                                     .pCode = made->spirv};
    layer_device *device = request->device;
    VkResult result = device->next.CreateShaderModule(device->handle, &code,
                                                      allocator_below(device, NULL), &info->module);
    if (result == VK_SUCCESS)
        *carrier = info->module;
    return result;
}

VkResult pipeline_with_code(const program_request *request, const translation *stages,
                            pipeline_info info,
                            VkResult (*use)(void *user, const pipeline_info *info), void *user)
{
    uint32_t count;
    const VkPipelineShaderStageCreateInfo *given = pipeline_stages(&info, &count);
    VkPipelineShaderStageCreateInfo *copies =
        pool_copy(request->scratch, given, count * sizeof *given);
    VkShaderModule *carriers = POOL_NEW(request->scratch, VkShaderModule, count);
    if (!copies || !carriers)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    VkResult result = VK_SUCCESS;
    for (uint32_t i = 0; i < count && result == VK_SUCCESS; i++) {
        const shader_interface *described = stages[i].interface;
        if (request->context.can_mask_targets && described &&
            described->stage == SCL_STAGE_FRAGMENT)
            result = graphics_mask_unwritten(request->scratch, described, &info.graphics);
        if (result == VK_SUCCESS)
            result = replace_code(request, &stages[i], &copies[i], &carriers[i]);
    }
    if (info.kind == PIPELINE_COMPUTE)
        info.compute.stage = copies[0];
    else if (count)
        info.graphics.pStages = copies;
    if (result == VK_SUCCESS)
        result = use(user, &info);
    for (uint32_t i = 0; i < count; i++)
        if (carriers[i])
            destroy_below(request->device, OBJECT_MODULE, HANDLE_BITS(carriers[i]),
                          allocator_below(request->device, NULL));
    return result;
}

static VkResult create_from(void *user, const pipeline_info *info)
{
    pipeline_call call = *(const pipeline_call *)user;
    call.infos = &info->any;
    return create_below(&call);
}

VkResult pipeline_build(const program_request *request, const translation *stages,
                        const pipeline_info *info, VkPipelineCache cache,
                        const VkAllocationCallbacks *allocator, VkPipeline *pipeline)
{
    pipeline_call call = {request->device, info->kind, VK_NULL_HANDLE, cache, 1, NULL,
                          allocator,       pipeline};
    return pipeline_with_code(request, stages, *info, create_from, &call);
}

/* ---- One pipeline --------------------------------------------------------------------------- */

static given_code code_of(layer_device *device, const VkPipelineShaderStageCreateInfo *stage)
{
    if (stage->module)
        return (given_code){.module =
                                object_find(device, OBJECT_MODULE, HANDLE_BITS(stage->module))};
    const VkShaderModuleCreateInfo *chained = chained_code(stage);
    if (chained)
        return (given_code){.bytes = chained->pCode ? (const void *)chained->pCode : "",
                            .size = chained->codeSize};
    const VkPipelineShaderStageModuleIdentifierCreateInfoEXT *identifier = chain_find(
        stage->pNext, VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_MODULE_IDENTIFIER_CREATE_INFO_EXT);
    return (given_code){.is_opaque = identifier && identifier->identifierSize};
}

const heap_mapping *mapping_in(const void *stage_chain)
{
    return chain_find(stage_chain,
                      VK_STRUCTURE_TYPE_SHADER_DESCRIPTOR_SET_AND_BINDING_MAPPING_INFO_EXT);
}

bool pipeline_draft(program_draft *draft, layer_device *device, pool *scratch,
                    const pipeline_info *info)
{
    uint32_t count;
    const VkPipelineShaderStageCreateInfo *given = pipeline_stages(info, &count);
    if (!program_draft_start(draft, device, scratch, count))
        return false;
    program_context *context = &draft->request.context;
    context->has_heap = pipeline_flags(info->any.pNext, info->any.flags) &
                        VK_PIPELINE_CREATE_2_DESCRIPTOR_HEAP_BIT_EXT;
    if (!context->has_heap)
        context->layout = layout_of(device, *MEMBER(info, VkPipelineLayout, layout));
    if (info->kind == PIPELINE_GRAPHICS)
        graphics_context(device, &info->graphics, context);
    for (uint32_t i = 0; i < count; i++) {
        draft->stages[i] =
            (stage_request){.stage = scl_stage_from_bit(given[i].stage),
                            .entry = given[i].pName,
                            .mapping = context->has_heap ? mapping_in(given[i].pNext) : NULL};
        draft->given[i] = code_of(device, &given[i]);
    }
    return true;
}

/* A pipeline that is created by itself cannot name its base by an index. */
static VkResult resolve_base(const pipeline_call *call, uint32_t index, pipeline_info *info,
                             pool *scratch)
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

static VkResult make_plain(const pipeline_call *call, pipeline_info *info, pool *scratch,
                           VkPipeline *pipeline)
{
    program_draft draft;
    if (!pipeline_draft(&draft, call->device, scratch, info) || !program_draft_take_code(&draft))
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    program_draft_take_warnings(&draft);
    reporter to = device_reporter(call->device);
    program_outcome outcome = program_translate(&draft.request);
    VkResult result = program_announce(&draft.request, &outcome, &to);
    if (result == VK_SUCCESS)
        result = pipeline_build(&draft.request, outcome.stages, info, call->cache, call->allocator,
                                pipeline);
    program_release(&outcome);
    return result;
}

/* ---- Batches -------------------------------------------------------------------------------- */

static bool is_plain_spirv(layer_device *device, const VkPipelineShaderStageCreateInfo *stage)
{
    given_code given = code_of(device, stage);
    if (given.module)
        return !given.module->code || given.module->code->language == SCL_LANGUAGE_SPIRV;
    return !given.bytes || is_spirv(given.bytes, given.size);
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

/* As Vulkan says: each pipeline is tried, until one fails that asks for an early return. */
VkResult pipelines_create_each(const pipeline_call *call, pipeline_maker make)
{
    for (uint32_t i = 0; i < call->count; i++)
        call->pipelines[i] = VK_NULL_HANDLE;
    VkResult overall = VK_SUCCESS;
    for (uint32_t i = 0; i < call->count; i++) {
        pipeline_info info = info_at(call, i);
        VkFlags64 flags = pipeline_flags(info.any.pNext, info.any.flags);
        pool scratch = device_scratch(call->device, call->allocator);
        VkResult result = resolve_base(call, i, &info, &scratch);
        if (result == VK_SUCCESS)
            result = make(call, &info, &scratch, &call->pipelines[i]);
        pool_release(&scratch);
        if (result == VK_SUCCESS)
            continue;
        call->pipelines[i] = VK_NULL_HANDLE;
        if (overall >= 0)
            overall = result;
        if (flags & VK_PIPELINE_CREATE_EARLY_RETURN_ON_FAILURE_BIT)
            break;
    }
    /* Our modules and copies end with this call, so the work cannot be deferred. */
    return overall == VK_SUCCESS && call->deferred ? VK_OPERATION_NOT_DEFERRED_KHR : overall;
}

VkResult pipelines_create(const pipeline_call *call)
{
    for (uint32_t i = 0; i < call->count; i++) {
        pipeline_info info = info_at(call, i);
        if (!pipeline_has_only_spirv(call->device, &info))
            return pipelines_create_each(call, make_plain);
    }
    return create_below(call);
}
