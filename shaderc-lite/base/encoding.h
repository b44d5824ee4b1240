/* Text as editors save it, made into the one form that the compiler reads. */
#ifndef BASE_ENCODING_H
#define BASE_ENCODING_H

#include "base/arena.h"

#include <stdbool.h>

enum {
    SOURCE_PADDING = 16 /* NULs after decoded text, so that a scanner may read whole words */
};

/* Replaces the text by a copy in UTF-8 with no byte order mark, no trailing NULs, and a line feed
 * for each line ending. UTF-16 is known by its mark, or by how it spells the first characters.
 * Nothing else in the compiler knows of encodings. */
void source_decode(arena *memory, const char **text, size_t *size);
/* For a look at text with no copy: drops only its mark and its trailing NULs. False for UTF-16. */
bool source_view(const char **text, size_t *size);

#endif
