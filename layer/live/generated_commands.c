/* Keeps the program's own handle wherever generated commands name it. */
#include "generated_commands.h"

#include "base/chain.h"
#include "blueprint.h"
#include "commands.h"

/* Returns whether the command buffer has to bind it again. */
static bool pin(live *state, VkCommandBuffer commands, recipe *kept)
{
    if (!kept)
        return false;
    const override *undone = recipe_pin(state, kept);
    reporter to = device_reporter(state->device);
    if (undone)
        recipe_leave_alone(&to, undone, OBSTACLE_GENERATED_COMMANDS);
    return commands && commands_last_bound_ours(command_buffer_of(state->device, commands), kept);
}

void generated_commands_pin(live *state, VkCommandBuffer commands, VkPipeline pipeline)
{
    layer_device *device = state->device;
    recipe *kept = object_find(device, OBJECT_PIPELINE, HANDLE_BITS(pipeline));
    if (!pin(state, commands, kept))
        return;
    commands_bind(state, command_buffer_of(device, commands), kept->target, HANDLE_BITS(pipeline));
    bool computes = kept->plan->pipeline.kind == PIPELINE_COMPUTE;
    device->next.CmdBindPipeline(
        commands, computes ? VK_PIPELINE_BIND_POINT_COMPUTE : VK_PIPELINE_BIND_POINT_GRAPHICS,
        pipeline);
}

void generated_commands_pin_chained(live *state, VkCommandBuffer commands, const void *chain)
{
    layer_device *device = state->device;
    const VkGeneratedCommandsPipelineInfoEXT *named =
        chain_find(chain, VK_STRUCTURE_TYPE_GENERATED_COMMANDS_PIPELINE_INFO_EXT);
    if (named)
        generated_commands_pin(state, commands, named->pipeline);
    const VkGeneratedCommandsShaderInfoEXT *list =
        chain_find(chain, VK_STRUCTURE_TYPE_GENERATED_COMMANDS_SHADER_INFO_EXT);
    for (uint32_t i = 0; list && i < list->shaderCount; i++) {
        uint64_t handle = HANDLE_BITS(list->pShaders[i]);
        recipe *kept = object_find(device, OBJECT_SHADER, handle);
        if (!pin(state, commands, kept))
            continue;
        commands_bind(state, command_buffer_of(device, commands), kept->target, handle);
        device->next.CmdBindShadersEXT(commands, 1, &kept->plan->shader_info.stage,
                                       &list->pShaders[i]);
    }
}
