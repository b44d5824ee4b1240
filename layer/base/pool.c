/* Memory from a program's allocation callbacks, freed all at once. */
#include "pool.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ALIGNMENT = 16
};

typedef struct pool_block {
    struct pool_block *next;
    alignas(ALIGNMENT) char bytes[];
} pool_block;

pool pool_make(const VkAllocationCallbacks *callbacks, VkSystemAllocationScope scope)
{
    return (pool){.callbacks = callbacks ? *callbacks : (VkAllocationCallbacks){0}, .scope = scope};
}

void *pool_source_allocate(void *user, size_t size)
{
    pool *memory = user;
    const VkAllocationCallbacks *callbacks = &memory->callbacks;
    void *bytes = callbacks->pfnAllocation ? callbacks->pfnAllocation(callbacks->pUserData, size,
                                                                      ALIGNMENT, memory->scope)
                                           : malloc(size);
    if (!bytes)
        memory->ran_out = true;
    return bytes;
}

void pool_source_release(void *user, void *bytes)
{
    const pool *memory = user;
    if (memory->callbacks.pfnAllocation)
        memory->callbacks.pfnFree(memory->callbacks.pUserData, bytes);
    else
        free(bytes);
}

void pool_release(pool *memory)
{
    pool doomed = *memory;
    memory->blocks = NULL;
    for (pool_block *block = doomed.blocks, *next; block; block = next) {
        next = block->next;
        pool_source_release(&doomed, block);
    }
}

static char *add_block(pool *memory, size_t size)
{
    if (size > SIZE_MAX / 2)
        return NULL;
    pool_block *block = pool_source_allocate(memory, sizeof *block + size + 1);
    if (!block)
        return NULL;
    block->next = memory->blocks;
    block->bytes[size] = '\0';
    memory->blocks = block;
    return block->bytes;
}

void *pool_allocate(pool *memory, size_t count, size_t size)
{
    size_t total;
    char *bytes = __builtin_mul_overflow(count, size, &total) ? NULL : add_block(memory, total);
    return bytes ? memset(bytes, 0, total) : NULL;
}

void *pool_copy(pool *memory, const void *bytes, size_t size)
{
    char *copy = add_block(memory, size);
    return copy && size ? memcpy(copy, bytes, size) : copy;
}

char *pool_copy_string(pool *memory, const char *text)
{
    return text ? pool_copy(memory, text, strlen(text)) : NULL;
}

char *pool_printf(pool *memory, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = length < 0 ? NULL : add_block(memory, (size_t)length);
    if (!text)
        return NULL;
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}
