/* Lifts the instructions that compute on registers, with Direct3D's result at every edge. */
#include "dxbc/lift/lifter.h"

static ir_op operation_of(const lifter *l)
{
    return (ir_op)info_of(l->instruction)->argument;
}

static ir_type scalar_for(char letter)
{
    uint32_t type = role_of(letter)->type;
    return type == AS_FLOAT ? IR_F32 : type == AS_DOUBLE ? IR_F64 : IR_U32;
}

/* Where one side is doubles and the other is not, the source's first components are taken. */
static ir_value read_for_doubles(lifter *l, const char *letters, uint32_t index, uint32_t mask)
{
    if (letters[index] != 'd')
        return read_source(l, operand_at(l, index), mask_of_first(count_components(mask) / 2),
                           scalar_for(letters[index]));
    return read_doubles(l, operand_at(l, index),
                        letters[0] == 'D' ? mask : mask_of_first(2 * count_components(mask)));
}

static inline ir_value read_operand(lifter *l, uint32_t index, uint32_t mask)
{
    const char *letters = info_of(l->instruction)->operands;
    if (letters[index] == 'd' || letters[0] == 'D')
        return read_for_doubles(l, letters, index, mask);
    return read_source(l, operand_at(l, index), mask, letters[index] == 'i' ? IR_U32 : IR_F32);
}

/* ---- Moves and booleans --------------------------------------------------------------------- */

static bool looks_like_floats(const slot *literals, uint32_t count)
{
    bool found = false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t exponent = token_field(literals[i].index, 23, 8);
        if (literals[i].index && (exponent == 0 || exponent == 0xff))
            return false;
        found |= exponent != 0;
    }
    return found;
}

/* Only a modifier gives the bits of a move a type. */
static void fetch_modified(lifter *l, uint32_t index, uint32_t mask, slot *slots)
{
    const dxbc_operand *operand = operand_at(l, index);
    if (operand->modifiers)
        split_value(l, read_source(l, operand, mask, IR_F32), slots, count_components(mask));
    else
        fetch_source(l, operand, mask, slots);
}

static void lift_move(lifter *l, uint32_t mask)
{
    if (l->instruction->opcode == DXBC_DMOV && (operand_at(l, 1)->modifiers || l->saturates)) {
        write_result(l, operand_at(l, 0), read_doubles(l, operand_at(l, 1), mask));
        return;
    }
    slot slots[4];
    fetch_modified(l, 1, mask, slots);
    write_slots(l, operand_at(l, 0), slots);
}

/* `choices` holds `count` slots for true, then as many for false. The first become the result. */
static void select_slots(lifter *l, ir_value condition, slot *choices, uint32_t count)
{
    ir_type scalar = natural_scalar(l, choices, 2 * count);
    if (!scalar)
        scalar = looks_like_floats(choices, 2 * count) ? IR_F32 : IR_U32;
    ir_value if_true = join_slots(l, choices, count, scalar);
    ir_value if_false = join_slots(l, choices + count, count, scalar);
    split_value(l, ir_select(l->b, condition, if_true, if_false), choices, count);
}

static void select_operands(lifter *l, uint32_t mask, uint32_t if_true, uint32_t if_false,
                            slot choices[8])
{
    if (!mask)
        return;
    uint32_t count = count_components(mask);
    ir_value condition =
        read_source(l, operand_at(l, l->instruction->operand_count - 3U), mask, IR_BOOL);
    fetch_modified(l, if_true, mask, choices);
    fetch_modified(l, if_false, mask, choices + count);
    select_slots(l, condition, choices, count);
}

static void lift_select(lifter *l)
{
    slot first[8];
    if (l->instruction->opcode == DXBC_MOVC) {
        select_operands(l, operand_at(l, 0)->mask, 2, 3, first);
        write_slots(l, operand_at(l, 0), first);
        return;
    }
    slot second[8];
    select_operands(l, operand_at(l, 0)->mask, 4, 3, first);
    select_operands(l, operand_at(l, 1)->mask, 3, 4, second);
    write_both(l, first, second, true);
}

static ir_value select_doubles(lifter *l, uint32_t mask)
{
    ir_value condition = read_source(l, operand_at(l, 1), (mask & 1) | (mask >> 1 & 2), IR_BOOL);
    ir_value if_true = read_doubles(l, operand_at(l, 2), mask);
    return ir_select(l->b, condition, if_true, read_doubles(l, operand_at(l, 3), mask));
}

