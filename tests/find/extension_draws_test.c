/* --drawn and --pick, for the draws that extensions add: many at once, meshes, transform
 * feedback, the second kind of render pass, and arguments at addresses. The toy checks that no
 * frame differs from the first, even while it is probed. */
#include "gpu/features.h"
#include "toy.h"

enum {
    /* Places in the scene's buffer, in words. A shader that counts does so in the first. */
    INDICES = 0, /* Debian's lavapipe drops another offset in an indirect draw */
    ARGUMENTS = 4,
    COUNTER = 16,
    CAPTURED = 32,
    CAPTURED_BYTES = 4 * 4 * sizeof(float),
};

#define BYTES(words) ((words) * sizeof(uint32_t))

static const void *choose_with_multi_draw(struct gpu *gpu)
{
    static VkPhysicalDeviceMultiDrawFeaturesEXT multi_draw = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTI_DRAW_FEATURES_EXT, .multiDraw = VK_TRUE};
    multi_draw.pNext = (void *)gpu_choose_features(gpu);
    return gpu_enable_extension(gpu, "VK_EXT_multi_draw") ? &multi_draw : multi_draw.pNext;
}

#define ADDRESS_COMMANDS "VK_KHR_device_address_commands"

/* The types of that extension's structs, which the tests' headers lack. */
enum {
    ADDRESS_FEATURES = 1000318006,
    ADDRESSED_DRAWS = 1000318009,
    ADDRESSED_COUNTED_DRAWS = 1000318010,
    ADDRESSED_DISPATCH = 1000318011,
    ADDRESSED_COUNTER = 1000318013,
};

static const void *choose_with_addresses(struct gpu *gpu)
{
    static struct {
        VkBaseInStructure head;
        VkBool32 is_on;
    } features = {{(VkStructureType)ADDRESS_FEATURES, NULL}, VK_TRUE};
    features.head.pNext = gpu_choose_features(gpu);
    return gpu_enable_extension(gpu, ADDRESS_COMMANDS) ? &features.head : features.head.pNext;
}

static toy *open_for(void **state, const char *extension, void (*record)(toy *, VkCommandBuffer))
{
    toy *game = *state;
    /* The validation layer is older than that extension. */
    bool by_address = strcmp(extension, ADDRESS_COMMANDS) == 0;
    toy_open(game, (struct gpu_settings){.presents = true,
                                         .no_validation = by_address,
                                         .choose_features = by_address ? choose_with_addresses
                                                                       : choose_with_multi_draw});
    if (!gpu_has(&game->base.gpu, extension))
        skip();
    struct gpu_graphics graphics;
    toy_describe(game, &graphics, &game->base.target);
    toy_make_pipelines(game, &graphics);
    game->record = record;
    return game;
}

static uint32_t *words_of(const toy *game)
{
    return game->base.buffer.data;
}

static void begin(const toy *game, VkCommandBuffer commands)
{
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, game->base.layout.layout, 0,
                            1, &game->base.layout.set, 0, NULL);
    gpu_begin_rendering(commands, &(const struct gpu_image *){&game->base.target}, 1, NULL);
}

static void bind(const toy *game, VkCommandBuffer commands, box which)
{
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, game->pipelines[which]);
}

/* Each shader of the last frame, as its stage and its number of draws. */
static void expect_draws(toy *game, const char *wanted)
{
    const char *found = "";
    /* A machine that stalls for seconds gets the recent submissions in place of the frame. */
    for (int tries = 0; tries < 100 && strcmp(found, wanted) != 0; tries++) {
        client_shaders list;
        client_fault fault;
        toy_frame(game);
        assert_true(client_drawn(workspace_path("edits"), &list, &fault));
        found = "";
        for (size_t i = 0; i < list.count; i++)
            found = formatted("%s%s%s:%u", found, i ? " " : "", list.items[i].stage,
                              (unsigned)list.items[i].draws)
                        .bytes;
        client_shaders_free(&list);
    }
    assert_string_equal(found, wanted);
}

