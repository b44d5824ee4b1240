/* Turns a frame into the list of shaders that a client gets. */
#ifndef LAYER_LIVE_FIND_LISTING_H
#define LAYER_LIVE_FIND_LISTING_H

#include "protocol.h"
#include "run.h"

typedef VECTOR(wire_shader) listing;

typedef struct probed_frame {
    const run_list *runs;
    uint32_t pick;
    const uint32_t *samples; /* for each query; all ones where it could not be read */
    uint32_t query_count;
    small_extent picture;
} probed_frame;

/* False without memory. The caller frees the items either way. */
bool listing_of_frame(const run_list *runs, listing *shaders);
bool listing_of_pixel(const probed_frame *probed, listing *shaders);

#endif
