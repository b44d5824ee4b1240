/* What the files that read and write registers share. */
#ifndef DXBC_REGISTERS_H
#define DXBC_REGISTERS_H

#include "dxbc/lift/lifter.h"

/* These take an x#. A store past its end is dropped. */
void load_element(lifter *l, const dxbc_operand *operand, ir_value index, uint32_t mask,
                  slot slots[4]);
void store_element(lifter *l, const dxbc_operand *operand, ir_value index, const slot slots[4]);

static inline ir_type scalar_of_value(const lifter *l, ir_value value)
{
    return ir_scalar_of(ir_type_of(l->module, value));
}

/* `indices` has two bits for each component. IR_NONE if the value was itself put together, so that
 * its components are worth tracing. */
static inline ir_value join_from_one(lifter *l, ir_value value, uint32_t indices, uint32_t count)
{
    const ir_instruction *source = ir_at(l->module, value);
    if (ir_components(source->type) == count &&
        indices == (IDENTITY_SWIZZLE & mask_of_first(2 * count)))
        return value;
    return ir_op_is(source->op, IR_FAMILY_PARTS) ? IR_NONE : ir_pick(l->b, value, indices, count);
}

static inline void unpack_slots(slot slots[4], const slot *packed, uint32_t mask)
{
    for (; mask; mask &= mask - 1)
        slots[first_component(mask)] = *packed++;
}

/* Whether it is an r# that is kept as SSA values, as most operands are. */
static inline bool is_ssa_temp(const lifter *l, const dxbc_operand *operand)
{
    return operand->file == FILE_TEMP && HELD_TEMPS + operand->indices[0] < l->ssa_count;
}

static inline slot *temp_slots(const lifter *l, const dxbc_operand *operand)
{
    return l->registers[HELD_TEMPS + operand->indices[0]];
}

#endif
