/* Turns a frame into the list of shaders that a client gets. */
#include "listing.h"

#include "shader_set.h"
#include "survey.h"

#include <stdio.h>

typedef struct line {
    table_entry entry;
    uint32_t index;
    uint32_t last_run; /* from 1: a set may hold two modules of one shader */
} line;

typedef struct lister {
    listing *shaders;
    table lines;
    bool ran_out;
} lister;

static wire_shader *line_for(lister *to, const set_member *used, uint32_t run_index)
{
    uint64_t hash = used->known->hash;
    uint64_t key = hash_bytes(&hash, sizeof hash, (uint64_t)used->stage);
    line *known = (line *)table_find(&to->lines, key);
    if (!known) {
        known = POOL_NEW(&to->lines.memory, line, 1);
        wire_shader *added = known ? VECTOR_EXTEND(*to->shaders, 1) : NULL;
        if (!added) {
            to->ran_out = true;
            return NULL;
        }
        *added = (wire_shader){.hash = hash, .marks = UINT32_MAX};
        snprintf(added->stage, sizeof added->stage, "%s", scl_stage_extension(used->stage));
        snprintf(added->name, sizeof added->name, "%s", known_shader_name(used->known));
        *known = (line){{.key = key}, to->shaders->count - 1, 0};
        table_add(&to->lines, &known->entry);
    }
    if (known->last_run == run_index + 1)
        return NULL;
    known->last_run = run_index + 1;
    return &to->shaders->items[known->index];
}

static uint32_t area(uint32_t width, uint32_t height)
{
    return width * height;
}

/* A shader keeps the marks that all of its draws have. Returns the line of the fragment shader,
 * or else of another, or -1. */
static int64_t add_run(lister *to, const run_list *runs, uint32_t index, uint32_t marks)
{
    const draw_run *run = &runs->items[index];
    const draw_run *first = run;
    while (first > runs->items && first[-1].kind == RUN_COMPANION)
        first--;
    int64_t chief = -1;
    for (const draw_run *part = first; part <= run; part++) {
        for (uint32_t i = 0; i < part->shaders->count; i++) {
            wire_shader *listed = line_for(to, &part->shaders->members[i], index);
            if (!listed)
                continue;
            listed->draws += run->count;
            listed->marks &= marks;
            small_extent size = run->target.size;
            if (area(size.width, size.height) > area(listed->width, listed->height)) {
                listed->width = size.width;
                listed->height = size.height;
            }
            if (chief < 0 || part->shaders->members[i].stage == SCL_STAGE_FRAGMENT)
                chief = listed - to->shaders->items;
        }
    }
    return chief;
}

static bool is_depth_only(const draw_run *run)
{
    return run->kind == RUN_DRAWS && run->target.depth &&
           (!run->target.color || !run->shaders->has_fragment);
}

bool listing_of_frame(const run_list *runs, listing *shaders)
{
    lister to = {.shaders = shaders};
    for (uint32_t i = 0; i < runs->count; i++)
        if (runs->items[i].kind != RUN_COMPANION && runs->items[i].count)
            add_run(&to, runs, i, is_depth_only(&runs->items[i]) ? WIRE_DEPTH_ONLY : 0);
    table_release(&to.lines);
    return !to.ran_out;
}

/* ---- One pixel ------------------------------------------------------------------------------ */

typedef enum passage {
    MISSED,
    PASSED,
    UNKNOWN,
} passage;

/* Point 0 is the pixel, and the corners follow. */
static passage passage_at(const probed_frame *probed, const draw_run *run, uint32_t point)
{
    for (uint32_t view = 0; view < run->views; view++) {
        uint32_t query = run->first_query + point * run->views + view;
        if (query >= probed->query_count || probed->samples[query] == UINT32_MAX)
            return UNKNOWN;
        if (probed->samples[query])
            return PASSED;
    }
    return MISSED;
}

static passage passage_of(const probed_frame *probed, const draw_run *run)
{
    if (run->pick != probed->pick || run->probe == PROBE_IMPOSSIBLE)
        return run->shaders->has_fragment ? UNKNOWN : MISSED;
    return run->probe == PROBE_ELSEWHERE ? MISSED : passage_at(probed, run, 0);
}

static bool fills_screen(const probed_frame *probed, const draw_run *run)
{
    bool fills = run->probe == PROBE_CORNERS;
    for (uint32_t corner = 1; fills && corner <= CORNER_COUNT; corner++)
        fills = passage_at(probed, run, corner) == PASSED;
    return fills;
}

/* What is seen at a pixel was drawn last, but for post-processing. Where there is nothing else, the
 * first full-screen pass is the background. */
typedef enum likelihood {
    UNLIKELY,
    OF_OTHER_SHAPE,
    BACKGROUND,
    OBJECT,
} likelihood;

static likelihood likelihood_of(uint32_t marks, bool is_in_scene)
{
    if (marks & (WIRE_UNTESTED | WIRE_DEPTH_ONLY))
        return UNLIKELY;
    if (marks & WIRE_OTHER_SHAPE && !is_in_scene)
        return OF_OTHER_SHAPE;
    return marks & WIRE_FULL_SCREEN ? BACKGROUND : OBJECT;
}

bool listing_of_pixel(const probed_frame *probed, listing *shaders)
{
    lister to = {.shaders = shaders};
    survey targets;
    survey_make(&targets, probed->runs, probed->picture);
    likelihood best = UNLIKELY;
    int64_t likeliest = -1;
    for (uint32_t i = 0; i < probed->runs->count; i++) {
        const draw_run *run = &probed->runs->items[i];
        passage result = run->kind == RUN_DRAWS && run->count ? passage_of(probed, run) : MISSED;
        bool is_shadow = !run->target.color && run->target.depth &&
                         !survey_has_color_with(&targets, run->target.depth);
        if (result == MISSED || is_shadow)
            continue;
        target_place place = survey_place(&targets, run, 0, 0);
        uint32_t marks = (is_depth_only(run) ? WIRE_DEPTH_ONLY : 0) |
                         (result == UNKNOWN ? WIRE_UNTESTED : 0) |
                         (result == PASSED && fills_screen(probed, run) ? WIRE_FULL_SCREEN : 0) |
                         (place.is_other_shape ? WIRE_OTHER_SHAPE : 0);
        int64_t chief = add_run(&to, probed->runs, i, marks);
        likelihood own = likelihood_of(marks, place.is_like_scene);
        if (chief >= 0 && (own > best || (own == best && own != BACKGROUND && own != UNLIKELY))) {
            best = own;
            likeliest = chief;
        }
    }
    if (likeliest >= 0)
        shaders->items[likeliest].marks |= WIRE_LIKELIEST;
    survey_release(&targets);
    table_release(&to.lines);
    return !to.ran_out;
}
