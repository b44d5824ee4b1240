/* The builder: adding an instruction, unless an equal one dominates.
 *
 * Equal instructions have the same newest operand, so each value heads a list of the reusable
 * instructions whose newest operand it is. Most operands were only just made, and their lists are
 * empty. Regions close in the reverse order of their opening, so the users that no longer dominate
 * are all at the head of a list. */
#ifndef IR_REUSE_H
#define IR_REUSE_H

#include "ir/builder.h"

/* An instruction among the users of `newest` that does the same, or IR_NONE. */
ir_value ir_find_equal(ir_module *module, ir_value newest, ir_op op, ir_type type,
                       const uint32_t *operands, uint32_t count, uint32_t flags);

static ALWAYS_INLINE ir_value ir_link_in(ir_builder *b, ir_value value, uint32_t flags)
{
    ir_instruction *instructions = b->module->instructions.items;
    instructions[value].flags = (uint8_t)flags;
    instructions[b->last].next = value;
    return b->last = value;
}

/* The builder must be optimising. `operands` is an array of `size`, which is `count` or a few. */
static ALWAYS_INLINE ir_value ir_reuse_or_add(ir_builder *b, ir_value newest, ir_op op,
                                              ir_type type, const uint32_t *operands, uint32_t size,
                                              uint32_t count, uint32_t flags)
{
    ir_module *module = b->module;
    if (ir_at(module, newest)->last_user) {
        ir_value equal = ir_find_equal(module, newest, op, type, operands, count, flags);
        if (equal)
            return equal;
    }
    ir_value value = ir_begin_instruction(module, op, type, count, b->location);
    uint32_t *pool = ir_operands(module, value);
    for (uint32_t i = 0; i < size; i++)
        pool[i] = operands[i];
    ir_instruction *instructions = module->instructions.items;
    instructions[value].region = b->region & IR_LAST_REGION;
    instructions[value].earlier = instructions[newest].last_user;
    instructions[newest].last_user = value;
    return ir_link_in(b, value, flags);
}

#endif
