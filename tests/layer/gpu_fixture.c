/* A program for tests to steer, on the real loader and driver, under the validation layer. */
#include "gpu_fixture.h"

#define LATE_CALL(test, name, ...) \
    ((PFN_vk##name)vkGetDeviceProcAddr((test)->gpu.device, "vk" #name))(__VA_ARGS__)

static unsigned faults;

static struct gpu_layout new_layout(scene *test)
{
    struct gpu_binding bindings[] = {{0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, &test->buffer},
                                     {1, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, &test->buffer},
                                     {384, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, &test->buffer}};
    return gpu_create_layout(&test->gpu, bindings, COUNT_OF(bindings));
}

void scene_open_as(scene *test, struct gpu_settings settings)
{
    if (!gpu_open(&test->gpu, settings))
        exit(GPU_EXIT_SKIPPED);
    test->buffer = gpu_create_buffer(&test->gpu, NULL, 256);
    test->target = gpu_create_target(&test->gpu, 1, 1);
    test->layout = new_layout(test);
}

void scene_open(scene *test)
{
    scene_open_as(test, (struct gpu_settings){.no_features = true, .quiet = true});
}

void scene_open_with(scene *test, const char *extension)
{
    scene_open_as(test, (struct gpu_settings){.quiet = true});
    if (!gpu_has(&test->gpu, extension))
        skip();
}

void scene_close(scene *test)
{
    struct gpu *gpu = &test->gpu;
    if (!gpu->device)
        return;
    while (test->pipeline_count)
        vkDestroyPipeline(gpu->device, test->pipelines[--test->pipeline_count], NULL);
    gpu_destroy_layout(gpu, &test->layout);
    gpu_destroy_image(gpu, &test->target);
    gpu_destroy_buffer(gpu, &test->buffer);
    for (uint32_t i = 0; i < gpu->message_count; i++, faults++)
        print_error("not expected: %s\n", gpu->messages[i].text);
    gpu_close(gpu);
    faults += gpu->validation_errors;
}

int scene_set_up(void **state)
{
    static scene test;
    *state = &test;
    faults = 0;
    workspace_open();
    return 0;
}

int scene_tear_down(void **state)
{
    scene_close(*state);
    workspace_close();
    return faults ? -1 : 0;
}

void scene_expect_message(scene *test, const char *words)
{
    assert_true(test->gpu.message_count > 0);
    assert_contains(test->gpu.messages[0].text, words);
    assert_int_equal(test->gpu.message_count, 1);
    gpu_forget_messages(&test->gpu);
}

/* ---- Creating ------------------------------------------------------------------------------- */

static VkPipeline keep(scene *test, VkPipeline pipeline)
{
    assert_true(test->pipeline_count < COUNT_OF(test->pipelines));
    return test->pipelines[test->pipeline_count++] = pipeline;
}

static VkShaderModule module_of(scene *test, code given)
{
    VkShaderModule module;
    if (gpu_create_module(&test->gpu, given.bytes, given.size, &module) != VK_SUCCESS)
        fail_msg("%s", test->gpu.messages[0].text);
    return module;
}

VkResult scene_try_graphics(scene *test, struct gpu_graphics *state, code vertex, code fragment,
                            VkPipeline *pipeline)
{
    uint32_t *count = &state->info.stageCount;
    if (vertex.size)
        state->stages[(*count)++] = gpu_stage(VK_SHADER_STAGE_VERTEX_BIT, module_of(test, vertex));
    if (fragment.size)
        state->stages[(*count)++] =
            gpu_stage(VK_SHADER_STAGE_FRAGMENT_BIT, module_of(test, fragment));
    VkResult result = vkCreateGraphicsPipelines(test->gpu.device, VK_NULL_HANDLE, 1, &state->info,
                                                NULL, pipeline);
    while (*count)
        vkDestroyShaderModule(test->gpu.device, state->stages[--*count].module, NULL);
    keep(test, *pipeline);
    return result;
}

static VkPipeline graphics_with(scene *test, const void *chain, VkFlags flags, code vertex,
                                code fragment)
{
    /* A layout of its own, which is gone long before any rebuild. */
    struct gpu_layout layout = new_layout(test);
    struct gpu_graphics state;
    gpu_describe_graphics(&state, layout.layout, &test->target);
    state.rendering.pNext = chain;
    state.rendering.colorAttachmentCount = fragment.size > 0;
    state.info.flags = flags;
    VkPipeline pipeline;
    if (scene_try_graphics(test, &state, vertex, fragment, &pipeline) != VK_SUCCESS)
        fail_msg("%s", test->gpu.messages[0].text);
    gpu_destroy_layout(&test->gpu, &layout);
    return pipeline;
}

VkPipeline scene_graphics(scene *test, code vertex, code fragment)
{
    return graphics_with(test, NULL, 0, vertex, fragment);
}

VkPipeline scene_linked_libraries(scene *test, code vertex, code fragment)
{
    VkGraphicsPipelineLibraryCreateInfoEXT parts = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT,
        .flags = VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT |
                 VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT};
    VkPipeline libraries[2];
    libraries[0] =
        graphics_with(test, &parts, VK_PIPELINE_CREATE_LIBRARY_BIT_KHR, vertex, (code){0});
    parts.flags = VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT |
                  VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT;
    libraries[1] =
        graphics_with(test, &parts, VK_PIPELINE_CREATE_LIBRARY_BIT_KHR, (code){0}, fragment);
    VkPipelineLibraryCreateInfoKHR list = {VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR, NULL,
                                           2, libraries};
    VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         .pNext = &list,
                                         .layout = test->layout.layout};
    VkPipeline pipeline;
    GPU_CHECK(
        vkCreateGraphicsPipelines(test->gpu.device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return keep(test, pipeline);
}

VkPipeline scene_compute(scene *test, code given)
{
    struct gpu_layout layout = new_layout(test);
    VkShaderModule module = module_of(test, given);
    VkPipeline pipeline;
    if (gpu_create_compute_pipeline(&test->gpu, module, &layout, &pipeline) != VK_SUCCESS)
        fail_msg("%s", test->gpu.messages[0].text);
    vkDestroyShaderModule(test->gpu.device, module, NULL);
    gpu_destroy_layout(&test->gpu, &layout);
    return keep(test, pipeline);
}

VkShaderEXT scene_shader_object(scene *test, code given)
{
    struct gpu_layout layout = new_layout(test);
    VkShaderCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_CREATE_INFO_EXT,
        .stage = VK_SHADER_STAGE_COMPUTE_BIT,
        .codeType = VK_SHADER_CODE_TYPE_SPIRV_EXT,
        .codeSize = given.size,
        .pCode = given.bytes,
        .pName = "main",
        .setLayoutCount = 1,
        .pSetLayouts = &layout.set_layout,
    };
    VkShaderEXT object;
    assert_int_equal(LATE_CALL(test, CreateShadersEXT, test->gpu.device, 1, &info, NULL, &object),
                     VK_SUCCESS);
    gpu_destroy_layout(&test->gpu, &layout);
    return object;
}

void scene_destroy_shader_object(scene *test, VkShaderEXT object)
{
    LATE_CALL(test, DestroyShaderEXT, test->gpu.device, object, NULL);
}

/* ---- Running -------------------------------------------------------------------------------- */

uint32_t scene_pixel(scene *test, const struct gpu_image *image)
{
    uint32_t pixel;
    gpu_read_image(&test->gpu, image, &pixel, sizeof pixel);
    return pixel;
}

uint32_t scene_draw(scene *test, VkPipeline pipeline)
{
    gpu_clear_image(&test->gpu, &test->target, (VkClearValue){0});
    gpu_draw(&test->gpu, pipeline, &test->layout, &test->target, 3);
    return scene_pixel(test, &test->target);
}

uint32_t scene_dispatch(scene *test, VkPipeline pipeline)
{
    uint32_t *word = test->buffer.data;
    *word = 0;
    gpu_dispatch(&test->gpu, pipeline, &test->layout, 1);
    return *word;
}

uint32_t scene_dispatch_object(scene *test, VkShaderEXT object)
{
    VkCommandBuffer commands = gpu_begin(&test->gpu);
    VkShaderStageFlagBits stage = VK_SHADER_STAGE_COMPUTE_BIT;
    LATE_CALL(test, CmdBindShadersEXT, commands, 1, &stage, &object);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, test->layout.layout, 0, 1,
                            &test->layout.set, 0, NULL);
    vkCmdDispatch(commands, 1, 1, 1);
    gpu_submit(&test->gpu);
    return *(uint32_t *)test->buffer.data;
}
