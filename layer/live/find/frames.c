/* Gathers what is submitted into frames. */
#include "frames.h"

#include "base/clock.h"
#include "live/refresh.h"
#include "occlusion.h"

#include <string.h>

enum {
    /* A program that has not presented for so long has its submissions cut into spans instead. */
    PRESENTING_MS = 2000,
    SPAN_MS = 500,
    MOST_RUNS_IN_SPAN = 1 << 16,
    MOST_RUNS_IN_FRAME = 1 << 20,
    LONGEST_FRAME_MS = 4000,
    WAIT_STEP_MS = 50,
};

static void empty(frame *own)
{
    for (uint32_t i = 0; i < own->counts.count; i++)
        errand_drop(own->counts.items[i].copy);
    own->runs.count = own->counts.count = own->query_count = 0;
    own->replays = false;
}

void frame_release(frame *own)
{
    empty(own);
    free(own->runs.items);
    free(own->counts.items);
    *own = (frame){0};
}

static void end_frame(frame_history *history, uint64_t now)
{
    frame spare = history->last;
    empty(&spare);
    spare.began = now;
    history->last = history->current;
    history->current = spare;
}

void frames_present(frame_history *history)
{
    history->present_at = now_in_nanoseconds();
    history->presented++;
    end_frame(history, history->present_at);
}

static bool is_presenting(const frame_history *history, uint64_t now)
{
    return history->presented && now - history->present_at < PRESENTING_MS * MILLISECOND;
}

static bool add_runs(frame *to, const run_list *runs, uint32_t first_query)
{
    if (!runs->count || to->runs.count > MOST_RUNS_IN_FRAME)
        return true;
    draw_run *added = VECTOR_EXTEND(to->runs, runs->count);
    if (added)
        memcpy(added, runs->items, runs->count * sizeof *added);
    for (uint32_t i = 0; added && first_query && i < runs->count; i++)
        added[i].first_query += first_query;
    return added;
}

static bool add_counts(frame *to, errand *copy, uint32_t first_query)
{
    frame_counts *added = VECTOR_EXTEND(to->counts, 1);
    if (added)
        *added = (frame_counts){errand_hold(copy), first_query};
    return added;
}

bool frames_copy_last(const frame_history *history, frame *copy)
{
    const frame *last = &history->last;
    *copy = (frame){.replays = last->replays, .query_count = last->query_count};
    bool is_whole = add_runs(copy, &last->runs, 0);
    for (uint32_t i = 0; is_whole && i < last->counts.count; i++)
        is_whole = add_counts(copy, last->counts.items[i].copy, last->counts.items[i].first_query);
    if (is_whole && !is_presenting(history, now_in_nanoseconds()))
        is_whole = add_runs(copy, &history->current.runs, 0);
    if (!is_whole)
        frame_release(copy);
    return is_whole;
}

/* ---- Waiting -------------------------------------------------------------------------------- */

/* It wakes by itself to see the end, since a thread that calls exit() may hold the lock. */
bool frames_wait_for_present(finder *all, uint64_t deadline)
{
    uint64_t before = all->frames.presented;
    uint64_t began = now_in_nanoseconds();
    for (uint64_t now = began; now < deadline && !all->is_stopping; now = now_in_nanoseconds()) {
        if (all->frames.presented != before || now - began > LONGEST_FRAME_MS * MILLISECOND)
            return all->frames.presented != before;
        uint64_t end = now + WAIT_STEP_MS * MILLISECOND;
        uint64_t second = 1000 * MILLISECOND;
        pthread_cond_timedwait(&all->presented, &all->lock,
                               &(struct timespec){(time_t)(end / second), (long)(end % second)});
    }
    return false;
}

bool frames_wait_for_errand(const finder *all, errand *sent, uint64_t deadline)
{
    while (!errand_wait(sent, WAIT_STEP_MS))
        if (all->is_stopping || sent->state == ERRAND_FAILED || now_in_nanoseconds() > deadline)
            return false;
    return true;
}

/* ---- Submitting ----------------------------------------------------------------------------- */

/* A query must be reset between two runs, which cannot be done within one submission. */
static void note_repeats(finder *all, recording *own, uint32_t serial)
{
    bool repeats = atomic_exchange(&own->last_submission, serial) == serial;
    for (uint32_t i = 0; i < own->simultaneous.count; i++)
        repeats |= atomic_exchange(&own->simultaneous.items[i]->last_submission, serial) == serial;
    if (repeats && own->now.has_draws)
        all->pick.buffers_repeat = true;
}

