/* All that a device keeps for dumping, overriding and watching, and the signals that its parts
 * pass to one another. docs/architecture.md explains the threads, the locks and the lifetimes. */
#ifndef LAYER_LIVE_LIVE_H
#define LAYER_LIVE_LIVE_H

#include "base/exit_guard.h"
#include "bind_targets.h"
#include "state/objects.h"

#include <sys/eventfd.h>

typedef struct live {
    layer_device *device;
    /* A binary from another run would show us no code, and one from this run may hold an override.
     * So the keys of pipeline binaries are this device's alone. */
    uint64_t key_salt;
    exit_guard guard;

    struct shader_store *shaders;
    struct dump *dump; /* each of these is NULL unless its setting is on */
    struct overrides *overrides;
    struct watcher *watcher;
    struct command_store *commands; /* these two when watching */
    struct finder *finder;
    bind_targets targets;

    /* Guards which version of a recipe is the current one, and these two. */
    pthread_mutex_t versions_lock;
    struct version *retired;
    table shared_versions;

    int bell; /* an eventfd that wakes the watching thread, or -1 */
    /* Those that were created while that thread was at work, so that it may have missed them. */
    struct recipe *_Atomic late;
    _Atomic uint32_t round; /* odd while it is at work */
    _Atomic uint32_t saves; /* how often the folder has changed */
    _Atomic uint32_t swaps; /* how often a bind's answer has */
    _Atomic uint32_t tick;  /* a coarse clock, from 1, by which binds are dated */
    atomic_bool urgent;     /* a pipeline that waits for its rebuild has been bound */
    atomic_bool settled;    /* all that command buffers hold has been rebuilt */

    _Atomic uint32_t refreshed_save;
    atomic_bool refresh_is_due;
    atomic_bool refresh_is_explained;
} live;

static inline bool live_is_wanted(const settings *values)
{
    return values->on[SETTING_DUMP_DIR] || values->on[SETTING_OVERRIDE_DIR] ||
           values->on[SETTING_DXVK];
}

static inline bool live_setting(const live *state, setting which)
{
    return device_setting(state->device, which);
}

static inline const char *live_folder(const live *state, setting which)
{
    return state->device->instance->settings.text[which];
}

static inline void live_ring(const live *state)
{
    eventfd_write(state->bell, 1);
}

#endif
