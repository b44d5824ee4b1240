/* What all expressions share: making and folding them, reading and writing, and conversions. */
#include "glsl/check/nodes.h"

expression *error_expression(checker *c)
{
    return &c->error;
}

expression *constant_expression(checker *c, const glsl_type *type, ir_value value,
                                source_location location)
{
    expression *made = new_expression(c, EXPRESSION_CONSTANT, type, location);
    made->constant = value;
    return made;
}

expression *fold_with_arguments(checker *c, expression *parent, const call *site)
{
    if (site->count > LIMIT_OPERANDS)
        diag_limit(c->ctx, parent->location, "arguments", LIMIT_OPERANDS);
    parent->count = (uint16_t)site->count;
    parent->arguments = site->arguments;
    for (uint32_t i = 0; i < site->count; i++)
        adopt(c, parent, site->arguments[i]);
    if (parent->kind == EXPRESSION_CALL)
        with_precision(parent, declared_precision(parent->callee->is_relaxed));
    else if (parent->kind == EXPRESSION_BUILTIN)
        with_precision(parent, builtin_precision(parent->builtin, parent));
    if (fold(c, parent)->kind == EXPRESSION_CONSTANT)
        return parent;
    parent->arguments = arena_allocate(c->memory, site->count * sizeof(expression *));
    for (uint32_t i = 0, count = site->count; i < count; i++)
        parent->arguments[i] = site->arguments[i];
    return parent;
}

static void retire(checker *c, expression *operand)
{
    if (operand->kind != EXPRESSION_CONSTANT || is_error(operand))
        return;
    operand->left = c->retired;
    c->retired = operand;
}

/* Shaders that hold a network's weights are mostly constants that fold at once. */
static void retire_operands(checker *c, const expression *folded)
{
    if (folded->kind >= EXPRESSION_CONDITIONAL) {
        for (uint32_t i = 0; i < folded->count; i++)
            retire(c, folded->arguments[i]);
    } else {
        retire(c, folded->left);
        if (folded->kind == EXPRESSION_BINARY || folded->kind == EXPRESSION_INDEX)
            retire(c, folded->right);
    }
}

void reuse_retired_expressions(checker *c)
{
    while (c->retired != NULL) {
        expression *node = c->retired;
        c->retired = node->left;
        node->left = c->spare;
        c->spare = node;
    }
}

expression *fold_constant(checker *c, expression *value)
{
    ir_value result = lower_constant(c->folder, value);
    if (!ir_is_constant(c->module, result) && !ir_is_specialized(c->module, result)) {
        value->traits |= TRAIT_DEFERRED;
        return value;
    }
    retire_operands(c, value);
    *value = (expression){.type = value->type,
                          .traits = value->traits & PRECISION_TRAITS,
                          .location = value->location,
                          .constant = result};
    return value;
}

expression *report_unreadable(checker *c, const expression *value)
{
    if (value->memory & IS_WRITEONLY)
        report(c->unit, DIAG_NOT_READABLE, value->location,
               "this is writeonly, so it cannot be read");
    else if (value->type->holds & HOLDS_BLOCK)
        report(c->unit, DIAG_NOT_A_VALUE, value->location,
               "a block is not a value; name one of its members");
    else if (value->type->holds & HOLDS_UNSIZED)
        report(c->unit, DIAG_ARRAY_SIZE, value->location,
               "an array with no size can only be indexed, not used as a whole");
    else
        report(c->unit, DIAG_NOT_A_VALUE, value->location, "%s cannot be used here",
               value->type->kind == TYPE_VOID ? "the result of a void function" : "a string");
    return &c->error;
}

