/* Where a device files the records of its objects. */
#ifndef LAYER_STATE_OBJECT_STORE_H
#define LAYER_STATE_OBJECT_STORE_H

#include "base/handle_map.h"

#include <pthread.h>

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

typedef struct object_store {
    pthread_mutex_t lock; /* for changing or walking the maps; a search takes none */
    handle_map maps[OBJECT_KIND_COUNT];
} object_store;

#endif