/* The reset is a submission of its own, since a render pass may span the program's buffers. */
static submission reset_queries(layer_device *device, VkQueue queue, recording *const *recordings,
                                uint32_t count)
{
    query_list queries = {0};
    bool is_whole = true;
    for (uint32_t i = 0; i < count; i++)
        is_whole &=
            !recordings[i] || queries_share(&queries, &recordings[i]->queries) != UINT32_MAX;
    size_t size = (size_t)queries.count * QUERIES_IN_BLOCK * sizeof(uint32_t);
    errand *counts = size && is_whole ? errand_create(device, queue, size) : NULL;
    if (!counts) {
        queries_clear(device, &queries);
        free(queries.items);
        return (submission){0};
    }
    counts->queries = queries;
    memset(counts->bytes, 0, size);
    VkCommandBuffer commands = errand_record(counts);
    for (uint32_t i = 0; commands && i < queries.count; i++)
        device->next.CmdResetQueryPool(commands, queries.items[i]->pool, 0, queries.items[i]->used);
    return (submission){counts, errand_send_first(counts, commands)};
}

static void end_span(finder *all, uint64_t now)
{
    frame_history *history = &all->frames;
    uint64_t age = now - history->current.began;
    if (all->pick.serial || is_presenting(history, now) ||
        (age < SPAN_MS * MILLISECOND && history->current.runs.count < MOST_RUNS_IN_SPAN))
        return;
    if (now - history->draw_at > SPAN_MS * MILLISECOND * 2)
        empty(&history->current);
    end_frame(history, now);
}

static void add_to_frame(finder *all, recording *const *recordings, uint32_t count, errand *counts)
{
    frame *current = &all->frames.current;
    uint64_t now = 0;
    if (counts)
        add_counts(current, counts, current->query_count);
    for (uint32_t i = 0; i < count; i++) {
        const recording *each = recordings[i];
        if (!each || !each->runs.count)
            continue;
        if (!now) {
            now = now_in_nanoseconds();
            end_span(all, now);
            all->frames.draw_at = now;
        }
        add_runs(current, &each->runs, each->queries.count ? current->query_count : 0);
        current->query_count += each->queries.count * QUERIES_IN_BLOCK;
        current->replays |= each->replays || (each->uses > 1 && each->now.has_draws);
    }
}

submission frames_submit(layer_device *device, VkQueue queue, recording *const *recordings,
                         uint32_t count)
{
    finder *all = finder_of(device);
    errands_sweep(device);
    submission begun = reset_queries(device, queue, recordings, count);
    uint32_t serial = ++all->submissions;
    uint32_t first_query = 0;
    for (uint32_t i = 0; i < count; i++) {
        recording *each = recordings[i];
        if (!each)
            continue;
        note_repeats(all, each, serial);
        /* Probes that outlive their pick go when the program records anew. */
        if ((each->uses++ > 0 || each->replays) && each->queries.count && !all->pick.serial &&
            atomic_exchange(&all->pick.left_probes, false))
            refresh_request(device->live);
        occlusion_submit(device, &each->query_uses, begun.counts, first_query);
        first_query += each->queries.count * QUERIES_IN_BLOCK;
    }
    pthread_mutex_lock(&all->lock);
    add_to_frame(all, recordings, count, begun.counts);
    pthread_mutex_unlock(&all->lock);
    return begun;
}

void frames_submitted(submission begun, VkResult result)
{
    errand *counts = begun.counts;
    if (!counts)
        return;
    /* The copy would wait for ever for a query that did not run. */
    VkCommandBuffer commands =
        begun.is_reset && result == VK_SUCCESS ? errand_record(counts) : NULL;
    for (uint32_t i = 0; commands && i < counts->queries.count; i++) {
        const query_block *block = counts->queries.items[i];
        counts->device->next.CmdCopyQueryPoolResults(
            commands, block->pool, 0, block->used, counts->buffer,
            (VkDeviceSize)i * QUERIES_IN_BLOCK * sizeof(uint32_t), sizeof(uint32_t),
            VK_QUERY_RESULT_WAIT_BIT);
    }
    errand_send_last(counts, commands, NULL, 0);
    errand_drop(counts);
}
