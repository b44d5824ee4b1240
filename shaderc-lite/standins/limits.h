/* The values that a caller gives to GLSL's gl_Max constants. They reach the shader as macros. */
#ifndef STANDINS_LIMITS_H
#define STANDINS_LIMITS_H

#include <shaderc-lite/scl.h>

enum {
#define LIMIT(name, usual) LIMIT_##name,
#include "limits.def"
#undef LIMIT
    GLSL_LIMIT_COUNT
};

typedef struct glsl_limits {
    bool given[GLSL_LIMIT_COUNT];
    int values[GLSL_LIMIT_COUNT];
} glsl_limits;

/* Reads pairs such as "MaxDrawBuffers 4". Returns NULL, or where it stopped. glslang's files of
 * limits have more names than these, so `skips_unknown` lets those by. */
const char *limits_read(glsl_limits *limits, const char *text, bool skips_unknown);
/* False when memory runs out. */
bool limits_define(const glsl_limits *limits, scl_options *options);

#endif
