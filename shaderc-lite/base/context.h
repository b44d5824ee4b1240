/* What one compile carries everywhere: its memory, its options and its diagnostics. */
#ifndef BASE_CONTEXT_H
#define BASE_CONTEXT_H

#include "base/arena.h"
#include "base/options.h"
#include "base/text.h"

/* A place in the shader. Only its front end knows what the number means; 0 is no place. */
typedef uint32_t source_location;

typedef struct source_place {
    const char *name;
    uint32_t line;
    uint32_t column;       /* in bytes of `line_text`, from 1 */
    uint32_t length;       /* of what to underline, in bytes */
    const char *line_text; /* without its newline; may be NULL */
    uint32_t line_length;
    /* The macro use or #include that this place came through, or 0, and the note to show there. */
    source_location parent;
    const char *parent_note;
} source_place;

/* Fills a zeroed place. It is called only for a diagnostic, and with -g for each instruction. */
typedef void (*source_locator)(void *front_end, source_location location, source_place *place);

typedef struct source_text {
    const char *name; /* as the locator gives it */
    const char *text;
    size_t size;
} source_text;

typedef struct context {
    arena memory;
    arena scratch; /* freed when the front end returns, so not for what IR or the locator uses */
    /* A copy, so that the shader's own flags change nothing of the caller's. */
    options options;
    const char *name;
    text_buffer carried_flags; /* those that the shader gave itself */

    source_locator locate;
    void *front_end;
    VECTOR(source_text) sources;       /* with -g, the texts to embed; the shader's own first */
    VECTOR(const char *) dependencies; /* the files that were included */

    VECTOR(scl_diagnostic) diagnostics;
    uint32_t error_count;
    uint64_t steps;
    bool dropped_last_diagnostic; /* so its notes are dropped too */
} context;

/* The place always has a name; its line is 0 where there is none. */
source_place context_locate(const context *ctx, source_location location);

enum {
    STEPS_FOR_A_PART = 16 /* to make one instruction, or copy one part of a struct or array */
};

/* Counts work that no other limit bounds, so that a short shader cannot stall its host. A step is
 * a few nanoseconds, and `task` completes "steps to". */
void context_spend(context *ctx, uint64_t steps, source_location location, const char *task);

/* Applies flags that the shader itself carries, and reports any that are wrong. */
void context_apply_flags(context *ctx, source_location location, const char *flags, size_t length);

#endif
