/* Constants, which are interned, and specialisation constants. */
#ifndef IR_CONSTANTS_H
#define IR_CONSTANTS_H

#include "ir/types.h"

/* These two take a scalar or vector type, and give every component the value. Excess bits are
 * dropped; a boolean is 0 or 1. */
ir_value ir_constant(ir_module *module, ir_type type, uint64_t bits);
ir_value ir_constant_float(ir_module *module, ir_type type, double value);
/* A scalar or vector, from the bits of each component. */
ir_value ir_constant_vector(ir_module *module, ir_type type, const uint64_t *bits);
/* From one constant or specialised value for each component, column, element or member. */
ir_value ir_constant_composite(ir_module *module, ir_type type, const ir_value *parts,
                               uint32_t count);
/* Of any type that has values. */
ir_value ir_zero(ir_module *module, ir_type type);
ir_value ir_undefined(ir_module *module, ir_type type);
/* For IR_DEBUG_PRINTF. It keeps the pointer. */
ir_value ir_string(ir_module *module, const char *text);

/* A bare word, for ir_raw. */
ir_value ir_literal(ir_module *module, uint32_t word);
/* The same, for the word that names a type. */
ir_value ir_type_operand(ir_module *module, ir_type type);
/* For ir_raw_type. */
ir_value ir_raw_type_operands(ir_module *module, uint32_t opcode, const ir_value *operands,
                              uint32_t count);

/* `fallback` is a scalar constant. */
ir_value ir_spec_constant(ir_module *module, uint32_t id, ir_value fallback, const char *name,
                          source_location location);
/* What a constant or specialised value is when the pipeline overrides nothing. */
ir_value ir_default_of(const ir_module *module, ir_value value);

static inline ir_value ir_u32(ir_module *module, uint32_t value)
{
    ir_value made = value < IR_SMALL_NUMBERS ? module->small_numbers[1][value] : IR_NONE;
    return made ? made : ir_constant(module, IR_U32, value);
}

static inline ir_value ir_i32(ir_module *module, int32_t value)
{
    return ir_constant(module, IR_I32, (uint32_t)value);
}

static inline bool ir_is_constant(const ir_module *module, ir_value value)
{
    return ir_op_is(ir_op_of(module, value), IR_FAMILY_CONSTANT);
}

/* A specialisation constant, or something worked out from them. */
static inline bool ir_is_specialized(const ir_module *module, ir_value value)
{
    return ir_at(module, value)->flags & IR_SPECIALIZED;
}

/* These read a component of a scalar or vector constant: zero-extended, sign-extended if its type
 * is signed, and as a number if its type is a float. */
static inline uint64_t ir_constant_bits(const ir_module *module, ir_value value, uint32_t component)
{
    if (ir_op_of(module, value) == IR_COMPOSITE)
        value = ir_operands(module, value)[component];
    const uint32_t *words = ir_operands(module, value);
    return (uint64_t)words[1] << 32 | words[0];
}

/* The low 32 bits of a scalar constant, or of a specialised value's default. */
static inline uint32_t ir_default_word(const ir_module *module, ir_value value)
{
    return (uint32_t)ir_constant_bits(module, ir_default_of(module, value), 0);
}

int64_t ir_constant_integer(const ir_module *module, ir_value value, uint32_t component);
double ir_constant_real(const ir_module *module, ir_value value, uint32_t component);
/* A component, column, element or member of a constant. */
ir_value ir_constant_part(ir_module *module, ir_value value, uint32_t index);

#endif
