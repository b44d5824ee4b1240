/* A program for tests to steer, on the real loader and driver, under the validation layer. */
#ifndef TESTS_LAYER_GPU_FIXTURE_H
#define TESTS_LAYER_GPU_FIXTURE_H

#include "base/vulkan_api.h"
#include "gpu/gpu.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

#define GPU_TEST(name) cmocka_unit_test_setup_teardown(name, scene_set_up, scene_tear_down)

/* Pixels of the target, which starts each draw as zeros. */
#define RED 0xff0000ffU
#define GREEN 0xff00ff00U
#define BLUE 0xffff0000U
#define MAGENTA 0xffff00ffU

/* Writes a number to the buffer, which is at binding 0 and at that of u0. */
#define STORES(number)                                                                        \
    "#version 450\nlayout(local_size_x = 1) in;\nlayout(binding = 0) buffer B { uint b; };\n" \
    "void main() { b = " #number "u; }\n"
#define STORES_LISTING(number)                                                                    \
    "cs_5_0\ndcl_uav_raw u0\ndcl_thread_group 1, 1, 1\nstore_raw u0.x, l(0), l(" #number ")\nret" \
    "\n"

#define COVER_THE_TARGET                                                                         \
    "gl_Position = vec4(gl_VertexIndex & 1, gl_VertexIndex >> 1, 0, 0) * 4.0 + vec4(-1, -1, 0, " \
    "1);"
/* Passes red on. */
#define VERTEX                                                          \
    "#version 450\nlayout(location = 0) out vec4 tint;\nvoid main() { " \
    "tint = vec4(1, 0, 0, 1); " COVER_THE_TARGET " }\n"
#define FRAGMENT(value)                                                                        \
    "#version 450\nlayout(location = 0) in vec4 tint;\nlayout(location = 0) out vec4 color;\n" \
    "void main() { color = " value "; }\n"

typedef struct scene {
    struct gpu gpu;
    struct gpu_buffer buffer; /* also a uniform buffer at binding 1 */
    struct gpu_image target;
    struct gpu_layout layout;
    VkPipeline pipelines[16]; /* destroyed with the scene */
    uint32_t pipeline_count;
} scene;

int scene_set_up(void **state);
/* Fails the test after a validation error, a leak, or a diagnostic that it did not expect. */
int scene_tear_down(void **state);

/* Uses the settings that the environment has now. The program enables almost no feature. */
void scene_open(scene *test);
/* Enables all that the driver has, and skips the test if that lacks the extension. */
void scene_open_with(scene *test, const char *extension);
void scene_open_as(scene *test, struct gpu_settings settings);
void scene_close(scene *test);

/* These destroy their modules before they return. A `fragment` or `vertex` may be empty. */
VkResult scene_try_graphics(scene *test, struct gpu_graphics *state, code vertex, code fragment,
                            VkPipeline *pipeline);
VkPipeline scene_graphics(scene *test, code vertex, code fragment);
VkPipeline scene_compute(scene *test, code given);
/* Links a library for each stage. */
VkPipeline scene_linked_libraries(scene *test, code vertex, code fragment);
VkShaderEXT scene_shader_object(scene *test, code given);
void scene_destroy_shader_object(scene *test, VkShaderEXT object);

uint32_t scene_pixel(scene *test, const struct gpu_image *image);
uint32_t scene_draw(scene *test, VkPipeline pipeline);
uint32_t scene_dispatch(scene *test, VkPipeline pipeline);
uint32_t scene_dispatch_object(scene *test, VkShaderEXT object);

/* Checks that there was one diagnostic, with those words, and forgets it. */
void scene_expect_message(scene *test, const char *words);

#endif
