/* The loader's way in: finds the hook for a name. */
#include "hooks.h"

#include "live/live.h"

#include <string.h>
#include <vulkan/vk_layer.h>

typedef enum hook_condition {
    ALWAYS,
    ENABLED,
    LIVE,
    DUMPING_OR_WATCHING,
    WATCHING,
} hook_condition;

typedef struct hook {
    const char *name;
    PFN_vkVoidFunction function;
    bool on_device;
    hook_condition when;
} hook;

static const hook hooks[] = {
#define INSTANCE_CALL(name)
#define DEVICE_CALL(name)
#define INSTANCE_HOOK(name) {"vk" #name, (PFN_vkVoidFunction)hook_##name, false, ALWAYS},
#define DEVICE_HOOK(name, when) {"vk" #name, (PFN_vkVoidFunction)hook_##name, true, when},
#include "state/functions.def"
};

static bool is_needed(hook_condition when, const layer_instance *instance)
{
    const settings *values = &instance->settings;
    const bool met[] = {
        [ALWAYS] = true,
        [ENABLED] = !instance->is_disabled,
        [LIVE] = live_is_wanted(values),
        [DUMPING_OR_WATCHING] = values->on[SETTING_DUMP_DIR] || values->on[SETTING_WATCH],
        [WATCHING] = values->on[SETTING_WATCH],
    };
    return met[when];
}

/* A function that is absent below us is absent above us too. */
static PFN_vkVoidFunction choose(const layer_instance *instance, const char *name, bool device_only,
                                 PFN_vkVoidFunction below)
{
    for (const hook *row = hooks; below && row < hooks + COUNT_OF(hooks); row++)
        if ((row->on_device || !device_only) && strcmp(name, row->name) == 0)
            return is_needed(row->when, instance) ? row->function : below;
    return below;
}

static PFN_vkVoidFunction get_device_function(VkDevice handle, const char *name)
{
    if (strcmp(name, "vkGetDeviceProcAddr") == 0)
        return (PFN_vkVoidFunction)get_device_function;
    const layer_device *device = handle ? device_of(handle) : NULL;
    if (!device)
        return NULL;
    return choose(device->instance, name, true, device->next.GetDeviceProcAddr(handle, name));
}

static PFN_vkVoidFunction get_instance_function(VkInstance handle, const char *name)
{
    if (strcmp(name, "vkGetInstanceProcAddr") == 0)
        return (PFN_vkVoidFunction)get_instance_function;
    if (strcmp(name, "vkGetDeviceProcAddr") == 0)
        return (PFN_vkVoidFunction)get_device_function;
    if (strcmp(name, "vkCreateInstance") == 0)
        return (PFN_vkVoidFunction)hook_CreateInstance;
    /* Some layers above ask for this one with no instance. */
    if (strcmp(name, "vkCreateDevice") == 0)
        return (PFN_vkVoidFunction)hook_CreateDevice;
    const layer_instance *instance = handle ? instance_of(handle) : NULL;
    if (!instance)
        return NULL;
    return choose(instance, name, false, instance->next.GetInstanceProcAddr(handle, name));
}

__attribute__((visibility("default"))) VkResult
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct)
{
    if (pVersionStruct->loaderLayerInterfaceVersion < 2)
        return VK_ERROR_INITIALIZATION_FAILED;
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = get_instance_function;
    pVersionStruct->pfnGetDeviceProcAddr = get_device_function;
    pVersionStruct->pfnGetPhysicalDeviceProcAddr = NULL;
    return VK_SUCCESS;
}
