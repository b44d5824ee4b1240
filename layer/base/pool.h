/* Memory from a program's allocation callbacks, freed all at once. */
#ifndef LAYER_BASE_POOL_H
#define LAYER_BASE_POOL_H

#include "vulkan_api.h"

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define POOL_NEW(memory, type, count) ((type *)pool_allocate(memory, count, sizeof(type)))

typedef struct pool {
    VkAllocationCallbacks callbacks; /* all NULL for malloc */
    VkSystemAllocationScope scope;
    struct pool_block *blocks;
    bool ran_out;
} pool;

/* `callbacks` may be NULL. */
pool pool_make(const VkAllocationCallbacks *callbacks, VkSystemAllocationScope scope);
/* The pool may itself lie in memory that it gave. */
void pool_release(pool *memory);

/* Each returns NULL when memory runs out. New memory is zeroed, and a zero byte follows a copy. */
void *pool_allocate(pool *memory, size_t count, size_t size);
void *pool_copy(pool *memory, const void *bytes, size_t size);
/* NULL for NULL, too. */
char *pool_copy_string(pool *memory, const char *text);
char *pool_printf(pool *memory, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The pool's source of memory, for the compiler, which frees what it takes. `user` is the pool. */
void *pool_source_allocate(void *user, size_t size);
void pool_source_release(void *user, void *bytes);

#endif
