/* The types of unary, binary, assignment and conditional operators. */
#include "glsl/check/nodes.h"

typedef struct operand_types {
    const glsl_type *left;
    const glsl_type *right;
    const glsl_type *result;
} operand_types;

static bool is_number(const glsl_type *type)
{
    return is_numeric(type) && type->scalar != IR_BOOL && type->scalar != IR_BF16;
}

static bool is_integer(const glsl_type *type)
{
    return is_numeric(type) && ir_is_integer(type->scalar);
}

static const glsl_type *with_scalar(const glsl_type *type, ir_type scalar)
{
    return numeric_type(scalar, type->columns, type->rows);
}

/* Converts both to one kind of scalar, if there is one that both convert to. */
static bool unify_scalars(const checker *c, operand_types *types)
{
    ir_type left = types->left->scalar;
    ir_type right = types->right->scalar;
    if (left == right)
        return true;
    bool is_left_lower = left == IR_BF16 || (left < right && right != IR_BF16);
    ir_type low = is_left_lower ? left : right;
    ir_type common = is_left_lower ? right : left;
    while (ir_is_float(common) && common != IR_F64 && ir_bits(common) < ir_bits(low))
        common += IR_F64 - IR_F32;
    if (!converts(c, basic_type(low), basic_type(common)))
        return false;
    types->left = with_scalar(types->left, common);
    types->right = with_scalar(types->right, common);
    return true;
}

/* A scalar goes with any shape; other shapes must be equal. */
static const glsl_type *componentwise_type(const glsl_type *left, const glsl_type *right)
{
    if (left == right || right->kind == TYPE_SCALAR)
        return left;
    return left->kind == TYPE_SCALAR ? right : NULL;
}

static const glsl_type *product_type(const glsl_type *left, const glsl_type *right)
{
    if (left->kind == TYPE_MATRIX && right->kind != TYPE_SCALAR)
        return left->columns == right->rows ? numeric_type(left->scalar, right->columns, left->rows)
                                            : NULL;
    if (left->kind == TYPE_VECTOR && right->kind == TYPE_MATRIX)
        return left->rows == right->rows ? vector_type(left->scalar, right->columns) : NULL;
    return componentwise_type(left, right);
}

static const glsl_type *address_type(const checker *c, token_kind operation, operand_types *types)
{
    const glsl_type **offset = types->left->kind == TYPE_REFERENCE ? &types->right : &types->left;
    if (!allows(c->unit, GATE_REFERENCE_ARITHMETIC) || operation > TOKEN_MINUS)
        return NULL;
    if (types->left == types->right)
        return operation == TOKEN_MINUS ? basic_type(IR_I64) : NULL;
    if (!is_integer_scalar(*offset) || (operation == TOKEN_MINUS && offset == &types->left))
        return NULL;
    *offset = basic_type(IR_I64);
    return offset == &types->left ? types->right : types->left;
}

static const glsl_type *cooperative_type(const checker *c, token_kind operation,
                                         operand_types *types)
{
    bool is_left = types->left->kind == TYPE_COOPERATIVE_MATRIX;
    const glsl_type *matrix = is_left ? types->left : types->right;
    const glsl_type **other = is_left ? &types->right : &types->left;
    if (matrix->scalar == IR_BF16 || *other == matrix)
        return matrix->scalar != IR_BF16 ? matrix : NULL;
    if (operation != TOKEN_STAR || !converts(c, *other, basic_type(matrix->scalar)))
        return NULL;
    *other = basic_type(matrix->scalar);
    return matrix;
}

static const glsl_type *arithmetic_type(const checker *c, token_kind operation,
                                        operand_types *types)
{
    if (types->left->kind == TYPE_REFERENCE || types->right->kind == TYPE_REFERENCE)
        return address_type(c, operation, types);
    if (types->left->kind == TYPE_COOPERATIVE_MATRIX ||
        types->right->kind == TYPE_COOPERATIVE_MATRIX)
        return cooperative_type(c, operation, types);
    if (!is_numeric(types->left) || !is_numeric(types->right) || !unify_scalars(c, types) ||
        !is_number(types->left))
        return NULL;
    return operation == TOKEN_STAR ? product_type(types->left, types->right)
                                   : componentwise_type(types->left, types->right);
}

