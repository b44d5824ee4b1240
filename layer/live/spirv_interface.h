/* Reads the inputs, outputs and resources of one entry point of a SPIR-V module. */
#ifndef LAYER_LIVE_SPIRV_INTERFACE_H
#define LAYER_LIVE_SPIRV_INTERFACE_H

#include "needs.h"

enum {
    INTERFACE_LOCATIONS = 128 /* more than any device has */
};

typedef enum number_kind {
    NUMBER_NONE,
    NUMBER_FLOAT,
    NUMBER_INT,
    NUMBER_UINT,
} number_kind;

/* What one component of one location holds. */
typedef struct interface_slot {
    uint8_t kind;
    uint8_t bits;
    bool patch;
} interface_slot;

typedef struct interface_side {
    interface_slot slots[INTERFACE_LOCATIONS][4];
    const char *names[INTERFACE_LOCATIONS]; /* NULL where the module has none */
} interface_side;

typedef struct spirv_interface {
    const char *entry; /* NULL if the module has no entry point for the stage */
    interface_side inputs;
    interface_side outputs;
    bool second_source; /* it has an output for dual-source blending */
    shader_needs *needs;
} spirv_interface;

/* Takes the entry point of that name if there is one, or else the stage's first. The code must be
 * aligned, and outlive the result; it need not be valid. NULL when memory runs out. */
spirv_interface *spirv_read_interface(pool *memory, const void *code, size_t size, scl_stage stage,
                                      const char *entry);
/* The stage of the first entry point. */
scl_stage spirv_first_stage(const void *code, size_t size);

#endif