static bool are_booleans(const lifter *l, const dxbc_operand *operand, const slot *slots,
                         uint32_t count)
{
    return !operand->modifiers && natural_scalar(l, slots, count) == IR_BOOL;
}

static bool are_zeros(const slot *slots, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (slots[i].value || slots[i].index)
            return false;
    return true;
}

/* HLSL's booleans are words of all ones, which it combines, compares and uses as masks. Where the
 * words came from comparisons, this stays with booleans. */
static void lift_logic(lifter *l, uint32_t mask)
{
    static const ir_op logical[][2] = {{IR_AND, IR_LOGICAL_AND}, {IR_OR, IR_LOGICAL_OR},
                                       {IR_XOR, IR_LOGICAL_NE},  {IR_NOT, IR_LOGICAL_NOT},
                                       {IR_IEQ, IR_LOGICAL_EQ},  {IR_INE, IR_LOGICAL_NE}};
    ir_op op = operation_of(l);
    uint32_t count = count_components(mask);
    uint32_t source_count = l->instruction->operand_count - 1U;
    slot sources[2][8] = {0};
    bool is_boolean[2] = {true, true};
    for (uint32_t i = 0; i < source_count; i++) {
        fetch_source(l, operand_at(l, i + 1), mask, sources[i]);
        is_boolean[i] = are_booleans(l, operand_at(l, i + 1), sources[i], count);
    }

    uint32_t other = is_boolean[0];
    if (op == IR_AND && is_boolean[0] != is_boolean[1] && !operand_at(l, other + 1)->modifiers) {
        select_slots(l, join_slots(l, sources[!other], count, IR_BOOL), sources[other], count);
        write_slots(l, operand_at(l, 0), sources[other]);
        return;
    }
    ir_type scalar =
        is_boolean[0] && (is_boolean[1] || are_zeros(sources[1], count)) ? IR_BOOL : IR_U32;
    ir_value values[2] = {0};
    for (uint32_t i = 0; i < source_count; i++)
        values[i] =
            apply_modifiers(l, operand_at(l, i + 1), join_slots(l, sources[i], count, scalar));
    for (size_t i = 0; scalar == IR_BOOL && i < COUNT_OF(logical); i++)
        if (logical[i][0] == operation_of(l))
            op = logical[i][1];
    write_result(l, operand_at(l, 0),
                 source_count == 1 ? ir_unary(l->b, op, values[0])
                                   : ir_binary(l->b, op, values[0], values[1]));
}

static void lift_evaluate(lifter *l, uint32_t mask)
{
    ir_op op = operation_of(l);
    ir_value argument = IR_NONE;
    if (op == IR_INTERPOLATE_SAMPLE) {
        argument = read_source(l, operand_at(l, 2), 1, IR_I32);
    } else if (op == IR_INTERPOLATE_OFFSET) {
        ir_value steps = sign_extend(l, read_source(l, operand_at(l, 2), 3, IR_I32), 4);
        ir_value real = IR_EMIT(l->b, IR_S_TO_F, ir_vector(IR_F32, 2), steps);
        argument = ir_binary(l->b, IR_FMUL, real, float_like(l, real, 1.0 / 16));
    }
    const dxbc_operand *input = operand_at(l, 1);
    slot whole[4] = {0};
    fetch_input(l, input, swizzled_mask(input, mask), op, argument, whole);
    slot slots[4];
    uint32_t count = 0;
    for (; mask; mask &= mask - 1)
        slots[count++] = whole[swizzled(input, first_component(mask))];
    write_result(l, operand_at(l, 0),
                 apply_modifiers(l, input, join_slots(l, slots, count, IR_F32)));
}

/* ---- Two results ---------------------------------------------------------------------------- */

