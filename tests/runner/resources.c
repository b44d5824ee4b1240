/* The test's buffers and textures, and the names by which commands reach them. */
#include "resources.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "program.h"

enum {
    UNBOUNDED_COUNT = 32, /* descriptors given to an unbounded range */
    SPARE_BYTES = 4096,   /* given to a block's run-time array */
};

static const char counter_block_prefix[] = "gl_AtomicCounterBlock_";

struct buffer *create_buffer(struct test *test, const void *data, size_t size)
{
    if (size == 0 || size > INT32_MAX)
        fail(test, "a buffer cannot have %zu bytes", size);
    struct buffer *buffer = allocate(test, 1, sizeof *buffer);
    buffer->memory = gpu_create_buffer(test->gpu, data, size);
    buffer->next = test->buffers;
    return test->buffers = buffer;
}

struct sampler default_sampler(void)
{
    return (struct sampler){.info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                     .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                     .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                     .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                     .maxLod = VK_LOD_CLAMP_NONE}};
}

struct texture *create_texture(struct test *test, const struct format *format,
                               struct gpu_image_shape shape)
{
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(test->gpu->physical_device, format->vulkan, &properties);
    if (!properties.optimalTilingFeatures)
        skip(test, "needs images of %s", format->name);
    if (shape.samples > 1 &&
        !(test->gpu->properties.limits.framebufferColorSampleCounts & shape.samples))
        skip(test, "needs images with %u samples", shape.samples);
    if (!shape.extent.width || !shape.extent.height || !shape.extent.depth)
        fail(test, "an image cannot be empty");
    shape.format = format->vulkan;
    struct texture *texture = allocate(test, 1, sizeof *texture);
    *texture = (struct texture){test->textures, gpu_create_image(test->gpu, shape), format,
                                default_sampler()};
    return test->textures = texture;
}

void clear_texture(struct test *test, const struct texture *texture, const double color[4])
{
    struct scalar scalar = {texture->format->scalar.kind, 4};
    if (scalar.kind != SCALAR_INT && scalar.kind != SCALAR_UINT)
        scalar.kind = SCALAR_FLOAT;
    VkClearValue value; /* its depth lies where its red does */
    for (size_t i = 0; i < 4; i++)
        value.color.uint32[i] = (uint32_t)encode_number(color[i], scalar);
    gpu_clear_image(test->gpu, &texture->image, value);
}

void destroy_resources(struct test *test)
{
    for (struct buffer *buffer = test->buffers; buffer; buffer = buffer->next)
        gpu_destroy_buffer(test->gpu, &buffer->memory);
    for (struct texture *texture = test->textures; texture; texture = texture->next)
        gpu_destroy_image(test->gpu, &texture->image);
}

struct bytes bytes_of(const struct buffer *buffer)
{
    return (struct bytes){buffer->memory.data, buffer->memory.size};
}

void write_buffer(struct test *test, struct buffer *buffer, size_t offset, struct bytes bytes)
{
    if (offset + bytes.size > buffer->memory.size)
        fail(test, "the write runs past the buffer's %zu bytes", buffer->memory.size);
    memcpy(bytes_of(buffer).data + offset, bytes.data, bytes.size);
}

bool next_resource(const struct test *test, struct resource_cursor *cursor)
{
    for (; cursor->stage < (int)STAGE_COUNT; cursor->stage++, cursor->next = 0) {
        const scl_reflection *reflection = reflection_of(test, cursor->stage);
        if (cursor->next < reflection->resource_count) {
            cursor->resource = reflection->resources[cursor->next++];
            return true;
        }
    }
    return false;
}

/* NULL for push constants. */
static struct binding *binding_of(const struct test *test, const scl_resource *resource)
{
    struct binding *binding = test->bindings;
    while (binding && (binding->resource->set != resource->set ||
                       binding->resource->binding != resource->binding))
        binding = binding->next;
    return resource->kind == SCL_RESOURCE_PUSH_CONSTANTS ? NULL : binding;
}

struct slot *slot_of(struct test *test, const scl_resource *resource, uint32_t element)
{
    struct binding *binding = binding_of(test, resource);
    if (!binding || element >= binding->count)
        fail(test, "%s has no descriptor %u", resource->label, element);
    return &binding->slots[element];
}

static bool is_counter_block(const scl_resource *resource)
{
    return strncmp(resource->name, counter_block_prefix, strlen(counter_block_prefix)) == 0;
}

static uint32_t first_unit(const scl_resource *resource, uint32_t element)
{
    if (is_counter_block(resource))
        return (uint32_t)strtoul(resource->name + strlen(counter_block_prefix), NULL, 10);
    return resource->declared_binding < 0 ? 0 : (uint32_t)resource->declared_binding + element;
}

