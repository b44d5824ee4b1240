/* Says what makes a DXBC stage fit the stage before it. */
#include "neighbours.h"

#include <string.h>

void adaptation_apply(const adaptation *wanted, scl_options *options)
{
    if (wanted->previous_outputs.items)
        scl_options_set_previous_outputs(options, wanted->previous_outputs);
    if (wanted->input_vertices)
        scl_options_set_input_primitive(options, wanted->input_vertices);
    if (wanted->exchanged_outputs)
        scl_options_exchange_outputs(options, wanted->exchanged_outputs);
}

static bool has_part(scl_register_parts list, const scl_register_part *part)
{
    for (uint32_t i = 0; i < list.count; i++)
        if (memcmp(&list.items[i], part, sizeof *part) == 0)
            return true;
    return false;
}

static bool is_built_in(const scl_register_part *part)
{
    return part->kind == SCL_PART_POSITION || part->kind == SCL_PART_CLIP_DISTANCE ||
           part->kind == SCL_PART_CULL_DISTANCE;
}

/* GLSL has no registers. Its locations stand for them, and it is taken to write the built-ins that
 * the stage reads. There is no list if it has outputs that no register can hold. */
static scl_register_parts list_locations(pool *memory, varyings outputs, scl_register_parts inputs)
{
    static const uint8_t kinds[] = {[NUMBER_FLOAT] = SCL_PART_FLOAT,
                                    [NUMBER_INT] = SCL_PART_INT,
                                    [NUMBER_UINT] = SCL_PART_UINT};
    scl_register_part *parts =
        POOL_NEW(memory, scl_register_part, inputs.count + outputs.count + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; parts && i < inputs.count; i++)
        if (is_built_in(&inputs.items[i]))
            parts[count++] = inputs.items[i];
    for (uint32_t i = 0; parts && i < outputs.count; i++) {
        const varying *row = &outputs.rows[i];
        if (row->patch || row->bits != 32 || row->location >= 32)
            return (scl_register_parts){0};
        parts[count++] =
            (scl_register_part){.number = row->location,
                                .mask = (uint8_t)(((1U << row->width) - 1) << row->component),
                                .kind = kinds[row->kind],
                                .place = row->location};
    }
    return (scl_register_parts){parts, count};
}

scl_register_parts outputs_to_follow(pool *memory, const shader_interface *before,
                                     const shader_interface *stage)
{
    scl_register_parts inputs = stage->input_registers;
    scl_register_parts outputs = before->output_registers;
    if (inputs.count && !outputs.items)
        outputs = list_locations(memory, before->outputs, inputs);
    for (uint32_t i = 0; i < inputs.count; i++)
        if (!has_part(outputs, &inputs.items[i]))
            return outputs;
    return (scl_register_parts){0};
}

const char *describe_exchange(pool *memory, const uint8_t *others)
{
    const char *text = "";
    for (uint32_t i = 0; text && i < SCL_EXCHANGED_LOCATIONS; i++)
        if (others[i] < i)
            text = pool_printf(memory, "%s%s%u and %u", text, *text ? ", " : "", i, others[i]);
    return text;
}
