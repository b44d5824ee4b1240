/* What each command buffer has bound. */
#include "commands.h"

#include "find/recording.h"

#include <stdlib.h>

enum {
    DEEPEST_NESTING = 8
};

/* The program lets one thread at a time use a pool and its command buffers. */
typedef struct command_pool {
    command_buffer *buffers;
} command_pool;

command_store *command_store_create(void)
{
    command_store *store = calloc(1, sizeof *store);
    if (store)
        pthread_mutex_init(&store->lock, NULL);
    return store;
}

static void free_record(command_buffer *doomed)
{
    for (trail_kind kind = 0; kind < TRAIL_COUNT; kind++) {
        for (bind_chunk *chunk = doomed->trails[kind].first, *next; chunk; chunk = next) {
            next = chunk->next;
            free(chunk);
        }
    }
    recording_free(doomed->finding);
    free(doomed);
}

void command_store_destroy(command_store *store)
{
    size_t position = 0;
    for (command_buffer *each; (each = handle_map_next(&store->buffers, &position));)
        free_record(each);
    position = 0;
    for (command_pool *each; (each = handle_map_next(&store->pools, &position));)
        free(each);
    pool_release(&store->buffers.memory);
    pool_release(&store->pools.memory);
    pthread_mutex_destroy(&store->lock);
    free(store);
}

/* ---- Lifetimes ------------------------------------------------------------------------------ */

static void *add_record(handle_map *map, uint64_t handle, size_t size)
{
    void *record = calloc(1, size);
    if (!record || !handle_map_reserve(map)) {
        free(record);
        return NULL;
    }
    handle_map_add(map, handle, record);
    return record;
}

static void remove_record(command_store *store, handle_map *map, uint64_t handle)
{
    pthread_mutex_lock(&store->lock);
    handle_map_remove(map, handle);
    handle_map_unreserve(map);
    pthread_mutex_unlock(&store->lock);
}

void commands_allocated(live *state, const VkCommandBufferAllocateInfo *info,
                        const VkCommandBuffer *handles)
{
    command_store *store = state->commands;
    pthread_mutex_lock(&store->lock);
    command_pool *owner = handle_map_find(&store->pools, HANDLE_BITS(info->commandPool));
    if (!owner)
        owner = add_record(&store->pools, HANDLE_BITS(info->commandPool), sizeof *owner);
    for (uint32_t i = 0; owner && i < info->commandBufferCount; i++) {
        command_buffer *added = add_record(&store->buffers, (uintptr_t)handles[i], sizeof *added);
        if (!added)
            break;
        added->handle = handles[i];
        added->level = info->level;
        added->link = &owner->buffers;
        added->next = owner->buffers;
        if (added->next)
            added->next->link = &added->next;
        owner->buffers = added;
    }
    pthread_mutex_unlock(&store->lock);
}

void commands_free(live *state, command_buffer *doomed)
{
    if (!doomed)
        return;
    remove_record(state->commands, &state->commands->buffers, (uintptr_t)doomed->handle);
    *doomed->link = doomed->next;
    if (doomed->next)
        doomed->next->link = doomed->link;
    free_record(doomed);
}

void commands_reset(command_buffer *own)
{
    if (!own)
        return;
    for (trail *each = own->trails; each < own->trails + TRAIL_COUNT; each++) {
        atomic_store_explicit(&each->count, 0, memory_order_release);
        each->room = 0;
        each->last = NULL;
    }
    atomic_store_explicit(&own->checked_swaps, 0, memory_order_relaxed);
    atomic_store_explicit(&own->was_submitted_stale, false, memory_order_relaxed);
}

void commands_reset_pool(live *state, VkCommandPool handle)
{
    const command_pool *owner = handle_map_find(&state->commands->pools, HANDLE_BITS(handle));
    for (command_buffer *each = owner ? owner->buffers : NULL; each; each = each->next)
        commands_reset(each);
}

void commands_destroy_pool(live *state, VkCommandPool handle)
{
    command_pool *owner = handle_map_find(&state->commands->pools, HANDLE_BITS(handle));
    if (!owner)
        return;
    for (command_buffer *each = owner->buffers, *next; each; each = next) {
        next = each->next;
        commands_free(state, each);
    }
    remove_record(state->commands, &state->commands->pools, HANDLE_BITS(handle));
    free(owner);
}

/* ---- Recording ------------------------------------------------------------------------------ */

static bool extend(trail *path)
{
    bind_chunk *_Atomic *link = path->last ? &path->last->next : &path->first;
    if (!atomic_load_explicit(link, memory_order_relaxed))
        atomic_store_explicit(link, calloc(1, sizeof(bind_chunk)), memory_order_release);
    bind_chunk *next = atomic_load_explicit(link, memory_order_relaxed);
    if (!next)
        return false;
    path->last = next;
    path->room = BINDS_IN_CHUNK;
    return true;
}

static bool note(trail *path, uint64_t own, uint64_t given)
{
    if (!path->room && !extend(path))
        return false;
    noted_bind *added = &path->last->binds[BINDS_IN_CHUNK - path->room--];
    atomic_store_explicit(&added->own, own, memory_order_relaxed);
    atomic_store_explicit(&added->given, given, memory_order_relaxed);
    uint32_t count = atomic_load_explicit(&path->count, memory_order_relaxed) + 1;
    /* Only a version of ours can be freed, so only that needs the full barrier. */
    if (given == own)
        atomic_store_explicit(&path->count, count, memory_order_release);
    else
        atomic_store(&path->count, count);
    return true;
}

void commands_execute(command_buffer *own, VkCommandBuffer secondary)
{
    if (own)
        note(&own->trails[TRAIL_SECONDARIES], (uintptr_t)secondary, (uintptr_t)secondary);
}

