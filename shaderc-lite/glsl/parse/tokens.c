/* Syntax errors, and finding the way again after one. */
#include "glsl/parse/parse.h"

static void lose_place(translator *t)
{
    if (t->resume != NULL)
        return;
    t->resume = t->token;
    t->token = VECTOR_LAST(&t->source->tokens);
}

void syntax_error(translator *t, const char *what)
{
    const token *at = t->token;
    const char *spelling = token_spelling(t->source, at);
    if (at->kind == TOKEN_SUBROUTINE)
        report(
            t, DIAG_SUBROUTINE, at->location,
            "Vulkan has no subroutines; use a switch on a uniform, or a specialisation constant");
    else if (at->kind >= TOKEN_SPIRV_EXECUTION_MODE_ID && at->kind <= TOKEN_SPIRV_STORAGE_CLASS)
        report(t, DIAG_UNSUPPORTED, at->location,
               "%s, of GL_EXT_spirv_intrinsics, is not supported", spelling);
    else if (at->kind == TOKEN_RESERVED && name_word(t, at->value) == WORD_subroutine)
        report(t, DIAG_SUBROUTINE, at->location, "Vulkan has no subroutines");
    else if (at->kind == TOKEN_RESERVED && type_of_word(name_word(t, at->value)) != NULL)
        report(t, DIAG_NEEDS_VERSION, at->location,
               "the type '%s' needs a later #version or an #extension", spelling);
    else if (at->kind == TOKEN_RESERVED)
        report(t, DIAG_RESERVED_NAME, at->location, "'%s' is a reserved word", spelling);
    else if (at->kind == TOKEN_END)
        report(t, DIAG_SYNTAX, at != t->source->tokens.items ? at[-1].location : 0,
               "expected %s before the end of the file", what);
    else
        report(t, DIAG_SYNTAX, at->location, "expected %s, not '%s'", what, spelling);
    lose_place(t);
}

static uint32_t line_of(const translator *t, const token *at)
{
    source_place place = {0};
    t->ctx->locate(t->ctx->front_end, at->location, &place);
    return place.line;
}

void missing_token(translator *t, token_kind kind)
{
    if (t->resume != NULL)
        return;
    const token *at = t->token;
    /* A semicolon that was forgotten at the end of a line costs nothing of what follows. */
    if (kind == TOKEN_SEMICOLON && at->kind != TOKEN_END &&
        (at->kind == TOKEN_RIGHT_BRACE || line_of(t, at) != line_of(t, at - 1))) {
        report(t, DIAG_SYNTAX, at[-1].location, "expected ';' after '%s'",
               token_spelling(t->source, at - 1));
        return;
    }
    syntax_error(t, arena_printf(t->memory, "'%s'",
                                 token_spelling(t->source, &(token){.kind = kind & UINT8_MAX})));
}

const token *expect_name(translator *t)
{
    if (next_is(t, TOKEN_IDENTIFIER))
        return t->token++;
    syntax_error(t, "a name");
    return NULL;
}

/* Whatever the broken declaration would have named is taken as declared, and as a fault. */
static void forgive_name(translator *t, const token *at)
{
    bool is_named = at[1].kind == TOKEN_SEMICOLON || at[1].kind == TOKEN_ASSIGN ||
                    at[1].kind == TOKEN_COMMA || at[1].kind == TOKEN_LEFT_BRACKET ||
                    at[1].kind == TOKEN_LEFT_BRACE ||
                    (at[1].kind == TOKEN_LEFT_PAREN && t->scope == 0);
    if (at->kind == TOKEN_IDENTIFIER && is_named && t->symbols[at->value] == NULL &&
        name_word(t, at->value) == WORD_NONE)
        declare_symbol(t, new_symbol(t, SYMBOL_VARIABLE, at->value, at->location, &error_type));
}

void recover(translator *t, const token *start)
{
    const token *fault = t->resume;
    if (fault->kind == TOKEN_END)
        return;
    int32_t braces = 0;
    int32_t parentheses = 0;
    const token *at = start;
    for (; at->kind != TOKEN_END; at++) {
        forgive_name(t, at);
        braces += (at->kind == TOKEN_LEFT_BRACE) - (at->kind == TOKEN_RIGHT_BRACE);
        parentheses += (at->kind == TOKEN_LEFT_PAREN) - (at->kind == TOKEN_RIGHT_PAREN);
        if (at < fault)
            continue;
        if (braces < 0 && t->scope != 0)
            break;
        bool is_in_header = start->kind == TOKEN_FOR && parentheses > 0;
        bool goes_on =
            at[1].kind == TOKEN_ELSE || at[1].kind == TOKEN_SEMICOLON ||
            (at[1].kind == TOKEN_IDENTIFIER && at[2].kind != TOKEN_IDENTIFIER && t->scope == 0);
        if (braces <= 0 &&
            ((at->kind == TOKEN_SEMICOLON && !is_in_header && at[1].kind != TOKEN_ELSE) ||
             (at->kind == TOKEN_RIGHT_BRACE && !goes_on))) {
            at++;
            break;
        }
    }
    /* With the end reached, the braces that are still open would each be reported. */
    if (at->kind == TOKEN_END)
        return;
    t->token = at;
    t->resume = NULL;
}
