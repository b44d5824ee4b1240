/* The order in which the watching thread rebuilds. */
#include "queue.h"

#include "commands.h"

#include <stdlib.h>

typedef enum urgency {
    IDLE,
    HELD,
    DRAWN,
} urgency;

typedef struct queued {
    recipe *kept;
    urgency need;
    uint32_t last_bound;
} queued;

static void let_go(rebuild_queue *queue, recipe *kept)
{
    atomic_store(&kept->target->is_queued, false);
    object_release(queue->work.state->device, &kept->base);
}

/* Takes over a reference. */
static void offer(rebuild_queue *queue, recipe *kept, urgency need)
{
    if (atomic_load(&kept->target->is_queued)) {
        object_release(queue->work.state->device, &kept->base);
        return;
    }
    bool is_due = rebuild_is_due(&queue->work, kept);
    if (is_due && queue->count == queue->capacity) {
        size_t capacity = 2 * queue->capacity + 64;
        queued *items = reallocarray(queue->items, capacity, sizeof *items);
        if (items) {
            queue->items = items;
            queue->capacity = capacity;
        } else {
            rebuild(&queue->work, kept);
            is_due = false;
        }
    }
    if (!is_due) {
        let_go(queue, kept);
        return;
    }
    atomic_store(&kept->target->is_queued, true);
    queue->items[queue->count++] = (queued){kept, need, 0};
}

static int compare_items(const void *left, const void *right)
{
    const queued *a = left;
    const queued *b = right;
    if (a->need != b->need)
        return a->need < b->need ? -1 : 1;
    return (a->last_bound > b->last_bound) - (a->last_bound < b->last_bound);
}

static void sort(rebuild_queue *queue)
{
    live *state = queue->work.state;
    atomic_store(&state->urgent, false);
    if (!queue->count)
        return;
    uint32_t tick = atomic_load(&state->tick);
    for (queued *item = queue->items; item < queue->items + queue->count; item++) {
        item->last_bound = atomic_load(&item->kept->target->last_bound);
        if (item->last_bound == tick)
            item->need = DRAWN;
    }
    qsort(queue->items, queue->count, sizeof *queue->items, compare_items);
}

static void set_busy(live *state, bool is_busy)
{
    if (atomic_load(&state->round) % 2 != is_busy)
        atomic_fetch_add(&state->round, 1);
}

static void empty(rebuild_queue *queue)
{
    while (queue->count)
        let_go(queue, queue->items[--queue->count].kept);
}

void queue_fill(rebuild_queue *queue)
{
    live *state = queue->work.state;
    set_busy(state, true);
    atomic_store(&state->settled, false);
    empty(queue);
    table bound = {0};
    commands_find_bound(state, &bound);
    size_t count;
    object **records = objects_take_all(state->device, OBJECT_PIPELINE, OBJECT_SHADER, &count);
    for (size_t i = 0; i < count; i++)
        offer(queue, (recipe *)records[i], table_find(&bound, records[i]->handle) ? HELD : IDLE);
    queue->must_fill_again = !records;
    free(records);
    table_release(&bound);
    sort(queue);
}

/* What was created during a rebuild is about to be used. A library may have been linked already. */
static void take_late(rebuild_queue *queue)
{
    bool has_stale_library = false;
    for (recipe *kept = atomic_exchange(&queue->work.state->late, NULL), *next; kept; kept = next) {
        next = kept->next_late;
        has_stale_library |= kept->is_library && rebuild_is_due(&queue->work, kept);
        offer(queue, kept, DRAWN);
    }
    if (has_stale_library)
        queue_fill(queue);
}

bool queue_step(rebuild_queue *queue)
{
    live *state = queue->work.state;
    take_late(queue);
    if (queue->count && queue->items[queue->count - 1].need != DRAWN && atomic_load(&state->urgent))
        sort(queue);
    if (!queue->count || queue->items[queue->count - 1].need == IDLE)
        atomic_store(&state->settled, true);
    if (!queue->count) {
        table_release(&queue->work.announced);
        set_busy(state, false);
        return false;
    }
    recipe *kept = queue->items[--queue->count].kept;
    /* One that only the queue holds has been destroyed. */
    if (atomic_load(&kept->base.references) > 1)
        rebuild(&queue->work, kept);
    let_go(queue, kept);
    return true;
}

void queue_release(rebuild_queue *queue)
{
    live *state = queue->work.state;
    empty(queue);
    for (recipe *kept = atomic_exchange(&state->late, NULL), *next; kept; kept = next) {
        next = kept->next_late;
        object_release(state->device, &kept->base);
    }
    table_release(&queue->work.announced);
    free(queue->items);
    *queue = (rebuild_queue){.work = {.state = state, .to = queue->work.to}};
}
