/* Works out, from one frame, how each of its targets lies under the presented picture. */
#ifndef LAYER_LIVE_FIND_SURVEY_H
#define LAYER_LIVE_FIND_SURVEY_H

#include "base/table.h"
#include "run.h"

/* All zero is an empty one. */
typedef struct survey {
    small_extent picture;
    small_extent scene; /* the part in use of the colour target with the most draws */
    small_extent inset; /* the middle of the picture, if other targets are shown between bars */
    table images;
    table draws;
    pool memory;
} survey;

/* Without memory it just knows less. */
void survey_make(survey *made, const run_list *runs, small_extent picture);
void survey_release(survey *own);

typedef struct box {
    int64_t left, top, right, bottom;
} box;

typedef struct target_place {
    small_extent target; /* where the run does not know it, that of a draw like it */
    box screen;          /* the part of the target that a full-screen pass would cover */
    box pixel;           /* empty if the target does not lie under it */
    bool is_other_shape; /* than the picture, or its part between black bars */
    bool is_like_scene;
} target_place;

/* Finds a pixel of the picture in the run's target. */
target_place survey_place(survey *own, const draw_run *run, uint32_t x, uint32_t y);
/* Whether a depth image also served a pass with colour, as a shadow map does not. */
bool survey_has_color_with(survey *own, uint32_t depth_image);

#endif
