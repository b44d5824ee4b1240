/* Telling from its bytes what a shader is. */
#ifndef API_INPUT_H
#define API_INPUT_H

#include "base/context.h"

typedef struct input {
    scl_language language;
    const char *bytes; /* text is decoded, and has lost any header */
    size_t size;
    scl_stage stage; /* that an early Vulkan header names */
    bool has_header;
    const char *foreign; /* what it is, if we cannot compile it */
} input;

input input_identify(arena *memory, const void *code, size_t size);
/* For text that did not compile as GLSL: what it looks like instead, or NULL. */
const char *input_other_language(const char *text);

#endif