static bool unify(const checker *c, operand_types *types)
{
    if (is_numeric(types->left) && is_numeric(types->right) && !unify_scalars(c, types))
        return false;
    return types->left == types->right && !(types->left->holds & HOLDS_OPAQUE);
}

static const glsl_type *binary_type(const checker *c, token_kind operation, operand_types *types)
{
    const glsl_type *boolean = basic_type(IR_BOOL);
    bool integers = is_integer(types->left) && is_integer(types->right);
    switch (operation) {
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_STAR:
    case TOKEN_SLASH:
        return arithmetic_type(c, operation, types);
    case TOKEN_PERCENT:
    case TOKEN_AMPERSAND:
    case TOKEN_CARET:
    case TOKEN_BAR:
        return integers ? arithmetic_type(c, operation, types) : NULL;
    case TOKEN_SHIFT_LEFT:
    case TOKEN_SHIFT_RIGHT:
        return integers && (types->right->rows == 1 || types->right->rows == types->left->rows)
                   ? types->left
                   : NULL;
    case TOKEN_EQUAL:
    case TOKEN_NOT_EQUAL:
        return unify(c, types) &&
                       !(types->left->holds & (HOLDS_SPECIALIZED | HOLDS_RAW | HOLDS_BFLOAT))
                   ? boolean
                   : NULL;
    case TOKEN_AND:
    case TOKEN_XOR:
    case TOKEN_OR:
        return types->left == boolean && types->right == boolean ? boolean : NULL;
    default:
        return unify(c, types) && types->left->kind == TYPE_SCALAR && is_number(types->left)
                   ? boolean
                   : NULL;
    }
}

static COLD expression *report_operands(checker *c, const token *at, const expression *left,
                                        const expression *right)
{
    const char *advice = "";
    if (at->kind >= TOKEN_LESS && at->kind <= TOKEN_GREATER_EQUAL &&
        left->type->kind == TYPE_VECTOR)
        advice = "; compare vectors with lessThan() and the like";
    else if (at->kind == TOKEN_PERCENT && is_numeric(left->type) && ir_is_float(left->type->scalar))
        advice = "; use mod() for floats";
    report(c->unit, DIAG_OPERAND_TYPES, at->location, "'%s' cannot take %s and %s%s",
           token_spelling(c->unit->source, at), a_type(c->unit, left->type),
           a_type(c->unit, right->type), advice);
    return &c->error;
}

static void require_operator(checker *c, const token *at, token_kind operation,
                             const glsl_type *type)
{
    bool is_bitwise =
        (operation >= TOKEN_PERCENT && operation <= TOKEN_BAR) || operation == TOKEN_TILDE;
    if (is_bitwise && !c->unit->opened[GATE_130])
        require_for_name(c->unit, GATE_130, at->location, token_spelling(c->unit->source, at));
    else if (type->kind == TYPE_ARRAY || ((type->holds & HOLDS_ARRAY) && c->unit->is_es))
        require(c->unit, GATE_120, at->location, "an operation on a whole array");
}

static ALWAYS_INLINE expression *new_binary(checker *c, expression_kind kind, token_kind operation,
                                            const token *at, const glsl_type *type,
                                            expression *left, expression *right)
{
    expression *made = new_expression(c, kind, type, at->location);
    made->operation = (uint8_t)operation;
    made->left = left;
    made->right = right;
    /* Lowering walks down a chain of left operands in a loop, so the chain counts once. */
    if (kind == EXPRESSION_BINARY && left->kind == EXPRESSION_BINARY) {
        made->traits = passed_traits(left);
        made->height = left->height;
    } else {
        adopt(c, made, left);
    }
    adopt(c, made, right);
    if (operation == TOKEN_SHIFT_LEFT || operation == TOKEN_SHIFT_RIGHT ||
        operation == TOKEN_ASSIGN)
        return with_precision(made, left->traits);
    return operation == TOKEN_COMMA ? with_precision(made, right->traits) : made;
}

