/* A toy game for tests to steer. */
#include "toy.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <xcb/xcb.h>

#include <vulkan/vulkan_xcb.h>

static const char vertex_source[] =
    "#version 450\n"
    "const vec4 boxes[] = {vec4(0, 0, 64, 32), vec4(8, 4, 24, 16), vec4(40, 16, 56, 28),\n"
    "                      vec4(8, 4, 24, 16)};\n"
    "const float depths[] = {0.875, 0.25, 0.25, 0.5};\n"
    "void main() {\n"
    "    vec4 box = boxes[gl_InstanceIndex];\n"
    "    vec2 corner = mix(box.xy, box.zw, vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1));\n"
    "    gl_Position = vec4(corner / vec2(32, 16) - 1.0, depths[gl_InstanceIndex], 1);\n"
    "}\n";

#define ADDS(color)                                                                               \
    "#version 450\nlayout(location = 0) out vec4 color;\nvoid main() { color = vec4(" color "); " \
    "}\n"

static const struct {
    const char *name;
    const char *source;
} boxes[BOX_COUNT] = {
    [SKY] = {"sky", ADDS("0, 0, 0.2, 0")},
    [LEFT] = {"left", ADDS("0.4, 0, 0, 0")},
    [RIGHT] = {"right", ADDS("0, 0.4, 0, 0")},
    [UNDER] = {"under", ADDS("0, 0.2, 0.2, 0")},
};

/* ---- The window ----------------------------------------------------------------------------- */

static void make_swapchain(toy *game)
{
    struct gpu *gpu = &game->base.gpu;
    VkSurfaceCapabilitiesKHR surface;
    GPU_CHECK(
        vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu->physical_device, game->surface, &surface));
    VkSwapchainCreateInfoKHR info = {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                     .surface = game->surface,
                                     .minImageCount = surface.minImageCount,
                                     .imageFormat = game->format.format,
                                     .imageColorSpace = game->format.colorSpace,
                                     .imageExtent = {TOY_WIDTH, TOY_HEIGHT},
                                     .imageArrayLayers = 1,
                                     .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                                     .preTransform = surface.currentTransform,
                                     .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                     .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                                     .oldSwapchain = game->swapchain};
    GPU_CHECK(vkCreateSwapchainKHR(gpu->device, &info, NULL, &game->swapchain));
    vkDestroySwapchainKHR(gpu->device, info.oldSwapchain, NULL);
    uint32_t count;
    GPU_CHECK(vkGetSwapchainImagesKHR(gpu->device, game->swapchain, &count, NULL));
    assert_in_range(count, 1, TOY_MOST_IMAGES);
    GPU_CHECK(vkGetSwapchainImagesKHR(gpu->device, game->swapchain, &count, game->presented));
    game->is_recorded = false;
}

void toy_use_format(toy *game, VkSurfaceFormatKHR format)
{
    game->format = format;
    make_swapchain(game);
}

static void open_window(toy *game)
{
    struct gpu *gpu = &game->base.gpu;
    game->display = xcb_connect(NULL, NULL);
    assert_int_equal(xcb_connection_has_error(game->display), 0);
    const xcb_screen_t *screen = xcb_setup_roots_iterator(xcb_get_setup(game->display)).data;
    VkXcbSurfaceCreateInfoKHR info = {.sType = VK_STRUCTURE_TYPE_XCB_SURFACE_CREATE_INFO_KHR,
                                      .connection = game->display,
                                      .window = xcb_generate_id(game->display)};
    xcb_create_window(game->display, XCB_COPY_FROM_PARENT, info.window, screen->root, 0, 0,
                      TOY_WIDTH, TOY_HEIGHT, 0, XCB_WINDOW_CLASS_INPUT_OUTPUT, screen->root_visual,
                      0, NULL);
    PFN_vkCreateXcbSurfaceKHR create =
        (PFN_vkCreateXcbSurfaceKHR)vkGetInstanceProcAddr(gpu->instance, "vkCreateXcbSurfaceKHR");
    GPU_CHECK(create(gpu->instance, &info, NULL, &game->surface));
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    GPU_CHECK(vkCreateFence(gpu->device, &fence, NULL, &game->acquired));
    for (int i = 0; i < TOY_MOST_IMAGES; i++)
        GPU_CHECK(vkCreateSemaphore(gpu->device, &semaphore, NULL, &game->drawn[i]));
    toy_use_format(game, (VkSurfaceFormatKHR){.format = VK_FORMAT_B8G8R8A8_UNORM});
}

static void close_window(toy *game)
{
    struct gpu *gpu = &game->base.gpu;
    vkDestroySwapchainKHR(gpu->device, game->swapchain, NULL);
    for (int i = 0; i < TOY_MOST_IMAGES; i++)
        vkDestroySemaphore(gpu->device, game->drawn[i], NULL);
    vkDestroyFence(gpu->device, game->acquired, NULL);
    vkDestroySurfaceKHR(gpu->instance, game->surface, NULL);
    xcb_disconnect(game->display);
}