static ir_value one_of_two(lifter *l, uint32_t which, uint32_t mask)
{
    ir_builder *b = l->b;
    dxbc_lifter kind = (dxbc_lifter)info_of(l->instruction)->lifter;
    ir_value left = read_operand(l, 2, mask);
    if (kind == LIFT_SINCOS)
        return ir_unary(b, which ? IR_COS : IR_SIN, left);
    ir_value right = read_operand(l, 3, mask);
    if (kind == LIFT_DIVIDE) {
        /* Direct3D defines x / 0 as all ones; SPIR-V must not even try it. */
        ir_value result =
            ir_binary(b, which ? IR_UMOD : IR_UDIV, left, with_constant(l, IR_UMAX, right, 1));
        return ir_select(b, with_constant(l, IR_IEQ, right, 0),
                         constant_like(l, result, UINT32_MAX), result);
    }
    bool is_low_part = which == (kind == LIFT_MULTIPLY);
    if (is_low_part)
        return ir_binary(b,
                         kind == LIFT_MULTIPLY             ? IR_IMUL
                         : operation_of(l) == IR_ADD_CARRY ? IR_IADD
                                                           : IR_ISUB,
                         left, right);
    ir_type type = ir_type_of(l->module, left);
    return ir_extract(b, IR_EMIT(b, operation_of(l), ir_pair(l->module, type, type), left, right),
                      1);
}

static void lift_two_results(lifter *l)
{
    slot results[2][4];
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t mask = operand_at(l, i)->mask;
        if (mask)
            split_value(l, one_of_two(l, i, mask), results[i], count_components(mask));
    }
    write_both(l, results[0], results[1], true);
}

/* ---- One result ----------------------------------------------------------------------------- */

static ir_value compute(lifter *l, dxbc_lifter kind, const ir_value *operands, uint32_t count)
{
    ir_builder *b = l->b;
    ir_op op = operation_of(l);
    switch (kind) {
    case LIFT_DOT:
        return ir_binary(b, IR_DOT, operands[0], operands[1]);
    case LIFT_MAD:
        return multiply_add(l, operands);
    case LIFT_ADD:
        return op == IR_FADD && fuses_sums(l) ? fuse_sum(l, operands[0], operands[1])
                                              : ir_binary(b, op, operands[0], operands[1]);
    case LIFT_INTEGER_MAD:
        return ir_binary(b, IR_IADD, ir_binary(b, IR_IMUL, operands[0], operands[1]), operands[2]);
    case LIFT_RECIPROCAL:
        return ir_binary(b, IR_FDIV, float_like(l, operands[0], 1), operands[0]);
    case LIFT_SHIFT:
        return ir_binary(b, op, operands[0], five_bits(l, operands[1]));
    case LIFT_CONVERT:
        return IR_EMIT(
            b, op, with_scalar_of(l, operands[0], scalar_for(info_of(l->instruction)->operands[0])),
            operands[0]);
    case LIFT_TO_INTEGER:
        return to_integer(l, op, operands[0]);
    case LIFT_TO_HALF:
        return to_half(l, operands[0]);
    case LIFT_FROM_HALF:
        return from_half(l, operands[0]);
    case LIFT_TOP_BIT:
        return top_bit(l, op, operands[0]);
    case LIFT_BIT_FIELD:
        return bit_field(l, op, operands);
    case LIFT_MASKED_DIFFERENCE:
        return masked_difference(l, operands);
    default:
        return count == 1   ? ir_unary(b, op, operands[0])
               : count == 2 ? ir_binary(b, op, operands[0], operands[1])
                            : ir_ternary(b, op, operands[0], operands[1], operands[2]);
    }
}

/* DXBC subtracts by adding a negated operand. */
static ir_value subtract(lifter *l, uint32_t mask)
{
    uint32_t negated = operand_at(l, 2)->modifiers & MODIFIER_NEGATE ? 2 : 1;
    dxbc_operand plain = *operand_at(l, negated);
    plain.modifiers ^= MODIFIER_NEGATE;
    bool is_float = operation_of(l) == IR_FADD;
    ir_value left = read_operand(l, 3 - negated, mask);
    return ir_binary(l->b, is_float ? IR_FSUB : IR_ISUB, left,
                     read_source(l, &plain, mask, is_float ? IR_F32 : IR_U32));
}

/* A vector times one repeated component needs no vector made of that. IR_NONE for any other mul. */
static ir_value scale(lifter *l, uint32_t mask)
{
    uint32_t first = mask & -mask;
    for (uint32_t i = 1; i <= 2 && mask != first && !operand_at(l, 0)->precision; i++) {
        const dxbc_operand *factor = operand_at(l, i);
        if (factor->swizzle != (factor->swizzle & 3) * 0x55)
            continue;
        ir_value vector = read_source(l, operand_at(l, 3 - i), mask, IR_F32);
        return ir_binary(l->b, IR_VECTOR_TIMES_SCALAR, vector,
                         read_source(l, factor, first, IR_F32));
    }
    return IR_NONE;
}

