/* Checks that replaced stages still fit the stages beside them, and the program that feeds them. */
#include "joints.h"

#include <stdio.h>

typedef struct checker {
    const joints_request *request;
    findings *found;
    bool is_wide;
} checker;

static suspect suspect_at(const checker *check, const edited_stage *stage)
{
    /* A stage that was not replaced can be moved only by one that was. */
    const edited_stage *stages = check->request->stages;
    for (uint32_t i = 0; !stage->name && i < check->request->stage_count; i++)
        stage = &stages[i];
    return (suspect){check->found, (uint32_t)(stage - stages), stage->name};
}

#define MISFIT(check, stage, ...) \
    FOUND_ERROR((suspect[]){suspect_at(check, stage)}, DIAG_OVERRIDE_INTERFACE, 0, __VA_ARGS__)

/* ---- Locations ------------------------------------------------------------------------------ */

/* The sign of an integer does not matter between stages. */
static bool are_alike(varying a, varying b)
{
    return (a.kind == b.kind || (a.kind >= NUMBER_INT && b.kind >= NUMBER_INT)) &&
           a.bits == b.bits && a.patch == b.patch;
}

typedef struct description {
    char text[160];
} description;

static description describe(const varying *row, uint32_t component)
{
    static const char kinds[][8] = {"", "float", "int", "uint"};
    const char *name = row->name;
    description made;
    snprintf(made.text, sizeof made.text, "%s%.60s%s%s%u at location %u, component %u",
             name ? "'" : "", name ? name : "", name ? "', " : "", kinds[row->kind], row->bits,
             row->location, component);
    return made;
}

/* The first of the row's components that `side` does not hold alike, or 4. */
static uint32_t first_unmatched(const varying *row, varyings side, uint32_t from)
{
    for (uint32_t i = from > row->component ? from : row->component;
         i < (uint32_t)row->component + row->width; i++)
        if (!row->second_source && !are_alike(*row, varying_at(side, row->location, i)))
            return i;
    return 4;
}

joint_side joint_side_of(const edited_stage *stage, bool is_input)
{
    joint_side side = {stage->now != NULL, stage->before != NULL, stage->stage, {0}, {0}};
    if (stage->now)
        side.now = is_input ? stage->now->inputs : stage->now->outputs;
    if (stage->before)
        side.before = is_input ? stage->before->inputs : stage->before->outputs;
    return side;
}

bool joint_find_gap(const joint_side *given, const joint_side *read, joint_gap *gap)
{
    for (uint32_t r = 0; given->is_known && r < read->now.count; r++) {
        const varying *row = &read->now.rows[r];
        for (uint32_t i = 0; (i = first_unmatched(row, given->now, i)) < 4; i++) {
            bool was_read =
                read->knows_before && are_alike(*row, varying_at(read->before, row->location, i));
            if (was_read && given->knows_before &&
                are_alike(varying_at(given->now, row->location, i),
                          varying_at(given->before, row->location, i)))
                continue;
            gap->blames_reader = !was_read;
            snprintf(gap->sentence, sizeof gap->sentence,
                     "the %s stage reads %s, which the %s stage does not write",
                     scl_stage_name(read->stage), describe(row, i).text,
                     scl_stage_name(given->stage));
            return true;
        }
    }
    return false;
}

static void check_pair(const checker *check, const edited_stage *producer,
                       const edited_stage *consumer)
{
    joint_side given = joint_side_of(producer, false);
    joint_side read = joint_side_of(consumer, true);
    joint_gap gap;
    if (joint_find_gap(&given, &read, &gap))
        MISFIT(check,
               (gap.blames_reader && consumer->name) || !producer->name ? consumer : producer, "%s",
               gap.sentence);
}

/* An attribute gives all four components, and may have gone unread. */
static bool is_fetched(const checker *check, const edited_stage *vertex, const varying *row)
{
    varying old = varying_in(vertex->before->inputs, row->location);
    if (old.kind)
        return old.kind == row->kind && old.bits == row->bits;
    const VkPipelineVertexInputStateCreateInfo *state = check->request->context->vertex_input;
    for (uint32_t i = 0; state && i < state->vertexAttributeDescriptionCount; i++)
        if (state->pVertexAttributeDescriptions[i].location == row->location)
            return true;
    return false;
}

/* With the stage before it out of sight, the first stage may read only what its original did. */
static void check_first(checker *check, const edited_stage *first)
{
    for (uint32_t r = 0; first->now && first->before && r < first->now->inputs.count; r++) {
        const varying *row = &first->now->inputs.rows[r];
        uint32_t i = first_unmatched(row, first->before->inputs, 0);
        if (i == 4 || (first->stage == SCL_STAGE_VERTEX && is_fetched(check, first, row)))
            continue;
        if (first->stage == SCL_STAGE_FRAGMENT && check->request->may_widen)
            check->is_wide = true;
        else
            MISFIT(check, first, "the %s stage reads %s, which nothing is known to provide",
                   scl_stage_name(first->stage), describe(row, i).text);
        return;
    }
}

