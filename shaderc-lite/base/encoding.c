/* Text as editors save it, made into the one form that the compiler reads. */
#include "base/encoding.h"

#include "base/text.h"

static const char byte_order_mark[] = "\xEF\xBB\xBF";

typedef enum encoding {
    ENCODING_BYTES,
    ENCODING_UTF16_LITTLE,
    ENCODING_UTF16_BIG,
} encoding;

static encoding detect(const uint8_t *bytes, size_t size)
{
    if (size >= 2 && bytes[0] == 0xFF && bytes[1] == 0xFE)
        return ENCODING_UTF16_LITTLE;
    if (size >= 2 && bytes[0] == 0xFE && bytes[1] == 0xFF)
        return ENCODING_UTF16_BIG;
    if (size >= 4 && bytes[0] && !bytes[1] && bytes[2] && !bytes[3])
        return ENCODING_UTF16_LITTLE;
    if (size >= 4 && !bytes[0] && bytes[1] && !bytes[2] && bytes[3])
        return ENCODING_UTF16_BIG;
    return ENCODING_BYTES;
}

static char *put_utf8(char *out, uint32_t code)
{
    static const uint8_t lead_bits[] = {0x00, 0xC0, 0xE0, 0xF0};
    int continuations = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(lead_bits[continuations] | code >> (6 * continuations));
    while (continuations--)
        *out++ = (char)(0x80 | ((code >> (6 * continuations)) & 0x3F));
    return out;
}

static uint32_t unit_at(const uint8_t *bytes, size_t index, encoding form)
{
    uint32_t first = bytes[2 * index];
    uint32_t second = bytes[2 * index + 1];
    return form == ENCODING_UTF16_BIG ? first << 8 | second : second << 8 | first;
}

static size_t convert_utf16(char *start, const uint8_t *bytes, size_t units, encoding form)
{
    char *out = start;
    for (size_t i = 0; i < units; i++) {
        uint32_t code = unit_at(bytes, i, form);
        if (code >> 10 == 0x36 && i + 1 < units && unit_at(bytes, i + 1, form) >> 10 == 0x37)
            code = 0x10000 + ((code & 0x3FF) << 10) + (unit_at(bytes, ++i, form) & 0x3FF);
        else if (code >> 11 == 0x1B)
            code = 0xFFFD; /* half of a surrogate pair */
        out = put_utf8(out, code);
    }
    return (size_t)(out - start);
}

/* `start` may be `text`. */
static size_t copy_with_line_feeds(char *start, const char *text, size_t size)
{
    char *out = start;
    const char *end = text + size;
    while (text < end) {
        const char *carriage_return = memchr(text, '\r', (size_t)(end - text));
        size_t length = (size_t)((carriage_return ? carriage_return : end) - text);
        memmove(out, text, length);
        out += length;
        text += length;
        if (carriage_return) {
            *out++ = '\n';
            text += text + 1 < end && text[1] == '\n' ? 2 : 1;
        }
    }
    return (size_t)(out - start);
}

/* In Shift JIS, Big5 and GBK, the second byte of a character can be that of a backslash. A comment
 * that ends in one must not swallow the next line. */
static bool ends_wide_character(const char *text, const char *backslash)
{
    if (backslash == text || (uint8_t)backslash[-1] < 0x80)
        return false;
    const char *line = backslash;
    while (line > text && line[-1] != '\n')
        line--;
    return !text_is_utf8(line, (size_t)(backslash - line));
}

/* Blanks the bytes that belong to an encoding, and that a reader would take for more. */
static void blank_remains(char *text, size_t size)
{
    const char *end = text + size;
    /* A program may have put text of its own before a file's mark. */
    for (char *at = text; (at = memchr(at, byte_order_mark[0], (size_t)(end - at))); at++)
        if (memcmp(at, byte_order_mark, 3) == 0)
            memset(at, ' ', 3);
    for (char *at = text; (at = memchr(at, '\\', (size_t)(end - at))); at++)
        if (at[1] == '\n' && ends_wide_character(text, at))
            *at = ' ';
}

static void trim(const char **text, size_t *size)
{
    if (*size >= 3 && memcmp(*text, byte_order_mark, 3) == 0) {
        *text += 3;
        *size -= 3;
    }
    while (*size && (*text)[*size - 1] == '\0')
        --*size;
}

bool source_view(const char **text, size_t *size)
{
    if (detect((const uint8_t *)*text, *size) != ENCODING_BYTES)
        return false;
    trim(text, size);
    return true;
}

void source_decode(arena *memory, const char **text, size_t *size)
{
    const char *from = *size ? *text : "";
    size_t length = *size;
    encoding form = detect((const uint8_t *)from, length);
    size_t room = form == ENCODING_BYTES ? length : length / 2 * 3;
    char *copy = arena_allocate(memory, room + SOURCE_PADDING);
    if (form != ENCODING_BYTES) {
        length = convert_utf16(copy, (const uint8_t *)from, length / 2, form);
        from = copy;
    }
    trim(&from, &length);
    length = copy_with_line_feeds(copy, from, length);
    memset(copy + length, 0, SOURCE_PADDING);
    blank_remains(copy, length);
    *text = copy;
    *size = length;
}
