/* What the C compiler cannot know: which paths are common. */
#ifndef BASE_HINTS_H
#define BASE_HINTS_H

#define RARELY(condition) __builtin_expect(!!(condition), 0)

/* For the few small functions that most of a compile passes through. */
#define ALWAYS_INLINE inline __attribute__((always_inline))
/* Keeps its locals out of a recursive frame, or out of a short path that is often taken. */
#define NOT_INLINED __attribute__((noinline))

/* Called only on the way to a diagnostic. */
#define COLD __attribute__((cold))

#endif
