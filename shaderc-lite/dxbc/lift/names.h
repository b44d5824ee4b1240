/* Names for the variables of a translated shader. */
#ifndef DXBC_NAMES_H
#define DXBC_NAMES_H

#include "base/arena.h"

#include <stdbool.h>

/* The length of a name from the container if it is printable ASCII, and so fit for SPIR-V and for
 * reflection; otherwise, or for NULL, 0. */
size_t plain_length(const char *name);
const char *numbered_text(arena *memory, const char *prefix, size_t prefix_length, uint32_t number);

/* "t" and 3 give "t3". Every shader needs several, and printf would take longer than the rest. */
static inline const char *numbered_name(arena *memory, const char *prefix, uint32_t number)
{
    return numbered_text(memory, prefix, strlen(prefix), number);
}

#endif
