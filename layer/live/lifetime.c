/* Starts and ends a device's dumping, overriding and watching. */
#include "lifetime.h"

#include "base/clock.h"
#include "commands.h"
#include "dump.h"
#include "find/lifetime.h"
#include "overrides.h"
#include "shaders.h"
#include "versions.h"
#include "watch.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    /* The thread that calls exit() may hold a lock, the driver's or ours, that ours wait for. */
    SECONDS_FOR_WATCHER_AT_EXIT = 10,
    SECONDS_FOR_FINDER_AT_EXIT = 2,
    SECONDS_FOR_DUMP_AT_EXIT = 30,
};

static void stop_at_exit(void *user)
{
    live *state = user;
    finder_stop(state->device, SECONDS_FOR_FINDER_AT_EXIT);
    if (state->watcher)
        watcher_stop(state->watcher, SECONDS_FOR_WATCHER_AT_EXIT);
    if (state->dump)
        dump_finish(state->dump, SECONDS_FOR_DUMP_AT_EXIT);
}

VkResult live_start(layer_device *device)
{
    live *state = device->live = calloc(1, sizeof *state);
    if (!state)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    *state = (live){.device = device, .key_salt = now_in_nanoseconds(), .bell = -1, .tick = 1};
    pthread_mutex_init(&state->versions_lock, NULL);
    pthread_mutex_init(&state->targets.lock, NULL);
    bool watches = live_setting(state, SETTING_WATCH);
    if (!(state->shaders = shader_store_create()) ||
        (live_setting(state, SETTING_OVERRIDE_DIR) &&
         !(state->overrides = overrides_create(state))) ||
        (live_setting(state, SETTING_DUMP_DIR) && !(state->dump = dump_create(state))) ||
        (watches && !(state->commands = command_store_create())) ||
        (watches && !(state->watcher = watcher_create(state))) ||
        (watches && finder_start(device) != VK_SUCCESS))
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    if (state->overrides) {
        reporter to = device_reporter(device);
        overrides_scan(state->overrides, &to, NULL);
    }
    if (state->watcher)
        watcher_start(state->watcher);
    if (state->watcher || state->dump)
        exit_guard_add(&state->guard, stop_at_exit, state);
    return VK_SUCCESS;
}

void live_stop(layer_device *device)
{
    live *state = device->live;
    if (!state)
        return;
    exit_guard_remove(&state->guard);
    finder_stop(device, 0);
    if (state->watcher)
        watcher_stop(state->watcher, 0);
    if (state->dump)
        dump_finish(state->dump, 0);
}

void live_free(layer_device *device)
{
    live *state = device->live;
    if (!state)
        return;
    if (state->watcher)
        watcher_destroy(state->watcher);
    if (state->commands)
        command_store_destroy(state->commands);
    finder_free(device);
    versions_free_retired(state, NULL);
    versions_free_shared(state);
    bind_targets_release(&state->targets);
    if (state->dump)
        dump_destroy(state->dump);
    if (state->overrides)
        overrides_destroy(state->overrides);
    if (state->shaders)
        shader_store_destroy(state->shaders);
    if (state->bell >= 0)
        close(state->bell);
    pthread_mutex_destroy(&state->versions_lock);
    free(state);
}
