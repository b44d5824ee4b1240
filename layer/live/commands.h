/* What each command buffer has bound, so that an old version is freed only when none holds it, what
 * is in use is rebuilt first, and commands that are submitted again and again can be told. */
#ifndef LAYER_LIVE_COMMANDS_H
#define LAYER_LIVE_COMMANDS_H

#include "recipe.h"

enum {
    BINDS_IN_CHUNK = 127
};

typedef struct noted_bind {
    _Atomic uint64_t own; /* the handle that the program named */
    _Atomic uint64_t given;
} noted_bind;

typedef struct bind_chunk {
    noted_bind binds[BINDS_IN_CHUNK];
    struct bind_chunk *_Atomic next;
} bind_chunk;

/* The recording thread adds to it with no lock, while the watching thread may read it. Its chunks
 * stay until the command buffer is freed. */
typedef struct trail {
    _Atomic uint32_t count;
    uint32_t room; /* left in `last` */
    bind_chunk *last;
    bind_chunk *_Atomic first;
} trail;

typedef enum trail_kind {
    TRAIL_PIPELINES,
    TRAIL_SHADERS,
    TRAIL_SECONDARIES, /* of which only `own` counts */
    TRAIL_COUNT
} trail_kind;

typedef struct command_buffer {
    trail trails[TRAIL_COUNT];
    void *finding;
    VkCommandBuffer handle;
    VkCommandBufferLevel level;
    struct command_buffer *next; /* in its pool */
    struct command_buffer **link;
    /* Several threads may submit it at once. */
    _Atomic uint32_t checked_swaps;
    atomic_bool was_submitted_stale;
} command_buffer;

typedef struct command_store {
    pthread_mutex_t lock; /* for changing or walking the maps */
    handle_map buffers;
    handle_map pools;
    atomic_bool has_lost_track; /* a bind could not be noted, so no old version may be freed */
} command_store;

/* NULL when memory runs out. */
command_store *command_store_create(void);
void command_store_destroy(command_store *store);

/* Takes no lock. NULL if there was no memory for its record. */
static inline command_buffer *command_buffer_of(const layer_device *device, VkCommandBuffer handle)
{
    return handle_map_find(&device->live->commands->buffers, (uintptr_t)handle);
}

/* These follow the program's calls. Those that take a record take NULL too. */
void commands_allocated(live *state, const VkCommandBufferAllocateInfo *info,
                        const VkCommandBuffer *handles);
void commands_free(live *state, command_buffer *doomed);
void commands_reset(command_buffer *own);
void commands_reset_pool(live *state, VkCommandPool handle);
void commands_destroy_pool(live *state, VkCommandPool handle);
void commands_execute(command_buffer *own, VkCommandBuffer secondary);
/* Returns the handle that the driver is to get. `target` may be NULL. It takes no lock. */
uint64_t commands_bind(live *state, command_buffer *own, bind_target *target, uint64_t handle);
/* Whether its last bind of that recipe got a version of ours. */
bool commands_last_bound_ours(const command_buffer *own, const recipe *kept);
/* Returns whether the same recording has been submitted before with a version that is out of date.
 */
bool commands_submit(live *state, command_buffer *own);

/* Each adds to a set: the program's handles that are bound anywhere, or the driver's of our own
 * versions. False if some may be missing. */
bool commands_find_bound(live *state, table *handles);
bool commands_find_held(live *state, table *handles);

#endif