static void expect_each_box(toy *game)
{
    assert_string_equal(toy_pick(game, IN_LEFT), "sky(full) left(likeliest)");
    assert_string_equal(toy_pick(game, IN_RIGHT), "sky(full) right(likeliest)");
    assert_string_equal(toy_pick(game, IN_SKY), "sky(likeliest)(full)");
}

/* ---- Many draws in one call ----------------------------------------------------------------- */

static void record_many(toy *game, VkCommandBuffer commands)
{
    /* The one in the middle is passed over by the stride. */
    static const VkMultiDrawInfoEXT halves[] = {{0, 3}, {0, 4}, {1, 3}};
    static const VkMultiDrawIndexedInfoEXT indexed[] = {{0, 3, 0}, {0, 3, 1}, {0, 0, 0}};
    begin(game, commands);
    vkCmdBindIndexBuffer(commands, game->base.buffer.buffer, BYTES(INDICES), VK_INDEX_TYPE_UINT32);
    bind(game, commands, SKY);
    vkCmdDrawMultiEXT(commands, 0, NULL, 1, SKY, sizeof *halves);
    vkCmdDrawMultiIndexedEXT(commands, 0, NULL, 1, SKY, sizeof *indexed, NULL);
    vkCmdDrawMultiEXT(commands, 1, &halves[1], 1, SKY, sizeof *halves);
    bind(game, commands, LEFT);
    vkCmdDrawMultiEXT(commands, 2, halves, 1, LEFT, 2 * sizeof *halves);
    bind(game, commands, RIGHT);
    vkCmdDrawMultiIndexedEXT(commands, 3, indexed, 1, RIGHT, sizeof *indexed, NULL);
    vkCmdEndRendering(commands);
}

static void each_of_many_draws_is_counted_and_probed(void **state)
{
    toy *game = open_for(state, "VK_EXT_multi_draw", record_many);
    memcpy(words_of(game) + INDICES, (uint32_t[]){0, 1, 2}, BYTES(3));
    expect_draws(game, "vert:6 frag:1 frag:2 frag:3");
    expect_each_box(game);
    assert_string_equal(toy_pick(game, 22, 14), "sky(full) left(likeliest)");
    assert_string_equal(toy_pick(game, 41, 17), "sky(full) right(likeliest)");
}

/* ---- Meshes --------------------------------------------------------------------------------- */

#define MESH_HEAD "#version 450\n#extension GL_EXT_mesh_shader : require\n"

/* `corners` are those of the box, and `effect` is a statement. */
static code mesh_shader(const char *corners, const char *effect)
{
    code source = formatted(
        MESH_HEAD
        "layout(triangles, max_vertices = 4, max_primitives = 2) out;\n"
        "layout(binding = 0) buffer B { uint total; };\nshared uint own;\n"
        "void main() {\n    %s;\n    vec4 box = vec4(%s);\n    SetMeshOutputsEXT(4, 2);\n"
        "    for (int i = 0; i < 4; i++)\n"
        "        gl_MeshVerticesEXT[i].gl_Position = vec4(\n"
        "            mix(box.xy, box.zw, vec2(i & 1, i >> 1)) / vec2(32, 16) - 1.0, 0, 1);\n"
        "    gl_PrimitiveTriangleIndicesEXT[0] = uvec3(0, 1, 2);\n"
        "    gl_PrimitiveTriangleIndicesEXT[1] = uvec3(2, 1, 3);\n}\n",
        effect, corners);
    return compiled(source.bytes, "-fshader-stage=mesh --target-env=vulkan1.3");
}

