/* Checks that overridden stages still fit the stages beside them, and the program that feeds them.
 */
#ifndef LAYER_LIVE_FIT_H
#define LAYER_LIVE_FIT_H

#include "program.h"
#include "spirv_interface.h"

/* A program, and the interface of each of its stages: NULL where there is no SPIR-V to read. */
typedef struct described_program {
    program *whole;
    const spirv_interface **interfaces;
} described_program;

/* Reports the first misfit that `before`, the program without overrides, does not have too. */
bool edit_fits(const described_program *edited, const described_program *before);

#endif
