/* What a bind needs to know of a pipeline or a shader object. */
#include "bind_targets.h"

enum {
    TARGETS_IN_BLOCK = 1024,
    CACHE_LINE = 64,
};

static void give_back(bind_targets *all, bind_target *target)
{
    target->next_free = all->free;
    all->free = target;
}

static void add_block(bind_targets *all)
{
    char *bytes =
        pool_allocate(&all->blocks, 1, TARGETS_IN_BLOCK * sizeof(bind_target) + CACHE_LINE);
    if (!bytes)
        return;
    bind_target *block = (bind_target *)(bytes + (CACHE_LINE - (uintptr_t)bytes % CACHE_LINE));
    for (size_t i = TARGETS_IN_BLOCK; i--;)
        give_back(all, &block[i]);
}

bind_target *bind_target_new(bind_targets *all, bool is_shader)
{
    pthread_mutex_lock(&all->lock);
    if (!all->free)
        add_block(all);
    bind_target *target =
        all->free && handle_map_reserve(&all->by_handle[is_shader]) ? all->free : NULL;
    if (target) {
        all->free = target->next_free;
        *target = (bind_target){.is_shader = is_shader};
    }
    pthread_mutex_unlock(&all->lock);
    return target;
}

/* As with the records, the first of several objects with one handle serves for them all. */
void bind_target_publish(bind_targets *all, bind_target *target, uint64_t handle)
{
    atomic_store(&target->running, handle);
    pthread_mutex_lock(&all->lock);
    if (!bind_target_find(all, target->is_shader, handle))
        handle_map_add(&all->by_handle[target->is_shader], handle, target);
    pthread_mutex_unlock(&all->lock);
}

void bind_target_free(bind_targets *all, bind_target *target, uint64_t handle)
{
    handle_map *map = &all->by_handle[target->is_shader];
    pthread_mutex_lock(&all->lock);
    if (handle_map_find(map, handle) == target)
        handle_map_remove(map, handle);
    handle_map_unreserve(map);
    give_back(all, target);
    pthread_mutex_unlock(&all->lock);
}

void bind_targets_release(bind_targets *all)
{
    pool_release(&all->by_handle[0].memory);
    pool_release(&all->by_handle[1].memory);
    pool_release(&all->blocks);
    pthread_mutex_destroy(&all->lock);
}
