/* The hash of a name, which the lexer and the generator of the word table must agree on. */
#ifndef GLSL_PREPROCESSOR_NAME_HASH_H
#define GLSL_PREPROCESSOR_NAME_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The first `count` bytes, 1 to 8 of them, and then zeros. It reads all eight. */
static inline uint64_t leading_bytes(const char *text, size_t count)
{
    uint64_t bytes = 0;
    memcpy(&bytes, text, sizeof bytes);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    bytes = __builtin_bswap64(bytes);
#endif
    return bytes & (UINT64_MAX >> (64 - 8 * count));
}

/* `length` is not 0, and seven more bytes can be read after the text. */
static inline uint32_t name_hash(const char *text, size_t length)
{
    const uint64_t multiplier = 0x9E3779B97F4A7C15;
    uint64_t hash = 0;
    for (; length > 8; text += 8, length -= 8) {
        hash = (hash ^ leading_bytes(text, 8)) * multiplier;
        hash ^= hash >> 32;
    }
    /* With one multiplication, names that differ only in their last digits fall together. */
    hash = (hash ^ leading_bytes(text, length)) * multiplier;
    return (uint32_t)(((hash ^ hash >> 32) * multiplier) >> 32);
}

#endif