/* `task` may be empty. */
static void use_mesh(toy *game, box which, code task, code mesh)
{
    struct gpu_graphics graphics;
    toy_describe(game, &graphics, &game->base.target);
    graphics.info.pVertexInputState = NULL;
    graphics.info.pInputAssemblyState = NULL;
    const code stages[] = {task, mesh};
    for (size_t i = task.size ? 0 : 1; i < COUNT_OF(stages); i++) {
        VkShaderModule module;
        GPU_CHECK(gpu_create_module(&game->base.gpu, stages[i].bytes, stages[i].size, &module));
        graphics.stages[graphics.info.stageCount++] =
            gpu_stage(i ? VK_SHADER_STAGE_MESH_BIT_EXT : VK_SHADER_STAGE_TASK_BIT_EXT, module);
    }
    game->pipelines[which] = toy_pipeline(game, &graphics, (code){0}, game->fragments[which]);
}

static void record_meshes(toy *game, VkCommandBuffer commands)
{
    VkBuffer buffer = game->base.buffer.buffer;
    words_of(game)[0] = 0;
    begin(game, commands);
    bind(game, commands, SKY);
    vkCmdDrawMeshTasksEXT(commands, 1, 1, 1);
    bind(game, commands, LEFT);
    vkCmdDrawMeshTasksIndirectEXT(commands, buffer, BYTES(ARGUMENTS), 1, BYTES(3));
    bind(game, commands, RIGHT);
    vkCmdDrawMeshTasksIndirectCountEXT(commands, buffer, BYTES(ARGUMENTS), buffer, BYTES(ARGUMENTS),
                                       2, BYTES(3));
    vkCmdEndRendering(commands);
}

static void use_meshes(toy *game, const char *effect_on_the_right)
{
    memcpy(words_of(game) + ARGUMENTS, (uint32_t[]){1, 1, 1}, BYTES(3));
    code task = compiled(MESH_HEAD "void main() { EmitMeshTasksEXT(1, 1, 1); }\n",
                         "-fshader-stage=task --target-env=vulkan1.3");
    use_mesh(game, SKY, (code){0}, mesh_shader("0, 0, 64, 32", ""));
    use_mesh(game, LEFT, task, mesh_shader("8, 4, 24, 16", ""));
    use_mesh(game, RIGHT, (code){0}, mesh_shader("40, 16, 56, 28", effect_on_the_right));
}

static void meshes_are_listed_probed_and_edited(void **state)
{
    toy *game = open_for(state, "VK_EXT_mesh_shader", record_meshes);
    use_meshes(game, "atomicAdd(own, 1u)");
    expect_draws(game, "mesh:1 frag:1 task:1 mesh:1 frag:1 mesh:1 frag:1");
    expect_each_box(game);

    save(file_for("edits", mesh_shader("8, 4, 24, 16", ""), "spv"),
         mesh_shader("24, 4, 40, 16", ""));
    UNTIL(game->first_picture[8][32] != game->first_picture[0][0],
          (game->frames = 0, toy_frame(game)));
    assert_string_equal(toy_pick(game, IN_SKY), "sky(full) left(likeliest)");
    assert_string_equal(toy_pick(game, IN_LEFT), "sky(likeliest)(full)");
}

static void check_total(toy *game)
{
    assert_int_equal(words_of(game)[0], 1);
}

static void a_mesh_shader_that_counts_is_not_run_twice(void **state)
{
    toy *game = open_for(state, "VK_EXT_mesh_shader", record_meshes);
    use_meshes(game, "atomicAdd(total, 1u)");
    game->check = check_total;
    assert_string_equal(toy_pick(game, IN_LEFT), "sky(full) left(likeliest) right(untested)");
}

/* ---- Transform feedback --------------------------------------------------------------------- */

static void prepare_to_capture(toy *game, VkCommandBuffer commands)
{
    begin(game, commands);
    toy_draw(game, commands, SKY);
    bind(game, commands, LEFT);
    vkCmdBindTransformFeedbackBuffersEXT(commands, 0, 1, &game->base.buffer.buffer,
                                         &(VkDeviceSize){BYTES(CAPTURED)},
                                         &(VkDeviceSize){2 * CAPTURED_BYTES});
}

