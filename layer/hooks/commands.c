/* The hooks of a watched program's frame: they bind rebuilt pipelines, follow what command buffers
 * hold, and deliver held messages. Every running program makes some of these calls often. */
#include "find.h"

#include "live/find/frames.h"
#include "live/refresh.h"

enum {
    MOST_BOUND_STAGES = 16, /* more than Vulkan has, and each may be named once */
    USUAL_SUBMISSION = 64,  /* command buffers */
};

/* ---- Binding -------------------------------------------------------------------------------- */

void hook_CmdBindPipeline(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipeline pipeline)
{
    layer_device *device = enter_device(commands);
    command_buffer *own = command_buffer_of(device, commands);
    bind_target *target = bind_target_find(&device->live->targets, false, HANDLE_BITS(pipeline));
    uint64_t chosen = commands_bind(device->live, own, target, HANDLE_BITS(pipeline));
    device->next.CmdBindPipeline(commands, point, HANDLE_FROM_BITS(VkPipeline, chosen));
    recording_bind_pipeline(device, commands, recording_in(own), point, target);
}

void hook_CmdBindShadersEXT(VkCommandBuffer commands, uint32_t count,
                            const VkShaderStageFlagBits *stages, const VkShaderEXT *shaders)
{
    layer_device *device = enter_device(commands);
    command_buffer *own = command_buffer_of(device, commands);
    VkShaderEXT chosen[MOST_BOUND_STAGES];
    for (uint32_t i = 0; !shaders && i < count; i++)
        recording_bind_shader(recording_in(own), stages[i], NULL);
    if (shaders && count <= MOST_BOUND_STAGES) {
        for (uint32_t i = 0; i < count; i++) {
            bind_target *target =
                bind_target_find(&device->live->targets, true, HANDLE_BITS(shaders[i]));
            chosen[i] = HANDLE_FROM_BITS(
                VkShaderEXT, commands_bind(device->live, own, target, HANDLE_BITS(shaders[i])));
            recording_bind_shader(recording_in(own), stages[i], target ? target->finding : NULL);
        }
        shaders = chosen;
    }
    device->next.CmdBindShadersEXT(commands, count, stages, shaders);
}

/* ---- Command buffers ------------------------------------------------------------------------ */

VkResult hook_AllocateCommandBuffers(VkDevice handle, const VkCommandBufferAllocateInfo *info,
                                     VkCommandBuffer *buffers)
{
    layer_device *device = device_of(handle);
    VkResult result = device->next.AllocateCommandBuffers(handle, info, buffers);
    if (result == VK_SUCCESS)
        commands_allocated(device->live, info, buffers);
    return result;
}

void hook_FreeCommandBuffers(VkDevice handle, VkCommandPool owner, uint32_t count,
                             const VkCommandBuffer *buffers)
{
    layer_device *device = device_of(handle);
    for (uint32_t i = 0; i < count; i++)
        commands_free(device->live, command_buffer_of(device, buffers[i]));
    device->next.FreeCommandBuffers(handle, owner, count, buffers);
}

void hook_DestroyCommandPool(VkDevice handle, VkCommandPool doomed,
                             const VkAllocationCallbacks *allocator)
{
    layer_device *device = device_of(handle);
    commands_destroy_pool(device->live, doomed);
    device->next.DestroyCommandPool(handle, doomed, allocator);
}

/* These three let go of what was bound only after the layers below have. */

VkResult hook_BeginCommandBuffer(VkCommandBuffer commands, const VkCommandBufferBeginInfo *info)
{
    layer_device *device = enter_device(commands);
    VkResult result = device->next.BeginCommandBuffer(commands, info);
    command_buffer *own = command_buffer_of(device, commands);
    commands_reset(own);
    if (own)
        own->finding = recording_begin(
            device, own->finding, commands, info->flags,
            own->level == VK_COMMAND_BUFFER_LEVEL_SECONDARY ? info->pInheritanceInfo : NULL);
    return result;
}

VkResult hook_ResetCommandBuffer(VkCommandBuffer commands, VkCommandBufferResetFlags flags)
{
    layer_device *device = device_of(commands);
    VkResult result = device->next.ResetCommandBuffer(commands, flags);
    commands_reset(command_buffer_of(device, commands));
    return result;
}

