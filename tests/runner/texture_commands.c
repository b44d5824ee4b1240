/* Commands that make images, samplers and render targets. */
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "resources.h"

enum {
    MAX_EXTENT = 16384,
    MAX_LEVELS = 15,
};

/* In the order of Vulkan's enumerations. */
static const char compare_names[] = "never less equal lequal greater notequal gequal always";
static const char wrap_names[] = "repeat mirrored_repeat clamp_to_edge clamp_to_border";

static size_t level_texels(const struct texture *texture, uint32_t level)
{
    VkExtent3D extent = gpu_level_extent(&texture->image, level);
    return (size_t)extent.width * extent.height * extent.depth * texture->image.shape.layers;
}

static void take_shape_words(struct words *words, struct gpu_image_shape *shape)
{
    for (;;) {
        if (accept(words, "layers"))
            shape->layers = take_below(words, MAX_EXTENT);
        else if (accept(words, "levels"))
            shape->levels = take_below(words, MAX_LEVELS + 1);
        else if (accept(words, "samples"))
            shape->samples = take_uint(words);
        else
            return;
    }
}

static VkExtent3D take_extent(struct words *words)
{
    const char *word = take_word(words);
    uint32_t sizes[3] = {1, 1, 1};
    for (size_t i = 0; i < COUNT_OF(sizes) && *word; i++) {
        char *end;
        sizes[i] = (uint32_t)strtoul(word, &end, 10);
        word = end + (*end == 'x');
    }
    if (*word)
        fail(words->test, "a size is written 4, 4x4 or 4x4x4");
    return (VkExtent3D){sizes[0], sizes[1], sizes[2]};
}

static void fill_samples(struct test *test, const struct texture *texture, struct bytes texel)
{
    struct scalar scalar = texture->format->scalar;
    double color[4] = {0};
    for (size_t i = 0; i < COUNT_OF(color) && (i + 1) * scalar.size <= texel.size; i++)
        color[i] = decode_number(load_bits(texel.data + i * scalar.size, scalar), scalar);
    clear_texture(test, texture, color);
}

static void fill_levels(struct test *test, const struct texture *texture, struct bytes bytes)
{
    for (uint32_t level = 0; level < texture->image.shape.levels && bytes.size; level++) {
        size_t size = level_texels(texture, level) * texel_size(texture->format);
        size_t given = size < bytes.size ? size : bytes.size;
        gpu_write_image(test->gpu, &texture->image, level,
                        memcpy(allocate(test, size, 1), bytes.data, given), size);
        bytes = (struct bytes){bytes.data + given, bytes.size - given};
    }
    if (bytes.size)
        fail(test, "%zu bytes do not fit in the image", bytes.size);
}

static void make_image(struct test *test, struct words *words, UNUSED unsigned variant)
{
    struct places places = find_places(test, take_word(words));
    const struct format *format = take_format(words);
    struct gpu_image_shape shape = {
        .type = view_type(places.resource),
        .extent = take_extent(words),
        .layers = places.resource->dimension == SCL_DIMENSION_CUBE ? 6 : 1,
    };
    take_shape_words(words, &shape);
    struct texture *texture = create_texture(test, format, shape);
    if (shape.samples > 1)
        fill_samples(test, texture, take_values(words, format->scalar));
    else
        fill_levels(test, texture, take_values(words, format->scalar));
    for (size_t i = 0; i < places.count; i++)
        places.slots[i]->texture = texture;
}

static void set_wrap(struct sampler *sampler, VkSamplerAddressMode mode)
{
    sampler->info.addressModeU = sampler->info.addressModeV = sampler->info.addressModeW = mode;
}

