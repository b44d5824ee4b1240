/* Creates and destroys instances. */
#include "hooks.h"

#include "base/chain.h"
#include "live/lifetime.h"

#include <stdlib.h>
#include <string.h>
#include <vulkan/vk_layer.h>

static void report_setting(void *user, const char *complaint)
{
    report_fault(&(reporter){.listeners = user}, SCL_SEVERITY_WARNING, DIAG_BAD_SETTING,
                 "liveshader", "%s", complaint);
}

/* Vulkan 1.0 can neither ask about later features nor turn them on without this extension. */
static bool add_feature_queries(VkInstanceCreateInfo *info, pool *memory)
{
    const char *wanted = VK_KHR_GET_PHYSICAL_DEVICE_PROPERTIES_2_EXTENSION_NAME;
    const char **names = POOL_NEW(memory, const char *, info->enabledExtensionCount + 1);
    if (!names)
        return false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++)
        if (strcmp(info->ppEnabledExtensionNames[i], wanted) != 0)
            names[count++] = info->ppEnabledExtensionNames[i];
    names[count++] = wanted;
    info->ppEnabledExtensionNames = names;
    info->enabledExtensionCount = count;
    return true;
}

static VkResult create_below(layer_instance *instance, VkInstanceCreateInfo info,
                             const VkAllocationCallbacks *allocator, VkInstance *handle)
{
    VkLayerInstanceCreateInfo *link = (VkLayerInstanceCreateInfo *)&info;
    do
        link = (void *)chain_find(link->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    while (link && link->function != VK_LAYER_LINK_INFO);
    if (!link)
        return VK_ERROR_INITIALIZATION_FAILED;
    instance->next.GetInstanceProcAddr = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;

    if (instance->api_version < VK_API_VERSION_1_1 &&
        !add_feature_queries(&info, &instance->memory))
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    PFN_vkCreateInstance create =
        (PFN_vkCreateInstance)instance->next.GetInstanceProcAddr(NULL, "vkCreateInstance");
    VkResult result = create(&info, allocator, handle);
    if (result != VK_SUCCESS)
        return result;
    instance->handle = *handle;
    if (dispatch_add_instance(instance))
        return VK_SUCCESS;
    instance->next.DestroyInstance(*handle, allocator);
    return VK_ERROR_INITIALIZATION_FAILED;
}

static void free_instance(layer_instance *instance)
{
    audience_destroy(&instance->listeners);
    pool_release(&instance->memory);
}

VkResult hook_CreateInstance(const VkInstanceCreateInfo *info,
                             const VkAllocationCallbacks *allocator, VkInstance *handle)
{
    pool memory = pool_make(allocator, VK_SYSTEM_ALLOCATION_SCOPE_INSTANCE);
    layer_instance *instance = POOL_NEW(&memory, layer_instance, 1);
    if (!instance)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    instance->memory = memory;
    const VkApplicationInfo *application = info->pApplicationInfo;
    instance->api_version =
        application && application->apiVersion ? application->apiVersion : VK_API_VERSION_1_0;
    instance->settings = (settings){.complain = report_setting, .user = &instance->listeners};
    settings_reset(&instance->settings);
    instance->is_disabled = secure_getenv("DISABLE_LIVESHADER") != NULL;
    audience_init(&instance->listeners);

    VkResult result = VK_ERROR_OUT_OF_HOST_MEMORY;
    if (audience_add_chained(&instance->listeners, info->pNext, allocator) &&
        (instance->is_disabled ||
         settings_load(&instance->settings, &instance->memory, info->pNext))) {
        audience_drop_chained(&instance->listeners);
        instance->listeners.echo = instance->settings.on[SETTING_ECHO];
        result = create_below(instance, *info, allocator, handle);
    }
    if (result != VK_SUCCESS)
        free_instance(instance);
    return result;
}

void hook_DestroyInstance(VkInstance handle, const VkAllocationCallbacks *allocator)
{
    layer_instance *instance = instance_of(handle);
    PFN_vkDestroyInstance destroy = instance->next.DestroyInstance;
    /* Some programs never destroy their device. It stays as they left it, but its thread must end
     * before the loader unloads this code, and a later device may get its key. */
    for (layer_device *device; (device = dispatch_remove_device_of(instance));)
        live_stop(device);
    dispatch_remove(handle);
    free_instance(instance);
    destroy(handle, allocator);
}
