/* Gives a module's resources seeded contents, and reads them back. */
#include "descriptors.h"

#include <stdlib.h>
#include <string.h>

enum {
    DISTINCT_ELEMENTS = 4, /* of an array of descriptors; the rest repeat them */
    SAMPLED_LEVELS = 3,
    ARRAY_LAYERS = 2,
    PUSH_KEY = 1,
};

/* What one descriptor refers to. */
struct object {
    const struct resource *resource;
    uint32_t element;
    const struct format *format;
    struct scalar scalar; /* of its texels, as both modules are given and read them */
    const struct scalar *types;
    struct gpu_buffer buffer;
    VkBufferView view;
    struct gpu_image image;
    VkSampler sampler;
    uint8_t *seeded; /* the buffer, or the image's first level */
    size_t size;
};

static uint64_t key_of(const struct object *object)
{
    return (uint64_t)(object->resource->set + 1) << 48 | (uint64_t)object->resource->binding << 16 |
           object->element;
}

static bool is_texel_buffer(VkDescriptorType type)
{
    return type == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER ||
           type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
}

static bool is_writable(VkDescriptorType type)
{
    return type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER || type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE ||
           type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
}

/* What both modules say of a resource. One may have a block where the other has a texel buffer. */
static struct resource agree(struct pair pair, const struct resource *own)
{
    struct resource agreed = *own;
    agreed.types = NULL;
    for (size_t i = 0; i < COUNT_OF(pair.shaders); i++) {
        const struct resource *said = find_resource(pair.shaders[i], own);
        if (!said)
            continue;
        agreed.compares |= said->compares;
        agreed.kind = said->types ? agreed.kind : said->kind;
        agreed.format = said->format ? said->format : agreed.format;
        agreed.types = said->types ? said->types : agreed.types;
    }
    if (agreed.compares)
        agreed.format = find_format("d32f");
    else if (agreed.types || !agreed.format)
        agreed.format = format_with((struct scalar){own->kind, 4}, agreed.types ? 1 : 4);
    return agreed;
}

static struct gpu_image create_image(struct gpu *gpu, const struct resource *resource)
{
    VkImageViewType view = resource->view;
    bool is_linear = view == VK_IMAGE_VIEW_TYPE_1D || view == VK_IMAGE_VIEW_TYPE_1D_ARRAY;
    bool is_cube = view == VK_IMAGE_VIEW_TYPE_CUBE || view == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
    bool is_array = view == VK_IMAGE_VIEW_TYPE_1D_ARRAY || view == VK_IMAGE_VIEW_TYPE_2D_ARRAY ||
                    view == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
    /* Unequal sides show a width that is taken for a height. */
    uint32_t height = is_linear ? 1 : is_cube ? IMAGE_SIDE : 2 * IMAGE_SIDE;
    return gpu_create_image(
        gpu,
        (struct gpu_image_shape){
            .format = resource->format->vulkan,
            .type = view,
            .extent = {IMAGE_SIDE, height, view == VK_IMAGE_VIEW_TYPE_3D ? 4 : 1},
            .layers = (is_cube ? 6U : 1) * (is_array ? ARRAY_LAYERS : 1),
            .levels = is_writable(resource->type) || resource->multisampled ? 1 : SAMPLED_LEVELS,
            .samples = resource->multisampled ? 4 : 1,
        });
}

/* Samplers differ with their binding, so that taking the wrong one shows. */
static VkSampler create_sampler(struct gpu *gpu, const struct resource *resource, uint32_t element)
{
    bool is_linear = resource->kind == SCALAR_FLOAT;
    VkSamplerAddressMode mode = (resource->binding + element) % 2
                                    ? VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT
                                    : VK_SAMPLER_ADDRESS_MODE_REPEAT;
    VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = is_linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
        .minFilter = is_linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
        .mipmapMode = is_linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = mode,
        .addressModeV = mode,
        .addressModeW = mode,
        .compareEnable = resource->compares,
        .compareOp = VK_COMPARE_OP_LESS,
        .maxLod = VK_LOD_CLAMP_NONE,
    };
    VkSampler sampler = VK_NULL_HANDLE;
    GPU_CHECK(vkCreateSampler(gpu->device, &info, NULL, &sampler));
    return sampler;
}

static size_t level_size(const struct object *object, uint32_t level)
{
    VkExtent3D extent = gpu_level_extent(&object->image, level);
    return texel_size(object->format) * extent.width * extent.height * extent.depth *
           object->image.shape.layers;
}

