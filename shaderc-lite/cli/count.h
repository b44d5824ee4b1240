/* The length of an array, for code that sees none of the library's own headers. */
#ifndef CLI_COUNT_H
#define CLI_COUNT_H

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
