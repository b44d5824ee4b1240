/* --drawn and --pick, for each way in which a program can draw. The toy checks that no frame
 * differs from the first, even while it is probed. */
#include "toy.h"

#define PRESENTS ((struct gpu_settings){.presents = true})

static void begin(VkCommandBuffer commands, const struct gpu_image *target)
{
    gpu_begin_rendering(commands, &target, 1, NULL);
}

static void record_plainly(toy *game, VkCommandBuffer commands)
{
    begin(commands, &game->base.target);
    toy_draw_all(game, commands);
    vkCmdEndRendering(commands);
}

static toy *open_with(void **state, void (*record)(toy *, VkCommandBuffer),
                      struct gpu_settings settings)
{
    toy *game = *state;
    toy_open(game, settings);
    struct gpu_graphics graphics;
    toy_describe(game, &graphics, &game->base.target);
    toy_make_pipelines(game, &graphics);
    game->record = record;
    return game;
}

static void expect_each_box(toy *game)
{
    assert_string_equal(toy_drawn(game), "sky left right");
    assert_string_equal(toy_pick(game, IN_LEFT), "sky(full) left(likeliest)");
    assert_string_equal(toy_pick(game, IN_RIGHT), "sky(full) right(likeliest)");
    assert_string_equal(toy_pick(game, IN_SKY), "sky(likeliest)(full)");
}

static void a_pick_is_exact_to_the_pixel(void **state)
{
    toy *game = open_with(state, record_plainly,
                          (struct gpu_settings){.presents = true, .no_features = true});
    expect_each_box(game);
    static const uint32_t inside[][2] = {{8, 4}, {23, 15}};
    static const uint32_t outside[][2] = {{7, 4},  {8, 3},  {24, 15}, {23, 16}, {0, 0},
                                          {63, 0}, {0, 31}, {63, 31}, {1, 0},   {0, 1}};
    for (size_t i = 0; i < COUNT_OF(inside); i++)
        assert_string_equal(toy_pick(game, inside[i][0], inside[i][1]),
                            "sky(full) left(likeliest)");
    for (size_t i = 0; i < COUNT_OF(outside); i++)
        assert_string_equal(toy_pick(game, outside[i][0], outside[i][1]), "sky(likeliest)(full)");
    assert_string_equal(toy_pick(game, 64, 0), "64,0 is outside the picture, which is 64 by 32");
    assert_contains(toy_pick(game, 0, UINT32_MAX), "outside");
}

/* ---- The list ------------------------------------------------------------------------------- */

static void record_with_dispatches(toy *game, VkCommandBuffer commands)
{
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, game->pipelines[UNDER]);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, game->base.layout.layout, 0,
                            1, &game->base.layout.set, 0, NULL);
    vkCmdDispatch(commands, 1, 1, 1);
    begin(commands, &game->base.target);
    toy_draw(game, commands, RIGHT);
    vkCmdDraw(commands, 4, 1, 0, RIGHT);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, game->pipelines[SKY]);
    toy_draw(game, commands, LEFT);
    toy_draw(game, commands, RIGHT);
    vkCmdEndRendering(commands);
    vkCmdDispatch(commands, 1, 1, 1);
}

static void expect_line(const client_shader *line, code shader, const char *stage, uint32_t draws,
                        uint32_t width)
{
    assert_int_equal(line->hash, hash_of(shader));
    assert_string_equal(line->stage, stage);
    assert_int_equal(line->draws, draws);
    assert_int_equal(line->width, width);
    assert_int_equal(line->height, width / 2);
}

static void the_last_frame_is_listed_in_order_of_first_use(void **state)
{
    toy *game = open_with(state, record_plainly, PRESENTS);
    toy_frame(game);
    code compute = compiled(STORES(1), "-fshader-stage=comp");
    game->pipelines[UNDER] = scene_compute(&game->base, compute);
    game->record = record_with_dispatches;
    game->frames = 0;
    client_shaders list = {0};
    client_fault fault;
    /* A machine that stalls for seconds gets the recent submissions in place of the frame. */
    UNTIL(list.count && list.items[0].draws == 2,
          (client_shaders_free(&list), toy_frame(game),
           client_drawn(workspace_path("edits"), &list, &fault)));
    assert_int_equal(list.count, 4);
    expect_line(&list.items[0], compute, "comp", 2, 0);
    expect_line(&list.items[1], game->vertex, "vert", 4, TOY_WIDTH);
    expect_line(&list.items[2], game->fragments[RIGHT], "frag", 3, TOY_WIDTH);
    expect_line(&list.items[3], game->fragments[LEFT], "frag", 1, TOY_WIDTH);
    client_shaders_free(&list);
}

