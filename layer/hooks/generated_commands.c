/* The hooks of the calls that name a pipeline or a shader object for generated commands. */
#include "find.h"

#include "live/generated_commands.h"

static VkPipelineBindPoint bind_point_of(VkShaderStageFlags stages)
{
    if (stages & (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_MESH_BIT_EXT))
        return VK_PIPELINE_BIND_POINT_GRAPHICS;
    return stages & VK_SHADER_STAGE_COMPUTE_BIT ? VK_PIPELINE_BIND_POINT_COMPUTE
                                                : VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR;
}

void hook_GetGeneratedCommandsMemoryRequirementsEXT(
    VkDevice handle, const VkGeneratedCommandsMemoryRequirementsInfoEXT *info,
    VkMemoryRequirements2 *needs)
{
    layer_device *device = device_of(handle);
    generated_commands_pin_chained(device->live, NULL, info->pNext);
    device->next.GetGeneratedCommandsMemoryRequirementsEXT(handle, info, needs);
}

void hook_CmdPreprocessGeneratedCommandsEXT(VkCommandBuffer commands,
                                            const VkGeneratedCommandsInfoEXT *info,
                                            VkCommandBuffer with_state)
{
    layer_device *device = device_of(commands);
    generated_commands_pin_chained(device->live, with_state, info->pNext);
    device->next.CmdPreprocessGeneratedCommandsEXT(commands, info, with_state);
}

void hook_CmdExecuteGeneratedCommandsEXT(VkCommandBuffer commands, VkBool32 is_preprocessed,
                                         const VkGeneratedCommandsInfoEXT *info)
{
    layer_device *device = device_of(commands);
    generated_commands_pin_chained(device->live, commands, info->pNext);
    recording_generate(recording_of(device, commands), bind_point_of(info->shaderStages));
    device->next.CmdExecuteGeneratedCommandsEXT(commands, is_preprocessed, info);
}

void hook_GetGeneratedCommandsMemoryRequirementsNV(
    VkDevice handle, const VkGeneratedCommandsMemoryRequirementsInfoNV *info,
    VkMemoryRequirements2 *needs)
{
    layer_device *device = device_of(handle);
    generated_commands_pin(device->live, NULL, info->pipeline);
    device->next.GetGeneratedCommandsMemoryRequirementsNV(handle, info, needs);
}

void hook_CmdPreprocessGeneratedCommandsNV(VkCommandBuffer commands,
                                           const VkGeneratedCommandsInfoNV *info)
{
    layer_device *device = device_of(commands);
    generated_commands_pin(device->live, NULL, info->pipeline);
    device->next.CmdPreprocessGeneratedCommandsNV(commands, info);
}

void hook_CmdExecuteGeneratedCommandsNV(VkCommandBuffer commands, VkBool32 is_preprocessed,
                                        const VkGeneratedCommandsInfoNV *info)
{
    layer_device *device = device_of(commands);
    generated_commands_pin(device->live, commands, info->pipeline);
    recording_generate(recording_of(device, commands), info->pipelineBindPoint);
    device->next.CmdExecuteGeneratedCommandsNV(commands, is_preprocessed, info);
}
