/* What the layer keeps for each instance and each device, and the hooks that the loader is given.
 */
#ifndef LAYER_LAYER_H
#define LAYER_LAYER_H

#include "objects.h"
#include "report.h"
#include "shader.h"
#include "state/settings.h"

typedef struct instance_functions {
    PFN_vkGetInstanceProcAddr GetInstanceProcAddr;
#define INSTANCE_CALL(name) PFN_vk##name name;
#define INSTANCE_HOOK(name) PFN_vk##name name;
#define DEVICE_HOOK(name, when)
#include "functions.def"
} instance_functions;

typedef struct device_functions {
    PFN_vkGetDeviceProcAddr GetDeviceProcAddr;
#define INSTANCE_CALL(name)
#define INSTANCE_HOOK(name)
#define DEVICE_HOOK(name, when) PFN_vk##name name;
#include "functions.def"
} device_functions;

#define INSTANCE_CALL(name)
#define INSTANCE_HOOK(name) __typeof__(*(PFN_vk##name)NULL) hook_##name;
#define DEVICE_HOOK(name, when) INSTANCE_HOOK(name)
#include "functions.def"
__typeof__(*(PFN_vkCreateInstance)NULL) hook_CreateInstance;

typedef struct layer_instance {
    pool memory;
    VkInstance handle;
    instance_functions next;
    uint32_t api_version; /* that the program asked for */
    settings settings;
    audience listeners;
} layer_instance;

typedef struct layer_device {
    pool memory;
    layer_instance *instance;
    VkDevice handle;
    device_functions next;
    VkPhysicalDeviceLimits limits;
    uint32_t spirv_minor; /* of the latest version that it takes */
    VkShaderStageFlags subgroup_stages;
    bool independent_blend;
    scl_options *options;
    const char *options_fault; /* NULL unless the user's flags cannot be used */
    object_store objects;
    shader_store shaders;
    uint64_t key_salt; /* for the keys of pipeline binaries; 0 unless the device keeps all code */

    /* Each is NULL unless its setting is on. */
    struct dump *dump;
    struct overrides *overrides;
    struct watcher *watcher;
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

/* Whether the layer needs the code of SPIR-V shaders too. */
static inline bool device_keeps_all_code(const layer_device *device)
{
    return device->dump || device->overrides;
}

/* For use on the thread of a program's call. */
static inline reporter device_reporter(const layer_device *device)
{
    return (reporter){.listeners = &device->instance->listeners};
}

/* Memory for the length of one call. */
static inline pool device_scratch(const layer_device *device,
                                  const VkAllocationCallbacks *allocator)
{
    return pool_make(allocator ? allocator : &device->memory.callbacks,
                     VK_SYSTEM_ALLOCATION_SCOPE_COMMAND);
}

#endif