static void a_name_from_the_game_stays_one_short_line(void **state)
{
    toy *game = open_with(state, record_plainly, (struct gpu_settings){0});
    struct gpu *gpu = &game->base.gpu;
    char name[300] = "two\nlines\t";
    memset(name + strlen(name), 'x', 250);
    VkShaderModule module;
    GPU_CHECK(gpu_create_module(gpu, game->vertex.bytes, game->vertex.size, &module));
    VkDebugUtilsObjectNameInfoEXT info = {VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, NULL,
                                          VK_OBJECT_TYPE_SHADER_MODULE, HANDLE_BITS(module), name};
    GPU_CHECK(vkSetDebugUtilsObjectNameEXT(gpu->device, &info));
    vkDestroyShaderModule(gpu->device, module, NULL);
    toy_frame(game);
    client_shaders list;
    client_fault fault;
    assert_true(client_drawn(workspace_path("edits"), &list, &fault));
    assert_contains(list.items[0].name, "lines");
    assert_null(strpbrk(list.items[0].name, "\n\t"));
    client_shaders_free(&list);
}

/* The other device is opened last and never draws. It has an instance of its own. */
static void of_two_devices_the_one_that_presents_answers(void **state)
{
    toy *game = open_with(state, record_plainly, PRESENTS);
    struct gpu other;
    assert_true(gpu_open(&other, PRESENTS));
    assert_string_equal(toy_pick(game, IN_LEFT), "sky(full) left(likeliest)");
    client_game found;
    client_fault fault;
    assert_true(client_find_game(workspace_path("edits"), &found, &fault));
    assert_int_equal(found.width, TOY_WIDTH);
    assert_int_equal(found.frames, game->frames);
    gpu_close(&other);
}

static void record_only_under(toy *game, VkCommandBuffer commands)
{
    begin(commands, &game->base.target);
    toy_draw(game, commands, UNDER);
    vkCmdEndRendering(commands);
}

static void without_a_swapchain_recent_submissions_are_the_frame(void **state)
{
    toy *game = open_with(state, record_plainly, (struct gpu_settings){0});
    assert_string_equal(toy_drawn(game), "sky left right");
    assert_string_equal(toy_pick(game, 0, 0), "the game has presented no picture");
    client_picture picture;
    client_fault fault;
    assert_false(client_take_picture(workspace_path("edits"), &picture, &fault));
    assert_int_equal(fault.kind, CLIENT_NO_ANSWER);

    game->record = record_only_under;
    game->frames = 0;
    UNTIL(strcmp(toy_drawn(game), "under") == 0, (void)0);
}

/* ---- Ways of drawing ------------------------------------------------------------------------ */

static void record_indirectly(toy *game, VkCommandBuffer commands)
{
    VkBuffer buffer = game->base.buffer.buffer;
    size_t stride = sizeof(VkDrawIndirectCommand);
    begin(commands, &game->base.target);
    for (box each = SKY; each <= RIGHT; each++) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, game->pipelines[each]);
        if (each == RIGHT) /* the count is that of the first draw's instances */
            vkCmdDrawIndirectCount(commands, buffer, each * stride, buffer, 4, 1, (uint32_t)stride);
        else
            vkCmdDrawIndirect(commands, buffer, each * stride, 1, 0);
    }
    vkCmdEndRendering(commands);
}

static void indirect_draws(void **state)
{
    toy *game = open_with(state, record_indirectly, PRESENTS);
    VkDrawIndirectCommand *draws = game->base.buffer.data;
    for (box each = SKY; each <= RIGHT; each++)
        draws[each] = (VkDrawIndirectCommand){4, 1, 0, each};
    expect_each_box(game);
}

static void pipeline_libraries(void **state)
{
    toy *game = *state;
    toy_open(game, PRESENTS);
    if (!gpu_has(&game->base.gpu, "VK_EXT_graphics_pipeline_library"))
        skip();
    VkGraphicsPipelineLibraryCreateInfoEXT parts = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT,
        .flags = VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT |
                 VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT};
    struct gpu_graphics graphics;
    toy_describe(game, &graphics, &game->base.target);
    graphics.rendering.pNext = &parts;
    graphics.info.flags = VK_PIPELINE_CREATE_LIBRARY_BIT_KHR;
    graphics.rendering.colorAttachmentCount = 0;
    VkPipeline libraries[2] = {toy_pipeline(game, &graphics, game->vertex, (code){0})};
    graphics.rendering.colorAttachmentCount = 1;
    parts.flags = VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT |
                  VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT;
    VkPipelineLibraryCreateInfoKHR list = {VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR, NULL,
                                           2, libraries};
    struct gpu_graphics linked = {.info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                           .pNext = &list,
                                           .layout = game->base.layout.layout}};
    for (box each = SKY; each <= RIGHT; each++) {
        libraries[1] = toy_pipeline(game, &graphics, (code){0}, game->fragments[each]);
        game->pipelines[each] = toy_pipeline(game, &linked, (code){0}, (code){0});
    }
    game->record = record_plainly;
    expect_each_box(game);
}

static VkShaderEXT objects[BOX_COUNT + 1]; /* the last is the vertex shader */

