/* The directives that choose the language: #version, #extension and #pragma. */
#ifndef GLSL_PREPROCESSOR_LANGUAGE_H
#define GLSL_PREPROCESSOR_LANGUAGE_H

#include "glsl/preprocessor/state.h"

/* Reads the start of the shader as far as its #version, and settles the version. */
void language_read_version(preprocessor *pp);
/* These read the rest of their directive, up to a fault. */
void language_run_extension(preprocessor *pp, source_location hash);
void language_run_pragma(preprocessor *pp, source_location hash);

/* Whether the name is that of an extension that this version may use. */
bool language_offers_extension(preprocessor *pp, token name);
bool language_has_enabled(const preprocessor *pp, const char *extension);

/* Forgets the version and the extensions. */
void language_begin_object(preprocessor *pp);

#endif
