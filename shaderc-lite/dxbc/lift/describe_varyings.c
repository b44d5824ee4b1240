/* Describes a shader's inputs and outputs for reflection. */
#include "dxbc/lift/lifter.h"

enum {
    NO_PART = -1
};

/* NO_PART for what does not pass between stages. */
static int kind_of(const lifter *l, table_kind table, const dxbc_varying *varying,
                   const bound_varying *bound)
{
    if (bound->variable)
        return varying->component_type == COMPONENT_INT    ? SCL_PART_INT
               : varying->component_type == COMPONENT_UINT ? SCL_PART_UINT
                                                           : SCL_PART_FLOAT;
    if (!varying->is_declared && !table_is_output(l, table))
        return NO_PART;
    if (bound->system == SYSTEM_POSITION && l->shader->program.stage != DXBC_PIXEL)
        return SCL_PART_POSITION;
    return bound->system == SYSTEM_CLIP_DISTANCE   ? SCL_PART_CLIP_DISTANCE
           : bound->system == SYSTEM_CULL_DISTANCE ? SCL_PART_CULL_DISTANCE
                                                   : NO_PART;
}

/* Returns how many parts it stored. */
static uint32_t describe_table(const lifter *l, table_kind table, scl_register_part *parts)
{
    const varying_table *described = &l->shader->tables[table];
    uint32_t count = 0;
    for (uint32_t i = 0; i < described->varyings.count; i++) {
        const dxbc_varying *varying = &described->varyings.items[i];
        const bound_varying *bound = &l->varyings[table][i];
        int kind = kind_of(l, table, varying, bound);
        uint32_t place =
            bound->variable
                ? ir_variable_of(l->module, bound->variable)->decorations.values[IR_LOCATION]
                : bound->offset;
        if (kind != NO_PART)
            parts[count++] = (scl_register_part){varying->number, varying->mask, (uint8_t)kind,
                                                 (uint8_t)place, table == TABLE_PATCH};
    }
    return count;
}

static scl_register_parts describe(const lifter *l, table_kind table, bool has_patch)
{
    const varying_table *tables = l->shader->tables;
    scl_register_part *parts =
        ARENA_RAW_ARRAY(l->module->memory, scl_register_part,
                        tables[table].varyings.count + tables[TABLE_PATCH].varyings.count + 1);
    uint32_t count = describe_table(l, table, parts);
    if (has_patch)
        count += describe_table(l, TABLE_PATCH, parts + count);
    return (scl_register_parts){parts, count};
}

void describe_varyings(const lifter *l)
{
    dxbc_stage stage = l->shader->program.stage;
    if (1 << stage & IN_AFTER_VS)
        l->module->input_registers = describe(l, TABLE_INPUT, stage == DXBC_DOMAIN);
    if (1 << stage & IN_BEFORE_PS)
        l->module->output_registers =
            describe(l, (table_kind)(TABLE_OUTPUT + l->rasterized_stream), stage == DXBC_HULL);
}
