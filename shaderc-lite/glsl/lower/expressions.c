/* The walk over an expression, and the operators that may skip an operand. */
#include "glsl/lower/lower.h"

uint32_t lower_arguments(translator *t, const expression *source, uint32_t first_argument)
{
    uint32_t first = t->values.count;
    for (uint32_t i = first_argument; i < source->count; i++)
        VECTOR_PUSH(t->memory, &t->values, lower_expression(t, source->arguments[i]));
    t->builder.location = source->location;
    return first;
}

ir_value lower_precisely_if(translator *t, bool is_precise, const expression *source)
{
    t->builder.flags = is_precise ? IR_PRECISE : 0;
    ir_value value = lower_expression(t, source);
    t->builder.flags = 0;
    return value;
}

/* The value after two branches meet, either of which may never be taken. */
static ir_value join(translator *t, ir_value first, ir_block first_source, ir_value second,
                     ir_block second_source)
{
    ir_builder *b = &t->builder;
    if (first_source == IR_NONE || first == IR_NONE)
        return second;
    if (second_source == IR_NONE)
        return first;
    ir_value phi = ir_phi(b, ir_type_of(t->module, first), 2);
    ir_set_phi(b, phi, 0, first, first_source);
    ir_set_phi(b, phi, 1, second, second_source);
    return phi;
}

static NOT_INLINED ir_value short_circuit(translator *t, const expression *source, ir_value left)
{
    ir_builder *b = &t->builder;
    bool is_or = source->operation == TOKEN_OR;
    if (ir_is_constant(t->module, left))
        return (ir_constant_bits(t->module, left, 0) != 0) == is_or
                   ? left
                   : lower_expression(t, source->right);
    ir_value condition = is_or ? ir_unary(b, IR_LOGICAL_NOT, left) : left;
    ir_block before = b->block;
    ir_if(b, condition, 0);
    ir_value right = lower_expression(t, source->right);
    ir_block inside = b->block;
    ir_end_if(b);
    return join(t, left, before, right, inside);
}

static ir_value lower_binary(translator *t, const expression *source)
{
    uint32_t first = t->spine.count;
    for (; source->left->kind == EXPRESSION_BINARY; source = source->left)
        VECTOR_PUSH(t->memory, &t->spine, source);
    for (ir_value value = lower_expression(t, source->left);;
         source = t->spine.items[--t->spine.count]) {
        token_kind operation = source->operation;
        if (operation == TOKEN_COMMA) {
            value = lower_expression(t, source->right);
        } else if ((operation == TOKEN_AND || operation == TOKEN_OR) &&
                   (source->right->traits & TRAIT_GUARDED)) {
            value = short_circuit(t, source, value);
        } else {
            ir_value right = lower_expression(t, source->right);
            t->builder.location = source->location;
            value = apply_operator(t, operation, source->type, source->left->type, value,
                                   source->right->type, right);
        }
        if (t->spine.count == first)
            return value;
    }
}

/* Follows a chain of ?: down its last operands, leaving three words on the stack for each: the
 * condition (IR_NONE if it is a branch), the first value, and the block that it comes from. */
static NOT_INLINED ir_value lower_conditional(translator *t, const expression *source)
{
    ir_builder *b = &t->builder;
    uint32_t first = t->values.count;
    for (; source->kind == EXPRESSION_CONDITIONAL; source = source->arguments[2]) {
        ir_value condition = lower_expression(t, source->arguments[0]);
        if (ir_is_constant(t->module, condition) && ir_constant_bits(t->module, condition, 0) == 0)
            continue;
        if (ir_is_constant(t->module, condition)) {
            source = source->arguments[1];
            break;
        }
        bool branches =
            !is_scalar_or_vector(source->type) ||
            ((source->arguments[1]->traits | source->arguments[2]->traits) & TRAIT_GUARDED);
        if (branches)
            ir_if(b, condition, 0);
        VECTOR_PUSH(t->memory, &t->values, branches ? IR_NONE : condition);
        VECTOR_PUSH(t->memory, &t->values, lower_expression(t, source->arguments[1]));
        VECTOR_PUSH(t->memory, &t->values, b->block);
        if (branches)
            ir_else(b);
    }
    ir_value value = lower_expression(t, source);
    while (t->values.count != first) {
        t->values.count -= 3;
        const uint32_t *waiting = t->values.items + t->values.count;
        ir_block last = b->block;
        if (waiting[0] != IR_NONE) {
            value = ir_select(b, waiting[0], waiting[1], value);
        } else {
            ir_end_if(b);
            value = source->type->kind != TYPE_VOID ? join(t, waiting[1], waiting[2], value, last)
                                                    : IR_NONE;
        }
    }
    return value;
}

