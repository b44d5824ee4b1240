/* What glslc and glslang can put at the top of GLSL: another #version, and lines after it. */
#ifndef CLI_PRELUDE_H
#define CLI_PRELUDE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct prelude {
    int version;       /* 0 keeps the shader's own */
    int profile;       /* numbered as shaderc does: none, core, compatibility, es */
    const char *lines; /* may be NULL */
} prelude;

/* Reads such as "450core" or "310es". */
bool prelude_read_version(const char *text, int *version, int *profile);

static inline bool prelude_is_empty(const prelude *top)
{
    return !top->version && !top->lines;
}

/* Returns text to free, whose own lines keep their numbers; NULL when memory runs out. */
char *prelude_apply(const prelude *top, const char *text, size_t *size);

#endif
