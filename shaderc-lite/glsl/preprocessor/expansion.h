/* Reading tokens, with macros expanded or not. */
#ifndef GLSL_PREPROCESSOR_EXPANSION_H
#define GLSL_PREPROCESSOR_EXPANSION_H

#include "glsl/preprocessor/state.h"

/* Both give raw tokens, and obey the directives on the way. In a directive they stop at its end. */
token next_unexpanded(preprocessor *pp);
token next_expanded(preprocessor *pp);

/* Emits pending tokens until one needs more than that, and leaves that one unread. */
void emit_plain_pending(preprocessor *pp);
/* For a macro's name that was just read from the file, with nothing pending. Emits its expansion as
 * emit_plain_pending does, and leaves the rest pending. */
void emit_macro(preprocessor *pp, token name);
/* Forgets what is left of the expansions in a directive. */
void drop_pending(preprocessor *pp);

#endif
