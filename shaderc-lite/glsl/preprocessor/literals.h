/* The values of numbers and strings. */
#ifndef GLSL_PREPROCESSOR_LITERALS_H
#define GLSL_PREPROCESSOR_LITERALS_H

#include "glsl/preprocessor/state.h"

/* Gives the kind of a RAW_NUMBER and stores its bits, or reports it and gives TOKEN_END. */
token_kind literal_number(preprocessor *pp, token raw, uint64_t *bits);
/* Gives a RAW_NUMBER's or RAW_STRING's name its value, so that each spelling is converted once.
 * Returns false for a faulty number. */
bool literal_convert(preprocessor *pp, token raw);

#endif
