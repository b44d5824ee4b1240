/* The hooks by which the layer learns who listens to it. */
#include "hooks.h"

VkResult hook_CreateDebugUtilsMessengerEXT(VkInstance handle,
                                           const VkDebugUtilsMessengerCreateInfoEXT *info,
                                           const VkAllocationCallbacks *allocator,
                                           VkDebugUtilsMessengerEXT *messenger)
{
    layer_instance *instance = instance_of(handle);
    VkResult result =
        instance->next.CreateDebugUtilsMessengerEXT(handle, info, allocator, messenger);
    if (result != VK_SUCCESS || audience_add(&instance->listeners, info, HANDLE_BITS(*messenger),
                                             allocator ? allocator : &instance->memory.callbacks))
        return result;
    instance->next.DestroyDebugUtilsMessengerEXT(handle, *messenger, allocator);
    return VK_ERROR_OUT_OF_HOST_MEMORY;
}

void hook_DestroyDebugUtilsMessengerEXT(VkInstance handle, VkDebugUtilsMessengerEXT messenger,
                                        const VkAllocationCallbacks *allocator)
{
    layer_instance *instance = instance_of(handle);
    audience_remove(&instance->listeners, HANDLE_BITS(messenger), true);
    instance->next.DestroyDebugUtilsMessengerEXT(handle, messenger, allocator);
}

VkResult hook_CreateDebugReportCallbackEXT(VkInstance handle,
                                           const VkDebugReportCallbackCreateInfoEXT *info,
                                           const VkAllocationCallbacks *allocator,
                                           VkDebugReportCallbackEXT *callback)
{
    layer_instance *instance = instance_of(handle);
    VkResult result =
        instance->next.CreateDebugReportCallbackEXT(handle, info, allocator, callback);
    if (result != VK_SUCCESS || audience_add(&instance->listeners, info, HANDLE_BITS(*callback),
                                             allocator ? allocator : &instance->memory.callbacks))
        return result;
    instance->next.DestroyDebugReportCallbackEXT(handle, *callback, allocator);
    return VK_ERROR_OUT_OF_HOST_MEMORY;
}

void hook_DestroyDebugReportCallbackEXT(VkInstance handle, VkDebugReportCallbackEXT callback,
                                        const VkAllocationCallbacks *allocator)
{
    layer_instance *instance = instance_of(handle);
    audience_remove(&instance->listeners, HANDLE_BITS(callback), false);
    instance->next.DestroyDebugReportCallbackEXT(handle, callback, allocator);
}
