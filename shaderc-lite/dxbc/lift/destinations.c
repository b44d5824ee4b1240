/* Writes destination operands. */
#include "dxbc/lift/registers.h"

static ir_value saturate(lifter *l, ir_value value)
{
    ir_type type = ir_type_of(l->module, value);
    return ir_ternary(l->b, IR_NCLAMP, value, ir_zero(l->module, type),
                      ir_constant_float(l->module, type, 1));
}

/* Outputs reach their variables later, and that store takes the line of this instruction. */
static void write_held(lifter *l, uint32_t number, uint32_t mask, const slot slots[4])
{
    store_held(l, number, mask, slots);
    for (; number < HELD_INSTANCE && mask; mask &= mask - 1)
        l->written_at[number][first_component(mask)] = l->b->location;
}

static void store_indexed_output(lifter *l, ir_value index, uint32_t mask, const slot slots[4])
{
    uint32_t reached =
        indexable_registers(&l->shader->tables[table_of(FILE_OUTPUT, l->body->phase)]);
    if (ir_is_constant(l->module, index)) {
        uint64_t number = ir_constant_bits(l->module, index, 0);
        if (number < VARYING_REGISTERS &&
            (reached >> number & 1 || l->shader->program.stage == DXBC_HULL))
            write_held(l, (uint32_t)number, mask, slots);
        return;
    }
    for (; reached; reached &= reached - 1) {
        uint32_t number = first_component(reached);
        slot held[4];
        load_held(l, number, held);
        choose_slots(l, with_constant(l, IR_IEQ, index, number), held, slots, mask);
        write_held(l, number, mask, held);
    }
}

/* IR_NONE where it needs none. */
static ir_value destination_index(lifter *l, const dxbc_operand *operand)
{
    return operand->relative || operand->file == FILE_ARRAY
               ? read_index(l, operand, operand->index_count - 1U)
               : IR_NONE;
}

static void store_register(lifter *l, const dxbc_operand *operand, ir_value index,
                           const slot *packed, bool saturates)
{
    if (!operand->mask)
        return;
    slot clamped[4];
    if (saturates) {
        uint32_t count = count_components(operand->mask);
        split_value(l, saturate(l, join_slots(l, packed, count, IR_F32)), clamped, count);
        packed = clamped;
    }
    if (is_ssa_temp(l, operand)) {
        unpack_slots(temp_slots(l, operand), packed, operand->mask);
        return;
    }
    slot slots[4] = {0};
    unpack_slots(slots, packed, operand->mask);
    if (operand->file == FILE_ARRAY)
        store_element(l, operand, index, slots);
    else if (index)
        store_indexed_output(l, index, operand->mask, slots);
    else
        write_held(l, held_number(l->shader, operand), operand->mask, slots);
}

void write_slots(lifter *l, const dxbc_operand *operand, const slot *slots)
{
    store_register(l, operand, destination_index(l, operand), slots, l->saturates);
}

static NOT_INLINED void write_any(lifter *l, const dxbc_operand *operand, ir_value value)
{
    if (l->saturates)
        value = saturate(l, value);
    ir_type type = ir_type_of(l->module, value);
    slot slots[4];
    uint32_t count = count_components(operand->mask);
    if (type < IR_F64)
        split_value(l, value, slots, count);
    else
        for (uint32_t i = 0; i < count / 2; i++)
            split_value(l,
                        IR_EMIT(l->b, IR_UNPACK_DOUBLE_2X32, ir_vector(IR_U32, 2),
                                ir_extract(l->b, value, i)),
                        &slots[2 * i], 2);
    store_register(l, operand, destination_index(l, operand), slots, false);
}

void write_result(lifter *l, const dxbc_operand *operand, ir_value value)
{
    ir_type type = ir_type_of(l->module, value);
    if (l->saturates || !is_ssa_temp(l, operand) || type >= IR_F64 ||
        ir_is_constant(l->module, value)) {
        write_any(l, operand, value);
        return;
    }
    slot *temp = temp_slots(l, operand);
    uint32_t step = ir_components(type) > 1;
    for (uint32_t mask = operand->mask, index = 0; mask; mask &= mask - 1, index += step)
        temp[first_component(mask)] = (slot){value, index};
}

void write_both(lifter *l, const slot *first, const slot *second, bool clamps_both)
{
    ir_value second_index = destination_index(l, operand_at(l, 1));
    write_slots(l, operand_at(l, 0), first);
    store_register(l, operand_at(l, 1), second_index, second, l->saturates && clamps_both);
}