static void prepare_to_draw_captured(toy *game, VkCommandBuffer commands)
{
    vkCmdEndRendering(commands);
    VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_MEMORY_WRITE_BIT,
                               VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &barrier, 0, NULL, 0, NULL);
    begin(game, commands);
    bind(game, commands, RIGHT);
}

/* The counter says how many vertices the last draw has. */
static void record_feedback(toy *game, VkCommandBuffer commands)
{
    VkBuffer buffer = game->base.buffer.buffer;
    VkDeviceSize counter = BYTES(COUNTER);
    prepare_to_capture(game, commands);
    vkCmdBeginTransformFeedbackEXT(commands, 0, 0, NULL, NULL);
    vkCmdDraw(commands, 4, 1, 0, 0);
    vkCmdEndTransformFeedbackEXT(commands, 0, 1, &buffer, &counter);
    prepare_to_draw_captured(game, commands);
    vkCmdDrawIndirectByteCountEXT(commands, 1, RIGHT, buffer, counter, 0, CAPTURED_BYTES / 4);
    vkCmdEndRendering(commands);
}

static void check_captured(toy *game)
{
    assert_int_equal(words_of(game)[COUNTER], CAPTURED_BYTES);
}

static void expect_one_capture(toy *game)
{
    code captures =
        compiled("#version 450\n"
                 "layout(location = 0, xfb_buffer = 0, xfb_offset = 0) out vec4 kept;\n"
                 "void main() { gl_Position = kept = vec4(0, 0, 0, 1); gl_PointSize = 1; }\n",
                 "-fshader-stage=vert");
    struct gpu_graphics graphics;
    toy_describe(game, &graphics, &game->base.target);
    graphics.input_assembly.topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
    game->pipelines[LEFT] = toy_pipeline(game, &graphics, captures, game->fragments[LEFT]);
    game->check = check_captured;
    expect_draws(game, "vert:2 frag:1 vert:1 frag:1 frag:1");
    assert_string_equal(toy_pick(game, IN_RIGHT), "sky(full) left(untested) right(likeliest)");
    assert_string_equal(toy_pick(game, IN_SKY), "sky(likeliest)(full) left(untested)");
}

static void a_draw_that_feeds_back_is_not_run_twice(void **state)
{
    expect_one_capture(open_for(state, "VK_EXT_transform_feedback", record_feedback));
}

/* ---- The second kind of render pass, and what is left of the indirect commands --------------- */

static VkRenderPass render_pass;
static VkFramebuffer framebuffer;

static void record_in_subpasses(toy *game, VkCommandBuffer commands)
{
    VkBuffer buffer = game->base.buffer.buffer;
    const uint32_t stride = sizeof(VkDrawIndexedIndirectCommand);
    VkSubpassBeginInfo start = {.sType = VK_STRUCTURE_TYPE_SUBPASS_BEGIN_INFO};
    VkSubpassEndInfo end = {.sType = VK_STRUCTURE_TYPE_SUBPASS_END_INFO};
    VkRenderPassBeginInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                  .renderPass = render_pass,
                                  .framebuffer = framebuffer,
                                  .renderArea.extent = {TOY_WIDTH, TOY_HEIGHT}};
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, game->pipelines[UNDER]);
    vkCmdDispatchIndirect(commands, buffer, BYTES(COUNTER));
    vkCmdDispatchBase(commands, 0, 0, 0, 1, 1, 1);
    vkCmdBindIndexBuffer(commands, buffer, BYTES(INDICES), VK_INDEX_TYPE_UINT32);
    vkCmdBeginRenderPass2(commands, &info, &start);
    bind(game, commands, SKY);
    vkCmdDrawIndexed(commands, 4, 1, 0, 0, SKY);
    vkCmdNextSubpass2(commands, &start, &end);
    bind(game, commands, LEFT);
    vkCmdDrawIndexedIndirect(commands, buffer, BYTES(ARGUMENTS), 1, stride);
    bind(game, commands, RIGHT);
    vkCmdDrawIndexedIndirectCount(commands, buffer, BYTES(ARGUMENTS) + stride, buffer,
                                  BYTES(COUNTER), 2, stride);
    vkCmdEndRenderPass2(commands, &end);
}

