/* SHA-1, by which DXVK 2 names shaders. The layer may need no library but libc. */
#ifndef LAYER_RUNTIMES_SHA1_H
#define LAYER_RUNTIMES_SHA1_H

#include <stddef.h>
#include <stdint.h>

enum {
    SHA1_BYTES = 20
};

void sha1(const void *data, size_t size, uint8_t digest[SHA1_BYTES]);

#endif