static void set_all_state(const toy *game, VkCommandBuffer commands)
{
    vkCmdSetViewportWithCount(commands, 1, &(VkViewport){0, 0, TOY_WIDTH, TOY_HEIGHT, 0, 1});
    vkCmdSetScissorWithCount(commands, 1, &(VkRect2D){{0, 0}, {TOY_WIDTH, TOY_HEIGHT}});
    vkCmdSetPrimitiveTopology(commands, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP);
    vkCmdSetCullMode(commands, VK_CULL_MODE_NONE);
    LATE(game, CmdSetVertexInputEXT)(commands, 0, NULL, 0, NULL);
    LATE(game, CmdSetPolygonModeEXT)(commands, VK_POLYGON_MODE_FILL);
    LATE(game, CmdSetRasterizationSamplesEXT)(commands, VK_SAMPLE_COUNT_1_BIT);
    LATE(game, CmdSetSampleMaskEXT)(commands, VK_SAMPLE_COUNT_1_BIT, &(VkSampleMask){1});
    LATE(game, CmdSetColorBlendEnableEXT)(commands, 0, 1, &(VkBool32){VK_FALSE});
    LATE(game, CmdSetColorWriteMaskEXT)(commands, 0, 1, &(VkColorComponentFlags){15});
    LATE(game, CmdSetRasterizationStreamEXT)(commands, 0);
    LATE(game, CmdSetProvokingVertexModeEXT)(commands, VK_PROVOKING_VERTEX_MODE_FIRST_VERTEX_EXT);
    static const char *const switches[] = {
        "vkCmdSetRasterizerDiscardEnable",  "vkCmdSetPrimitiveRestartEnable",
        "vkCmdSetDepthTestEnable",          "vkCmdSetDepthWriteEnable",
        "vkCmdSetDepthBiasEnable",          "vkCmdSetDepthBoundsTestEnable",
        "vkCmdSetStencilTestEnable",        "vkCmdSetDepthClampEnableEXT",
        "vkCmdSetAlphaToCoverageEnableEXT", "vkCmdSetAlphaToOneEnableEXT",
        "vkCmdSetLogicOpEnableEXT"};
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        ((PFN_vkCmdSetDepthTestEnable)vkGetDeviceProcAddr(game->base.gpu.device, switches[i]))(
            commands, VK_FALSE);
}

static void record_with_objects(toy *game, VkCommandBuffer commands)
{
    static const VkShaderStageFlagBits stages[] = {VK_SHADER_STAGE_FRAGMENT_BIT,
                                                   VK_SHADER_STAGE_VERTEX_BIT,
                                                   VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT,
                                                   VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT,
                                                   VK_SHADER_STAGE_GEOMETRY_BIT,
                                                   VK_SHADER_STAGE_TASK_BIT_EXT,
                                                   VK_SHADER_STAGE_MESH_BIT_EXT};
    begin(commands, &game->base.target);
    toy_draw(game, commands, SKY);
    LATE(game, CmdBindShadersEXT)(commands, COUNT_OF(stages), stages, NULL);
    LATE(game, CmdBindShadersEXT)(commands, 1, &stages[1], &objects[BOX_COUNT]);
    set_all_state(game, commands);
    for (box each = LEFT; each <= RIGHT; each++) {
        LATE(game, CmdBindShadersEXT)(commands, 1, stages, &objects[each]);
        vkCmdDraw(commands, 4, 1, 0, each);
    }
    vkCmdEndRendering(commands);
}

static void shader_objects(void **state)
{
    toy *game = open_with(state, record_with_objects, PRESENTS);
    VkDevice device = game->base.gpu.device;
    if (!gpu_has(&game->base.gpu, "VK_EXT_shader_object"))
        skip();
    for (box each = 0; each <= BOX_COUNT; each++) {
        bool is_vertex = each == BOX_COUNT;
        code given = is_vertex ? game->vertex : game->fragments[each];
        VkShaderCreateInfoEXT info = {.sType = VK_STRUCTURE_TYPE_SHADER_CREATE_INFO_EXT,
                                      .stage = is_vertex ? VK_SHADER_STAGE_VERTEX_BIT
                                                         : VK_SHADER_STAGE_FRAGMENT_BIT,
                                      .nextStage = is_vertex ? VK_SHADER_STAGE_FRAGMENT_BIT : 0,
                                      .codeType = VK_SHADER_CODE_TYPE_SPIRV_EXT,
                                      .codeSize = given.size,
                                      .pCode = given.bytes,
                                      .pName = "main"};
        GPU_CHECK(LATE(game, CreateShadersEXT)(device, 1, &info, NULL, &objects[each]));
    }
    expect_each_box(game);
    client_shaders list;
    client_fault fault;
    assert_true(client_drawn(workspace_path("edits"), &list, &fault));
    assert_int_equal(list.items[0].hash, hash_of(game->vertex));
    assert_int_equal(list.items[0].draws, 3 * list.items[1].draws);
    client_shaders_free(&list);
    for (box each = 0; each <= BOX_COUNT; each++)
        scene_destroy_shader_object(&game->base, objects[each]);
}

static void record_with_scissors(toy *game, VkCommandBuffer commands)
{
    begin(commands, &game->base.target);
    vkCmdSetScissor(commands, 0, 1, &(VkRect2D){{12, 0}, {INT32_MAX - 12, 20}});
    toy_draw_all(game, commands);
    vkCmdSetScissor(commands, 0, 1, &(VkRect2D){{12, 8}, {1, 1}});
    toy_draw(game, commands, UNDER);
    vkCmdEndRendering(commands);
}

