/* Constant expressions. Tables of numbers are much of some shaders, so their commonest forms skip
 * the general walk. Each short way gives IR_NONE for what it does not know. */
#include "glsl/lower/state.h"
#include "ir/fold.h"

static bool is_scalar_constant(const lowering *l, const expression *source)
{
    return source->kind == EXPRESSION_CONSTANT && source->type->kind == TYPE_SCALAR &&
           ir_is_constant(l->module, source->constant);
}

static ir_value convert_scalar(lowering *l, ir_type type, const expression *source)
{
    if (source->type->scalar == type)
        return source->constant;
    if (source->type->scalar == IR_I32 && type == IR_U32)
        return ir_u32(l->module, (uint32_t)ir_constant_bits(l->module, source->constant, 0));
    return ir_convert(&l->builder, type, source->constant);
}

static ir_value fold_vector(lowering *l, const expression *source)
{
    const glsl_type *type = source->type;
    if (type->kind != TYPE_VECTOR || source->count != type->rows)
        return IR_NONE;
    for (uint32_t i = 0; i < source->count; i++)
        if (!is_scalar_constant(l, source->arguments[i]))
            return IR_NONE;
    ir_value parts[4];
    for (uint32_t i = 0; i < source->count; i++)
        parts[i] = convert_scalar(l, type->scalar, source->arguments[i]);
    return ir_constant_composite(l->module, type->ir, parts, source->count);
}

static ir_value fold_binary(lowering *l, const expression *source)
{
    if (source->operation < TOKEN_PLUS || source->operation > TOKEN_BAR ||
        !is_scalar_constant(l, source->left) || !is_scalar_constant(l, source->right))
        return IR_NONE;
    ir_value operands[] = {source->left->constant, source->right->constant};
    ir_fold fold = {l->module, variant_for(binary_op(source->operation), source->type->scalar),
                    source->type->ir, operands, COUNT_OF(operands)};
    return ir_is_float(fold.type) ? ir_fold_floats(&fold) : ir_fold_integers(&fold);
}

/* GLSL has no negative literals. */
static ir_value fold_negation(lowering *l, const expression *source)
{
    ir_type type = source->type->ir;
    if (source->operation != TOKEN_MINUS || (type != IR_F32 && type != IR_I32) ||
        !is_scalar_constant(l, source->left))
        return IR_NONE;
    uint64_t bits = ir_constant_bits(l->module, source->left->constant, 0);
    return ir_constant(l->module, type, type == IR_F32 ? bits ^ UINT32_C(1) << 31 : 0 - bits);
}

ir_value lower_constant(lowering *l, const expression *source)
{
    ir_value value = IR_NONE;
    l->builder.location = source->location;
    if (source->kind == EXPRESSION_CONSTRUCT)
        value = fold_vector(l, source);
    else if (source->kind == EXPRESSION_BINARY)
        value = fold_binary(l, source);
    else if (source->kind == EXPRESSION_UNARY)
        value = fold_negation(l, source);
    else if (source->kind == EXPRESSION_CONVERT && is_scalar_constant(l, source->left))
        value = convert_scalar(l, source->type->scalar, source->left);
    return value != IR_NONE ? value : lower_expression(l, source);
}
