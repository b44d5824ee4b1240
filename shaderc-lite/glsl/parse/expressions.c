/* The grammar of expressions. Chains of operators use the translator's stacks, not recursion. */
#include "glsl/parse/parse.h"

/* 0 for a token that is no binary operator. */
static const uint8_t precedences[TOKEN_KIND_COUNT] = {
    [TOKEN_OR] = 1,         [TOKEN_XOR] = 2,         [TOKEN_AND] = 3,
    [TOKEN_BAR] = 4,        [TOKEN_CARET] = 5,       [TOKEN_AMPERSAND] = 6,
    [TOKEN_EQUAL] = 7,      [TOKEN_NOT_EQUAL] = 7,   [TOKEN_LESS] = 8,
    [TOKEN_GREATER] = 8,    [TOKEN_LESS_EQUAL] = 8,  [TOKEN_GREATER_EQUAL] = 8,
    [TOKEN_SHIFT_LEFT] = 9, [TOKEN_SHIFT_RIGHT] = 9, [TOKEN_PLUS] = 10,
    [TOKEN_MINUS] = 10,     [TOKEN_STAR] = 11,       [TOKEN_SLASH] = 11,
    [TOKEN_PERCENT] = 11,
};

static NOT_INLINED expression *parse_number(translator *t)
{
    static const struct {
        uint8_t scalar;
        uint8_t gate;
    } kinds[] = {
        [TOKEN_INT] = {IR_I32, GATE_ALWAYS},         [TOKEN_UINT] = {IR_U32, GATE_130},
        [TOKEN_INT16] = {IR_I16, GATE_INT16},        [TOKEN_UINT16] = {IR_U16, GATE_INT16},
        [TOKEN_INT64] = {IR_I64, GATE_INT64},        [TOKEN_UINT64] = {IR_U64, GATE_INT64},
        [TOKEN_FLOAT16] = {IR_F16, GATE_FLOAT16},    [TOKEN_FLOAT] = {IR_F32, GATE_ALWAYS},
        [TOKEN_SUFFIXED_FLOAT] = {IR_F32, GATE_120}, [TOKEN_DOUBLE] = {IR_F64, GATE_DOUBLE},
    };
    const token *at = t->token;
    ir_type scalar = kinds[at->kind].scalar;
    if (kinds[at->kind].gate != GATE_ALWAYS && (scalar != IR_F32 || (t->is_strict && t->is_es)))
        require(t, kinds[at->kind].gate, at->location, "this number's suffix");
    t->token++;
    ir_value value = ir_is_float(scalar)
                         ? ir_constant_float(t->module, scalar, token_real(t->source, at))
                         : ir_constant(t->module, scalar, token_integer(t->source, at));
    return constant_expression(t, basic_type(scalar), value, at->location);
}

/* Takes the operands from `first` on off the stack. They stay readable until the next push. */
static call pop_call(translator *t, const token *name, uint32_t first)
{
    call site = {name, t->operands.items + first, t->operands.count - first};
    t->operands.count = first;
    return site;
}

/* A constructor, or a function's call if `type` is NULL. */
static expression *parse_call(translator *t, const token *name, const glsl_type *type)
{
    uint32_t first = t->operands.count;
    expect(t, TOKEN_LEFT_PAREN);
    if (next_is(t, TOKEN_TYPE_NAME) && t->token[1].kind == TOKEN_RIGHT_PAREN &&
        name_word(t, t->token->value) == WORD_void) {
        t->token++;
    } else if (!next_is(t, TOKEN_RIGHT_PAREN)) {
        do
            VECTOR_PUSH(t->memory, &t->operands, parse_assignment(t));
        while (accept(t, TOKEN_COMMA));
    }
    expect(t, TOKEN_RIGHT_PAREN);
    call site = pop_call(t, name, first);
    if (t->resume != NULL)
        return &t->error;
    return type != NULL ? check_constructor(t, type, &site) : check_call(t, &site);
}

static expression *parse_parenthesized(translator *t)
{
    expect(t, TOKEN_LEFT_PAREN);
    expression *inner = parse_expression(t);
    expect(t, TOKEN_RIGHT_PAREN);
    return inner;
}

static NOT_INLINED expression *parse_rare_primary(translator *t)
{
    const token *at = t->token;
    if (accept(t, TOKEN_TRUE) || accept(t, TOKEN_FALSE))
        return constant_expression(t, basic_type(IR_BOOL),
                                   ir_constant(t->module, IR_BOOL, at->kind == TOKEN_TRUE),
                                   at->location);
    if (accept(t, TOKEN_STRING))
        return constant_expression(t, &string_type,
                                   ir_string(t->module, token_string(t->source, at)), at->location);
    if (accept(t, TOKEN_NONUNIFORM)) {
        expression *inner = parse_parenthesized(t);
        if (!is_error(inner) && inner->kind != EXPRESSION_CONSTANT)
            inner->traits |= TRAIT_NON_UNIFORM;
        return inner;
    }
    syntax_error(t, "an expression");
    return &t->error;
}

static expression *parse_primary(translator *t)
{
    const token *at = t->token;
    if (at->kind == TOKEN_IDENTIFIER) {
        const symbol *named = t->symbols[at->value];
        t->token++;
        if (named != NULL && named->kind == SYMBOL_TYPE &&
            (next_is(t, TOKEN_LEFT_PAREN) || next_is(t, TOKEN_LEFT_BRACKET)))
            return parse_call(t, at, parse_array_sizes(t, named->type));
        return next_is(t, TOKEN_LEFT_PAREN) ? parse_call(t, at, NULL) : check_name(t, at);
    }
    if (at->kind >= TOKEN_INT && at->kind <= TOKEN_DOUBLE)
        return parse_number(t);
    if (at->kind == TOKEN_TYPE_NAME) {
        t->token++;
        return parse_call(t, at, parse_array_sizes(t, type_of_word(name_word(t, at->value))));
    }
    return at->kind == TOKEN_LEFT_PAREN ? parse_parenthesized(t) : parse_rare_primary(t);
}