static void the_programs_scissor_and_a_flipped_viewport_hold(void **state)
{
    toy *game = *state;
    toy_open(game, PRESENTS);
    struct gpu_graphics graphics;
    toy_describe(game, &graphics, &game->base.target);
    graphics.info.pDynamicState = &(VkPipelineDynamicStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, NULL, 0, 1,
        &(VkDynamicState){VK_DYNAMIC_STATE_SCISSOR}};
    toy_make_pipelines(game, &graphics);
    graphics.viewports[0] = (VkViewport){0, TOY_HEIGHT, TOY_WIDTH, -TOY_HEIGHT, 0, 1};
    game->pipelines[RIGHT] = toy_pipeline(game, &graphics, game->vertex, game->fragments[RIGHT]);
    game->record = record_with_scissors;
    assert_string_equal(toy_pick(game, 12, 8), "sky left under(likeliest)");
    assert_string_equal(toy_pick(game, 13, 8), "sky left(likeliest)");
    assert_string_equal(toy_pick(game, 11, 8), "");
    assert_string_equal(toy_pick(game, 48, 8), "sky right(likeliest)");
    assert_string_equal(toy_pick(game, 48, 18), "sky(likeliest)");
}

static void an_edited_shader_is_found_under_its_own_hash(void **state)
{
    toy *game = open_with(state, record_plainly, PRESENTS);
    const char *path = file_for("edits", game->fragments[LEFT], "frag");
    save(path, text("#version 450\nlayout(location = 0) out vec4 color;\n"
                    "void main() { if (gl_FragCoord.x > 16.0) discard; color = vec4(1); }\n"));
    UNTIL(game->first_picture[8][12] == 0xffffff, (game->frames = 0, toy_frame(game)));
    expect_each_box(game);
    assert_string_equal(toy_pick(game, 20, 8), "sky(likeliest)(full)");
}

static void record_many_draws(toy *game, VkCommandBuffer commands)
{
    begin(commands, &game->base.target);
    for (int i = 0; i < 150; i++)
        toy_draw(game, commands, UNDER);
    toy_draw(game, commands, RIGHT);
    vkCmdEndRendering(commands);
}

static void a_frame_of_many_draws(void **state)
{
    toy *game = open_with(state, record_many_draws, PRESENTS);
    assert_string_equal(toy_pick(game, IN_RIGHT), "right(likeliest)");
    assert_string_equal(toy_pick(game, IN_LEFT), "under(likeliest)");
}

/* ---- Secondary and prerecorded buffers ------------------------------------------------------ */

/* The target is twice as large as the picture, and the secondary buffer is not told. */
static void record_with_secondary(toy *game, VkCommandBuffer commands)
{
    const struct gpu_image *target = &game->images[0];
    VkCommandBufferInheritanceRenderingInfo formats = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_RENDERING_INFO,
        .colorAttachmentCount = 1,
        .pColorAttachmentFormats = &target->shape.format,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    VkCommandBufferInheritanceInfo inherited = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO, .pNext = &formats};
    VkCommandBufferBeginInfo start = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, NULL,
                                      VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT |
                                          VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT,
                                      &inherited};
    GPU_CHECK(vkBeginCommandBuffer(game->secondary, &start));
    toy_draw(game, game->secondary, LEFT);
    GPU_CHECK(vkEndCommandBuffer(game->secondary));

    VkRenderingAttachmentInfo color = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                       .imageView = target->view,
                                       .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    VkRenderingInfo rendering = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                 .flags = VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT,
                                 .renderArea.extent = {2 * TOY_WIDTH, 2 * TOY_HEIGHT},
                                 .layerCount = 1,
                                 .colorAttachmentCount = 1,
                                 .pColorAttachments = &color};
    begin(commands, target);
    toy_draw(game, commands, SKY);
    vkCmdEndRendering(commands);
    vkCmdBeginRendering(commands, &rendering);
    for (int i = 0; i <= game->variant; i++)
        vkCmdExecuteCommands(commands, 1, &game->secondary);
    vkCmdEndRendering(commands);
    begin(commands, target);
    toy_draw(game, commands, RIGHT);
    vkCmdEndRendering(commands);
}

static toy *open_with_secondary(void **state)
{
    toy *game = *state;
    toy_open(game, PRESENTS);
    game->images[0] = gpu_create_target(&game->base.gpu, 2 * TOY_WIDTH, 2 * TOY_HEIGHT);
    struct gpu_graphics graphics;
    toy_describe(game, &graphics, &game->images[0]);
    toy_make_pipelines(game, &graphics);
    /* Nor does its viewport give the size away. */
    graphics.viewports[0].width = TOY_WIDTH;
    game->pipelines[LEFT] = toy_pipeline(game, &graphics, game->vertex, game->fragments[LEFT]);
    game->record = record_with_secondary;
    return game;
}

static void a_secondary_buffer_draws_into_a_target_of_another_size(void **state)
{
    toy *game = open_with_secondary(state);
    for (int records_once = 0; records_once < 2; records_once++) {
        game->records_once = records_once;
        assert_string_equal(toy_drawn(game), "sky left right");
        assert_string_equal(toy_pick(game, 11, 15), "sky(full) left(likeliest)");
        assert_string_equal(toy_pick(game, 12, 15), "sky(likeliest)(full)");
        assert_string_equal(toy_pick(game, IN_RIGHT), "sky(full) right(likeliest)");
    }
}