static expression *check_comma(checker *c, const token *at, expression *left, expression *right)
{
    if (right->type->kind != TYPE_VOID)
        right = readable(c, right);
    if (is_error(left) || is_error(right))
        return &c->error;
    if (right->type->holds & HOLDS_OPAQUE)
        return report_operands(c, at, left, right);
    expression *made = new_binary(c, EXPRESSION_BINARY, TOKEN_COMMA, at, right->type, left, right);
    /* Only ES 3.00 and GLSL 4.30 say that a sequence is never a constant expression. */
    if (c->unit->is_strict && c->unit->version >= (c->unit->is_es ? 300 : 430))
        made->traits |= TRAIT_VARIES;
    return fold(c, made);
}

static ALWAYS_INLINE expression *finish_binary(checker *c, const token *at, const glsl_type *type,
                                               expression *left, expression *right)
{
    token_kind operation = at->kind;
    bool divides = operation == TOKEN_SLASH || operation == TOKEN_PERCENT;
    expression *made = new_binary(c, EXPRESSION_BINARY, operation, at, type, left, right);
    if (divides && is_integer(type) && right->kind != EXPRESSION_CONSTANT)
        made->traits |= TRAIT_GUARDED;
    return fold(c, made);
}

static NOT_INLINED expression *check_any_binary(checker *c, const token *at, expression *left,
                                                expression *right)
{
    token_kind operation = at->kind;
    if (operation == TOKEN_COMMA)
        return check_comma(c, at, left, right);
    left = readable(c, left);
    right = readable(c, right);
    if (is_error(left) || is_error(right))
        return &c->error;
    operand_types types = {left->type, right->type, NULL};
    types.result = binary_type(c, operation, &types);
    if (types.result == NULL)
        return report_operands(c, at, left, right);
    require_operator(c, at, operation, types.left);
    if (types.left->holds & (HOLDS_ARRAY | HOLDS_STRUCT))
        c->compared_components += types.left->components;
    if (c->compared_components > LIMIT_COMPARED_COMPONENTS)
        diag_limit(c->ctx, at->location, "components of arrays and structs to compare",
                   LIMIT_COMPARED_COMPONENTS);

    right = convert(c, right, types.right);
    return finish_binary(c, at, types.result, convert(c, left, types.left), right);
}

/* The type of arithmetic on scalars and vectors of one kind of number, which most operators are,
 * and which needs no conversion and no other check. Otherwise NULL. */
static inline const glsl_type *plain_arithmetic_type(const checker *c, token_kind operation,
                                                     const expression *left,
                                                     const expression *right)
{
    const glsl_type *type = left->type;
    if (operation < TOKEN_PLUS || operation > TOKEN_BAR || !is_scalar_or_vector(type) ||
        !is_scalar_or_vector(right->type) || type->scalar != right->type->scalar ||
        (type->holds & (HOLDS_BOOL | HOLDS_BFLOAT)) ||
        ((left->memory | right->memory) & IS_WRITEONLY))
        return NULL;
    if (operation <= TOKEN_SLASH)
        return componentwise_type(type, right->type);
    return (type->holds & HOLDS_INTEGER) && type == right->type && c->unit->opened[GATE_130] ? type
                                                                                             : NULL;
}

expression *check_binary(checker *c, const token *at, expression *left, expression *right)
{
    const glsl_type *type = plain_arithmetic_type(c, at->kind, left, right);
    return type != NULL ? finish_binary(c, at, type, left, right)
                        : check_any_binary(c, at, left, right);
}

static expression *new_assignment(checker *c, expression_kind kind, token_kind operation,
                                  const token *at, expression *target, expression *value)
{
    if (!check_writable(c, target) || is_error(value))
        return &c->error;
    expression *made = new_binary(c, kind, operation, at, target->type, target, value);
    made->traits |= TRAIT_VARIES | TRAIT_GUARDED;
    if (c->shader.has_precise && root_variable(target) != NULL)
        note_definition(c, root_variable(target), value);
    return made;
}

expression *check_assignment(checker *c, const token *at, expression *target, expression *value)
{
    if (is_error(target) || is_error(value))
        return &c->error;
    if (at->kind == TOKEN_ASSIGN) {
        require_operator(c, at, TOKEN_ASSIGN, target->type);
        if (!(target->type->holds & (HOLDS_UNSIZED | HOLDS_BLOCK)))
            value = coerce(c, value, target->type, "the assignment");
        return new_assignment(c, EXPRESSION_ASSIGN, TOKEN_ASSIGN, at, target, value);
    }

    token_kind operation = at->kind - TOKEN_PLUS_ASSIGN + TOKEN_PLUS;
    value = readable(c, value);
    if (is_error(readable_leniently(c, target)) || is_error(value))
        return &c->error;
    operand_types types = {target->type, value->type, NULL};
    if (binary_type(c, operation, &types) != target->type || types.left != target->type)
        return report_operands(c, at, target, value);
    require_operator(c, at, operation, target->type);
    return new_assignment(c, EXPRESSION_ASSIGN, operation, at, target,
                          convert(c, value, types.right));
}