static trail_kind trail_of(const bind_target *target)
{
    return target->is_shader ? TRAIL_SHADERS : TRAIL_PIPELINES;
}

static void date_bind(live *state, bind_target *target, uint64_t handle, uint32_t tick)
{
    atomic_store_explicit(&target->last_bound, tick, memory_order_relaxed);
    if (atomic_load_explicit(&target->is_queued, memory_order_relaxed))
        atomic_store(&state->urgent, true);
    const recipe *kept =
        state->dump ? object_find(state->device,
                                  target->is_shader ? OBJECT_SHADER : OBJECT_PIPELINE, handle)
                    : NULL;
    for (uint32_t i = 0; kept && i < kept->use_count; i++) {
        known_shader *known = kept->uses[i].shader;
        if (known && atomic_load_explicit(&known->last_bound, memory_order_relaxed) != tick)
            atomic_store_explicit(&known->last_bound, tick, memory_order_relaxed);
    }
}

/* The version is noted before it is used, and then looked up again. If it is still the current one,
 * whoever retires it will find the note. */
uint64_t commands_bind(live *state, command_buffer *own, bind_target *target, uint64_t handle)
{
    if (!target)
        return handle;
    uint32_t tick = atomic_load_explicit(&state->tick, memory_order_relaxed);
    if (atomic_load_explicit(&target->last_bound, memory_order_relaxed) != tick)
        date_bind(state, target, handle, tick);
    trail_kind kind = trail_of(target);
    for (uint64_t given = atomic_load(&target->running), noted;;) {
        if ((!own || !note(&own->trails[kind], handle, given)) && given != handle)
            atomic_store(&state->commands->has_lost_track, true);
        noted = given;
        if (noted == handle || (given = atomic_load(&target->running)) == noted)
            return noted;
    }
}

/* ---- Reading -------------------------------------------------------------------------------- */

typedef struct trail_reader {
    const bind_chunk *chunk;
    uint32_t left;
    uint32_t at;
    uint64_t own;
    uint64_t given;
} trail_reader;

static trail_reader read_trail(const command_buffer *own, trail_kind kind)
{
    uint32_t count = atomic_load(&own->trails[kind].count);
    return (trail_reader){.chunk = atomic_load(&own->trails[kind].first), .left = count};
}

static bool next_bind(trail_reader *reader)
{
    if (!reader->left)
        return false;
    if (reader->at == BINDS_IN_CHUNK) {
        reader->chunk = atomic_load(&reader->chunk->next);
        reader->at = 0;
    }
    const noted_bind *found = &reader->chunk->binds[reader->at++];
    reader->own = atomic_load_explicit(&found->own, memory_order_relaxed);
    reader->given = atomic_load_explicit(&found->given, memory_order_relaxed);
    reader->left--;
    return true;
}

bool commands_last_bound_ours(const command_buffer *own, const recipe *kept)
{
    if (!atomic_load(&kept->target->has_been_swapped))
        return false;
    bool is_ours = !own;
    for (trail_reader reader = own ? read_trail(own, trail_of(kept->target)) : (trail_reader){0};
         next_bind(&reader);)
        if (reader.own == kept->base.handle)
            is_ours = reader.given != reader.own;
    return is_ours;
}

static bool is_out_of_date(live *state, const command_buffer *own)
{
    for (trail_kind kind = TRAIL_PIPELINES; kind <= TRAIL_SHADERS; kind++) {
        for (trail_reader reader = read_trail(own, kind); next_bind(&reader);) {
            const bind_target *target =
                bind_target_find(&state->targets, kind == TRAIL_SHADERS, reader.own);
            if (target && atomic_load(&target->running) != reader.given)
                return true;
        }
    }
    return false;
}

/* Commands that are recorded for each frame may be out of date once, and never twice. */
static bool submit_nested(live *state, command_buffer *own, uint32_t swaps, unsigned depth)
{
    if (!own || depth > DEEPEST_NESTING)
        return false;
    bool is_stale =
        atomic_load(&own->was_submitted_stale) ||
        (atomic_exchange(&own->checked_swaps, swaps) != swaps && is_out_of_date(state, own));
    bool is_repeated = is_stale && atomic_exchange(&own->was_submitted_stale, true);
    for (trail_reader reader = read_trail(own, TRAIL_SECONDARIES); next_bind(&reader);)
        is_repeated |= submit_nested(state, handle_map_find(&state->commands->buffers, reader.own),
                                     swaps, depth + 1);
    return is_repeated;
}

bool commands_submit(live *state, command_buffer *own)
{
    uint32_t swaps = atomic_load(&state->swaps);
    return swaps && submit_nested(state, own, swaps, 0);
}

static bool find_handles(live *state, table *handles, bool of_ours)
{
    command_store *store = state->commands;
    pthread_mutex_lock(&store->lock);
    size_t position = 0;
    for (const command_buffer *each; (each = handle_map_next(&store->buffers, &position));)
        for (trail_kind kind = TRAIL_PIPELINES; kind <= TRAIL_SHADERS; kind++)
            for (trail_reader reader = read_trail(each, kind); next_bind(&reader);)
                if (!of_ours || reader.given != reader.own)
                    table_mark(handles, of_ours ? reader.given : reader.own);
    pthread_mutex_unlock(&store->lock);
    return !handles->memory.ran_out && !atomic_load(&store->has_lost_track);
}

bool commands_find_bound(live *state, table *handles)
{
    return find_handles(state, handles, false);
}

bool commands_find_held(live *state, table *handles)
{
    return find_handles(state, handles, true);
}
