/* The walk over an expression, and the operators that may skip an operand. */
#include "glsl/lower/state.h"

uint32_t lower_arguments(lowering *l, const expression *source, uint32_t first_argument)
{
    uint32_t first = l->values.count;
    for (uint32_t i = first_argument; i < source->count; i++)
        VECTOR_PUSH(l->memory, &l->values, lower_expression(l, source->arguments[i]));
    l->builder.location = source->location;
    return first;
}

ir_value lower_precisely_if(lowering *l, bool is_precise, const expression *source)
{
    l->builder.flags = is_precise ? IR_PRECISE : 0;
    ir_value value = lower_expression(l, source);
    l->builder.flags = 0;
    return value;
}

ir_value join_branches(lowering *l, ir_value first, ir_block first_source, ir_value second,
                       ir_block second_source)
{
    ir_builder *b = &l->builder;
    if (first_source == IR_NONE || first == IR_NONE)
        return second;
    if (second_source == IR_NONE)
        return first;
    ir_value phi = ir_phi(b, ir_type_of(l->module, first), 2);
    ir_set_phi(b, phi, 0, first, first_source);
    ir_set_phi(b, phi, 1, second, second_source);
    return phi;
}

static NOT_INLINED ir_value short_circuit(lowering *l, const expression *source, ir_value left)
{
    ir_builder *b = &l->builder;
    bool is_or = source->operation == TOKEN_OR;
    if (ir_is_constant(l->module, left))
        return (ir_constant_bits(l->module, left, 0) != 0) == is_or
                   ? left
                   : lower_expression(l, source->right);
    ir_value condition = is_or ? ir_unary(b, IR_LOGICAL_NOT, left) : left;
    ir_block before = b->block;
    ir_if(b, condition, 0);
    ir_value right = lower_expression(l, source->right);
    ir_block inside = b->block;
    ir_end_if(b);
    return join_branches(l, left, before, right, inside);
}

static ir_value lower_binary(lowering *l, const expression *source)
{
    uint32_t first = l->spine.count;
    for (; source->left->kind == EXPRESSION_BINARY; source = source->left)
        VECTOR_PUSH(l->memory, &l->spine, source);
    for (ir_value value = lower_expression(l, source->left);;
         source = l->spine.items[--l->spine.count]) {
        token_kind operation = source->operation;
        if (operation == TOKEN_COMMA) {
            value = lower_expression(l, source->right);
        } else if ((operation == TOKEN_AND || operation == TOKEN_OR) &&
                   (source->right->traits & TRAIT_GUARDED)) {
            value = short_circuit(l, source, value);
        } else {
            ir_value right = lower_expression(l, source->right);
            l->builder.location = source->location;
            set_relaxed(l, is_relaxed(source));
            value = apply_operator(l, operation, source->type, source->left->type, value,
                                   source->right->type, right);
        }
        if (l->spine.count == first)
            return value;
    }
}

/* Follows a chain of ?: down its last operands, leaving three words on the stack for each: the
 * condition (IR_NONE if it is a branch), the first value, and the block that it comes from. */
static NOT_INLINED ir_value lower_conditional(lowering *l, const expression *source)
{
    ir_builder *b = &l->builder;
    uint32_t first = l->values.count;
    for (; source->kind == EXPRESSION_CONDITIONAL; source = source->arguments[2]) {
        ir_value condition = lower_expression(l, source->arguments[0]);
        if (ir_is_constant(l->module, condition) && ir_constant_bits(l->module, condition, 0) == 0)
            continue;
        if (ir_is_constant(l->module, condition)) {
            source = source->arguments[1];
            break;
        }
        bool branches =
            !is_scalar_or_vector(source->type) ||
            ((source->arguments[1]->traits | source->arguments[2]->traits) & TRAIT_GUARDED);
        if (branches)
            ir_if(b, condition, 0);
        VECTOR_PUSH(l->memory, &l->values, branches ? IR_NONE : condition);
        VECTOR_PUSH(l->memory, &l->values, lower_expression(l, source->arguments[1]));
        VECTOR_PUSH(l->memory, &l->values, b->block);
        if (branches)
            ir_else(b);
    }
    ir_value value = lower_expression(l, source);
    while (l->values.count != first) {
        l->values.count -= 3;
        const uint32_t *waiting = l->values.items + l->values.count;
        ir_block last = b->block;
        if (waiting[0] != IR_NONE) {
            value = ir_select(b, waiting[0], waiting[1], value);
        } else {
            ir_end_if(b);
            value = source->type->kind != TYPE_VOID
                        ? join_branches(l, waiting[1], waiting[2], value, last)
                        : IR_NONE;
        }
    }
    return value;
}

