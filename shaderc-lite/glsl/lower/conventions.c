/* Where OpenGL's built-ins and coordinates differ from Vulkan's. */
#include "glsl/lower/state.h"

enum {
    Y = 1,
    Z = 2,
    W = 3,
};

static ir_value real(lowering *l, double number)
{
    return ir_constant_float(l->module, IR_F32, number);
}

static ir_value subtract_y_from(lowering *l, ir_value height, ir_value point)
{
    ir_builder *b = &l->builder;
    return ir_insert(b, point, Y, ir_binary(b, IR_FSUB, height, ir_extract(b, point, Y)));
}

static ir_value window_position(lowering *l, const symbol *variable, ir_value position)
{
    ir_builder *b = &l->builder;
    if (variable->builtin->builtin == IR_BUILTIN_SAMPLE_POSITION &&
        l->ctx->options.lower_left_origin)
        return subtract_y_from(l, real(l, 1), position);
    if (variable->builtin->builtin != IR_BUILTIN_FRAG_COORD)
        return position;
    if (l->shader->framebuffer_height != NULL) {
        ir_value member = ir_u32(l->module, l->shader->framebuffer_height->member);
        position = subtract_y_from(l, ir_load(b, ir_access_one(b, l->default_block->value, member)),
                                   position);
    }
    if (!has_layout(variable->qualifiers, LAYOUT_INTEGER_CENTER))
        return position;
    ir_value parts[] = {real(l, 0.5), real(l, 0.5), real(l, 0), real(l, 0)};
    return ir_binary(b, IR_FSUB, position,
                     ir_construct(b, ir_type_of(l->module, position), parts, COUNT_OF(parts)));
}

ir_value low_ballot(lowering *l, ir_value ballot)
{
    static const uint8_t low_half[] = {0, 1};
    ir_builder *b = &l->builder;
    return ir_bitcast(b, IR_U64, ir_swizzle(b, ballot, low_half, COUNT_OF(low_half)));
}

ir_value derived_builtin(lowering *l, const symbol *variable)
{
    ir_builder *b = &l->builder;
    ir_value value = ir_load(b, variable->value);
    switch (variable->builtin->form) {
    case VARIABLE_FROM_ZERO:
        if (options_lacks_feature(&l->ctx->options, FEATURE_DRAW_PARAMETERS))
            return value;
        return ir_binary(
            b, IR_ISUB, value,
            ir_load(b, builtin_input(l, IR_BUILTIN_BASE_INSTANCE, IR_I32, "gl_BaseInstance")));
    case VARIABLE_LOW_MASK:
        return low_ballot(l, value);
    case VARIABLE_UNSIGNED:
        return ir_bitcast(b, IR_U32, value);
    case VARIABLE_TRANSPOSED:
        return IR_EMIT(b, IR_TRANSPOSE, type_to_ir(l->unit, variable->type), value);
    default:
        return window_position(l, variable, value);
    }
}

static ir_value negate_y(lowering *l, ir_value value)
{
    ir_builder *b = &l->builder;
    return ir_insert(b, value, Y, ir_unary(b, IR_FNEG, ir_extract(b, value, Y)));
}

ir_value adjust_position(lowering *l)
{
    ir_builder *b = &l->builder;
    if (!(l->ctx->options.invert_y || l->ctx->options.opengl_depth_range) ||
        l->position == IR_NONE || !in_stage(l->unit, IN_LAST))
        return IR_NONE;
    ir_value original = ir_load(b, l->position);
    ir_value position = l->ctx->options.invert_y ? negate_y(l, original) : original;
    if (l->ctx->options.opengl_depth_range) {
        ir_value depth = ir_extract(b, position, Z);
        ir_value sum = ir_binary(b, IR_FADD, depth, ir_extract(b, position, W));
        position = ir_insert(b, position, Z, ir_binary(b, IR_FMUL, sum, real(l, 0.5)));
    }
    ir_store(b, l->position, position);
    return original;
}

/* The depth range is the whole program's, and a shader cannot know whether it is the last before
 * the rasteriser. So each stage that may be maps what it writes, and the next one maps that back.
 */
ir_value restore_depth(lowering *l, ir_value position)
{
    ir_builder *b = &l->builder;
    ir_value doubled = ir_binary(b, IR_FMUL, ir_extract(b, position, Z), real(l, 2));
    return ir_insert(b, position, Z, ir_binary(b, IR_FSUB, doubled, ir_extract(b, position, W)));
}

ir_value flip_window_y(lowering *l, ir_value offset)
{
    return l->ctx->options.lower_left_origin ? negate_y(l, offset) : offset;
}
