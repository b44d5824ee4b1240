/* Right answers from a real driver, on each road that code takes. */
#include "gpu_fixture.h"

static bool lists_our_extension(scene *test)
{
    static VkExtensionProperties extensions[1024];
    uint32_t count = COUNT_OF(extensions);
    GPU_CHECK(
        vkEnumerateDeviceExtensionProperties(test->gpu.physical_device, NULL, &count, extensions));
    while (count && strcmp(extensions[count - 1].extensionName, "VK_NV_glsl_shader") != 0)
        count--;
    return count > 0;
}

static void two_variables_turn_the_layer_on_and_off(void **state)
{
    static const char *const cases[][2] = {
        {"DISABLE_LIVESHADER", "1"}, {"ENABLE_LIVESHADER", "0"}, {"ENABLE_LIVESHADER", "1"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        setenv(cases[i][0], cases[i][1], true);
        scene_open(*state);
        unsetenv("DISABLE_LIVESHADER");
        assert_int_equal(lists_our_extension(*state), i == 2);
        scene_close(*state);
    }
}

static void the_stage_comes_from_a_pragma_a_header_or_the_pipeline(void **state)
{
    scene *test = *state;
    scene_open(test);
    static const struct {
        uint32_t header[3];
        char text[sizeof STORES(2)];
    } headed = {{0x07230203, 0, VK_SHADER_STAGE_COMPUTE_BIT}, STORES(2)};
    assert_int_equal(
        scene_dispatch(test,
                       scene_compute(test, text(STORES(1) "#pragma shader_stage(compute)\n"))),
        1);
    assert_int_equal(
        scene_dispatch(test, scene_compute(test, (code){&headed, 12 + sizeof headed.text})), 2);
    assert_int_equal(scene_dispatch(test, scene_compute(test, (code){STORES(3), sizeof STORES(3)})),
                     3);
    assert_int_equal(
        scene_dispatch(test, scene_compute(test, compiled(STORES_LISTING(4), "--assemble"))), 4);
}

static void code_may_be_chained_behind_other_structs(void **state)
{
    scene *test = *state;
    scene_open(test);
    code given = compiled(STORES_LISTING(5), "--assemble");
    VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0,
                                       given.size, given.bytes};
    VkDebugUtilsObjectNameInfoEXT name = {VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                                          &module, VK_OBJECT_TYPE_SHADER_MODULE, 0, "five"};
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .stage =
                                            gpu_stage(VK_SHADER_STAGE_COMPUTE_BIT, VK_NULL_HANDLE),
                                        .layout = test->layout.layout};
    info.stage.pNext = &name;
    VkPipeline *pipeline = &test->pipelines[test->pipeline_count++];
    assert_int_equal(
        vkCreateComputePipelines(test->gpu.device, VK_NULL_HANDLE, 1, &info, NULL, pipeline),
        VK_SUCCESS);
    assert_int_equal(scene_dispatch(test, *pipeline), 5);
    assert_ptr_equal(name.pNext, &module);
}

static void features_that_the_program_left_off_are_turned_on(void **state)
{
    scene *test = *state;
    scene_open(test);
    VkPipeline pipeline = scene_compute(
        test,
        text("#version 450\n#extension GL_EXT_shader_explicit_arithmetic_types : require\n"
             "#extension GL_EXT_scalar_block_layout : require\nlayout(local_size_x = 1) in;\n"
             "layout(binding = 0, scalar) buffer B { uint b; vec3 v[2]; };\n"
             "void main() { b = uint((int64_t(b) + 6l << 32) >> 32) + uint(double(v[1].x)); }\n"));
    assert_int_equal(scene_dispatch(test, pipeline), 6);
}

static void the_loader_survives_each_try_at_a_device(void **state)
{
    scene *test = *state;
    scene_open_as(test, (struct gpu_settings){.no_validation = true, .no_features = true});
    VkPhysicalDeviceFeatures features;
    vkGetPhysicalDeviceFeatures(test->gpu.physical_device, &features);
    if (features.sparseResidency16Samples)
        skip();
    features.sparseResidency16Samples = VK_TRUE;
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .pEnabledFeatures = &features};
    VkDevice device;
    assert_int_equal(vkCreateDevice(test->gpu.physical_device, &info, NULL, &device),
                     VK_ERROR_FEATURE_NOT_PRESENT);
    assert_int_equal(scene_dispatch(test, scene_compute(test, text(STORES(1)))), 1);
}

static void stages_are_linked_by_name(void **state)
{
    scene *test = *state;
    scene_open(test);
    /* Alone, each stage would put its own varying and its own uniform first. */
    code vertex =
        text("#version 450\nlayout(binding = 0) buffer B { uint b; };\nuniform float red;\n"
             "out float first;\nout float second;\n"
             "void main() { first = red; second = 0.0; " COVER_THE_TARGET " }\n");
    code fragment = text(
        "#version 450\nuniform float blue;\nin float second;\nin float first;\nout vec4 color;\n"
        "void main() { color = vec4(first, second, blue, 1); }\n");
    memcpy(test->buffer.data, (float[]){1, 0}, 2 * sizeof(float));
    assert_int_equal(scene_draw(test, scene_graphics(test, vertex, fragment)), RED);

    struct gpu_graphics graphics;
    gpu_describe_graphics(&graphics, test->layout.layout, &test->target);
    VkPipeline pipeline;
    fragment = text(
        "#version 450\nin vec2 first;\nout vec4 color;\nvoid main() { color = first.xyxy; }\n");
    assert_int_equal(scene_try_graphics(test, &graphics, vertex, fragment, &pipeline),
                     VK_ERROR_INVALID_SHADER_NV);
    scene_expect_message(test, "first");
}

