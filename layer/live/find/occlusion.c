/* The program's own occlusion queries during a pick. */
#include "occlusion.h"

#include <string.h>

enum {
    /* Our copy follows the program's query directly. */
    LONGEST_WAIT_MS = 1000
};

/* The samples that a query of the program's lacks. */
typedef struct debt {
    table_entry entry;
    query_use use;
    errand *counts;
} debt;

static uint64_t key_of(VkQueryPool queries, uint32_t index)
{
    return hash_bytes(&queries, sizeof queries, index);
}

static bool is_occlusion_pool(finder *all, VkQueryPool queries)
{
    return catalogue_find(&all->objects, FACT_OCCLUSION_POOL, HANDLE_BITS(queries));
}

bool occlusion_add_pool(layer_device *device, VkQueryPool queries)
{
    catalogue_add(&finder_of(device)->objects, FACT_OCCLUSION_POOL, HANDLE_BITS(queries), 0);
    return is_occlusion_pool(finder_of(device), queries);
}

void occlusion_see_copy(const recording *own, VkQueryPool queries)
{
    if (own && is_occlusion_pool(finder_of(own->device), queries))
        finder_of(own->device)->occlusion.is_off_limits = true;
}

static uint32_t next_query(const recording *own)
{
    uint32_t end = own->queries.count * QUERIES_IN_BLOCK;
    return own->now.own_block ? end - QUERIES_IN_BLOCK + own->now.own_block->used : end;
}

static bool may_take_over(const recording *own)
{
    return *own->pick && !finder_of(own->device)->occlusion.is_off_limits &&
           recording_may_use_queries(own);
}

bool occlusion_would_take_over(const recording *own)
{
    return own->now.query == QUERY_RUNNING && may_take_over(own);
}

bool occlusion_begin(recording *own, VkQueryPool queries, uint32_t index, VkQueryControlFlags flags)
{
    if (!own || !is_occlusion_pool(finder_of(own->device), queries))
        return false;
    own->now.query = may_take_over(own) ? QUERY_TAKEN_OVER : QUERY_RUNNING;
    own->now.query_flags = flags;
    own->now.query_in_use = (query_use){queries, index, next_query(own), 0};
    return own->now.query == QUERY_TAKEN_OVER;
}

void occlusion_end(recording *own, VkQueryPool queries)
{
    if (!own || own->now.query == QUERY_NONE || own->now.query_in_use.pool != queries)
        return;
    query_use use = own->now.query_in_use;
    use.end_of_ours = use.first_of_ours;
    if (own->now.query == QUERY_TAKEN_OVER) {
        own->device->next.CmdBeginQuery(own->handle, queries, use.index, own->now.query_flags);
        use.end_of_ours = next_query(own);
    }
    own->now.query = QUERY_NONE;
    query_use *noted = VECTOR_EXTEND(own->query_uses, 1);
    if (noted)
        *noted = use;
}

static void cancel(occlusion_state *state, uint64_t key)
{
    debt *old = (debt *)table_remove(&state->debts, key);
    if (old)
        errand_drop(old->counts);
    free(old);
}

void occlusion_submit(layer_device *device, const query_use_list *uses, errand *counts,
                      uint32_t first_query)
{
    occlusion_state *state = &finder_of(device)->occlusion;
    if (!uses->count || (!counts && !state->has_debts))
        return;
    pthread_mutex_lock(&state->lock);
    for (const query_use *use = uses->items; use < uses->items + uses->count; use++) {
        uint64_t key = key_of(use->pool, use->index);
        cancel(state, key);
        debt *owed = counts && use->end_of_ours > use->first_of_ours ? malloc(sizeof *owed) : NULL;
        if (owed) {
            *owed = (debt){{.key = key}, query_use_moved(*use, first_query), errand_hold(counts)};
            table_add(&state->debts, &owed->entry);
        }
    }
    state->has_debts = state->debts.count > 0;
    pthread_mutex_unlock(&state->lock);
}

static void pay(layer_device *device, const debt *owed, void *result, bool is_wide)
{
    /* The call that is being corrected need not say which of its queries were ready. */
    uint64_t samples;
    if (device->next.GetQueryPoolResults(device->handle, owed->use.pool, owed->use.index, 1,
                                         sizeof samples, &samples, sizeof samples,
                                         VK_QUERY_RESULT_64_BIT) != VK_SUCCESS ||
        !errand_wait(owed->counts, LONGEST_WAIT_MS))
        return;
    const uint32_t *counts = owed->counts->bytes;
    for (uint32_t i = owed->use.first_of_ours; i < owed->use.end_of_ours; i++)
        samples += counts[i];
    uint32_t narrow = samples < UINT32_MAX ? (uint32_t)samples : UINT32_MAX;
    if (is_wide)
        memcpy(result, &samples, sizeof samples);
    else
        memcpy(result, &narrow, sizeof narrow);
}

void occlusion_correct(layer_device *device, const query_results *results)
{
    occlusion_state *state = &finder_of(device)->occlusion;
    for (uint32_t i = 0; state->has_debts && i < results->count; i++) {
        pthread_mutex_lock(&state->lock);
        const debt *found =
            (debt *)table_find(&state->debts, key_of(results->pool, results->first + i));
        debt owed = found ? *found : (debt){0};
        if (found)
            errand_hold(owed.counts);
        pthread_mutex_unlock(&state->lock);
        if (owed.counts)
            pay(device, &owed, (char *)results->data + i * results->stride,
                results->flags & VK_QUERY_RESULT_64_BIT);
        errand_drop(owed.counts);
    }
}

void occlusion_forget(layer_device *device, VkQueryPool queries)
{
    occlusion_state *state = &finder_of(device)->occlusion;
    catalogue_remove(&finder_of(device)->objects, FACT_OCCLUSION_POOL, HANDLE_BITS(queries));
    pthread_mutex_lock(&state->lock);
    for (table_entry *each = table_next(&state->debts, NULL), *next; each; each = next) {
        next = table_next(&state->debts, each);
        if (!queries || ((debt *)each)->use.pool == queries)
            cancel(state, each->key);
    }
    state->has_debts = state->debts.count > 0;
    if (!state->has_debts)
        table_release(&state->debts);
    pthread_mutex_unlock(&state->lock);
}
