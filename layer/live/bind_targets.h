/* What a bind needs to know of a pipeline or a shader object. A game binds thousands of them in a
 * frame, so these lie close together, apart from their large recipes. */
#ifndef LAYER_LIVE_BIND_TARGETS_H
#define LAYER_LIVE_BIND_TARGETS_H

#include "base/handle_map.h"

#include <pthread.h>

typedef struct bind_target {
    _Atomic uint64_t running;    /* the handle of the current version */
    _Atomic uint32_t last_bound; /* the tick, or 0 */
    atomic_bool is_queued;       /* for the watching thread to look at */
    atomic_bool has_been_swapped;
    bool is_shader;                    /* a shader object, and no pipeline */
    const struct raster_state *raster; /* that of `finding`, which a bind need not touch */
    union {
        const struct shader_set *finding;
        struct bind_target *next_free;
    };
} bind_target;

/* All zero, with the lock initialised, is an empty one. */
typedef struct bind_targets {
    handle_map by_handle[2]; /* of pipelines, and of shader objects */
    pthread_mutex_t lock;    /* for all but a search */
    bind_target *free;
    pool blocks;
} bind_targets;

/* Takes no lock. NULL if there is none. */
static inline bind_target *bind_target_find(const bind_targets *all, bool is_shader,
                                            uint64_t handle)
{
    return handle_map_find(&all->by_handle[is_shader], handle);
}

/* NULL when memory runs out. */
bind_target *bind_target_new(bind_targets *all, bool is_shader);
/* From now on it is found by the program's handle. */
void bind_target_publish(bind_targets *all, bind_target *target, uint64_t handle);
/* `handle` is 0 if it was never published. */
void bind_target_free(bind_targets *all, bind_target *target, uint64_t handle);
void bind_targets_release(bind_targets *all);

#endif