static uint32_t acquire(toy *game)
{
    VkDevice device = game->base.gpu.device;
    uint32_t index;
    VkResult result;
    while ((result = vkAcquireNextImageKHR(device, game->swapchain, UINT64_MAX, VK_NULL_HANDLE,
                                           game->acquired, &index)) == VK_ERROR_OUT_OF_DATE_KHR)
        make_swapchain(game);
    GPU_CHECK(result);
    GPU_CHECK(vkWaitForFences(device, 1, &game->acquired, VK_TRUE, UINT64_MAX));
    GPU_CHECK(vkResetFences(device, 1, &game->acquired));
    return index;
}

static void change_layout(VkCommandBuffer commands, VkImage image, VkImageLayout from,
                          VkImageLayout to)
{
    VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                    .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                    .dstAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                    .oldLayout = from,
                                    .newLayout = to,
                                    .image = image,
                                    .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
}

static void submit(toy *game, VkCommandBuffer commands, VkSemaphore signalled)
{
    VkSubmitInfo work = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .commandBufferCount = 1,
                         .pCommandBuffers = &commands,
                         .signalSemaphoreCount = signalled != VK_NULL_HANDLE,
                         .pSignalSemaphores = &signalled};
    GPU_CHECK(vkQueueSubmit(game->base.gpu.queue, 1, &work, VK_NULL_HANDLE));
}

static void present(toy *game, uint32_t index)
{
    struct gpu *gpu = &game->base.gpu;
    VkImage image = game->presented[index];
    VkImageSubresourceLayers all = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    VkOffset3D end = {TOY_WIDTH, TOY_HEIGHT, 1};
    VkImageBlit blit = {all, {{0}, end}, all, {{0}, end}};
    VkCommandBuffer commands = gpu_begin(gpu);
    change_layout(commands, image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    vkCmdBlitImage(commands, game->base.target.image, VK_IMAGE_LAYOUT_GENERAL, image,
                   VK_IMAGE_LAYOUT_GENERAL, 1, &blit, VK_FILTER_NEAREST);
    change_layout(commands, image, VK_IMAGE_LAYOUT_GENERAL, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    GPU_CHECK(vkEndCommandBuffer(commands));
    submit(game, commands, game->drawn[index]);
    VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                             .waitSemaphoreCount = 1,
                             .pWaitSemaphores = &game->drawn[index],
                             .swapchainCount = 1,
                             .pSwapchains = &game->swapchain,
                             .pImageIndices = &index};
    GPU_CHECK(vkQueuePresentKHR(gpu->queue, &info));
    GPU_CHECK(vkQueueWaitIdle(gpu->queue));
}

/* ---- The game ------------------------------------------------------------------------------- */

int toy_set_up(void **state)
{
    static toy game;
    game = (toy){0};
    scene_set_up(state);
    *state = &game;
    use_overrides(true);
    game.vertex = compiled(vertex_source, "-fshader-stage=vert");
    for (box each = 0; each < BOX_COUNT; each++)
        game.fragments[each] = compiled(boxes[each].source, "-fshader-stage=frag");
    return 0;
}

static VkCommandBuffer allocate_commands(struct gpu *gpu, VkCommandBufferLevel level)
{
    VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                        gpu->command_pool, level, 1};
    VkCommandBuffer commands;
    GPU_CHECK(vkAllocateCommandBuffers(gpu->device, &info, &commands));
    return commands;
}

void toy_open(toy *game, struct gpu_settings settings)
{
    struct gpu *gpu = &game->base.gpu;
    scene_open_as(&game->base, settings);
    gpu_destroy_image(gpu, &game->base.target);
    game->base.target = gpu_create_target(gpu, TOY_WIDTH, TOY_HEIGHT);
    game->commands = allocate_commands(gpu, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    game->secondary = allocate_commands(gpu, VK_COMMAND_BUFFER_LEVEL_SECONDARY);
    if (settings.presents)
        open_window(game);
}

int toy_tear_down(void **state)
{
    toy *game = *state;
    struct gpu *gpu = &game->base.gpu;
    if (game->display)
        close_window(game);
    for (size_t i = 0; i < COUNT_OF(game->images); i++)
        if (game->images[i].image)
            gpu_destroy_image(gpu, &game->images[i]);
    if (game->queries)
        vkDestroyQueryPool(gpu->device, game->queries, NULL);
    return scene_tear_down(&(void *){&game->base});
}

void toy_describe(toy *game, struct gpu_graphics *state, const struct gpu_image *target)
{
    gpu_describe_graphics(state, game->base.layout.layout, target);
    state->input_assembly.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP;
    state->blends[0].blendEnable = VK_TRUE;
    state->blends[0].srcColorBlendFactor = VK_BLEND_FACTOR_ONE;
    state->blends[0].dstColorBlendFactor = VK_BLEND_FACTOR_ONE;
}

VkPipeline toy_pipeline(toy *game, struct gpu_graphics *state, code vertex, code fragment)
{
    VkPipeline pipeline;
    GPU_CHECK(scene_try_graphics(&game->base, state, vertex, fragment, &pipeline));
    return pipeline;
}

void toy_make_pipelines(toy *game, struct gpu_graphics *state)
{
    for (box each = 0; each < BOX_COUNT; each++)
        game->pipelines[each] = toy_pipeline(game, state, game->vertex, game->fragments[each]);
}

void toy_make_queries(toy *game, VkQueryType type, VkQueryPipelineStatisticFlags statistics)
{
    VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = type,
                                  .queryCount = 2,
                                  .pipelineStatistics = statistics};
    GPU_CHECK(vkCreateQueryPool(game->base.gpu.device, &info, NULL, &game->queries));
}

