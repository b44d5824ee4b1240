/* What the C compiler cannot know: which paths are common, and what is read next. */
#ifndef BASE_HINTS_H
#define BASE_HINTS_H

#include <stddef.h>

#define RARELY(condition) __builtin_expect(!!(condition), 0)

/* For the few small functions that most of a compile passes through. */
#define ALWAYS_INLINE inline __attribute__((always_inline))
/* Keeps its locals out of a recursive frame, or out of a short path that is often taken. */
#define NOT_INLINED __attribute__((noinline))

/* Called only on the way to a diagnostic. */
#define COLD __attribute__((cold))

/* Asks for the start of some memory that is about to be read, and is unlikely to be in the cache.
 */
static inline void prefetch_start(const void *bytes, size_t size)
{
    enum {
        CACHE_LINE_BYTES = 64,
        MOST_BYTES = 1536
    };
    for (size_t at = 0; at < size && at < MOST_BYTES; at += CACHE_LINE_BYTES)
        __builtin_prefetch((const char *)bytes + at);
}

#endif
