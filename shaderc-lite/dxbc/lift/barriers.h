/* Where a compute shader that shares memory without barriers needs them. */
#ifndef DXBC_BARRIERS_H
#define DXBC_BARRIERS_H

#include "dxbc/check/shader.h"

/* For each instruction, the SYNC_ flags of the barrier that goes before it, or 0. */
const uint16_t *dxbc_place_barriers(const dxbc_shader *shader);

#endif
