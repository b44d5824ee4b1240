/* The preprocessor's main loop, which turns raw tokens into the parser's. */
#include "glsl/preprocessor/preprocessor.h"

#include "glsl/preprocessor/expansion.h"
#include "glsl/preprocessor/language.h"
#include "glsl/preprocessor/lexer.h"
#include "glsl/preprocessor/literals.h"
#include "glsl/preprocessor/locations.h"
#include "glsl/preprocessor/macros.h"
#include "glsl/preprocessor/names.h"
#include "glsl/preprocessor/output.h"

enum {
    BYTES_PER_TOKEN = 3, /* in dense code */
    MOST_FIRST_TOKENS = 1 << 16,
};

static void report_stray(preprocessor *pp, token stray)
{
    const char *spelling = lex_spelling_of(pp, stray);
    char first = spelling[0];
    if (first == '"')
        diag_error(pp->ctx, DIAG_UNTERMINATED_TEXT, stray.location,
                   "this string is not closed on its line");
    else if (first == '#')
        diag_error(pp->ctx, DIAG_STRAY_CHARACTER, stray.location,
                   "'%s' is out of place; a directive must start its line", spelling);
    else
        diag_error(pp->ctx, DIAG_STRAY_CHARACTER, stray.location, "%s is allowed only in a comment",
                   lex_describe(pp, spelling));
}

static void emit(preprocessor *pp, token raw)
{
    if (raw.kind == RAW_STRAY || raw.kind == TOKEN_HASH || raw.kind == TOKEN_PASTE) {
        report_stray(pp, raw);
        return;
    }
    if (raw.value) {
        name_state *state = &pp->name_states.items[raw.value];
        if (state->kind >= TOKEN_KIND_COUNT && !literal_convert(pp, raw))
            return;
        raw = make_token(state->kind, state->value, raw.location);
    }
    VECTOR_PUSH(pp->memory, &pp->source.tokens, raw);
}

static preprocessor *create(context *ctx, const char *text, size_t size)
{
    preprocessor *pp = ARENA_NEW(&ctx->memory, preprocessor);
    pp->ctx = ctx;
    pp->memory = pp->made_text.memory = &ctx->memory;
    pp->token_budget = LIMIT_TOKENS;
    pp->next_file_location = 1;
    pp->next_macro_location = FIRST_MACRO_LOCATION;
    pp->source.stage = ctx->options.stage;
    VECTOR_PUSH(pp->memory, &pp->source.extension_states, (extension_state){0});
    size_t expected = size / BYTES_PER_TOKEN;
    VECTOR_RESERVE(pp->memory, &pp->source.tokens,
                   (expected < MOST_FIRST_TOKENS ? expected : MOST_FIRST_TOKENS) +
                       TOKEN_LOOK_AHEAD);
    names_init(pp, size);
    file_enter(pp, file_create(pp, text, size, ctx->name), 0);
    ctx->locate = location_find;
    ctx->front_end = pp;
    return pp;
}

static void read_object(preprocessor *pp)
{
    macro_apply_options(pp);
    token next;
    do {
        if (pp->pending.count)
            emit_plain_pending(pp);
        while (pp->pending.count == 0 && lex_plain_tokens(pp, &next))
            emit_macro(pp, next);
        next = next_expanded(pp);
        emit(pp, next);
    } while (next.kind != TOKEN_END);
}

static void read_later_object(preprocessor *pp, const glsl_object *object)
{
    FOR_EACH(state, &pp->name_states)
        state->macro = state->macro >= FIRST_MACRO ? NO_MACRO : state->macro;
    FOR_EACH(file, &pp->included_files)
        if (*file)
            (*file)->once = false;
    options own = {0};
    if (object->settings)
        options_copy(&own, object->settings);
    pp->ctx->options.macros = own.macros;
    pp->applied_macro_options = 0;
    file_enter(pp, file_create(pp, object->text, object->size, object->name), 0);
    pp->suspended.count = 0;
    language_begin_object(pp);
    language_read_version(pp);
    names_reclassify(pp);
    VECTOR_PUSH(pp->memory, &pp->source.later_objects,
                (glsl_object_start){pp->source.version, pp->source.profile});
    read_object(pp);
}

static void run(preprocessor *pp, const glsl_object *later, size_t later_count)
{
    language_read_version(pp);
    glsl_source first = pp->source;
    read_object(pp);
    for (size_t i = 0; i < later_count; i++)
        read_later_object(pp, &later[i]);
    pp->source.version = first.version;
    pp->source.profile = first.profile;
    pp->source.version_location = first.version_location;

    VECTOR_RESERVE(pp->memory, &pp->source.tokens, TOKEN_LOOK_AHEAD);
    for (uint32_t i = 0; i < TOKEN_LOOK_AHEAD; i++)
        pp->source.tokens.items[pp->source.tokens.count + i] = *VECTOR_LAST(&pp->source.tokens);
    VECTOR_RELEASE(pp->memory, &pp->pending);
    VECTOR_RELEASE(pp->memory, &pp->work);
    VECTOR_RELEASE(pp->memory, &pp->name_slots);
    VECTOR_RELEASE(pp->memory, &pp->name_states);
}

glsl_source *glsl_preprocess(context *ctx, const glsl_object *objects, size_t count)
{
    preprocessor *pp = create(ctx, objects[0].text, objects[0].size);
    run(pp, objects + 1, count - 1);
    return &pp->source;
}

void glsl_preprocess_to_text(context *ctx, const char *text, size_t size, text_buffer *out)
{
    preprocessor *pp = create(ctx, text, size);
    pp->makes_text = true;
    run(pp, NULL, 0);
    if (ctx->error_count == 0)
        output_tokens(pp, out);
}

const char *token_spelling(const glsl_source *source, const token *at)
{
    if (at->kind == TOKEN_END)
        return "end of file";
    if (at->kind == TOKEN_STRING)
        return "string";
    if (is_number_kind(at->kind))
        return "number";
    const char *punctuation = punctuation_spelling(at->kind);
    return punctuation ? punctuation : source->names.items[at->value].text;
}
