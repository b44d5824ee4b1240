/* Scalar types and texel formats; turns words into bytes, and checks bytes against words. */
#ifndef TESTS_RUNNER_VALUES_H
#define TESTS_RUNNER_VALUES_H

#include "words.h"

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

struct bytes {
    uint8_t *data;
    size_t size;
};

/* By GLSL's name or OpenGL's; NULL if there is none. */
const struct format *find_format(const char *name);
const struct format *take_format(struct words *words);
/* The format with these components; fails the test if there is none. */
const struct format *format_of(struct test *test, struct scalar scalar, uint32_t components);
size_t texel_size(const struct format *format);
/* The component of a reflected scalar, vector or matrix. */
struct scalar scalar_of(const scl_type *type);
/* Takes the name of a type, if one is next. */
bool accept_scalar(struct words *words, struct scalar *scalar);

uint64_t parse_value(struct test *test, const char *word, struct scalar scalar);
uint64_t encode_number(double number, struct scalar scalar);
double decode_number(uint64_t bits, struct scalar scalar);
uint64_t load_bits(const void *data, struct scalar scalar);
void store_bits(void *data, uint64_t bits, struct scalar scalar);

/* Both take the rest of the line as a list of values, of type `scalar` until it names another. */
struct bytes take_values(struct words *words, struct scalar scalar);
void check_values(struct words *words, struct scalar scalar, struct bytes actual, size_t offset);

#endif