static void a_buffer_that_runs_twice_at_once_is_not_probed(void **state)
{
    toy *game = open_with_secondary(state);
    game->variant = 1;
    assert_string_equal(toy_pick(game, IN_RIGHT), "sky(full) left(untested) right(likeliest)");
}

static void record_with_statistics(toy *game, VkCommandBuffer commands)
{
    vkCmdResetQueryPool(commands, game->queries, 0, 1);
    vkCmdBeginQuery(commands, game->queries, 0, 0);
    record_plainly(game, commands);
    vkCmdEndQuery(commands, game->queries, 0);
}

static uint32_t read_query(const toy *game, uint32_t index)
{
    uint32_t count;
    GPU_CHECK(vkGetQueryPoolResults(game->base.gpu.device, game->queries, index, 1, sizeof count,
                                    &count, sizeof count, VK_QUERY_RESULT_WAIT_BIT));
    return count;
}

static void prerecorded_commands_are_probed_and_then_left_as_they_were(void **state)
{
    toy *game = open_with(state, record_with_statistics, PRESENTS);
    toy_make_queries(game, VK_QUERY_TYPE_PIPELINE_STATISTICS,
                     VK_QUERY_PIPELINE_STATISTIC_INPUT_ASSEMBLY_VERTICES_BIT);
    game->records_once = true;
    toy_frame(game);
    assert_int_equal(read_query(game, 0), 12);
    expect_each_box(game);
    for (int i = 0; i < 8; i++)
        toy_frame(game);
    assert_int_equal(read_query(game, 0), 12);
}

static void without_a_refresh_prerecorded_commands_are_untested(void **state)
{
    setenv("LIVESHADER_REFRESH", "0", true);
    toy *game = open_with(state, record_plainly, PRESENTS);
    game->records_once = true;
    assert_string_equal(toy_pick(game, IN_LEFT), "sky(untested) left(untested) right(untested)");
}

/* ---- What a pick must not disturb ----------------------------------------------------------- */

/* One query lies around a pass, and another within one. */
static void record_with_occlusion(toy *game, VkCommandBuffer commands)
{
    vkCmdResetQueryPool(commands, game->queries, 0, 2);
    vkCmdBeginQuery(commands, game->queries, 0, VK_QUERY_CONTROL_PRECISE_BIT);
    begin(commands, &game->base.target);
    toy_draw(game, commands, SKY);
    toy_draw(game, commands, LEFT);
    vkCmdEndRendering(commands);
    vkCmdEndQuery(commands, game->queries, 0);
    begin(commands, &game->base.target);
    vkCmdBeginQuery(commands, game->queries, 1, VK_QUERY_CONTROL_PRECISE_BIT);
    toy_draw(game, commands, RIGHT);
    vkCmdEndQuery(commands, game->queries, 1);
    vkCmdEndRendering(commands);
    if (game->variant)
        vkCmdCopyQueryPoolResults(commands, game->queries, 1, 1, game->base.buffer.buffer, 0, 4,
                                  VK_QUERY_RESULT_WAIT_BIT);
}

static void check_occlusion(toy *game)
{
    enum {
        IN_BOX = 16 * 12
    };
    uint64_t results[2][2];
    GPU_CHECK(vkGetQueryPoolResults(
        game->base.gpu.device, game->queries, 0, 2, sizeof results, results, sizeof *results,
        VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT | VK_QUERY_RESULT_WITH_AVAILABILITY_BIT));
    assert_int_equal(results[0][0], TOY_WIDTH * TOY_HEIGHT + IN_BOX);
    assert_int_equal(results[1][0], IN_BOX);
    assert_int_equal(read_query(game, 1), IN_BOX);
    if (game->variant)
        assert_int_equal(*(uint32_t *)game->base.buffer.data, IN_BOX);
}

static void the_programs_occlusion_queries_keep_their_counts(void **state)
{
    toy *game = open_with(state, record_with_occlusion, PRESENTS);
    toy_make_queries(game, VK_QUERY_TYPE_OCCLUSION, 0);
    game->check = check_occlusion;
    expect_each_box(game);
    game->variant = 1;
    assert_string_equal(toy_pick(game, IN_LEFT), "sky(untested) left(untested) right(untested)");
}

static void record_with_counter(toy *game, VkCommandBuffer commands)
{
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, game->base.layout.layout, 0,
                            1, &game->base.layout.set, 0, NULL);
    record_plainly(game, commands);
}

static void check_counter(toy *game)
{
    uint32_t *counter = game->base.buffer.data;
    assert_int_equal(*counter, 4);
    *counter = 0;
}

static void a_vertex_shader_that_counts_is_not_run_twice(void **state)
{
    toy *game = open_with(state, record_with_counter, PRESENTS);
    code counts = compiled("#version 450\nlayout(binding = 0) buffer B { uint b; };\n"
                           "void main() { atomicAdd(b, 1u); gl_Position = vec4(0); }\n",
                           "-fshader-stage=vert");
    struct gpu_graphics graphics;
    toy_describe(game, &graphics, &game->base.target);
    game->pipelines[RIGHT] = toy_pipeline(game, &graphics, counts, game->fragments[RIGHT]);
    game->check = check_counter;
    assert_string_equal(toy_pick(game, IN_LEFT), "sky(full) left(likeliest) right(untested)");
}

