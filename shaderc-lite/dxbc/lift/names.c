/* Names for the variables of a translated shader. */
#include "dxbc/lift/names.h"

size_t plain_length(const char *name)
{
    const char *next = name;
    while (next && *next >= ' ' && *next <= '~')
        next++;
    return next && !*next ? (size_t)(next - name) : 0;
}

const char *numbered_text(arena *memory, const char *prefix, size_t prefix_length, uint32_t number)
{
    size_t length = prefix_length + 1;
    for (uint32_t rest = number / 10; rest; rest /= 10)
        length++;
    char *name = memcpy(arena_allocate(memory, length + 1), prefix, prefix_length);
    name[length] = 0;
    for (; length > prefix_length; number /= 10)
        name[--length] = (char)('0' + number % 10);
    return name;
}
