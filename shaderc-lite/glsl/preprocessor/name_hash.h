/* The hash of a name, which the lexer and the generator of the word table must agree on. */
#ifndef GLSL_PREPROCESSOR_NAME_HASH_H
#define GLSL_PREPROCESSOR_NAME_HASH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum {
    PIECE_BYTES = 16,
    WORD_SLOT_BITS = 12,
};

/* Names are hashed and compared in pieces. The last has at least one NUL, so most names are one. */
typedef struct name_piece {
    uint64_t low, high;
} name_piece;

static inline name_piece whole_piece(const void *text)
{
    name_piece piece;
    memcpy(&piece.low, text, sizeof piece.low);
    memcpy(&piece.high, (const char *)text + sizeof piece.low, sizeof piece.high);
    return piece;
}

/* The first `length` bytes, and then zeros. It reads a whole piece. */
static inline name_piece last_piece(const char *text, size_t length)
{
    static const uint64_t masks[] = {UINT64_MAX, UINT64_MAX, 0, 0};
    name_piece mask = whole_piece((const char *)masks + PIECE_BYTES - length);
    name_piece piece = whole_piece(text);
    return (name_piece){piece.low & mask.low, piece.high & mask.high};
}

static inline bool same_piece(name_piece a, name_piece b)
{
    return a.low == b.low && a.high == b.high;
}

/* Only its highest bits depend on every byte, so a table's index is taken from those. */
static inline uint32_t piece_hash(name_piece piece)
{
    return (uint32_t)((piece.low * 0x9E3779B97F4A7C15 + piece.high * 0xC2B2AE3D27D4EB4F) >> 32);
}

/* A whole piece can be read after the text. */
static inline uint32_t name_hash(const char *text, size_t length)
{
    uint32_t hash = 0;
    for (; length >= PIECE_BYTES; text += PIECE_BYTES, length -= PIECE_BYTES) {
        hash += piece_hash(whole_piece(text));
        hash = (hash ^ hash >> 16) * 0x85EBCA6B;
    }
    return hash + piece_hash(last_piece(text, length));
}

#endif
