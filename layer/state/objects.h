/* The layer's records of a device's objects, found by handle. */
#ifndef LAYER_STATE_OBJECTS_H
#define LAYER_STATE_OBJECTS_H

#include "device.h"

/* The start of every record. */
typedef struct object {
    uint64_t handle; /* 0 until the object is published */
    pool memory;
    object_kind kind;
    atomic_uint references;
    struct held_object *held;
    struct object *twin; /* a later object that the driver gave the same handle */
    void (*finish)(layer_device *device, struct object *record); /* may be NULL */
} object;

void object_store_init(layer_device *device);
void object_store_destroy(layer_device *device);

/* A record is made before its object, so that a failure has nothing to undo. NULL without memory.
 */
void *object_new(layer_device *device, object_kind kind, size_t size,
                 const VkAllocationCallbacks *allocator);
/* Files the record under the handle if `created` is VK_SUCCESS, or else frees it. Returns
 * `created`. */
VkResult object_publish(layer_device *device, object *record, VkResult created, uint64_t handle);
/* NULL if there is none. The program keeps the record alive during the call that names it. */
void *object_find(layer_device *device, object_kind kind, uint64_t handle);
/* Does the program's vkDestroy call. */
void object_destroy(layer_device *device, object_kind kind, uint64_t handle,
                    const VkAllocationCallbacks *allocator);

/* If the device keeps objects, keeps that object alive as long as `holder`. False when memory runs
 * out. */
bool object_hold(layer_device *device, object *holder, object_kind kind, uint64_t handle);
/* Returns, in memory from malloc, the records of these kinds, each with a reference taken. */
object **objects_take_all(layer_device *device, object_kind first, object_kind last, size_t *count);
void object_release(layer_device *device, object *record);

/* The callbacks to pass down for an object with a record. The program's own may be called only
 * during its calls, so an object that may outlive those gets ours. */
const VkAllocationCallbacks *allocator_below(const layer_device *device,
                                             const VkAllocationCallbacks *allocator);
void destroy_below(layer_device *device, object_kind kind, uint64_t handle,
                   const VkAllocationCallbacks *allocator);

#endif