/* ---- Targets -------------------------------------------------------------------------------- */

static void begin_with_depth(VkCommandBuffer commands, const struct gpu_image *color,
                             const struct gpu_image *depth)
{
    VkRenderingAttachmentInfo attachments[2] = {
        {VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, NULL, color ? color->view : VK_NULL_HANDLE,
         VK_IMAGE_LAYOUT_GENERAL, .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD},
        {VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, NULL, depth->view, VK_IMAGE_LAYOUT_GENERAL,
         .loadOp = color ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_CLEAR,
         .clearValue.depthStencil.depth = 1}};
    VkRenderingInfo rendering = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                 .renderArea.extent = {TOY_WIDTH, TOY_HEIGHT},
                                 .layerCount = 1,
                                 .colorAttachmentCount = color != NULL,
                                 .pColorAttachments = &attachments[0],
                                 .pDepthAttachment = &attachments[1]};
    vkCmdBeginRendering(commands, &rendering);
}

static VkPipeline depth_pipelines[2]; /* with the shaders of RIGHT, and of SKY */

static void record_with_depth(toy *game, VkCommandBuffer commands)
{
    for (int pass = 0; pass < 2; pass++) { /* a shadow map, and then a pre-pass */
        begin_with_depth(commands, NULL, &game->images[pass]);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, depth_pipelines[pass]);
        vkCmdDraw(commands, 4, 1, 0, LEFT);
        vkCmdEndRendering(commands);
    }
    begin_with_depth(commands, &game->base.target, &game->images[1]);
    toy_draw(game, commands, UNDER);
    toy_draw(game, commands, LEFT);
    vkCmdEndRendering(commands);
}

static void a_pre_pass_counts_and_a_shadow_map_does_not(void **state)
{
    toy *game = *state;
    toy_open(game, PRESENTS);
    struct gpu_image_shape shape = game->base.target.shape;
    shape.format = VK_FORMAT_D32_SFLOAT;
    struct gpu_graphics graphics;
    toy_describe(game, &graphics, &game->base.target);
    graphics.rendering.depthAttachmentFormat = shape.format;
    graphics.depth_stencil.depthTestEnable = graphics.depth_stencil.depthWriteEnable = VK_TRUE;
    graphics.depth_stencil.depthCompareOp = VK_COMPARE_OP_LESS_OR_EQUAL;
    toy_make_pipelines(game, &graphics);
    graphics.rendering.colorAttachmentCount = graphics.blend.attachmentCount = 0;
    for (int pass = 0; pass < 2; pass++) {
        game->images[pass] = gpu_create_image(&game->base.gpu, shape);
        depth_pipelines[pass] =
            toy_pipeline(game, &graphics, game->vertex, game->fragments[pass ? SKY : RIGHT]);
    }
    game->record = record_with_depth;
    assert_string_equal(toy_drawn(game), "right(depth) sky(depth) under left");
    assert_string_equal(toy_pick(game, IN_LEFT), "sky(depth) left(likeliest)");
}

static void record_with_two_targets(toy *game, VkCommandBuffer commands)
{
    begin(commands, &game->images[0]);
    toy_draw_all(game, commands);
    vkCmdEndRendering(commands);
    begin(commands, &game->images[1]);
    toy_draw(game, commands, UNDER);
    vkCmdEndRendering(commands);
}

static void a_scene_in_a_corner_of_its_target_outranks_another_shape(void **state)
{
    toy *game = *state;
    toy_open(game, PRESENTS);
    game->images[0] = gpu_create_target(&game->base.gpu, TOY_WIDTH, TOY_HEIGHT);
    game->images[1] = gpu_create_target(&game->base.gpu, TOY_HEIGHT, TOY_HEIGHT);
    struct gpu_graphics graphics;
    toy_describe(game, &graphics, &game->images[0]);
    graphics.viewports[0] = (VkViewport){0, 0, TOY_WIDTH * 0.75F, TOY_HEIGHT * 0.75F, 0, 1};
    toy_make_pipelines(game, &graphics);
    toy_describe(game, &graphics, &game->images[1]);
    game->pipelines[UNDER] = toy_pipeline(game, &graphics, game->vertex, game->fragments[UNDER]);
    game->record = record_with_two_targets;
    assert_string_equal(toy_pick(game, 22, 14), "sky(full) left(likeliest) under(shape)");
    assert_string_equal(toy_pick(game, IN_RIGHT), "sky(full) right(likeliest)");
}

static void record_between_bars(toy *game, VkCommandBuffer commands)
{
    begin(commands, &game->images[0]);
    toy_draw(game, commands, LEFT);
    toy_draw(game, commands, RIGHT);
    vkCmdEndRendering(commands);
    begin(commands, &game->base.target);
    toy_draw(game, commands, SKY);
    vkCmdEndRendering(commands);
}

/* The sky stands for the pass that copies the scene to the picture, where it spans x from 8 to 56.
 */
