/* The instructions for cooperative matrices. */
#include "glsl/lower/state.h"

ir_value apply_to_cooperative(lowering *l, ir_op op, const glsl_type *type, ir_value left,
                              ir_value right)
{
    static const struct {
        uint16_t plain, cooperative;
    } ops[] = {
        {IR_FNEG, IR_COOPERATIVE_FNEG}, {IR_INEG, IR_COOPERATIVE_INEG},
        {IR_FADD, IR_COOPERATIVE_FADD}, {IR_IADD, IR_COOPERATIVE_IADD},
        {IR_FSUB, IR_COOPERATIVE_FSUB}, {IR_ISUB, IR_COOPERATIVE_ISUB},
        {IR_FMUL, IR_COOPERATIVE_FMUL}, {IR_IMUL, IR_COOPERATIVE_IMUL},
        {IR_FDIV, IR_COOPERATIVE_FDIV}, {IR_SDIV, IR_COOPERATIVE_SDIV},
        {IR_UDIV, IR_COOPERATIVE_UDIV},
    };
    ir_builder *b = &l->builder;
    if (ir_type_of(l->module, left) != type->ir)
        return IR_EMIT(b, IR_COOPERATIVE_SCALE, type->ir, right, left);
    if (right != IR_NONE && ir_type_of(l->module, right) != type->ir)
        return IR_EMIT(b, IR_COOPERATIVE_SCALE, type->ir, left, right);
    size_t row = 0;
    while (row + 1 < COUNT_OF(ops) && ops[row].plain != variant_for(op, type->scalar))
        row++;
    return ir_emit(b, ops[row].cooperative, type->ir, (const uint32_t[]){left, right},
                   right != IR_NONE ? 2 : 1);
}

static ir_type with_component(lowering *l, const glsl_type *matrix, ir_type scalar)
{
    ir_value parameters[4];
    for (uint32_t i = 0; i < COUNT_OF(parameters); i++)
        parameters[i] = cooperative_parameter(l->module, matrix, i);
    return ir_cooperative_matrix(l->module, scalar, parameters);
}

static ir_op conversion(ir_type from, ir_type to)
{
    if (ir_is_float(from))
        return ir_is_float(to)    ? IR_COOPERATIVE_F_CONVERT
               : ir_is_signed(to) ? IR_COOPERATIVE_F_TO_S
                                  : IR_COOPERATIVE_F_TO_U;
    if (ir_is_float(to))
        return ir_is_signed(from) ? IR_COOPERATIVE_S_TO_F : IR_COOPERATIVE_U_TO_F;
    return ir_bits(from) == ir_bits(to) ? IR_COOPERATIVE_BITCAST
           : ir_is_signed(from)         ? IR_COOPERATIVE_S_CONVERT
                                        : IR_COOPERATIVE_U_CONVERT;
}

ir_value construct_cooperative_matrix(lowering *l, const glsl_type *type, const glsl_type *given,
                                      ir_value value)
{
    ir_builder *b = &l->builder;
    if (given == type)
        return value;
    if (given->kind == TYPE_SCALAR)
        return IR_EMIT(b, IR_COOPERATIVE_SPLAT, type->ir, value);
    ir_op op = given->scalar != type->scalar ? conversion(given->scalar, type->scalar)
                                             : IR_COOPERATIVE_BITCAST;
    if (op != IR_COOPERATIVE_U_CONVERT || !ir_is_signed(type->scalar))
        return IR_EMIT(b, op, type->ir, value);
    /* The result of an unsigned conversion must be unsigned. */
    ir_type resized = with_component(l, type, type->scalar + (IR_U32 - IR_I32));
    return IR_EMIT(b, IR_COOPERATIVE_BITCAST, type->ir, IR_EMIT(b, op, resized, value));
}

static ir_value lower_product(lowering *l, const expression *source)
{
    uint32_t first = lower_arguments(l, source, 0);
    const ir_value *values = l->values.items + first;
    l->values.count = first;
    uint32_t flags = source->count == 4 ? ir_default_word(l->module, values[3]) : 0;
    for (uint32_t i = 0; i < 4; i++)
        if (ir_is_signed(source->arguments[i < 2 ? i : 2]->type->scalar))
            flags |= (uint32_t)IR_PRODUCT_FIRST_SIGNED << i;
    return IR_EMIT(&l->builder, IR_COOPERATIVE_MUL_ADD, source->type->ir, values[0], values[1],
                   values[2], ir_literal(l->module, flags));
}

/* The mask of an access and what follows it. Returns how many operands that is. */
static uint32_t memory_operands(lowering *l, const place *element, bool is_load, ir_value *operands)
{
    uint32_t mask = element->memory & IS_VOLATILE ? IR_MEMORY_VOLATILE : 0;
    uint32_t count = 1;
    if (ir_info(l->module, ir_type_of(l->module, element->pointer))->storage ==
        IR_STORAGE_PHYSICAL) {
        mask |= IR_MEMORY_ALIGNED;
        operands[count++] = ir_literal(l->module, ir_bits(element->type->scalar) / 8);
    }
    operands[count] = access_scope(l, element);
    if (operands[count] != IR_NONE) {
        mask |= is_load ? IR_MEMORY_VISIBLE : IR_MEMORY_AVAILABLE;
        count++;
    }
    operands[0] = ir_literal(l->module, mask);
    return count;
}

NOT_INLINED ir_value lower_cooperative_call(lowering *l, const expression *source)
{
    ir_op op = source->builtin->detail;
    if (op == IR_COOPERATIVE_MUL_ADD)
        return lower_product(l, source);
    bool is_load = op == IR_COOPERATIVE_LOAD;
    place matrix;
    place element;
    lower_place(l, source->arguments[0], &matrix);
    ir_value stored = is_load ? IR_NONE : load_place(l, &matrix);
    lower_place(l, source->arguments[1], &element);
    ir_value operands[7] = {element.pointer, stored};
    uint32_t count = is_load ? 1 : 2;
    operands[count++] = source->arguments[3]->constant;
    operands[count++] = lower_expression(l, source->arguments[2]);
    count += memory_operands(l, &element, is_load, operands + count);
    l->builder.location = source->location;
    ir_value loaded =
        ir_emit(&l->builder, op, is_load ? matrix.type->ir : IR_NONE, operands, count);
    if (is_load)
        store_place(l, &matrix, loaded);
    return IR_NONE;
}
