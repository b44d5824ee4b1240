/* Text that grows in an arena. */
#include "base/text.h"

#include <stdio.h>

void text_append(text_buffer *text, const char *bytes, size_t length)
{
    if (length == 0)
        return;
    VECTOR_RESERVE(text->memory, &text->bytes, length);
    memcpy(text->bytes.items + text->bytes.count, bytes, length);
    text->bytes.count += (uint32_t)length;
}

void text_append_string(text_buffer *text, const char *string)
{
    text_append(text, string, strlen(string));
}

void text_append_char(text_buffer *text, char character)
{
    VECTOR_PUSH(text->memory, &text->bytes, character);
}

void text_vprintf(text_buffer *text, const char *format, va_list arguments)
{
    VECTOR_RESERVE(text->memory, &text->bytes, 64);
    size_t room = text->bytes.capacity - text->bytes.count;
    va_list first_try;
    va_copy(first_try, arguments);
    int length = vsnprintf(text->bytes.items + text->bytes.count, room, format, first_try);
    va_end(first_try);
    if (length < 0)
        return;
    size_t size = (size_t)length + 1;
    if (size > room) {
        VECTOR_RESERVE(text->memory, &text->bytes, size);
        (void)vsnprintf(text->bytes.items + text->bytes.count, size, format, arguments);
    }
    text->bytes.count += (uint32_t)length;
}

void text_printf(text_buffer *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

/* The length of the well-formed UTF-8 sequence that starts `text`, or 0. */
static size_t decode_utf8(const char *text, size_t available, uint32_t *point)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *point = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || length > available)
        return 0;
    *point &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        *point = *point << 6 | (bytes[i] & 0x3fU);
    }
    bool is_surrogate = *point >= 0xd800 && *point <= 0xdfff;
    return *point < smallest[length] || *point > 0x10ffff || is_surrogate ? 0 : length;
}

bool text_is_utf8(const char *bytes, size_t length)
{
    uint32_t point = 0;
    size_t sequence = 1;
    for (size_t i = 0; i < length && sequence; i += sequence)
        sequence = decode_utf8(bytes + i, length - i, &point);
    return sequence != 0;
}

const char *text_name_odd_character(arena *memory, const char *bytes, size_t length)
{
    uint32_t point = 0;
    if (decode_utf8(bytes, length, &point) > 1)
        return arena_printf(memory, "the character U+%04X", point);
    uint8_t byte = (uint8_t)bytes[0];
    return byte < ' ' || byte >= 0x7f ? arena_printf(memory, "the byte 0x%02X", byte) : NULL;
}

static bool is_printable(uint32_t point)
{
    bool reorders = (point >= 0x2028 && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
    return point >= ' ' && (point < 0x7f || point >= 0xa0) && !reorders;
}

size_t text_append_printable(text_buffer *text, const char *bytes, size_t length)
{
    size_t characters = 0;
    for (size_t i = 0; i < length; characters++) {
        uint32_t point = 0;
        size_t sequence = decode_utf8(bytes + i, length - i, &point);
        if (sequence && is_printable(point))
            text_append(text, bytes + i, sequence);
        else
            text_append_string(text, bytes[i] == '\t' ? " " : "?");
        i += sequence ? sequence : 1;
    }
    return characters;
}

const char *text_string(text_buffer *text)
{
    VECTOR_RESERVE(text->memory, &text->bytes, 1);
    text->bytes.items[text->bytes.count] = '\0';
    return text->bytes.items;
}

const char *arena_printf(arena *memory, const char *format, ...)
{
    text_buffer text = {.memory = memory};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    return text_string(&text);
}
