/* Constants and specialisation constants. */
#include "ir/constants.h"

#include "base/number.h"
#include "ir/intern.h"

#include <math.h>

static ir_value intern(ir_module *module, ir_op op, ir_type type, const uint32_t *operands,
                       uint32_t count)
{
    uint64_t hash = ir_hash_word(ir_hash_instruction(op, type, operands, count), count);
    for (uint64_t key = ir_value_key(hash);; key++) {
        uint32_t *slot = map_slot(module->memory, &module->interned, key);
        if (*slot == IR_NONE)
            return *slot = ir_add_instruction(module, op, type, operands, count, 0);
        if (ir_is_instruction(module, *slot, op, type, operands, count))
            return *slot;
    }
}

static bool is_small_number(ir_type type, uint64_t bits)
{
    return (type == IR_I32 || type == IR_U32) && bits < IR_SMALL_NUMBERS;
}

/* A scalar whose bits fit one word. Most constants are these, and need one look-up. */
static ir_value word_constant(ir_module *module, ir_type type, uint32_t bits)
{
    uint32_t *slot = is_small_number(type, bits) ? &module->small_numbers[type == IR_U32][bits]
                                                 : map_slot(module->memory, &module->interned,
                                                            ir_small_constant_key(type, bits));
    if (*slot == IR_NONE)
        *slot = ir_add_instruction(module, IR_CONSTANT, type, (const uint32_t[]){bits, 0}, 2, 0);
    return *slot;
}

static NOT_INLINED ir_value add_constant(ir_module *module, ir_type type, uint64_t bits)
{
    bits &= UINT64_MAX >> (64 - ir_bits(type));
    uint32_t words[] = {(uint32_t)bits, (uint32_t)(bits >> 32)};
    if (ir_components(type) == 1)
        return words[1] ? intern(module, IR_CONSTANT, type, words, 2)
                        : word_constant(module, type, words[0]);
    ir_value scalar = ir_constant(module, ir_scalar_of(type), bits);
    ir_value parts[] = {scalar, scalar, scalar, scalar};
    ir_value vector = intern(module, IR_COMPOSITE, type, parts, ir_components(type));
    if (!words[1])
        *map_slot(module->memory, &module->interned, ir_small_constant_key(type, words[0])) =
            vector;
    return vector;
}

ir_value ir_constant(ir_module *module, ir_type type, uint64_t bits)
{
    if (type == IR_F32 || type == IR_U32 || type == IR_I32)
        return word_constant(module, type, (uint32_t)bits);
    ir_value made = bits <= UINT32_MAX
                        ? map_get(&module->interned, ir_small_constant_key(type, (uint32_t)bits))
                        : IR_NONE;
    return made ? made : add_constant(module, type, bits);
}