static void a_scene_between_black_bars(void **state)
{
    toy *game = *state;
    toy_open(game, PRESENTS);
    game->images[0] = gpu_create_target(&game->base.gpu, 96, 64);
    struct gpu_graphics graphics;
    toy_describe(game, &graphics, &game->images[0]);
    toy_make_pipelines(game, &graphics);
    toy_describe(game, &graphics, &game->base.target);
    graphics.viewports[0] = (VkViewport){8, 0, 48, TOY_HEIGHT, 0, 1};
    game->pipelines[SKY] = toy_pipeline(game, &graphics, game->vertex, game->fragments[SKY]);
    game->record = record_between_bars;
    assert_string_equal(toy_pick(game, 25, 8), "left(likeliest) sky(full)");
    assert_string_equal(toy_pick(game, 13, 8), "sky(likeliest)(full)");
    assert_string_equal(toy_pick(game, 7, 8), "");
}

static VkRenderPass render_pass;
static VkFramebuffer framebuffer;

static void record_with_subpasses(toy *game, VkCommandBuffer commands)
{
    VkRenderPassBeginInfo start = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                   .renderPass = render_pass,
                                   .framebuffer = framebuffer,
                                   .renderArea.extent = {TOY_WIDTH / 2, TOY_HEIGHT / 2}};
    vkCmdBeginRenderPass(commands, &start, VK_SUBPASS_CONTENTS_INLINE);
    toy_draw(game, commands, SKY);
    vkCmdNextSubpass(commands, VK_SUBPASS_CONTENTS_INLINE);
    toy_draw(game, commands, LEFT);
    toy_draw(game, commands, RIGHT);
    vkCmdEndRenderPass(commands);
}

static void subpasses_with_one_view_and_with_two(void **state)
{
    toy *game = *state;
    toy_open(game, PRESENTS);
    struct gpu *gpu = &game->base.gpu;
    struct gpu_image_shape shape = {VK_FORMAT_R8G8B8A8_UNORM,
                                    VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                                    {TOY_WIDTH / 2, TOY_HEIGHT / 2, 1},
                                    .layers = 2};
    game->images[0] = gpu_create_image(gpu, shape);
    VkAttachmentDescription attachment = {.format = shape.format,
                                          .samples = VK_SAMPLE_COUNT_1_BIT,
                                          .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
                                          .finalLayout = VK_IMAGE_LAYOUT_GENERAL};
    VkSubpassDescription each = {.colorAttachmentCount = 1,
                                 .pColorAttachments =
                                     &(VkAttachmentReference){0, VK_IMAGE_LAYOUT_GENERAL}};
    VkPipelineStageFlags output = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    VkSubpassDependency order = {0, 1, output, output, .dependencyFlags = 0};
    VkRenderPassMultiviewCreateInfo views = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO,
        .subpassCount = 2,
        .pViewMasks = (uint32_t[]){3, 1}};
    VkRenderPassCreateInfo pass = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                   .pNext = &views,
                                   .attachmentCount = 1,
                                   .pAttachments = &attachment,
                                   .subpassCount = 2,
                                   .pSubpasses = (VkSubpassDescription[]){each, each},
                                   .dependencyCount = 1,
                                   .pDependencies = &order};
    GPU_CHECK(vkCreateRenderPass(gpu->device, &pass, NULL, &render_pass));
    VkFramebufferCreateInfo info = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                    .renderPass = render_pass,
                                    .attachmentCount = 1,
                                    .pAttachments = &game->images[0].view,
                                    .width = shape.extent.width,
                                    .height = shape.extent.height,
                                    .layers = 1};
    GPU_CHECK(vkCreateFramebuffer(gpu->device, &info, NULL, &framebuffer));
    struct gpu_graphics graphics;
    toy_describe(game, &graphics, &game->images[0]);
    graphics.info.renderPass = render_pass;
    for (box which = SKY; which <= RIGHT; which++) {
        graphics.info.subpass = which != SKY;
        game->pipelines[which] =
            toy_pipeline(game, &graphics, game->vertex, game->fragments[which]);
    }
    game->record = record_with_subpasses;
    expect_each_box(game);
    vkDestroyFramebuffer(gpu->device, framebuffer, NULL);
    vkDestroyRenderPass(gpu->device, render_pass, NULL);
}

/* ---- The picture ---------------------------------------------------------------------------- */

static void expect_colour(const client_picture *picture, uint32_t x, uint32_t y,
                          const int wanted[3], int tolerance)
{
    const uint8_t *pixel = picture->pixels + 3 * (y * picture->width + x);
    for (int i = 0; i < 3; i++)
        if (abs(pixel[i] - wanted[i]) > tolerance)
            fail_msg("%u,%u is %d %d %d", x, y, pixel[0], pixel[1], pixel[2]);
}

static void the_picture_is_the_presented_one(void **state)
{
    toy *game = open_with(state, record_plainly, PRESENTS);
    client_picture picture = toy_picture(game);
    assert_int_equal(picture.width, TOY_WIDTH);
    assert_int_equal(picture.height, TOY_HEIGHT);
    for (size_t i = 0; i < TOY_WIDTH * TOY_HEIGHT; i++)
        assert_memory_equal(picture.pixels + 3 * i, (uint8_t *)game->first_picture + 4 * i, 3);
    expect_colour(&picture, IN_LEFT, (int[]){102, 0, 51}, 0);
    client_picture_free(&picture);
}

