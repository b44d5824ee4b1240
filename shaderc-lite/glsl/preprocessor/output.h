/* Preprocessed tokens as text, for -E. */
#ifndef GLSL_PREPROCESSOR_OUTPUT_H
#define GLSL_PREPROCESSOR_OUTPUT_H

#include "glsl/preprocessor/state.h"

void output_tokens(preprocessor *pp, text_buffer *out);

#endif
