/* Memory that is freed all at once. */
#include "base/arena.h"

#include "base/limits.h"

#include <stdlib.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ARENA_CHECKED 1
#endif
#endif
#if defined(__SANITIZE_ADDRESS__)
#define ARENA_CHECKED 1
#endif

/* An allocation of this size or more has a block to itself, so a vector can give it back. Under
 * AddressSanitizer all do, which shows it each overrun and each pointer kept across a push. */
#ifdef ARENA_CHECKED
enum {
    OWN_BLOCK_SIZE = 0
};
#else
enum {
    OWN_BLOCK_SIZE = 32 << 10
};
#endif

enum {
    LARGE_BYTES = 256 << 10,
};

struct arena_block {
    _Alignas(8) arena_block *next;
    arena_block *previous;
    size_t size;
};

void *allocator_allocate(const scl_allocator *allocator, size_t size)
{
    return allocator && allocator->allocate ? allocator->allocate(allocator->user, size)
                                            : malloc(size);
}

void allocator_release(const scl_allocator *allocator, void *memory)
{
    if (allocator && allocator->allocate)
        allocator->release(allocator->user, memory);
    else
        free(memory);
}

void arena_init(arena *memory, const scl_allocator *allocator, size_t first_block_size)
{
    *memory = (arena){.next_block_size = first_block_size, .owner = memory};
    if (allocator)
        memory->allocator = *allocator;
}

/* What is left of malloc's last block is never touched, so it costs nothing. A few large blocks are
 * also what malloc keeps best from one compile to the next. */
static void plan_next_block(arena *memory)
{
    if (memory->next_block_size < LARGE_BYTES)
        memory->next_block_size *= memory->owner->allocator.allocate ? 2 : 4;
}

void arena_init_in(arena *memory, const scl_allocator *allocator, void *block, size_t size)
{
    arena_init(memory, allocator, size);
    memory->cursor = block;
    memory->available = OWN_BLOCK_SIZE ? size : 0;
    plan_next_block(memory);
}

void arena_init_beside(arena *memory, arena *owner, size_t first_block_size)
{
    *memory = (arena){.next_block_size = first_block_size, .owner = owner};
}

static void unlink_block(arena *memory, const arena_block *block)
{
    *(block->previous ? &block->previous->next : &memory->blocks) = block->next;
    if (block->next)
        block->next->previous = block->previous;
    memory->owner->total -= block->size;
}

static void *link_block(arena *memory, arena_block *block, size_t size)
{
    arena *owner = memory->owner;
    *block = (arena_block){.next = memory->blocks, .size = size};
    if (block->next)
        block->next->previous = block;
    memory->blocks = block;
    owner->total += size;
    return block + 1;
}

void arena_free(arena *memory)
{
    for (arena_block *block = memory->blocks, *next = NULL; block; block = next) {
        next = block->next;
        memory->owner->total -= block->size;
        allocator_release(&memory->owner->allocator, block);
    }
    memory->blocks = NULL;
    memory->available = 0;
}

static void *add_block(arena *memory, size_t size)
{
    arena *owner = memory->owner;
    if (size > LIMIT_MEMORY_BYTES - owner->total)
        longjmp(*owner->escape, ESCAPE_MEMORY_LIMIT);
    arena_block *block = allocator_allocate(&owner->allocator, sizeof *block + size);
    if (!block)
        longjmp(*owner->escape, ESCAPE_OUT_OF_MEMORY);
    return link_block(memory, block, size);
}

/* realloc can move a large block without holding two copies. NULL if that is not to be had. */
static void *resize_block(arena *memory, arena_block *block, size_t size)
{
    if (memory->owner->allocator.allocate || size > LIMIT_MEMORY_BYTES - memory->owner->total)
        return NULL;
    unlink_block(memory, block);
    arena_block *resized = realloc(block, sizeof *block + size);
    if (resized)
        return link_block(memory, resized, size);
    link_block(memory, block, block->size);
    return NULL;
}

static bool needs_own_block(size_t size)
{
    return size + 1 > OWN_BLOCK_SIZE || size == SIZE_MAX;
}

void *arena_allocate_slowly(arena *memory, size_t size)
{
    if (needs_own_block(size))
        return add_block(memory, size);
    size_t rounded = (size + 7) & ~(size_t)7;
    size_t block_size = memory->next_block_size > rounded ? memory->next_block_size : rounded;
    char *result = add_block(memory, block_size);
    memory->cursor = result + rounded;
    memory->available = block_size - rounded;
    plan_next_block(memory);
    return result;
}

void *arena_copy(arena *memory, const void *data, size_t size)
{
    void *copy = arena_allocate(memory, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_string(arena *memory, const char *text, size_t length)
{
    char *copy = arena_allocate(memory, length + 1);
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

static void *allocate_releasable(arena *memory, size_t size)
{
    return needs_own_block(size) ? add_block(memory, size) : arena_allocate(memory, size);
}

void vector_release(arena *memory, void *items, uint32_t capacity, size_t item_size)
{
    if (capacity == 0 || !needs_own_block(capacity * item_size))
        return;
    unlink_block(memory, (arena_block *)items - 1);
    allocator_release(&memory->owner->allocator, (arena_block *)items - 1);
}

static NOT_INLINED void *move_vector(arena *memory, void *items, uint32_t count, uint32_t *capacity,
                                     size_t extra, size_t item_size)
{
    if (extra > LIMIT_MEMORY_BYTES)
        longjmp(*memory->owner->escape, ESCAPE_MEMORY_LIMIT);
    uint64_t wanted = (uint64_t)count + extra;
    /* A large vector grows by a quarter, since its unused part is much of a compile's memory. */
    bool is_large = (uint64_t)*capacity * item_size >= LARGE_BYTES;
    uint64_t least = (uint64_t)*capacity + (is_large ? *capacity / 4 : *capacity);
    if (wanted < least)
        wanted = least;
    if (wanted * item_size > LIMIT_MEMORY_BYTES)
        longjmp(*memory->owner->escape, ESCAPE_MEMORY_LIMIT);

    size_t size = (size_t)wanted * item_size;
    void *grown = is_large ? resize_block(memory, (arena_block *)items - 1, size) : NULL;
    if (!grown) {
        grown = allocate_releasable(memory, size);
        if (count)
            memcpy(grown, items, count * item_size);
        vector_release(memory, items, *capacity, item_size);
    }
    *capacity = (uint32_t)wanted;
    return grown;
}

void *vector_grow(arena *memory, void *items, uint32_t count, uint32_t *capacity, size_t extra,
                  size_t item_size)
{
    /* Most vectors grow once, from nothing to a small size. */
    size_t fewest = item_size <= sizeof(void *) ? 16 : 4;
    uint64_t wanted = extra > fewest ? extra : fewest;
    if (count | *capacity || wanted > OWN_BLOCK_SIZE || wanted * item_size >= OWN_BLOCK_SIZE)
        return move_vector(memory, items, count, capacity, extra, item_size);
    *capacity = (uint32_t)wanted;
    return arena_allocate(memory, (size_t)wanted * item_size);
}

void *vector_of_zeros(arena *memory, uint32_t *capacity, uint32_t count, size_t item_size)
{
    *capacity = count;
    bool is_huge = count > LIMIT_MEMORY_BYTES / item_size;
    size_t size = is_huge ? SIZE_MAX : count * item_size;
    return memset(allocate_releasable(memory, size), 0, size);
}
