/* An errand: commands of the layer's own on one of the program's queues, that copy to the host.
 *
 * A driver may use the program's allocation callbacks whenever it makes or frees an object. So the
 * layer's thread only waits for errands and reads them, and the program's threads do the rest. */
#ifndef LAYER_LIVE_FIND_ERRAND_H
#define LAYER_LIVE_FIND_ERRAND_H

#include "finder.h"
#include "queries.h"

typedef struct queue_facts {
    uint32_t family;
    bool can_copy;
} queue_facts;

typedef enum errand_state {
    ERRAND_UNSENT,
    ERRAND_SENT,
    ERRAND_FAILED,
} errand_state;

typedef struct errand {
    struct errand *next;
    layer_device *device;
    VkQueue queue;
    VkCommandPool pool;
    VkFence fence;
    VkBuffer buffer;
    VkDeviceMemory memory;
    void *bytes; /* of the buffer */
    query_list queries;
    _Atomic errand_state state;
    atomic_uint references;
} errand;

void errands_add_queue(layer_device *device, VkQueue queue, uint32_t family);

/* The caller gets one reference. NULL if anything that it needs cannot be had. */
errand *errand_create(layer_device *device, VkQueue queue, size_t size);
/* Begins a command buffer; NULL if that fails. */
VkCommandBuffer errand_record(errand *own);
/* Each ends the commands, which may be NULL, and submits them. Every errand must send its last
 * ones, which run after the binary semaphores are signalled, and signal them again. */
bool errand_send_first(errand *own, VkCommandBuffer commands);
void errand_send_last(errand *own, VkCommandBuffer commands, const VkSemaphore *semaphores,
                      uint32_t semaphore_count);

/* Any thread may call these three. True once the bytes can be read. */
bool errand_wait(errand *own, uint32_t milliseconds);
errand *errand_hold(errand *own);
void errand_drop(errand *own);

/* Frees those that are over and that nobody holds. */
void errands_sweep(layer_device *device);
/* Waits until the device is done with all that were sent. */
void errands_finish(layer_device *device);

#endif
