/* The hooks of the objects that finding follows: images, query pools, queues and swapchains. */
#include "hooks.h"

#include "live/find/occlusion.h"
#include "live/find/picture.h"

VkResult hook_CreateImage(VkDevice handle, const VkImageCreateInfo *info,
                          const VkAllocationCallbacks *allocator, VkImage *image)
{
    layer_device *device = device_of(handle);
    VkResult result = device->next.CreateImage(handle, info, allocator, image);
    if (result == VK_SUCCESS)
        targets_add_image(&finder_of(device)->objects, *image, info);
    return result;
}

VkResult hook_CreateImageView(VkDevice handle, const VkImageViewCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkImageView *view)
{
    layer_device *device = device_of(handle);
    VkResult result = picture_create_view(device, info, allocator, view);
    if (result == VK_SUCCESS)
        targets_add_view(&finder_of(device)->objects, *view, info);
    return result;
}

VkResult hook_CreateFramebuffer(VkDevice handle, const VkFramebufferCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkFramebuffer *framebuffer)
{
    layer_device *device = device_of(handle);
    VkResult result = device->next.CreateFramebuffer(handle, info, allocator, framebuffer);
    if (result == VK_SUCCESS)
        targets_add_framebuffer(&finder_of(device)->objects, *framebuffer, info);
    return result;
}

#define DESTROY(type, kind)                                                       \
    void hook_Destroy##type(VkDevice handle, Vk##type doomed,                     \
                            const VkAllocationCallbacks *allocator)               \
    {                                                                             \
        layer_device *device = device_of(handle);                                 \
        catalogue_remove(&finder_of(device)->objects, kind, HANDLE_BITS(doomed)); \
        device->next.Destroy##type(handle, doomed, allocator);                    \
    }

DESTROY(Image, FACT_IMAGE)
DESTROY(ImageView, FACT_VIEW)
DESTROY(Framebuffer, FACT_FRAMEBUFFER)

VkResult hook_CreateQueryPool(VkDevice handle, const VkQueryPoolCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkQueryPool *queries)
{
    layer_device *device = device_of(handle);
    VkResult result = device->next.CreateQueryPool(handle, info, allocator, queries);
    if (result != VK_SUCCESS || info->queryType != VK_QUERY_TYPE_OCCLUSION ||
        occlusion_add_pool(device, *queries))
        return result;
    device->next.DestroyQueryPool(handle, *queries, allocator);
    return VK_ERROR_OUT_OF_HOST_MEMORY;
}

void hook_DestroyQueryPool(VkDevice handle, VkQueryPool queries,
                           const VkAllocationCallbacks *allocator)
{
    layer_device *device = device_of(handle);
    if (queries)
        occlusion_forget(device, queries);
    device->next.DestroyQueryPool(handle, queries, allocator);
}

VkResult hook_GetQueryPoolResults(VkDevice handle, VkQueryPool queries, uint32_t first,
                                  uint32_t count, size_t size, void *data, VkDeviceSize stride,
                                  VkQueryResultFlags flags)
{
    layer_device *device = device_of(handle);
    VkResult result =
        device->next.GetQueryPoolResults(handle, queries, first, count, size, data, stride, flags);
    if (result >= VK_SUCCESS)
        occlusion_correct(device, &(query_results){queries, first, count, data, stride, flags});
    return result;
}

void hook_GetDeviceQueue(VkDevice handle, uint32_t family, uint32_t index, VkQueue *queue)
{
    layer_device *device = device_of(handle);
    device->next.GetDeviceQueue(handle, family, index, queue);
    errands_add_queue(device, *queue, family);
}

void hook_GetDeviceQueue2(VkDevice handle, const VkDeviceQueueInfo2 *info, VkQueue *queue)
{
    layer_device *device = device_of(handle);
    device->next.GetDeviceQueue2(handle, info, queue);
    errands_add_queue(device, *queue, info->queueFamilyIndex);
}

VkResult hook_CreateSwapchainKHR(VkDevice handle, const VkSwapchainCreateInfoKHR *info,
                                 const VkAllocationCallbacks *allocator, VkSwapchainKHR *swapchain)
{
    return picture_create_swapchain(device_of(handle), info, allocator, swapchain);
}

void hook_DestroySwapchainKHR(VkDevice handle, VkSwapchainKHR swapchain,
                              const VkAllocationCallbacks *allocator)
{
    layer_device *device = device_of(handle);
    picture_forget_swapchain(device, swapchain);
    device->next.DestroySwapchainKHR(handle, swapchain, allocator);
}

VkResult hook_QueuePresentKHR(VkQueue queue, const VkPresentInfoKHR *info)
{
    layer_device *device = device_of(queue);
    picture_present(device, queue, info);
    return device->next.QueuePresentKHR(queue, info);
}
