/* The layer's records of a device's objects, found by handle. */
#ifndef LAYER_OBJECTS_H
#define LAYER_OBJECTS_H

#include "base/table.h"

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

/* The start of every record. While the layer watches, a rebuild may need an object that the program
 * has destroyed, so the driver's object then lives as long as its record. */
typedef struct object {
    table_entry entry; /* the key is the handle, or 0 until the object is published */
    pool memory;
    object_kind kind;
    atomic_uint references;
    struct held_object *held;
    struct object *twin; /* a later object that the driver gave the same handle */
    void (*finish)(struct layer_device *device, struct object *record); /* may be NULL */
} object;

typedef struct object_store {
    pthread_rwlock_t lock;
    table tables[OBJECT_KIND_COUNT];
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

/* While watching, keeps that object alive as long as `holder`. False when memory runs out. */
bool object_hold(struct layer_device *device, object *holder, object_kind kind, uint64_t handle);
void object_release(struct layer_device *device, object *record);

/* The callbacks to pass down for an object with a record. The program's own may be called only
 * during its calls, so an object that may outlive those gets ours. */
const VkAllocationCallbacks *allocator_below(const struct layer_device *device,
                                             const VkAllocationCallbacks *allocator);
void destroy_below(struct layer_device *device, object_kind kind, uint64_t handle,
                   const VkAllocationCallbacks *allocator);

#endif
