/* What all expressions share: making and folding them, reading and writing, and conversions. */
#include "glsl/check/check.h"
#include "glsl/lower/lower.h"

expression *new_expression(translator *t, expression_kind kind, const glsl_type *type,
                           source_location location)
{
    expression *made = t->spare;
    if (made != NULL)
        t->spare = made->left;
    else
        made = arena_allocate(t->memory, sizeof *made);
    *made = (expression){.kind = (uint8_t)kind, .type = type, .location = location};
    return made;
}

expression *constant_expression(translator *t, const glsl_type *type, ir_value value,
                                source_location location)
{
    expression *made = new_expression(t, EXPRESSION_CONSTANT, type, location);
    made->constant = value;
    return made;
}

void adopt(translator *t, expression *parent, const expression *operand)
{
    parent->traits |= operand->traits;
    if (parent->height > operand->height)
        return;
    if (operand->height >= LIMIT_EXPRESSION_HEIGHT)
        diag_limit(t->ctx, parent->location, "operations inside one another",
                   LIMIT_EXPRESSION_HEIGHT);
    parent->height = operand->height + 1;
}

expression *fold_with_arguments(translator *t, expression *parent, const call *site)
{
    if (site->count > LIMIT_OPERANDS)
        diag_limit(t->ctx, parent->location, "arguments", LIMIT_OPERANDS);
    parent->count = (uint16_t)site->count;
    parent->arguments = site->arguments;
    for (uint32_t i = 0; i < site->count; i++)
        adopt(t, parent, site->arguments[i]);
    if (fold(t, parent)->kind != EXPRESSION_CONSTANT)
        parent->arguments =
            arena_copy(t->memory, site->arguments, site->count * sizeof(expression *));
    return parent;
}

static void retire(translator *t, expression *operand)
{
    if (operand->kind != EXPRESSION_CONSTANT || is_error(operand))
        return;
    operand->left = t->retired;
    t->retired = operand;
}

/* Shaders that hold a network's weights are mostly constants that fold at once. */
static void retire_operands(translator *t, const expression *folded)
{
    if (folded->kind >= EXPRESSION_CONDITIONAL) {
        for (uint32_t i = 0; i < folded->count; i++)
            retire(t, folded->arguments[i]);
    } else {
        retire(t, folded->left);
        if (folded->kind == EXPRESSION_BINARY || folded->kind == EXPRESSION_INDEX)
            retire(t, folded->right);
    }
}

void reuse_retired_expressions(translator *t)
{
    while (t->retired != NULL) {
        expression *node = t->retired;
        t->retired = node->left;
        node->left = t->spare;
        t->spare = node;
    }
}

expression *fold(translator *t, expression *value)
{
    if (value->traits & (TRAIT_VARIES | TRAIT_DEFERRED))
        return value;
    ir_value result = lower_expression(t, value);
    if (!ir_is_constant(t->module, result) && !ir_is_specialized(t->module, result)) {
        value->traits |= TRAIT_DEFERRED;
        return value;
    }
    retire_operands(t, value);
    *value = (expression){.type = value->type, .location = value->location, .constant = result};
    return value;
}

static COLD expression *report_unreadable(translator *t, const expression *value)
{
    if (value->memory & IS_WRITEONLY)
        report(t, DIAG_NOT_READABLE, value->location, "this is writeonly, so it cannot be read");
    else if (value->type->holds & HOLDS_BLOCK)
        report(t, DIAG_NOT_A_VALUE, value->location,
               "a block is not a value; name one of its members");
    else if (value->type->holds & HOLDS_UNSIZED)
        report(t, DIAG_ARRAY_SIZE, value->location,
               "an array with no size can only be indexed, not used as a whole");
    else
        report(t, DIAG_NOT_A_VALUE, value->location, "%s cannot be used here",
               value->type->kind == TYPE_VOID ? "the result of a void function" : "a string");
    return &t->error;
}

expression *readable(translator *t, expression *value)
{
    const glsl_type *type = value->type;
    if (((value->memory & IS_WRITEONLY) && !(type->holds & HOLDS_OPAQUE)) ||
        (type->holds & (HOLDS_BLOCK | HOLDS_UNSIZED)) || type->kind == TYPE_VOID ||
        type->kind == TYPE_STRING)
        return report_unreadable(t, value);
    return value;
}

expression *readable_or_warn(translator *t, expression *value)
{
    if (!(value->memory & IS_WRITEONLY) || !is_numeric(value->type))
        return readable(t, value);
    report_or_warn(t, DIAG_NOT_READABLE, value->location, "this is writeonly, yet it is read");
    value->memory &= (uint8_t)~IS_WRITEONLY;
    return value;
}

static bool repeats_component(const expression *swizzle)
{
    uint32_t seen = 0;
    for (uint32_t i = 0; i < swizzle->count; i++)
        seen |= 1U << swizzle->swizzle[i];
    return __builtin_popcount(seen) != swizzle->count;
}

/* What the variable is, if that keeps it from being written. */
static const char *read_only_reason(const translator *t, const symbol *variable)
{
    if (variable->flags & IS_CONST)
        return "const";
    switch (variable->storage) {
    case STORAGE_IN:
        return "an input";
    case STORAGE_UNIFORM:
        return "a uniform";
    case STORAGE_HIT_ATTRIBUTE:
        return in_stage(t, IN_INTERSECTION) ? NULL : "a hit attribute";
    case STORAGE_TASK_PAYLOAD:
        return in_stage(t, IN_TASK) ? NULL : "the task shader's payload";
    default:
        return NULL;
    }
}

