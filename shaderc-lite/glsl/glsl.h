/* The GLSL front end. It reports its faults to the context, and may end the compile. */
#ifndef GLSL_GLSL_H
#define GLSL_GLSL_H

#include "base/context.h"

struct ir_module;

/* `text` has been through source_decode. The stage is that of a pragma, else of the options. */
void glsl_translate(context *ctx, const char *text, size_t size, struct ir_module *module);

#endif
