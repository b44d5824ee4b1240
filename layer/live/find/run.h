/* A run: draws that follow one another with the same shaders, target and viewport. Command buffers
 * and frames are kept as lists of runs. */
#ifndef LAYER_LIVE_FIND_RUN_H
#define LAYER_LIVE_FIND_RUN_H

#include "vector.h"

typedef struct small_extent {
    uint16_t width;
    uint16_t height;
} small_extent;

/* An image is named by a number that is never used again. */
#define PRESENTED_IMAGE UINT32_MAX /* any of a swapchain's */

typedef struct draw_target {
    small_extent size; /* a secondary buffer's is known only when it is executed */
    uint32_t color;    /* its first such image, or 0 */
    uint32_t depth;
} draw_target;

typedef enum run_kind {
    RUN_DRAWS,
    RUN_DISPATCHES,
    RUN_COMPANION, /* only names one more shader object for the next run */
} run_kind;

typedef enum probe_result {
    PROBE_ELSEWHERE,  /* the scissor leaves the pixel out */
    PROBE_IMPOSSIBLE, /* the draw cannot be split, or a query cannot be made */
    PROBE_PIXEL,      /* one query for each view tells of the pixel */
    PROBE_CORNERS,    /* and then as many tell of each corner of the target */
} probe_result;

enum {
    CORNER_COUNT = 4
};

typedef struct draw_run {
    const struct shader_set *shaders;
    draw_target target;
    small_extent viewport; /* its far corner */
    uint32_t count;
    uint8_t kind; /* a run_kind */

    /* A draw that is recorded during a pick is a run by itself. */
    uint8_t probe; /* a probe_result */
    uint8_t views;
    uint32_t pick; /* its serial number, or 0 */
    uint32_t first_query;
} draw_run;

typedef VECTOR(draw_run) run_list;

static inline small_extent small_extent_of(uint32_t width, uint32_t height)
{
    return (small_extent){(uint16_t)(width < UINT16_MAX ? width : UINT16_MAX),
                          (uint16_t)(height < UINT16_MAX ? height : UINT16_MAX)};
}

static inline bool same_extent(small_extent one, small_extent other)
{
    return one.width == other.width && one.height == other.height;
}

#endif
