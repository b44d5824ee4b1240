/* Names for the variables of a translated shader. */
#include "dxbc/lift/names.h"

bool is_plain_name(const char *name)
{
    const char *next = name;
    while (*next >= ' ' && *next <= '~')
        next++;
    return next != name && !*next;
}

const char *numbered_name(arena *memory, const char *prefix, uint32_t number)
{
    size_t prefix_length = strlen(prefix);
    size_t length = prefix_length + 1;
    for (uint32_t rest = number / 10; rest; rest /= 10)
        length++;
    char *name = arena_allocate(memory, length + 1);
    memcpy(name, prefix, prefix_length + 1);
    name[length] = 0;
    for (; length > prefix_length; number /= 10)
        name[--length] = (char)('0' + number % 10);
    return name;
}