static void make_render_pass(toy *game)
{
    VkAttachmentDescription2 attachment = {.sType = VK_STRUCTURE_TYPE_ATTACHMENT_DESCRIPTION_2,
                                           .format = game->base.target.shape.format,
                                           .samples = VK_SAMPLE_COUNT_1_BIT,
                                           .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
                                           .finalLayout = VK_IMAGE_LAYOUT_GENERAL};
    VkAttachmentReference2 colour = {.sType = VK_STRUCTURE_TYPE_ATTACHMENT_REFERENCE_2,
                                     .layout = VK_IMAGE_LAYOUT_GENERAL};
    VkSubpassDescription2 each = {.sType = VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_2,
                                  .colorAttachmentCount = 1,
                                  .pColorAttachments = &colour};
    VkSubpassDependency2 order = {.sType = VK_STRUCTURE_TYPE_SUBPASS_DEPENDENCY_2,
                                  .dstSubpass = 1,
                                  .srcStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                  .dstStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT};
    VkRenderPassCreateInfo2 pass = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO_2,
                                    .attachmentCount = 1,
                                    .pAttachments = &attachment,
                                    .subpassCount = 2,
                                    .pSubpasses = (VkSubpassDescription2[]){each, each},
                                    .dependencyCount = 1,
                                    .pDependencies = &order};
    GPU_CHECK(vkCreateRenderPass2(game->base.gpu.device, &pass, NULL, &render_pass));
    VkFramebufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                    .renderPass = render_pass,
                                    .attachmentCount = 1,
                                    .pAttachments = &game->base.target.view,
                                    .width = TOY_WIDTH,
                                    .height = TOY_HEIGHT,
                                    .layers = 1};
    GPU_CHECK(vkCreateFramebuffer(game->base.gpu.device, &info, NULL, &framebuffer));
}

/* A draw of LEFT and one of RIGHT, a count of one, and a dispatch of one group. */
static void use_indirect_arguments(toy *game)
{
    game->pipelines[UNDER] = scene_compute(&game->base, text("#version 450\nvoid main() {}\n"));
    const VkDrawIndexedIndirectCommand draws[] = {{4, 1, 0, 0, LEFT}, {4, 1, 0, 0, RIGHT}};
    memcpy(words_of(game) + ARGUMENTS, draws, sizeof draws);
    memcpy(words_of(game) + COUNTER, (uint32_t[]){1, 1, 1}, BYTES(3));
    memcpy(words_of(game) + INDICES, (uint32_t[]){0, 1, 2, 3}, BYTES(4));
}

static void indexed_draws_in_the_second_kind_of_render_pass(void **state)
{
    toy *game = open_for(state, "VK_KHR_swapchain", record_in_subpasses);
    make_render_pass(game);
    struct gpu_graphics graphics;
    toy_describe(game, &graphics, &game->base.target);
    graphics.info.renderPass = render_pass;
    for (box which = SKY; which <= RIGHT; which++) {
        graphics.info.subpass = which != SKY;
        game->pipelines[which] =
            toy_pipeline(game, &graphics, game->vertex, game->fragments[which]);
    }
    use_indirect_arguments(game);
    expect_draws(game, "comp:2 vert:3 frag:1 frag:1 frag:1");
    expect_each_box(game);
    vkDestroyFramebuffer(game->base.gpu.device, framebuffer, NULL);
    vkDestroyRenderPass(game->base.gpu.device, render_pass, NULL);
}

/* ---- Arguments at device addresses ---------------------------------------------------------- */

enum {
    SHARED_USAGE = 0x4 | 0x10 /* the buffer is also for storage and for transform feedback */
};

/* The layout of a dispatch's arguments, and of a counter. */
typedef struct addressed_bytes {
    VkBaseInStructure head;
    VkDeviceAddress address;
    VkDeviceSize size;
    VkFlags flags;
} addressed_bytes;

