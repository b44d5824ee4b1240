/* The SPIR-V writer. */
#ifndef SPIRV_SPIRV_H
#define SPIRV_SPIRV_H

#include "ir/module.h"

/* Writes what is live in the module, into its arena. It reports what the target or the device
 * cannot do, and the words are then of no use. */
const uint32_t *spirv_write(ir_module *module, size_t *word_count);

#endif
