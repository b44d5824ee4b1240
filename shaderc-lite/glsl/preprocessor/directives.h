/* Lines that start with '#'. */
#ifndef GLSL_PREPROCESSOR_DIRECTIVES_H
#define GLSL_PREPROCESSOR_DIRECTIVES_H

#include "glsl/preprocessor/state.h"

/* Obeys the directive whose '#' was just read, and skips any text that it excludes. */
void directive_run(preprocessor *pp, source_location hash);
/* At the end of a file, goes back to the one that included it; false if there is none. */
bool directive_leave_file(preprocessor *pp);

/* Reports that `found` is not what the directive needs, and returns false. */
bool directive_expected(preprocessor *pp, token found, const char *expected);
/* Reports anything that is left on the line. */
void directive_end(preprocessor *pp);

#endif
