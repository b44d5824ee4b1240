/* What a SPIR-V module needs to run, and where its results go. */
#ifndef TESTS_COMPARE_INTERFACE_H
#define TESTS_COMPARE_INTERFACE_H

#include "runner/scalars.h"

enum {
    MOST_RESOURCES = 256,
    MOST_LOCATIONS = 32,
    MOST_SETS = 8,
    BUFFER_BYTES = 64 << 10,
    PUSH_BYTES = 128,
};

/* For each byte of a buffer, the scalar that starts there. Any other has the size 0. */
typedef struct scalar byte_types[BUFFER_BYTES];

struct resource {
    char name[64];
    uint32_t set;
    uint32_t binding;
    VkDescriptorType type;
    uint32_t count;
    bool compares; /* a depth image, or its sampler */

    /* Of an image or a texel buffer. The format is NULL if the shader names none. */
    enum scalar_kind kind;
    const struct format *format;
    VkImageViewType view;
    bool multisampled;

    byte_types *types; /* of a block */
};

/* The part of an input or output that lies in one location. */
struct varying {
    uint32_t location;
    uint32_t component;
    uint32_t count;
    enum scalar_kind kind;
};

struct varyings {
    struct varying items[4 * MOST_LOCATIONS];
    uint32_t count;
};

struct interface {
    const void *code;
    size_t size;
    char entry_point[64];
    VkShaderStageFlagBits stage;
    struct resource resources[MOST_RESOURCES];
    uint32_t resource_count;
    byte_types push_types;
    struct varyings inputs;
    struct varyings outputs;
    bool writes_position;
    bool writes_depth;
};

/* Says why the modules cannot be compared, and ends the process. */
_Noreturn void skip(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* It borrows the code. */
struct interface *read_interface(const void *code, size_t size);
void free_interface(struct interface *shader);
/* The resource of `shader` at the same set and binding as `other`, or NULL. */
const struct resource *find_resource(const struct interface *shader, const struct resource *other);
/* A bit for each component of the location that some varying covers. */
uint32_t components_at(const struct varyings *varyings, uint32_t location);

#endif
