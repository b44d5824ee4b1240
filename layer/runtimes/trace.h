/* Follows a number in a module's code back through the instructions that only move it. */
#ifndef LAYER_RUNTIMES_TRACE_H
#define LAYER_RUNTIMES_TRACE_H

#include "base/spirv_module.h"

/* One component or element of a variable. */
typedef struct variable_part {
    uint32_t variable; /* its id, or 0 if it is not known */
    uint32_t index;
    bool is_whole; /* of a pointer: it is to all of the variable */
} variable_part;

/* Makes spirv_follow know those instructions too. The rest need it. */
void trace_index(const spirv_module *in);
/* Where a pointer leads, if it is by one constant index at most. */
variable_part trace_pointer(const spirv_module *in, uint32_t pointer);
/* Where a component of a value was loaded from. */
variable_part trace_value(const spirv_module *in, uint32_t value, uint32_t component);
/* The variable behind a pointer, or behind what was loaded through it; 0 if there is none. */
uint32_t trace_variable(const spirv_module *in, uint32_t id);

#endif
