/* Scalar types and texel formats, and the numbers that their bits stand for. */
#ifndef TESTS_RUNNER_SCALARS_H
#define TESTS_RUNNER_SCALARS_H

#include "gpu/gpu.h"

enum scalar_kind {
    SCALAR_FLOAT,
    SCALAR_INT,
    SCALAR_UINT,
    SCALAR_UNORM,
    SCALAR_SNORM,
};

struct scalar {
    enum scalar_kind kind;
    uint32_t size;
};

struct format {
    const char *name;
    VkFormat vulkan;
    struct scalar scalar;
    uint32_t components;
};

/* By GLSL's name or OpenGL's; NULL if there is none. */
const struct format *find_format(const char *name);
/* NULL if there is none. */
const struct format *format_with(struct scalar scalar, uint32_t components);
size_t texel_size(const struct format *format);

uint64_t all_ones(struct scalar scalar);
uint64_t encode_number(double number, struct scalar scalar);
double decode_number(uint64_t bits, struct scalar scalar);
uint64_t load_bits(const void *data, struct scalar scalar);
void store_bits(void *data, uint64_t bits, struct scalar scalar);

#endif
