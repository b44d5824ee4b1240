/* What the public header's opaque types hold. */
#ifndef API_OBJECTS_H
#define API_OBJECTS_H

#include "ir/module.h"

struct scl_options {
    arena memory;
    options settings;
};

/* Everything that it points to is in the context's arena. */
struct scl_result {
    scl_status status;
    scl_language language;
    const char *glsl_text;
    _Atomic uint32_t other_owners; /* the objects of one stage share a result */
    context ctx;
    ir_module module;
    const uint32_t *words;
    size_t word_count;
    text_buffer output;
    bool has_output;
    const scl_reflection *reflection;
    /* Why the compile was cut short, if there was no memory left to say so in. */
    const scl_diagnostic *last_diagnostic;
};

#endif
