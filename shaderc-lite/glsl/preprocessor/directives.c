/* Lines that start with '#': which is which, and the conditionals, #line and #error themselves. */
#include "glsl/preprocessor/directives.h"

#include "glsl/preprocessor/condition.h"
#include "glsl/preprocessor/expansion.h"
#include "glsl/preprocessor/includes.h"
#include "glsl/preprocessor/language.h"
#include "glsl/preprocessor/lexer.h"
#include "glsl/preprocessor/macros.h"

bool directive_expected(preprocessor *pp, token found, const char *expected)
{
    if (found.kind == TOKEN_END)
        diag_error(pp->ctx, DIAG_MALFORMED_DIRECTIVE, found.location,
                   "expected %s before the end of the line", expected);
    else
        diag_error(pp->ctx, DIAG_MALFORMED_DIRECTIVE, found.location, "expected %s, not %s",
                   expected, lex_describe(pp, lex_spelling_of(pp, found)));
    return false;
}

void directive_end(preprocessor *pp)
{
    lex_skip_space(pp);
    const char *at = pp->input.cursor;
    if (at == pp->input.end || *at == '\n')
        return;
    /* Some OpenGL drivers let this pass, so shaders that shipped have it. */
    (pp->ctx->options.dialect == DIALECT_BOTH ? diag_warning : diag_error)(
        pp->ctx, DIAG_MALFORMED_DIRECTIVE, location_of(pp, at),
        "expected the end of the line, not %s",
        lex_describe(pp, arena_string(pp->memory, at, lex_token_length(at))));
}

static bool read_condition(preprocessor *pp)
{
    token next = next_expanded(pp);
    int64_t value = 0;
    bool is_sound = condition_evaluate(pp, &next, &value);
    if (is_sound && next.kind != TOKEN_END)
        is_sound = directive_expected(pp, next, "an operator");
    drop_pending(pp);
    return is_sound && value != 0;
}

static bool read_definedness(preprocessor *pp, bool wanted)
{
    token name = lex_token(pp, NULL);
    if (name.kind != TOKEN_IDENTIFIER)
        return directive_expected(pp, name, "a macro's name");
    directive_end(pp);
    return macro_is_defined(pp, name) == wanted;
}

static void push_conditional(preprocessor *pp, conditional opened)
{
    if (pp->conditionals.count == LIMIT_CONDITIONAL_DEPTH)
        diag_limit(pp->ctx, opened.location, "levels of #if", LIMIT_CONDITIONAL_DEPTH);
    VECTOR_PUSH(pp->memory, &pp->conditionals, opened);
}

/* Obeys #elif, #else or #endif, and returns whether the text after it is to be read. */
static bool continue_conditional(preprocessor *pp, glsl_word word, source_location hash)
{
    const char *spelling = word == WORD_elif ? "elif" : word == WORD_else ? "else" : "endif";
    if (pp->conditionals.count == pp->input.outer_conditionals) {
        diag_error(pp->ctx, DIAG_UNBALANCED_CONDITIONAL, hash, "#%s has no #if", spelling);
        return true;
    }
    conditional *open = VECTOR_LAST(&pp->conditionals);
    if (word != WORD_elif && !open->is_excluded)
        directive_end(pp);
    if (word == WORD_endif) {
        pp->conditionals.count--;
        return !open->is_excluded;
    }
    if (open->has_else) {
        diag_error(pp->ctx, DIAG_UNBALANCED_CONDITIONAL, hash, "#%s comes after #else", spelling);
        diag_note(pp->ctx, open->location, "the #if is here");
    }
    open->has_else |= word == WORD_else;
    if (open->was_taken || open->is_excluded)
        return false;
    open->was_taken = word == WORD_else || read_condition(pp);
    return open->was_taken;
}

static glsl_word read_directive_name(preprocessor *pp, token *name)
{
    *name = lex_token(pp, NULL);
    return name->kind == TOKEN_IDENTIFIER ? name_of(pp, *name)->word : WORD_NONE;
}

static void skip_excluded_text(preprocessor *pp)
{
    for (;;) {
        lex_skip_line(pp);
        lex_skip_to_directive(pp);
        if (pp->input.cursor == pp->input.end)
            return;
        source_location hash = location_of(pp, pp->input.cursor++);
        /* glslang takes "##else" for "#else" here, and shaders have shipped with the slip. */
        pp->input.cursor += *pp->input.cursor == '#' && !is_strict_opengl(pp);
        lex_skip_space(pp);
        if (*pp->input.cursor != 'i' && *pp->input.cursor != 'e')
            continue;
        token name;
        glsl_word word = read_directive_name(pp, &name);
        if (word == WORD_if || word == WORD_ifdef || word == WORD_ifndef)
            push_conditional(pp, (conditional){.location = hash, .is_excluded = true});
        else if ((word == WORD_elif || word == WORD_else || word == WORD_endif) &&
                 continue_conditional(pp, word, hash))
            return;
    }
}

static void open_conditional(preprocessor *pp, source_location hash, bool is_true)
{
    push_conditional(pp, (conditional){.location = hash, .was_taken = is_true});
    if (!is_true)
        skip_excluded_text(pp);
}

