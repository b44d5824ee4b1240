/* A toy game for tests to steer. It draws boxes, presents them in an X window, and is asked about
 * them through the client. Its shaders add to the picture, so a pixel that is drawn twice shows. */
#ifndef TESTS_FIND_TOY_H
#define TESTS_FIND_TOY_H

#include "client.h"
#include "layer/gpu_fixture.h"

#define TOY_TEST(name) cmocka_unit_test_setup_teardown(name, toy_set_up, toy_tear_down)
/* A function that volk may be too old to know. */
#define LATE(game, name) ((PFN_vk##name)vkGetDeviceProcAddr((game)->base.gpu.device, "vk" #name))

enum {
    TOY_WIDTH = 64,
    TOY_HEIGHT = 32,
    TOY_MOST_IMAGES = 8,
};

/* Each has a fragment shader of its own, and is the first instance of its draw. */
typedef enum box {
    SKY,   /* all of the picture, at the back */
    LEFT,  /* x from 8 to 24, and y from 4 to 16 */
    RIGHT, /* x from 40 to 56, and y from 16 to 28 */
    UNDER, /* behind LEFT */
    BOX_COUNT
} box;

/* A pixel of each. */
#define IN_SKY 32, 8
#define IN_LEFT 12, 8
#define IN_RIGHT 48, 24

typedef struct toy {
    scene base; /* whose target is what is presented */
    code vertex;
    code fragments[BOX_COUNT];
    VkPipeline pipelines[BOX_COUNT];
    struct gpu_image images[3]; /* more for a test to use, which are destroyed with the toy */
    VkQueryPool queries;        /* the same */
    VkCommandBuffer secondary;
    int variant;

    /* The commands are followed by a wait for the queue, and then by `check`, if there is one. */
    void (*record)(struct toy *game, VkCommandBuffer commands);
    void (*check)(struct toy *game);
    bool records_once; /* for each swapchain */
    bool is_recorded;
    VkCommandBuffer commands;
    uint32_t frames;
    uint32_t first_picture[TOY_HEIGHT][TOY_WIDTH]; /* every later one must be the same */

    struct xcb_connection_t *display;
    VkSurfaceKHR surface;
    VkSurfaceFormatKHR format;
    VkSwapchainKHR swapchain;
    VkImage presented[TOY_MOST_IMAGES];
    VkSemaphore drawn[TOY_MOST_IMAGES];
    VkFence acquired;
} toy;

int toy_set_up(void **state);
int toy_tear_down(void **state);
/* Opens the device with the settings that the environment has now. */
void toy_open(toy *game, struct gpu_settings settings);
void toy_use_format(toy *game, VkSurfaceFormatKHR format);

/* The state of a box's pipeline, for a test to change: `target` gives the static viewport. */
void toy_describe(toy *game, struct gpu_graphics *state, const struct gpu_image *target);
VkPipeline toy_pipeline(toy *game, struct gpu_graphics *state, code vertex, code fragment);
/* Fills `pipelines`. */
void toy_make_pipelines(toy *game, struct gpu_graphics *state);
/* Fills `queries` with a pool of two. */
void toy_make_queries(toy *game, VkQueryType type, VkQueryPipelineStatisticFlags statistics);
void toy_draw(const toy *game, VkCommandBuffer commands, box which);
/* SKY, LEFT and RIGHT. */
void toy_draw_all(const toy *game, VkCommandBuffer commands);

/* Draws a frame, and presents it if the device can. */
void toy_frame(toy *game);

/* Each draws frames until the answer comes. The first two name the fragment shaders, each with its
 * marks, as in "sky(full) left(likeliest)"; or give the fault. */
const char *toy_drawn(toy *game);
const char *toy_pick(toy *game, uint32_t x, uint32_t y);
client_picture toy_picture(toy *game);

#endif
