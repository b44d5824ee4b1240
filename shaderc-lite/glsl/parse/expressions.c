/* The grammar of expressions. Chains of operators use the parser's stacks, not recursion. */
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

/* What a token means after an operand, if it is no binary operator or assignment. */
enum {
    STARTS_SUFFIX = 1,
    ENDS_EXPRESSION,
};

static const uint8_t roles[TOKEN_KIND_COUNT] = {
    [TOKEN_DOT] = STARTS_SUFFIX,           [TOKEN_LEFT_BRACKET] = STARTS_SUFFIX,
    [TOKEN_INCREMENT] = STARTS_SUFFIX,     [TOKEN_DECREMENT] = STARTS_SUFFIX,
    [TOKEN_COMMA] = ENDS_EXPRESSION,       [TOKEN_SEMICOLON] = ENDS_EXPRESSION,
    [TOKEN_RIGHT_PAREN] = ENDS_EXPRESSION, [TOKEN_RIGHT_BRACKET] = ENDS_EXPRESSION,
};

static NOT_INLINED expression *parse_any_number(parser *p)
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
    const token *at = p->cursor.next;
    ir_type scalar = kinds[at->kind].scalar;
    if (kinds[at->kind].gate != GATE_ALWAYS &&
        (scalar != IR_F32 || (p->unit->is_strict && p->unit->is_es)))
        require(p->unit, kinds[at->kind].gate, at->location, "this number's suffix");
    p->cursor.next++;
    ir_value *value = &p->numbers[at->value];
    if (*value == IR_NONE)
        *value = ir_is_float(scalar)
                     ? ir_constant_float(p->module, scalar, token_real(p->unit->source, at))
                     : ir_constant(p->module, scalar, token_integer(p->unit->source, at));
    return constant_expression(p->checker, basic_type(scalar), *value, at->location);
}

/* One with no suffix, that has been seen before, needs no work. */
static inline expression *parse_number(parser *p)
{
    const token *at = p->cursor.next;
    if ((at->kind != TOKEN_INT && at->kind != TOKEN_FLOAT) || p->numbers[at->value] == IR_NONE)
        return parse_any_number(p);
    p->cursor.next++;
    return constant_expression(p->checker, basic_type(at->kind == TOKEN_INT ? IR_I32 : IR_F32),
                               p->numbers[at->value], at->location);
}

/* Takes the operands from `first` on off the stack. They stay readable until the next push. */
static call pop_call(parser *p, const token *name, uint32_t first)
{
    call site = {name, p->operands.items + first, p->operands.count - first};
    p->operands.count = first;
    return site;
}

/* A constructor, or a function's call if `type` is NULL. */
static expression *parse_call(parser *p, const token *name, const glsl_type *type)
{
    uint32_t first = p->operands.count;
    expect(p, TOKEN_LEFT_PAREN);
    if (next_is(p, TOKEN_TYPE_NAME) && p->cursor.next[1].kind == TOKEN_RIGHT_PAREN &&
        name_word(p->unit, p->cursor.next->value) == WORD_void) {
        p->cursor.next++;
    } else if (!next_is(p, TOKEN_RIGHT_PAREN)) {
        do
            VECTOR_PUSH(p->memory, &p->operands, parse_assignment(p));
        while (accept(p, TOKEN_COMMA));
    }
    expect(p, TOKEN_RIGHT_PAREN);
    call site = pop_call(p, name, first);
    if (p->cursor.resume != NULL)
        return error_expression(p->checker);
    return type != NULL ? check_constructor(p->checker, type, &site)
                        : check_call(p->checker, &site);
}

static expression *parse_parenthesized(parser *p)
{
    expect(p, TOKEN_LEFT_PAREN);
    expression *inner = parse_expression(p);
    expect(p, TOKEN_RIGHT_PAREN);
    return inner;
}

