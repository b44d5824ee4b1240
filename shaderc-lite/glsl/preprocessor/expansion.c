/* Reading tokens, with macros expanded or not. The rules are C's.
 *
 * A replacement is pushed on `pending`, above a mark that ends it, and is read again from there. So
 * only the expansion of an argument recurses. */
#include "glsl/preprocessor/expansion.h"

#include "base/encoding.h"
#include "glsl/preprocessor/directives.h"
#include "glsl/preprocessor/lexer.h"
#include "glsl/preprocessor/locations.h"
#include "glsl/preprocessor/macros.h"

/* For each argument, `bounds` holds these positions in `work`. */
enum {
    WRITTEN_START,
    WRITTEN_END,
    EXPANDED_START,
    EXPANDED_END,
    BOUNDS_PER_ARGUMENT
};

static token next_from_file(preprocessor *pp)
{
    for (;;) {
        bool starts_line = false;
        token next = lex_token(pp, &starts_line);
        if (pp->in_directive)
            return next;
        if (next.kind == TOKEN_HASH && starts_line)
            directive_run(pp, next.location);
        else if (next.kind != TOKEN_END || !directive_leave_file(pp))
            return next;
    }
}

static inline token take(preprocessor *pp)
{
    while (pp->pending.count) {
        token next = pp->pending.items[--pp->pending.count];
        if (next.kind == RAW_MACRO_END) {
            pp->macros.items[next.value].is_active = false;
            continue;
        }
        uint32_t index =
            next.kind == TOKEN_IDENTIFIER ? pp->name_states.items[next.value].macro : NO_MACRO;
        if (index >= FIRST_MACRO && pp->macros.items[index].is_active)
            next.kind = RAW_FROZEN;
        return next;
    }
    return next_from_file(pp);
}

token next_unexpanded(preprocessor *pp)
{
    return take(pp);
}

/* False, with nothing written, if the raw token needs more than that. */
static ALWAYS_INLINE bool put_if_plain(const name_state *states, token *out, const token *raw,
                                       source_location location)
{
    if (raw->kind > TOKEN_IDENTIFIER && raw->kind < TOKEN_HASH) {
        *out = *raw;
        out->location = location;
        return true;
    }
    if ((raw->kind != TOKEN_IDENTIFIER && raw->kind != RAW_NUMBER) ||
        !is_plain(&states[raw->value]))
        return false;
    put_plain(out, &states[raw->value], location);
    return true;
}

void emit_plain_pending(preprocessor *pp)
{
    VECTOR_RESERVE(pp->memory, &pp->source.tokens, pp->pending.count);
    token *out = pp->source.tokens.items + pp->source.tokens.count;
    const name_state *states = pp->name_states.items;
    const token *first = pp->pending.items;
    const token *left = first + pp->pending.count;
    for (; left != first; left--) {
        if (put_if_plain(states, out, left - 1, left[-1].location))
            out++;
        else if (left[-1].kind == RAW_MACRO_END)
            pp->macros.items[left[-1].value].is_active = false;
        else
            break;
    }
    pp->pending.count = (uint32_t)(left - first);
    pp->source.tokens.count = (uint32_t)(out - pp->source.tokens.items);
}

void drop_pending(preprocessor *pp)
{
    FOR_EACH(left, &pp->pending)
        if (left->kind == RAW_MACRO_END)
            pp->macros.items[left->value].is_active = false;
    pp->pending.count = 0;
}

/* Makes `work` from `start` to `end`, and then `last`, the next tokens to be read. */
static void push_pending(preprocessor *pp, uint32_t start, uint32_t end, token last)
{
    VECTOR_RESERVE(pp->memory, &pp->pending, end - start + 1);
    token *out = pp->pending.items + pp->pending.count;
    pp->pending.count += end - start + 1;
    *out++ = last;
    while (end > start)
        *out++ = pp->work.items[--end];
}

static void end_argument(preprocessor *pp, uint32_t start)
{
    VECTOR_RESERVE(pp->memory, &pp->bounds, BOUNDS_PER_ARGUMENT);
    uint32_t *bounds = pp->bounds.items + pp->bounds.count;
    bounds[WRITTEN_START] = start;
    bounds[WRITTEN_END] = pp->work.count;
    bounds[EXPANDED_START] = bounds[EXPANDED_END] = UINT32_MAX;
    pp->bounds.count += BOUNDS_PER_ARGUMENT;
}

