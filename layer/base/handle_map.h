/* A map from handles to records that is searched with no lock. Its writers take turns. */
#ifndef LAYER_BASE_HANDLE_MAP_H
#define LAYER_BASE_HANDLE_MAP_H

#include "pool.h"

#include <stdatomic.h>

typedef struct handle_slot {
    _Atomic uint64_t handle; /* 0 while vacant */
    void *_Atomic record;
} handle_slot;

/* An entry never moves within an array, and removing one leaves no mark. So a search cannot stop at
 * a vacant slot; it gives up at the farthest that any entry has been from its first choice. */
typedef struct handle_slots {
    size_t mask;
    atomic_size_t reach;
    handle_slot at[];
} handle_slots;

/* All zero is an empty map that uses malloc. */
typedef struct handle_map {
    handle_slots *_Atomic slots;
    size_t reserved;
    pool memory; /* outgrown arrays stay, since a search may still be in one */
} handle_map;

static inline size_t handle_first_choice(uint64_t handle)
{
    return (size_t)((handle ^ handle >> 21) * UINT64_C(0x9e3779b97f4a7c15) >> 36);
}

static inline handle_slot *handle_map_slot(const handle_map *map, uint64_t handle)
{
    handle_slots *slots = atomic_load_explicit(&map->slots, memory_order_acquire);
    if (!slots || !handle)
        return NULL;
    size_t index = handle_first_choice(handle);
    for (size_t left = atomic_load_explicit(&slots->reach, memory_order_relaxed); left; left--) {
        handle_slot *slot = &slots->at[index++ & slots->mask];
        if (atomic_load_explicit(&slot->handle, memory_order_acquire) == handle)
            return slot;
    }
    return NULL;
}

/* NULL if there is none. No other thread may be adding or removing that same handle. */
static inline void *handle_map_find(const handle_map *map, uint64_t handle)
{
    handle_slot *slot = handle_map_slot(map, handle);
    return slot ? atomic_load_explicit(&slot->record, memory_order_acquire) : NULL;
}

/* Makes room for one more entry, so that adding it cannot fail. False when memory runs out. */
bool handle_map_reserve(handle_map *map);
/* Gives room back, whether or not an entry had it. */
void handle_map_unreserve(handle_map *map);
void handle_map_add(handle_map *map, uint64_t handle, void *record);
void handle_map_remove(handle_map *map, uint64_t handle);
/* Walks the records, as a writer. `position` starts at 0. NULL at the end. */
void *handle_map_next(const handle_map *map, size_t *position);

#endif
