/* The integer expressions of #if, #elif and #line. They have 64 bits, and wrap. */
#include "glsl/preprocessor/condition.h"

#include "glsl/preprocessor/expansion.h"
#include "glsl/preprocessor/lexer.h"
#include "glsl/preprocessor/literals.h"
#include "glsl/preprocessor/macros.h"

typedef struct evaluator {
    preprocessor *pp;
    token next;
    uint32_t depth;
    bool is_unused; /* on the side of && or || that does not matter */
    bool has_failed;
} evaluator;

static const uint8_t precedences[RAW_KIND_COUNT] = {
    [TOKEN_OR] = 1,          [TOKEN_AND] = 2,           [TOKEN_BAR] = 3,
    [TOKEN_CARET] = 4,       [TOKEN_AMPERSAND] = 5,     [TOKEN_EQUAL] = 6,
    [TOKEN_NOT_EQUAL] = 6,   [TOKEN_LESS] = 7,          [TOKEN_GREATER] = 7,
    [TOKEN_LESS_EQUAL] = 7,  [TOKEN_GREATER_EQUAL] = 7, [TOKEN_SHIFT_LEFT] = 8,
    [TOKEN_SHIFT_RIGHT] = 8, [TOKEN_PLUS] = 9,          [TOKEN_MINUS] = 9,
    [TOKEN_STAR] = 10,       [TOKEN_SLASH] = 10,        [TOKEN_PERCENT] = 10,
};

static int64_t fail(evaluator *state, token at, const char *before, const char *after)
{
    if (!state->has_failed)
        diag_error(state->pp->ctx, DIAG_BAD_CONDITION, at.location, "%s'%s'%s", before,
                   lex_spelling_of(state->pp, at), after);
    state->has_failed = true;
    return 0;
}

static token take(evaluator *state)
{
    token taken = state->next;
    state->next = next_expanded(state->pp);
    return taken;
}

static int64_t read_defined(evaluator *state)
{
    token name = next_unexpanded(state->pp);
    bool is_bracketed = name.kind == TOKEN_LEFT_PAREN;
    if (is_bracketed)
        name = next_unexpanded(state->pp);
    if (name.kind != TOKEN_IDENTIFIER && name.kind != RAW_FROZEN)
        return fail(state, name, "expected a macro's name after 'defined', not ", "");
    token closing = is_bracketed ? next_unexpanded(state->pp) : name;
    if (is_bracketed && closing.kind != TOKEN_RIGHT_PAREN)
        return fail(state, closing, "expected ')', not ", "");
    take(state);
    return macro_is_defined(state->pp, name);
}

static int64_t read_name(evaluator *state)
{
    if (name_of(state->pp, state->next)->word == WORD_defined)
        return read_defined(state);
    token name = take(state);
    if (is_es(state->pp) && !state->is_unused)
        return fail(state, name, "", " is no macro, and GLSL ES does not take it as 0");
    if (state->next.kind == TOKEN_LEFT_PAREN)
        return fail(state, name, "", " is not a macro that takes arguments");
    return 0;
}

static int64_t read_number(evaluator *state)
{
    token number = take(state);
    uint64_t bits = 0;
    token_kind kind = literal_number(state->pp, number, &bits);
    state->has_failed |= kind == TOKEN_END;
    if (kind >= TOKEN_FLOAT16)
        return fail(state, number, "a directive can only compute with integers, not ", "");
    return (int64_t)bits;
}

static int64_t read_binary(evaluator *state, uint32_t weakest);
static int64_t read_operand(evaluator *state);

static int64_t read_nested(evaluator *state)
{
    token first = take(state);
    if (state->depth++ >= LIMIT_NESTING)
        diag_limit(state->pp->ctx, first.location, "levels of nesting", LIMIT_NESTING);
    int64_t value = first.kind == TOKEN_LEFT_PAREN ? read_binary(state, 1) : read_operand(state);
    state->depth--;
    switch (first.kind) {
    case TOKEN_MINUS:
        return (int64_t)(0 - (uint64_t)value);
    case TOKEN_TILDE:
        return ~value;
    case TOKEN_BANG:
        return !value;
    case TOKEN_LEFT_PAREN:
        if (state->next.kind != TOKEN_RIGHT_PAREN)
            return fail(state, state->next, "expected ')', not ", "");
        take(state);
        return value;
    default:
        return value;
    }
}

static int64_t read_operand(evaluator *state)
{
    switch (state->next.kind) {
    case TOKEN_IDENTIFIER:
    case RAW_FROZEN:
        return read_name(state);
    case RAW_NUMBER:
        return read_number(state);
    case TOKEN_LEFT_PAREN:
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_TILDE:
    case TOKEN_BANG:
        return read_nested(state);
    default:
        return fail(state, state->next, "expected a number, not ", "");
    }
}

static int64_t divide(evaluator *state, token sign, int64_t left, int64_t right)
{
    if (right == 0)
        return state->is_unused ? 0 : fail(state, sign, "the right side of ", " is zero");
    if (right == -1)
        return sign.kind == TOKEN_SLASH ? (int64_t)(0 - (uint64_t)left) : 0;
    return sign.kind == TOKEN_SLASH ? left / right : left % right;
}

static int64_t apply(evaluator *state, token sign, int64_t left, int64_t right)
{
    uint64_t a = (uint64_t)left;
    uint64_t b = (uint64_t)right;
    switch (sign.kind) {
        /* clang-format off */
    case TOKEN_OR:            return a || b;
    case TOKEN_AND:           return a && b;
    case TOKEN_BAR:           return left | right;
    case TOKEN_CARET:         return left ^ right;
    case TOKEN_AMPERSAND:     return left & right;
    case TOKEN_EQUAL:         return left == right;
    case TOKEN_NOT_EQUAL:     return left != right;
    case TOKEN_LESS:          return left < right;
    case TOKEN_GREATER:       return left > right;
    case TOKEN_LESS_EQUAL:    return left <= right;
    case TOKEN_GREATER_EQUAL: return left >= right;
    case TOKEN_SHIFT_LEFT:    return b < 64 ? (int64_t)(a << b) : 0;
    case TOKEN_SHIFT_RIGHT:   return left >> (b < 64 ? b : 63);
    case TOKEN_PLUS:          return (int64_t)(a + b);
    case TOKEN_MINUS:         return (int64_t)(a - b);
    case TOKEN_STAR:          return (int64_t)(a * b);
    default:                  return divide(state, sign, left, right);
        /* clang-format on */
    }
}

static int64_t read_binary(evaluator *state, uint32_t weakest)
{
    int64_t left = read_operand(state);
    while (!state->has_failed && precedences[state->next.kind] >= weakest) {
        token sign = take(state);
        bool was_unused = state->is_unused;
        state->is_unused |= sign.kind == (left ? TOKEN_OR : TOKEN_AND);
        state->depth++;
        int64_t right = read_binary(state, precedences[sign.kind] + 1U);
        state->depth--;
        state->is_unused = was_unused;
        left = apply(state, sign, left, right);
    }
    return left;
}

bool condition_evaluate(preprocessor *pp, token *next, int64_t *value)
{
    evaluator state = {.pp = pp, .next = *next};
    *value = read_binary(&state, 1);
    *next = state.next;
    return !state.has_failed;
}
