/* Creates and destroys devices. */
#include "hooks.h"

#include "base/chain.h"
#include "live/lifetime.h"
#include "state/device_features.h"

#include <string.h>
#include <vulkan/vk_layer.h>

/* The user's flags come last, so that they can overrule what the device says. */
static VkResult add_user_flags(layer_device *device)
{
    scl_options_set_reflection(device->options, true);
    scl_options_confine_includes(device->options, true);
    scl_options_verify_checksums(device->options, device_setting(device, SETTING_VALIDATE));
    device->options_fault =
        scl_options_parse(device->options, device->instance->settings.text[SETTING_OPTIONS]);
    return device->memory.ran_out ? VK_ERROR_OUT_OF_HOST_MEMORY : VK_SUCCESS;
}

static bool may_be_for_features(VkResult result)
{
    return result == VK_ERROR_FEATURE_NOT_PRESENT || result == VK_ERROR_EXTENSION_NOT_PRESENT ||
           result == VK_ERROR_INITIALIZATION_FAILED;
}

/* A layer below may pass on the offer of a feature that it cannot handle, and the program must not
 * fail for what we added. */
static VkResult create_below(layer_device *device, VkPhysicalDevice physical,
                             const VkDeviceCreateInfo *info, const VkAllocationCallbacks *allocator,
                             VkDevice *handle)
{
    VkLayerDeviceCreateInfo *link = (VkLayerDeviceCreateInfo *)info;
    do
        link = (void *)chain_find(link->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    while (link && link->function != VK_LAYER_LINK_INFO);
    if (!link)
        return VK_ERROR_INITIALIZATION_FAILED;
    device->next.GetDeviceProcAddr = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    PFN_vkCreateDevice create = (PFN_vkCreateDevice)link->u.pLayerInfo->pfnNextGetInstanceProcAddr(
        device->instance->handle, "vkCreateDevice");

    /* Each try uses up the link, and the handle, in which the loader passes a record of its own. */
    VkLayerDeviceLink *rest = link->u.pLayerInfo->pNext;
    VkDevice loaders_record = *handle;
    feature_reach first = device->instance->is_disabled ? REACH_NONE : REACH_ALL;
    for (feature_reach reach = first;; reach++) {
        link->u.pLayerInfo = rest;
        *handle = loaders_record;
        VkDeviceCreateInfo below = *info;
        pool scratch = device_scratch(device, NULL);
        VkResult result = features_negotiate(device, physical, reach, &below, &scratch);
        if (result == VK_SUCCESS)
            result = create(physical, &below, allocator, handle);
        pool_release(&scratch);
        reporter to = device_reporter(device);
        if (result == VK_SUCCESS && reach != first)
            report_fault(&to, SCL_SEVERITY_WARNING, DIAG_FEWER_FEATURES, "liveshader",
                         "a layer or the driver refuses features that it offers, so %s were turned "
                         "on for translated shaders",
                         reach == REACH_NONE ? "none" : "only the older ones");
        if (reach == REACH_NONE || !may_be_for_features(result))
            return result;
    }
}

static void free_device(layer_device *device)
{
    live_stop(device);
    object_store_destroy(device);
    live_free(device);
    audience_flush(&device->instance->listeners);
    if (device->options)
        scl_options_free(device->options);
    pool_release(&device->memory);
}

VkResult hook_CreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                           const VkAllocationCallbacks *allocator, VkDevice *handle)
{
    layer_instance *instance = instance_of(physical);
    pool memory = pool_make(allocator ? allocator : &instance->memory.callbacks,
                            VK_SYSTEM_ALLOCATION_SCOPE_DEVICE);
    layer_device *device = POOL_NEW(&memory, layer_device, 1);
    if (!device)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    device->memory = memory;
    device->instance = instance;
    device->physical = physical;
    device->keeps_objects = device_setting(device, SETTING_WATCH);
    object_store_init(device);
    device->options = scl_options_create(
        &(scl_allocator){pool_source_allocate, pool_source_release, &device->memory});

    VkResult result = device->options ? create_below(device, physical, info, allocator, handle)
                                      : VK_ERROR_OUT_OF_HOST_MEMORY;
    if (result != VK_SUCCESS) {
        free_device(device);
        return result;
    }
    device->handle = *handle;
    result = dispatch_add_device(device) ? add_user_flags(device) : VK_ERROR_TOO_MANY_OBJECTS;
    if (result == VK_SUCCESS && live_is_wanted(&instance->settings))
        result = live_start(device);
    if (result != VK_SUCCESS) {
        PFN_vkDestroyDevice destroy = device->next.DestroyDevice;
        dispatch_remove(*handle);
        free_device(device);
        destroy(*handle, allocator);
        *handle = VK_NULL_HANDLE;
    }
    return result;
}

void hook_DestroyDevice(VkDevice handle, const VkAllocationCallbacks *allocator)
{
    layer_device *device = device_of(handle);
    PFN_vkDestroyDevice destroy = device->next.DestroyDevice;
    dispatch_remove(handle);
    free_device(device);
    destroy(handle, allocator);
}
