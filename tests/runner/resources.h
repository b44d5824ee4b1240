/* The test's buffers and textures, and the names by which commands reach them. */
#ifndef TESTS_RUNNER_RESOURCES_H
#define TESTS_RUNNER_RESOURCES_H

#include "values.h"

/* Gives each reflected resource its slots, and uniforms their initial values. */
void create_bindings(struct test *test);
void destroy_resources(struct test *test);

struct buffer *create_buffer(struct test *test, const void *data, size_t size);
struct texture *create_texture(struct test *test, const struct format *format,
                               struct gpu_image_shape shape);
void clear_texture(struct test *test, const struct texture *texture, const double color[4]);
struct sampler default_sampler(void);
/* The view that a shader's image needs. */
VkImageViewType view_type(const scl_resource *resource);

/* Walks the resources of all stages; start with a cursor of zeros. */
struct resource_cursor {
    scl_stage stage;
    uint32_t next;
    const scl_resource *resource;
};

bool next_resource(const struct test *test, struct resource_cursor *cursor);
struct slot *slot_of(struct test *test, const scl_resource *resource, uint32_t element);

/* What a name means: a register may have a slot in each stage. */
struct places {
    const scl_resource *resource;
    struct slot *slots[STAGE_COUNT];
    size_t count;
};

/* These fail the test if the name means nothing. */
struct places find_places(struct test *test, const char *name);
struct buffer *find_buffer(struct test *test, const char *name);
struct texture *find_texture(struct test *test, const char *name);
uint64_t buffer_address(struct test *test, const char *name);
void bind_buffer(struct test *test, const char *name, struct buffer *buffer);

/* What a draw would find in a slot; zeros are made when they are first needed. */
struct buffer *buffer_in(struct test *test, const scl_resource *resource, struct slot *slot);
struct texture *texture_in(struct test *test, const scl_resource *resource, struct slot *slot);

struct bytes bytes_of(const struct buffer *buffer);
void write_buffer(struct test *test, struct buffer *buffer, size_t offset, struct bytes bytes);

#endif
