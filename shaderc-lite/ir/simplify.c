/* The builder: identities that hold bit for bit, found by looking one instruction back. */
#include "ir/builder_private.h"

/* Whether `value` is a constant with these bits, cut to its width, in every component. */
static inline bool is_all(const ir_module *module, ir_value value, uint64_t bits)
{
    ir_op op = ir_op_of(module, value);
    ir_type type = ir_type_of(module, value);
    if ((op != IR_CONSTANT && op != IR_COMPOSITE) || !ir_is_scalar_or_vector(type) ||
        ir_constant_bits(module, value, 0) != (bits & UINT64_MAX >> (64 - ir_bits(type))))
        return false;
    /* Equal constants are one value. */
    const uint32_t *parts = ir_operands(module, value);
    for (uint32_t i = 1; i < ir_components(type); i++)
        if (parts[i] != parts[0])
            return false;
    return true;
}

/* The other operand, where one is the operation's identity. */
static ir_value drop_identity(const ir_module *module, const uint32_t *operands, uint64_t identity)
{
    if (is_all(module, operands[1], identity))
        return operands[0];
    return is_all(module, operands[0], identity) ? operands[1] : IR_NONE;
}

/* For AND and OR, which also have a value that swallows the other operand. */
static ir_value simplify_mask(const ir_module *module, const uint32_t *operands, uint64_t identity)
{
    if (operands[0] == operands[1] || is_all(module, operands[0], ~identity))
        return operands[0];
    return is_all(module, operands[1], ~identity) ? operands[1]
                                                  : drop_identity(module, operands, identity);
}

static ir_value simplify_select(const ir_module *module, const uint32_t *operands)
{
    if (operands[1] == operands[2] || is_all(module, operands[0], 1))
        return operands[1];
    return is_all(module, operands[0], 0) ? operands[2] : IR_NONE;
}

/* A boolean that was made a number and is tested again. */
static ir_value simplify_test(ir_builder *b, ir_op op, const uint32_t *operands)
{
    const ir_module *module = b->module;
    if (ir_op_of(module, operands[0]) != IR_SELECT || !is_all(module, operands[1], 0))
        return IR_NONE;
    const uint32_t *select = ir_operands(module, operands[0]);
    if (!is_all(module, select[2], 0) ||
        !(is_all(module, select[1], 1) || is_all(module, select[1], UINT64_MAX)))
        return IR_NONE;
    return op == IR_INE ? select[0] : ir_unary(b, IR_LOGICAL_NOT, select[0]);
}

static ir_value simplify_bitcast(ir_builder *b, ir_type type, ir_value value)
{
    ir_module *module = b->module;
    if (!ir_is_scalar_or_vector(type))
        return IR_NONE;
    if (ir_op_of(module, value) == IR_UNDEFINED)
        return ir_undefined(module, type);
    if (ir_op_of(module, value) != IR_BITCAST)
        return value;
    ir_value source = ir_operands(module, value)[0];
    return ir_is_scalar_or_vector(ir_type_of(module, source)) ? ir_bitcast(b, type, source)
                                                              : IR_NONE;
}

static ir_value find_equal(ir_builder *b, ir_op op, ir_type type, const uint32_t *operands)
{
    const ir_module *module = b->module;
    switch (op) {
    case IR_IADD:
    case IR_XOR:
        return drop_identity(module, operands, 0);
    case IR_IMUL:
        return drop_identity(module, operands, 1);
    case IR_ISUB:
    case IR_SHL:
    case IR_SSHR:
    case IR_USHR:
        return is_all(module, operands[1], 0) ? operands[0] : IR_NONE;
    case IR_AND:
    case IR_LOGICAL_AND:
        return simplify_mask(module, operands, UINT64_MAX);
    case IR_OR:
    case IR_LOGICAL_OR:
        return simplify_mask(module, operands, 0);
    case IR_NOT:
    case IR_LOGICAL_NOT:
    case IR_INEG:
    case IR_FNEG:
        return ir_op_of(module, operands[0]) == op ? ir_operands(module, operands[0])[0] : IR_NONE;
    case IR_IEQ:
    case IR_INE:
        return simplify_test(b, op, operands);
    case IR_SELECT:
        return simplify_select(module, operands);
    case IR_BITCAST:
        return simplify_bitcast(b, type, operands[0]);
    case IR_EXTRACT_DYNAMIC:
        if (!ir_is_constant(module, operands[1]))
            return IR_NONE;
        return ir_extract(b, operands[0],
                          (uint32_t)ir_constant_bits(module, operands[1], 0) %
                              ir_components(ir_type_of(module, operands[0])));
    default:
        return IR_NONE;
    }
}

ir_value ir_simplify(ir_builder *b, ir_op op, ir_type type, const uint32_t *operands)
{
    /* Integer operations may change signedness, so an equal value may have the wrong type. */
    ir_value equal = find_equal(b, op, type, operands);
    return ir_type_of(b->module, equal) == type ? equal : IR_NONE;
}