static ir_value one_result(lifter *l, dxbc_lifter kind, uint32_t mask)
{
    const dxbc_opcode_info *info = info_of(l->instruction);
    ir_value scaled = l->instruction->opcode == DXBC_MUL ? scale(l, mask) : IR_NONE;
    if (scaled)
        return scaled;
    ir_value operands[4] = {0};
    uint32_t count = info->operand_count - 1U;
    if (kind == LIFT_DOT)
        mask = mask_of_first(info->argument);
    for (uint32_t i = 0; i < count; i++)
        operands[i] = read_operand(l, i + 1, mask);
    /* Only the operation itself may lose precision, never an index on the way to its operands. */
    uint32_t flags = l->b->flags;
    if (operand_at(l, 0)->precision && info->operands[0] == 'F' && info->operands[1] != 'i' &&
        info->operands[1] != 'd')
        l->b->flags |= IR_RELAXED;
    ir_value result = compute(l, kind, operands, count);
    l->b->flags = flags;
    return result;
}

static NOT_INLINED void lift_any(lifter *l)
{
    dxbc_lifter kind = (dxbc_lifter)info_of(l->instruction)->lifter;
    uint32_t mask = operand_at(l, 0)->mask;
    ir_value result = IR_NONE;
    if (kind == LIFT_SELECT)
        lift_select(l);
    else if (role_of(info_of(l->instruction)->operands[1])->kind == ROLE_DESTINATION)
        lift_two_results(l);
    else if (!mask)
        return;
    else if (kind == LIFT_MOVE)
        lift_move(l, mask);
    else if (kind == LIFT_LOGIC)
        lift_logic(l, mask);
    else if (kind == LIFT_EVALUATE)
        lift_evaluate(l, mask);
    else if (kind == LIFT_TEST)
        result = read_source(l, operand_at(l, 1), mask, IR_BOOL);
    else if (kind == LIFT_SELECT_DOUBLES)
        result = select_doubles(l, mask);
    else if (kind == LIFT_ADD &&
             (operand_at(l, 1)->modifiers | operand_at(l, 2)->modifiers) & MODIFIER_NEGATE &&
             !(operation_of(l) == IR_FADD && fuses_sums(l)))
        result = subtract(l, mask);
    else
        result = one_result(l, kind, mask);
    if (result)
        write_result(l, operand_at(l, 0), result);
}

/* Takes the instructions that most shaders are made of. IR_NONE for any other. */
static ir_value compute_common(lifter *l, const dxbc_opcode_info *info,
                               const dxbc_operand *operands)
{
    uint32_t mask = operands->mask;
    if (!mask || operands->precision)
        return IR_NONE;
    ir_value values[3];
    switch (l->instruction->opcode) {
    case DXBC_MUL:
        values[0] = scale(l, mask);
        if (values[0])
            return values[0];
        break;
    case DXBC_IADD:
        if (operands[1].modifiers | operands[2].modifiers)
            return IR_NONE;
        break;
    case DXBC_MAD:
        for (uint32_t i = 0; i < 3; i++)
            values[i] = read_source(l, &operands[i + 1], mask, IR_F32);
        return multiply_add(l, values);
    default:
        if (info->lifter == LIFT_DOT) {
            values[0] = read_source(l, &operands[1], mask_of_first(info->argument), IR_F32);
            return ir_binary(l->b, IR_DOT, values[0],
                             read_source(l, &operands[2], mask_of_first(info->argument), IR_F32));
        }
        if (info->lifter != LIFT_PLAIN || info->operand_count > 3 || info->operands[1] == 'd' ||
            info->operands[0] == 'D')
            return IR_NONE;
    }
    ir_type scalar = info->operands[1] == 'i' ? IR_U32 : IR_F32;
    values[0] = read_source(l, &operands[1], mask, scalar);
    return info->operand_count == 2 ? ir_unary(l->b, (ir_op)info->argument, values[0])
                                    : ir_binary(l->b, (ir_op)info->argument, values[0],
                                                read_source(l, &operands[2], mask, scalar));
}

void lift_arithmetic(lifter *l)
{
    const dxbc_operand *operands = l->instruction->operands;
    ir_value result = compute_common(l, info_of(l->instruction), operands);
    if (result)
        write_result(l, operands, result);
    else
        lift_any(l);
}
