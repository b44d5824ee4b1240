/* Creates shader objects, with translated code in place of what the program gave. */
#include "shader_object.h"

#include "pipeline.h"

VkResult shader_group_build(const shader_call *group, const translation *stages, pool *scratch)
{
    layer_device *device = group->device;
    VkShaderCreateInfoEXT *below = pool_copy(scratch, group->infos, group->count * sizeof *below);
    if (!below)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; i < group->count; i++) {
        if (stages[i].interface)
            below[i].pName = stages[i].interface->entry;
        if (stages[i].spirv) {
            below[i].pCode = stages[i].spirv;
            below[i].codeSize = stages[i].size;
        }
        group->shaders[i] = VK_NULL_HANDLE;
    }
    VkResult result = device->next.CreateShadersEXT(device->handle, group->count, below,
                                                    group->allocator, group->shaders);
    for (uint32_t i = 0; i < group->count && result != VK_SUCCESS; i++) {
        if (group->shaders[i])
            device->next.DestroyShaderEXT(device->handle, group->shaders[i], group->allocator);
        group->shaders[i] = VK_NULL_HANDLE;
    }
    return result;
}

bool shader_group_draft(program_draft *draft, pool *scratch, const shader_call *group)
{
    /* Linked shaders are bound together, so they have one layout. */
    const VkShaderCreateInfoEXT *infos = group->infos;
    VkPipelineLayoutCreateInfo sets = {
        .setLayoutCount = infos->setLayoutCount,
        .pSetLayouts = infos->pSetLayouts,
        .pushConstantRangeCount = infos->pushConstantRangeCount,
        .pPushConstantRanges = infos->pPushConstantRanges,
    };
    layout *described = POOL_NEW(scratch, layout, 1);
    if (!described || !layout_describe(group->device, &sets, scratch, described) ||
        !program_draft_start(draft, group->device, scratch, group->count))
        return false;
    bool has_heap = infos->flags & VK_SHADER_CREATE_DESCRIPTOR_HEAP_BIT_EXT;
    draft->request.context = (program_context){
        .layout = has_heap ? NULL : described,
        .has_heap = has_heap,
        .partial = group->count == 1 && infos->stage != VK_SHADER_STAGE_COMPUTE_BIT,
    };
    for (uint32_t i = 0; i < group->count; i++) {
        draft->stages[i] = (stage_request){.stage = scl_stage_from_bit(infos[i].stage),
                                           .entry = infos[i].pName,
                                           .mapping = has_heap ? mapping_in(infos[i].pNext) : NULL};
        if (infos[i].codeType == VK_SHADER_CODE_TYPE_SPIRV_EXT)
            draft->given[i] = (given_code){.bytes = infos[i].pCode ? infos[i].pCode : "",
                                           .size = infos[i].codeSize};
        else
            draft->given[i].is_opaque = true;
    }
    return true;
}

static VkResult make_plain(const shader_call *group, pool *scratch)
{
    program_draft draft;
    if (!shader_group_draft(&draft, scratch, group) || !program_draft_take_code(&draft))
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    reporter to = device_reporter(group->device);
    program_outcome outcome = program_translate(&draft.request);
    VkResult result = program_announce(&draft.request, &outcome, &to);
    if (result == VK_SUCCESS)
        result = shader_group_build(group, outcome.stages, scratch);
    program_release(&outcome);
    return result;
}

static bool is_linked(const VkShaderCreateInfoEXT *info)
{
    return info->flags & VK_SHADER_CREATE_LINK_STAGE_BIT_EXT;
}

static VkResult make_linked(const shader_call *call, shader_group_maker make, pool *scratch)
{
    VkShaderCreateInfoEXT *infos = POOL_NEW(scratch, VkShaderCreateInfoEXT, call->count);
    VkShaderEXT *shaders = POOL_NEW(scratch, VkShaderEXT, call->count);
    if (!infos || !shaders)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    shader_call group = {call->device, 0, infos, call->allocator, shaders};
    for (uint32_t i = 0; i < call->count; i++)
        if (is_linked(&call->infos[i]))
            infos[group.count++] = call->infos[i];
    VkResult result = make(&group, scratch);
    for (uint32_t i = 0; i < call->count; i++)
        if (is_linked(&call->infos[i]))
            call->shaders[i] = *shaders++;
    return result;
}

VkResult shader_objects_create_each(const shader_call *call, shader_group_maker make)
{
    for (uint32_t i = 0; i < call->count; i++)
        call->shaders[i] = VK_NULL_HANDLE;
    VkResult overall = VK_SUCCESS;
    bool linked_done = false;
    for (uint32_t i = 0; i < call->count; i++) {
        const VkShaderCreateInfoEXT *info = &call->infos[i];
        pool scratch = device_scratch(call->device, call->allocator);
        VkResult result = VK_SUCCESS;
        if (!is_linked(info))
            result = make(&(shader_call){call->device, 1, info, call->allocator, &call->shaders[i]},
                          &scratch);
        else if (!linked_done)
            result = make_linked(call, make, &scratch);
        linked_done |= is_linked(info);
        pool_release(&scratch);
        if (overall >= 0 && result != VK_SUCCESS)
            overall = result;
    }
    return overall == VK_ERROR_INVALID_SHADER_NV ? VK_ERROR_INITIALIZATION_FAILED : overall;
}

VkResult shader_objects_create(const shader_call *call)
{
    for (const VkShaderCreateInfoEXT *info = call->infos; info < call->infos + call->count; info++)
        if (info->codeType == VK_SHADER_CODE_TYPE_SPIRV_EXT &&
            !is_spirv(info->pCode, info->codeSize))
            return shader_objects_create_each(call, make_plain);
    return call->device->next.CreateShadersEXT(call->device->handle, call->count, call->infos,
                                               call->allocator, call->shaders);
}
