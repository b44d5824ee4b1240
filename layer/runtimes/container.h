/* The few facts about a game's DXBC that say what a runtime's module means. The bytes need not be
 * valid or aligned: whatever is missing reads as 0. */
#ifndef LAYER_RUNTIMES_CONTAINER_H
#define LAYER_RUNTIMES_CONTAINER_H

#include <shaderc-lite/scl.h>

enum {
    CONTAINER_CHECKSUM_OFFSET = 4,
    CONTAINER_CHECKSUM_BYTES = 16,
    SIGNATURE_REGISTERS = 32,
};

typedef struct byte_span {
    const uint8_t *bytes;
    size_t size;
} byte_span;

/* Up to its declared size. Empty if it is no container, or is cut short. */
byte_span container_open(const void *bytes, size_t size);
byte_span container_chunk(byte_span container, const char *tag);
scl_stage container_stage(byte_span container);
/* Whether it is of shader model 5.1, whose operands name ranges of registers. */
bool container_has_ranges(byte_span container);
/* Walks the instructions, from an empty span. The last one is followed by another. */
byte_span container_next_instruction(byte_span container, byte_span previous);
uint32_t span_word(byte_span span, size_t index);
/* The same, by its offset in bytes. */
uint32_t span_word_at(byte_span span, size_t offset);
/* A UAV's counter counts as one. */
bool container_has_atomics(byte_span container);
/* How many of its instructions make the threads of a group wait for each other. */
uint32_t container_count_barriers(byte_span container);

typedef enum signature_kind {
    SIGNATURE_INPUT,
    SIGNATURE_OUTPUT,
    SIGNATURE_PATCH,
} signature_kind;

typedef struct signature {
    byte_span chunk;
    uint32_t count;
    uint32_t element_bytes;
} signature;

typedef struct signature_element {
    const char *semantic;
    uint32_t semantic_index;
    uint32_t system_value;   /* a D3D_NAME */
    uint32_t component_type; /* 1 for uint, 2 for int, 3 for float */
    uint32_t number;         /* of its register */
    uint32_t mask;
    uint32_t stream;
} signature_element;

signature container_signature(byte_span container, signature_kind kind);
signature_element signature_at(const signature *list, uint32_t index);
/* One more than its last register. */
uint32_t signature_registers(const signature *list);
/* The built-in number that one component of an element is, by our default translation, in a stage
 * that can have that built-in. Its role is SCL_FIT_NOTHING if there is none. */
scl_fit_slot signature_builtin(const signature *list, const signature_element *element,
                               uint32_t component);

#endif
