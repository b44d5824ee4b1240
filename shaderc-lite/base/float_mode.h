/* Folding must not depend on the caller's rounding or flushing, nor trap, nor leave flags behind.
 */
#ifndef BASE_FLOAT_MODE_H
#define BASE_FLOAT_MODE_H

#include <fenv.h>
#include <stdbool.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

typedef struct float_mode {
    bool is_whole;
    fenv_t whole;
    unsigned sse;
} float_mode;

/* Sets the default mode. The whole environment takes a fortieth of a typical compile to change, and
 * on x86-64 only its rounding direction and the SSE unit's register can matter. */
static inline void float_mode_enter(float_mode *callers)
{
#ifdef __x86_64__
    callers->is_whole = fegetround() != FE_TONEAREST;
    if (!callers->is_whole) {
        callers->sse = _mm_getcsr();
        _mm_setcsr(_MM_MASK_MASK);
        return;
    }
#endif
    fegetenv(&callers->whole);
    fesetenv(FE_DFL_ENV);
}

static inline void float_mode_leave(const float_mode *callers)
{
#ifdef __x86_64__
    if (!callers->is_whole) {
        _mm_setcsr(callers->sse);
        return;
    }
#endif
    fesetenv(&callers->whole);
}

#endif