static struct object create_object(const struct descriptors *d, const struct resource *own,
                                   uint32_t element)
{
    struct resource resource = agree(d->pair, own);
    struct object object = {.resource = own,
                            .element = element,
                            .format = resource.format,
                            .types = resource.types ? *resource.types : NULL};
    object.scalar = resource.format->scalar;
    if (resource.kind != own->kind)
        object.scalar.kind = resource.kind;
    if (own->types || is_texel_buffer(own->type)) {
        object.buffer = gpu_create_buffer(d->gpu, NULL, BUFFER_BYTES);
        object.size = BUFFER_BYTES;
    } else if (own->type != VK_DESCRIPTOR_TYPE_SAMPLER) {
        object.image = create_image(d->gpu, &resource);
        object.size = level_size(&object, 0);
    }
    if (is_texel_buffer(own->type)) {
        VkBufferViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                       .buffer = object.buffer.buffer,
                                       .format = resource.format->vulkan,
                                       .range = VK_WHOLE_SIZE};
        GPU_CHECK(vkCreateBufferView(d->gpu->device, &view, NULL, &object.view));
    }
    if (own->type == VK_DESCRIPTOR_TYPE_SAMPLER ||
        own->type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER)
        object.sampler = create_sampler(d->gpu, &resource, element);
    object.seeded = gpu_allocate(object.size, 1);
    return object;
}

static void write_descriptor(const struct descriptors *d, const struct object *object,
                             uint32_t element)
{
    VkDescriptorBufferInfo buffer = {object->buffer.buffer, 0, VK_WHOLE_SIZE};
    VkDescriptorImageInfo image = {object->sampler, object->image.view, VK_IMAGE_LAYOUT_GENERAL};
    VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = d->sets[object->resource->set],
        .dstBinding = object->resource->binding,
        .dstArrayElement = element,
        .descriptorCount = 1,
        .descriptorType = object->resource->type,
        .pImageInfo = &image,
        .pBufferInfo = &buffer,
        .pTexelBufferView = &object->view,
    };
    vkUpdateDescriptorSets(d->gpu->device, 1, &write, 0, NULL);
}

static const struct resource capture_resource = {
    .binding = CAPTURE_BINDING, .type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, .count = 1};

static void create_sets(struct descriptors *d)
{
    VkDevice device = d->gpu->device;
    VkDescriptorPoolSize sizes[MOST_RESOURCES + 1];
    for (uint32_t set = 0; set < MOST_SETS; set++) {
        VkDescriptorSetLayoutBinding bindings[MOST_RESOURCES + 1];
        VkDescriptorSetLayoutCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .pBindings = bindings};
        for (uint32_t i = 0; i <= d->shader->resource_count; i++) {
            const struct resource *r = i ? &d->shader->resources[i - 1] : &capture_resource;
            sizes[i] = (VkDescriptorPoolSize){r->type, r->count};
            if (r->set == set)
                bindings[info.bindingCount++] = (VkDescriptorSetLayoutBinding){
                    r->binding, r->type, r->count, VK_SHADER_STAGE_ALL, NULL};
        }
        GPU_CHECK(vkCreateDescriptorSetLayout(device, &info, NULL, &d->set_layouts[set]));
    }
    VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = MOST_SETS,
                                       .poolSizeCount = d->shader->resource_count + 1,
                                       .pPoolSizes = sizes};
    GPU_CHECK(vkCreateDescriptorPool(device, &pool, NULL, &d->pool));
    VkDescriptorSetAllocateInfo sets = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorPool = d->pool,
                                        .descriptorSetCount = MOST_SETS,
                                        .pSetLayouts = d->set_layouts};
    GPU_CHECK(vkAllocateDescriptorSets(device, &sets, d->sets));
    VkPushConstantRange pushed = {VK_SHADER_STAGE_ALL, 0, PUSH_BYTES};
    VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                         .setLayoutCount = MOST_SETS,
                                         .pSetLayouts = d->set_layouts,
                                         .pushConstantRangeCount = 1,
                                         .pPushConstantRanges = &pushed};
    GPU_CHECK(vkCreatePipelineLayout(device, &layout, NULL, &d->layout));
}

