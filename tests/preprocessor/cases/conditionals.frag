// === only the first true branch is read
#if 0
a
#elif 2 > 1
b
#elif 1 / 0
c
#else
d
#endif
// flags: -E
// prints: b

// === conditionals nest inside skipped text
#ifdef MISSING
  #if 1
a
  #else
b
  #endif
#else
c
#endif
// flags: -E
// prints: c

// === skipped text may hold anything
#if 0
don't "stop $ 09 # endif
#nonsense
#error no
#endif
a
// flags: -E
// prints: a

// === a comment hides a directive in skipped text, but may come before one
#if 0
/*
#endif
*/ // #endif
x /* y */ #endif
  /* z */ /* w */ # /* v */ else
a
#endif
// flags: -E
// prints: a

// === a continued line hides a directive in skipped text
#if 0
a \
#endif
#endif
b
// flags: -E
// prints: b

// === operators have C's precedence
#if 1 + 2 * 3 == 7 && (1 << 2 + 1) == 8 && (1 | 2 ^ 3 & 2) == 1 && 7 - 2 - 1 == 4 && 2 < 3 == 1
a
#endif
#if -7 / 2 == -3 && -7 % 2 == -1 && ~0 == -1 && !5 == 0 && -8 >> 1 == -4 && 0x10 == 020 && +1u
b
#endif
#if 0 && 1 || 2 >= 3 || 3 <= 2 || 1 != 1
c
#endif
// flags: -E
// prints: a b

// === overflow wraps
#if (1 << 63) / -1 < 0 && (1 << 63) % -1 == 0 && 1 << 64 == 0
a
#endif
// flags: -E
// prints: a

// === defined does not expand its operand, and may come from a macro
#define A B
#define HAS_A defined(A)
#if defined A && !defined(B) && HAS_A
a
#endif
// flags: -E
// prints: a

// === macros with arguments work in conditions
#define MAKE(major, minor) (major * 100 + minor)
#if MAKE(4, 50) == 450 && !MAKE
a
#endif
// flags: -E
// prints: a

// === division by zero matters only where it is evaluated
#if 0 && 1 / 0
#endif
#if 1 % 0
#endif
// refused: -E
// places: 3:7 SCL-2031

// === in ES, so does a name that is no macro
#version 300 es
#if defined(A) && A
#endif
#if B
#endif
// refused: -E
// places: 4:5 SCL-2031

// === a malformed condition is one fault
#if
#endif
#if (1 +
#endif
#if 1.5
#endif
#if 1 2
#endif
#if defined(
#endif
// refused: -E
// places: 1:4 SCL-2031, 3:9 SCL-2031, 5:5 SCL-2031, 7:7 SCL-2011, 9:13 SCL-2031

// === conditionals must balance
#endif
#if 1
#else
#elif 1
#endif
#ifdef A
// refused: -E
// places: 1:1 SCL-2030, 4:1 SCL-2030, 2:1 note, 6:1 SCL-2030

// === words after endif are a warning
#if 1
a
#endif A
// flags: -E
// places: 3:8 SCL-2011
// prints: a

// === and an error in a strict dialect
#if 1
a
#endif A
// refused: -E --dialect=vulkan
// places: 3:8 SCL-2011

// === a doubled sign ends skipped text, as in glslang
#if 0
a
##else
b
#endif
// flags: -E
// prints: b
