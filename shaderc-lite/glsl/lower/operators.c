/* The instructions for GLSL's operators. */
#include "glsl/lower/state.h"

ir_op variant_for(ir_op op, ir_type scalar)
{
    static const struct {
        uint16_t for_signed, for_unsigned, for_other; /* the last: floats, or booleans for a test */
    } variants[IR_OP_COUNT] = {
        [IR_FNEG] = {IR_INEG, IR_INEG, 0},
        [IR_FADD] = {IR_IADD, IR_IADD, 0},
        [IR_FSUB] = {IR_ISUB, IR_ISUB, 0},
        [IR_FMUL] = {IR_IMUL, IR_IMUL, 0},
        [IR_FDIV] = {IR_SDIV, IR_UDIV, 0},
        [IR_SMOD] = {IR_SMOD, IR_UMOD, 0},
        [IR_SSHR] = {IR_SSHR, IR_USHR, 0},
        [IR_FABS] = {IR_SABS, IR_SABS, 0},
        [IR_FSIGN] = {IR_SSIGN, IR_SSIGN, 0},
        [IR_FMIN] = {IR_SMIN, IR_UMIN, 0},
        [IR_FMAX] = {IR_SMAX, IR_UMAX, 0},
        [IR_FCLAMP] = {IR_SCLAMP, IR_UCLAMP, 0},
        [IR_FLT] = {IR_SLT, IR_ULT, 0},
        [IR_FLE] = {IR_SLE, IR_ULE, 0},
        [IR_FGT] = {IR_SGT, IR_UGT, 0},
        [IR_FGE] = {IR_SGE, IR_UGE, 0},
        [IR_FEQ] = {IR_IEQ, IR_IEQ, IR_LOGICAL_EQ},
        [IR_FNE] = {IR_INE, IR_INE, IR_LOGICAL_NE},
        [IR_BIT_SEXTRACT] = {IR_BIT_SEXTRACT, IR_BIT_UEXTRACT, 0},
        [IR_FIND_SMSB] = {IR_FIND_SMSB, IR_FIND_UMSB, 0},
        [IR_ATOMIC_ADD] = {IR_ATOMIC_ADD, IR_ATOMIC_ADD, IR_ATOMIC_FADD},
        [IR_ATOMIC_SMIN] = {IR_ATOMIC_SMIN, IR_ATOMIC_UMIN, IR_ATOMIC_FMIN},
        [IR_ATOMIC_SMAX] = {IR_ATOMIC_SMAX, IR_ATOMIC_UMAX, IR_ATOMIC_FMAX},
        [IR_SUBGROUP_FADD] = {IR_SUBGROUP_IADD, IR_SUBGROUP_IADD, 0},
        [IR_SUBGROUP_FMUL] = {IR_SUBGROUP_IMUL, IR_SUBGROUP_IMUL, 0},
        [IR_SUBGROUP_FMIN] = {IR_SUBGROUP_SMIN, IR_SUBGROUP_UMIN, 0},
        [IR_SUBGROUP_FMAX] = {IR_SUBGROUP_SMAX, IR_SUBGROUP_UMAX, 0},
        [IR_SUBGROUP_AND] = {0, 0, IR_SUBGROUP_LOGICAL_AND},
        [IR_SUBGROUP_OR] = {0, 0, IR_SUBGROUP_LOGICAL_OR},
        [IR_SUBGROUP_XOR] = {0, 0, IR_SUBGROUP_LOGICAL_XOR},
    };
    if (ir_is_float(scalar) && !(ir_ops[op].traits & IR_TRAIT_ATOMIC))
        return op;
    ir_op variant = !ir_is_integer(scalar) ? variants[op].for_other
                    : ir_is_signed(scalar) ? variants[op].for_signed
                                           : variants[op].for_unsigned;
    return variant != IR_NOTHING ? variant : op;
}

static ir_value column_of(lowering *l, const glsl_type *type, ir_value value, uint32_t column)
{
    if (ir_is_scalar_or_vector(ir_type_of(l->module, value)))
        return ir_splat(&l->builder, value, type->rows);
    return ir_extract(&l->builder, value, column);
}

ir_value apply_to_columns(lowering *l, ir_op op, const glsl_type *type, ir_value left,
                          ir_value right)
{
    ir_builder *b = &l->builder;
    ir_value columns[4];
    for (uint32_t i = 0; i < type->columns; i++) {
        ir_value column = column_of(l, type, left, i);
        columns[i] = right != IR_NONE ? ir_binary(b, op, column, column_of(l, type, right, i))
                                      : IR_EMIT(b, op, ir_vector(type->scalar, type->rows), column);
    }
    return ir_construct(b, type_to_ir(l->unit, type), columns, type->columns);
}

ir_value convert_value(lowering *l, const glsl_type *type, ir_value value)
{
    if (ir_type_of(l->module, value) == type_to_ir(l->unit, type))
        return value;
    return type->kind == TYPE_MATRIX ? apply_to_columns(l, IR_F_CONVERT, type, value, IR_NONE)
                                     : ir_convert(&l->builder, type->ir, value);
}

ir_value apply_unary(lowering *l, token_kind operation, const glsl_type *type, ir_value operand)
{
    if (operation == TOKEN_PLUS)
        return operand;
    if (type->kind == TYPE_COOPERATIVE_MATRIX)
        return apply_to_cooperative(l, IR_FNEG, type, operand, IR_NONE);
    if (type->kind == TYPE_MATRIX)
        return apply_to_columns(l, IR_FNEG, type, operand, IR_NONE);
    return ir_unary(&l->builder,
                    operation == TOKEN_BANG    ? IR_LOGICAL_NOT
                    : operation == TOKEN_TILDE ? IR_NOT
                                               : variant_for(IR_FNEG, type->scalar),
                    operand);
}