struct descriptors create_descriptors(struct gpu *gpu, struct pair pair,
                                      const struct interface *shader)
{
    if (find_resource(shader, &capture_resource))
        skip("binding %d of set 0 is taken", CAPTURE_BINDING);
    struct descriptors d = {
        .gpu = gpu,
        .pair = pair,
        .shader = shader,
        .capture = gpu_create_buffer(gpu, NULL, BUFFER_BYTES),
        .objects = gpu_allocate(shader->resource_count, DISTINCT_ELEMENTS * sizeof *d.objects),
    };
    create_sets(&d);
    write_descriptor(&d, &(struct object){.resource = &capture_resource, .buffer = d.capture}, 0);
    for (uint32_t i = 0; i < shader->resource_count; i++) {
        const struct object *first = &d.objects[d.object_count];
        for (uint32_t element = 0; element < shader->resources[i].count; element++) {
            if (element < DISTINCT_ELEMENTS)
                d.objects[d.object_count++] = create_object(&d, &shader->resources[i], element);
            write_descriptor(&d, &first[element % DISTINCT_ELEMENTS], element);
        }
    }
    return d;
}

void destroy_descriptors(struct descriptors *d)
{
    VkDevice device = d->gpu->device;
    for (struct object *object = d->objects; object < d->objects + d->object_count; object++) {
        vkDestroyBufferView(device, object->view, NULL);
        vkDestroySampler(device, object->sampler, NULL);
        gpu_destroy_buffer(d->gpu, &object->buffer);
        gpu_destroy_image(d->gpu, &object->image);
        free(object->seeded);
    }
    free(d->objects);
    gpu_destroy_buffer(d->gpu, &d->capture);
    vkDestroyPipelineLayout(device, d->layout, NULL);
    vkDestroyDescriptorPool(device, d->pool, NULL);
    for (uint32_t set = 0; set < MOST_SETS; set++)
        vkDestroyDescriptorSetLayout(device, d->set_layouts[set], NULL);
}

static void seed_image(struct gpu *gpu, struct object *object, struct random *random,
                       struct round round)
{
    struct scalar scalar = object->scalar;
    if (object->image.aspect == VK_IMAGE_ASPECT_DEPTH_BIT)
        round.number = 0; /* which keeps floats between 0 and 1 */
    if (object->image.shape.samples > 1) {
        VkClearValue texel = {0};
        seed_scalars(random, round, scalar, &texel, texel_size(object->format));
        gpu_clear_image(gpu, &object->image, texel);
        return;
    }
    for (uint32_t level = object->image.shape.levels; level--;) {
        seed_scalars(random, round, scalar, object->seeded, level_size(object, level));
        gpu_write_image(gpu, &object->image, level, object->seeded, level_size(object, level));
    }
}

/* Raw buffers of words are untyped too, where both modules make them texel buffers. */
static bool holds_block(const struct object *object, struct round round)
{
    return object->types ||
           (round.untyped && object->view && object->format == find_format("r32ui"));
}

void seed_descriptors(struct descriptors *d, struct round round)
{
    for (struct object *object = d->objects; object < d->objects + d->object_count; object++) {
        struct random random = random_for(round, key_of(object));
        if (object->image.image)
            seed_image(d->gpu, object, &random, round);
        else if (holds_block(object, round))
            seed_block(&random, round, object->types, object->seeded, object->size);
        else if (object->view)
            seed_scalars(&random, round, object->scalar, object->seeded, object->size);
        if (object->buffer.data)
            memcpy(object->buffer.data, object->seeded, object->size);
    }
}

void bind_descriptors(const struct descriptors *d, struct round round, VkCommandBuffer commands,
                      VkPipelineBindPoint point)
{
    uint8_t pushed[PUSH_BYTES];
    struct random random = random_for(round, PUSH_KEY);
    seed_block(&random, round, d->pair.shaders[1]->push_types, pushed, sizeof pushed);
    vkCmdPushConstants(commands, d->layout, VK_SHADER_STAGE_ALL, 0, sizeof pushed, pushed);
    vkCmdBindDescriptorSets(commands, point, d->layout, 0, MOST_SETS, d->sets, 0, NULL);
}

void read_descriptors(const struct descriptors *d, struct round round, struct results *results)
{
    for (struct object *object = d->objects; object < d->objects + d->object_count; object++) {
        const struct resource *resource = object->resource;
        if (!is_writable(resource->type))
            continue;
        struct result *result =
            add_result(results, key_of(object), object->size, "'%s' (set %u, binding %u)",
                       resource->name, resource->set, resource->binding);
        memcpy(result->before, object->seeded, object->size);
        if (object->image.image)
            gpu_read_image(d->gpu, &object->image, result->after, object->size);
        else
            memcpy(result->after, object->buffer.data, object->size);
        if (!holds_block(object, round))
            result->scalar = object->scalar;
        else if (!round.untyped)
            result->types = object->types;
    }
}