static NOT_INLINED ir_value lower_assignment(lowering *l, const expression *source)
{
    place target;
    lower_place(l, source->left, &target);
    uint32_t outer_flags = l->builder.flags;
    const symbol *root = l->shader->has_precise ? root_variable(source->left) : NULL;
    if (root != NULL && (root->flags & IS_PRECISE))
        l->builder.flags |= IR_PRECISE;
    ir_value value = lower_expression(l, source->right);
    ir_value old = IR_NONE;
    l->builder.location = source->location;
    if (source->operation != TOKEN_ASSIGN) {
        old = load_place(l, &target);
        value = apply_operator(l, source->operation, source->type, source->type, old,
                               source->right->type, value);
    }
    l->builder.flags = outer_flags;
    store_place(l, &target, value);
    return source->kind == EXPRESSION_POSTFIX ? old : value;
}

static NOT_INLINED ir_value lower_load(lowering *l, const expression *source)
{
    place found;
    lower_place(l, source, &found);
    /* Such a value can only stand as a statement, or before a comma. */
    if (source->type->holds & (HOLDS_BLOCK | HOLDS_UNSIZED))
        return IR_NONE;
    return load_place(l, &found);
}

static NOT_INLINED ir_value lower_length(lowering *l, const expression *array)
{
    ir_builder *b = &l->builder;
    if (array->type->kind == TYPE_COOPERATIVE_MATRIX)
        return ir_bitcast(
            b, IR_I32,
            IR_EMIT(b, IR_COOPERATIVE_LENGTH, IR_U32, ir_type_operand(l->module, array->type->ir)));
    if (!is_runtime_array(array)) {
        /* A later declaration may have given the size. */
        const glsl_type *type = array->kind == EXPRESSION_MEMBER
                                    ? array->left->type->fields[array->member].type
                                    : root_variable(array)->type;
        return lower_array_length(l, sized_by_use(l, type, *used_length_of(array)));
    }
    return ir_bitcast(
        b, IR_I32,
        IR_EMIT(b, IR_ARRAY_LENGTH, IR_U32, lower_pointer(l, array->left), array->member));
}

static inline ir_value lower_by_kind(lowering *l, const expression *source)
{
    l->builder.location = source->location;
    switch ((expression_kind)source->kind) {
    case EXPRESSION_CONSTANT:
        return source->constant;
    case EXPRESSION_VARIABLE:
        if (source->variable->storage == STORAGE_NONE && is_numeric(source->type))
            return source->variable->needs_memory ? ir_load(&l->builder, source->variable->value)
                                                  : source->variable->value;
        return lower_load(l, source);
    case EXPRESSION_MEMBER:
    case EXPRESSION_INDEX:
    case EXPRESSION_SWIZZLE:
        return lower_load(l, source);
    case EXPRESSION_LENGTH:
        return lower_length(l, source->left);
    case EXPRESSION_CONVERT:
        return convert_value(l, source->type, lower_expression(l, source->left));
    case EXPRESSION_UNARY:
        return apply_unary(l, source->operation, source->type, lower_expression(l, source->left));
    case EXPRESSION_BINARY:
        return lower_binary(l, source);
    case EXPRESSION_ASSIGN:
    case EXPRESSION_POSTFIX:
        return lower_assignment(l, source);
    case EXPRESSION_CONDITIONAL:
        return lower_conditional(l, source);
    case EXPRESSION_CONSTRUCT:
        return lower_constructor(l, source);
    case EXPRESSION_CALL:
        return source->callee->intrinsic != NULL ? lower_intrinsic(l, source)
                                                 : lower_call(l, source);
    default:
        return source->builtin->form >= FORM_TEXTURE ? lower_texture_call(l, source)
                                                     : lower_builtin_call(l, source);
    }
}

/* A call's temporaries have the precision of its parameters, not that of its result. */
static NOT_INLINED ir_value lower_with_precision(lowering *l, const expression *source)
{
    uint32_t outer = l->builder.flags & IR_RELAXED;
    set_relaxed(l, is_relaxed(source) && source->kind != EXPRESSION_CALL);
    ir_value value = lower_by_kind(l, source);
    set_relaxed(l, outer);
    return value;
}

ir_value lower_expression(lowering *l, const expression *source)
{
    return l->shader->has_relaxed ? lower_with_precision(l, source) : lower_by_kind(l, source);
}

ir_value lower_array_length(lowering *l, const glsl_type *array)
{
    return array->specialized_length != IR_NONE
               ? ir_convert(&l->builder, IR_I32, array->specialized_length)
               : ir_i32(l->module, (int32_t)array->length);
}
