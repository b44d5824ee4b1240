/* Searching pNext chains, and changing copies of them. */
#ifndef LAYER_BASE_CHAIN_H
#define LAYER_BASE_CHAIN_H

#include "pool.h"

const void *chain_find(const void *chain, VkStructureType type);

/* Replaces the chain at `*head`, as far as `last`, by copies, and returns the copy of `last`, which
 * the caller may change. NULL without memory. */
void *chain_copy_through(pool *memory, const void **head, const void *last, size_t last_size);
/* The same, but leaves `last` out. */
VkResult chain_remove(pool *memory, const void **head, const void *last);

#endif