static void take_sampler_word(struct words *words, struct sampler *sampler)
{
    VkSamplerCreateInfo *info = &sampler->info;
    if (accept(words, "linear")) {
        info->minFilter = info->magFilter = VK_FILTER_LINEAR;
        info->mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR;
    } else if (accept(words, "bias")) {
        info->mipLodBias = take_float(words);
    } else if (accept(words, "compare")) {
        info->compareEnable = VK_TRUE;
        info->compareOp = (VkCompareOp)take_choice(words, compare_names);
    } else if (accept(words, "border")) {
        set_wrap(sampler, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER);
        take_floats(words, sampler->border, 4);
    } else if (!accept(words, "nearest")) {
        set_wrap(sampler, (VkSamplerAddressMode)take_choice(words, "repeat mirror clamp"));
    }
}

static void make_sampler(struct test *test, struct words *words, UNUSED unsigned variant)
{
    struct places places = find_places(test, take_word(words));
    struct sampler *sampler = allocate(test, 1, sizeof *sampler);
    *sampler = default_sampler();
    while (has_word(words))
        take_sampler_word(words, sampler);
    for (size_t i = 0; i < places.count; i++)
        places.slots[i]->sampler = sampler;
}

static void make_target(struct test *test, struct words *words, unsigned is_depth)
{
    struct texture **target =
        is_depth ? &test->depth : &test->targets[take_below(words, GPU_MAX_TARGETS)];
    const struct format *format = take_format(words);
    struct gpu_image_shape shape = {.type = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                                    .extent = {test->size.width, test->size.height, 1}};
    take_shape_words(words, &shape);
    *target = create_texture(test, format, shape);
    if (is_depth) {
        clear_texture(test, *target, (double[4]){1});
        test->state.depth_test = VK_TRUE;
    }
}

/* ---- piglit's textures ---------------------------------------------------------------------- */

