/* The layer's records of a device's objects, found by handle. */
#ifndef LAYER_STATE_OBJECTS_H
#define LAYER_STATE_OBJECTS_H

#include "base/handle_map.h"

#include <pthread.h>
#include <stdatomic.h>

struct layer_device;

typedef enum object_kind {
    OBJECT_MODULE,
    OBJECT_CONVERSION,
    OBJECT_SAMPLER,
    OBJECT_SET_LAYOUT,
    OBJECT_PIPELINE_LAYOUT,
    OBJECT_RENDER_PASS,
    OBJECT_PIPELINE,
    OBJECT_SHADER,
    OBJECT_KIND_COUNT
} object_kind;

/* The start of every record. */
typedef struct object {
    uint64_t handle; /* 0 until the object is published */
    pool memory;
    object_kind kind;
    atomic_uint references;
    struct held_object *held;
    struct object *twin; /* a later object that the driver gave the same handle */
    void (*finish)(struct layer_device *device, struct object *record); /* may be NULL */
} object;

typedef struct object_store {
    pthread_mutex_t lock; /* for changing or walking the maps; a search takes none */
    handle_map maps[OBJECT_KIND_COUNT];
} object_store;

void object_store_init(struct layer_device *device);
void object_store_destroy(struct layer_device *device);

/* A record is made before its object, so that a failure has nothing to undo. NULL without memory.
 */
void *object_new(struct layer_device *device, object_kind kind, size_t size,
                 const VkAllocationCallbacks *allocator);
/* Files the record under the handle if `created` is VK_SUCCESS, or else frees it. Returns
 * `created`. */
VkResult object_publish(struct layer_device *device, object *record, VkResult created,
                        uint64_t handle);
/* NULL if there is none. The program keeps the record alive during the call that names it. */
void *object_find(struct layer_device *device, object_kind kind, uint64_t handle);
/* Does the program's vkDestroy call. */
void object_destroy(struct layer_device *device, object_kind kind, uint64_t handle,
                    const VkAllocationCallbacks *allocator);

/* If the device keeps objects, keeps that object alive as long as `holder`. False when memory runs
 * out. */
bool object_hold(struct layer_device *device, object *holder, object_kind kind, uint64_t handle);
/* Returns, in memory from malloc, the records of these kinds, each with a reference taken. */
object **objects_take_all(struct layer_device *device, object_kind first, object_kind last,
                          size_t *count);
void object_release(struct layer_device *device, object *record);

/* The callbacks to pass down for an object with a record. The program's own may be called only
 * during its calls, so an object that may outlive those gets ours. */
const VkAllocationCallbacks *allocator_below(const struct layer_device *device,
                                             const VkAllocationCallbacks *allocator);
void destroy_below(struct layer_device *device, object_kind kind, uint64_t handle,
                   const VkAllocationCallbacks *allocator);

#endif
