/* Makes a shader's inputs those that the pipeline really gives it. Direct3D's stages meet by
 * register and take any bits; Vulkan's must declare the same variables. */
#include "dxbc/check/checker.h"

static bool is_distance(uint32_t system)
{
    return system == SYSTEM_CLIP_DISTANCE || system == SYSTEM_CULL_DISTANCE;
}

/* The rasteriser makes these, whatever the stage before writes. Factors are always there. */
static bool is_generated(const checker *c, table_kind kind, const dxbc_varying *varying)
{
    return varying->system && !is_distance(varying->system) &&
           (c->program->stage == DXBC_PIXEL || kind == TABLE_PATCH);
}

static dxbc_varying varying_of(const scl_register_part *output)
{
    static const uint8_t systems[] = {[SCL_PART_POSITION] = SYSTEM_POSITION,
                                      [SCL_PART_CLIP_DISTANCE] = SYSTEM_CLIP_DISTANCE,
                                      [SCL_PART_CULL_DISTANCE] = SYSTEM_CULL_DISTANCE};
    return (dxbc_varying){
        /* Distances fill their array in the order of their semantic indices. */
        .semantic_index = is_distance(systems[output->kind]) ? output->place : 0,
        .number = output->number,
        .mask = output->mask,
        .component_type = output->kind == SCL_PART_INT    ? COMPONENT_INT
                          : output->kind == SCL_PART_UINT ? COMPONENT_UINT
                                                          : COMPONENT_FLOAT,
        .system = systems[output->kind],
        .given_location = (uint8_t)(output->place + 1),
    };
}

/* The first element of `table` that shares a component with the varying, or NULL. */
static const dxbc_varying *find_overlap(const varying_table *table, const dxbc_varying *varying)
{
    uint32_t shared = covered_mask(table, varying->number) & varying->mask;
    return shared ? &table->varyings.items[table->at[varying->number][first_component(shared)] - 1]
                  : NULL;
}

static void take_output(checker *c, varying_table *table, const varying_table *declared,
                        const scl_register_part *output)
{
    dxbc_varying varying = varying_of(output);
    const dxbc_varying *own = find_overlap(declared, &varying);
    /* An unread distance still decides where the later ones are. */
    if ((!own && !is_distance(varying.system)) || find_overlap(table, &varying) ||
        (varying.system == SYSTEM_POSITION && c->program->stage == DXBC_PIXEL))
        return;
    if (own) {
        /* Integers cannot be interpolated, whichever side calls them that. */
        varying.interpolation =
            own->component_type == COMPONENT_FLOAT ? own->interpolation : FLAT_INTERPOLATION;
        varying.location = own->location;
        varying.is_declared = own->is_declared;
    }
    if (own && !varying.system) {
        varying.semantic = own->semantic;
        varying.semantic_index = own->semantic_index;
    }
    checker_add_varying(c, table, varying);
}

/* Components that the new table does not cover read 0. */
static void replace_inputs(checker *c, table_kind kind)
{
    varying_table *table = &c->shader->tables[kind];
    const varying_table declared = *table;
    *table = (varying_table){.declared = declared.declared, .indexed = declared.indexed};
    FOR_EACH(varying, &declared.varyings)
        if (is_generated(c, kind, varying))
            checker_add_varying(c, table, *varying);
    FOR_EACH(output, &c->ctx->options.previous_outputs)
        if (output->patch == (kind == TABLE_PATCH))
            take_output(c, table, &declared, output);
}

void check_neighbours(checker *c)
{
    const options *settings = &c->ctx->options;
    dxbc_stage stage = c->program->stage;
    if (stage == DXBC_GEOMETRY && settings->input_vertices)
        c->shader->input_vertices = settings->input_vertices;
    if (!settings->previous_outputs.items || !(1 << stage & IN_AFTER_VS))
        return;
    replace_inputs(c, TABLE_INPUT);
    if (stage == DXBC_DOMAIN)
        replace_inputs(c, TABLE_PATCH);
}
