/* Operations on the bits of 8-, 16- and 64-bit integers, which Vulkan has only for 32 bits. */
#include "glsl/lower/state.h"

static ir_value shift(lowering *l, ir_op op, ir_value value, uint32_t count)
{
    return ir_binary(&l->builder, op, value,
                     ir_constant(l->module, ir_type_of(l->module, value), count));
}

static ir_value narrow_bits(lowering *l, ir_op op, ir_type type, const ir_value *values)
{
    ir_builder *b = &l->builder;
    ir_type given = ir_type_of(l->module, values[0]);
    ir_type words = ir_with_scalar(type, IR_I32);
    ir_value word = ir_convert(b, words, values[0]);
    if (op == IR_BIT_COUNT)
        word =
            ir_binary(b, IR_AND, word, ir_constant(l->module, words, (1U << ir_bits(given)) - 1));
    if (op == IR_BIT_INSERT)
        word = IR_EMIT(b, op, words, word, ir_convert(b, words, values[1]), values[2], values[3]);
    else if (op == IR_BIT_SEXTRACT || op == IR_BIT_UEXTRACT)
        word = IR_EMIT(b, op, words, word, values[1], values[2]);
    else
        word = ir_unary(b, op, word);
    return ir_convert(b, type,
                      op == IR_BIT_REVERSE ? shift(l, IR_USHR, word, 32 - ir_bits(given)) : word);
}

/* Ones in the lowest `count` bits. It takes two shifts, since one of 64 is undefined. */
static ir_value low_mask(lowering *l, ir_type type, ir_value count)
{
    ir_builder *b = &l->builder;
    ir_value half = shift(l, IR_USHR, count, 1);
    ir_value ones = ir_binary(b, IR_SHL, ir_constant(l->module, type, UINT64_MAX), half);
    return ir_unary(b, IR_NOT, ir_binary(b, IR_SHL, ones, ir_binary(b, IR_ISUB, count, half)));
}

static ir_value wide_field(lowering *l, ir_op op, ir_type type, const ir_value *values)
{
    ir_builder *b = &l->builder;
    const ir_value *range = values + (op == IR_BIT_INSERT ? 2 : 1);
    ir_value offset = ir_splat(b, range[0], ir_components(type));
    ir_value mask = low_mask(l, type, ir_splat(b, range[1], ir_components(type)));
    if (op == IR_BIT_INSERT) {
        ir_value changes = ir_binary(b, IR_XOR, values[0], ir_binary(b, IR_SHL, values[1], offset));
        return ir_binary(b, IR_XOR, values[0],
                         ir_binary(b, IR_AND, changes, ir_binary(b, IR_SHL, mask, offset)));
    }
    ir_value bits = ir_binary(b, IR_AND, ir_binary(b, IR_USHR, values[0], offset), mask);
    if (op == IR_BIT_UEXTRACT)
        return bits;
    ir_value sign = ir_binary(b, IR_XOR, mask, shift(l, IR_USHR, mask, 1));
    return ir_binary(b, IR_ISUB, ir_binary(b, IR_XOR, bits, sign), sign);
}

static ir_value by_halves(lowering *l, ir_op op, ir_type type, ir_value value)
{
    ir_builder *b = &l->builder;
    ir_type words = ir_with_scalar(type, op == IR_BIT_REVERSE ? IR_U32 : IR_I32);
    if (op == IR_FIND_SMSB) {
        value = ir_binary(b, IR_XOR, value, shift(l, IR_SSHR, value, 63));
        op = IR_FIND_UMSB;
    }
    ir_value low = ir_unary(b, op, ir_convert(b, words, value));
    ir_value high = ir_unary(b, op, ir_convert(b, words, shift(l, IR_USHR, value, 32)));
    if (op == IR_BIT_REVERSE) {
        ir_value raised = shift(l, IR_SHL, ir_convert(b, type, low), 32);
        return ir_binary(b, IR_OR, raised, ir_convert(b, type, high));
    }
    if (op == IR_BIT_COUNT)
        return ir_convert(b, type, ir_binary(b, IR_IADD, low, high));
    /* "None" is all ones, which the OR leaves alone. */
    high = ir_binary(b, IR_OR, high, ir_constant(l->module, words, 32));
    return ir_convert(b, type, ir_binary(b, op == IR_FIND_LSB ? IR_UMIN : IR_SMAX, low, high));
}

ir_value sized_bits(lowering *l, ir_op op, ir_type type, const ir_value *values)
{
    if (ir_bits(type) < 32)
        return narrow_bits(l, op, type, values);
    if (op == IR_BIT_INSERT || op == IR_BIT_SEXTRACT || op == IR_BIT_UEXTRACT)
        return wide_field(l, op, type, values);
    return by_halves(l, op, type, values[0]);
}
