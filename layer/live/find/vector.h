/* Arrays that grow. They use malloc, since the layer's own thread frees some. */
#ifndef LAYER_LIVE_FIND_VECTOR_H
#define LAYER_LIVE_FIND_VECTOR_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

/* All zero is an empty one. */
#define VECTOR(type)       \
    struct {               \
        type *items;       \
        uint32_t count;    \
        uint32_t capacity; \
    }

/* Adds `more` items with no values, and gives the first; NULL when memory runs out. */
#define VECTOR_EXTEND(vector, more)                                                                \
    ((vector).capacity - (vector).count > (more) ||                                                \
             ((vector).items = vector_grow((vector).items, sizeof *(vector).items,                 \
                                           (uint64_t)(vector).count + (more), &(vector).capacity), \
              (vector).capacity - (vector).count > (more))                                         \
         ? ((vector).count += (more), (vector).items + (vector).count - (more))                    \
         : NULL)

/* Leaves all as it was if it cannot make room for more than `count` items. */
static inline void *vector_grow(void *items, size_t item_size, uint64_t count, uint32_t *capacity)
{
    uint64_t wanted = 2 * count + 8;
    void *larger =
        wanted * item_size < INT32_MAX ? realloc(items, (size_t)wanted * item_size) : NULL;
    if (!larger)
        return items;
    *capacity = (uint32_t)wanted;
    return larger;
}

#endif
