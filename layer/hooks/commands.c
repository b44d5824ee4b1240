/* The hooks of a watched program's frame: they bind rebuilt pipelines, follow what command buffers
 * hold, and deliver held messages. Every running program makes some of these calls often. */
#include "hooks.h"

#include "live/commands.h"
#include "live/refresh.h"

enum {
    MOST_BOUND_STAGES = 16 /* more than Vulkan has, and each may be named once */
};

/* ---- Binding -------------------------------------------------------------------------------- */

void hook_CmdBindPipeline(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipeline pipeline)
{
    layer_device *device = enter_device(commands);
    command_buffer *own = command_buffer_of(device, commands);
    recipe *kept = object_find(device, OBJECT_PIPELINE, HANDLE_BITS(pipeline));
    uint64_t chosen = commands_bind(device->live, own, kept, HANDLE_BITS(pipeline));
    device->next.CmdBindPipeline(commands, point, HANDLE_FROM_BITS(VkPipeline, chosen));
}

void hook_CmdBindShadersEXT(VkCommandBuffer commands, uint32_t count,
                            const VkShaderStageFlagBits *stages, const VkShaderEXT *shaders)
{
    layer_device *device = enter_device(commands);
    command_buffer *own = command_buffer_of(device, commands);
    VkShaderEXT chosen[MOST_BOUND_STAGES];
    if (shaders && count <= MOST_BOUND_STAGES) {
        for (uint32_t i = 0; i < count; i++) {
            recipe *kept = object_find(device, OBJECT_SHADER, HANDLE_BITS(shaders[i]));
            chosen[i] = HANDLE_FROM_BITS(
                VkShaderEXT, commands_bind(device->live, own, kept, HANDLE_BITS(shaders[i])));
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
    commands_reset(command_buffer_of(device, commands));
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
    for (uint32_t i = 0; i < count; i++)
        commands_execute(own, secondaries[i]);
    device->next.CmdExecuteCommands(commands, count, secondaries);
}

/* ---- Frames --------------------------------------------------------------------------------- */

VkResult hook_QueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *work, VkFence fence)
{
    layer_device *device = enter_device(queue);
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = 0; j < work[i].commandBufferCount; j++)
            refresh_note_submission(device->live, work[i].pCommandBuffers[j]);
    return device->next.QueueSubmit(queue, count, work, fence);
}

static layer_device *enter_submission_2(VkQueue queue, uint32_t count, const VkSubmitInfo2 *work)
{
    layer_device *device = enter_device(queue);
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = 0; j < work[i].commandBufferInfoCount; j++)
            refresh_note_submission(device->live, work[i].pCommandBufferInfos[j].commandBuffer);
    return device;
}

VkResult hook_QueueSubmit2(VkQueue queue, uint32_t count, const VkSubmitInfo2 *work, VkFence fence)
{
    return enter_submission_2(queue, count, work)->next.QueueSubmit2(queue, count, work, fence);
}

VkResult hook_QueueSubmit2KHR(VkQueue queue, uint32_t count, const VkSubmitInfo2 *work,
                              VkFence fence)
{
    return enter_submission_2(queue, count, work)->next.QueueSubmit2KHR(queue, count, work, fence);
}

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
