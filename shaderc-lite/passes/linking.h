/* What the passes that link stages share: comparing declarations, and reporting both. */
#ifndef PASSES_LINKING_H
#define PASSES_LINKING_H

#include "base/diagnostics.h"
#include "ir/resources.h"

/* A variable or member of some stage. */
typedef struct declaration {
    ir_module *module;
    const char *name;
    ir_type type;
    source_location location;
} declaration;

static inline bool is_opengl(const ir_module *module)
{
    return module->glsl_version && module->ctx->options.dialect == DIALECT_OPENGL;
}

/* The name that stages match a variable by: a block's own, else the variable's. */
const char *link_name(const ir_module *module, const ir_variable *variable);
declaration declaration_of(ir_module *module, const ir_variable *variable);

/* With `any_length`, the outermost arrays may differ in length. Reports a mismatch. */
bool link_check_types(const declaration *first, const declaration *second, bool any_length);

/* "'NAME' WHAT in the X and Y stages", at the second, with a note at the first. */
void link_report(diagnostic_id id, const declaration *first, const declaration *second,
                 const char *what);

#endif
