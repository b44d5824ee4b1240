/* What the layer keeps for each instance and each device. */
#ifndef LAYER_STATE_DEVICE_H
#define LAYER_STATE_DEVICE_H

#include "object_store.h"
#include "report.h"
#include "settings.h"

typedef struct instance_functions {
    PFN_vkGetInstanceProcAddr GetInstanceProcAddr;
#define INSTANCE_CALL(name) PFN_vk##name name;
#define INSTANCE_HOOK(name) PFN_vk##name name;
#define DEVICE_CALL(name)
#define DEVICE_HOOK(name, when)
#include "functions.def"
} instance_functions;

typedef struct device_functions {
    PFN_vkGetDeviceProcAddr GetDeviceProcAddr;
#define INSTANCE_CALL(name)
#define INSTANCE_HOOK(name)
#define DEVICE_CALL(name) PFN_vk##name name;
#define DEVICE_HOOK(name, when) PFN_vk##name name;
#include "functions.def"
} device_functions;

typedef struct layer_instance {
    pool memory;
    VkInstance handle;
    instance_functions next;
    uint32_t api_version; /* that the program asked for */
    bool is_disabled;     /* the loader put us in the chain by name, against the user's wish */
    settings settings;
    audience listeners;
} layer_instance;

typedef struct layer_device {
    pool memory;
    layer_instance *instance;
    VkPhysicalDevice physical;
    VkDevice handle;
    device_functions next;
    VkPhysicalDeviceLimits limits;
    uint32_t spirv_minor; /* of the latest version that it takes */
    bool independent_blend;
    scl_options *options;
    const char *options_fault; /* NULL unless the user's flags cannot be used */
    object_store objects;
    /* Pipelines may be built again, so an object that they are made with outlives the program's
     * vkDestroy call for as long as a record holds it. */
    bool keeps_objects;
    struct live *live; /* NULL unless a setting asks for more than plain translation */
} layer_device;

/* These take any dispatchable handle of the instance or the device, and no lock. */
layer_instance *instance_of(const void *handle);
layer_device *device_of(const void *handle);

/* Fills `next`, and makes the record known to the two functions above. False if too many live. */
bool dispatch_add_instance(layer_instance *instance);
bool dispatch_add_device(layer_device *device);
void dispatch_remove(const void *handle);
/* Removes and returns any one device of the instance; NULL if none is left. */
layer_device *dispatch_remove_device_of(const layer_instance *instance);

static inline bool device_setting(const layer_device *device, setting which)
{
    return device->instance->settings.on[which];
}

/* For use on the thread of a program's call. */
static inline reporter device_reporter(const layer_device *device)
{
    return (reporter){.listeners = &device->instance->listeners};
}

/* For use on a thread of the layer's. */
static inline reporter background_reporter(const layer_device *device)
{
    return (reporter){.listeners = &device->instance->listeners, .background = true};
}

/* Memory for the length of one call. */
static inline pool device_scratch(const layer_device *device,
                                  const VkAllocationCallbacks *allocator)
{
    return pool_make(allocator ? allocator : &device->memory.callbacks,
                     VK_SYSTEM_ALLOCATION_SCOPE_COMMAND);
}

#endif
