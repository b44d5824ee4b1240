/* What the files of the builder share. */
#ifndef IR_BUILDER_PRIVATE_H
#define IR_BUILDER_PRIVATE_H

#include "ir/reuse.h"

/* Adds the instruction as it is, to the current block if there is one. */
ir_value ir_append(ir_builder *b, ir_op op, ir_type type, const uint32_t *operands, uint32_t count,
                   uint32_t flags);
/* The same, unless an equal instruction dominates this place. */
ir_value ir_append_once(ir_builder *b, ir_op op, ir_type type, const uint32_t *operands,
                        uint32_t count, uint32_t flags);
/* An existing value that a pure operation is equal to, or IR_NONE. */
ir_value ir_simplify(ir_builder *b, ir_op op, ir_type type, const uint32_t *operands);
/* Forgets what is known of a local, if `value` points into one. */
void ir_note_escape(ir_builder *b, ir_value value);

/* Spares the commonest operations, which have no identities, the call. */
static inline bool ir_may_simplify(ir_op op)
{
    return ir_op_is(op, IR_FAMILY_MOVE | IR_FAMILY_INTEGER) || op == IR_FNEG;
}

static inline bool ir_is_optimizing(const ir_builder *b)
{
    return b->optimize && b->block != IR_NONE;
}

static inline uint32_t ir_relaxed_flag(const ir_builder *b, ir_type type)
{
    if (!RARELY(b->flags & IR_RELAXED))
        return 0;
    return ir_is_scalar_or_vector(type) && ir_bits(type) == 32 ? IR_RELAXED : 0;
}

static inline uint32_t ir_non_uniform_flag(const ir_builder *b, ir_value value)
{
    return ir_at(b->module, value)->flags & IR_NON_UNIFORM;
}

#endif
