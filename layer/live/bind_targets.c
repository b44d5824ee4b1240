/* What a bind needs to know of a pipeline or a shader object. */
#include "bind_targets.h"

#include <stdlib.h>

enum {
    MOST_IN_TABLE = BIND_TABLE_SLOTS / 2,
    CACHE_LINE = 64,
};

static bind_table *new_table(void)
{
    bind_table *made =
        calloc(1, sizeof *made + CACHE_LINE + BIND_TABLE_SLOTS * sizeof(bind_target));
    if (made)
        made->slots =
            (bind_target *)((char *)(made + 1) + (CACHE_LINE - (uintptr_t)(made + 1) % CACHE_LINE));
    return made;
}

bool bind_targets_reserve(bind_targets *all, bool is_shader)
{
    pthread_mutex_lock(&all->lock);
    bind_table *_Atomic *link = &all->first[is_shader];
    for (size_t full = all->reserved[is_shader] / MOST_IN_TABLE; full; full--)
        link = &(*link)->next;
    if (!*link)
        *link = new_table();
    bool has_room = *link != NULL;
    all->reserved[is_shader] += has_room;
    pthread_mutex_unlock(&all->lock);
    return has_room;
}

bind_target *bind_targets_add(bind_targets *all, const bind_target *filled)
{
    uint64_t handle = filled->handle;
    pthread_mutex_lock(&all->lock);
    bind_table *each = all->first[filled->is_shader];
    while (each->count == MOST_IN_TABLE)
        each = each->next;
    each->count++;
    size_t distance = 0;
    bind_target *slot;
    do
        slot = &each->slots[(handle_first_choice(handle) + distance++) % BIND_TABLE_SLOTS];
    while (slot->handle);
    if (distance > each->reach)
        each->reach = distance;
    slot->running = handle;
    slot->finding = filled->finding;
    slot->last_bound = 0;
    slot->is_queued = slot->has_been_swapped = false;
    slot->is_shader = filled->is_shader;
    slot->sets_rectangles = filled->sets_rectangles;
    slot->handle = handle;
    pthread_mutex_unlock(&all->lock);
    return slot;
}

void bind_targets_remove(bind_targets *all, bool is_shader, bind_target *target)
{
    pthread_mutex_lock(&all->lock);
    all->reserved[is_shader]--;
    for (bind_table *each = all->first[is_shader]; target && each; each = each->next)
        each->count -=
            (uintptr_t)target - (uintptr_t)each->slots < BIND_TABLE_SLOTS * sizeof *target;
    if (target)
        target->handle = 0;
    pthread_mutex_unlock(&all->lock);
}

void bind_targets_release(bind_targets *all)
{
    for (size_t kind = 0; kind < COUNT_OF(all->first); kind++) {
        for (bind_table *each = all->first[kind], *next; each; each = next) {
            next = each->next;
            free(each);
        }
    }
    pthread_mutex_destroy(&all->lock);
}
