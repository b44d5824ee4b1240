/* Names for the variables of a translated shader. */
#ifndef DXBC_NAMES_H
#define DXBC_NAMES_H

#include "base/arena.h"

#include <stdbool.h>

/* Whether a name from the container is printable ASCII, and so fit for SPIR-V and for reflection.
 */
bool is_plain_name(const char *name);
/* "t" and 3 give "t3". Every shader needs several, and printf would take longer than the rest. */
const char *numbered_name(arena *memory, const char *prefix, uint32_t number);

#endif
