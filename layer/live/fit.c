/* Checks that overridden stages still fit the stages beside them, and the program that feeds them.
 */
#include "fit.h"

#include <stdio.h>

#define NO_STAGE UINT32_MAX

#define MISFIT(edited, index, ...)                                                   \
    (report_fault(&(edited)->whole->to, SCL_SEVERITY_ERROR, DIAG_OVERRIDE_INTERFACE, \
                  (edited)->whole->stages[index].source->name, __VA_ARGS__),         \
     (edited)->whole->blamed = &(edited)->whole->stages[index], false)

static bool is_overridden(const described_program *edited, uint32_t index)
{
    return edited->whole->stages[index].source != edited->whole->stages[index].original;
}

static const char *stage_name(const described_program *edited, uint32_t index)
{
    return scl_stage_name(edited->whole->stages[index].stage);
}

/* ---- Locations ------------------------------------------------------------------------------ */

/* The sign of an integer does not matter between stages. */
static bool same_slot(interface_slot a, interface_slot b)
{
    return (a.kind == b.kind || (a.kind >= NUMBER_INT && b.kind >= NUMBER_INT)) &&
           a.bits == b.bits && a.patch == b.patch;
}

/* Two sides that meet, and the same two before the edit; those may be NULL. */
typedef struct joint {
    const interface_side *given;
    const interface_side *read;
    const interface_side *given_before;
    const interface_side *read_before;
} joint;

/* Describes the first component that is read and not given, from `*location` on. */
static bool find_gap(joint sides, uint32_t *location, char *description, size_t size)
{
    static const char kinds[][8] = {"", "float", "int", "uint"};
    for (; *location < INTERFACE_LOCATIONS; ++*location) {
        for (size_t i = 0; i < 4; i++) {
            interface_slot read = sides.read->slots[*location][i];
            interface_slot given = sides.given->slots[*location][i];
            if (!read.kind || same_slot(read, given) ||
                (sides.read_before && sides.given_before &&
                 same_slot(read, sides.read_before->slots[*location][i]) &&
                 same_slot(given, sides.given_before->slots[*location][i])))
                continue;
            const char *name = sides.read->names[*location];
            snprintf(description, size, "%s%.60s%s%s%u at location %u, component %zu",
                     name ? "'" : "", name ? name : "", name ? "', " : "", kinds[read.kind],
                     read.bits, *location, i);
            return true;
        }
    }
    return false;
}

static bool check_pair(const described_program *edited, const described_program *before,
                       uint32_t producer, uint32_t consumer)
{
    if (!edited->interfaces[producer] || !edited->interfaces[consumer])
        return true;
    joint sides = {
        &edited->interfaces[producer]->outputs,
        &edited->interfaces[consumer]->inputs,
        before->interfaces[producer] ? &before->interfaces[producer]->outputs : NULL,
        before->interfaces[consumer] ? &before->interfaces[consumer]->inputs : NULL,
    };
    uint32_t location = 0;
    char gap[160];
    if (!find_gap(sides, &location, gap, sizeof gap))
        return true;
    bool reader_changed = is_overridden(edited, consumer) &&
                          (!sides.read_before ||
                           memcmp(sides.read->slots[location], sides.read_before->slots[location],
                                  sizeof sides.read->slots[location]) != 0);
    return MISFIT(edited, reader_changed ? consumer : producer,
                  "the %s stage reads %s, which the %s stage does not write",
                  stage_name(edited, consumer), gap, stage_name(edited, producer));
}

static bool has_attribute(const VkPipelineVertexInputStateCreateInfo *state, uint32_t location)
{
    for (uint32_t i = 0; state && i < state->vertexAttributeDescriptionCount; i++)
        if (state->pVertexAttributeDescriptions[i].location == location)
            return true;
    return false;
}

static bool is_declared(const interface_side *side, uint32_t location)
{
    const interface_slot *slots = side->slots[location];
    return slots[0].kind || slots[1].kind || slots[2].kind || slots[3].kind;
}

static bool same_number_kind(const interface_side *a, const interface_side *b, uint32_t location)
{
    for (size_t i = 0; i < 4; i++) {
        interface_slot first = a->slots[location][i];
        interface_slot second = b->slots[location][i];
        if (first.kind && second.kind && (first.kind != second.kind || first.bits != second.bits))
            return false;
    }
    return true;
}

/* With the stage before it out of sight, the first stage may read only what its original did. A
 * vertex attribute, though, gives all four components, and may have gone unread. */
