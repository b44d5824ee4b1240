/* Where OpenGL's built-ins and coordinates differ from Vulkan's. */
#include "glsl/lower/lower.h"

enum {
    Y = 1,
    Z = 2,
    W = 3,
};

static ir_value real(translator *t, double number)
{
    return ir_constant_float(t->module, IR_F32, number);
}

static ir_value subtract_y_from(translator *t, ir_value height, ir_value point)
{
    ir_builder *b = &t->builder;
    return ir_insert(b, point, Y, ir_binary(b, IR_FSUB, height, ir_extract(b, point, Y)));
}

static ir_value window_position(translator *t, const symbol *variable, ir_value position)
{
    ir_builder *b = &t->builder;
    if (variable->builtin->builtin == IR_BUILTIN_SAMPLE_POSITION &&
        t->ctx->options.lower_left_origin)
        return subtract_y_from(t, real(t, 1), position);
    if (variable->builtin->builtin != IR_BUILTIN_FRAG_COORD)
        return position;
    if (t->framebuffer_height != NULL) {
        ir_value member = ir_u32(t->module, t->framebuffer_height->member);
        position = subtract_y_from(t, ir_load(b, ir_access_one(b, t->default_block->value, member)),
                                   position);
    }
    if (!has_layout(variable->qualifiers, LAYOUT_INTEGER_CENTER))
        return position;
    ir_value parts[] = {real(t, 0.5), real(t, 0.5), real(t, 0), real(t, 0)};
    return ir_binary(b, IR_FSUB, position,
                     ir_construct(b, ir_type_of(t->module, position), parts, COUNT_OF(parts)));
}

ir_value derived_builtin(translator *t, const symbol *variable)
{
    static const uint8_t low_half[] = {0, 1};
    ir_builder *b = &t->builder;
    ir_value value = ir_load(b, variable->value);
    switch (variable->builtin->form) {
    case VARIABLE_FROM_ZERO:
        if (options_lacks_feature(&t->ctx->options, FEATURE_DRAW_PARAMETERS))
            return value;
        return ir_binary(
            b, IR_ISUB, value,
            ir_load(b, builtin_input(t, IR_BUILTIN_BASE_INSTANCE, IR_I32, "gl_BaseInstance")));
    case VARIABLE_LOW_MASK:
        return ir_bitcast(b, IR_U64, ir_swizzle(b, value, low_half, COUNT_OF(low_half)));
    case VARIABLE_TRANSPOSED:
        return IR_EMIT(b, IR_TRANSPOSE, type_to_ir(t, variable->type), value);
    default:
        return window_position(t, variable, value);
    }
}

static ir_value negate_y(translator *t, ir_value value)
{
    ir_builder *b = &t->builder;
    return ir_insert(b, value, Y, ir_unary(b, IR_FNEG, ir_extract(b, value, Y)));
}

ir_value adjust_position(translator *t)
{
    ir_builder *b = &t->builder;
    if (!(t->ctx->options.invert_y || t->ctx->options.opengl_depth_range) ||
        t->position == IR_NONE || !in_stage(t, IN_LAST))
        return IR_NONE;
    ir_value original = ir_load(b, t->position);
    ir_value position = t->ctx->options.invert_y ? negate_y(t, original) : original;
    if (t->ctx->options.opengl_depth_range) {
        ir_value depth = ir_extract(b, position, Z);
        ir_value sum = ir_binary(b, IR_FADD, depth, ir_extract(b, position, W));
        position = ir_insert(b, position, Z, ir_binary(b, IR_FMUL, sum, real(t, 0.5)));
    }
    ir_store(b, t->position, position);
    return original;
}

/* The depth range is the whole program's, and a shader cannot know whether it is the last before
 * the rasteriser. So each stage that may be maps what it writes, and the next one maps that back.
 */
ir_value restore_depth(translator *t, ir_value position)
{
    ir_builder *b = &t->builder;
    ir_value doubled = ir_binary(b, IR_FMUL, ir_extract(b, position, Z), real(t, 2));
    return ir_insert(b, position, Z, ir_binary(b, IR_FSUB, doubled, ir_extract(b, position, W)));
}

ir_value flip_window_y(translator *t, ir_value offset)
{
    return t->ctx->options.lower_left_origin ? negate_y(t, offset) : offset;
}