void toy_draw(const toy *game, VkCommandBuffer commands, box which)
{
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, game->pipelines[which]);
    vkCmdDraw(commands, 4, 1, 0, which);
}

void toy_draw_all(const toy *game, VkCommandBuffer commands)
{
    for (box each = SKY; each <= RIGHT; each++)
        toy_draw(game, commands, each);
}

void toy_frame(toy *game)
{
    struct gpu *gpu = &game->base.gpu;
    uint32_t index = game->swapchain ? acquire(game) : 0;
    gpu_clear_image(gpu, &game->base.target, (VkClearValue){0});
    if (!game->records_once || !game->is_recorded) {
        VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        GPU_CHECK(vkBeginCommandBuffer(game->commands, &begin));
        game->record(game, game->commands);
        GPU_CHECK(vkEndCommandBuffer(game->commands));
        game->is_recorded = true;
    }
    submit(game, game->commands, VK_NULL_HANDLE);
    GPU_CHECK(vkQueueWaitIdle(gpu->queue));
    if (game->check)
        game->check(game);

    uint32_t picture[TOY_HEIGHT][TOY_WIDTH];
    gpu_read_image(gpu, &game->base.target, picture, sizeof picture);
    if (game->frames++ == 0)
        memcpy(game->first_picture, picture, sizeof picture);
    assert_memory_equal(picture, game->first_picture, sizeof picture);
    if (game->swapchain)
        present(game, index);
}

/* ---- Asking --------------------------------------------------------------------------------- */

typedef enum topic {
    DRAWN,
    PICK,
    PICTURE,
} topic;

typedef struct question {
    topic topic;
    uint32_t x;
    uint32_t y;
    const char *folder;
    client_shaders shaders;
    client_picture picture;
    client_fault fault;
    bool is_answered;
    atomic_bool is_over;
} question;

static void *put_question(void *argument)
{
    question *asked = argument;
    if (asked->topic == DRAWN)
        asked->is_answered = client_drawn(asked->folder, &asked->shaders, &asked->fault);
    else if (asked->topic == PICK)
        asked->is_answered =
            client_pick(asked->folder, asked->x, asked->y, &asked->shaders, &asked->fault);
    else
        asked->is_answered = client_take_picture(asked->folder, &asked->picture, &asked->fault);
    asked->is_over = true;
    return NULL;
}

/* The answer outlives a frame that fails the test. */
static question *ask(toy *game, topic about, uint32_t x, uint32_t y)
{
    static question asked;
    /* A machine that stalls for seconds makes the game seem paused. */
    for (int tries = 0; tries < 5; tries++) {
        asked = (question){.topic = about, .x = x, .y = y, .folder = workspace_path("edits")};
        toy_frame(game);
        pthread_t thread;
        assert_int_equal(pthread_create(&thread, NULL, put_question, &asked), 0);
        while (!asked.is_over)
            toy_frame(game);
        pthread_join(thread, NULL);
        if (asked.is_answered || asked.fault.kind != CLIENT_NO_ANSWER)
            break;
    }
    return &asked;
}

static void describe_shader(const toy *game, const client_shader *shader, FILE *to)
{
    box which = 0;
    while (which < BOX_COUNT && hash_of(game->fragments[which]) != shader->hash)
        which++;
    fprintf(to, "%s%s", ftell(to) ? " " : "", which < BOX_COUNT ? boxes[which].name : "?");
    fputs(shader->likeliest ? "(likeliest)" : "", to);
    fputs(shader->full_screen ? "(full)" : "", to);
    fputs(shader->depth_only ? "(depth)" : "", to);
    fputs(shader->other_shape ? "(shape)" : "", to);
    fputs(shader->untested ? "(untested)" : "", to);
}

static const char *describe(const toy *game, question *asked)
{
    static char words[256];
    if (!asked->is_answered)
        return asked->fault.text;
    words[0] = '\0';
    FILE *to = fmemopen(words, sizeof words, "w");
    for (size_t i = 0; i < asked->shaders.count; i++)
        if (strcmp(asked->shaders.items[i].stage, "frag") == 0)
            describe_shader(game, &asked->shaders.items[i], to);
    fclose(to);
    client_shaders_free(&asked->shaders);
    return words;
}

const char *toy_drawn(toy *game)
{
    return describe(game, ask(game, DRAWN, 0, 0));
}

const char *toy_pick(toy *game, uint32_t x, uint32_t y)
{
    return describe(game, ask(game, PICK, x, y));
}

client_picture toy_picture(toy *game)
{
    const question *asked = ask(game, PICTURE, 0, 0);
    if (!asked->is_answered)
        fail_msg("%s", asked->fault.text);
    return asked->picture;
}
