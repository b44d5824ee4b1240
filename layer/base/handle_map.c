/* A map from handles to records that is searched with no lock. Its writers take turns. */
#include "handle_map.h"

enum {
    FEWEST_SLOTS = 16
};

static void place(handle_slots *slots, uint64_t handle, void *record)
{
    size_t first = handle_first_choice(handle);
    size_t distance = 0;
    while (slots->at[(first + distance) & slots->mask].handle)
        distance++;
    if (distance >= slots->reach)
        slots->reach = distance + 1;
    handle_slot *slot = &slots->at[(first + distance) & slots->mask];
    atomic_store_explicit(&slot->record, record, memory_order_release);
    atomic_store_explicit(&slot->handle, handle, memory_order_release);
}

bool handle_map_reserve(handle_map *map)
{
    const handle_slots *old = map->slots;
    size_t old_count = old ? old->mask + 1 : 0;
    if (map->reserved >= old_count / 2) {
        size_t count = old ? 2 * old_count : FEWEST_SLOTS;
        handle_slots *slots =
            pool_allocate(&map->memory, 1, sizeof *slots + count * sizeof(handle_slot));
        if (!slots)
            return false;
        slots->mask = count - 1;
        for (size_t i = 0; i < old_count; i++)
            if (old->at[i].handle)
                place(slots, old->at[i].handle, old->at[i].record);
        map->slots = slots;
    }
    map->reserved++;
    return true;
}

void handle_map_unreserve(handle_map *map)
{
    map->reserved--;
}

void handle_map_add(handle_map *map, uint64_t handle, void *record)
{
    place(map->slots, handle, record);
}

void handle_map_remove(handle_map *map, uint64_t handle)
{
    handle_slot *slot = handle_map_slot(map, handle);
    if (slot)
        atomic_store_explicit(&slot->handle, 0, memory_order_release);
}

void *handle_map_next(const handle_map *map, size_t *position)
{
    const handle_slots *slots = map->slots;
    while (slots && *position <= slots->mask) {
        const handle_slot *slot = &slots->at[(*position)++];
        if (slot->handle)
            return slot->record;
    }
    return NULL;
}
