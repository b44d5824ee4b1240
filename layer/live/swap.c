/* The hooks of a watched program's frame: they bind rebuilt pipelines, and deliver held messages.
 */
#include "recipe.h"
#include "watch.h"

enum {
    MOST_BOUND_STAGES = 16 /* more than Vulkan has, and each may be named once */
};

static layer_device *enter(const void *handle)
{
    layer_device *device = device_of(handle);
    audience_flush(&device->instance->listeners);
    return device;
}

static uint64_t handle_to_bind(layer_device *device, object_kind kind, uint64_t handle)
{
    if (!atomic_load_explicit(&device->watcher->ever_swapped, memory_order_relaxed))
        return handle;
    pthread_rwlock_rdlock(&device->objects.lock);
    recipe *kept = (recipe *)table_find(&device->objects.tables[kind], handle);
    if (kept && atomic_load(&kept->awaits_bind)) {
        atomic_store(&kept->awaits_bind, false);
        atomic_store(&device->watcher->rebound, true);
    }
    variant *current = kept ? atomic_load(&kept->current) : NULL;
    if (current) {
        atomic_store_explicit(&current->used, true, memory_order_relaxed);
        handle = current->handle;
    }
    pthread_rwlock_unlock(&device->objects.lock);
    return handle;
}

void hook_CmdBindPipeline(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipeline pipeline)
{
    layer_device *device = enter(commands);
    uint64_t chosen = handle_to_bind(device, OBJECT_PIPELINE, HANDLE_BITS(pipeline));
    device->next.CmdBindPipeline(commands, point, HANDLE_FROM_BITS(VkPipeline, chosen));
}

void hook_CmdBindShadersEXT(VkCommandBuffer commands, uint32_t count,
                            const VkShaderStageFlagBits *stages, const VkShaderEXT *shaders)
{
    layer_device *device = enter(commands);
    VkShaderEXT chosen[MOST_BOUND_STAGES];
    if (shaders && count <= MOST_BOUND_STAGES) {
        for (uint32_t i = 0; i < count; i++) {
            uint64_t handle = handle_to_bind(device, OBJECT_SHADER, HANDLE_BITS(shaders[i]));
            chosen[i] = HANDLE_FROM_BITS(VkShaderEXT, handle);
        }
        shaders = chosen;
    }
    device->next.CmdBindShadersEXT(commands, count, stages, shaders);
}

/* A program that recorded its commands once records them again for a new swapchain. */
static bool needs_refresh(watcher *watch)
{
    int to_go = atomic_load(&watch->acquires_to_go);
    return to_go > 0 && atomic_compare_exchange_strong(&watch->acquires_to_go, &to_go, to_go - 1) &&
           to_go == 1 && !atomic_load(&watch->rebound);
}

VkResult hook_AcquireNextImageKHR(VkDevice handle, VkSwapchainKHR swapchain, uint64_t timeout,
                                  VkSemaphore semaphore, VkFence fence, uint32_t *image)
{
    layer_device *device = enter(handle);
    if (needs_refresh(device->watcher))
        return VK_ERROR_OUT_OF_DATE_KHR;
    return device->next.AcquireNextImageKHR(handle, swapchain, timeout, semaphore, fence, image);
}

VkResult hook_AcquireNextImage2KHR(VkDevice handle, const VkAcquireNextImageInfoKHR *info,
                                   uint32_t *image)
{
    layer_device *device = enter(handle);
    if (needs_refresh(device->watcher))
        return VK_ERROR_OUT_OF_DATE_KHR;
    return device->next.AcquireNextImage2KHR(handle, info, image);
}

/* Every running program makes one of the calls below often. */

VkResult hook_BeginCommandBuffer(VkCommandBuffer commands, const VkCommandBufferBeginInfo *info)
{
    return enter(commands)->next.BeginCommandBuffer(commands, info);
}

VkResult hook_QueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *work, VkFence fence)
{
    return enter(queue)->next.QueueSubmit(queue, count, work, fence);
}

VkResult hook_QueueSubmit2(VkQueue queue, uint32_t count, const VkSubmitInfo2 *work, VkFence fence)
{
    return enter(queue)->next.QueueSubmit2(queue, count, work, fence);
}

VkResult hook_QueueSubmit2KHR(VkQueue queue, uint32_t count, const VkSubmitInfo2 *work,
                              VkFence fence)
{
    return enter(queue)->next.QueueSubmit2KHR(queue, count, work, fence);
}

VkResult hook_QueueWaitIdle(VkQueue queue)
{
    return enter(queue)->next.QueueWaitIdle(queue);
}

VkResult hook_DeviceWaitIdle(VkDevice handle)
{
    return enter(handle)->next.DeviceWaitIdle(handle);
}

VkResult hook_WaitForFences(VkDevice handle, uint32_t count, const VkFence *fences, VkBool32 all,
                            uint64_t timeout)
{
    return enter(handle)->next.WaitForFences(handle, count, fences, all, timeout);
}