static NOT_INLINED ir_value lower_assignment(translator *t, const expression *source)
{
    place target;
    lower_place(t, source->left, &target);
    uint32_t outer_flags = t->builder.flags;
    const symbol *root = t->has_precise ? root_variable(source->left) : NULL;
    if (root != NULL && (root->flags & IS_PRECISE))
        t->builder.flags = IR_PRECISE;
    ir_value value = lower_expression(t, source->right);
    ir_value old = IR_NONE;
    t->builder.location = source->location;
    if (source->operation != TOKEN_ASSIGN) {
        old = load_place(t, &target);
        value = apply_operator(t, source->operation, source->type, source->type, old,
                               source->right->type, value);
    }
    t->builder.flags = outer_flags;
    store_place(t, &target, value);
    return source->kind == EXPRESSION_POSTFIX ? old : value;
}

static NOT_INLINED ir_value lower_load(translator *t, const expression *source)
{
    place found;
    lower_place(t, source, &found);
    /* Such a value can only stand as a statement, or before a comma. */
    if (source->type->holds & (HOLDS_BLOCK | HOLDS_UNSIZED))
        return IR_NONE;
    return load_place(t, &found);
}

static NOT_INLINED ir_value lower_length(translator *t, const expression *array)
{
    ir_builder *b = &t->builder;
    if (!is_runtime_array(array))
        return ir_i32(t->module,
                      (int32_t)sized_by_use(t, array->type, *used_length_of(array))->length);
    return ir_bitcast(
        b, IR_I32,
        IR_EMIT(b, IR_ARRAY_LENGTH, IR_U32, lower_pointer(t, array->left), array->member));
}

ir_value lower_expression(translator *t, const expression *source)
{
    t->builder.location = source->location;
    switch ((expression_kind)source->kind) {
    case EXPRESSION_CONSTANT:
        return source->constant;
    case EXPRESSION_VARIABLE:
        if (source->variable->storage == STORAGE_NONE && is_numeric(source->type))
            return source->variable->needs_memory ? ir_load(&t->builder, source->variable->value)
                                                  : source->variable->value;
        return lower_load(t, source);
    case EXPRESSION_MEMBER:
    case EXPRESSION_INDEX:
    case EXPRESSION_SWIZZLE:
        return lower_load(t, source);
    case EXPRESSION_LENGTH:
        return lower_length(t, source->left);
    case EXPRESSION_CONVERT:
        return convert_value(t, source->type, lower_expression(t, source->left));
    case EXPRESSION_UNARY:
        return apply_unary(t, source->operation, source->type, lower_expression(t, source->left));
    case EXPRESSION_BINARY:
        return lower_binary(t, source);
    case EXPRESSION_ASSIGN:
    case EXPRESSION_POSTFIX:
        return lower_assignment(t, source);
    case EXPRESSION_CONDITIONAL:
        return lower_conditional(t, source);
    case EXPRESSION_CONSTRUCT:
        return lower_constructor(t, source);
    case EXPRESSION_CALL:
        return source->callee->intrinsic != NULL ? lower_intrinsic(t, source)
                                                 : lower_call(t, source);
    default:
        return source->builtin->form >= FORM_TEXTURE ? lower_texture_call(t, source)
                                                     : lower_builtin_call(t, source);
    }
}
