/* Creates shader objects, with translated code in place of what the program gave. */
#include "shader_object.h"

#include "live/live.h"

/* One call of the program's. */
typedef struct batch {
    layer_device *device;
    uint32_t count;
    const VkShaderCreateInfoEXT *infos;
    const VkAllocationCallbacks *allocator;
    VkShaderEXT *shaders;
} batch;

VkResult shader_objects_build(const program *whole, const VkShaderCreateInfoEXT *infos,
                              const VkAllocationCallbacks *allocator, VkShaderEXT *shaders)
{
    layer_device *device = whole->device;
    uint32_t count = whole->stage_count;
    VkShaderCreateInfoEXT *below = pool_copy(whole->scratch, infos, count * sizeof *infos);
    if (!below)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        const program_stage *stage = &whole->stages[i];
        below[i].pName = stage->entry;
        if (stage->spirv) {
            below[i].pCode = stage->spirv;
            below[i].codeSize = stage->spirv_size;
        }
        /* Linking is only an optimisation, and it would forbid replacing one stage. */
        if (device->watcher)
            below[i].flags &= ~(VkFlags)VK_SHADER_CREATE_LINK_STAGE_BIT_EXT;
        shaders[i] = VK_NULL_HANDLE;
    }
    VkResult result =
        device->next.CreateShadersEXT(device->handle, count, below, allocator, shaders);
    for (uint32_t i = 0; i < count && result != VK_SUCCESS; i++) {
        if (shaders[i])
            device->next.DestroyShaderEXT(device->handle, shaders[i], allocator);
        shaders[i] = VK_NULL_HANDLE;
    }
    return result;
}

static VkResult take_program(program *whole, const VkShaderCreateInfoEXT *infos, layout *described)
{
    /* Linked shaders are bound together, so they have one layout. */
    VkPipelineLayoutCreateInfo sets = {
        .setLayoutCount = infos->setLayoutCount,
        .pSetLayouts = infos->pSetLayouts,
        .pushConstantRangeCount = infos->pushConstantRangeCount,
        .pPushConstantRanges = infos->pPushConstantRanges,
    };
    if (!layout_describe(whole->device, &sets, whole->scratch, described))
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    /* With a descriptor heap there are no sets; a chained struct maps the bindings. */
    if (!(infos->flags & VK_SHADER_CREATE_DESCRIPTOR_HEAP_BIT_EXT))
        whole->context.layout = described;
    whole->context.partial = whole->stage_count == 1 && infos->stage != VK_SHADER_STAGE_COMPUTE_BIT;
    for (uint32_t i = 0; i < whole->stage_count; i++) {
        program_stage *stage = &whole->stages[i];
        *stage =
            (program_stage){.stage = scl_stage_from_bit(infos[i].stage), .entry = infos[i].pName};
        /* A binary would show us no code. A program that is told this falls back on SPIR-V. */
        if (infos[i].codeType != VK_SHADER_CODE_TYPE_SPIRV_EXT) {
            if (device_keeps_all_code(whole->device))
                return RESULT_INCOMPATIBLE_SHADER_BINARY;
        } else if (!program_take_code(whole, stage, infos[i].pCode, infos[i].codeSize)) {
            return VK_ERROR_OUT_OF_HOST_MEMORY;
        }
    }
    return VK_SUCCESS;
}

/* Creates one shader, or all that are linked. */
static VkResult create_group(const batch *group, pool *scratch, bool originals_only)
{
    layer_device *device = group->device;
    program whole = {
        .device = device,
        .scratch = scratch,
        .to = device_reporter(device),
        .stages = POOL_NEW(scratch, program_stage, group->count),
        .stage_count = group->count,
        .originals_only = originals_only,
    };
    object **records = POOL_NEW(scratch, object *, group->count);
    if (!whole.stages || !records)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    layout described;
    VkResult result = take_program(&whole, group->infos, &described);
    if (result == VK_SUCCESS)
        result = live_prepare_shaders(&whole, group->infos, group->allocator, records);
    if (result == VK_SUCCESS)
        result = shader_objects_build(&whole, group->infos,
                                      allocator_below(device, group->allocator), group->shaders);
    for (uint32_t i = 0; i < group->count; i++)
        if (records[i])
            live_publish(device, records[i], result, HANDLE_BITS(group->shaders[i]));
    bool again = live_blame_overrides(&whole, result);
    program_release(&whole);
    if (again)
        return create_group(group, scratch, true);
    return result == VK_ERROR_INVALID_SHADER_NV ? VK_ERROR_INITIALIZATION_FAILED : result;
}

static bool is_linked(const VkShaderCreateInfoEXT *info)
{
    return info->flags & VK_SHADER_CREATE_LINK_STAGE_BIT_EXT;
}

static VkResult create_linked(const batch *call, pool *scratch)
{
    VkShaderCreateInfoEXT *infos = POOL_NEW(scratch, VkShaderCreateInfoEXT, call->count);
    VkShaderEXT *shaders = POOL_NEW(scratch, VkShaderEXT, call->count);
    if (!infos || !shaders)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    batch group = {call->device, 0, infos, call->allocator, shaders};
    for (uint32_t i = 0; i < call->count; i++)
        if (is_linked(&call->infos[i]))
            infos[group.count++] = call->infos[i];
    VkResult result = create_group(&group, scratch, false);
    for (uint32_t i = 0; i < call->count; i++)
        if (is_linked(&call->infos[i]))
            call->shaders[i] = *shaders++;
    return result;
}

VkResult hook_CreateShadersEXT(VkDevice handle, uint32_t count, const VkShaderCreateInfoEXT *infos,
                               const VkAllocationCallbacks *allocator, VkShaderEXT *shaders)
{
    layer_device *device = device_of(handle);
    bool concerns_us = device_keeps_all_code(device);
    for (uint32_t i = 0; i < count; i++)
        concerns_us |= infos[i].codeType == VK_SHADER_CODE_TYPE_SPIRV_EXT &&
                       !is_spirv(infos[i].pCode, infos[i].codeSize);
    if (!concerns_us)
        return device->next.CreateShadersEXT(handle, count, infos, allocator, shaders);

    audience_flush(&device->instance->listeners);
    for (uint32_t i = 0; i < count; i++)
        shaders[i] = VK_NULL_HANDLE;
    VkResult overall = VK_SUCCESS;
    bool linked_done = false;
    for (uint32_t i = 0; i < count; i++) {
        pool scratch = device_scratch(device, allocator);
        VkResult result = VK_SUCCESS;
        if (!is_linked(&infos[i]))
            result = create_group(&(batch){device, 1, &infos[i], allocator, &shaders[i]}, &scratch,
                                  false);
        else if (!linked_done)
            result = create_linked(&(batch){device, count, infos, allocator, shaders}, &scratch);
        linked_done |= is_linked(&infos[i]);
        pool_release(&scratch);
        if (overall >= 0 && result != VK_SUCCESS)
            overall = result;
    }
    return overall;
}

void hook_DestroyShaderEXT(VkDevice handle, VkShaderEXT doomed,
                           const VkAllocationCallbacks *allocator)
{
    object_destroy(device_of(handle), OBJECT_SHADER, HANDLE_BITS(doomed), allocator);
}
