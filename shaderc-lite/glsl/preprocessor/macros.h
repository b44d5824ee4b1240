/* Defining macros. */
#ifndef GLSL_PREPROCESSOR_MACROS_H
#define GLSL_PREPROCESSOR_MACROS_H

#include "glsl/preprocessor/state.h"

/* These read the rest of their directive, up to a fault. */
void macro_define(preprocessor *pp);
void macro_undefine(preprocessor *pp);
/* Reads next the -D and -U flags that have not been read yet. */
void macro_apply_options(preprocessor *pp);

bool macro_is_defined(preprocessor *pp, token name);
/* Whether GLSL itself defines the name, and as what number. */
bool macro_is_predefined(preprocessor *pp, token name, uint32_t *value);

#endif
