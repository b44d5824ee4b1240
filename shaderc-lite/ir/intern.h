/* Keys of the module's table of interned things. The top two bits keep their kinds apart. */
#ifndef IR_INTERN_H
#define IR_INTERN_H

#include "ir/module.h"

/* The high bits of the result are the well-mixed ones. */
static inline uint64_t ir_hash_word(uint64_t hash, uint32_t word)
{
    return (hash + word) * 0x9e3779b97f4a7c15U;
}

static inline uint64_t ir_hash_instruction(ir_op op, ir_type type, const uint32_t *operands,
                                           uint32_t count)
{
    uint64_t hash = ir_hash_word(0, (uint32_t)op << 22 ^ type);
    for (uint32_t i = 0; i < count; i++)
        hash = ir_hash_word(hash, operands[i]);
    return hash;
}

static inline bool ir_is_instruction(const ir_module *module, ir_value value, ir_op op,
                                     ir_type type, const uint32_t *operands, uint32_t count)
{
    const ir_instruction *instruction = ir_at(module, value);
    if (instruction->op != op || instruction->type != type || instruction->operand_count != count)
        return false;
    const uint32_t *own = ir_operands(module, value);
    for (uint32_t i = 0; i < count; i++)
        if (own[i] != operands[i])
            return false;
    return true;
}

/* Of a scalar, or a vector of equal components. Exact, so what it finds needs no check. */
static inline uint64_t ir_small_constant_key(ir_type type, uint32_t bits)
{
    return (uint64_t)type << 32 | bits;
}

/* These may collide; the next number is then tried. */
static inline uint64_t ir_value_key(uint64_t hash)
{
    return UINT64_C(1) << 62 | hash >> 3;
}

static inline uint64_t ir_type_key(uint64_t hash)
{
    return UINT64_C(2) << 62 | hash >> 3;
}

/* An operation on constants and specialised values, and what it gives by default. */
ir_value ir_specialized_value(ir_module *module, ir_op op, ir_type type, const uint32_t *operands,
                              uint32_t count, ir_value fallback);

#endif
