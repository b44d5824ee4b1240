/* Reads source operands. */
#include "dxbc/lift/registers.h"

ir_value read_index(lifter *l, const dxbc_operand *operand, uint32_t index)
{
    if (!is_relative(operand, index))
        return ir_u32(l->module, operand->indices[index]);
    ir_value value = read_source(l, &operand->registers[index], 1, IR_U32);
    return with_constant(l, IR_IADD, value, operand->indices[index]);
}

/* Only the patch constants of a hull shader are both held and read by a relative index. */
static void fetch_indexed_output(lifter *l, const dxbc_operand *operand, uint32_t mask,
                                 slot slots[4])
{
    ir_value index = read_index(l, operand, 0);
    uint32_t reached = ir_is_constant(l->module, index)
                           ? UINT32_MAX
                           : indexable_registers(&l->shader->tables[TABLE_PATCH]);
    for (uint32_t number = 0; number < VARYING_REGISTERS; number++) {
        ir_value is_it = reached >> number & 1 ? with_constant(l, IR_IEQ, index, number) : IR_NONE;
        if (!is_it || is_it == ir_zero(l->module, IR_BOOL))
            continue;
        slot candidate[4];
        load_held(l, number, candidate);
        choose_slots(l, is_it, slots, candidate, mask);
    }
}

static void fetch_register(lifter *l, const dxbc_operand *operand, uint32_t mask, slot slots[4])
{
    switch (operand->file) {
    case FILE_CONSTANT_BUFFER:
    case FILE_IMMEDIATE_BUFFER:
    case FILE_THIS:
        fetch_constant(l, operand, mask, slots);
        return;
    case FILE_ARRAY:
        load_element(l, operand, read_index(l, operand, 1), mask, slots);
        return;
    default:
        break;
    }
    uint32_t number = held_number(l->shader, operand);
    if (number == NOT_HELD)
        fetch_input(l, operand, mask, IR_LOAD, IR_NONE, slots);
    else if (operand->relative)
        fetch_indexed_output(l, operand, mask, slots);
    else
        load_held(l, number, slots);
}

static bool is_uniform_vector(const lifter *l, const dxbc_operand *operand)
{
    return operand->is_fixed_vector && !l->resources[operand->declaration].is_pushed;
}

static ir_value load_uniform_vector(lifter *l, const dxbc_operand *operand)
{
    return ir_load_uniform_vector(l->b, l->resources[operand->declaration].variable,
                                  operand->indices[operand->index_count - 1]);
}

static void swizzle_slots(slot *packed, const slot whole[4], uint32_t swizzle, uint32_t mask)
{
    for (; mask; mask &= mask - 1)
        *packed++ = whole[swizzle >> 2 * first_component(mask) & 3];
}

/* A v# that is read outside all constructs dominates what follows, so it is loaded only once.
 * Returns whether `inputs` has it. */
static bool load_input_once(lifter *l, const dxbc_operand *operand)
{
    if (operand->index_count != 1 || operand->relative)
        return false;
    uint32_t number = operand->indices[0];
    if (!(l->loaded_inputs >> number & 1) && !l->depth && l->ssa_count) {
        memset(l->inputs[number], 0, sizeof l->inputs[number]);
        fetch_input(l, operand, FULL_MASK, IR_LOAD, IR_NONE, l->inputs[number]);
        l->loaded_inputs |= 1U << number;
    }
    return l->loaded_inputs >> number & 1;
}

void fetch_source(lifter *l, const dxbc_operand *operand, uint32_t mask, slot *slots)
{
    if (is_literal(operand)) {
        for (; mask; mask &= mask - 1)
            *slots++ = literal_slot(operand->values[first_component(mask)]);
        return;
    }
    slot fetched[4] = {0};
    const slot *whole = fetched;
    if (is_ssa_temp(l, operand))
        whole = temp_slots(l, operand);
    else if (operand->file == FILE_INPUT && load_input_once(l, operand))
        whole = l->inputs[operand->indices[0]];
    else if (is_uniform_vector(l, operand))
        split_value(l, load_uniform_vector(l, operand), fetched, 4);
    else
        fetch_register(l, operand, swizzled_mask(operand, mask), fetched);
    swizzle_slots(slots, whole, operand->swizzle, mask);
}

