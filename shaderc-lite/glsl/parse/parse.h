/* The parser: recursive descent over the preprocessor's tokens, calling the checker as it goes.
 *
 * After a syntax error the parser sees only the end of the file, so that every rule returns at once
 * and says nothing more, until the list of statements or declarations around it calls recover(). */
#ifndef GLSL_PARSE_PARSE_H
#define GLSL_PARSE_PARSE_H

#include "glsl/check/check.h"

typedef struct pending_operator {
    expression *left;
    const token *at;
} pending_operator;

typedef struct parser {
    glsl_unit *unit;
    context *ctx; /* these three are the unit's */
    arena *memory;
    ir_module *module;
    checker *checker;

    token_cursor cursor;
    const token *body; /* the brace that opens the current function */
    uint32_t nesting;
    intrinsic *intrinsic; /* whose function is being declared */
    ir_value *numbers;    /* the constant for each of the source's, once it is made */
    VECTOR(expression *) operands;
    VECTOR(pending_operator) operators;
    VECTOR(field) fields;
} parser;

/* ---- tokens.c ------------------------------------------------------------------------------- */

/* "expected WHAT", at the current token. */
COLD void syntax_error(parser *p, const char *what);
/* If the parser is lost, skips to the end of the statement or declaration that began at `start`. */
COLD void recover(parser *p, const token *start);
/* Makes the parser lost, after a report of the caller's. */
COLD void lose_place(parser *p);
/* For a function's body inside another. Nothing more is read. */
COLD void report_open_brace(parser *p, const declarator *inner);
COLD void missing_token(parser *p, token_kind kind);

static inline bool next_is(const parser *p, token_kind kind)
{
    return p->cursor.next->kind == kind;
}

/* Never passes the end. */
static inline const token *advance(parser *p)
{
    const token *passed = p->cursor.next;
    p->cursor.next += passed->kind != TOKEN_END;
    return passed;
}

static inline bool accept(parser *p, token_kind kind)
{
    if (p->cursor.next->kind != kind)
        return false;
    p->cursor.next++;
    return true;
}

static inline void expect(parser *p, token_kind kind)
{
    if (!accept(p, kind))
        missing_token(p, kind);
}

/* EXT_gpu_shader4 spells uint in two words. */
static inline void pass_type_name(parser *p)
{
    const token *at = p->cursor.next++;
    if (at[1].kind == TOKEN_TYPE_NAME && name_word(p->unit, at->value) == WORD_unsigned &&
        name_word(p->unit, at[1].value) == WORD_int)
        p->cursor.next++;
}

/* NULL after a report. */
const token *expect_name(parser *p);

static inline void enter_nesting(parser *p)
{
    if (++p->nesting > LIMIT_NESTING)
        diag_limit(p->ctx, p->cursor.next->location, "brackets or statements inside one another",
                   LIMIT_NESTING);
}

static inline void leave_nesting(parser *p)
{
    p->nesting--;
}

/* ---- The grammar ---------------------------------------------------------------------------- */

expression *parse_expression(parser *p);
expression *parse_assignment(parser *p);
/* An expression in angle brackets, which a > ends. */
expression *parse_type_parameter(parser *p);
/* An expression, or a list in braces for a value of `type`. */
expression *parse_initializer(parser *p, const glsl_type *type);

bool is_qualifier(token_kind kind);
void parse_qualifiers(parser *p, qualifiers *given);
/* The type that a token names here, or NULL. */
const glsl_type *named_type(const parser *p, const token *at);
const glsl_type *parse_type(parser *p);
/* The same, and the qualifiers before it take its default precision. */
const glsl_type *parse_qualified_type(parser *p, qualifiers *given);
const glsl_type *parse_brackets(parser *p, const glsl_type *element);

/* Any sizes in brackets, which become the outer arrays around `element`. */
static inline const glsl_type *parse_array_sizes(parser *p, const glsl_type *element)
{
    return next_is(p, TOKEN_LEFT_BRACKET) ? parse_brackets(p, element) : element;
}

/* The members in braces of a block, or of a struct if `block` is NULL. */
void parse_members(parser *p, glsl_type *record, block_declaration *block);

/* Statements are appended through a pointer to the last link, and the new last link is returned. */
bool starts_declaration(const parser *p);
statement **parse_declaration(parser *p, statement **tail);
/* Any [[attributes]], as the IR's hints for a loop or else for a branch. */
uint32_t parse_attributes(parser *p);
void parse_function_body(parser *p, function *defined);
/* spirv_instruction(...) and its function, or spirv_execution_mode(...); */
void parse_intrinsic(parser *p);
/* These two come after their keyword, `at`. */
void parse_raw_qualifier(parser *p, const token *at, qualifiers *given);
const glsl_type *parse_raw_type(parser *p, const token *at);
/* Feeds the whole shader to the checker. False if a syntax error left part of it unread. */
bool parse_shader(glsl_unit *unit, checker *rules);

#endif