static expression *parse_selection(translator *t, expression *base)
{
    const token *name = expect_name(t);
    if (name == NULL)
        return &t->error;
    if (name_word(t, name->value) != WORD_length || !accept(t, TOKEN_LEFT_PAREN))
        return check_selection(t, name, base);
    expect(t, TOKEN_RIGHT_PAREN);
    return check_length(t, name->location, base);
}

static expression *parse_postfix(translator *t)
{
    expression *value = parse_primary(t);
    for (;;) {
        const token *at = t->token;
        if (accept(t, TOKEN_DOT)) {
            value = parse_selection(t, value);
        } else if (accept(t, TOKEN_LEFT_BRACKET)) {
            expression *index = parse_expression(t);
            expect(t, TOKEN_RIGHT_BRACKET);
            value = check_index(t, at->location, value, index);
        } else if (accept(t, TOKEN_INCREMENT) || accept(t, TOKEN_DECREMENT)) {
            value = check_increment(t, at, value, true);
        } else {
            return value;
        }
    }
}

static expression *parse_unary(translator *t)
{
    const token *first = t->token;
    while (t->token->kind >= TOKEN_BANG && t->token->kind <= TOKEN_MINUS)
        t->token++;
    const token *at = t->token;
    expression *value = parse_postfix(t);
    while (at-- != first)
        value = at->kind == TOKEN_INCREMENT || at->kind == TOKEN_DECREMENT
                    ? check_increment(t, at, value, false)
                    : check_unary(t, at, value);
    return value;
}

static expression *parse_binary(translator *t)
{
    uint32_t first = t->operators.count;
    for (;;) {
        expression *right = parse_unary(t);
        uint32_t precedence = precedences[t->token->kind];
        while (t->operators.count != first &&
               precedences[VECTOR_LAST(&t->operators)->at->kind] >= precedence) {
            pending_operator pending = t->operators.items[--t->operators.count];
            right = check_binary(t, pending.at, pending.left, right);
        }
        if (precedence == 0)
            return right;
        VECTOR_PUSH(t->memory, &t->operators, (pending_operator){right, t->token});
        t->token++;
    }
}

/* Both ?: and the assignments group from the right, so their left parts wait on the stack. */
expression *parse_assignment(translator *t)
{
    enter_nesting(t);
    uint32_t first = t->operators.count;
    expression *value = parse_binary(t);
    while (next_is(t, TOKEN_QUESTION) ||
           (t->token->kind >= TOKEN_ASSIGN && t->token->kind <= TOKEN_BAR_ASSIGN)) {
        const token *at = t->token++;
        VECTOR_PUSH(t->memory, &t->operators, (pending_operator){value, at});
        if (at->kind == TOKEN_QUESTION) {
            VECTOR_PUSH(t->memory, &t->operators, (pending_operator){parse_expression(t), at});
            expect(t, TOKEN_COLON);
        }
        value = parse_binary(t);
    }
    while (t->operators.count != first) {
        pending_operator pending = t->operators.items[--t->operators.count];
        value =
            pending.at->kind == TOKEN_QUESTION
                ? check_conditional(t, pending.at, t->operators.items[--t->operators.count].left,
                                    pending.left, value)
                : check_assignment(t, pending.at, pending.left, value);
    }
    leave_nesting(t);
    return value;
}

expression *parse_expression(translator *t)
{
    expression *value = parse_assignment(t);
    while (next_is(t, TOKEN_COMMA)) {
        const token *at = t->token++;
        value = check_binary(t, at, value, parse_assignment(t));
    }
    return value;
}

static expression *null_initializer(translator *t, const token *brace, const glsl_type *type)
{
    if (type->kind == TYPE_ERROR ||
        !require(t, GATE_NULL_INITIALIZER, brace->location, "an empty initialiser"))
        return &t->error;
    if (type->kind == TYPE_VOID ||
        (type->holds & (HOLDS_OPAQUE | HOLDS_UNSIZED | HOLDS_REFERENCE))) {
        report(t, DIAG_INITIALIZER, brace->location, "%s has no zero", a_type(t, type));
        return &t->error;
    }
    return constant_expression(t, type, ir_zero(t->module, type_to_ir(t, type)), brace->location);
}

expression *parse_initializer(translator *t, const glsl_type *type)
{
    const token *brace = t->token;
    if (!accept(t, TOKEN_LEFT_BRACE))
        return parse_assignment(t);
    if (accept(t, TOKEN_RIGHT_BRACE))
        return null_initializer(t, brace, type);
    if (brace[-1].kind == TOKEN_ASSIGN)
        require(t, GATE_420_PACK, brace->location, "an initialiser list");

    enter_nesting(t);
    uint32_t first = t->operands.count;
    do {
        uint32_t index = t->operands.count - first;
        bool has_part = type->kind == TYPE_STRUCT
                            ? index < type->length
                            : type->kind >= TYPE_VECTOR && type->kind <= TYPE_ARRAY;
        VECTOR_PUSH(t->memory, &t->operands,
                    parse_initializer(t, has_part ? part_type(type, index) : &error_type));
    } while (accept(t, TOKEN_COMMA) && !next_is(t, TOKEN_RIGHT_BRACE));
    expect(t, TOKEN_RIGHT_BRACE);
    leave_nesting(t);
    call site = pop_call(t, brace, first);
    return check_aggregate(t, type, &site);
}
