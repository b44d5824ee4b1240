/* SHA-1, as FIPS 180-4 gives it. */
#include "sha1.h"

#include <string.h>

enum {
    BLOCK_BYTES = 64,
    LENGTH_BYTES = 8,
    ROUNDS = 80,
};

static uint32_t rotate(uint32_t word, unsigned count)
{
    return word << count | word >> (32 - count);
}

static uint32_t mix(unsigned round, uint32_t b, uint32_t c, uint32_t d)
{
    return round < 20   ? ((b & c) | (~b & d)) + 0x5a827999
           : round < 40 ? (b ^ c ^ d) + 0x6ed9eba1
           : round < 60 ? ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdc
                        : (b ^ c ^ d) + 0xca62c1d6;
}

static void add_block(uint32_t state[5], const uint8_t *block)
{
    uint32_t schedule[ROUNDS];
    for (unsigned i = 0; i < 16; i++, block += 4)
        schedule[i] = (uint32_t)block[0] << 24 | (uint32_t)block[1] << 16 |
                      (uint32_t)block[2] << 8 | block[3];
    for (unsigned i = 16; i < ROUNDS; i++)
        schedule[i] =
            rotate(schedule[i - 3] ^ schedule[i - 8] ^ schedule[i - 14] ^ schedule[i - 16], 1);
    uint32_t work[5];
    memcpy(work, state, sizeof work);
    for (unsigned i = 0; i < ROUNDS; i++) {
        uint32_t next =
            rotate(work[0], 5) + mix(i, work[1], work[2], work[3]) + work[4] + schedule[i];
        work[4] = work[3];
        work[3] = work[2];
        work[2] = rotate(work[1], 30);
        work[1] = work[0];
        work[0] = next;
    }
    for (unsigned i = 0; i < 5; i++)
        state[i] += work[i];
}

void sha1(const void *data, size_t size, uint8_t digest[SHA1_BYTES])
{
    uint32_t state[5] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
    const uint8_t *bytes = data;
    size_t left = size;
    for (; left >= BLOCK_BYTES; left -= BLOCK_BYTES, bytes += BLOCK_BYTES)
        add_block(state, bytes);

    uint8_t tail[2 * BLOCK_BYTES] = {0};
    memcpy(tail, bytes, left);
    tail[left] = 0x80;
    size_t end = left < BLOCK_BYTES - LENGTH_BYTES ? BLOCK_BYTES : 2 * BLOCK_BYTES;
    for (size_t i = 0; i < LENGTH_BYTES; i++)
        tail[end - 1 - i] = (uint8_t)((uint64_t)size * 8 >> (8 * i));
    for (size_t at = 0; at < end; at += BLOCK_BYTES)
        add_block(state, tail + at);
    for (size_t i = 0; i < SHA1_BYTES; i++)
        digest[i] = (uint8_t)(state[i / 4] >> (24 - 8 * (i % 4)));
}