static bool read_line_number(preprocessor *pp, token *next, uint32_t *number)
{
    source_location location = next->location;
    int64_t value = 0;
    if (!condition_evaluate(pp, next, &value))
        return false;
    *number = (uint32_t)value;
    if (value < 0 || value > INT32_MAX)
        diag_error(pp->ctx, DIAG_BAD_CONDITION, location, "#line takes numbers from 0 to %d",
                   INT32_MAX);
    return value >= 0 && value <= INT32_MAX;
}

static void run_line(preprocessor *pp)
{
    inclusion *in = &pp->inclusions.items[pp->input.inclusion];
    line_directive line =
        in->lines.count ? *VECTOR_LAST(&in->lines) : (line_directive){.name = in->file->name};
    token next = next_expanded(pp);
    if (!read_line_number(pp, &next, &line.next_line))
        return;
    if (next.kind == RAW_STRING) {
        /* A path from Windows has backslashes that are no escapes. */
        const glsl_name *quoted = name_of(pp, next);
        charge_tokens(pp, quoted->length / sizeof(token), next.location);
        line.name = arena_string(pp->memory, quoted->text + 1, quoted->length - 2U);
        next = next_expanded(pp);
    } else if (next.kind != TOKEN_END) {
        if (!read_line_number(pp, &next, &line.file_number))
            return;
        line.name =
            line.file_number ? arena_printf(pp->memory, "%u", line.file_number) : in->file->name;
    }
    if (next.kind != TOKEN_END) {
        directive_expected(pp, next, "the end of the line");
        return;
    }
    /* Before 3.30 the number is that of the directive's own line. */
    line.next_line += !is_es(pp) && pp->source.version < 330;
    line.offset = (uint32_t)(pp->input.cursor - pp->input.start);
    VECTOR_PUSH(pp->memory, &in->lines, line);
}

static void run_message(preprocessor *pp, source_location hash, bool is_error)
{
    lex_skip_space(pp);
    const char *text = pp->input.cursor;
    int length = (int)strcspn(text, "\n");
    if (is_error)
        diag_error(pp->ctx, DIAG_ERROR_DIRECTIVE, hash, "#error %.*s", length, text);
    else
        diag_warning(pp->ctx, DIAG_WARNING_DIRECTIVE, hash, "#warning %.*s", length, text);
}

static void run_other(preprocessor *pp, token name, source_location hash)
{
    const char *spelling = lex_spelling_of(pp, name);
    if (strcmp(spelling, "warning") == 0 && pp->ctx->options.dialect == DIALECT_BOTH)
        run_message(pp, hash, false);
    else if (name.kind != TOKEN_END)
        diag_error(pp->ctx, DIAG_UNKNOWN_DIRECTIVE, name.location, "there is no directive '#%s'",
                   spelling);
}

static void dispatch(preprocessor *pp, token name, glsl_word word, source_location hash)
{
    switch (word) {
    case WORD_if:
        open_conditional(pp, hash, read_condition(pp));
        break;
    case WORD_ifdef:
    case WORD_ifndef:
        open_conditional(pp, hash, read_definedness(pp, word == WORD_ifdef));
        break;
    case WORD_elif:
    case WORD_else:
    case WORD_endif:
        if (!continue_conditional(pp, word, hash))
            skip_excluded_text(pp);
        break;
    case WORD_define:
        macro_define(pp);
        break;
    case WORD_undef:
        macro_undefine(pp);
        break;
    case WORD_line:
        run_line(pp);
        break;
    case WORD_error:
        run_message(pp, hash, true);
        break;
    case WORD_extension:
        language_run_extension(pp, hash);
        break;
    case WORD_pragma:
        language_run_pragma(pp, hash);
        break;
    case WORD_version:
        diag_error(pp->ctx, DIAG_MISPLACED_DIRECTIVE, hash,
                   "#version must come once, before anything but comments");
        break;
    default:
        run_other(pp, name, hash);
    }
}

void directive_run(preprocessor *pp, source_location hash)
{
    pp->in_directive = true;
    token name;
    glsl_word word = read_directive_name(pp, &name);
    if (word == WORD_include)
        include_run(pp);
    else
        dispatch(pp, name, word, hash);
    drop_pending(pp);
    /* An included file has been entered, and is still at its start. */
    if (!pp->input.at_line_start)
        lex_skip_line(pp);
    pp->in_directive = false;
    if (word == WORD_pragma)
        macro_apply_options(pp);
}

bool directive_leave_file(preprocessor *pp)
{
    if (pp->conditionals.count > pp->input.outer_conditionals) {
        diag_error(pp->ctx, DIAG_UNBALANCED_CONDITIONAL, VECTOR_LAST(&pp->conditionals)->location,
                   "this conditional is never closed by #endif");
        pp->conditionals.count = pp->input.outer_conditionals;
    }
    if (pp->suspended.count == 0)
        return false;
    pp->input = pp->suspended.items[--pp->suspended.count];
    return true;
}