/* The upper half of a float, rounded to nearest even. */
static uint32_t bfloat_bits(float value)
{
    uint32_t bits = float_to_bits(value);
    return isnan(value) ? bits >> 16 | 0x40 : (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
}

ir_value ir_constant_float(ir_module *module, ir_type type, double value)
{
    if (ir_scalar_of(type) == IR_BF16)
        return ir_constant(module, type, bfloat_bits((float)value));
    uint32_t width = ir_bits(type);
    return ir_constant(module, type,
                       width == 32   ? float_to_bits((float)value)
                       : width == 16 ? half_from_double(value)
                                     : double_to_bits(value));
}

ir_value ir_constant_vector(ir_module *module, ir_type type, const uint64_t *bits)
{
    ir_value parts[4] = {0};
    uint32_t count = ir_components(type);
    for (uint32_t i = 0; i < count; i++)
        parts[i] = ir_constant(module, ir_scalar_of(type), bits[i]);
    return count == 1 ? parts[0] : intern(module, IR_COMPOSITE, type, parts, count);
}

ir_value ir_constant_composite(ir_module *module, ir_type type, const ir_value *parts,
                               uint32_t count)
{
    uint32_t plain = 0;
    while (plain < count && !ir_is_specialized(module, parts[plain]))
        plain++;
    if (plain == count)
        return intern(module, IR_COMPOSITE, type, parts, count);

    ir_value *defaults = ARENA_RAW_ARRAY(module->memory, ir_value, count);
    for (uint32_t i = 0; i < count; i++)
        defaults[i] = ir_default_of(module, parts[i]);
    ir_value fallback = intern(module, IR_COMPOSITE, type, defaults, count);
    return ir_specialized_value(module, IR_SPEC_COMPOSITE, type, parts, count, fallback);
}

ir_value ir_zero(ir_module *module, ir_type type)
{
    if (ir_is_scalar_or_vector(type))
        return ir_constant(module, type, 0);
    ir_type_info info = *ir_info(module, type);
    if (info.kind != IR_KIND_MATRIX)
        return intern(module, IR_NULL, type, NULL, 0);
    ir_value column = ir_constant(module, info.element, 0);
    ir_value columns[] = {column, column, column, column};
    return intern(module, IR_COMPOSITE, type, columns, info.count);
}

ir_value ir_undefined(ir_module *module, ir_type type)
{
    return intern(module, IR_UNDEFINED, type, NULL, 0);
}

ir_value ir_string(ir_module *module, const char *text)
{
    uint32_t index = module->strings.count;
    VECTOR_PUSH(module->memory, &module->strings, text);
    return ir_add_instruction(module, IR_STRING, IR_NONE, &index, 1, 0);
}

ir_value ir_literal(ir_module *module, uint32_t word)
{
    return intern(module, IR_LITERAL, IR_NONE, &word, 1);
}

ir_value ir_type_operand(ir_module *module, ir_type type)
{
    return intern(module, IR_LITERAL, type, &(uint32_t){0}, 1);
}

ir_value ir_raw_type_operands(ir_module *module, uint32_t opcode, const ir_value *operands,
                              uint32_t count)
{
    uint32_t *words = ARENA_RAW_ARRAY(module->memory, uint32_t, count + 1);
    words[0] = opcode;
    for (uint32_t i = 0; i < count; i++)
        words[i + 1] = operands[i];
    return intern(module, IR_RAW_TYPE, IR_NONE, words, count + 1);
}

ir_value ir_specialized_value(ir_module *module, ir_op op, ir_type type, const uint32_t *operands,
                              uint32_t count, ir_value fallback)
{
    ir_value value = intern(module, op, type, operands, count);
    ir_at(module, value)->flags |= IR_SPECIALIZED;
    *map_slot(module->memory, &module->defaults, value) = fallback;
    return value;
}

ir_value ir_spec_constant(ir_module *module, uint32_t id, ir_value fallback, const char *name,
                          source_location location)
{
    uint32_t index = module->specializations.count;
    ir_value value = ir_specialized_value(module, IR_SPEC_CONSTANT, ir_type_of(module, fallback),
                                          &index, 1, fallback);
    ir_at(module, value)->location = location;
    VECTOR_PUSH(module->memory, &module->specializations,
                (ir_specialization){.name = name, .value = value, .fallback = fallback, .id = id});
    return value;
}

ir_value ir_default_of(const ir_module *module, ir_value value)
{
    return ir_is_specialized(module, value) ? map_get(&module->defaults, value) : value;
}

int64_t ir_constant_integer(const ir_module *module, ir_value value, uint32_t component)
{
    ir_type type = ir_type_of(module, value);
    uint64_t sign = ir_is_signed(type) ? UINT64_C(1) << (ir_bits(type) - 1) : 0;
    return (int64_t)((ir_constant_bits(module, value, component) ^ sign) - sign);
}

double ir_constant_real(const ir_module *module, ir_value value, uint32_t component)
{
    uint64_t bits = ir_constant_bits(module, value, component);
    if (ir_scalar_of(ir_type_of(module, value)) == IR_BF16)
        return float_from_bits((uint32_t)bits << 16);
    uint32_t width = ir_bits(ir_type_of(module, value));
    return width == 32   ? (double)float_from_bits((uint32_t)bits)
           : width == 16 ? (double)half_to_float((uint16_t)bits)
                         : double_from_bits(bits);
}

ir_value ir_constant_part(ir_module *module, ir_value value, uint32_t index)
{
    switch (ir_op_of(module, value)) {
    case IR_COMPOSITE:
        return ir_operands(module, value)[index];
    case IR_NULL:
        return ir_zero(module, ir_part_type(module, ir_type_of(module, value), index));
    default:
        return value;
    }
}
