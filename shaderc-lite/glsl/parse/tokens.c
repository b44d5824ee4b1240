/* Syntax errors, and finding the way again after one. */
#include "glsl/parse/parse.h"

void lose_place(parser *p)
{
    if (p->cursor.resume != NULL)
        return;
    p->cursor.resume = p->cursor.next;
    p->cursor.next = VECTOR_LAST(&p->unit->source->tokens);
}

void syntax_error(parser *p, const char *what)
{
    const token *at = p->cursor.next;
    const char *spelling = token_spelling(p->unit->source, at);
    if (at->kind == TOKEN_SUBROUTINE)
        report(
            p->unit, DIAG_SUBROUTINE, at->location,
            "Vulkan has no subroutines; use a switch on a uniform, or a specialisation constant");
    else if (at->kind == TOKEN_RESERVED && name_word(p->unit, at->value) == WORD_subroutine)
        report(p->unit, DIAG_SUBROUTINE, at->location, "Vulkan has no subroutines");
    else if (at->kind == TOKEN_RESERVED && type_of_word(name_word(p->unit, at->value)) != NULL)
        report_closed_word(p->unit, at);
    else if (at->kind == TOKEN_RESERVED)
        report(p->unit, DIAG_RESERVED_NAME, at->location, "'%s' is a reserved word", spelling);
    else if (at->kind == TOKEN_END)
        report(p->unit, DIAG_SYNTAX, at != p->unit->source->tokens.items ? at[-1].location : 0,
               "expected %s before the end of the file", what);
    else
        report(p->unit, DIAG_SYNTAX, at->location, "expected %s, not '%s'", what, spelling);
    lose_place(p);
}

static uint32_t indent_of(const parser *p, const token *at)
{
    return (uint32_t)strspn(context_locate(p->ctx, at->location).line_text, " \t");
}

static uint32_t line_of(const parser *p, const token *at)
{
    return context_locate(p->ctx, at->location).line;
}

/* The brace that lacks its partner is most likely the first whose '}' stands left of its line's
 * start. */
static const token *unclosed_brace(const parser *p, const token *body, const token *end)
{
    VECTOR(const token *) open = {0};
    const token *suspect = body;
    for (const token *at = body; at != end && suspect == body; at++) {
        if (at->kind == TOKEN_LEFT_BRACE)
            VECTOR_PUSH(p->memory, &open, at);
        else if (at->kind == TOKEN_RIGHT_BRACE && open.count > 1 &&
                 indent_of(p, at) < indent_of(p, open.items[--open.count]))
            suspect = open.items[open.count];
    }
    return suspect;
}

void report_open_brace(parser *p, const declarator *inner)
{
    if (report(p->unit, DIAG_SYNTAX, inner->location,
               "a '}' is missing before '%s', which cannot be defined inside another function",
               name_text(p->unit, inner->name)))
        diag_note(p->ctx, unclosed_brace(p, p->body, p->cursor.next)->location,
                  "this '{' seems to be the one that is not closed");
    p->cursor.next = VECTOR_LAST(&p->unit->source->tokens);
    lose_place(p);
}

void missing_token(parser *p, token_kind kind)
{
    if (p->cursor.resume != NULL)
        return;
    const token *at = p->cursor.next;
    /* A semicolon that was forgotten at the end of a line costs nothing of what follows. */
    if (kind == TOKEN_SEMICOLON && at->kind != TOKEN_END &&
        (at->kind == TOKEN_RIGHT_BRACE || line_of(p, at) != line_of(p, at - 1))) {
        report(p->unit, DIAG_SYNTAX, at[-1].location, "expected ';' after '%s'",
               token_spelling(p->unit->source, at - 1));
        return;
    }
    syntax_error(p,
                 arena_printf(p->memory, "'%s'",
                              token_spelling(p->unit->source, &(token){.kind = kind & UINT8_MAX})));
}

const token *expect_name(parser *p)
{
    if (next_is(p, TOKEN_IDENTIFIER))
        return p->cursor.next++;
    syntax_error(p, "a name");
    return NULL;
}

/* Whatever the broken declaration would have named is taken as declared, and as a fault. */
static void forgive_name(parser *p, const token *at)
{
    bool is_named = at[1].kind == TOKEN_SEMICOLON || at[1].kind == TOKEN_ASSIGN ||
                    at[1].kind == TOKEN_COMMA || at[1].kind == TOKEN_LEFT_BRACKET ||
                    at[1].kind == TOKEN_LEFT_BRACE ||
                    (at[1].kind == TOKEN_LEFT_PAREN && is_at_top_level(p->checker));
    if (at->kind == TOKEN_IDENTIFIER && is_named && find_symbol(p->checker, at->value) == NULL &&
        name_word(p->unit, at->value) == WORD_NONE)
        declare_symbol(p->checker, new_symbol(p->checker, SYMBOL_VARIABLE, at->value, at->location,
                                              &error_type));
}

void recover(parser *p, const token *start)
{
    const token *fault = p->cursor.resume;
    if (fault->kind == TOKEN_END)
        return;
    int32_t braces = 0;
    int32_t parentheses = 0;
    const token *at = start;
    for (; at->kind != TOKEN_END; at++) {
        forgive_name(p, at);
        braces += (at->kind == TOKEN_LEFT_BRACE) - (at->kind == TOKEN_RIGHT_BRACE);
        parentheses += (at->kind == TOKEN_LEFT_PAREN) - (at->kind == TOKEN_RIGHT_PAREN);
        if (at < fault)
            continue;
        if (braces < 0 && !is_at_top_level(p->checker))
            break;
        bool is_in_header = start->kind == TOKEN_FOR && parentheses > 0;
        bool goes_on = at[1].kind == TOKEN_ELSE || at[1].kind == TOKEN_SEMICOLON ||
                       (at[1].kind == TOKEN_IDENTIFIER && at[2].kind != TOKEN_IDENTIFIER &&
                        is_at_top_level(p->checker));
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
    p->cursor.next = at;
    p->cursor.resume = NULL;
}
