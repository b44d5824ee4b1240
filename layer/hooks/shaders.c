/* The hooks by which code arrives: modules, pipelines and shader objects. */
#include "hooks.h"

#include "live/creation.h"
#include "live/modules.h"
#include "translate/pipeline_binary.h"

VkResult hook_CreateShaderModule(VkDevice handle, const VkShaderModuleCreateInfo *info,
                                 const VkAllocationCallbacks *allocator, VkShaderModule *module)
{
    layer_device *device = enter_device(handle);
    if (device->live)
        return live_create_module(device->live, info, allocator, module);
    if (is_spirv(info->pCode, info->codeSize))
        return device->next.CreateShaderModule(handle, info, allocator, module);
    return module_create(device, info, allocator, module);
}

void hook_DestroyShaderModule(VkDevice handle, VkShaderModule module,
                              const VkAllocationCallbacks *allocator)
{
    object_destroy(enter_device(handle), OBJECT_MODULE, HANDLE_BITS(module), allocator);
}

void hook_GetShaderModuleCreateInfoIdentifierEXT(VkDevice handle,
                                                 const VkShaderModuleCreateInfo *info,
                                                 VkShaderModuleIdentifierEXT *identifier)
{
    layer_device *device = device_of(handle);
    if (is_spirv(info->pCode, info->codeSize))
        device->next.GetShaderModuleCreateInfoIdentifierEXT(handle, info, identifier);
    else
        module_identify(device, info, device->live && live_module_waits(device->live, info),
                        identifier);
}

static VkResult create_pipelines(const pipeline_call *call)
{
    return call->device->live ? pipelines_create_each(call, live_make_pipeline)
                              : pipelines_create(call);
}

#define PIPELINE_HOOK(name, kind, info_type)                                                  \
    VkResult hook_##name(VkDevice handle, VkPipelineCache cache, uint32_t count,              \
                         const info_type *infos, const VkAllocationCallbacks *allocator,      \
                         VkPipeline *pipelines)                                               \
    {                                                                                         \
        return create_pipelines(&(pipeline_call){enter_device(handle), kind, VK_NULL_HANDLE,  \
                                                 cache, count, infos, allocator, pipelines}); \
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
    return create_pipelines(&(pipeline_call){enter_device(handle), PIPELINE_RAY_TRACING, deferred,
                                             cache, count, infos, allocator, pipelines});
}

VkResult hook_CreateShadersEXT(VkDevice handle, uint32_t count, const VkShaderCreateInfoEXT *infos,
                               const VkAllocationCallbacks *allocator, VkShaderEXT *shaders)
{
    shader_call call = {enter_device(handle), count, infos, allocator, shaders};
    return call.device->live ? shader_objects_create_each(&call, live_make_shader_group)
                             : shader_objects_create(&call);
}

VkResult hook_GetPipelineKeyKHR(VkDevice handle, const VkPipelineCreateInfoKHR *given,
                                VkPipelineBinaryKeyKHR *key)
{
    layer_device *device = device_of(handle);
    return pipeline_key(device, given, device->live ? device->live->key_salt : 0, key);
}

VkResult hook_CreatePipelineBinariesKHR(VkDevice handle, const VkPipelineBinaryCreateInfoKHR *given,
                                        const VkAllocationCallbacks *allocator,
                                        VkPipelineBinaryHandlesInfoKHR *binaries)
{
    layer_device *device = device_of(handle);
    return pipeline_binaries_create(device, given, device->live != NULL, allocator, binaries);
}

VkResult hook_SetDebugUtilsObjectNameEXT(VkDevice handle, const VkDebugUtilsObjectNameInfoEXT *info)
{
    layer_device *device = device_of(handle);
    live_name_object(device->live, info);
    PFN_vkSetDebugUtilsObjectNameEXT next = device->next.SetDebugUtilsObjectNameEXT;
    return next ? next(handle, info) : VK_SUCCESS;
}
