/* The layer's records of a device's objects, found by handle. */
#include "objects.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

typedef struct held_object {
    struct held_object *next;
    object *record;
} held_object;

static void *plain_allocate(void *user, size_t size, size_t alignment,
                            VkSystemAllocationScope scope)
{
    (void)user, (void)scope;
    void *bytes;
    return posix_memalign(&bytes, alignment < sizeof bytes ? sizeof bytes : alignment, size)
               ? NULL
               : bytes;
}

static void *plain_reallocate(void *user, void *old, size_t size, size_t alignment,
                              VkSystemAllocationScope scope)
{
    void *bytes = size ? plain_allocate(user, size, alignment, scope) : NULL;
    size_t old_size = malloc_usable_size(old);
    if (bytes && old)
        memcpy(bytes, old, old_size < size ? old_size : size);
    if (bytes || !size)
        free(old);
    return bytes;
}

static void plain_free(void *user, void *bytes)
{
    (void)user;
    free(bytes);
}

const VkAllocationCallbacks *allocator_below(const layer_device *device,
                                             const VkAllocationCallbacks *allocator)
{
    static const VkAllocationCallbacks plain = {.pfnAllocation = plain_allocate,
                                                .pfnReallocation = plain_reallocate,
                                                .pfnFree = plain_free};
    if (!device->keeps_objects)
        return allocator;
    /* With none, the driver would fall back on the device's callbacks. */
    return device->memory.callbacks.pfnAllocation ? &plain : NULL;
}

void destroy_below(layer_device *device, object_kind kind, uint64_t handle,
                   const VkAllocationCallbacks *allocator)
{
#define DESTROY(kind, type, function)                                                     \
    case kind:                                                                            \
        device->next.function(device->handle, HANDLE_FROM_BITS(type, handle), allocator); \
        break;
    switch (kind) {
        DESTROY(OBJECT_MODULE, VkShaderModule, DestroyShaderModule)
        DESTROY(OBJECT_CONVERSION, VkSamplerYcbcrConversion, DestroySamplerYcbcrConversion)
        DESTROY(OBJECT_SAMPLER, VkSampler, DestroySampler)
        DESTROY(OBJECT_SET_LAYOUT, VkDescriptorSetLayout, DestroyDescriptorSetLayout)
        DESTROY(OBJECT_PIPELINE_LAYOUT, VkPipelineLayout, DestroyPipelineLayout)
        DESTROY(OBJECT_RENDER_PASS, VkRenderPass, DestroyRenderPass)
        DESTROY(OBJECT_PIPELINE, VkPipeline, DestroyPipeline)
        DESTROY(OBJECT_SHADER, VkShaderEXT, DestroyShaderEXT)
    default:
        break;
    }
#undef DESTROY
}

void object_store_init(layer_device *device)
{
    pthread_mutex_init(&device->objects.lock, NULL);
    for (object_kind kind = 0; kind < OBJECT_KIND_COUNT; kind++)
        device->objects.maps[kind].memory =
            pool_make(&device->memory.callbacks, VK_SYSTEM_ALLOCATION_SCOPE_DEVICE);
}

void object_store_destroy(layer_device *device)
{
    for (object_kind kind = 0; kind < OBJECT_KIND_COUNT; kind++) {
        handle_map *records = &device->objects.maps[kind];
        size_t position = 0;
        for (object *record; (record = handle_map_next(records, &position));) {
            for (object *twin; record; record = twin) {
                twin = record->twin;
                object_release(device, record);
            }
        }
        pool_release(&records->memory);
    }
    pthread_mutex_destroy(&device->objects.lock);
}

