/* Probes a draw by splitting it with the scissor. */
#include "split.h"

#include "occlusion.h"

enum {
    /* A full-screen pass is one triangle or two. */
    MOST_FULL_SCREEN_VERTICES = 6,
    NARROWEST_WITH_CORNERS = 4,
};

static int64_t clamp(int64_t value, int64_t least, int64_t most)
{
    return value < least ? least : value > most ? most : value;
}

static VkRect2D cut(VkRect2D scissor, box piece)
{
    int64_t right = scissor.offset.x + (int64_t)scissor.extent.width;
    int64_t bottom = scissor.offset.y + (int64_t)scissor.extent.height;
    int64_t left = clamp(piece.left, scissor.offset.x, right);
    int64_t top = clamp(piece.top, scissor.offset.y, bottom);
    return (VkRect2D){{(int32_t)left, (int32_t)top},
                      {(uint32_t)(clamp(piece.right, left, right) - left),
                       (uint32_t)(clamp(piece.bottom, top, bottom) - top)}};
}

static bool is_drawn(const split *pieces, box piece)
{
    for (uint32_t i = 0; i < pieces->scissor_count; i++) {
        VkExtent2D left = cut(pieces->own->now.scissors[i], piece).extent;
        if (left.width && left.height)
            return true;
    }
    return false;
}

static bool add_piece(split *pieces, box piece)
{
    bool drawn = is_drawn(pieces, piece);
    if (drawn)
        pieces->pieces[pieces->piece_count++] = piece;
    return drawn;
}

static box point(int64_t x, int64_t y)
{
    return (box){x, y, x + 1, y + 1};
}

/* Adds all four or none. One that is the pixel itself gives way to its neighbour. */
static bool add_corners(split *pieces, box screen)
{
    if (screen.right - screen.left < NARROWEST_WITH_CORNERS ||
        screen.bottom - screen.top < NARROWEST_WITH_CORNERS)
        return false;
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        int64_t x = corner & 1 ? screen.right - 1 : screen.left;
        int64_t y = corner & 2 ? screen.bottom - 1 : screen.top;
        if (x == pieces->pieces[0].left && y == pieces->pieces[0].top)
            x += corner & 1 ? -1 : 1;
        if (!add_piece(pieces, point(x, y))) {
            pieces->piece_count = 1;
            return false;
        }
    }
    return true;
}

static int in_reading_order(const void *left, const void *right)
{
    const box *one = left;
    const box *other = right;
    return (int)(one->top != other->top ? one->top - other->top : one->left - other->left);
}

static void add_all_but_points(split *pieces)
{
    box points[MOST_POINTS];
    uint32_t count = pieces->point_count;
    for (uint32_t i = 0; i < count; i++)
        points[i] = pieces->pieces[i];
    qsort(points, count, sizeof *points, in_reading_order);
    for (uint32_t i = 0; i < count; i++) {
        box at = points[i];
        bool starts_row = i == 0 || points[i - 1].top != at.top;
        if (starts_row)
            add_piece(pieces, (box){0, i ? points[i - 1].bottom : 0, INT32_MAX, at.top});
        add_piece(pieces, (box){starts_row ? 0 : points[i - 1].right, at.top, at.left, at.bottom});
        if (i + 1 == count || points[i + 1].top != at.top)
            add_piece(pieces, (box){at.right, at.top, INT32_MAX, at.bottom});
    }
    add_piece(pieces, (box){0, points[count - 1].bottom, INT32_MAX, INT32_MAX});
}

/* False if the scissor is not known, or is not the layer's to set. */
static bool read_scissors(split *pieces)
{
    const recording_state *now = &pieces->own->now;
    const raster_state *raster = now->pipeline ? now->pipeline->raster : NULL;
    if (now->pipeline && (!raster || raster->scissor_source == SCISSOR_FIXED))
        return false;
    pieces->with_count = !raster || raster->scissor_source == SCISSOR_WITH_COUNT;
    pieces->scissor_count = pieces->with_count ? now->scissor_count : raster->scissor_count;
    return now->scissor_count && pieces->scissor_count <= MOST_SCISSORS;
}

static bool can_repeat(const recording_state *now)
{
    for (int i = 0; !now->pipeline && i < GRAPHICS_STAGES; i++)
        if (now->objects[i] && now->objects[i]->counts_vertices)
            return false;
    return !now->feeds_back && !(now->pipeline && now->pipeline->counts_vertices);
}

