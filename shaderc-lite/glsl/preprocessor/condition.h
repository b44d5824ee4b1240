/* The integer expressions of #if, #elif and #line. */
#ifndef GLSL_PREPROCESSOR_CONDITION_H
#define GLSL_PREPROCESSOR_CONDITION_H

#include "glsl/preprocessor/state.h"

/* `next` holds the first token, and is left holding the one after the expression. After a fault,
 * which it reports, it returns false. */
bool condition_evaluate(preprocessor *pp, token *next, int64_t *value);

#endif
