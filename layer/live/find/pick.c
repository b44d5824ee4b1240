/* A pick: has draws probed at one pixel until a whole frame was, and reads what passed. */
#include "pick.h"

#include "base/clock.h"
#include "frames.h"
#include "live/refresh.h"

#include <string.h>

/* A program records a few frames ahead. What is still not probed after both of these never will be.
 */
enum {
    FEWEST_FRAMES = 8,
    SHORTEST_TRY_MS = 500,
};

static bool is_all_probed(const frame *seen, uint32_t serial)
{
    for (uint32_t i = 0; i < seen->runs.count; i++)
        if (seen->runs.items[i].kind == RUN_DRAWS && seen->runs.items[i].pick != serial)
            return false;
    return true;
}

/* These two need the lock, which they give up for a while. */
static void learn_from(finder *all, const frame *seen, small_extent picture)
{
    survey targets;
    pthread_mutex_unlock(&all->lock);
    survey_make(&targets, &seen->runs, picture);
    pthread_mutex_lock(&all->lock);
    survey_release(&all->pick.targets);
    all->pick.targets = targets;
}

static wire_outcome wait_for_probed_frame(layer_device *device, small_extent picture,
                                          uint64_t deadline, frame *seen)
{
    finder *all = finder_of(device);
    uint64_t first_frame = all->frames.presented;
    uint64_t began = now_in_nanoseconds();
    for (bool refreshed = false;;) {
        if (!frames_wait_for_present(all, deadline))
            return WIRE_NOT_PRESENTING;
        frame_release(seen);
        if (!frames_copy_last(&all->frames, seen))
            return WIRE_NO_MEMORY;
        if (is_all_probed(seen, all->pick.serial) ||
            (all->frames.presented - first_frame >= FEWEST_FRAMES &&
             now_in_nanoseconds() - began > SHORTEST_TRY_MS * MILLISECOND))
            return WIRE_DONE;
        if (seen->replays && !refreshed) {
            refreshed = true;
            first_frame = all->frames.presented;
            refresh_request(device->live);
        }
        learn_from(all, seen, picture);
    }
}

static wire_outcome read_frame(finder *all, const frame *seen, probed_frame probed,
                               uint64_t deadline, listing *shaders)
{
    uint32_t *samples = malloc((seen->query_count + (size_t)1) * sizeof *samples);
    if (!samples)
        return WIRE_NO_MEMORY;
    memset(samples, UINT8_MAX, seen->query_count * sizeof *samples);
    for (uint32_t i = 0; i < seen->counts.count; i++) {
        const frame_counts *each = &seen->counts.items[i];
        uint32_t count = each->copy->queries.count * QUERIES_IN_BLOCK;
        if (each->first_query + count <= seen->query_count &&
            frames_wait_for_errand(all, each->copy, deadline))
            memcpy(samples + each->first_query, each->copy->bytes, count * sizeof *samples);
    }
    probed.runs = &seen->runs;
    probed.samples = samples;
    probed.query_count = seen->query_count;
    bool is_listed = listing_of_pixel(&probed, shaders);
    free(samples);
    return is_listed ? WIRE_DONE : WIRE_NO_MEMORY;
}

wire_outcome pick_run(layer_device *device, uint32_t x, uint32_t y, listing *shaders)
{
    finder *all = finder_of(device);
    pick_state *pick = &all->pick;
    uint64_t deadline = now_in_nanoseconds() + WIRE_PATIENCE_MS * MILLISECOND;
    frame seen = {0};
    pthread_mutex_lock(&all->lock);
    probed_frame probed = {.pick = ++pick->last_serial, .picture = all->picture.size};
    wire_outcome outcome = WIRE_NO_MEMORY;
    if (!probed.picture.width) {
        outcome = WIRE_NO_SWAPCHAIN;
    } else if (x >= probed.picture.width || y >= probed.picture.height) {
        outcome = WIRE_OUTSIDE;
    } else if (all->picture.is_protected) {
        outcome = WIRE_UNREADABLE;
    } else if (frames_copy_last(&all->frames, &seen)) {
        learn_from(all, &seen, probed.picture);
        pick->x = x;
        pick->y = y;
        pick->serial = probed.pick;
        outcome = wait_for_probed_frame(device, probed.picture, deadline, &seen);
        pick->serial = 0;
        pick->left_probes = true;
        survey_release(&pick->targets);
    }
    pthread_mutex_unlock(&all->lock);
    if (outcome == WIRE_DONE)
        outcome = read_frame(all, &seen, probed, deadline, shaders);
    frame_release(&seen);
    return outcome;
}
