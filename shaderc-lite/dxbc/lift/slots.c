/* Makes values of slots and slots of values, and changes the types of their bits on the way. */
#include "dxbc/lift/registers.h"

ir_value retype(lifter *l, ir_value value, ir_type scalar)
{
    ir_type from = ir_type_of(l->module, value);
    ir_type type = ir_with_scalar(from, scalar);
    if (from == type)
        return value;
    if (ir_is_bool(from)) {
        ir_type words = ir_with_scalar(from, IR_U32);
        value = ir_select(l->b, value, ir_constant(l->module, words, UINT32_MAX),
                          ir_zero(l->module, words));
    }
    if (scalar != IR_BOOL)
        return ir_bitcast(l->b, type, value);
    return with_constant(l, IR_INE, retype(l, value, IR_U32), 0);
}

static uint32_t literal_as(slot literal, ir_type scalar)
{
    return scalar == IR_BOOL ? literal.index != 0 : literal.index;
}

static ir_value join_literals(lifter *l, const slot *slots, uint32_t count, ir_type scalar)
{
    uint64_t bits[4] = {literal_as(slots[0], scalar)};
    bool are_equal = true;
    for (uint32_t i = 1; i < count; i++) {
        bits[i] = literal_as(slots[i], scalar);
        are_equal &= bits[i] == bits[0];
    }
    ir_type type = ir_vector(scalar, count);
    return are_equal ? ir_constant(l->module, type, bits[0])
                     : ir_constant_vector(l->module, type, bits);
}

static ir_value join_mixed(lifter *l, const slot *slots, uint32_t count, ir_type scalar)
{
    ir_component parts[4];
    ir_value scalars[IR_FEW_OPERANDS] = {0};
    bool are_computed_scalars = count > 1;
    for (uint32_t i = 0; i < count; i++) {
        ir_value value = slots[i].value;
        uint32_t index = value ? slots[i].index : 0;
        if (!value)
            value = ir_constant(l->module, scalar, literal_as(slots[i], scalar));
        else if (i && value == slots[i - 1].value)
            value = scalars[i - 1];
        else if (scalar_of_value(l, value) != scalar)
            value = retype(l, value, scalar);
        parts[i] = (ir_component){value, index};
        scalars[i] = value;
        are_computed_scalars &=
            ir_type_of(l->module, value) == scalar && ir_op_of(l->module, value) != IR_EXTRACT;
    }
    return are_computed_scalars
               ? ir_compose(l->b, IR_CONSTRUCT, ir_vector(scalar, count), scalars, count)
               : ir_gather(l->b, parts, count);
}

ir_value join_slots(lifter *l, const slot *slots, uint32_t count, ir_type scalar)
{
    ir_value value = slots[0].value;
    uint32_t indices = slots[0].index;
    for (uint32_t i = 1; i < count; i++) {
        if (slots[i].value != value)
            return join_mixed(l, slots, count, scalar);
        indices |= slots[i].index << 2 * i;
    }
    if (!value)
        return join_literals(l, slots, count, scalar);
    if (scalar_of_value(l, value) != scalar)
        value = retype(l, value, scalar);
    ir_value joined = join_from_one(l, value, indices, count);
    return joined ? joined : join_mixed(l, slots, count, scalar);
}

void split_value(const lifter *l, ir_value value, slot *slots, uint32_t count)
{
    ir_type type = ir_type_of(l->module, value);
    uint32_t step = ir_components(type) > 1;
    for (uint32_t i = 0; i < count; i++)
        slots[i] = (slot){value, i * step};
    if (!ir_is_constant(l->module, value))
        return;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bits = (uint32_t)ir_constant_bits(l->module, value, i * step);
        slots[i] = literal_slot(ir_is_bool(type) ? 0 - bits : bits);
    }
}

ir_type natural_scalar(const lifter *l, const slot *slots, uint32_t count)
{
    bool needs_bits = false;
    ir_type found = IR_NONE;
    for (uint32_t i = 0; i < count; i++) {
        if (!slots[i].value)
            needs_bits |= slots[i].index != 0 && slots[i].index != UINT32_MAX;
        else if (!found || found == IR_BOOL)
            found = scalar_of_value(l, slots[i].value);
    }
    return found == IR_BOOL && needs_bits ? IR_U32 : found;
}

static uint32_t pack_slots(slot *packed, const slot slots[4], uint32_t mask)
{
    uint32_t count = 0;
    for (; mask; mask &= mask - 1)
        packed[count++] = slots[first_component(mask)];
    return count;
}

void choose_slots(lifter *l, ir_value condition, slot *slots, const slot *other, uint32_t mask)
{
    slot packed[8];
    uint32_t count = pack_slots(packed, other, mask);
    if (!count)
        return;
    context_spend(l->ctx, STEPS_FOR_A_PART, l->b->location, "pick registers by an index");
    pack_slots(packed + count, slots, mask);
    ir_type scalar = natural_scalar(l, packed, 2 * count);
    scalar = scalar ? scalar : IR_U32;
    ir_value if_true = join_slots(l, packed, count, scalar);
    ir_value if_false = join_slots(l, packed + count, count, scalar);
    split_value(l, ir_select(l->b, condition, if_true, if_false), packed, count);
    unpack_slots(slots, packed, mask);
}
