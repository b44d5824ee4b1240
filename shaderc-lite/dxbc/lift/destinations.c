/* Writes destination operands. */
#include "dxbc/lift/registers.h"

static ir_value saturate(lifter *l, ir_value value)
{
    ir_type type = ir_type_of(l->module, value);
    return ir_ternary(l->b, IR_NCLAMP, value, ir_zero(l->module, type),
                      ir_constant_float(l->module, type, 1));
}

/* Outputs reach their variables later, and that store takes the line of this instruction. */
static void note_output_write(lifter *l, uint32_t number, uint32_t mask)
{
    for (; mask; mask &= mask - 1)
        l->written_at[number][first_component(mask)] = l->b->location;
}

static void write_held(lifter *l, uint32_t number, uint32_t mask, const slot slots[4])
{
    store_held(l, number, mask, slots);
    if (number < HELD_INSTANCE)
        note_output_write(l, number, mask);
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
    slot slots[4] = {0};
    unpack_slots(slots, packed, operand->mask);
    if (operand->file == FILE_ARRAY)
        store_element(l, operand, index, slots);
    else if (index)
        store_indexed_output(l, index, operand->mask, slots);
    else
        write_held(l, held_number(l->shader, operand), operand->mask, slots);
}

/* The SSA values of an r# or an o# that is about to be written, or NULL for any other operand. */
static inline slot *slots_to_write(lifter *l, const dxbc_operand *operand)
{
    if (is_ssa_temp(l, operand))
        return temp_slots(l, operand);
    if (operand->file != FILE_OUTPUT || operand->relative || !l->ssa_count)
        return NULL;
    note_output_write(l, operand->indices[0], operand->mask);
    return l->registers[operand->indices[0]];
}

void write_slots(lifter *l, const dxbc_operand *operand, const slot *slots)
{
    slot *held = l->saturates ? NULL : slots_to_write(l, operand);
    if (held)
        unpack_slots(held, slots, operand->mask);
    else
        store_register(l, operand, destination_index(l, operand), slots, l->saturates);
}

static NOT_INLINED void write_any(lifter *l, const dxbc_operand *operand, ir_value value)
{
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
    if (l->saturates)
        value = saturate(l, value);
    slot *held =
        type >= IR_F64 || ir_is_constant(l->module, value) ? NULL : slots_to_write(l, operand);
    if (!held) {
        write_any(l, operand, value);
        return;
    }
    uint32_t step = ir_components(type) > 1;
    for (uint32_t mask = operand->mask, index = 0; mask; mask &= mask - 1, index += step)
        held[first_component(mask)] = (slot){value, index};
}

void write_both(lifter *l, const slot *first, const slot *second, bool clamps_both)
{
    ir_value second_index = destination_index(l, operand_at(l, 1));
    write_slots(l, operand_at(l, 0), first);
    store_register(l, operand_at(l, 1), second_index, second, l->saturates && clamps_both);
}