static bool check_argument_count(preprocessor *pp, token name, const macro *used, uint32_t count)
{
    if (count == used->parameter_count)
        return true;
    diag_error(pp->ctx, DIAG_MACRO_ARGUMENTS, name.location,
               "the macro '%s' takes %u argument%s, not %u", name_of(pp, name)->text,
               used->parameter_count, used->parameter_count == 1 ? "" : "s", count);
    diag_note(pp->ctx, used->location, "it is defined here");
    return false;
}

/* The opening parenthesis has been read. */
static bool read_arguments(preprocessor *pp, token name, const macro *used)
{
    uint32_t first = pp->work.count;
    uint32_t start = first;
    uint32_t count = 0;
    for (uint32_t depth = 0;;) {
        token next = take(pp);
        if (next.kind == TOKEN_END)
            diag_fatal(pp->ctx, DIAG_MACRO_ARGUMENTS, name.location,
                       "the arguments of the macro '%s' are never closed by ')'",
                       name_of(pp, name)->text);
        if (depth > 0 || (next.kind != TOKEN_COMMA && next.kind != TOKEN_RIGHT_PAREN)) {
            depth += next.kind == TOKEN_LEFT_PAREN;
            depth -= next.kind == TOKEN_RIGHT_PAREN;
            VECTOR_PUSH(pp->memory, &pp->work, next);
            continue;
        }
        if (count++ < used->parameter_count)
            end_argument(pp, start);
        start = pp->work.count;
        if (next.kind == TOKEN_RIGHT_PAREN)
            break;
    }
    bool has_none = used->parameter_count == 0 && count == 1 && pp->work.count == first;
    return has_none || check_argument_count(pp, name, used, count);
}

static bool has_macro(const preprocessor *pp, uint32_t start, uint32_t end)
{
    for (; start < end; start++) {
        token each = pp->work.items[start];
        if (each.kind == TOKEN_IDENTIFIER && pp->name_states.items[each.value].macro)
            return true;
    }
    return false;
}

/* `argument` is its position in `bounds`. */
static void expand_argument(preprocessor *pp, uint32_t argument, source_location use)
{
    uint32_t start = pp->bounds.items[argument + WRITTEN_START];
    uint32_t end = pp->bounds.items[argument + WRITTEN_END];
    if (has_macro(pp, start, end)) {
        if (pp->argument_depth++ == LIMIT_MACRO_DEPTH)
            diag_limit(pp->ctx, use, "macros inside the arguments of others", LIMIT_MACRO_DEPTH);
        charge_tokens(pp, end - start, use);
        push_pending(pp, start, end, make_token(TOKEN_END, 0, use));
        start = pp->work.count;
        for (token next = next_expanded(pp); next.kind != TOKEN_END; next = next_expanded(pp))
            VECTOR_PUSH(pp->memory, &pp->work, next);
        end = pp->work.count;
        pp->argument_depth--;
    }
    pp->bounds.items[argument + EXPANDED_START] = start;
    pp->bounds.items[argument + EXPANDED_END] = end;
}

/* Whether the parameter at `i` stands for its argument as it was written. */
static bool is_operand(const macro *used, const token *body, uint32_t i)
{
    return used->has_operators &&
           ((i > 0 && (body[i - 1].kind == TOKEN_PASTE || body[i - 1].kind == TOKEN_HASH)) ||
            (i + 1 < used->length && body[i + 1].kind == TOKEN_PASTE));
}

static token lex_made_text(preprocessor *pp, source_location location)
{
    static const char padding[SOURCE_PADDING] = {0};
    size_t length = pp->made_text.bytes.count;
    charge_tokens(pp, length, location);
    text_append(&pp->made_text, padding, sizeof padding);
    pp->made_text.bytes.count = 0;
    return lex_spelling(pp, pp->made_text.bytes.items, length, location);
}

static token stringify(preprocessor *pp, const uint32_t *bounds, source_location location)
{
    text_append_char(&pp->made_text, '"');
    for (uint32_t i = bounds[WRITTEN_START]; i < bounds[WRITTEN_END]; i++) {
        if (i > bounds[WRITTEN_START] && location_follows_space(pp, pp->work.items[i].location))
            text_append_char(&pp->made_text, ' ');
        for (const char *at = lex_spelling_of(pp, pp->work.items[i]); *at; at++) {
            charge_tokens(pp, 1, location);
            if (*at == '"' || *at == '\\')
                text_append_char(&pp->made_text, '\\');
            text_append_char(&pp->made_text, *at);
        }
    }
    text_append_char(&pp->made_text, '"');
    return lex_made_text(pp, location);
}