static void the_blend_state_tells_of_two_sources(void **state)
{
    scene *test = *state;
    scene_open_with(test, "dualSrcBlend");
    struct gpu_graphics graphics;
    gpu_describe_graphics(&graphics, test->layout.layout, &test->target);
    graphics.blends[0].blendEnable = VK_TRUE;
    graphics.blends[0].srcColorBlendFactor = VK_BLEND_FACTOR_SRC1_COLOR;
    graphics.blends[0].srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE;
    code fragment =
        text("ps_5_0\ndcl_output o0.xyzw\ndcl_output o1.xyzw\nmov o0.xyzw, l(1.0, 1.0, 0, 1.0)\n"
             "mov o1.xyzw, l(0, 1.0, 1.0, 1.0)\nret\n");
    VkPipeline pipeline;
    assert_int_equal(scene_try_graphics(test, &graphics, text(VERTEX), fragment, &pipeline),
                     VK_SUCCESS);
    assert_int_equal(scene_draw(test, pipeline), GREEN);
}

static void the_sample_count_is_the_pipelines_unless_a_flag_gives_it(void **state)
{
    scene *test = *state;
    code fragment = text("ps_5_0\ndcl_uav_raw u0\ndcl_temps 1\nsampleinfo_uint r0.x, rasterizer.x\n"
                         "store_raw u0.x, l(0), r0.x\nret\n");
    for (uint32_t expected = 4; expected <= 8; expected += 4) {
        setenv("LIVESHADER_OPTIONS", expected == 8 ? "--sample-count=8" : "", true);
        scene_open(test);
        struct gpu_image_shape shape = test->target.shape;
        shape.samples = 4;
        gpu_destroy_image(&test->gpu, &test->target);
        test->target = gpu_create_image(&test->gpu, shape);
        scene_draw(test, scene_graphics(test, text(VERTEX), fragment));
        assert_int_equal(*(uint32_t *)test->buffer.data, expected);
        scene_close(test);
    }
}

static void a_target_with_no_output_keeps_its_contents(void **state)
{
    scene *test = *state;
    scene_open(test);
    struct gpu_image second = gpu_create_target(&test->gpu, 1, 1);
    gpu_clear_image(&test->gpu, &test->target, (VkClearValue){.color.float32 = {0, 0, 1, 1}});
    struct gpu_graphics graphics;
    gpu_describe_graphics(&graphics, test->layout.layout, &test->target);
    graphics.rendering.colorAttachmentCount = graphics.blend.attachmentCount = 2;
    graphics.formats[1] = graphics.formats[0];
    VkPipeline pipeline;
    code fragment = text("ps_5_0\ndcl_output o1.xyzw\nmov o1.xyzw, l(0, 1.0, 0, 1.0)\nret\n");
    assert_int_equal(scene_try_graphics(test, &graphics, text(VERTEX), fragment, &pipeline),
                     VK_SUCCESS);
    VkCommandBuffer commands = gpu_begin(&test->gpu);
    gpu_begin_rendering(commands, (const struct gpu_image *[]){&test->target, &second}, 2, NULL);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdDraw(commands, 3, 1, 0, 0);
    vkCmdEndRendering(commands);
    gpu_submit(&test->gpu);
    assert_int_equal(scene_pixel(test, &test->target), BLUE);
    assert_int_equal(scene_pixel(test, &second), GREEN);
    gpu_destroy_image(&test->gpu, &second);
}

static void libraries_are_translated(void **state)
{
    scene *test = *state;
    scene_open_with(test, "VK_EXT_graphics_pipeline_library");
    assert_int_equal(
        scene_draw(test, scene_linked_libraries(test, text(VERTEX), text(FRAGMENT("tint")))), RED);
    scene_linked_libraries(
        test, text(VERTEX),
        text("#version 450\nin vec4 tint;\nout vec4 color;\nvoid main() { color = tint; }\n"));
    scene_expect_message(test, "SCL-4013");
}

static void shader_objects_are_translated(void **state)
{
    scene *test = *state;
    scene_open_with(test, "VK_EXT_shader_object");
    code given[] = {text(STORES(1)), compiled(STORES_LISTING(2), "--assemble")};
    for (uint32_t i = 0; i < COUNT_OF(given); i++) {
        VkShaderEXT object = scene_shader_object(test, given[i]);
        assert_int_equal(scene_dispatch_object(test, object), i + 1);
        scene_destroy_shader_object(test, object);
    }
}

int main(void)
{
    gpu_use_layer();
    const struct CMUnitTest tests[] = {
        GPU_TEST(two_variables_turn_the_layer_on_and_off),
        GPU_TEST(the_stage_comes_from_a_pragma_a_header_or_the_pipeline),
        GPU_TEST(code_may_be_chained_behind_other_structs),
        GPU_TEST(features_that_the_program_left_off_are_turned_on),
        GPU_TEST(the_loader_survives_each_try_at_a_device),
        GPU_TEST(stages_are_linked_by_name),
        GPU_TEST(the_blend_state_tells_of_two_sources),
        GPU_TEST(the_sample_count_is_the_pipelines_unless_a_flag_gives_it),
        GPU_TEST(a_target_with_no_output_keeps_its_contents),
        GPU_TEST(libraries_are_translated),
        GPU_TEST(shader_objects_are_translated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
