/* Interned names, and which of them are keywords. */
#ifndef GLSL_PREPROCESSOR_NAMES_H
#define GLSL_PREPROCESSOR_NAMES_H

#include "glsl/preprocessor/name_hash.h"
#include "glsl/preprocessor/state.h"

enum {
    LONG_SEARCH = 8
};

void names_init(preprocessor *pp, size_t source_size);
name_id names_add(preprocessor *pp, const char *text, size_t length, uint32_t hash, uint32_t kind);
/* Decides again which words are keywords, after a change of extensions or of dialect. */
void names_reclassify(preprocessor *pp);

static inline bool same_bytes(const char *a, const char *b, size_t length)
{
    for (; length > 8; a += 8, b += 8, length -= 8)
        if (leading_bytes(a, 8) != leading_bytes(b, 8))
            return false;
    return leading_bytes(a, length) == leading_bytes(b, length);
}

/* The text is as name_hash needs it. `kind` is TOKEN_IDENTIFIER or a raw kind. */
static inline name_id names_intern(preprocessor *pp, const char *text, size_t length, uint32_t kind)
{
    uint32_t hash = name_hash(text, length);
    uint32_t mask = pp->name_slots.count - 1;
    for (uint32_t slot = hash;; slot++) {
        name_id id = pp->name_slots.items[slot & mask];
        if (!id)
            return names_add(pp, text, length, hash, kind);
        const glsl_name *name = &pp->source.names.items[id];
        if (name->hash == hash && name->length == length && same_bytes(name->text, text, length))
            return id;
        /* Only names that were picked to collide make such a long search. */
        if (slot - hash >= LONG_SEARCH)
            context_spend(pp->ctx, 1, location_of(pp, pp->input.cursor), "tell names apart");
    }
}

#endif
