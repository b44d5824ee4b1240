/* What a bind needs to know of a pipeline or a shader object. A game binds thousands of them in a
 * frame, so each lies in the very slot where its handle is looked for, and costs one cache miss. */
#ifndef LAYER_LIVE_BIND_TARGETS_H
#define LAYER_LIVE_BIND_TARGETS_H

#include "base/handle_map.h"

#include <pthread.h>

enum {
    /* A table never grows, since targets must not move. Only the pages in use take memory. */
    BIND_TABLE_SLOTS = 1 << 17
};

typedef struct bind_target {
    _Atomic uint64_t handle;  /* the program's; 0 while the slot is vacant */
    _Atomic uint64_t running; /* that of the current version */
    const struct shader_set *finding;
    _Atomic uint32_t last_bound; /* the tick, or 0 */
    atomic_bool is_queued;       /* for the watching thread to look at */
    atomic_bool has_been_swapped;
    bool is_shader;       /* a shader object, and no pipeline */
    bool sets_rectangles; /* `finding` has a static viewport or scissor */
} bind_target;

/* It is searched as a handle_map is. When it is half full, another follows it. */
typedef struct bind_table {
    struct bind_table *_Atomic next;
    atomic_size_t reach;
    size_t count;
    bind_target *slots; /* after this, from the start of a cache line */
} bind_table;

/* All zero, with the lock initialised, is an empty one. */
typedef struct bind_targets {
    bind_table *_Atomic first[2]; /* for pipelines, and for shader objects */
    size_t reserved[2];
    pthread_mutex_t lock; /* for all but a search */
} bind_targets;

/* Takes no lock. NULL if there is none. */
static inline bind_target *bind_target_find(const bind_targets *all, bool is_shader,
                                            uint64_t handle)
{
    const bind_table *each = atomic_load_explicit(&all->first[is_shader], memory_order_acquire);
    for (; each && handle; each = atomic_load_explicit(&each->next, memory_order_acquire)) {
        size_t index = handle_first_choice(handle);
        for (size_t left = atomic_load_explicit(&each->reach, memory_order_relaxed); left; left--) {
            bind_target *slot = &each->slots[index++ % BIND_TABLE_SLOTS];
            if (atomic_load_explicit(&slot->handle, memory_order_acquire) == handle)
                return slot;
        }
    }
    return NULL;
}

/* Makes room for one, so that adding it cannot fail. False when memory runs out. */
bool bind_targets_reserve(bind_targets *all, bool is_shader);
bind_target *bind_targets_add(bind_targets *all, const bind_target *filled);
/* Gives the room back. `target` is NULL if none was added. */
void bind_targets_remove(bind_targets *all, bool is_shader, bind_target *target);
void bind_targets_release(bind_targets *all);

#endif