VkResult hook_ResetCommandPool(VkDevice handle, VkCommandPool owner, VkCommandPoolResetFlags flags)
{
    layer_device *device = device_of(handle);
    VkResult result = device->next.ResetCommandPool(handle, owner, flags);
    commands_reset_pool(device->live, owner);
    return result;
}

void hook_CmdExecuteCommands(VkCommandBuffer commands, uint32_t count,
                             const VkCommandBuffer *secondaries)
{
    layer_device *device = device_of(commands);
    command_buffer *own = command_buffer_of(device, commands);
    for (uint32_t i = 0; i < count; i++) {
        commands_execute(own, secondaries[i]);
        recording_execute(recording_in(own), recording_of(device, secondaries[i]));
    }
    device->next.CmdExecuteCommands(commands, count, secondaries);
}

/* ---- Frames --------------------------------------------------------------------------------- */

static recording *note_submission(layer_device *device, VkCommandBuffer commands)
{
    refresh_note_submission(device->live, commands);
    return recording_of(device, commands);
}

/* `buffer` names the command buffer `j` of a batch. */
#define SUBMIT_HOOK(name, batch_type, count_member, buffer)                                    \
    VkResult hook_##name(VkQueue queue, uint32_t count, const batch_type *work, VkFence fence) \
    {                                                                                          \
        layer_device *device = enter_device(queue);                                            \
        uint32_t total = 0;                                                                    \
        for (uint32_t i = 0; i < count; i++)                                                   \
            total += work[i].count_member;                                                     \
        recording *usual[USUAL_SUBMISSION];                                                    \
        recording **all = total > USUAL_SUBMISSION ? calloc(total, sizeof *all) : usual;       \
        if (!all)                                                                              \
            return VK_ERROR_OUT_OF_HOST_MEMORY;                                                \
        total = 0;                                                                             \
        for (uint32_t i = 0; i < count; i++)                                                   \
            for (uint32_t j = 0; j < work[i].count_member; j++)                                \
                all[total++] = note_submission(device, work[i].buffer);                        \
        submission begun = frames_submit(device, queue, all, total);                           \
        if (all != usual)                                                                      \
            free(all);                                                                         \
        VkResult result = device->next.name(queue, count, work, fence);                        \
        frames_submitted(begun, result);                                                       \
        return result;                                                                         \
    }

SUBMIT_HOOK(QueueSubmit, VkSubmitInfo, commandBufferCount, pCommandBuffers[j])
SUBMIT_HOOK(QueueSubmit2, VkSubmitInfo2, commandBufferInfoCount,
            pCommandBufferInfos[j].commandBuffer)
SUBMIT_HOOK(QueueSubmit2KHR, VkSubmitInfo2, commandBufferInfoCount,
            pCommandBufferInfos[j].commandBuffer)

VkResult hook_AcquireNextImageKHR(VkDevice handle, VkSwapchainKHR swapchain, uint64_t timeout,
                                  VkSemaphore semaphore, VkFence fence, uint32_t *image)
{
    layer_device *device = enter_device(handle);
    if (refresh_take(device->live))
        return VK_ERROR_OUT_OF_DATE_KHR;
    return device->next.AcquireNextImageKHR(handle, swapchain, timeout, semaphore, fence, image);
}

VkResult hook_AcquireNextImage2KHR(VkDevice handle, const VkAcquireNextImageInfoKHR *info,
                                   uint32_t *image)
{
    layer_device *device = enter_device(handle);
    if (refresh_take(device->live))
        return VK_ERROR_OUT_OF_DATE_KHR;
    return device->next.AcquireNextImage2KHR(handle, info, image);
}

VkResult hook_QueueWaitIdle(VkQueue queue)
{
    return enter_device(queue)->next.QueueWaitIdle(queue);
}

VkResult hook_DeviceWaitIdle(VkDevice handle)
{
    return enter_device(handle)->next.DeviceWaitIdle(handle);
}

VkResult hook_WaitForFences(VkDevice handle, uint32_t count, const VkFence *fences, VkBool32 all,
                            uint64_t timeout)
{
    return enter_device(handle)->next.WaitForFences(handle, count, fences, all, timeout);
}
