/* Lowering: from the typed tree to the IR. Only the functions that main reaches are lowered. */
#ifndef GLSL_LOWER_LOWER_H
#define GLSL_LOWER_LOWER_H

#include "glsl/unit.h"

typedef struct lowering lowering;

void lower_shader(glsl_unit *unit, const checked_shader *shader);

/* The checker folds constants through one of its own, which is never inside a function. */
lowering *new_lowering(glsl_unit *unit, const checked_shader *shader);
/* The result is neither a constant nor a specialised value if SPIR-V can only compute it. */
ir_value lower_constant(lowering *l, const expression *source);
/* Lays out its block, once, and so gives its type a stride. */
void define_reference(lowering *l, reference_block *reference);
/* Of a sized array, as an int. */
ir_value lower_array_length(lowering *l, const glsl_type *array);

#endif
