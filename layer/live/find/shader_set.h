/* What finding needs to know of a pipeline or a shader object. It outlives them, since a frame may.
 */
#ifndef LAYER_LIVE_FIND_SHADER_SET_H
#define LAYER_LIVE_FIND_SHADER_SET_H

#include "live/known_shader.h"
#include "run.h"
#include "state/device.h"

#include <pthread.h>

enum {
    MOST_SCISSORS = 16
};

typedef enum scissor_source {
    SCISSOR_FIXED,       /* or there is none */
    SCISSOR_OF_PIPELINE, /* dynamic only to the driver: the layer sets it at each bind */
    SCISSOR_DYNAMIC,
    SCISSOR_WITH_COUNT,
} scissor_source;

typedef struct raster_state {
    scissor_source scissor_source;
    uint32_t scissor_count;
    VkRect2D scissors[MOST_SCISSORS]; /* for SCISSOR_OF_PIPELINE */
    small_extent viewport;            /* zero if it is dynamic */
} raster_state;

typedef struct set_member {
    const known_shader *known;
    scl_stage stage;
} set_member;

typedef struct shader_set {
    table_entry entry;
    const raster_state *raster; /* NULL if it has no say in that */
    bool has_fragment;
    bool counts_vertices; /* by atomics before the rasteriser, so a draw cannot be repeated */
    uint32_t count;
    set_member members[]; /* in order of stage */
} shader_set;

typedef struct shader_set_store {
    pthread_mutex_t lock;
    table sets;
    table rasters;
    pool memory;
} shader_set_store;

/* `raster` may be NULL. Equal sets are one set. NULL without memory. */
const shader_set *shader_set_make(shader_set_store *store, const shader_use *uses, uint32_t count,
                                  const raster_state *raster);
void shader_set_store_release(shader_set_store *store);

/* A pick must be able to set any draw's scissor, and has no time to compile pipelines. So this
 * makes a static one dynamic in `info`. Returns false if the pipeline has no such state. */
bool raster_state_take(layer_device *device, VkGraphicsPipelineCreateInfo *info, pool *scratch,
                       raster_state *taken);

small_extent viewport_corner(const VkViewport *viewport);

#endif
