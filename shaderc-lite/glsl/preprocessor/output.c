/* Preprocessed tokens as text, for -E. Lines keep their numbers until an #include shifts them. */
#include "glsl/preprocessor/output.h"

#include "glsl/preprocessor/lexer.h"
#include "glsl/preprocessor/locations.h"

typedef struct printer {
    preprocessor *pp;
    text_buffer *out;
    source_place previous;
    bool is_line_open;
} printer;

static void end_line(printer *state)
{
    if (state->is_line_open)
        text_append_char(state->out, '\n');
    state->is_line_open = false;
}

/* Starts a new line, indented as the author's is, if the location is on one. */
static void move_to(printer *state, source_location location)
{
    source_place place = {0};
    location_find(state->pp, location_in_file(state->pp, location), &place);
    bool is_same_file =
        place.name == state->previous.name && place.parent == state->previous.parent;
    /* The arguments of a macro may come from later lines than the tokens that follow them. */
    if (state->is_line_open && is_same_file && place.line_text <= state->previous.line_text)
        return;
    end_line(state);
    const char *at = is_same_file ? state->previous.line_text + state->previous.line_length : NULL;
    while (at && ++at < place.line_text)
        if (*at == '\n')
            text_append_char(state->out, '\n');
    text_append(state->out, place.line_text, strspn(place.line_text, " \t"));
    state->previous = place;
}

static const char *spelling_of(const preprocessor *pp, const token *at)
{
    const glsl_name *names = pp->source.names.items;
    if (at->kind == TOKEN_STRING)
        return names[pp->string_names.items[at->value]].text;
    if (is_number_kind(at->kind))
        return names[pp->number_names.items[at->value]].text;
    return token_spelling(&pp->source, at);
}

static bool would_join(const token *before, char last, char first)
{
    static const char operators[] = "+-*/%<>=!&|^";
    if (is_number_kind(before->kind) && first == '.')
        return true;
    if (is_word_character(first))
        return is_word_character(last) || is_number_kind(before->kind) ||
               (last == '.' && first <= '9');
    return strchr(operators, last) && strchr(operators, first);
}

static void print_token(printer *state, const token *at)
{
    const char *spelling = spelling_of(state->pp, at);
    move_to(state, at->location);
    if (state->is_line_open && (location_follows_space(state->pp, at->location) ||
                                would_join(at - 1, *VECTOR_LAST(&state->out->bytes), *spelling)))
        text_append_char(state->out, ' ');
    text_append_string(state->out, spelling);
    state->is_line_open = true;
}

static void print_directive(printer *state, const kept_directive *kept)
{
    end_line(state);
    move_to(state, kept->location);
    text_append(state->out, kept->text, kept->length);
    text_append_char(state->out, '\n');
}

void output_tokens(preprocessor *pp, text_buffer *out)
{
    printer state = {.pp = pp, .out = out};
    location_find(pp, pp->inclusions.items[0].base, &state.previous);
    uint32_t directive = 0;
    for (uint32_t i = 0; i < pp->source.tokens.count; i++) {
        while (directive < pp->kept_directives.count &&
               pp->kept_directives.items[directive].next_token == i)
            print_directive(&state, &pp->kept_directives.items[directive++]);
        if (pp->source.tokens.items[i].kind != TOKEN_END)
            print_token(&state, &pp->source.tokens.items[i]);
    }
    end_line(&state);
}