static bool is_invocation_id(const expression *index)
{
    return index->kind == EXPRESSION_VARIABLE && index->variable->is_builtin &&
           index->variable->builtin->builtin == IR_BUILTIN_INVOCATION_ID;
}

/* `outer` is the expression that reaches into the variable, or NULL. */
static bool check_variable_writable(translator *t, const expression *use, const expression *outer)
{
    symbol *variable = use->variable;
    const char *reason = read_only_reason(t, variable);
    if (reason != NULL) {
        report(t, DIAG_NOT_WRITABLE, use->location, "'%s' is %s, so it cannot be written",
               name_text(t, variable->name != 0 ? variable->name : variable->type->name), reason);
        return false;
    }
    if (t->is_strict && variable->is_arrayed && in_stage(t, IN_CONTROL) &&
        (outer == NULL || !is_invocation_id(outer->right)))
        report(t, DIAG_NOT_WRITABLE, use->location,
               "a control shader may write only the vertex that gl_InvocationID indexes");
    variable->is_written = true;
    variable->needs_memory = true;
    return true;
}

bool check_writable(translator *t, expression *target)
{
    const char *fault = NULL;
    if (is_error(target))
        return false;
    if (target->type->holds & HOLDS_OPAQUE)
        fault = "a sampler, image or other opaque value";
    else if ((target->memory & IS_READONLY) && root_variable(target) == NULL)
        report_or_warn(t, DIAG_NOT_WRITABLE, target->location,
                       "this reference is readonly, yet it is written through");
    else if (target->memory & IS_READONLY)
        fault = "something readonly";
    else if (target->type->holds & (HOLDS_BLOCK | HOLDS_UNSIZED))
        return !is_error(report_unreadable(t, target));

    const expression *outer = NULL;
    for (const expression *part = target; fault == NULL; outer = part, part = part->left) {
        if (part->kind == EXPRESSION_VARIABLE)
            return check_variable_writable(t, part, outer);
        if (part->kind == EXPRESSION_MEMBER && part->left->type->kind == TYPE_REFERENCE)
            return true;
        if (part->kind == EXPRESSION_SWIZZLE && repeats_component(part))
            fault = "a swizzle that names a component twice";
        else if (part->kind == EXPRESSION_CONSTANT)
            fault = "a constant";
        else if (part->kind > EXPRESSION_SWIZZLE)
            fault = "the result of an operation";
    }
    report(t, DIAG_NOT_WRITABLE, target->location, "%s cannot be written", fault);
    return false;
}

bool is_plain_constant(const translator *t, const expression *value)
{
    return value->kind == EXPRESSION_CONSTANT && ir_is_constant(t->module, value->constant);
}

bool constant_integer(translator *t, const expression *value, const char *what, int64_t *result)
{
    if (is_error(value))
        return false;
    if (!is_integer_scalar(value->type)) {
        report(t, DIAG_TYPE_MISMATCH, value->location, "%s needs an integer, not %s", what,
               a_type(t, value->type));
        return false;
    }
    if (!is_plain_constant(t, value)) {
        report(t, DIAG_NOT_CONSTANT, value->location, "%s needs a constant%s", what,
               value->traits & TRAIT_VARIES ? "" : " that cannot be specialised");
        return false;
    }
    *result = ir_constant_integer(t->module, value->constant, 0);
    return true;
}

/* The IR numbers integers by width and then by sign, which is the order in which they convert. */
static bool scalar_converts(const translator *t, ir_type from, ir_type to)
{
    if (from == IR_BOOL || to <= from || ir_bits(to) < ir_bits(from))
        return false;
    if (from == IR_I32 && to == IR_U32)
        return allows(t, GATE_INT_TO_UINT);
    if (to == IR_F64)
        return allows(t, GATE_DOUBLE);
    if (ir_bits(from) == 32 && ir_bits(to) == 64)
        return allows(t, GATE_INT64);
    return ir_bits(from) != 32 || allows(t, GATE_CONVERSIONS);
}

bool converts(const translator *t, const glsl_type *from, const glsl_type *to)
{
    if (from == to)
        return true;
    return is_numeric(from) && is_numeric(to) && from->rows == to->rows &&
           from->columns == to->columns && scalar_converts(t, from->scalar, to->scalar);
}

expression *convert(translator *t, expression *value, const glsl_type *type)
{
    if (value->type == type)
        return value;
    expression *made = new_expression(t, EXPRESSION_CONVERT, type, value->location);
    made->left = value;
    adopt(t, made, value);
    return fold(t, made);
}

expression *coerce(translator *t, expression *value, const glsl_type *type, const char *what)
{
    value = readable(t, value);
    if (is_error(value) || type->kind == TYPE_ERROR)
        return &t->error;
    if (converts(t, value->type, type))
        return convert(t, value, type);
    bool constructs =
        is_numeric(type) && is_numeric(value->type) && type->components == value->type->components;
    report(t, DIAG_TYPE_MISMATCH, value->location, "%s needs %s, not %s%s", what, a_type(t, type),
           a_type(t, value->type),
           constructs ? arena_printf(t->memory, "; convert it with %s()", type_name(t, type)) : "");
    return &t->error;
}
