/* #include: finding, reading and entering a file. */
#ifndef GLSL_PREPROCESSOR_INCLUDES_H
#define GLSL_PREPROCESSOR_INCLUDES_H

#include "glsl/preprocessor/state.h"

/* Reads the rest of the directive. A file that cannot be had ends the compile. */
void include_run(preprocessor *pp);

#endif
