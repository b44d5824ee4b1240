/* Probes a draw by splitting it: one piece for the pixel, inside an occlusion query, and others for
 * what lies around it. Each pixel is still drawn once, so the picture does not change.
 *
 *     split_begin(&pieces, own, 1, vertices);
 *     while (split_next(&pieces))
 *         draw();
 */
#ifndef LAYER_LIVE_FIND_SPLIT_H
#define LAYER_LIVE_FIND_SPLIT_H

#include "recording.h"
#include "survey.h"

enum {
    MOST_POINTS = 1 + CORNER_COUNT,
    /* The points, what is left of each and of its three rows, and the bands between those. */
    MOST_PIECES = 2 * MOST_POINTS + 3 + 4,
};

typedef struct split {
    recording *own;
    box pieces[MOST_PIECES]; /* the points come first */
    uint32_t point_count;    /* 0 if the draw stays whole */
    uint32_t piece_count;
    uint32_t next_piece;
    uint32_t scissor_count;
    bool with_count;
    bool counts_rest; /* in one more query, for a query of the program's */
    uint32_t query;   /* the next, or the running one, in the recording's own block */
} split;

/* `vertices` is the number of all instances together, or 0 if only the device knows. */
void split_begin(split *pieces, recording *own, uint32_t draws, uint64_t vertices);
bool split_next(split *pieces);

#endif
