/* A version is one build of a pipeline or a shader object: the program's own, or one of ours. */
#include "versions.h"

void edges_of(const edit_outcome *outcome, version_edge *input, version_edge *output)
{
    *input = *output = (version_edge){0};
    scl_stage last = SCL_STAGE_UNKNOWN;
    for (uint32_t i = 0; outcome->joints && i < outcome->request.stage_count; i++) {
        const edited_stage *stage = &outcome->joints[i];
        if (stage->stage == SCL_STAGE_FRAGMENT) {
            *input = (version_edge){joint_side_of(stage, true), outcome->choices[i].file};
        } else if (stage->stage > last &&
                   (stage->stage < SCL_STAGE_FRAGMENT || stage->stage == SCL_STAGE_MESH)) {
            *output = (version_edge){joint_side_of(stage, false), outcome->choices[i].file};
            last = stage->stage;
        }
    }
}

/* A stage that is not replaced needs no names, so that its version can be shared. */
static void keep_edge(pool *memory, version_edge *edge)
{
    bool is_unchanged = edge->side.now.rows == edge->side.before.rows;
    edge->side.now = varyings_copy(memory, edge->side.now, !is_unchanged);
    edge->side.before =
        is_unchanged ? edge->side.now : varyings_copy(memory, edge->side.before, false);
}

static void take_library(version *made, version *library)
{
    made->libraries[made->library_count++] = version_hold(library);
    if (!library)
        return;
    memcpy(made->choices + made->choice_count, library->choices,
           library->choice_count * sizeof(choice));
    made->choice_count += library->choice_count;
    if (library->input.side.is_known)
        made->input = library->input;
    if (library->output.side.is_known)
        made->output = library->output;
}

version *version_new(object_kind kind, const edit_outcome *outcome, version *const *libraries,
                     uint32_t library_count)
{
    uint32_t own_count = outcome->request.stage_count;
    uint32_t total = own_count;
    for (uint32_t i = 0; i < library_count; i++)
        total += libraries[i] ? libraries[i]->choice_count : 0;
    pool memory = pool_make(NULL, VK_SYSTEM_ALLOCATION_SCOPE_OBJECT);
    version draft = {.kind = kind,
                     .references = 1,
                     .choice_count = own_count,
                     .choices = POOL_NEW(&memory, choice, total),
                     .libraries =
                         library_count ? POOL_NEW(&memory, version *, library_count) : NULL};
    if (outcome->request.context.partial) {
        edges_of(outcome, &draft.input, &draft.output);
        keep_edge(&memory, &draft.input);
        keep_edge(&memory, &draft.output);
    }
    version *made = pool_copy(&memory, &draft, sizeof draft);
    if (!made || memory.ran_out) {
        pool_release(&memory);
        return NULL;
    }
    made->memory = memory;
    memcpy(made->choices, outcome->choices, own_count * sizeof(choice));
    for (uint32_t i = 0; i < library_count; i++)
        take_library(made, libraries[i]);
    return made;
}

version *version_hold(version *held)
{
    if (held)
        atomic_fetch_add(&held->references, 1);
    return held;
}

void version_release(live *state, version *held)
{
    if (!held || atomic_fetch_sub(&held->references, 1) != 1)
        return;
    if (held->is_ours)
        destroy_below(state->device, held->kind, held->handle,
                      allocator_below(state->device, NULL));
    for (uint32_t i = 0; i < held->library_count; i++)
        version_release(state, held->libraries[i]);
    pool_release(&held->memory);
}

bool versions_agree(const version *a, const version *b)
{
    if (!a || !b)
        return a == b;
    for (uint32_t i = 0; i < a->choice_count; i++)
        if (a->choices[i].file != b->choices[i].file ||
            a->choices[i].is_retranslation != b->choices[i].is_retranslation)
            return false;
    return true;
}

/* ---- Sharing -------------------------------------------------------------------------------- */

static uint64_t hash_edge(const version_edge *edge, uint64_t seed)
{
    uint64_t facts[] = {edge->side.is_known, (uint64_t)edge->side.stage};
    return varyings_hash(edge->side.now, hash_bytes(facts, sizeof facts, seed));
}

version *version_share(live *state, version *made)
{
    for (uint32_t i = 0; i < made->choice_count; i++)
        if (!choice_is_original(made->choices[i]))
            return version_hold(made);
    if (made->library_count)
        return version_hold(made);
    made->handle = 0;
    made->shared.key = hash_edge(&made->input, hash_edge(&made->output, made->choice_count));
    pthread_mutex_lock(&state->versions_lock);
    version *alike = (version *)table_find(&state->shared_versions, made->shared.key);
    if (!alike) {
        alike = version_hold(made);
        table_add(&state->shared_versions, &made->shared);
    }
    pthread_mutex_unlock(&state->versions_lock);
    return version_hold(alike);
}

void versions_free_shared(live *state)
{
    for (table_entry *each = table_next(&state->shared_versions, NULL), *next; each; each = next) {
        next = table_next(&state->shared_versions, each);
        version_release(state, (version *)each);
    }
    table_release(&state->shared_versions);
}

/* ---- Retiring ------------------------------------------------------------------------------- */

void version_retire(live *state, version *old)
{
    old->next_retired = state->retired;
    state->retired = old;
}

/* The list is taken before the command buffers are searched. So a bind that is not seen there comes
 * after the swap, and has not got one of these. */
void versions_free_retired(live *state, bool (*find_held)(live *state, table *handles))
{
    pthread_mutex_lock(&state->versions_lock);
    version *list = state->retired;
    state->retired = NULL;
    pthread_mutex_unlock(&state->versions_lock);
    table held = {0};
    bool is_known = !list || !find_held || find_held(state, &held);
    for (version *next; list; list = next) {
        next = list->next_retired;
        if (is_known && !table_find(&held, list->handle)) {
            version_release(state, list);
            continue;
        }
        pthread_mutex_lock(&state->versions_lock);
        version_retire(state, list);
        pthread_mutex_unlock(&state->versions_lock);
    }
    table_release(&held);
}
