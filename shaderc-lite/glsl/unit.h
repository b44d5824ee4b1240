/* One shader's language, types and diagnostics. Each phase keeps the rest of its state itself. */
#ifndef GLSL_UNIT_H
#define GLSL_UNIT_H

#include "base/diagnostics.h"
#include "base/limits.h"
#include "glsl/language.h"
#include "glsl/tree.h"
#include "ir/layout.h"

enum {
#define DIAGNOSTIC(name, number, summary) name = (number),
#include "glsl/diagnostics.def"
#undef DIAGNOSTIC
};

/* After a syntax error `next` rests on the end, until it goes back to `resume`. */
typedef struct token_cursor {
    const token *next;
    const token *resume;
} token_cursor;

struct glsl_unit {
    context *ctx;
    arena *memory; /* ends with the front end, so what the IR keeps is in the module's */
    ir_module *module;
    glsl_source *source;
    uint32_t version;
    bool is_es;
    bool is_strict;             /* --dialect=opengl */
    uint32_t stage;             /* as a set */
    const token_cursor *cursor; /* the parser's, which says what extensions are in force */

    /* The gates that have been found open by the version alone, so that nothing is to be said. */
    bool opened[GATE_COUNT];

    type_table types;
    uint32_t names_compared; /* for suggestions */
};

static inline const char *name_text(const glsl_unit *unit, name_id name)
{
    return unit->source->names.items[name].text;
}

static inline glsl_word name_word(const glsl_unit *unit, name_id name)
{
    return (glsl_word)unit->source->names.items[name].word;
}

static inline bool in_stage(const glsl_unit *unit, uint32_t stages)
{
    return (unit->stage & stages) != 0;
}

static inline bool is_lost(const glsl_unit *unit)
{
    return unit->cursor->resume != NULL;
}

static inline const token *current_token(const glsl_unit *unit)
{
    return is_lost(unit) ? unit->cursor->resume : unit->cursor->next;
}

/* ---- report.c ------------------------------------------------------------------------------- */

/* An error, unless a syntax error has left the parser lost. Returns whether it was reported. */
COLD bool report(glsl_unit *unit, diagnostic_id id, source_location location, const char *format,
                 ...) PRINTF_LIKE(4, 5);
/* For a fault that other compilers let pass: an error under --dialect=opengl, else a warning. */
COLD void report_or_warn(glsl_unit *unit, diagnostic_id id, source_location location,
                         const char *message);
COLD void report_redeclared(glsl_unit *unit, name_id name, source_location location,
                            source_location earlier);
/* "a vec3" or "an int" */
COLD const char *a_type(glsl_unit *unit, const glsl_type *type);

/* The search for the known name that a misspelt one most likely means. */
typedef struct suggestion {
    const char *wanted;
    const char *best;
    uint32_t distance;
} suggestion;

COLD void suggest(glsl_unit *unit, suggestion *search, const char *known);
/* "; did you mean 'name'?", or "". */
COLD const char *suggestion_text(glsl_unit *unit, const suggestion *search);

#endif