static NOT_INLINED expression *parse_rare_primary(parser *p)
{
    const token *at = p->cursor.next;
    if (accept(p, TOKEN_TRUE) || accept(p, TOKEN_FALSE))
        return constant_expression(p->checker, basic_type(IR_BOOL),
                                   ir_constant(p->module, IR_BOOL, at->kind == TOKEN_TRUE),
                                   at->location);
    if (accept(p, TOKEN_STRING))
        return constant_expression(p->checker, &string_type,
                                   ir_string(p->module, token_string(p->unit->source, at)),
                                   at->location);
    if (next_is(p, TOKEN_COOPERATIVE_MATRIX))
        return parse_call(p, at, parse_type(p));
    if (accept(p, TOKEN_NONUNIFORM)) {
        expression *inner = parse_parenthesized(p);
        if (!is_error(inner) && inner->kind != EXPRESSION_CONSTANT)
            inner->traits |= TRAIT_NON_UNIFORM;
        return inner;
    }
    syntax_error(p, "an expression");
    return error_expression(p->checker);
}

static NOT_INLINED expression *parse_named_call(parser *p)
{
    const token *at = p->cursor.next++;
    const symbol *named = find_symbol(p->checker, at->value);
    if (named != NULL && named->kind == SYMBOL_TYPE)
        return parse_call(p, at, parse_array_sizes(p, named->type));
    return next_is(p, TOKEN_LEFT_PAREN) ? parse_call(p, at, NULL) : check_name(p->checker, at);
}

static ALWAYS_INLINE expression *parse_primary(parser *p)
{
    const token *at = p->cursor.next;
    if (at->kind == TOKEN_IDENTIFIER) {
        if (at[1].kind == TOKEN_LEFT_PAREN || at[1].kind == TOKEN_LEFT_BRACKET)
            return parse_named_call(p);
        p->cursor.next++;
        return check_name(p->checker, at);
    }
    if (is_number_kind(at->kind))
        return parse_number(p);
    if (at->kind == TOKEN_TYPE_NAME) {
        pass_type_name(p);
        return parse_call(p, at, parse_array_sizes(p, type_of_word(name_word(p->unit, at->value))));
    }
    return at->kind == TOKEN_LEFT_PAREN ? parse_parenthesized(p) : parse_rare_primary(p);
}

static expression *parse_selection(parser *p, expression *base)
{
    const token *name = expect_name(p);
    if (name == NULL)
        return error_expression(p->checker);
    if (name_word(p->unit, name->value) != WORD_length || !accept(p, TOKEN_LEFT_PAREN))
        return check_selection(p->checker, name, base);
    expect(p, TOKEN_RIGHT_PAREN);
    return check_length(p->checker, name->location, base);
}

static NOT_INLINED expression *parse_suffixes(parser *p, expression *value)
{
    for (;;) {
        const token *at = p->cursor.next;
        if (accept(p, TOKEN_DOT)) {
            value = parse_selection(p, value);
        } else if (accept(p, TOKEN_LEFT_BRACKET)) {
            expression *index = parse_expression(p);
            expect(p, TOKEN_RIGHT_BRACKET);
            value = check_index(p->checker, at->location, value, index);
        } else if (accept(p, TOKEN_INCREMENT) || accept(p, TOKEN_DECREMENT)) {
            value = check_increment(p->checker, at, value, true);
        } else {
            return value;
        }
    }
}

static ALWAYS_INLINE expression *parse_postfix(parser *p)
{
    expression *value = parse_primary(p);
    return roles[p->cursor.next->kind] == STARTS_SUFFIX ? parse_suffixes(p, value) : value;
}

static inline bool is_prefix(const token *at)
{
    return at->kind >= TOKEN_BANG && at->kind <= TOKEN_MINUS;
}

static NOT_INLINED expression *parse_prefixed(parser *p)
{
    const token *first = p->cursor.next;
    while (is_prefix(p->cursor.next))
        p->cursor.next++;
    const token *at = p->cursor.next;
    expression *value = parse_postfix(p);
    while (at-- != first)
        value = at->kind == TOKEN_INCREMENT || at->kind == TOKEN_DECREMENT
                    ? check_increment(p->checker, at, value, false)
                    : check_unary(p->checker, at, value);
    return value;
}

static ALWAYS_INLINE expression *parse_unary(parser *p)
{
    return is_prefix(p->cursor.next) ? parse_prefixed(p) : parse_postfix(p);
}

/* An operator is next. It stops at one whose precedence is no higher than `floor`. The innermost
 * operator waits in `left` and `at`, and only those outside it on the stack. */