static const float red_green_blue_white[4][4] = {
    {1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {1, 1, 1, 1}};

static struct gpu_image_shape take_flat_shape(struct words *words)
{
    struct gpu_image_shape shape = {.type = VK_IMAGE_VIEW_TYPE_2D, .extent.depth = 1};
    shape.extent.width = take_below(words, MAX_EXTENT);
    shape.extent.height = take_below(words, MAX_EXTENT);
    return shape;
}

static struct texture *create_on_unit(struct test *test, const struct format *format,
                                      struct gpu_image_shape shape)
{
    return test->texture_units[test->active_unit] = create_texture(test, format, shape);
}

/* `colors` are those of the lower left, lower right, upper left and upper right. */
static void paint_quarters(struct test *test, const struct texture *texture, uint32_t level,
                           const float *const colors[4])
{
    const struct format *format = texture->format;
    VkExtent3D extent = gpu_level_extent(&texture->image, level);
    size_t count = level_texels(texture, level);
    uint8_t *texels = allocate(test, count, texel_size(format));
    uint8_t *next = texels;
    for (size_t i = 0; i < count; i++) {
        bool right = i % extent.width >= extent.width / 2;
        bool upper = i / extent.width >= extent.height / 2;
        for (uint32_t c = 0; c < format->components; c++, next += format->scalar.size)
            store_bits(next, encode_number(colors[2 * upper + right][c], format->scalar),
                       format->scalar);
    }
    gpu_write_image(test->gpu, &texture->image, level, texels, count * texel_size(format));
}

static void rgbw_texture(struct test *test, struct words *words, UNUSED unsigned variant)
{
    test->active_unit = take_below(words, UNIT_COUNT);
    struct gpu_image_shape shape = take_flat_shape(words);
    const struct format *format = has_word(words) ? take_format(words) : find_format("rgba8");
    const float(*colors)[4] = red_green_blue_white;
    paint_quarters(test, create_on_unit(test, format, shape), 0,
                   (const float *[]){colors[0], colors[1], colors[2], colors[3]});
}

static void checkerboard_texture(struct test *test, struct words *words, UNUSED unsigned variant)
{
    test->active_unit = take_below(words, UNIT_COUNT);
    take_below(words, 1); /* the level */
    struct texture *texture = create_on_unit(test, find_format("rgba8"), take_flat_shape(words));
    float colors[8];
    take_floats(words, colors, COUNT_OF(colors));
    paint_quarters(test, texture, 0, (const float *[]){colors, colors + 4, colors + 4, colors});
    set_wrap(&texture->sampler, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER);
    memcpy(texture->sampler.border, red_green_blue_white[0], sizeof texture->sampler.border);
}

static void miptree_texture(struct test *test, struct words *words, UNUSED unsigned variant)
{
    test->active_unit = take_below(words, UNIT_COUNT);
    struct gpu_image_shape shape = {
        .type = VK_IMAGE_VIEW_TYPE_2D, .extent = {8, 8, 1}, .levels = 4};
    struct texture *texture = create_on_unit(test, find_format("rgba8"), shape);
    for (uint32_t level = 0; level < shape.levels; level++) {
        const float *color = red_green_blue_white[level];
        paint_quarters(test, texture, level, (const float *[]){color, color, color, color});
    }
}

/* Each layer has one of the four colours. */
static void layered_texture(struct test *test, struct words *words, UNUSED unsigned variant)
{
    test->active_unit = take_below(words, UNIT_COUNT);
    struct gpu_image_shape shape = take_flat_shape(words);
    shape.type = VK_IMAGE_VIEW_TYPE_2D_ARRAY;
    shape.layers = take_below(words, MAX_EXTENT);
    struct texture *texture = create_on_unit(test, find_format("rgba8"), shape);
    struct bytes bytes = {NULL, 4 * level_texels(texture, 0)};
    bytes.data = allocate(test, bytes.size, 1);
    for (size_t i = 0; i < bytes.size; i++)
        bytes.data[i] =
            red_green_blue_white[i * shape.layers / bytes.size % 4][i % 4] != 0 ? UINT8_MAX : 0;
    fill_levels(test, texture, bytes);
}

/* Each texel holds its own coordinates, and two given numbers. A lone component is made of
 * all four. */
static void integer_texture(struct test *test, struct words *words, UNUSED unsigned variant)
{
    test->active_unit = take_below(words, UNIT_COUNT);
    struct gpu_image_shape shape = take_flat_shape(words);
    float texel[4];
    take_floats(words, texel + 2, 2);
    const struct format *format = take_format(words);
    struct texture *texture = create_on_unit(test, format, shape);
    struct bytes bytes = {NULL, level_texels(texture, 0) * texel_size(format)};
    uint8_t *next = bytes.data = allocate(test, bytes.size, 1);
    for (uint32_t y = 0; y < shape.extent.height; y++) {
        for (uint32_t x = 0; x < shape.extent.width; x++) {
            texel[0] = (float)x + (format->components == 1 ? (float)y * texel[2] + texel[3] : 0);
            texel[1] = (float)y;
            for (uint32_t c = 0; c < format->components; c++, next += format->scalar.size)
                store_bits(next, encode_number(texel[c], format->scalar), format->scalar);
        }
    }
    fill_levels(test, texture, bytes);
}

/* Depth runs from 0 at the left to 1 at the right. */
static void shadow_texture(struct test *test, struct words *words, unsigned type)
{
    test->active_unit = take_below(words, UNIT_COUNT);
    struct gpu_image_shape shape = {.type = (VkImageViewType)type, .extent = {1, 1, 1}};
    shape.extent.width = take_below(words, MAX_EXTENT);
    if (type == VK_IMAGE_VIEW_TYPE_2D || type == VK_IMAGE_VIEW_TYPE_2D_ARRAY)
        shape.extent.height = take_below(words, MAX_EXTENT);
    if (type == VK_IMAGE_VIEW_TYPE_1D_ARRAY || type == VK_IMAGE_VIEW_TYPE_2D_ARRAY)
        shape.layers = take_below(words, MAX_EXTENT);
    struct texture *texture = create_on_unit(test, find_format("d16"), shape);
    size_t count = level_texels(texture, 0);
    uint16_t *depths = allocate(test, count, sizeof *depths);
    for (size_t i = 0; i < count; i++)
        depths[i] = (uint16_t)encode_number(
            (double)(i % shape.extent.width) / (shape.extent.width - 1), texture->format->scalar);
    gpu_write_image(test->gpu, &texture->image, 0, depths, count * sizeof *depths);
    texture->sampler.info.compareOp = VK_COMPARE_OP_GREATER;
}

static struct texture *texture_on(struct test *test, uint32_t unit)
{
    if (!test->texture_units[unit])
        fail(test, "unit %u has no texture", unit);
    return test->texture_units[unit];
}

static void set_parameter(struct test *test, struct words *words, UNUSED unsigned variant)
{
    struct sampler *sampler = &texture_on(test, test->active_unit)->sampler;
    VkSamplerCreateInfo *info = &sampler->info;
    take_word(words); /* the texture's target */
    if (accept(words, "min")) {
        uint32_t filter = take_choice(words, "nearest linear nearest_mipmap_nearest "
                                             "linear_mipmap_nearest nearest_mipmap_linear "
                                             "linear_mipmap_linear");
        info->minFilter = (VkFilter)(filter % 2);
        info->mipmapMode = (VkSamplerMipmapMode)(filter / 4);
        /* Vulkan's way to keep to level 0, and still tell minification from magnification. */
        info->maxLod = filter < 2 ? 0.25F : VK_LOD_CLAMP_NONE;
    } else if (accept(words, "mag")) {
        info->magFilter = (VkFilter)take_choice(words, "nearest linear");
    } else if (accept(words, "wrap_s")) {
        info->addressModeU = (VkSamplerAddressMode)take_choice(words, wrap_names);
    } else if (accept(words, "wrap_t")) {
        info->addressModeV = (VkSamplerAddressMode)take_choice(words, wrap_names);
    } else if (accept(words, "border_color")) {
        take_floats(words, sampler->border, 4);
    } else if (accept(words, "lod_bias")) {
        info->mipLodBias = take_float(words);
    } else if (accept(words, "compare_func")) {
        info->compareOp = (VkCompareOp)take_choice(words, compare_names);
    } else if (!accept(words, "depth_mode luminance") && !accept(words, "depth_mode red")) {
        skip(test, "the runner cannot set '%s'", take_word(words));
    }
}

static void bind_image_unit(struct test *test, struct words *words, UNUSED unsigned variant)
{
    uint32_t unit = take_below(words, UNIT_COUNT);
    test->image_units[unit] = texture_on(test, unit);
}

static void render_to_texture(struct test *test, struct words *words, UNUSED unsigned variant)
{
    test->targets[0] = texture_on(test, take_below(words, UNIT_COUNT));
}

const struct command texture_commands[] = {
    {"image texture", bind_image_unit, 0},
    {"image", make_image, 0},
    {"sampler", make_sampler, 0},
    {"target depth", make_target, true},
    {"target", make_target, false},
    {"texture rgbw 2DArray", layered_texture, 0},
    {"texture rgbw", rgbw_texture, 0},
    {"texture checkerboard", checkerboard_texture, 0},
    {"texture miptree", miptree_texture, 0},
    {"texture junk 2DArray", layered_texture, 0},
    {"texture integer", integer_texture, 0},
    {"texture shadow1D", shadow_texture, VK_IMAGE_VIEW_TYPE_1D},
    {"texture shadow2D", shadow_texture, VK_IMAGE_VIEW_TYPE_2D},
    {"texture shadowRect", shadow_texture, VK_IMAGE_VIEW_TYPE_2D},
    {"texture shadow1DArray", shadow_texture, VK_IMAGE_VIEW_TYPE_1D_ARRAY},
    {"texture shadow2DArray", shadow_texture, VK_IMAGE_VIEW_TYPE_2D_ARRAY},
    {"texparameter", set_parameter, 0},
    {"fb tex 2d", render_to_texture, 0},
    {"fb tex layered", render_to_texture, 0},
    {0},
};