expression *readable_leniently(checker *c, expression *value)
{
    if (!(value->memory & IS_WRITEONLY) || !is_numeric(value->type))
        return readable(c, value);
    if (c->unit->is_strict)
        report(c->unit, DIAG_NOT_READABLE, value->location, "this is writeonly, yet it is read");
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
static const char *read_only_reason(const checker *c, const symbol *variable)
{
    if (variable->flags & IS_CONST)
        return "const";
    switch (variable->storage) {
    case STORAGE_IN:
        return "an input";
    case STORAGE_UNIFORM:
        return "a uniform";
    case STORAGE_HIT_ATTRIBUTE:
        return in_stage(c->unit, IN_INTERSECTION) ? NULL : "a hit attribute";
    case STORAGE_TASK_PAYLOAD:
        return in_stage(c->unit, IN_TASK) ? NULL : "the task shader's payload";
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
static bool check_variable_writable(checker *c, const expression *use, const expression *outer)
{
    symbol *variable = use->variable;
    const char *reason = read_only_reason(c, variable);
    if (reason != NULL) {
        report(c->unit, DIAG_NOT_WRITABLE, use->location, "'%s' is %s, so it cannot be written",
               name_text(c->unit, variable->name != 0 ? variable->name : variable->type->name),
               reason);
        return false;
    }
    if (c->unit->is_strict && variable->is_arrayed && in_stage(c->unit, IN_CONTROL) &&
        (outer == NULL || !is_invocation_id(outer->right)))
        report(c->unit, DIAG_NOT_WRITABLE, use->location,
               "a control shader may write only the vertex that gl_InvocationID indexes");
    variable->is_written = true;
    variable->needs_memory = true;
    return true;
}

bool check_writable(checker *c, expression *target)
{
    const char *fault = NULL;
    if (is_error(target))
        return false;
    if (target->type->holds & HOLDS_OPAQUE)
        fault = "a sampler, image or other opaque value";
    else if ((target->memory & IS_READONLY) && root_variable(target) == NULL)
        report_or_warn(c->unit, DIAG_NOT_WRITABLE, target->location,
                       "this reference is readonly, yet it is written through");
    else if (target->memory & IS_READONLY)
        fault = "something readonly";
    else if (target->type->holds & (HOLDS_BLOCK | HOLDS_UNSIZED))
        return !is_error(report_unreadable(c, target));

    const expression *outer = NULL;
    for (const expression *part = target; fault == NULL; outer = part, part = part->left) {
        if (part->kind == EXPRESSION_VARIABLE)
            return check_variable_writable(c, part, outer);
        if (part->kind == EXPRESSION_MEMBER && part->left->type->kind == TYPE_REFERENCE)
            return true;
        if (part->kind == EXPRESSION_SWIZZLE && repeats_component(part))
            fault = "a swizzle that names a component twice";
        else if (part->kind == EXPRESSION_CONSTANT)
            fault = "a constant";
        else if (part->kind > EXPRESSION_SWIZZLE)
            fault = "the result of an operation";
    }
    report(c->unit, DIAG_NOT_WRITABLE, target->location, "%s cannot be written", fault);
    return false;
}

bool is_plain_constant(const checker *c, const expression *value)
{
    return value->kind == EXPRESSION_CONSTANT && ir_is_constant(c->module, value->constant);
}

bool constant_integer(checker *c, const expression *value, const char *what, int64_t *result)
{
    if (is_error(value))
        return false;
    if (!is_integer_scalar(value->type)) {
        report(c->unit, DIAG_TYPE_MISMATCH, value->location, "%s needs an integer, not %s", what,
               a_type(c->unit, value->type));
        return false;
    }
    if (!is_plain_constant(c, value)) {
        report(c->unit, DIAG_NOT_CONSTANT, value->location, "%s needs a constant%s", what,
               value->traits & TRAIT_VARIES ? "" : " that cannot be specialised");
        return false;
    }
    *result = ir_constant_integer(c->module, value->constant, 0);
    return true;
}

/* The IR numbers integers by width and then by sign, which is the order in which they convert. */
static bool scalar_converts(const checker *c, ir_type from, ir_type to)
{
    if (from == IR_BF16 || to == IR_BF16)
        return from == IR_BF16 && (to == IR_F32 || to == IR_F64);
    if (from == IR_BOOL || to <= from || ir_bits(to) < ir_bits(from))
        return false;
    if (from == IR_I32 && to == IR_U32)
        return allows(c->unit, GATE_INT_TO_UINT);
    if (to == IR_F64)
        return allows(c->unit, GATE_DOUBLE);
    if (ir_bits(from) == 32 && ir_bits(to) == 64)
        return allows(c->unit, GATE_INT64);
    return ir_bits(from) != 32 || allows(c->unit, GATE_CONVERSIONS);
}

bool converts(const checker *c, const glsl_type *from, const glsl_type *to)
{
    if (from == to)
        return true;
    return is_numeric(from) && is_numeric(to) && from->rows == to->rows &&
           from->columns == to->columns && scalar_converts(c, from->scalar, to->scalar);
}

expression *new_conversion(checker *c, expression *value, const glsl_type *type)
{
    expression *made = new_expression(c, EXPRESSION_CONVERT, type, value->location);
    made->left = value;
    adopt(c, made, value);
    return fold(c, made);
}

static NOT_INLINED expression *coerce_any(checker *c, expression *value, const glsl_type *type,
                                          const char *what)
{
    value = readable(c, value);
    if (is_error(value) || type->kind == TYPE_ERROR)
        return &c->error;
    if (converts(c, value->type, type))
        return convert(c, value, type);
    bool constructs =
        is_numeric(type) && is_numeric(value->type) && type->components == value->type->components;
    report(c->unit, DIAG_TYPE_MISMATCH, value->location, "%s needs %s, not %s%s", what,
           a_type(c->unit, type), a_type(c->unit, value->type),
           constructs ? arena_printf(c->memory, "; convert it with %s()", type_name(c->unit, type))
                      : "");
    return &c->error;
}

expression *coerce(checker *c, expression *value, const glsl_type *type, const char *what)
{
    if (value->type == type && is_plain_number(value))
        return value;
    return coerce_any(c, value, type, what);
}
