/* The GLSL front end. It reports its faults to the context, and may end the compile. */
#ifndef GLSL_GLSL_H
#define GLSL_GLSL_H

#include "glsl/preprocessor/preprocessor.h"

struct ir_module;

/* The objects make one stage. It is that of a pragma, else of the options. */
void glsl_translate(context *ctx, const glsl_object *objects, size_t count,
                    struct ir_module *module);

#endif
