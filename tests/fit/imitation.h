/* Modules that look like a runtime's, for tests that have no runtime. */
#ifndef TESTS_FIT_IMITATION_H
#define TESTS_FIT_IMITATION_H

#include "runtimes/runtimes.h"

typedef struct imitation {
    uint32_t *words;
    size_t count; /* 0 if the text does not compile */
    void *source; /* the container, if the text is a listing */
    size_t source_size;
    bool is_damaged;
} imitation;

/* Compiles GLSL, which names its stage in a pragma, or a listing, and gives it `name` as an
 * OpString.
 */
imitation imitate(const char *name, const char *text, size_t size);
/* A copy with that many words changed, in the module and in its source. */
imitation imitation_damage(const imitation *original, uint32_t seed, unsigned changes);
void imitation_free(imitation *module);

#endif