void *object_new(layer_device *device, object_kind kind, size_t size,
                 const VkAllocationCallbacks *allocator)
{
    if (!allocator)
        allocator = &device->memory.callbacks;
    pool memory =
        pool_make(device->keeps_objects ? NULL : allocator, VK_SYSTEM_ALLOCATION_SCOPE_OBJECT);
    object *record = pool_allocate(&memory, 1, size);
    pthread_mutex_lock(&device->objects.lock);
    bool has_room = record && handle_map_reserve(&device->objects.maps[kind]);
    pthread_mutex_unlock(&device->objects.lock);
    if (!has_room) {
        pool_release(&memory);
        return NULL;
    }
    record->memory = memory;
    record->kind = kind;
    atomic_init(&record->references, 1);
    return record;
}

/* A driver may give equal objects one handle. Searches find the first record, and it goes last,
 * since another thread may be reading it for an object of its own. */
static void file_record(handle_map *records, object *record)
{
    object *first = handle_map_find(records, record->handle);
    if (first) {
        record->twin = first->twin;
        first->twin = record;
    } else {
        handle_map_add(records, record->handle, record);
    }
}

static object *take_record(handle_map *records, uint64_t handle)
{
    object *first = handle_map_find(records, handle);
    if (!first)
        return NULL;
    handle_map_unreserve(records);
    object *twin = first->twin;
    if (!twin) {
        handle_map_remove(records, handle);
        return first;
    }
    first->twin = twin->twin;
    return twin;
}

VkResult object_publish(layer_device *device, object *record, VkResult created, uint64_t handle)
{
    handle_map *records = &device->objects.maps[record->kind];
    pthread_mutex_lock(&device->objects.lock);
    if (created == VK_SUCCESS) {
        record->handle = handle;
        file_record(records, record);
    } else {
        handle_map_unreserve(records);
    }
    pthread_mutex_unlock(&device->objects.lock);
    if (created != VK_SUCCESS)
        object_release(device, record);
    return created;
}

void *object_find(layer_device *device, object_kind kind, uint64_t handle)
{
    return handle_map_find(&device->objects.maps[kind], handle);
}

object **objects_take_all(layer_device *device, object_kind first, object_kind last, size_t *count)
{
    pthread_mutex_lock(&device->objects.lock);
    size_t most = 1;
    for (object_kind kind = first; kind <= last; kind++)
        most += device->objects.maps[kind].reserved;
    object **records = calloc(most, sizeof(object *));
    *count = 0;
    for (object_kind kind = first; records && kind <= last; kind++) {
        size_t position = 0;
        for (object *record; (record = handle_map_next(&device->objects.maps[kind], &position));) {
            atomic_fetch_add(&record->references, 1);
            records[(*count)++] = record;
        }
    }
    pthread_mutex_unlock(&device->objects.lock);
    return records;
}

bool object_hold(layer_device *device, object *holder, object_kind kind, uint64_t handle)
{
    object *record = device->keeps_objects ? object_find(device, kind, handle) : NULL;
    if (!record)
        return true;
    held_object *link = POOL_NEW(&holder->memory, held_object, 1);
    if (!link)
        return false;
    atomic_fetch_add(&record->references, 1);
    *link = (held_object){holder->held, record};
    holder->held = link;
    return true;
}

static bool owns_handle(const layer_device *device, const object *record)
{
    return device->keeps_objects && record->kind != OBJECT_MODULE && record->handle;
}

void object_release(layer_device *device, object *record)
{
    if (atomic_fetch_sub(&record->references, 1) != 1)
        return;
    if (record->finish)
        record->finish(device, record);
    if (owns_handle(device, record))
        destroy_below(device, record->kind, record->handle, allocator_below(device, NULL));
    for (const held_object *link = record->held; link; link = link->next)
        object_release(device, link->record);
    pool_release(&record->memory);
}

void object_destroy(layer_device *device, object_kind kind, uint64_t handle,
                    const VkAllocationCallbacks *allocator)
{
    object *record = NULL;
    if (object_find(device, kind, handle)) {
        pthread_mutex_lock(&device->objects.lock);
        record = take_record(&device->objects.maps[kind], handle);
        pthread_mutex_unlock(&device->objects.lock);
    }
    if (!record || !owns_handle(device, record))
        destroy_below(device, kind, handle, allocator);
    if (record)
        object_release(device, record);
}
