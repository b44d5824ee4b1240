/* Says which slot each part of the shader's own inputs and outputs is. */
#include "ir/layout.h"
#include "passes/fit/interface.h"

static const uint8_t builtins[SCL_FIT_INNER_LEVEL + 1] = {
    [SCL_FIT_POSITION] = IR_BUILTIN_POSITION,
    [SCL_FIT_POINT_SIZE] = IR_BUILTIN_POINT_SIZE,
    [SCL_FIT_CLIP_DISTANCE] = IR_BUILTIN_CLIP_DISTANCE,
    [SCL_FIT_CULL_DISTANCE] = IR_BUILTIN_CULL_DISTANCE,
    [SCL_FIT_LAYER] = IR_BUILTIN_LAYER,
    [SCL_FIT_VIEWPORT] = IR_BUILTIN_VIEWPORT_INDEX,
    [SCL_FIT_PRIMITIVE_ID] = IR_BUILTIN_PRIMITIVE_ID,
    [SCL_FIT_OUTER_LEVEL] = IR_BUILTIN_TESS_LEVEL_OUTER,
    [SCL_FIT_INNER_LEVEL] = IR_BUILTIN_TESS_LEVEL_INNER,
};

ir_builtin builtin_of_role(scl_fit_role role)
{
    return (ir_builtin)builtins[role];
}

static scl_fit_role role_of(const ir_decorations *decorations)
{
    if (!ir_has(decorations, IR_BUILTIN))
        return SCL_FIT_LOCATION;
    for (scl_fit_role role = SCL_FIT_POSITION; role <= SCL_FIT_INNER_LEVEL; role++)
        if (builtins[role] == decorations->values[IR_BUILTIN])
            return role;
    return SCL_FIT_NOTHING;
}

bool passes_between_stages(const ir_module *module, const ir_variable *variable)
{
    if (variable->storage != IR_STORAGE_INPUT && variable->storage != IR_STORAGE_OUTPUT)
        return false;
    scl_fit_role role = role_of(&variable->decorations);
    /* Before the fragment shader, the pipeline itself counts the primitives. */
    if (role == SCL_FIT_PRIMITIVE_ID && variable->storage == IR_STORAGE_INPUT)
        return module->stage == SCL_STAGE_FRAGMENT;
    return role != SCL_FIT_NOTHING;
}

static void apply_decorations(own_part *part, const ir_decorations *decorations)
{
    const uint32_t *values = decorations->values;
    part->decorations |= decorations->present;
    part->first.role = role_of(decorations);
    part->first.component = values[IR_COMPONENT];
    if (part->first.role != SCL_FIT_LOCATION)
        part->first.location = 0;
    else if (ir_has(decorations, IR_LOCATION))
        part->first.location = values[IR_LOCATION] + values[IR_INDEX];
    if (ir_has(decorations, IR_STREAM))
        part->stream = values[IR_STREAM];
}

own_part whole_variable(const ir_module *module, const ir_variable *variable)
{
    own_part part = {
        .variable = variable,
        .type = variable->type,
        .lacks_vertex = variable->flags & IR_VARIABLE_ARRAYED &&
                        ir_kind(module, variable->type) == IR_KIND_ARRAY,
    };
    apply_decorations(&part, &variable->decorations);
    return part;
}

static own_part member_part(const ir_module *module, own_part outer, uint32_t index)
{
    const ir_member *members = ir_struct_of(module, outer.type)->members;
    context_spend(module->ctx, index, outer.variable->location, "place the members of a block");
    for (uint32_t i = 0; i < index; i++) {
        if (ir_has(&members[i].decorations, IR_LOCATION))
            outer.first.location = members[i].decorations.values[IR_LOCATION];
        outer.first.location += ir_location_count(module, members[i].type);
    }
    outer.type = members[index].type;
    apply_decorations(&outer, &members[index].decorations);
    return outer;
}

own_part inner_part(ir_module *module, own_part outer, uint32_t index)
{
    const ir_type_info info = *ir_info(module, outer.type);
    if (info.kind == IR_KIND_STRUCT)
        return member_part(module, outer, index);
    outer.type = info.element;
    if (outer.lacks_vertex)
        outer.vertex = ir_u32(module, index);
    else if (info.kind == IR_KIND_VECTOR || outer.first.role != SCL_FIT_LOCATION)
        outer.first.component += index;
    else
        outer.first.location += index * ir_location_count(module, info.element);
    outer.lacks_vertex = false;
    return outer;
}

own_part follow_pointer(ir_module *module, ir_value pointer, uint32_t *left)
{
    own_part part = whole_variable(module, fit_variable_under(module, pointer));
    const ir_value *index = fit_indices(module, pointer, left);
    for (; *left; --*left, index++) {
        if (part.lacks_vertex) {
            part = inner_part(module, part, 0);
            part.vertex = *index;
        } else if (ir_is_constant(module, *index) &&
                   ir_constant_bits(module, *index, 0) < ir_info(module, part.type)->count) {
            part = inner_part(module, part, (uint32_t)ir_constant_bits(module, *index, 0));
        } else {
            break;
        }
    }
    return part;
}
