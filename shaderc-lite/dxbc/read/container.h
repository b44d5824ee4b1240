/* The DXBC container: its chunks, signatures, checksum and options trailer. */
#ifndef DXBC_CONTAINER_H
#define DXBC_CONTAINER_H

#include "base/context.h"

typedef enum signature_kind {
    SIGNATURE_INPUT,
    SIGNATURE_OUTPUT,
    SIGNATURE_PATCH,
    SIGNATURE_KIND_COUNT
} signature_kind;

/* The number of an element that has a register of its own, such as oDepth. */
#define NO_REGISTER UINT32_MAX

enum {
    COMPONENT_UINT = 1,
    COMPONENT_INT = 2,
    COMPONENT_FLOAT = 3,

    REQUIRES_TYPED_UAV_FORMATS = 1 << 11,
};

typedef struct dxbc_element {
    const char *semantic;
    uint32_t semantic_index;
    uint32_t system_value;
    uint32_t component_type;
    uint32_t number;
    uint32_t stream;
    uint32_t precision;
    uint8_t mask;
    uint8_t usage; /* of an input, what is read; of an output, what is never written */
} dxbc_element;

typedef VECTOR(dxbc_element) dxbc_signature;

typedef struct byte_span {
    const uint8_t *bytes;
    uint32_t size;
} byte_span;

typedef struct dxbc_container {
    const uint32_t *tokens; /* the program, from its version token on */
    uint32_t token_count;
    dxbc_signature signatures[SIGNATURE_KIND_COUNT];
    uint32_t requirements;
    byte_span definitions; /* the RDEF chunk, which may be empty or faulty */
    byte_span flags;       /* the text of the options trailer */
} dxbc_container;

/* A faulty container ends the compile. */
void dxbc_read_container(context *ctx, const void *code, size_t size, dxbc_container *container);
/* Warns if the checksum of a container that has been read is wrong. */
void dxbc_verify_checksum(context *ctx, const void *code);
void dxbc_write_container(const dxbc_container *container, text_buffer *out);

typedef struct dxbc_resource_name {
    const char *name;
    register_class register_class;
    uint32_t number;
    uint32_t space;
} dxbc_resource_name;

/* The names that the HLSL gave to registers, one at a time; false past the last. */
bool dxbc_resource_name_at(const dxbc_container *container, uint32_t index,
                           dxbc_resource_name *resource);
/* What the compiler that made the container calls itself, or "". */
const char *dxbc_creator(const dxbc_container *container);

#endif