static COLD expression *report_operand(checker *c, const token *at, const expression *operand)
{
    report(c->unit, DIAG_OPERAND_TYPES, at->location, "'%s' cannot take %s%s",
           token_spelling(c->unit->source, at), a_type(c->unit, operand->type),
           at->kind == TOKEN_BANG && operand->type->scalar == IR_BOOL ? "; use not() for vectors"
                                                                      : "");
    return &c->error;
}

expression *check_increment(checker *c, const token *at, expression *target, bool is_postfix)
{
    if (is_error(readable(c, target)))
        return &c->error;
    bool is_address =
        target->type->kind == TYPE_REFERENCE && allows(c->unit, GATE_REFERENCE_ARITHMETIC);
    if (!is_number(target->type) && !is_address)
        return report_operand(c, at, target);
    ir_type scalar = is_address ? IR_I64 : target->type->scalar;
    ir_value one = ir_is_float(scalar) ? ir_constant_float(c->module, scalar, 1)
                                       : ir_constant(c->module, scalar, 1);
    return new_assignment(c, is_postfix ? EXPRESSION_POSTFIX : EXPRESSION_ASSIGN,
                          at->kind == TOKEN_INCREMENT ? TOKEN_PLUS : TOKEN_MINUS, at, target,
                          constant_expression(c, basic_type(scalar), one, at->location));
}

expression *check_unary(checker *c, const token *at, expression *operand)
{
    operand = readable(c, operand);
    if (is_error(operand))
        return operand;
    bool fits = at->kind == TOKEN_BANG ? operand->type == basic_type(IR_BOOL)
                : at->kind == TOKEN_TILDE
                    ? is_integer(operand->type)
                    : is_number(operand->type) || (operand->type->kind == TYPE_COOPERATIVE_MATRIX &&
                                                   operand->type->scalar != IR_BF16);
    if (!fits)
        return report_operand(c, at, operand);
    require_operator(c, at, at->kind, operand->type);
    expression *made = new_expression(c, EXPRESSION_UNARY, operand->type, at->location);
    made->operation = at->kind;
    made->left = operand;
    adopt(c, made, operand);
    return fold(c, made);
}

expression *check_conditional(checker *c, const token *at, expression *condition,
                              expression *if_true, expression *if_false)
{
    condition = coerce(c, condition, basic_type(IR_BOOL), "the condition");
    if (if_true->type->kind != TYPE_VOID || if_false->type->kind != TYPE_VOID) {
        if_true = readable(c, if_true);
        if_false = readable(c, if_false);
    }
    if (is_error(condition) || is_error(if_true) || is_error(if_false))
        return &c->error;
    operand_types types = {if_true->type, if_false->type, NULL};
    if (!unify(c, &types)) {
        report(c->unit, DIAG_OPERAND_TYPES, at->location, "'?:' cannot choose between %s and %s",
               a_type(c->unit, if_true->type), a_type(c->unit, if_false->type));
        return &c->error;
    }
    require_operator(c, at, TOKEN_QUESTION, types.left);

    expression *made = new_expression(c, EXPRESSION_CONDITIONAL, types.left, at->location);
    expression *parts[] = {condition, convert(c, if_true, types.left),
                           convert(c, if_false, types.left)};
    /* As with binary operators, a chain counts once. */
    expression last = *parts[2];
    if (last.kind == EXPRESSION_CONDITIONAL)
        last.height--;
    adopt(c, made, parts[0]);
    adopt(c, made, parts[1]);
    adopt(c, made, &last);
    made->arguments = arena_copy(c->memory, parts, sizeof parts);
    made->count = COUNT_OF(parts);
    if (!is_scalar_or_vector(made->type) && !is_plain_constant(c, condition))
        made->traits |= TRAIT_DEFERRED;
    return fold(c, made);
}
