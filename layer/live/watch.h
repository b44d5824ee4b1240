/* The thread that waits for changes in the override folder, and rebuilds what they call for. */
#ifndef LAYER_LIVE_WATCH_H
#define LAYER_LIVE_WATCH_H

#include "live.h"

/* NULL when memory runs out. */
struct watcher *watcher_create(live *owner);
void watcher_start(struct watcher *watch);
/* Waits for the driver's compile, if one is running, for at most that long; with 0, for ever. */
void watcher_stop(struct watcher *watch, unsigned seconds);
void watcher_destroy(struct watcher *watch);

#endif
