/* Interned names, and which of them are keywords. */
#ifndef GLSL_PREPROCESSOR_NAMES_H
#define GLSL_PREPROCESSOR_NAMES_H

#include "glsl/preprocessor/name_hash.h"
#include "glsl/preprocessor/state.h"

void names_init(preprocessor *pp, size_t source_size);
/* Decides again which words are keywords, after a change of extensions or of dialect. */
void names_reclassify(preprocessor *pp);

/* The text is as name_hash needs it. `kind` is TOKEN_IDENTIFIER or a raw kind. */
name_id names_intern(preprocessor *pp, const char *text, size_t length, uint32_t kind);
/* The same, for a word or number of one piece whose first slot holds no name. */
name_id names_add_short(preprocessor *pp, name_piece piece, size_t length, uint32_t kind);

/* As names_intern, for a word or number of the current file. Most are short, and in the first slot
 * that is tried. */
static ALWAYS_INLINE name_id names_intern_word(preprocessor *pp, const char *text, size_t length,
                                               uint32_t kind)
{
    if (length < PIECE_BYTES) {
        name_piece piece = last_piece(text, length);
        name_id id = pp->name_slots.items[piece_hash(piece) >> pp->slot_shift];
        if (same_piece(whole_piece(pp->source.names.items[id].text), piece))
            return id;
        if (id == 0)
            return names_add_short(pp, piece, length, kind);
    }
    pp->input.cursor = text;
    return names_intern(pp, text, length, kind);
}

#endif
