/* The checksum of a DXBC container. */
#ifndef DXBC_CHECKSUM_H
#define DXBC_CHECKSUM_H

#include <stdint.h>

/* `bytes` are those that follow the checksum's own field. */
void dxbc_checksum(const uint8_t *bytes, uint32_t size, uint32_t digest[4]);

#endif
