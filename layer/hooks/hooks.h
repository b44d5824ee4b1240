/* The functions that the loader is given. Each chooses the plain way or the live one. */
#ifndef LAYER_HOOKS_HOOKS_H
#define LAYER_HOOKS_HOOKS_H

#include "state/objects.h"

#define INSTANCE_CALL(name)
#define DEVICE_CALL(name)
#define INSTANCE_HOOK(name) __typeof__(*(PFN_vk##name)NULL) hook_##name;
#define DEVICE_HOOK(name, when) INSTANCE_HOOK(name)
#include "state/functions.def"
__typeof__(*(PFN_vkCreateInstance)NULL) hook_CreateInstance;

/* Finds the device, and first delivers what the layer's threads have had to say. */
static inline layer_device *enter_device(const void *handle)
{
    layer_device *device = device_of(handle);
    audience_flush(&device->instance->listeners);
    return device;
}

#endif
