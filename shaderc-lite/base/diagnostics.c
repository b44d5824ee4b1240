/* Reporting faults: the text of a diagnostic, with its source line and caret. */
#include "base/diagnostics.h"

#include "base/limits.h"

enum {
    EXCERPT_BYTES = 120,
    EXCERPT_LEAD = 60,
    MESSAGE_BYTES = 1000,
    PARENT_NOTES = 8,
};

static void append_clean(text_buffer *out, const char *string)
{
    size_t length = strlen(string);
    text_append_printable(out, string, length < MESSAGE_BYTES ? length : MESSAGE_BYTES);
    if (length > MESSAGE_BYTES)
        text_append_string(out, "...");
}

static void append_heading(text_buffer *out, const source_place *place, const char *kind,
                           const char *message)
{
    append_clean(out, place->name);
    if (place->line)
        text_printf(out, ":%u:%u", place->line, place->column ? place->column : 1);
    text_printf(out, ": %s: ", kind);
    append_clean(out, message);
}

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static void append_excerpt(text_buffer *out, const source_place *place)
{
    if (!place->line_text)
        return;
    uint32_t caret = smaller(place->column ? place->column - 1 : 0, place->line_length);
    bool is_long = place->line_length > EXCERPT_BYTES;
    uint32_t first = is_long && caret > EXCERPT_LEAD ? caret - EXCERPT_LEAD : 0;
    uint32_t end = smaller(place->line_length, first + EXCERPT_BYTES);
    uint32_t marked = smaller(place->length, end - caret);

    uint32_t gutter_start = out->bytes.count + 1;
    text_printf(out, "\n%5u", place->line);
    int gutter = (int)(out->bytes.count - gutter_start);
    text_append_string(out, first ? " | ..." : " | ");
    size_t indent = text_append_printable(out, place->line_text + first, caret - first);
    size_t width = text_append_printable(out, place->line_text + caret, marked);
    text_append_printable(out, place->line_text + caret + marked, end - caret - marked);
    if (end < place->line_length)
        text_append_string(out, "...");
    text_printf(out, "\n%*s | %*s^", gutter, "", (int)indent + (first ? 3 : 0), "");
    for (size_t i = 1; i < width; i++)
        text_append_char(out, '~');
}

static void append_note(text_buffer *out, const source_place *place, const char *note)
{
    text_append_char(out, '\n');
    append_heading(out, place, "note", note);
    append_excerpt(out, place);
}

/* Of a long chain of macros or includes, the innermost few and the outermost are shown. */
static void append_parents(context *ctx, text_buffer *out, source_place place)
{
    for (uint32_t depth = 0; place.parent; depth++) {
        const char *note = place.parent_note ? place.parent_note : "from here";
        place = context_locate(ctx, place.parent);
        if (depth < PARENT_NOTES || !place.parent)
            append_note(out, &place, note);
    }
}

static const char *clean_copy(context *ctx, const char *string)
{
    text_buffer out = {.memory = &ctx->memory};
    append_clean(&out, string);
    return text_string(&out);
}

static void record(context *ctx, scl_severity severity, diagnostic_id id, source_location location,
                   const char *message)
{
    source_place place = context_locate(ctx, location);
    text_buffer out = {.memory = &ctx->memory};
    append_heading(&out, &place, severity == SCL_SEVERITY_ERROR ? "error" : "warning", message);
    text_printf(&out, " [SCL-%04u]", id);
    append_excerpt(&out, &place);
    append_parents(ctx, &out, place);
    scl_diagnostic diagnostic = {
        .severity = severity,
        .number = id,
        .id = arena_printf(&ctx->memory, "SCL-%04u", id),
        .name = clean_copy(ctx, place.name),
        .line = place.line,
        .column = place.column,
        .message = clean_copy(ctx, message),
        .text = text_string(&out),
    };
    VECTOR_PUSH(&ctx->memory, &ctx->diagnostics, diagnostic);
    ctx->error_count += severity == SCL_SEVERITY_ERROR;
}

void diag_report(context *ctx, scl_severity severity, diagnostic_id id, source_location location,
                 const char *format, va_list arguments)
{
    if (severity == SCL_SEVERITY_WARNING && ctx->options.warnings_are_errors &&
        !ctx->options.no_warnings)
        severity = SCL_SEVERITY_ERROR;
    ctx->dropped_last_diagnostic =
        severity == SCL_SEVERITY_WARNING &&
        (ctx->options.no_warnings || ctx->diagnostics.count - ctx->error_count >= LIMIT_MESSAGES);
    if (ctx->dropped_last_diagnostic)
        return;
    if (ctx->error_count >= LIMIT_MESSAGES) {
        record(ctx, SCL_SEVERITY_ERROR, DIAG_TOO_MANY_MESSAGES, 0, "too many errors; stopping");
        diag_stop(ctx);
    }
    text_buffer message = {.memory = &ctx->memory};
    text_vprintf(&message, format, arguments);
    record(ctx, severity, id, location, text_string(&message));
}

void diag_error(context *ctx, diagnostic_id id, source_location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_report(ctx, SCL_SEVERITY_ERROR, id, location, format, arguments);
    va_end(arguments);
}

void diag_warning(context *ctx, diagnostic_id id, source_location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_report(ctx, SCL_SEVERITY_WARNING, id, location, format, arguments);
    va_end(arguments);
}

void diag_note_elsewhere(context *ctx, context *other, source_location location, const char *note)
{
    if (ctx->dropped_last_diagnostic || ctx->diagnostics.count == 0)
        return;
    text_buffer out = {.memory = &ctx->memory};
    text_append_string(&out, VECTOR_LAST(&ctx->diagnostics)->text);
    if (location || other != ctx) {
        source_place place = context_locate(other, location);
        append_note(&out, &place, note);
    } else {
        text_append_string(&out, "\n      note: ");
        append_clean(&out, note);
    }
    VECTOR_LAST(&ctx->diagnostics)->text = text_string(&out);
}

void diag_note(context *ctx, source_location location, const char *format, ...)
{
    if (ctx->dropped_last_diagnostic)
        return;
    text_buffer note = {.memory = &ctx->memory};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&note, format, arguments);
    va_end(arguments);
    diag_note_elsewhere(ctx, ctx, location, text_string(&note));
}

void diag_stop(context *ctx)
{
    longjmp(*ctx->memory.escape, ESCAPE_REPORTED);
}

void diag_fatal(context *ctx, diagnostic_id id, source_location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_report(ctx, SCL_SEVERITY_ERROR, id, location, format, arguments);
    va_end(arguments);
    diag_stop(ctx);
}

void diag_limit(context *ctx, source_location location, const char *what, uint32_t limit)
{
    diag_fatal(ctx, DIAG_LIMIT, location, "too many %s (the limit is %u)", what, limit);
}
