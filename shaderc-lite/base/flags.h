/* Reading flags. One table serves the command, the library, pragmas and trailers. */
#ifndef BASE_FLAGS_H
#define BASE_FLAGS_H

#include "base/options.h"

typedef enum option_origin {
    FROM_CALLER,
    FROM_SHADER, /* may name no file, and may not change what kind of output is made */
} option_origin;

/* These return NULL, or what is wrong. */
const char *options_parse(options *settings, arena *memory, option_origin origin, const char *flags,
                          size_t length);
const char *options_parse_words(options *settings, arena *memory, option_origin origin,
                                const char *const *words, size_t count, size_t *taken);

#endif