/* `op` is IR_FEQ or IR_FNE. */
static ir_value compare(lowering *l, ir_op op, const glsl_type *type, ir_value left, ir_value right)
{
    ir_builder *b = &l->builder;
    if (type->kind == TYPE_REFERENCE) {
        type = vector_type(IR_U32, 2);
        left = ir_bitcast(b, type->ir, left);
        right = ir_bitcast(b, type->ir, right);
    }
    if (is_scalar_or_vector(type))
        return ir_unary(b, op == IR_FEQ ? IR_ALL : IR_ANY,
                        ir_binary(b, variant_for(op, type->scalar), left, right));
    ir_value result = IR_NONE;
    for (uint32_t i = 0; i < part_count(type); i++) {
        ir_value from_left = ir_extract(b, left, i);
        ir_value part = compare(l, op, part_type(type, i), from_left, ir_extract(b, right, i));
        result = i == 0 ? part
                        : ir_binary(b, op == IR_FEQ ? IR_LOGICAL_AND : IR_LOGICAL_OR, result, part);
    }
    return result;
}

/* IR_NONE where the product is one of components. */
static ir_value float_product(lowering *l, const glsl_type *result, type_kind left_kind,
                              ir_value left, type_kind right_kind, ir_value right)
{
    static const uint16_t products[3][3] = {
        {IR_NOTHING, IR_VECTOR_TIMES_SCALAR, IR_MATRIX_TIMES_SCALAR},
        {IR_VECTOR_TIMES_SCALAR, IR_NOTHING, IR_VECTOR_TIMES_MATRIX},
        {IR_MATRIX_TIMES_SCALAR, IR_MATRIX_TIMES_VECTOR, IR_MATRIX_TIMES_MATRIX},
    };
    ir_op op = products[left_kind - TYPE_SCALAR][right_kind - TYPE_SCALAR];
    if (op == IR_NOTHING)
        return IR_NONE;
    bool swaps = left_kind == TYPE_SCALAR;
    return IR_EMIT(&l->builder, op, type_to_ir(l->unit, result), swaps ? right : left,
                   swaps ? left : right);
}

static ir_value address_arithmetic(lowering *l, ir_op op, const glsl_type *result,
                                   const glsl_type *reference, ir_value pointer, ir_value other)
{
    ir_builder *b = &l->builder;
    ir_value stride = ir_constant(l->module, IR_I64, reference->stride);
    ir_value address = IR_EMIT(b, IR_POINTER_TO_U, IR_U64, pointer);
    if (result != reference)
        return IR_EMIT(b, IR_SDIV, IR_I64,
                       ir_binary(b, IR_ISUB, address, IR_EMIT(b, IR_POINTER_TO_U, IR_U64, other)),
                       stride);
    return IR_EMIT(
        b, IR_U_TO_POINTER, reference->ir,
        ir_binary(b, variant_for(op, IR_I64), address, ir_binary(b, IR_IMUL, other, stride)));
}

ir_op binary_op(token_kind operation)
{
    static const uint16_t ops[] = {
        [TOKEN_PLUS] = IR_FADD,        [TOKEN_MINUS] = IR_FSUB,        [TOKEN_STAR] = IR_FMUL,
        [TOKEN_SLASH] = IR_FDIV,       [TOKEN_PERCENT] = IR_SMOD,      [TOKEN_SHIFT_LEFT] = IR_SHL,
        [TOKEN_SHIFT_RIGHT] = IR_SSHR, [TOKEN_AMPERSAND] = IR_AND,     [TOKEN_CARET] = IR_XOR,
        [TOKEN_BAR] = IR_OR,           [TOKEN_LESS] = IR_FLT,          [TOKEN_GREATER] = IR_FGT,
        [TOKEN_LESS_EQUAL] = IR_FLE,   [TOKEN_GREATER_EQUAL] = IR_FGE, [TOKEN_EQUAL] = IR_FEQ,
        [TOKEN_NOT_EQUAL] = IR_FNE,    [TOKEN_AND] = IR_LOGICAL_AND,   [TOKEN_XOR] = IR_LOGICAL_NE,
        [TOKEN_OR] = IR_LOGICAL_OR,
    };
    return ops[operation];
}

ir_value apply_operator(lowering *l, token_kind operation, const glsl_type *result,
                        const glsl_type *left_type, ir_value left, const glsl_type *right_type,
                        ir_value right)
{
    ir_builder *b = &l->builder;
    ir_op op = binary_op(operation);
    if (op == IR_FEQ || op == IR_FNE)
        return compare(l, op, left_type, left, right);
    if (result->kind == TYPE_COOPERATIVE_MATRIX)
        return apply_to_cooperative(l, op, result, left, right);
    if (left_type->kind == TYPE_REFERENCE)
        return address_arithmetic(l, op, result, left_type, left, right);
    if (right_type->kind == TYPE_REFERENCE)
        return address_arithmetic(l, op, result, right_type, right, left);
    if (op == IR_FMUL && ir_is_float(result->scalar)) {
        ir_value product = float_product(l, result, left_type->kind, left, right_type->kind, right);
        if (product != IR_NONE)
            return product;
    }
    if (result->kind == TYPE_MATRIX)
        return apply_to_columns(l, op, result, left, right);
    if (left_type->rows != result->rows)
        left = ir_splat(b, left, result->rows);
    if (right_type->rows != result->rows)
        right = ir_splat(b, right, result->rows);
    return IR_EMIT(b, variant_for(op, left_type->scalar), result->ir, left, right);
}