typedef struct counted_draws {
    VkBaseInStructure head;
    VkStridedDeviceAddressRangeKHR arguments;
    VkFlags flags;
    VkDeviceAddress count_address;
    VkDeviceSize count_size;
    VkFlags count_flags;
    uint32_t most;
} counted_draws;

/* One item of that many words. */
static VkStridedDeviceAddressRangeKHR range_at(const toy *game, size_t word, size_t words)
{
    VkBufferDeviceAddressInfo info = {VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, NULL,
                                      game->base.buffer.buffer};
    VkDeviceAddress start = vkGetBufferDeviceAddress(game->base.gpu.device, &info);
    return (VkStridedDeviceAddressRangeKHR){start + BYTES(word), BYTES(words), BYTES(words)};
}

static addressed_bytes bytes_at(const toy *game, int type, size_t word, size_t words)
{
    return (addressed_bytes){{(VkStructureType)type, NULL},
                             range_at(game, word, words).address,
                             BYTES(words),
                             SHARED_USAGE};
}

static void draw_at(const toy *game, VkCommandBuffer commands, PFN_vkCmdDrawIndirect2KHR draw,
                    VkStridedDeviceAddressRangeKHR arguments, box which)
{
    bind(game, commands, which);
    draw(commands, &(VkDrawIndirect2InfoKHR){(VkStructureType)ADDRESSED_DRAWS, NULL, arguments,
                                             SHARED_USAGE, 1});
}

static void draw_counted_at(const toy *game, VkCommandBuffer commands,
                            PFN_vkCmdDrawIndirectCount2KHR draw,
                            VkStridedDeviceAddressRangeKHR arguments)
{
    counted_draws info = {.head.sType = (VkStructureType)ADDRESSED_COUNTED_DRAWS,
                          .arguments = arguments,
                          .flags = SHARED_USAGE,
                          .count_address = range_at(game, COUNTER, 1).address,
                          .count_size = BYTES(1),
                          .count_flags = SHARED_USAGE,
                          .most = 1};
    bind(game, commands, RIGHT);
    draw(commands, (const void *)&info);
}

/* The first variant has indices, and the second has none. */
static void record_at_addresses(toy *game, VkCommandBuffer commands)
{
    addressed_bytes groups = bytes_at(game, ADDRESSED_DISPATCH, COUNTER, 3);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, game->pipelines[UNDER]);
    LATE(game, CmdDispatchIndirect2KHR)(commands, (const void *)&groups);
    begin(game, commands);
    vkCmdBindIndexBuffer(commands, game->base.buffer.buffer, BYTES(INDICES), VK_INDEX_TYPE_UINT32);
    toy_draw(game, commands, SKY);
    draw_at(game, commands,
            game->variant ? LATE(game, CmdDrawIndirect2KHR)
                          : LATE(game, CmdDrawIndexedIndirect2KHR),
            range_at(game, ARGUMENTS, 5), LEFT);
    draw_counted_at(game, commands,
                    game->variant ? LATE(game, CmdDrawIndirectCount2KHR)
                                  : LATE(game, CmdDrawIndexedIndirectCount2KHR),
                    range_at(game, ARGUMENTS + 5, 5));
    vkCmdEndRendering(commands);
}

static void draws_with_arguments_at_addresses(void **state)
{
    toy *game = open_for(state, ADDRESS_COMMANDS, record_at_addresses);
    use_indirect_arguments(game);
    expect_draws(game, "comp:1 vert:3 frag:1 frag:1 frag:1");
    expect_each_box(game);
    game->variant = 1;
    memcpy(words_of(game) + ARGUMENTS, &(VkDrawIndirectCommand){4, 1, 0, LEFT}, BYTES(4));
    memcpy(words_of(game) + ARGUMENTS + 5, &(VkDrawIndirectCommand){4, 1, 0, RIGHT}, BYTES(4));
    expect_each_box(game);
}

