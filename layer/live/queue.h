/* The order in which the watching thread rebuilds: what is being drawn, then what command buffers
 * hold, and then the rest by when it was last bound. */
#ifndef LAYER_LIVE_QUEUE_H
#define LAYER_LIVE_QUEUE_H

#include "rebuild.h"

typedef struct rebuild_queue {
    rebuilder work;
    struct queued *items; /* the most urgent is the last; each holds its recipe */
    size_t count;
    size_t capacity;
    bool must_fill_again; /* memory ran out for the last fill */
} rebuild_queue;

/* Starts again from all recipes, after a change in the folder. */
void queue_fill(rebuild_queue *queue);
/* Rebuilds the most urgent one. False if there was none. */
bool queue_step(rebuild_queue *queue);
void queue_release(rebuild_queue *queue);

#endif