static bool check_first(const described_program *edited, const described_program *before,
                        uint32_t index)
{
    if (!edited->interfaces[index] || !before->interfaces[index])
        return true;
    joint sides = {.given = &before->interfaces[index]->inputs,
                   .read = &edited->interfaces[index]->inputs};
    bool is_vertex = edited->whole->stages[index].stage == SCL_STAGE_VERTEX;
    char gap[160];
    for (uint32_t location = 0; find_gap(sides, &location, gap, sizeof gap); location++) {
        bool has_data = is_declared(sides.given, location) ||
                        has_attribute(edited->whole->context.vertex_input, location);
        if (!is_vertex || !has_data || !same_number_kind(sides.given, sides.read, location))
            return MISFIT(edited, index, "the %s stage reads %s, which nothing is known to provide",
                          stage_name(edited, index), gap);
    }
    return true;
}

static bool check_last(const described_program *edited, const described_program *before,
                       uint32_t index)
{
    if (!edited->whole->context.partial || !edited->interfaces[index] ||
        !before->interfaces[index] || edited->whole->stages[index].stage == SCL_STAGE_FRAGMENT)
        return true;
    joint sides = {.given = &edited->interfaces[index]->outputs,
                   .read = &before->interfaces[index]->outputs};
    uint32_t location = 0;
    char gap[160];
    return !find_gap(sides, &location, gap, sizeof gap) ||
           MISFIT(edited, index, "the %s stage no longer writes %s, which a later stage may read",
                  stage_name(edited, index), gap);
}

static bool check_locations(const described_program *edited, const described_program *before)
{
    static const scl_stage order[] = {
        SCL_STAGE_VERTEX,   SCL_STAGE_TESS_CONTROL, SCL_STAGE_TESS_EVALUATION,
        SCL_STAGE_GEOMETRY, SCL_STAGE_MESH,         SCL_STAGE_FRAGMENT};
    uint32_t previous = NO_STAGE;
    for (size_t step = 0; step < COUNT_OF(order); step++) {
        for (uint32_t i = 0; i < edited->whole->stage_count; i++) {
            if (edited->whole->stages[i].stage != order[step])
                continue;
            if (previous == NO_STAGE ? !check_first(edited, before, i)
                                     : !check_pair(edited, before, previous, i))
                return false;
            previous = i;
        }
    }
    return previous == NO_STAGE || check_last(edited, before, previous);
}

/* ---- What the compiler placed --------------------------------------------------------------- */

/* Returns the name of what moved, or NULL. */
static const char *find_moved(const scl_resource *now, const scl_resource *old)
{
    if (strcmp(now->name, old->name) != 0)
        return NULL;
    if (now->automatic && (now->set != old->set || now->binding != old->binding))
        return now->name;
    if (strcmp(now->name, "gl_DefaultUniformBlock") != 0)
        return NULL;
    for (uint32_t i = 0; i < now->type->member_count; i++) {
        const scl_member *member = now->type->members[i];
        for (uint32_t j = 0; j < old->type->member_count; j++)
            if (member->offset != old->type->members[j]->offset &&
                strcmp(member->name, old->type->members[j]->name) == 0)
                return member->name;
    }
    return NULL;
}

/* The program goes on putting its data where the original had it. */
static bool check_automatic(const described_program *edited, const described_program *before,
                            uint32_t index, uint32_t culprit)
{
    const scl_result *result = edited->whole->stages[index].result;
    const scl_result *old_result = before->whole->stages[index].result;
    const scl_reflection *now = result ? scl_result_reflection(result) : NULL;
    const scl_reflection *old = old_result ? scl_result_reflection(old_result) : NULL;
    for (uint32_t i = 0; now && old && i < now->resource_count; i++) {
        for (uint32_t j = 0; now->resources[i]->used && j < old->resource_count; j++) {
            const char *moved = find_moved(now->resources[i], old->resources[j]);
            if (moved)
                return MISFIT(edited, is_overridden(edited, index) ? index : culprit,
                              "the edit moves '%s' from where the program puts it; keep the "
                              "original's uniforms, in their order",
                              moved);
        }
    }
    return true;
}

bool edit_fits(const described_program *edited, const described_program *before)
{
    uint32_t culprit = 0;
    while (!is_overridden(edited, culprit))
        culprit++;
    for (uint32_t i = 0; i < edited->whole->stage_count; i++)
        if (!check_automatic(edited, before, i, culprit))
            return false;
    return check_locations(edited, before);
}