static void add_binding(struct test *test, const scl_resource *resource, scl_stage stage)
{
    struct binding *binding = binding_of(test, resource);
    if (!binding) {
        binding = allocate(test, 1, sizeof *binding);
        *binding = (struct binding){.next = test->bindings, .resource = resource};
        test->bindings = binding;
    }
    if (binding->resource->kind != resource->kind && binding->resource->used && resource->used)
        fail(test, "%s and %s share a binding", binding->resource->label, resource->label);
    if (binding->resource->kind == resource->kind && resource->size != binding->resource->size
            ? resource->size > binding->resource->size
            : resource->used && !binding->resource->used)
        binding->resource = resource;
    binding->stages |= stage_bit(stage);
    uint32_t count = resource->count ? resource->count : UNBOUNDED_COUNT;
    if (count <= binding->count)
        return;
    binding->count = count;
    binding->slots = allocate(test, count, sizeof *binding->slots);
    for (uint32_t i = 0; i < count; i++)
        binding->slots[i].unit = first_unit(resource, i);
}

static void apply_initializers(struct test *test, const scl_resource *resource)
{
    for (uint32_t i = 0; resource->type && i < resource->type->member_count; i++) {
        const scl_member *member = resource->type->members[i];
        if (member->initializer)
            write_buffer(test, buffer_in(test, resource, slot_of(test, resource, 0)),
                         member->offset,
                         (struct bytes){(uint8_t *)member->initializer, member->size});
    }
}

void create_bindings(struct test *test)
{
    for (struct resource_cursor cursor = {0}; next_resource(test, &cursor);) {
        if (cursor.resource->kind != SCL_RESOURCE_PUSH_CONSTANTS)
            add_binding(test, cursor.resource, cursor.stage);
        else if (!test->push_constants)
            test->push_constants =
                create_buffer(test, NULL, test->gpu->properties.limits.maxPushConstantsSize);
    }
    for (struct resource_cursor cursor = {0}; next_resource(test, &cursor);)
        apply_initializers(test, cursor.resource);
}

/* Reads "t3", "t3:1" or "u3.counter" as a range of one register. */
static bool parse_register(const char *name, scl_register_range *range)
{
    if (!name[0] || !isdigit((unsigned char)name[1]))
        return false;
    char *end;
    *range = (scl_register_range){.letter = name[0]};
    range->first = (uint32_t)strtoul(name + 1, &end, 10);
    if (*end == ':')
        range->space = (uint32_t)strtoul(end + 1, &end, 10);
    range->is_counter = strcmp(end, ".counter") == 0;
    return !*end || range->is_counter;
}

static bool names_register(const scl_register_range *range, const char *name, uint32_t *element)
{
    scl_register_range named;
    if (!parse_register(name, &named))
        return false;
    *element = named.first - range->first;
    return named.letter == range->letter && named.space == range->space &&
           named.is_counter == range->is_counter && named.first >= range->first &&
           named.first <= range->last;
}

static bool names_variable(const char *variable, const char *name, uint32_t *element)
{
    size_t length = strcspn(name, "[");
    *element = name[length] ? (uint32_t)strtoul(name + length + 1, NULL, 10) : 0;
    return variable && strlen(variable) == length && strncmp(variable, name, length) == 0;
}

static bool names_resource(const struct resource_cursor *cursor, const char *name,
                           uint32_t *element)
{
    const scl_resource *resource = cursor->resource;
    const char *stage = scl_stage_name(cursor->stage);
    if (strncmp(name, stage, strlen(stage)) == 0 && name[strlen(stage)] == '.')
        name += strlen(stage) + 1;
    if (resource->registers)
        return names_register(resource->registers, name, element);
    return names_variable(resource->name, name, element) ||
           (resource->type && names_variable(resource->type->name, name, element));
}

struct places find_places(struct test *test, const char *name)
{
    struct places places = {0};
    uint32_t element;
    for (struct resource_cursor cursor = {0}; next_resource(test, &cursor);) {
        if (places.count < STAGE_COUNT && names_resource(&cursor, name, &element)) {
            places.resource = cursor.resource;
            places.slots[places.count++] = slot_of(test, cursor.resource, element);
        }
    }
    if (!places.count)
        fail(test, "no shader has a resource '%s'", name);
    return places;
}

/* The N of "prefixN", or -1. */
static int numbered(const char *name, const char *prefix, int count)
{
    size_t length = strlen(prefix);
    if (strncmp(name, prefix, length) != 0 || strlen(name) != length + 1)
        return -1;
    return name[length] >= '0' && name[length] < '0' + count ? name[length] - '0' : -1;
}