static NOT_INLINED expression *parse_operators(parser *p, expression *left, uint32_t floor)
{
    uint32_t first = p->operators.count;
    for (;;) {
        const token *at = p->cursor.next++;
        expression *right = parse_unary(p);
        uint32_t precedence = precedences[p->cursor.next->kind];
        if (precedence > precedences[at->kind]) {
            VECTOR_PUSH(p->memory, &p->operators, (pending_operator){left, at});
            left = right;
            continue;
        }
        left = check_binary(p->checker, at, left, right);
        while (p->operators.count != first &&
               precedences[VECTOR_LAST(&p->operators)->at->kind] >= precedence) {
            pending_operator pending = p->operators.items[--p->operators.count];
            left = check_binary(p->checker, pending.at, pending.left, left);
        }
        if (precedence <= floor)
            return left;
    }
}

static ALWAYS_INLINE expression *parse_binary(parser *p, uint32_t floor)
{
    expression *left = parse_unary(p);
    return precedences[p->cursor.next->kind] > floor ? parse_operators(p, left, floor) : left;
}

expression *parse_type_parameter(parser *p)
{
    return parse_binary(p, precedences[TOKEN_GREATER]);
}

static inline bool starts_right_part(const token *at)
{
    return at->kind == TOKEN_QUESTION || (at->kind >= TOKEN_ASSIGN && at->kind <= TOKEN_BAR_ASSIGN);
}

/* Both ?: and the assignments group from the right, so their left parts wait on the stack. */
static NOT_INLINED expression *parse_right_parts(parser *p, expression *value)
{
    uint32_t first = p->operators.count;
    do {
        const token *at = p->cursor.next++;
        VECTOR_PUSH(p->memory, &p->operators, (pending_operator){value, at});
        if (at->kind == TOKEN_QUESTION) {
            VECTOR_PUSH(p->memory, &p->operators, (pending_operator){parse_expression(p), at});
            expect(p, TOKEN_COLON);
        }
        value = parse_binary(p, 0);
    } while (starts_right_part(p->cursor.next));
    while (p->operators.count != first) {
        pending_operator pending = p->operators.items[--p->operators.count];
        value = pending.at->kind == TOKEN_QUESTION
                    ? check_conditional(p->checker, pending.at,
                                        p->operators.items[--p->operators.count].left, pending.left,
                                        value)
                    : check_assignment(p->checker, pending.at, pending.left, value);
    }
    return value;
}

static NOT_INLINED expression *parse_compound(parser *p)
{
    enter_nesting(p);
    expression *value = parse_binary(p, 0);
    if (starts_right_part(p->cursor.next))
        value = parse_right_parts(p, value);
    leave_nesting(p);
    return value;
}

/* Many arguments and indices are one token. */
expression *parse_assignment(parser *p)
{
    const token *at = p->cursor.next;
    if (roles[at[1].kind] != ENDS_EXPRESSION)
        return parse_compound(p);
    if (at->kind == TOKEN_IDENTIFIER)
        return check_name(p->checker, p->cursor.next++);
    return is_number_kind(at->kind) ? parse_number(p) : parse_compound(p);
}

expression *parse_expression(parser *p)
{
    expression *value = parse_assignment(p);
    while (next_is(p, TOKEN_COMMA)) {
        const token *at = p->cursor.next++;
        value = check_binary(p->checker, at, value, parse_assignment(p));
    }
    return value;
}

expression *parse_initializer(parser *p, const glsl_type *type)
{
    const token *brace = p->cursor.next;
    if (!accept(p, TOKEN_LEFT_BRACE))
        return parse_assignment(p);
    if (accept(p, TOKEN_RIGHT_BRACE))
        return check_null_initializer(p->checker, brace, type);
    if (brace[-1].kind == TOKEN_ASSIGN)
        require(p->unit, GATE_420_PACK, brace->location, "an initialiser list");

    enter_nesting(p);
    uint32_t first = p->operands.count;
    do {
        uint32_t index = p->operands.count - first;
        bool has_part = type->kind == TYPE_STRUCT
                            ? index < type->length
                            : type->kind >= TYPE_VECTOR && type->kind <= TYPE_ARRAY;
        VECTOR_PUSH(p->memory, &p->operands,
                    parse_initializer(p, has_part ? part_type(type, index) : &error_type));
    } while (accept(p, TOKEN_COMMA) && !next_is(p, TOKEN_RIGHT_BRACE));
    expect(p, TOKEN_RIGHT_BRACE);
    leave_nesting(p);
    call site = pop_call(p, brace, first);
    return check_aggregate(p->checker, type, &site);
}
