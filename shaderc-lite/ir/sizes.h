/* The least memory that types and shared variables take, on any device and under any
 * specialisation. */
#ifndef IR_SIZES_H
#define IR_SIZES_H

#include "ir/types.h"

/* Start with only the module set. */
typedef struct ir_sizes {
    const ir_module *module;
    uint64_t *struct_bytes; /* 0 until it is known */
} ir_sizes;

uint64_t ir_least_bytes(ir_sizes *sizes, ir_type type);
/* Stores the place of the largest variable. */
uint64_t ir_shared_bytes(ir_sizes *sizes, source_location *largest);

#endif
