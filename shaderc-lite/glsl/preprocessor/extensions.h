/* The GLSL extensions that the compiler has, and sets of them. */
#ifndef GLSL_PREPROCESSOR_EXTENSIONS_H
#define GLSL_PREPROCESSOR_EXTENSIONS_H

#include <stdbool.h>
#include <stdint.h>

/* Each is named as in GLSL, without "GL_". */
typedef enum glsl_extension {
    NO_EXTENSION,
#define EXTENSION(name, desktop, es) name,
#define IMPLIES(name, implied)
#include "glsl/preprocessor/extensions.def"
#undef EXTENSION
#undef IMPLIES
    EXTENSION_COUNT
} glsl_extension;

typedef struct extension_set {
    uint64_t bits[(EXTENSION_COUNT + 63) / 64];
} extension_set;

static inline bool extension_set_has(const extension_set *set, glsl_extension extension)
{
    return (set->bits[extension / 64] >> (extension % 64)) & 1;
}

/* "GL_EXT_multiview" */
const char *extension_name(glsl_extension extension);

#endif
