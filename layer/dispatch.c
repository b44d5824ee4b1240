/* The loader's way in: finds the record for a handle, and the hook for a name. */
#include "layer.h"

#include <string.h>
#include <vulkan/vk_layer.h>

enum {
    MOST_RECORDS = 1024 /* instances and devices that live at once */
};

typedef enum hook_condition {
    ALWAYS,
    DUMPING,
    WATCHING,
    DUMPING_OR_WATCHING,
} hook_condition;

typedef struct hook {
    const char *name;
    PFN_vkVoidFunction function;
    bool on_device;
    hook_condition when;
} hook;

static const hook hooks[] = {
#define INSTANCE_CALL(name)
#define INSTANCE_HOOK(name) {"vk" #name, (PFN_vkVoidFunction)hook_##name, false, ALWAYS},
#define DEVICE_HOOK(name, when) {"vk" #name, (PFN_vkVoidFunction)hook_##name, true, when},
#include "functions.def"
};

/* Slots never move, so that a search needs no lock. */
static struct {
    const void *_Atomic key;
    const layer_instance *_Atomic owner; /* of a device */
    void *record;
} slots[MOST_RECORDS];

/* A dispatchable object begins with the loader's table, which its parent shares. */
static const void *key_of(const void *handle)
{
    return *(const void *const *)handle;
}

static size_t slot_of(const void *handle)
{
    const void *key = key_of(handle);
    size_t i = 0;
    while (i < MOST_RECORDS && atomic_load_explicit(&slots[i].key, memory_order_acquire) != key)
        i++;
    return i;
}

static void *record_of(const void *handle)
{
    size_t slot = slot_of(handle);
    return slot < MOST_RECORDS ? slots[slot].record : NULL;
}

layer_instance *instance_of(const void *handle)
{
    return record_of(handle);
}

layer_device *device_of(const void *handle)
{
    return record_of(handle);
}

/* No other thread has the handle yet, so the record may follow its key. */
static bool add_record(const void *handle, void *record, const layer_instance *owner)
{
    for (size_t i = 0; i < MOST_RECORDS; i++) {
        const void *vacant = NULL;
        if (atomic_compare_exchange_strong(&slots[i].key, &vacant, key_of(handle))) {
            slots[i].record = record;
            atomic_store(&slots[i].owner, owner);
            return true;
        }
    }
    return false;
}

static void *vacate(size_t slot)
{
    void *record = slots[slot].record;
    atomic_store(&slots[slot].owner, NULL);
    atomic_store(&slots[slot].key, NULL);
    return record;
}

void dispatch_remove(const void *handle)
{
    size_t slot = slot_of(handle);
    if (slot < MOST_RECORDS)
        vacate(slot);
}

layer_device *dispatch_remove_device_of(const layer_instance *instance)
{
    for (size_t slot = 0; slot < MOST_RECORDS; slot++)
        if (atomic_load(&slots[slot].owner) == instance)
            return vacate(slot);
    return NULL;
}

bool dispatch_add_instance(layer_instance *instance)
{
    instance_functions *next = &instance->next;
#define INSTANCE_CALL(name) \
    next->name = (PFN_vk##name)next->GetInstanceProcAddr(instance->handle, "vk" #name);
#define INSTANCE_HOOK(name) INSTANCE_CALL(name)
#define DEVICE_HOOK(name, when)
#include "functions.def"
    return add_record(instance->handle, instance, NULL);
}

bool dispatch_add_device(layer_device *device)
{
    device_functions *next = &device->next;
#define INSTANCE_CALL(name)
#define INSTANCE_HOOK(name)
#define DEVICE_HOOK(name, when) \
    next->name = (PFN_vk##name)next->GetDeviceProcAddr(device->handle, "vk" #name);
#include "functions.def"
    if (!next->DestroySamplerYcbcrConversion)
        next->DestroySamplerYcbcrConversion = next->DestroySamplerYcbcrConversionKHR;
    return add_record(device->handle, device, device->instance);
}

static bool is_needed(hook_condition when, const settings *values)
{
    return when == ALWAYS || (when != WATCHING && values->on[SETTING_DUMP_DIR]) ||
           (when != DUMPING && values->on[SETTING_WATCH]);
}

/* A function that is absent below us is absent above us too. */
static PFN_vkVoidFunction choose(const layer_instance *instance, const char *name, bool device_only,
                                 PFN_vkVoidFunction below)
{
    for (const hook *row = hooks; below && row < hooks + COUNT_OF(hooks); row++)
        if ((row->on_device || !device_only) && strcmp(name, row->name) == 0)
            return is_needed(row->when, &instance->settings) ? row->function : below;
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
