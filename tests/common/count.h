/* The length of an array. The compiler and the layer spell it the same, so a test may see both. */
#ifndef TESTS_COMMON_COUNT_H
#define TESTS_COMMON_COUNT_H

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
