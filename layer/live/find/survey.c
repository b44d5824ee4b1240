/* Works out, from one frame, how each of its targets lies under the presented picture. */
#include "survey.h"

typedef struct image_use {
    table_entry entry;
    small_extent reach; /* of its viewports */
    uint64_t draws;
    bool has_color;
} image_use;

typedef struct target_sizes {
    small_extent whole;
    small_extent in_use; /* from the top left; this is what the picture shows */
} target_sizes;

typedef struct draw_use {
    table_entry entry;
    target_sizes sizes;
} draw_use;

/* Halving a size rounds it, and some engines round up to whole tiles. */
static bool same_shape(small_extent one, small_extent other)
{
    int64_t left = (int64_t)one.width * other.height;
    int64_t right = (int64_t)other.width * one.height;
    int64_t rounding = one.width + other.width + one.height + other.height;
    return llabs(left - right) <= left / 32 + rounding;
}

static void *find_or_add(survey *own, table *entries, uint64_t key, size_t size)
{
    table_entry *entry = table_find(entries, key);
    if (!entry && (entry = pool_allocate(&own->memory, 1, size))) {
        entry->key = key;
        table_add(entries, entry);
    }
    return entry;
}

/* The levels of an image differ in size. */
static uint64_t image_key(const draw_target *target)
{
    return (uint64_t)target->size.width << 48 | (uint64_t)target->size.height << 32 |
           (target->color ? target->color : target->depth);
}

static uint64_t draw_key(const struct shader_set *shaders, small_extent viewport)
{
    return hash_bytes(&viewport, sizeof viewport, (uintptr_t)shaders);
}

static uint16_t farther(uint16_t reach, uint16_t viewport, uint16_t most)
{
    uint16_t side = viewport < most ? viewport : most;
    return side > reach ? side : reach;
}

static void note_image(survey *own, const draw_run *run)
{
    const draw_target *target = &run->target;
    image_use *image = find_or_add(own, &own->images, image_key(target), sizeof *image);
    if (image) {
        image->reach.width = farther(image->reach.width, run->viewport.width, target->size.width);
        image->reach.height =
            farther(image->reach.height, run->viewport.height, target->size.height);
        image->draws += run->count;
    }
    image_use *depth = target->color && target->depth
                           ? find_or_add(own, &own->images, target->depth, sizeof *depth)
                           : NULL;
    if (depth)
        depth->has_color = true;
}

/* Dynamic resolution draws the whole scene into a corner of a target, and scales that up later. */
static small_extent part_in_use(const survey *own, const draw_target *target, small_extent reach)
{
    bool is_scaled = target->color != PRESENTED_IMAGE && same_shape(reach, own->picture) &&
                     reach.width * 3 >= target->size.width;
    return is_scaled && reach.height ? reach : target->size;
}

static void note_draw(survey *own, uint64_t key, target_sizes sizes)
{
    draw_use *draw = find_or_add(own, &own->draws, key, sizeof *draw);
    if (draw)
        draw->sizes = sizes;
}

/* The size of a viewport that leaves equal bars on two sides of the target; otherwise zero. */
static small_extent between_bars(small_extent corner, small_extent target)
{
    int width = 2 * corner.width - target.width;
    int height = 2 * corner.height - target.height;
    bool has_bars = (width == target.width) != (height == target.height) && width <= target.width &&
                    height <= target.height && 2 * width > target.width &&
                    2 * height > target.height;
    return has_bars ? (small_extent){(uint16_t)width, (uint16_t)height} : (small_extent){0};
}

static void find_inset(survey *own, const run_list *runs)
{
    for (uint32_t i = 0; i < runs->count && !same_shape(own->scene, own->picture); i++) {
        small_extent target = runs->items[i].target.size;
        small_extent inner = between_bars(runs->items[i].viewport, target);
        if (inner.width && same_shape(target, own->picture) && same_shape(inner, own->scene))
            own->inset =
                small_extent_of((uint32_t)inner.width * own->picture.width / target.width,
                                (uint32_t)inner.height * own->picture.height / target.height);
    }
}

void survey_make(survey *made, const run_list *runs, small_extent picture)
{
    *made = (survey){.picture = picture, .scene = picture};
    for (uint32_t i = 0; i < runs->count; i++)
        if (runs->items[i].kind == RUN_DRAWS)
            note_image(made, &runs->items[i]);
    uint64_t most_draws = 0;
    for (uint32_t i = 0; i < runs->count; i++) {
        const draw_run *run = &runs->items[i];
        const image_use *image = (image_use *)table_find(&made->images, image_key(&run->target));
        if (run->kind != RUN_DRAWS || !image)
            continue;
        target_sizes sizes = {run->target.size, part_in_use(made, &run->target, image->reach)};
        note_draw(made, draw_key(run->shaders, run->viewport), sizes);
        note_draw(made, draw_key(NULL, run->viewport), sizes);
        if (run->target.color && image->draws > most_draws) {
            most_draws = image->draws;
            made->scene = sizes.in_use;
        }
    }
    find_inset(made, runs);
}

void survey_release(survey *own)
{
    table_release(&own->images);
    table_release(&own->draws);
    pool_release(&own->memory);
    *own = (survey){0};
}

static target_sizes sizes_of(survey *own, const draw_run *run)
{
    const draw_use *like =
        (draw_use *)table_find(&own->draws, draw_key(run->shaders, run->viewport));
    if (!like)
        like = (draw_use *)table_find(&own->draws, draw_key(NULL, run->viewport));
    small_extent known = run->target.size;
    if (like && (!known.width || same_extent(known, like->sizes.whole)))
        return like->sizes;
    return known.width ? (target_sizes){known, known}
                       : (target_sizes){run->viewport, run->viewport};
}

static box centred(small_extent inner, small_extent outer)
{
    int64_t left = (outer.width - inner.width) / 2;
    int64_t top = (outer.height - inner.height) / 2;
    return (box){left, top, left + inner.width, top + inner.height};
}

/* From the pixel's centre. */
static int64_t scale(int64_t pixel, int64_t from, int64_t to)
{
    return (2 * pixel + 1) * to / (2 * from);
}

target_place survey_place(survey *own, const draw_run *run, uint32_t x, uint32_t y)
{
    target_sizes sizes = sizes_of(own, run);
    small_extent size = sizes.in_use;
    small_extent inner = between_bars(run->viewport, size);
    bool is_inset = own->inset.width && own->inset.height && same_shape(size, own->inset);
    target_place place = {.target = sizes.whole,
                          .screen = centred(inner.width ? inner : size, size),
                          .is_other_shape = !is_inset && !same_shape(size, own->picture),
                          .is_like_scene = same_shape(size, own->scene)};
    box shown = centred(is_inset ? own->inset : own->picture, own->picture);
    if (x >= shown.left && x < shown.right && y >= shown.top && y < shown.bottom) {
        int64_t left = scale(x - shown.left, shown.right - shown.left, size.width);
        int64_t top = scale(y - shown.top, shown.bottom - shown.top, size.height);
        place.pixel = (box){left, top, left + 1, top + 1};
    }
    return place;
}

bool survey_has_color_with(survey *own, uint32_t depth_image)
{
    const image_use *depth = (image_use *)table_find(&own->images, depth_image);
    return depth && depth->has_color;
}
