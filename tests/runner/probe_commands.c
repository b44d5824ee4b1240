/* Commands that check pixels and diagnostics. */
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "commands.h"
#include "pipeline.h"
#include "resources.h"

enum probe_variant {
    PROBE_PIXEL = 0,
    PROBE_RECTANGLE = 1,
    PROBE_ALL = 2,
    PROBE_RELATIVE = 4,
};

static struct bytes read_texture(struct test *test, const struct texture *texture)
{
    const struct gpu_image_shape *shape = &texture->image.shape;
    size_t count =
        (size_t)shape->extent.width * shape->extent.height * shape->extent.depth * shape->layers;
    struct bytes bytes = {allocate(test, count, texel_size(texture->format)),
                          count * texel_size(texture->format)};
    gpu_read_image(test->gpu, &texture->image, bytes.data, bytes.size);
    return bytes;
}

static void probe_image(struct test *test, struct words *words, UNUSED unsigned variant)
{
    const struct texture *texture = find_texture(test, take_word(words));
    VkExtent3D extent = texture->image.shape.extent;
    size_t x = take_below(words, extent.width);
    size_t y = take_below(words, extent.height);
    size_t z = take_uint(words);
    check_values(words, texture->format->scalar, read_texture(test, texture),
                 ((z * extent.height + y) * extent.width + x) * texel_size(texture->format));
}

static void probe_depth(struct test *test, struct words *words, UNUSED unsigned variant)
{
    const struct texture *depth = find_texture(test, "depth");
    size_t x = take_below(words, depth->image.shape.extent.width);
    size_t y = take_below(words, depth->image.shape.extent.height);
    struct scalar scalar = depth->format->scalar;
    size_t offset = (y * depth->image.shape.extent.width + x) * scalar.size;
    double actual =
        decode_number(load_bits(read_texture(test, depth).data + offset, scalar), scalar);
    if (!(fabs(actual - take_float(words)) <= test->tolerance[0]))
        fail(test, "the depth is %g", actual);
    test->checks++;
}

static void check_pixel(struct test *test, const uint8_t *texel, const float *expected,
                        uint32_t components, VkOffset2D place)
{
    const struct format *format = test->targets[0]->format;
    double actual[4] = {0, 0, 0, 1};
    for (uint32_t c = 0; c < format->components; c++)
        actual[c] = decode_number(load_bits(texel + c * format->scalar.size, format->scalar),
                                  format->scalar);
    for (uint32_t c = 0; c < components; c++)
        if (!(fabs(actual[c] - expected[c]) <= test->tolerance[c]))
            fail(test, "pixel (%d, %d) is %.4g %.4g %.4g %.4g", place.x, place.y, actual[0],
                 actual[1], actual[2], actual[3]);
}

static VkRect2D take_area(struct words *words, unsigned variant, VkExtent3D size)
{
    float limits[2] = {(float)size.width, (float)size.height};
    float box[4] = {0, 0, limits[0], limits[1]};
    size_t given = variant & PROBE_ALL ? 0 : variant & PROBE_RECTANGLE ? 4 : 2;
    take_floats(words, box, given);
    for (size_t i = 0; i < given && (variant & PROBE_RELATIVE); i++)
        box[i] = fminf(box[i] * limits[i % 2], limits[i % 2] - (i < 2 ? 1.0F : 0.0F));
    if (given == 2)
        box[2] = box[3] = 1;
    for (size_t i = 0; i < 2; i++)
        if (!(box[i] >= 0 && box[i + 2] >= 1 && floorf(box[i]) + floorf(box[i + 2]) <= limits[i]))
            fail(words->test, "the probe is not inside the target");
    return (VkRect2D){{(int32_t)box[0], (int32_t)box[1]}, {(uint32_t)box[2], (uint32_t)box[3]}};
}

static void probe_color(struct test *test, struct words *words, unsigned variant)
{
    const struct texture *target = test->targets[0];
    uint32_t components = 3 + take_choice(words, "rgb rgba");
    accept(words, "int");
    VkRect2D area = take_area(words, variant, target->image.shape.extent);
    float expected[4] = {0};
    take_floats(words, expected, components);
    if (!test->pixels)
        test->pixels = read_texture(test, target).data;
    size_t size = texel_size(target->format);
    const uint8_t *checked = NULL;
    for (int32_t y = area.offset.y; y < area.offset.y + (int32_t)area.extent.height; y++) {
        for (int32_t x = area.offset.x; x < area.offset.x + (int32_t)area.extent.width; x++) {
            const uint8_t *texel =
                test->pixels + ((size_t)y * target->image.shape.extent.width + (size_t)x) * size;
            if (!checked || memcmp(texel, checked, size) != 0)
                check_pixel(test, texel, expected, components, (VkOffset2D){x, y});
            checked = texel;
        }
    }
    test->checks++;
}

static void set_tolerance(struct test *test, struct words *words, UNUSED unsigned variant)
{
    take_floats(words, test->tolerance, 4);
}

static void check_link(struct test *test, UNUSED struct words *words, unsigned must_succeed)
{
    VkResult result = link_program(test);
    if (result != (must_succeed ? VK_SUCCESS : VK_ERROR_INVALID_SHADER_NV))
        fail(test, "linking gave VkResult %d", result);
    test->checks++;
}

/* Whether the text holds the words, in their order. */
static bool holds_words(const char *text, struct words words)
{
    while (text && has_word(&words))
        text = strstr(text, take_word(&words));
    return text;
}

static void check_diagnostic(struct test *test, struct words *words, UNUSED unsigned variant)
{
    if (!test->has_modules)
        link_program(test);
    const char *id = take_word(words);
    const char *place = "";
    if (has_word(words) && isdigit((unsigned char)words->next[0][0]))
        place = print(test, ":%u:", take_uint(words));
    unsigned count = 0;
    for (uint32_t i = 0; i < test->gpu->message_count; i++) {
        const struct gpu_message *message = &test->gpu->messages[i];
        const char *colon = message->text + strcspn(message->text, ":");
        count += strcmp(message->id, id) == 0 && strncmp(colon, place, strlen(place)) == 0 &&
                 holds_words(message->text, *words);
    }
    if (count != 1)
        fail(test, "%u diagnostics match", count);
    while (has_word(words))
        take_word(words);
    test->listed_diagnostics++;
    test->checks++;
}

const struct command probe_commands[] = {
    {"probe image", probe_image, 0},
    {"probe depth", probe_depth, 0},
    {"probe all", probe_color, PROBE_ALL},
    {"probe rect", probe_color, PROBE_RECTANGLE},
    {"probe", probe_color, PROBE_PIXEL},
    {"relative probe rect", probe_color, PROBE_RELATIVE | PROBE_RECTANGLE},
    {"relative probe", probe_color, PROBE_RELATIVE | PROBE_PIXEL},
    {"tolerance", set_tolerance, 0},
    {"link success", check_link, true},
    {"link error", check_link, false},
    {"diagnostic", check_diagnostic, 0},
    {0},
};
