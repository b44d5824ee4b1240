/* The thread that waits for changes in the override folder. */
#ifndef LAYER_LIVE_WATCH_H
#define LAYER_LIVE_WATCH_H

#include "layer.h"

typedef struct watcher {
    pthread_t thread;
    bool running;
    int changes; /* inotify, or -1 */
    int bell;    /* an eventfd, or -1 */
    atomic_bool stopping;
    _Atomic uint64_t round; /* odd while the thread rebuilds */
    _Atomic uint64_t last_serial;

    atomic_bool ever_swapped;
    atomic_bool rebound;       /* the program has bound something that the last edit changed */
    atomic_int acquires_to_go; /* until a program that has not is prompted; 0 when none is due */
} watcher;

/* NULL when memory runs out. */
watcher *watcher_create(void);
void watcher_start(layer_device *device);
/* Asks for the pipelines to be looked over, although no file has changed. */
void watcher_ring(watcher *watch);
void watcher_stop(watcher *watch);
void watcher_destroy(watcher *watch);

#endif