/* X offers few of these, but lavapipe makes any swapchain, so this runs without validation. The toy
 * draws 0.2 for the sky's blue, and 0.4 for a box's red or green. */
static void the_picture_is_read_in_each_format(void **state)
{
    static const struct {
        VkFormat format;
        VkColorSpaceKHR space;
        int tolerance;
        int left[3];
        int right[3];
    } rows[] = {
#define AS_DRAWN {102, 0, 51}, {0, 102, 51}
#define ENCODED     \
    {170, 0, 124},  \
    {               \
        0, 170, 124 \
    }
        {VK_FORMAT_R8G8B8A8_UNORM, 0, 0, AS_DRAWN},
        {VK_FORMAT_A8B8G8R8_UNORM_PACK32, 0, 0, AS_DRAWN},
        {VK_FORMAT_B8G8R8A8_SRGB, 0, 1, ENCODED},
        {VK_FORMAT_R8G8B8A8_SRGB, 0, 1, ENCODED},
        {VK_FORMAT_A8B8G8R8_SRGB_PACK32, 0, 1, ENCODED},
        {VK_FORMAT_A2R10G10B10_UNORM_PACK32, 0, 0, AS_DRAWN},
        {VK_FORMAT_A2B10G10R10_UNORM_PACK32, 0, 0, AS_DRAWN},
        {VK_FORMAT_R16G16B16A16_UNORM, 0, 0, AS_DRAWN},
        {VK_FORMAT_R16G16B16A16_SFLOAT, 0, 0, AS_DRAWN},
        {VK_FORMAT_R16G16B16A16_SFLOAT, VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT, 1, ENCODED},
        {VK_FORMAT_B10G11R11_UFLOAT_PACK32, 0, 2, AS_DRAWN},
        {VK_FORMAT_R5G6B5_UNORM_PACK16, 0, 4, AS_DRAWN},
        {VK_FORMAT_B5G6R5_UNORM_PACK16, 0, 4, AS_DRAWN},
        {VK_FORMAT_A1R5G5B5_UNORM_PACK16, 0, 4, AS_DRAWN},
        /* 32.4 and 2.43 nits in BT.2020's primaries, against a white of 203. */
        {VK_FORMAT_A2B10G10R10_UNORM_PACK32,
         VK_COLOR_SPACE_HDR10_ST2084_EXT,
         1,
         {141, 0, 25},
         {0, 118, 0}},
    };
    toy *game = open_with(state, record_plainly,
                          (struct gpu_settings){.presents = true, .no_validation = true});
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        toy_use_format(game, (VkSurfaceFormatKHR){rows[i].format, rows[i].space});
        client_picture picture = toy_picture(game);
        expect_colour(&picture, IN_LEFT, rows[i].left, rows[i].tolerance);
        expect_colour(&picture, IN_RIGHT, rows[i].right, rows[i].tolerance);
        client_picture_free(&picture);
    }
    toy_use_format(game, (VkSurfaceFormatKHR){.format = VK_FORMAT_R32G32B32A32_SFLOAT});
    assert_string_equal(toy_pick(game, IN_SKY), "sky(likeliest)(full)");
}

int main(int count, char **words)
{
    const struct CMUnitTest tests[] = {
        TOY_TEST(a_pick_is_exact_to_the_pixel),
        TOY_TEST(the_last_frame_is_listed_in_order_of_first_use),
        TOY_TEST(without_a_swapchain_recent_submissions_are_the_frame),
        TOY_TEST(a_name_from_the_game_stays_one_short_line),
        TOY_TEST(of_two_devices_the_one_that_presents_answers),
        TOY_TEST(indirect_draws),
        TOY_TEST(pipeline_libraries),
        TOY_TEST(shader_objects),
        TOY_TEST(the_programs_scissor_and_a_flipped_viewport_hold),
        TOY_TEST(an_edited_shader_is_found_under_its_own_hash),
        TOY_TEST(a_frame_of_many_draws),
        TOY_TEST(a_secondary_buffer_draws_into_a_target_of_another_size),
        TOY_TEST(a_buffer_that_runs_twice_at_once_is_not_probed),
        TOY_TEST(prerecorded_commands_are_probed_and_then_left_as_they_were),
        TOY_TEST(without_a_refresh_prerecorded_commands_are_untested),
        TOY_TEST(the_programs_occlusion_queries_keep_their_counts),
        TOY_TEST(a_vertex_shader_that_counts_is_not_run_twice),
        TOY_TEST(a_pre_pass_counts_and_a_shadow_map_does_not),
        TOY_TEST(a_scene_in_a_corner_of_its_target_outranks_another_shape),
        TOY_TEST(a_scene_between_black_bars),
        TOY_TEST(subpasses_with_one_view_and_with_two),
        TOY_TEST(the_picture_is_the_presented_one),
        TOY_TEST(the_picture_is_read_in_each_format),
    };
    if (count > 1)
        cmocka_set_test_filter(words[1]);
    gpu_use_layer();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
