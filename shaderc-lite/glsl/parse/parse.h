/* The parser: recursive descent over the preprocessor's tokens, calling the checker as it goes.
 *
 * After a syntax error the parser sees only the end of the file, so that every rule returns at once
 * and says nothing more, until the list of statements or declarations around it calls recover(). */
#ifndef GLSL_PARSE_PARSE_H
#define GLSL_PARSE_PARSE_H

#include "glsl/check/check.h"

/* ---- tokens.c ------------------------------------------------------------------------------- */

/* "expected WHAT", at the current token. */
COLD void syntax_error(translator *t, const char *what);
/* If the parser is lost, skips to the end of the statement or declaration that began at `start`. */
COLD void recover(translator *t, const token *start);
COLD void missing_token(translator *t, token_kind kind);

static inline bool next_is(const translator *t, token_kind kind)
{
    return t->token->kind == kind;
}

/* Never passes the end. */
static inline const token *advance(translator *t)
{
    const token *passed = t->token;
    t->token += passed->kind != TOKEN_END;
    return passed;
}

static inline bool accept(translator *t, token_kind kind)
{
    if (t->token->kind != kind)
        return false;
    t->token++;
    return true;
}

static inline void expect(translator *t, token_kind kind)
{
    if (!accept(t, kind))
        missing_token(t, kind);
}

/* NULL after a report. */
const token *expect_name(translator *t);

static inline void enter_nesting(translator *t)
{
    if (++t->nesting > LIMIT_NESTING)
        diag_limit(t->ctx, t->token->location, "brackets or statements inside one another",
                   LIMIT_NESTING);
}

static inline void leave_nesting(translator *t)
{
    t->nesting--;
}

/* ---- The grammar ---------------------------------------------------------------------------- */

expression *parse_expression(translator *t);
expression *parse_assignment(translator *t);
/* An expression, or a list in braces for a value of `type`. */
expression *parse_initializer(translator *t, const glsl_type *type);

bool is_qualifier(token_kind kind);
void parse_qualifiers(translator *t, qualifiers *given);
/* The type that a token names here, or NULL. */
const glsl_type *named_type(const translator *t, const token *at);
const glsl_type *parse_type(translator *t);
/* Any sizes in brackets, which become the outer arrays around `element`. */
const glsl_type *parse_array_sizes(translator *t, const glsl_type *element);
/* The members in braces of a block, or of a struct if `block` is NULL. */
void parse_members(translator *t, glsl_type *record, block_declaration *block);

/* Statements are appended through a pointer to the last link, and the new last link is returned. */
bool starts_declaration(const translator *t);
statement **parse_declaration(translator *t, statement **tail);
/* Any [[attributes]], as the IR's hints for a loop or else for a branch. */
uint32_t parse_attributes(translator *t);
void parse_function_body(translator *t, function *defined);
/* spirv_instruction(...) and its function, or spirv_execution_mode(...); */
void parse_intrinsic(translator *t);
void parse_shader(translator *t);

#endif
