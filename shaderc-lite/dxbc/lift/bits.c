/* Lifts the instructions that count, move and compare fields of bits. */
#include "dxbc/lift/lifter.h"

ir_value five_bits(lifter *l, ir_value value)
{
    uint64_t any_bits = ir_is_constant(l->module, value) ? 0 : UINT32_MAX;
    for (uint32_t i = 0; any_bits < 32 && i < ir_components(ir_type_of(l->module, value)); i++)
        any_bits |= ir_constant_bits(l->module, value, i);
    return any_bits < 32 ? value : with_constant(l, IR_AND, value, 31);
}

static ir_value subtract_from(lifter *l, uint32_t constant, ir_value value)
{
    return ir_binary(l->b, IR_ISUB, constant_like(l, value, constant), value);
}

/* The scalar, if the value is one, or is a constant whose components are equal; else IR_NONE. */
static ir_value uniform_scalar(lifter *l, ir_value value)
{
    if (ir_components(ir_type_of(l->module, value)) == 1)
        return value;
    if (!ir_is_constant(l->module, value) ||
        value != constant_like(l, value, ir_constant_bits(l->module, value, 0)))
        return IR_NONE;
    return ir_constant_part(l->module, value, 0);
}

/* The operands are as for bit_field. The width and the offset are scalars, and the field fits. */
static ir_value one_field(lifter *l, ir_op op, const ir_value *operands)
{
    ir_type type = ir_type_of(l->module, operands[2]);
    return op == IR_BIT_INSERT
               ? IR_EMIT(l->b, op, type, operands[3], operands[2], operands[1], operands[0])
               : IR_EMIT(l->b, op, type, operands[2], operands[1], operands[0]);
}

/* SPIR-V's own instructions take one width and offset for all components, and no field past bit 31.
 * Shifts and masks would keep the vector whole, but drivers do not find their instructions in them.
 */
ir_value bit_field(lifter *l, ir_op op, const ir_value *operands)
{
    ir_builder *b = l->b;
    ir_type type = ir_type_of(l->module, operands[2]);
    ir_value offset = five_bits(l, operands[1]);
    ir_value width = five_bits(l, operands[0]);
    bool fits = ir_is_constant(l->module, offset) && ir_is_constant(l->module, width);
    for (uint32_t i = 0; fits && i < ir_components(type); i++)
        fits = ir_constant_bits(l->module, offset, i) + ir_constant_bits(l->module, width, i) <= 32;
    if (!fits && offset != constant_like(l, offset, 0))
        width = ir_binary(b, IR_UMIN, width, subtract_from(l, 32, offset));
    ir_value one_offset = uniform_scalar(l, offset);
    ir_value one_width = uniform_scalar(l, width);
    if (one_offset && one_width)
        return one_field(l, op,
                         (const ir_value[]){one_width, one_offset, operands[2], operands[3]});

    const ir_value vectors[4] = {width, offset, operands[2], operands[3]};
    ir_component fields[4];
    for (uint32_t i = 0; i < ir_components(type); i++) {
        ir_value scalars[4] = {0};
        for (uint32_t j = 0; j < 4 && vectors[j]; j++)
            scalars[j] = ir_extract(b, vectors[j], i);
        fields[i] = (ir_component){one_field(l, op, scalars), 0};
    }
    return ir_gather(b, fields, ir_components(type));
}

ir_value top_bit(lifter *l, ir_op op, ir_value value)
{
    ir_value from_bottom = ir_unary(l->b, op, value);
    ir_value has_none = with_constant(l, IR_IEQ, from_bottom, UINT32_MAX);
    return ir_select(l->b, has_none, from_bottom, subtract_from(l, 31, from_bottom));
}

/* Adds the differences of the bytes, other than those whose reference is zero. */
ir_value masked_difference(lifter *l, const ir_value *operands)
{
    ir_builder *b = l->b;
    ir_value sum = operands[2];
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        ir_value reference =
            with_constant(l, IR_AND, with_constant(l, IR_USHR, operands[0], shift), 0xff);
        ir_value source =
            with_constant(l, IR_AND, with_constant(l, IR_USHR, operands[1], shift), 0xff);
        ir_value difference = ir_unary(b, IR_SABS, ir_binary(b, IR_ISUB, reference, source));
        sum =
            ir_binary(b, IR_IADD, sum,
                      ir_select(b, with_constant(l, IR_IEQ, reference, 0), reference, difference));
    }
    return sum;
}