/* Joins `right` to the last token of `work`. */
static void paste(preprocessor *pp, token right, source_location location)
{
    const char *left_text = lex_spelling_of(pp, *VECTOR_LAST(&pp->work));
    const char *right_text = lex_spelling_of(pp, right);
    text_append_string(&pp->made_text, left_text);
    text_append_string(&pp->made_text, right_text);
    token joined = lex_made_text(pp, VECTOR_LAST(&pp->work)->location);
    if (joined.kind != TOKEN_END)
        *VECTOR_LAST(&pp->work) = joined;
    else
        diag_error(pp->ctx, DIAG_BAD_MACRO_OPERATOR, location,
                   "joining '%s' and '%s' does not make one token", left_text, right_text);
}

/* `paste_location` is that of a '##' that joins the token to the one before it, or 0. */
static inline void append(preprocessor *pp, token next, source_location paste_location)
{
    if (paste_location)
        paste(pp, next, paste_location);
    else
        VECTOR_PUSH(pp->memory, &pp->work, next);
}

static const uint32_t *bounds_of(const preprocessor *pp, uint32_t arguments, token parameter)
{
    return &pp->bounds.items[arguments + (uint32_t)parameter.value * BOUNDS_PER_ARGUMENT];
}

/* Builds the replacement at the end of `work`. */
static void substitute(preprocessor *pp, const macro *used, uint32_t arguments,
                       source_location base)
{
    const token *body = &pp->bodies.items[used->first + used->parameter_count];
    uint32_t operand_start = pp->work.count;
    for (uint32_t i = 0; i < used->length; i++) {
        source_location paste_location = 0;
        if (body[i].kind == TOKEN_PASTE) {
            /* An empty argument on the left leaves nothing to join to. */
            paste_location = pp->work.count > operand_start ? base + i : 0;
            i++;
        } else {
            operand_start = pp->work.count;
        }

        if (body[i].kind == TOKEN_HASH && i + 1 < used->length &&
            body[i + 1].kind == RAW_PARAMETER) {
            const uint32_t *bounds = bounds_of(pp, arguments, body[i + 1]);
            append(pp, stringify(pp, bounds, base + i++), paste_location);
        } else if (body[i].kind == RAW_PARAMETER) {
            bool is_as_written = is_operand(used, body, i);
            const uint32_t *bounds = bounds_of(pp, arguments, body[i]) +
                                     (is_as_written ? WRITTEN_START : EXPANDED_START);
            charge_tokens(pp, is_as_written ? bounds[1] - bounds[0] : 0, base + i);
            for (uint32_t at = bounds[0]; at < bounds[1]; at++, paste_location = 0) {
                token next = pp->work.items[at];
                /* So that -E spaces an argument as its parameter is spaced. */
                if (pp->makes_text && at == bounds[0])
                    next.location = base + i;
                append(pp, next, paste_location);
            }
        } else {
            append(pp, make_token(body[i].kind, body[i].value, base + i), paste_location);
        }
    }
}

/* What substitute() and push_pending() do, in one walk, for a macro with no '#' or '##'. */
static void push_replacement(preprocessor *pp, uint32_t index, uint32_t arguments, uint32_t length,
                             source_location base)
{
    const macro *used = &pp->macros.items[index];
    const token *body = &pp->bodies.items[used->first + used->parameter_count];
    VECTOR_RESERVE(pp->memory, &pp->pending, length + 1);
    token *out = pp->pending.items + pp->pending.count;
    pp->pending.count += length + 1;
    *out++ = make_token(RAW_MACRO_END, index, 0);
    for (uint32_t i = used->length; i-- > 0;) {
        if (body[i].kind != RAW_PARAMETER) {
            *out = body[i];
            out++->location = base + i;
            continue;
        }
        const uint32_t *bounds = bounds_of(pp, arguments, body[i]);
        const token *work = pp->work.items;
        for (uint32_t at = bounds[EXPANDED_END], first = bounds[EXPANDED_START]; at != first;)
            *out++ = work[--at];
    }
}

