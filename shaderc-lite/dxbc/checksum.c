/* The checksum of a DXBC container: MD5's rounds (RFC 1321) with a last block of Direct3D's own,
 * which is why no library's MD5 can compute it. */
#include "dxbc/checksum.h"

#include <string.h>

enum {
    BLOCK_BYTES = 64,
    BLOCK_WORDS = 16,
    LENGTH_BYTES = 8,
};

static const uint32_t sines[64] = {
    0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
    0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
    0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
    0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
    0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
    0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
    0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
    0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391};

static void mix_block(uint32_t state[4], const uint32_t block[BLOCK_WORDS])
{
    static const uint8_t rotations[4][4] = {
        {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    static const uint8_t first_word[4] = {0, 1, 5, 0};
    static const uint8_t word_step[4] = {1, 5, 3, 7};
    uint32_t a = state[0];
    uint32_t b = state[1];
    uint32_t c = state[2];
    uint32_t d = state[3];
    for (uint32_t step = 0; step < 64; step++) {
        uint32_t round = step / 16;
        uint32_t mixes[4] = {(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)};
        uint32_t word = block[(first_word[round] + word_step[round] * step) % BLOCK_WORDS];
        uint32_t sum = a + mixes[round] + sines[step] + word;
        uint32_t rotation = rotations[round][step % 4];
        a = d;
        d = c;
        c = b;
        b += sum << rotation | sum >> (32 - rotation);
    }
    state[0] += a;
    state[1] += b;
    state[2] += c;
    state[3] += d;
}

void dxbc_checksum(const uint8_t *bytes, uint32_t size, uint32_t digest[4])
{
    static const uint32_t start[4] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
    memcpy(digest, start, sizeof start);
    uint32_t block[BLOCK_WORDS];
    uint32_t left = size;
    for (; left >= BLOCK_BYTES; left -= BLOCK_BYTES, bytes += BLOCK_BYTES) {
        memcpy(block, bytes, BLOCK_BYTES);
        mix_block(digest, block);
    }

    /* The length in bits comes before the last bytes, if they leave room for it. */
    memset(block, 0, sizeof block);
    uint8_t *tail = (uint8_t *)(left < BLOCK_BYTES - LENGTH_BYTES ? block + 1 : block);
    memcpy(tail, bytes, left);
    tail[left] = 0x80;
    if (left >= BLOCK_BYTES - LENGTH_BYTES) {
        mix_block(digest, block);
        memset(block, 0, sizeof block);
    }
    block[0] = size * 8;
    block[BLOCK_WORDS - 1] = size * 2 | 1;
    mix_block(digest, block);
}
