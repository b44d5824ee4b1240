/* The steps that nearly every expression takes. What they rarely need is in expressions.c. */
#ifndef GLSL_CHECK_NODES_H
#define GLSL_CHECK_NODES_H

#include "glsl/check/state.h"

expression *fold_constant(checker *c, expression *value);
expression *new_conversion(checker *c, expression *value, const glsl_type *type);
COLD expression *report_unreadable(checker *c, const expression *value);

static inline expression *new_expression(checker *c, expression_kind kind, const glsl_type *type,
                                         source_location location)
{
    expression *made = c->spare;
    if (made != NULL)
        c->spare = made->left;
    else
        made = arena_allocate(c->memory, sizeof *made);
    c->body.size++;
    *made = (expression){.kind = (uint8_t)kind, .type = type, .location = location};
    return made;
}

static inline uint8_t passed_traits(const expression *operand)
{
    return (uint8_t)(operand->traits & ~(operand->type->scalar == IR_BOOL ? PRECISION_TRAITS : 0));
}

/* Gives `parent` the traits and height that follow from having `operand`. */
static inline void adopt(checker *c, expression *parent, const expression *operand)
{
    parent->traits |= passed_traits(operand);
    if (parent->height > operand->height)
        return;
    if (operand->height >= LIMIT_EXPRESSION_HEIGHT)
        diag_limit(c->ctx, parent->location, "operations inside one another",
                   LIMIT_EXPRESSION_HEIGHT);
    parent->height = operand->height + 1;
}

/* For an expression whose precision does not come from all its operands. Returns it. */
static inline expression *with_precision(expression *value, uint32_t traits)
{
    value->traits =
        (uint8_t)((value->traits & ~(uint32_t)PRECISION_TRAITS) | (traits & PRECISION_TRAITS));
    return value;
}

/* Makes it a constant, if its operands are. */
static inline expression *fold(checker *c, expression *value)
{
    return value->traits & (TRAIT_VARIES | TRAIT_DEFERRED) ? value : fold_constant(c, value);
}

/* A scalar, vector or matrix that can be read. */
static inline bool is_plain_number(const expression *value)
{
    return is_numeric(value->type) && !(value->memory & IS_WRITEONLY);
}

/* Checks that it can be read as a whole. */
static inline expression *readable(checker *c, expression *value)
{
    const glsl_type *type = value->type;
    if (is_plain_number(value))
        return value;
    if (((value->memory & IS_WRITEONLY) && !(type->holds & HOLDS_OPAQUE)) ||
        (type->holds & (HOLDS_BLOCK | HOLDS_UNSIZED)) || type->kind == TYPE_VOID ||
        type->kind == TYPE_STRING)
        return report_unreadable(c, value);
    return value;
}

/* With no check. */
static inline expression *convert(checker *c, expression *value, const glsl_type *type)
{
    return value->type == type ? value : new_conversion(c, value, type);
}

#endif