static void replace(preprocessor *pp, token name, uint32_t index, uint32_t arguments)
{
    /* No directive is read from here on, so `macros` and `bodies` stay where they are. */
    macro *used = &pp->macros.items[index];
    charge_tokens(pp, used->length + 1, name.location);
    if (used->length == 0)
        return;
    const token *body = &pp->bodies.items[used->first + used->parameter_count];
    uint32_t length = used->length;
    for (uint32_t i = 0, left = used->parameter_uses; left; i++) {
        if (body[i].kind != RAW_PARAMETER)
            continue;
        left--;
        if (is_operand(used, body, i))
            continue;
        uint32_t argument = arguments + (uint32_t)body[i].value * BOUNDS_PER_ARGUMENT;
        if (pp->bounds.items[argument + EXPANDED_START] == UINT32_MAX)
            expand_argument(pp, argument, name.location);
        uint32_t count =
            pp->bounds.items[argument + EXPANDED_END] - pp->bounds.items[argument + EXPANDED_START];
        charge_tokens(pp, count, name.location);
        length += count - 1;
    }
    source_location base = location_add_expansion(pp, index, name.location);
    if (used->has_operators || pp->makes_text) {
        uint32_t start = pp->work.count;
        substitute(pp, used, arguments, base);
        push_pending(pp, start, pp->work.count, make_token(RAW_MACRO_END, index, 0));
    } else {
        push_replacement(pp, index, arguments, length, base);
    }
    used->is_active = true;
}

/* Returns false if the name is a function-like macro's with no arguments after it. */
static bool expand(preprocessor *pp, token name, uint32_t index)
{
    uint32_t work_start = pp->work.count;
    uint32_t arguments = pp->bounds.count;
    bool is_sound = true;
    if (pp->macros.items[index].is_function) {
        token next = take(pp);
        if (next.kind != TOKEN_LEFT_PAREN) {
            VECTOR_PUSH(pp->memory, &pp->pending, next);
            return false;
        }
        macro used = pp->macros.items[index];
        is_sound = read_arguments(pp, name, &used);
    }
    if (is_sound)
        replace(pp, name, index, arguments);
    pp->work.count = work_start;
    pp->bounds.count = arguments;
    return true;
}

/* Most macros take no arguments and name no other, so their bodies go straight to the output. */
static bool emit_plain_body(preprocessor *pp, token name, uint32_t index)
{
    const macro *used = &pp->macros.items[index];
    if (used->is_function || used->length == 0)
        return false;
    VECTOR_RESERVE(pp->memory, &pp->source.tokens, used->length);
    token *out = pp->source.tokens.items + pp->source.tokens.count;
    const token *body = &pp->bodies.items[used->first];
    for (uint32_t i = 0; i < used->length; i++)
        if (!put_if_plain(pp->name_states.items, &out[i], &body[i], pp->next_macro_location + i))
            return false;
    charge_tokens(pp, used->length + 1, name.location);
    location_add_expansion(pp, index, name.location);
    pp->source.tokens.count += used->length;
    return true;
}

void emit_macro(preprocessor *pp, token name)
{
    uint32_t index = pp->name_states.items[name.value].macro;
    if (index == MAYBE_PREDEFINED) {
        VECTOR_PUSH(pp->memory, &pp->pending, name);
    } else if (!emit_plain_body(pp, name, index) && !expand(pp, name, index)) {
        VECTOR_PUSH(pp->memory, &pp->pending, make_token(RAW_FROZEN, name.value, name.location));
    } else if (pp->pending.count) {
        emit_plain_pending(pp);
    }
}

static token expand_predefined(preprocessor *pp, token name)
{
    uint32_t value = 0;
    if (!macro_is_predefined(pp, name, &value))
        return name;
    text_printf(&pp->made_text, "%u", value);
    return lex_made_text(pp, name.location);
}

token next_expanded(preprocessor *pp)
{
    for (;;) {
        token next = take(pp);
        if (next.kind != TOKEN_IDENTIFIER)
            return next;
        uint32_t index = pp->name_states.items[next.value].macro;
        if (index == MAYBE_PREDEFINED)
            return expand_predefined(pp, next);
        if (index == NO_MACRO || !expand(pp, next, index))
            return next;
    }
}