ir_value apply_modifiers(lifter *l, const dxbc_operand *operand, ir_value value)
{
    ir_type type = ir_type_of(l->module, value);
    if (ir_is_bool(type))
        return value;
    if (operand->modifiers & MODIFIER_ABSOLUTE)
        value = ir_unary(l->b, ir_is_float(type) ? IR_FABS : IR_SABS, value);
    if (operand->modifiers & MODIFIER_NEGATE)
        value = ir_unary(l->b, ir_is_float(type) ? IR_FNEG : IR_INEG, value);
    return value;
}

/* For the sources that most instructions have. IR_NONE for any other. */
static inline ir_value read_common(lifter *l, const dxbc_operand *operand, uint32_t mask,
                                   ir_type scalar)
{
    uint32_t number = operand->indices[0];
    uint32_t swizzle = operand->swizzle;
    uint32_t indices = 0;
    uint32_t shift = 0;
    ir_value value = IR_NONE;
    const slot *whole = NULL;
    if (is_ssa_temp(l, operand))
        whole = temp_slots(l, operand);
    else if (operand->file == FILE_INPUT && operand->index_count == 1 && !operand->relative &&
             l->loaded_inputs >> number & 1)
        whole = l->inputs[number];

    if (whole) {
        value = whole[swizzle >> 2 * first_component(mask) & 3].value;
        for (; mask; mask &= mask - 1, shift += 2) {
            slot part = whole[swizzle >> 2 * first_component(mask) & 3];
            if (part.value != value)
                return IR_NONE;
            indices |= part.index << shift;
        }
    } else if (is_uniform_vector(l, operand)) {
        value = load_uniform_vector(l, operand);
        for (; mask; mask &= mask - 1, shift += 2)
            indices |= (swizzle >> 2 * first_component(mask) & 3) << shift;
    }
    if (!value)
        return IR_NONE;
    if (scalar_of_value(l, value) != scalar)
        value = retype(l, value, scalar);
    return join_from_one(l, value, indices, shift / 2);
}

static NOT_INLINED ir_value read_any(lifter *l, const dxbc_operand *operand, uint32_t mask,
                                     ir_type scalar)
{
    uint32_t count = count_components(mask);
    if (operand->file == FILE_LITERAL && (operand->selection == SELECTS_SCALAR || count == 1) &&
        scalar != IR_BOOL)
        return ir_constant(l->module, ir_vector(scalar, count),
                           operand->values[first_component(mask)]);
    slot slots[4];
    fetch_source(l, operand, mask, slots);
    return join_slots(l, slots, count, scalar);
}

ir_value read_source(lifter *l, const dxbc_operand *operand, uint32_t mask, ir_type scalar)
{
    ir_value value = read_common(l, operand, mask, scalar);
    if (!value)
        value = read_any(l, operand, mask, scalar);
    return operand->modifiers ? apply_modifiers(l, operand, value) : value;
}

static ir_value join_double(lifter *l, const slot halves[2])
{
    ir_value words = join_slots(l, halves, 2, IR_U32);
    if (ir_op_of(l->module, words) == IR_UNPACK_DOUBLE_2X32)
        return ir_operands(l->module, words)[0];
    return IR_EMIT(l->b, IR_PACK_DOUBLE_2X32, IR_F64, words);
}

ir_value read_doubles(lifter *l, const dxbc_operand *operand, uint32_t mask)
{
    slot slots[4] = {0};
    fetch_source(l, operand, mask, slots);
    ir_component parts[2];
    uint32_t count = count_components(mask) / 2;
    for (uint32_t i = 0; i < count; i++)
        parts[i] = (ir_component){join_double(l, &slots[2 * i]), 0};
    return apply_modifiers(l, operand, ir_gather(l->b, parts, count));
}