static void check_last(checker *check, const edited_stage *last)
{
    for (uint32_t r = 0; last->now && last->before && r < last->before->outputs.count; r++) {
        const varying *row = &last->before->outputs.rows[r];
        uint32_t i = first_unmatched(row, last->now->outputs, 0);
        if (i == 4)
            continue;
        if (check->request->may_widen)
            check->is_wide = true;
        else
            MISFIT(check, last, "the %s stage no longer writes %s, which a later stage may read",
                   scl_stage_name(last->stage), describe(row, i).text);
        return;
    }
}

/* The targets' formats are taken to be those that the original was right for. */
static void check_targets(const checker *check, const edited_stage *fragment)
{
    if (!fragment->name || !fragment->now || !fragment->before)
        return;
    suspect about = suspect_at(check, fragment);
    for (uint32_t r = 0; r < fragment->now->outputs.count; r++) {
        const varying *row = &fragment->now->outputs.rows[r];
        varying old = varying_in(fragment->before->outputs, row->location);
        if (!old.kind)
            findings_add(&about, SCL_SEVERITY_WARNING, DIAG_OVERRIDE_INTERFACE, 0,
                         "it writes %s, where the original writes nothing; the program may have no "
                         "target there",
                         describe(row, row->component).text);
        else if (old.kind != row->kind)
            MISFIT(check, fragment, "it writes %s, but the original writes %s to that target",
                   describe(row, row->component).text, describe(&old, old.component).text);
    }
}

static void check_locations(checker *check)
{
    static const scl_stage order[] = {
        SCL_STAGE_VERTEX,   SCL_STAGE_TESS_CONTROL, SCL_STAGE_TESS_EVALUATION,
        SCL_STAGE_GEOMETRY, SCL_STAGE_MESH,         SCL_STAGE_FRAGMENT};
    const joints_request *request = check->request;
    const edited_stage *previous = NULL;
    for (size_t step = 0; step < COUNT_OF(order); step++) {
        for (const edited_stage *stage = request->stages;
             stage < request->stages + request->stage_count; stage++) {
            if (stage->stage != order[step])
                continue;
            if (previous)
                check_pair(check, previous, stage);
            else
                check_first(check, stage);
            previous = stage;
        }
    }
    if (previous && previous->stage == SCL_STAGE_FRAGMENT)
        check_targets(check, previous);
    else if (previous && request->context->partial)
        check_last(check, previous);
}

/* ---- What the program puts where ------------------------------------------------------------ */

/* Returns the name of what moved, or NULL. */
static const char *find_moved(const resource *now, const resource *old)
{
    if (!now->used || !now->automatic || strcmp(now->name, old->name) != 0)
        return NULL;
    if (now->set != old->set || now->binding != old->binding)
        return now->name;
    for (uint32_t i = 0; i < now->uniform_count; i++)
        for (uint32_t j = 0; j < old->uniform_count; j++)
            if (now->uniforms[i].offset != old->uniforms[j].offset &&
                strcmp(now->uniforms[i].name, old->uniforms[j].name) == 0)
                return now->uniforms[i].name;
    return NULL;
}

static void check_automatic(const checker *check, const edited_stage *stage)
{
    for (uint32_t i = 0; i < stage->now->resource_count; i++) {
        for (uint32_t j = 0; j < stage->before->resource_count; j++) {
            const char *moved = find_moved(&stage->now->resources[i], &stage->before->resources[j]);
            if (moved) {
                MISFIT(check, stage,
                       "the edit moves '%s' from where the program puts it; keep the original's "
                       "uniforms, in their order",
                       moved);
                return;
            }
        }
    }
}

/* A heap has no ranges, so there the original tells what the program pushes. */
static void check_push_constants(const checker *check, const edited_stage *stage)
{
    const program_context *context = check->request->context;
    const resource *now = interface_push_constants(stage->now);
    const resource *old = interface_push_constants(stage->before);
    const VkPushConstantRange *range =
        context->layout ? push_constant_range(context->layout, stage->stage) : NULL;
    if (!now || (!range && !context->has_heap))
        return;
    uint32_t start = range ? range->offset : 0;
    uint32_t end = range ? range->offset + range->size : old ? old->end : 0;
    if (now->start >= (old && old->start < start ? old->start : start) &&
        now->end <= (old && old->end > end ? old->end : end))
        return;
    suspect about = suspect_at(check, stage);
    findings_add(&about, range ? SCL_SEVERITY_ERROR : SCL_SEVERITY_WARNING,
                 DIAG_LAYOUT_PUSH_CONSTANTS, 2,
                 "%s spans bytes %u to %u, but the %s stage's %s from %u to %u", now->label,
                 now->start, now->end, scl_stage_name(stage->stage),
                 range ? "push-constant range runs" : "original reads push data only", start, end);
}

bool joints_check(const joints_request *request, findings *found)
{
    checker check = {request, found, false};
    for (const edited_stage *stage = request->stages;
         stage < request->stages + request->stage_count; stage++) {
        if (!stage->now || !stage->before || stage->now == stage->before)
            continue;
        check_automatic(&check, stage);
        if (stage->name)
            check_push_constants(&check, stage);
    }
    check_locations(&check);
    return check.is_wide;
}
