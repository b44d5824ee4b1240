/* The numbers of DXBC that the player and its preparation need. */
#ifndef TESTS_FIT_TOKENS_H
#define TESTS_FIT_TOKENS_H

#include "runtimes/container.h"

enum {
    DCL_RESOURCE = 0x58,
    DCL_CONSTANT_BUFFER = 0x59,
    DCL_SAMPLER = 0x5a,
    DCL_INPUT_PRIMITIVE = 0x5d,
    DCL_INPUT_CONTROL_POINTS = 0x93,
    DCL_OUTPUT_CONTROL_POINTS = 0x94,
    DCL_DOMAIN = 0x95,
    DCL_UAV_TYPED = 0x9c,
    DCL_UAV_RAW = 0x9d,
    DCL_UAV_STRUCTURED = 0x9e,
    DCL_RESOURCE_RAW = 0xa1,
    DCL_RESOURCE_STRUCTURED = 0xa2,
};

enum {
    COMPONENT_UINT = 1,
    COMPONENT_INT,
    COMPONENT_FLOAT
};

/* A partner takes each vertex's registers from cb0, or from cb1 for integers. The position that it
 * gives a pixel shader follows them. */
enum {
    VECTORS_FOR_A_VERTEX = SIGNATURE_REGISTERS + 1,
    PARTNER_VECTORS = 2048,
};

static inline uint32_t opcode_of(byte_span instruction)
{
    return span_word(instruction, 0) & 0x7ff;
}

static inline uint32_t controls_of(byte_span instruction)
{
    return span_word(instruction, 0) >> 11 & 0x3f;
}

/* The controls of the first instruction with that opcode, or 0. */
static inline uint32_t declared(byte_span shader, uint32_t opcode)
{
    for (byte_span each = {0}; (each = container_next_instruction(shader, each)).size;)
        if (opcode_of(each) == opcode)
            return controls_of(each);
    return 0;
}

#endif
