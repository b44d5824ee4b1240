/* Describes a shader's inputs and outputs for reflection, as --previous-outputs takes them. */
#include "dxbc/lift/lifter.h"

static void append_number(text_buffer *out, uint32_t number)
{
    if (number >= 10)
        append_number(out, number / 10);
    text_append_char(out, (char)('0' + number % 10));
}

/* GIVEN_KIND_COUNT for what does not pass between stages. */
static given_kind kind_of(const lifter *l, table_kind table, const dxbc_varying *varying,
                          const bound_varying *bound)
{
    if (bound->variable)
        return varying->component_type == COMPONENT_INT    ? GIVEN_INT
               : varying->component_type == COMPONENT_UINT ? GIVEN_UINT
                                                           : GIVEN_FLOAT;
    if (!varying->is_declared && !table_is_output(l, table))
        return GIVEN_KIND_COUNT;
    if (bound->system == SYSTEM_POSITION && l->shader->program.stage != DXBC_PIXEL)
        return GIVEN_POSITION;
    return bound->system == SYSTEM_CLIP_DISTANCE   ? GIVEN_CLIP
           : bound->system == SYSTEM_CULL_DISTANCE ? GIVEN_CULL
                                                   : GIVEN_KIND_COUNT;
}

static void describe_table(const lifter *l, table_kind table, text_buffer *out)
{
    const varying_table *described = &l->shader->tables[table];
    for (uint32_t i = 0; i < described->varyings.count; i++) {
        const dxbc_varying *varying = &described->varyings.items[i];
        const bound_varying *bound = &l->varyings[table][i];
        given_kind kind = kind_of(l, table, varying, bound);
        if (kind == GIVEN_KIND_COUNT)
            continue;
        text_append_string(out, out->bytes.count ? "," : "");
        text_append_string(out, table == TABLE_PATCH ? "vpc" : "v");
        append_number(out, varying->number);
        text_append_char(out, '.');
        text_append(out, &"xyzw"[first_component(varying->mask)], count_components(varying->mask));
        text_append_char(out, ':');
        text_append_string(out, given_kind_names[kind]);
        text_append_char(out, '@');
        append_number(
            out, bound->variable
                     ? ir_variable_of(l->module, bound->variable)->decorations.values[IR_LOCATION]
                     : bound->offset);
    }
}

static const char *describe(const lifter *l, table_kind table, bool has_patch)
{
    text_buffer out = {.memory = l->module->memory};
    describe_table(l, table, &out);
    if (has_patch)
        describe_table(l, TABLE_PATCH, &out);
    return text_string(&out);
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
