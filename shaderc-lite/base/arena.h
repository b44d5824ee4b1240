/* Memory that is freed all at once. Allocation never returns NULL: it jumps to `escape`. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/hints.h"

#include <setjmp.h>
#include <shaderc-lite/scl.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* What setjmp returns at `escape`. */
typedef enum escape_reason {
    ESCAPE_NONE,
    ESCAPE_REPORTED, /* a diagnostic says why */
    ESCAPE_OUT_OF_MEMORY,
    ESCAPE_MEMORY_LIMIT,
} escape_reason;

typedef struct arena_block arena_block;

typedef struct arena {
    char *cursor;
    size_t available;
    arena_block *blocks;
    size_t next_block_size;
    /* The arena whose fields below apply: this one, unless it was made beside another. */
    struct arena *owner;
    size_t total;
    scl_allocator allocator;
    jmp_buf *escape;
} arena;

/* `allocator` may be NULL, or have NULL functions, for malloc. */
void arena_init(arena *memory, const scl_allocator *allocator, size_t first_block_size);
/* The same, with a first block that the caller frees. It and its size are aligned to 8 bytes. */
void arena_init_in(arena *memory, const scl_allocator *allocator, void *block, size_t size);
/* For memory that can be freed before `owner` is. It shares its allocator, limit and escape. */
void arena_init_beside(arena *memory, arena *owner, size_t first_block_size);
/* Leaves it empty. */
void arena_free(arena *memory);
void *arena_allocate_slowly(arena *memory, size_t size);

void *allocator_allocate(const scl_allocator *allocator, size_t size);
void allocator_release(const scl_allocator *allocator, void *memory);

/* Uninitialised, and aligned to 8 bytes. */
static inline void *arena_allocate(arena *memory, size_t size)
{
    if (RARELY(size >= memory->available))
        return arena_allocate_slowly(memory, size);
    size_t rounded = (size + 7) & ~(size_t)7;
    char *result = memory->cursor;
    memory->cursor += rounded;
    memory->available -= rounded;
    return result;
}

static inline void *arena_allocate_array(arena *memory, size_t count, size_t element_size)
{
    size_t size = 0;
    if (__builtin_mul_overflow(count, element_size, &size))
        size = SIZE_MAX;
    return arena_allocate(memory, size);
}

static inline void *arena_allocate_zeroed(arena *memory, size_t count, size_t element_size)
{
    void *result = arena_allocate_array(memory, count, element_size);
    return memset(result, 0, count * element_size);
}

#define ARENA_NEW(memory, type) ((type *)arena_allocate_zeroed(memory, 1, sizeof(type)))
#define ARENA_ARRAY(memory, type, count) \
    ((type *)arena_allocate_zeroed(memory, count, sizeof(type)))
#define ARENA_RAW_ARRAY(memory, type, count) \
    ((type *)arena_allocate_array(memory, count, sizeof(type)))

void *arena_copy(arena *memory, const void *data, size_t size);
/* Adds a NUL. */
char *arena_string(arena *memory, const char *text, size_t length);

/* A growable array, empty when zeroed. Growing moves the items and may free the old ones, so no
 * pointer to an item may be kept across a push. A vector whose capacity is 0 only borrows its
 * items, and copies them when it first grows. */
#define VECTOR(type)       \
    struct {               \
        type *items;       \
        uint32_t count;    \
        uint32_t capacity; \
    }

void *vector_grow(arena *memory, void *items, uint32_t count, uint32_t *capacity, size_t extra,
                  size_t item_size);
void *vector_of_zeros(arena *memory, uint32_t *capacity, uint32_t count, size_t item_size);
void vector_release(arena *memory, void *items, uint32_t capacity, size_t item_size);

/* Makes room for `extra` more items. These macros evaluate `vector` more than once. */
#define VECTOR_RESERVE(memory, vector, extra)                                                    \
    (RARELY((uint64_t)(vector)->count + (extra) > (vector)->capacity)                            \
         ? (void)((vector)->items =                                                              \
                      vector_grow(memory, (vector)->items, (vector)->count, &(vector)->capacity, \
                                  extra, sizeof(__typeof__(*(vector)->items))))                  \
         : (void)0)

/* The same for an empty vector and less than 32 KiB, without a call. */
#define VECTOR_START(memory, vector, room)                                       \
    ((vector)->items = arena_allocate(memory, (room) * sizeof *(vector)->items), \
     (void)((vector)->capacity = (room)))

/* Adds one uninitialised item, and gives its address. */
#define VECTOR_ADD(memory, vector) \
    (VECTOR_RESERVE(memory, vector, 1), &(vector)->items[(vector)->count++])

/* The item is evaluated before the vector grows, so it may read the vector or push to it. */
#define VECTOR_PUSH(memory, vector, ...)                     \
    do {                                                     \
        __typeof__(*(vector)->items) pushed = (__VA_ARGS__); \
        *VECTOR_ADD(memory, vector) = pushed;                \
    } while (0)

/* Gives an empty vector `length` zeroed items; unlike an array's, its memory can be given back. */
#define VECTOR_FILL_ZEROS(memory, vector, length)                             \
    ((vector)->items = vector_of_zeros(memory, &(vector)->capacity, length,   \
                                       sizeof(__typeof__(*(vector)->items))), \
     (void)((vector)->count = (length)))

#define VECTOR_LAST(vector) (&(vector)->items[(vector)->count - 1])

/* Empties the vector, and gives a large one's memory back before the arena ends. */
#define VECTOR_RELEASE(memory, vector)                           \
    (vector_release(memory, (vector)->items, (vector)->capacity, \
                    sizeof(__typeof__(*(vector)->items))),       \
     (vector)->items = NULL, (vector)->count = (vector)->capacity = 0)

/* Declares `item` as a pointer to each item in turn. The loop must not grow the vector. */
#define FOR_EACH(item, vector)                                                            \
    for (__typeof__(*(vector)->items) *item = (vector)->items,                            \
                                      *item##_end = item ? item + (vector)->count : item; \
         item != item##_end; item++)

#endif
