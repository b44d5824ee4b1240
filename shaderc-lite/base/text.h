/* Text that grows in an arena. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/arena.h"

#include <stdarg.h>

#define PRINTF_LIKE(format_index, first_argument) \
    __attribute__((format(printf, format_index, first_argument)))

/* Start one as `text_buffer out = {.memory = memory}`. */
typedef struct text_buffer {
    arena *memory;
    VECTOR(char) bytes;
} text_buffer;

void text_append(text_buffer *text, const char *bytes, size_t length);
void text_append_string(text_buffer *text, const char *string);
void text_append_char(text_buffer *text, char character);
/* Never give these a float: its spelling would follow the locale. See base/number.h. */
void text_printf(text_buffer *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(text_buffer *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
/* Appends text from a shader as valid UTF-8 with no control characters, a tab becoming a space and
 * any other byte or character that is unfit a '?'. Returns how many characters it appended. */
size_t text_append_printable(text_buffer *text, const char *bytes, size_t length);
bool text_is_utf8(const char *bytes, size_t length);
/* Names the first character by number, as in "the character U+00A0", since it may not show or may
 * look like another. NULL if it is printable ASCII. `length` is at least 1. */
const char *text_name_odd_character(arena *memory, const char *bytes, size_t length);

/* The text so far with a NUL after it, valid until the next append. */
const char *text_string(text_buffer *text);

const char *arena_printf(arena *memory, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