static void record_meshes_at_addresses(toy *game, VkCommandBuffer commands)
{
    VkStridedDeviceAddressRangeKHR arguments = range_at(game, ARGUMENTS, 3);
    words_of(game)[COUNTER] = 1;
    begin(game, commands);
    draw_at(game, commands, LATE(game, CmdDrawMeshTasksIndirect2EXT), arguments, SKY);
    draw_at(game, commands, LATE(game, CmdDrawMeshTasksIndirect2EXT), arguments, LEFT);
    draw_counted_at(game, commands, LATE(game, CmdDrawMeshTasksIndirectCount2EXT), arguments);
    vkCmdEndRendering(commands);
}

static void meshes_with_arguments_at_addresses(void **state)
{
    toy *game = open_for(state, ADDRESS_COMMANDS, record_meshes_at_addresses);
    use_meshes(game, "");
    expect_each_box(game);
}

static void record_feedback_at_addresses(toy *game, VkCommandBuffer commands)
{
    addressed_bytes bytes = bytes_at(game, ADDRESSED_COUNTER, COUNTER, 1);
    const void *counter = &bytes;
    prepare_to_capture(game, commands);
    LATE(game, CmdBeginTransformFeedback2EXT)(commands, 0, 0, NULL);
    vkCmdDraw(commands, 4, 1, 0, 0);
    LATE(game, CmdEndTransformFeedback2EXT)(commands, 0, 1, counter);
    prepare_to_draw_captured(game, commands);
    LATE(game, CmdDrawIndirectByteCount2EXT)(commands, 1, RIGHT, counter, 0, CAPTURED_BYTES / 4);
    vkCmdEndRendering(commands);
}

static void feedback_with_its_counter_at_an_address_is_not_run_twice(void **state)
{
    expect_one_capture(open_for(state, ADDRESS_COMMANDS, record_feedback_at_addresses));
}

static void record_query_to_address(toy *game, VkCommandBuffer commands)
{
    VkStridedDeviceAddressRangeKHR result = range_at(game, COUNTER, 1);
    PFN_vkCmdCopyQueryPoolResultsToMemoryKHR copy = LATE(game, CmdCopyQueryPoolResultsToMemoryKHR);
    vkCmdResetQueryPool(commands, game->queries, 0, 1);
    begin(game, commands);
    vkCmdBeginQuery(commands, game->queries, 0, VK_QUERY_CONTROL_PRECISE_BIT);
    toy_draw(game, commands, SKY);
    vkCmdEndQuery(commands, game->queries, 0);
    vkCmdEndRendering(commands);
    copy(commands, game->queries, 0, 1, &result, SHARED_USAGE, VK_QUERY_RESULT_WAIT_BIT);
}

static void check_samples(toy *game)
{
    assert_int_equal(words_of(game)[COUNTER], TOY_WIDTH * TOY_HEIGHT);
}

static void an_occlusion_query_that_is_copied_to_an_address_keeps_its_count(void **state)
{
    toy *game = open_for(state, ADDRESS_COMMANDS, record_query_to_address);
    toy_make_queries(game, VK_QUERY_TYPE_OCCLUSION, 0);
    game->check = check_samples;
    assert_string_equal(toy_pick(game, IN_SKY), "sky(untested)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TOY_TEST(each_of_many_draws_is_counted_and_probed),
        TOY_TEST(meshes_are_listed_probed_and_edited),
        TOY_TEST(a_mesh_shader_that_counts_is_not_run_twice),
        TOY_TEST(a_draw_that_feeds_back_is_not_run_twice),
        TOY_TEST(indexed_draws_in_the_second_kind_of_render_pass),
        TOY_TEST(draws_with_arguments_at_addresses),
        TOY_TEST(meshes_with_arguments_at_addresses),
        TOY_TEST(feedback_with_its_counter_at_an_address_is_not_run_twice),
        TOY_TEST(an_occlusion_query_that_is_copied_to_an_address_keeps_its_count),
    };
    gpu_use_layer();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
