/* Small facts about a device's objects, found by handle. What is missing costs only precision. */
#ifndef LAYER_LIVE_FIND_CATALOGUE_H
#define LAYER_LIVE_FIND_CATALOGUE_H

#include "base/table.h"

#include <pthread.h>

typedef enum fact_kind {
    FACT_IMAGE,
    FACT_VIEW,
    FACT_FRAMEBUFFER,
    FACT_RENDER_PASS,
    FACT_SWAPCHAIN,
    FACT_QUEUE,
    FACT_OCCLUSION_POOL,
    FACT_KIND_COUNT
} fact_kind;

typedef struct catalogue {
    pthread_mutex_t lock;
    table facts[FACT_KIND_COUNT];
} catalogue;

/* Returns zeroed memory, which the caller fills before the program has the handle; or NULL. */
void *catalogue_add(catalogue *all, fact_kind kind, uint64_t handle, size_t size);
/* NULL if there is none. It lasts as long as the object. */
const void *catalogue_find(catalogue *all, fact_kind kind, uint64_t handle);
/* Called before the object is destroyed, since another may then get its handle. */
void catalogue_remove(catalogue *all, fact_kind kind, uint64_t handle);
void catalogue_release(catalogue *all);

#endif
