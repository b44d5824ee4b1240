/* Decides which multiplications are fused with an addition.
 *
 * fxc spells one expression both as mad and as mul then add, and a depth pre-pass needs the same
 * position from both. A driver fuses both alike, but not on the way to an invariant position. So
 * the stages that can write one fuse both here, by a rule that looks only at the expression: a sum
 * takes in its first term that is a product. */
#include "dxbc/lift/lifter.h"

/* One component of a product, under the modifiers of its use. */
typedef struct product {
    ir_component part;
    bool is_negated;
    bool is_absolute;
} product;

static bool step_through(const ir_module *module, ir_op op, ir_component *part)
{
    if (ir_op_of(module, part->value) != op)
        return false;
    *part = ir_trace(module, (ir_component){ir_operands(module, part->value)[0], part->index});
    return true;
}

/* Returns a bit for each component that is a product. */
static uint32_t find_products(const ir_module *module, ir_value value, product found[4])
{
    uint32_t mask = 0;
    for (uint32_t i = 0; i < ir_components(ir_type_of(module, value)); i++) {
        found[i].part = ir_trace(module, (ir_component){value, i});
        found[i].is_negated = step_through(module, IR_FNEG, &found[i].part);
        found[i].is_absolute = step_through(module, IR_FABS, &found[i].part);
        const ir_instruction *source = ir_at(module, found[i].part.value);
        if ((source->op == IR_FMUL || source->op == IR_VECTOR_TIMES_SCALAR) &&
            !(source->flags & IR_PRECISE))
            mask |= 1U << i;
    }
    return mask;
}

/* The modifiers go to the factors, which changes no bit of the result. */
static ir_component factor_of(lifter *l, const product *term, uint32_t which)
{
    ir_value factor = ir_operands(l->module, term->part.value)[which];
    if (term->is_absolute)
        factor = ir_unary(l->b, IR_FABS, factor);
    if (term->is_negated && which == 0)
        factor = ir_unary(l->b, IR_FNEG, factor);
    bool is_scalar = ir_type_of(l->module, factor) == IR_F32;
    return (ir_component){factor, is_scalar ? 0 : term->part.index};
}

/* Each component is decided by itself, since shaders pack the same sums into different vectors.
 * One that is not fused is multiplied by 1, which is exact. */
ir_value fuse_sum(lifter *l, ir_value left, ir_value right)
{
    product terms[2][4];
    uint32_t on_left = find_products(l->module, left, terms[0]);
    uint32_t fused = on_left | find_products(l->module, right, terms[1]);
    if (!fused)
        return ir_binary(l->b, IR_FADD, left, right);

    uint32_t count = ir_components(ir_type_of(l->module, left));
    ir_component parts[3][4];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t side = (fused & ~on_left) >> i & 1;
        if (fused >> i & 1) {
            parts[0][i] = factor_of(l, &terms[side][i], 0);
            parts[1][i] = factor_of(l, &terms[side][i], 1);
        } else {
            parts[0][i] = (ir_component){left, i};
            parts[1][i] = (ir_component){ir_constant_float(l->module, IR_F32, 1), 0};
        }
        parts[2][i] = (ir_component){side ? left : right, i};
    }
    ir_value operands[3];
    for (uint32_t i = 0; i < 3; i++)
        operands[i] = ir_gather(l->b, parts[i], count);
    return ir_emit(l->b, IR_FMA, ir_type_of(l->module, left), operands, 3);
}

ir_value multiply_add(lifter *l, const ir_value operands[3])
{
    /* Without refactoringAllowed the driver may fuse nothing, yet a mad may be one operation. */
    bool is_one_operation = l->b->flags & IR_PRECISE
                                ? !token_field(l->instruction->token, OPCODE_PRECISE_SHIFT, 4)
                                : fuses_sums(l) || l->ctx->options.fused_mad;
    /* A mul of constants is folded before an add could take it in. */
    if (is_one_operation &&
        !(ir_is_constant(l->module, operands[0]) && ir_is_constant(l->module, operands[1])))
        return ir_ternary(l->b, IR_FMA, operands[0], operands[1], operands[2]);
    ir_value left = ir_binary(l->b, IR_FMUL, operands[0], operands[1]);
    return fuses_sums(l) ? fuse_sum(l, left, operands[2])
                         : ir_binary(l->b, IR_FADD, left, operands[2]);
}
