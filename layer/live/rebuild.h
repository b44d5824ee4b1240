/* Builds one pipeline or shader object again, if its overrides or its libraries have changed. */
#ifndef LAYER_LIVE_REBUILD_H
#define LAYER_LIVE_REBUILD_H

#include "recipe.h"

/* The watching thread's own. */
typedef struct rebuilder {
    live *state;
    reporter to;
    table announced;      /* since the queue was last empty */
    uint32_t build_count; /* since the folder last changed */
} rebuilder;

bool rebuild_is_due(const rebuilder *work, const recipe *kept);
/* Does its libraries first. */
void rebuild(rebuilder *work, recipe *kept);

#endif
