/* Commands that set the state of later draws, and clear the targets. */
#include <string.h>

#include "commands.h"
#include "fixed_state.h"
#include "resources.h"

void set_initial_state(struct test *test)
{
    struct pipeline_state *state = &test->state;
    state->patch_vertices = 3;
    if (test->glsl_version) {
        /* Row 0 is OpenGL's lowest and Vulkan's highest, so the same pixels wind the other way. */
        state->front_face = VK_FRONT_FACE_CLOCKWISE;
        state->provoking_vertex = VK_PROVOKING_VERTEX_MODE_LAST_VERTEX_EXT;
    }
    set_initial_fixed_state(test);
    test->clear_depth = 1;
    for (size_t i = 0; i < COUNT_OF(test->tolerance); i++)
        test->tolerance[i] = 0.01F;
    struct gpu_image_shape shape = {.type = VK_IMAGE_VIEW_TYPE_2D,
                                    .extent = {test->size.width, test->size.height, 1}};
    test->targets[0] = create_texture(test, find_format("rgba8"), shape);
}

static void set_clear_color(struct test *test, struct words *words, UNUSED unsigned variant)
{
    take_floats(words, test->clear_color, 4);
}

static void set_clear_depth(struct test *test, struct words *words, UNUSED unsigned variant)
{
    test->clear_depth = take_float(words);
}

static void clear(struct test *test, UNUSED struct words *words, UNUSED unsigned variant)
{
    const float *color = test->clear_color;
    for (size_t i = 0; i < GPU_MAX_TARGETS; i++)
        if (test->targets[i])
            clear_texture(test, test->targets[i],
                          (double[]){color[0], color[1], color[2], color[3]});
    if (test->depth)
        clear_texture(test, test->depth, (double[4]){test->clear_depth});
}

static void test_depth(struct test *test, UNUSED struct words *words, unsigned enabled)
{
    test->state.depth_test = enabled;
    if (test->depth)
        return;
    test->depth = create_texture(test, find_format("d32f"), test->targets[0]->image.shape);
    clear_texture(test, test->depth, (double[4]){test->clear_depth});
}

static void set_blend(struct test *test, struct words *words, UNUSED unsigned variant)
{
    static const VkBlendFactor factors[] = {
        VK_BLEND_FACTOR_ZERO,
        VK_BLEND_FACTOR_ONE,
        VK_BLEND_FACTOR_SRC_COLOR,
        VK_BLEND_FACTOR_SRC_ALPHA,
        VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        VK_BLEND_FACTOR_SRC1_COLOR,
        VK_BLEND_FACTOR_SRC1_ALPHA,
        VK_BLEND_FACTOR_ONE_MINUS_SRC1_COLOR,
    };
    test->state.blend = VK_TRUE;
    for (size_t i = 0; i < COUNT_OF(test->state.blend_factors); i++)
        test->state.blend_factors[i] =
            factors[take_choice(words, "zero one src_color src_alpha one_minus_src_alpha "
                                       "src1_color src1_alpha one_minus_src1_color")];
}

static void set_viewport(struct test *test, struct words *words, UNUSED unsigned variant)
{
    VkViewport *viewport = &test->state.viewports[take_below(words, GPU_MAX_VIEWPORTS)];
    float box[4];
    take_floats(words, box, COUNT_OF(box));
    *viewport = (VkViewport){box[0], box[1], box[2], box[3], 0, 1};
}

static void set_front_face(struct test *test, struct words *words, UNUSED unsigned variant)
{
    test->state.front_face = (VkFrontFace)take_choice(words, "ccw cw");
}

static void set_culling(struct test *test, struct words *words, UNUSED unsigned variant)
{
    test->state.cull_mode = take_choice(words, "none front back");
}

static void set_provoking_vertex(struct test *test, struct words *words, UNUSED unsigned variant)
{
    test->state.provoking_vertex = (VkProvokingVertexModeEXT)take_choice(words, "first last");
}

static void set_patch_vertices(struct test *test, struct words *words, UNUSED unsigned variant)
{
    test->state.patch_vertices = take_uint(words);
}

static void specialize(struct test *test, struct words *words, UNUSED unsigned variant)
{
    struct pipeline_state *state = &test->state;
    uint32_t id = take_uint(words);
    struct bytes value = take_values(words, (struct scalar){SCALAR_UINT, 4});
    uint32_t index = 0;
    while (index < state->specialization_count && state->specialization_ids[index] != id)
        index++;
    if (index == MAX_SPECIALIZATIONS || value.size > sizeof state->specialization_values[0])
        fail(test, "too many values");
    state->specialization_count += index == state->specialization_count;
    state->specialization_ids[index] = id;
    state->specialization_sizes[index] = (uint32_t)value.size;
    memcpy(state->specialization_values[index], value.data, value.size);
}

static void already_so(UNUSED struct test *test, struct words *words, UNUSED unsigned variant)
{
    while (has_word(words))
        take_word(words);
}

/* Vulkan clips by every distance that a shader writes, and always takes its point size. */
static void enable(struct test *test, struct words *words, UNUSED unsigned variant)
{
    const char *name = take_word(words);
    if (!strstr(name, "GL_CLIP_PLANE") && strcmp(name, "GL_PROGRAM_POINT_SIZE") != 0)
        skip(test, "Vulkan has no %s", name);
}

const struct command state_commands[] = {
    {"clear color", set_clear_color, 0},
    {"clear depth", set_clear_depth, 0},
    {"clear", clear, 0},
    {"enable GL_DEPTH_TEST", test_depth, true},
    {"disable GL_DEPTH_TEST", test_depth, false},
    {"enable", enable, 0},
    {"blend", set_blend, 0},
    {"viewport indexed", set_viewport, 0},
    {"front face", set_front_face, 0},
    {"cull", set_culling, 0},
    {"provoking vertex", set_provoking_vertex, 0},
    {"patch parameter vertices", set_patch_vertices, 0},
    {"specialize", specialize, 0},
    {"patch parameter default level", already_so, 0}, /* by the control shader that was added */
    {"memory barrier", already_so, 0},                /* one follows every draw */
    {"hint", already_so, 0},
    {"ortho", set_orthographic, 0},
    {"frustum", set_frustum, 0},
    {"clip plane", set_clip_plane, 0},
    {0},
};