struct buffer *find_buffer(struct test *test, const char *name)
{
    if (strcmp(name, "push") == 0 && test->push_constants)
        return test->push_constants;
    int stream = numbered(name, "xfb", STREAM_BUFFER_COUNT);
    if (stream >= 0 && test->stream_buffers[stream])
        return test->stream_buffers[stream];
    for (struct buffer *buffer = test->buffers; buffer; buffer = buffer->next)
        if (buffer->name && strcmp(buffer->name, name) == 0)
            return buffer;
    struct places places = find_places(test, name);
    return buffer_in(test, places.resource, places.slots[0]);
}

void bind_buffer(struct test *test, const char *name, struct buffer *buffer)
{
    int stream = numbered(name, "xfb", STREAM_BUFFER_COUNT);
    if (stream >= 0) {
        test->stream_buffers[stream] = buffer;
    } else if (name[0] == '&') {
        buffer->name = name;
    } else if (strcmp(name, "push") == 0) {
        write_buffer(test, find_buffer(test, name), 0, bytes_of(buffer));
    } else {
        struct places places = find_places(test, name);
        for (size_t i = 0; i < places.count; i++)
            places.slots[i]->buffer = buffer;
    }
}

uint64_t buffer_address(struct test *test, const char *name)
{
    VkBufferDeviceAddressInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
        .buffer = find_buffer(test, name)->memory.buffer,
    };
    return vkGetBufferDeviceAddress(test->gpu->device, &info);
}

struct texture *find_texture(struct test *test, const char *name)
{
    int target = numbered(name, "target", GPU_MAX_TARGETS);
    if (target >= 0 && test->targets[target])
        return test->targets[target];
    if (strcmp(name, "depth") == 0 && test->depth)
        return test->depth;
    struct places places = find_places(test, name);
    return texture_in(test, places.resource, places.slots[0]);
}

struct buffer *buffer_in(struct test *test, const scl_resource *resource, struct slot *slot)
{
    if (slot->buffer)
        return slot->buffer;
    bool is_storage = resource->kind == SCL_RESOURCE_STORAGE_BUFFER;
    struct buffer **units = is_counter_block(resource) ? test->counter_units : test->storage_units;
    if (is_storage && slot->unit < UNIT_COUNT && units[slot->unit])
        return units[slot->unit];
    size_t size = binding_of(test, resource)->resource->size;
    if (resource->kind != SCL_RESOURCE_UNIFORM_BUFFER || !size)
        size += SPARE_BYTES;
    /* lavapipe reads uniform buffers in whole vectors, and gives zeros for a part of one. */
    return slot->buffer = create_buffer(test, NULL, (size + 15) / 16 * 16);
}

VkImageViewType view_type(const scl_resource *resource)
{
    switch (resource->dimension) {
    case SCL_DIMENSION_1D:
        return resource->arrayed ? VK_IMAGE_VIEW_TYPE_1D_ARRAY : VK_IMAGE_VIEW_TYPE_1D;
    case SCL_DIMENSION_3D:
        return VK_IMAGE_VIEW_TYPE_3D;
    case SCL_DIMENSION_CUBE:
        return resource->arrayed ? VK_IMAGE_VIEW_TYPE_CUBE_ARRAY : VK_IMAGE_VIEW_TYPE_CUBE;
    default:
        return resource->arrayed ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
    }
}

static struct texture *create_zero_texture(struct test *test, const scl_resource *resource)
{
    const char *name = resource->shadow ? "d32f" : resource->format;
    const struct format *format = name ? find_format(name) : NULL;
    struct gpu_image_shape shape = {
        .type = view_type(resource),
        .extent = {1, 1, 1},
        .layers = resource->dimension == SCL_DIMENSION_CUBE ? 6 : 1,
        .samples = resource->multisampled ? 4 : 1,
    };
    return create_texture(test, format ? format : format_of(test, scalar_of(resource->type), 1),
                          shape);
}

struct texture *texture_in(struct test *test, const scl_resource *resource, struct slot *slot)
{
    if (slot->texture)
        return slot->texture;
    struct texture **units =
        resource->kind == SCL_RESOURCE_STORAGE_IMAGE ? test->image_units : test->texture_units;
    struct texture *bound = slot->unit < UNIT_COUNT ? units[slot->unit] : NULL;
    if (bound && bound->image.shape.type == view_type(resource))
        return bound;
    struct binding *binding = binding_of(test, resource);
    if (!binding->zero_texture)
        binding->zero_texture = create_zero_texture(test, resource);
    return binding->zero_texture;
}