static probe_result plan_pieces(split *pieces, const target_place *place, uint64_t vertices)
{
    const recording *own = pieces->own;
    if (!own->now.pass.views || !read_scissors(pieces))
        return PROBE_IMPOSSIBLE;
    if (!add_piece(pieces, place->pixel))
        return PROBE_ELSEWHERE;
    if (!can_repeat(&own->now) || own->now.query == QUERY_RUNNING ||
        !recording_may_use_queries(own))
        return PROBE_IMPOSSIBLE;
    bool has_corners = vertices <= MOST_FULL_SCREEN_VERTICES && add_corners(pieces, place->screen);
    pieces->point_count = pieces->piece_count;
    add_all_but_points(pieces);
    return has_corners ? PROBE_CORNERS : PROBE_PIXEL;
}

static bool take_queries(split *pieces, uint32_t count)
{
    recording *own = pieces->own;
    if (!own->now.own_block || own->now.own_block->used + count > QUERIES_IN_BLOCK) {
        if (!queries_add_block(own->device, &own->queries))
            return false;
        own->now.own_block = own->queries.items[own->queries.count - 1];
    }
    pieces->query = own->now.own_block->used;
    own->now.own_block->used += count;
    return true;
}

/* Returns the serial number of the pick, or 0 if there is none. */
static uint32_t find_place(layer_device *device, const draw_run *run, target_place *place)
{
    pick_state *pick = &finder_of(device)->pick;
    pthread_mutex_lock(&finder_of(device)->lock);
    uint32_t serial = pick->serial;
    if (serial)
        *place = survey_place(&pick->targets, run, pick->x, pick->y);
    pthread_mutex_unlock(&finder_of(device)->lock);
    return serial;
}

void split_begin(split *pieces, recording *own, uint32_t draws, uint64_t vertices)
{
    *pieces = (split){.own = own};
    draw_run unlisted = {0};
    draw_run *run = recording_start_run(own, draws);
    target_place place;
    if (!run)
        run = &unlisted;
    else if (!occlusion_would_take_over(own))
        run->pick = find_place(own->device, run, &place);
    if (run->pick) {
        run->target.size = place.target;
        run->views = own->now.pass.views;
        run->probe = (uint8_t)plan_pieces(pieces, &place, vertices);
    }
    if (!pieces->point_count)
        pieces->piece_count = 1;
    pieces->counts_rest = own->now.query == QUERY_TAKEN_OVER && own->now.pass.views &&
                          pieces->piece_count > pieces->point_count;
    uint32_t queries = (pieces->point_count + pieces->counts_rest) * own->now.pass.views;
    if (queries && take_queries(pieces, queries)) {
        run->first_query = (own->queries.count - 1) * QUERIES_IN_BLOCK + pieces->query;
    } else if (queries) {
        *pieces = (split){.own = own, .piece_count = 1};
        run->probe = PROBE_IMPOSSIBLE;
    }
}

static void set_scissors(const split *pieces, box piece)
{
    const recording *own = pieces->own;
    const device_functions *next = &own->device->next;
    VkRect2D scissors[MOST_SCISSORS];
    for (uint32_t i = 0; i < pieces->scissor_count; i++)
        scissors[i] = cut(own->now.scissors[i], piece);
    if (!pieces->with_count)
        next->CmdSetScissor(own->handle, 0, pieces->scissor_count, scissors);
    else if (next->CmdSetScissorWithCountEXT)
        next->CmdSetScissorWithCountEXT(own->handle, pieces->scissor_count, scissors);
    else
        next->CmdSetScissorWithCount(own->handle, pieces->scissor_count, scissors);
}

bool split_next(split *pieces)
{
    const recording *own = pieces->own;
    const device_functions *next = &own->device->next;
    uint32_t piece = pieces->next_piece++;
    bool is_over = piece == pieces->piece_count;
    if ((piece && piece <= pieces->point_count) || (is_over && pieces->counts_rest)) {
        next->CmdEndQuery(own->handle, own->now.own_block->pool, pieces->query);
        pieces->query += own->now.pass.views;
    }
    if (pieces->point_count)
        set_scissors(pieces, is_over ? (box){INT32_MIN, INT32_MIN, INT64_MAX, INT64_MAX}
                                     : pieces->pieces[piece]);
    if (piece < pieces->point_count || (piece == pieces->point_count && pieces->counts_rest))
        next->CmdBeginQuery(own->handle, own->now.own_block->pool, pieces->query,
                            own->now.query == QUERY_TAKEN_OVER ? own->now.query_flags : 0);
    return !is_over;
}
