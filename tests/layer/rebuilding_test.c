/* Building a pipeline again: what the layer must keep for that, and what may go wrong. */
#include "state/objects.h"

#include "mock_fixture.h"

#include <glob.h>
#include <stdio.h>
#include <unistd.h>

static void a_pipeline_that_cannot_be_copied_is_left_alone(void **state)
{
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    fixture_open_watching(test);
    code original = text(MARKED(0001));
    mock_foreign_struct foreign = {.sType = MOCK_FOREIGN_TYPE};
    chained_stage stage;
    VkComputePipelineCreateInfo info = {
        .pNext = &foreign, .stage = chain_stage(&stage, VK_SHADER_STAGE_COMPUTE_BIT, original)};
    VkPipeline odd;
    VkPipeline plain;
    CALL(stack, CreateComputePipelines, stack->device, VK_NULL_HANDLE, 1, &info, NULL, &odd);
    make_compute(stack, test->layout, original, &plain);
    save(file_for("edits", original, "comp"), text(MARKED(0002)));
    await_marker(stack, plain, 2);
    fixture_expect(test, "SCL-4050", "1000999000");
    save(file_for("edits", original, "comp"), text(MARKED(0003)));
    await_marker(stack, plain, 3);
    assert_int_equal(bind_marker(stack, odd), MARKER(1));
    assert_int_equal(test->heard.count, 0);
    CALL(stack, DestroyPipeline, stack->device, odd, NULL);
    CALL(stack, DestroyPipeline, stack->device, plain, NULL);
}

static void an_override_that_the_driver_refuses_gives_way_to_the_original(void **state)
{
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    code original = text(MARKED(0001));
    save(file_for("edits", original, "comp"), text(MARKED(bad0)));
    fixture_open_watching(test);
    VkPipeline pipeline;
    assert_int_equal(make_compute(stack, test->layout, original, &pipeline), VK_SUCCESS);
    assert_int_equal(bind_marker(stack, pipeline), MARKER(1));
    VkShaderCreateInfoEXT info = {.flags = VK_SHADER_CREATE_DESCRIPTOR_HEAP_BIT_EXT,
                                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                  .codeType = VK_SHADER_CODE_TYPE_SPIRV_EXT,
                                  .codeSize = original.size,
                                  .pCode = original.bytes,
                                  .pName = "main"};
    VkShaderEXT made;
    assert_int_equal(CALL(stack, CreateShadersEXT, stack->device, 1, &info, NULL, &made),
                     VK_SUCCESS);
    assert_int_equal(mock_find(HANDLE_BITS(made))->marker, MARKER(1));
    assert_string_equal(test->heard.id, "SCL-4043");
    assert_int_equal(test->heard.count, 1);

    save(file_for("edits", original, "comp"), text(MARKED(0002)));
    await_marker(stack, pipeline, 2);
    CALL(stack, DestroyShaderEXT, stack->device, made, NULL);
    CALL(stack, DestroyPipeline, stack->device, pipeline, NULL);
}

static void ignored_pointers_are_never_followed(void **state)
{
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    fixture_open_watching(test);
    const void *wild = (const void *)16; /* NOLINT(performance-no-int-to-ptr) */
    VkRenderPassCreateInfo pass = {.subpassCount = 1, .pSubpasses = &(VkSubpassDescription){0}};
    code original = text("#version 450\nlayout(binding = 0) buffer B { uint b; };\nvoid main() { b "
                         "= 0x7e570001u; }\n");
    chained_stage chained[2];
    VkPipelineShaderStageCreateInfo stages[] = {
        chain_stage(&chained[0], VK_SHADER_STAGE_VERTEX_BIT, text("vs_5_0\nret\n")),
        chain_stage(&chained[1], VK_SHADER_STAGE_FRAGMENT_BIT, original)};
    VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                VK_DYNAMIC_STATE_VERTEX_INPUT_EXT};
    VkGraphicsPipelineCreateInfo info = {
        .pNext =
            &(VkPipelineRenderingCreateInfo){.sType =
                                                 VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                             .colorAttachmentCount = 9,
                                             .pColorAttachmentFormats = wild},
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState = wild,
        .pTessellationState = wild,
        .pViewportState =
            &(VkPipelineViewportStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, NULL, 0, 1, wild, 1, wild},
        .pDepthStencilState = wild,
        .pColorBlendState = wild,
        .pDynamicState =
            &(VkPipelineDynamicStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, NULL, 0, 3, dynamic},
        .layout = test->layout,
    };
    CALL(stack, CreateRenderPass, stack->device, &pass, NULL, &info.renderPass);
    VkPipeline pipeline;
    assert_int_equal(CALL(stack, CreateGraphicsPipelines, stack->device, VK_NULL_HANDLE, 1, &info,
                          NULL, &pipeline),
                     VK_SUCCESS);
    CALL(stack, DestroyRenderPass, stack->device, info.renderPass, NULL);
    save(file_for("edits", original, "skip"), text(""));
    UNTIL(bind_marker(stack, pipeline) == 0, (void)0);
    CALL(stack, DestroyPipeline, stack->device, pipeline, NULL);
}

static void a_pipeline_keeps_its_immutable_samplers_and_their_conversions(void **state)
{
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    fixture_open_watching(test);
    VkSamplerYcbcrConversionInfo named = {.sType = VK_STRUCTURE_TYPE_SAMPLER_YCBCR_CONVERSION_INFO};
    VkSampler sampler;
    VkDescriptorSetLayoutBinding binding = {0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1,
                                            VK_SHADER_STAGE_ALL, &sampler};
    VkPipelineLayout own_layout;
    VkPipeline pipeline;
    CALL(stack, CreateSamplerYcbcrConversion, stack->device,
         &(VkSamplerYcbcrConversionCreateInfo){0}, NULL, &named.conversion);
    CALL(stack, CreateSampler, stack->device, &(VkSamplerCreateInfo){.pNext = &named}, NULL,
         &sampler);
    make_layout(stack, binding, &own_layout);
    make_compute(stack, own_layout, text("cs_5_0\ndcl_thread_group 1, 1, 1\nret\n"), &pipeline);
    unsigned alive = mock_live_objects();
    CALL(stack, DestroyPipelineLayout, stack->device, own_layout, NULL);
    CALL(stack, DestroySampler, stack->device, sampler, NULL);
    CALL(stack, DestroySamplerYcbcrConversion, stack->device, named.conversion, NULL);
    assert_int_equal(mock_live_objects(), alive);
    CALL(stack, DestroyPipeline, stack->device, pipeline, NULL);
}

static void linked_shader_objects_match_by_name_and_can_be_edited(void **state)
{
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    code codes[] = {text("#version 450\nout uint other;\nout uint value;\nvoid main() { value = "
                         "1u; other = 2u; }\n"),
                    text("#version 450\nflat in uint value;\nout uint color;\nvoid main() { color "
                         "= value + 0x7e570001u; }\n"),
                    text("#version 450\nflat in uint absent;\nout uint color;\nvoid main() { color "
                         "= absent; }\n")};
    VkShaderCreateInfoEXT infos[2];
    for (int i = 0; i < 2; i++)
        infos[i] = (VkShaderCreateInfoEXT){.flags = VK_SHADER_CREATE_LINK_STAGE_BIT_EXT,
                                           .stage = i ? VK_SHADER_STAGE_FRAGMENT_BIT
                                                      : VK_SHADER_STAGE_VERTEX_BIT,
                                           .codeType = VK_SHADER_CODE_TYPE_SPIRV_EXT,
                                           .codeSize = codes[i].size,
                                           .pCode = codes[i].bytes,
                                           .pName = "main"};
    fixture_open_watching(test);
    VkShaderEXT made[2];
    assert_int_equal(CALL(stack, CreateShadersEXT, stack->device, 2, infos, NULL, made),
                     VK_SUCCESS);
    assert_int_equal(test->heard.count, 0);
    save(file_for("edits", codes[1], "frag"),
         text("#version 450\nflat in uint other;\nout uint color;\nvoid main() { color = other + "
              "0x7e570002u; }\n"));
    UNTIL(mock_find(mock_bound(stack->commands))->marker == MARKER(2),
          CALL(stack, CmdBindShadersEXT, stack->commands, 1, &infos[1].stage, &made[1]));
    for (int i = 0; i < 2; i++)
        CALL(stack, DestroyShaderEXT, stack->device, made[i], NULL);

    infos[1].pCode = codes[2].bytes;
    infos[1].codeSize = codes[2].size;
    assert_int_equal(CALL(stack, CreateShadersEXT, stack->device, 2, infos, NULL, made),
                     VK_ERROR_INITIALIZATION_FAILED);
    assert_true(!made[0] && !made[1] && test->heard.count == 1);
    assert_contains(test->heard.text, "absent");
}

static size_t count_threads(void)
{
    glob_t found;
    assert_int_equal(glob("/proc/self/task/*", 0, NULL, &found), 0);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static void a_record_outlives_other_objects_with_its_handle(void **state)
{
    fixture *test = *state;
    fixture_open(test);
    layer_device *device = device_of(test->stack.device);
    uint64_t handle = HANDLE_BITS(test->layout);
    object *first = object_find(device, OBJECT_PIPELINE_LAYOUT, handle);
    for (int i = 0; i < 2; i++) {
        object *twin = object_new(device, OBJECT_PIPELINE_LAYOUT, sizeof *twin, NULL);
        object_publish(device, twin, VK_SUCCESS, handle);
        assert_ptr_equal(object_find(device, OBJECT_PIPELINE_LAYOUT, handle), first);
    }
    CALL(&test->stack, DestroyPipelineLayout, test->stack.device, test->layout, NULL);
    test->layout = VK_NULL_HANDLE;
    assert_ptr_equal(object_find(device, OBJECT_PIPELINE_LAYOUT, handle), first);
}

static void an_instance_may_be_destroyed_before_its_device(void **state)
{
    /* The leak is the program's, so it is kept from the leak checker. */
    static const layer_device *volatile abandoned;
    fixture *test = *state;
    fixture_open_watching(test);
    size_t threads = count_threads();
    CALL(&test->stack, DestroyPipelineLayout, test->stack.device, test->layout, NULL);
    test->layout = VK_NULL_HANDLE;
    abandoned = device_of(test->stack.device);
    test->stack.device = NULL;
    fixture_close(test);
    UNTIL(count_threads() < threads, (void)0);

    fixture_open(test);
    assert_ptr_not_equal(device_of(test->stack.device), abandoned);
}

static void the_folder_may_be_removed_and_made_again(void **state)
{
    fixture *test = *state;
    fixture_open_watching(test);
    code original = text(MARKED(0001));
    VkPipeline pipeline;
    make_compute(&test->stack, test->layout, original, &pipeline);
    save(file_for("edits", original, "comp"), text(MARKED(0002)));
    await_marker(&test->stack, pipeline, 2);
    rename(workspace_path("edits"), workspace_path("aside"));
    await_marker(&test->stack, pipeline, 1);
    rename(workspace_path("aside"), workspace_path("edits"));
    await_marker(&test->stack, pipeline, 2);
    assert_int_equal(test->heard.count, 0);
    CALL(&test->stack, DestroyPipeline, test->stack.device, pipeline, NULL);
}

static void a_library_without_shaders_has_no_stages_to_read(void **state)
{
    fixture *test = *state;
    fixture_open_watching(test);
    VkGraphicsPipelineLibraryCreateInfoEXT parts = {
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT, NULL,
        VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT};
    VkGraphicsPipelineCreateInfo info = {.pNext = &parts,
                                         .flags = VK_PIPELINE_CREATE_LIBRARY_BIT_KHR,
                                         .stageCount = 2,
                                         /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
                                         .pStages = (const void *)16};
    VkPipeline pipeline;
    assert_int_equal(CALL(&test->stack, CreateGraphicsPipelines, test->stack.device, VK_NULL_HANDLE,
                          1, &info, NULL, &pipeline),
                     VK_SUCCESS);
    fixture_keep(test, pipeline);
}

static void the_last_good_edit_goes_with_its_file(void **state)
{
    fixture *test = *state;
    code original = text(MARKED(0001));
    const char *path = file_for("edits", original, "comp");
    save(path, text(MARKED(0002)));
    fixture_open_watching(test);
    VkPipeline pipeline = fixture_compute(test, original);
    await_marker(&test->stack, pipeline, 2);
    unlink(path);
    await_marker(&test->stack, pipeline, 1);
    save(path, text(FAULTY));
    fixture_expect(test, "SCL-2201", "missing");
    assert_int_equal(bind_marker(&test->stack, fixture_compute(test, original)), MARKER(1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MOCK_TEST(a_pipeline_that_cannot_be_copied_is_left_alone),
        MOCK_TEST(an_override_that_the_driver_refuses_gives_way_to_the_original),
        MOCK_TEST(ignored_pointers_are_never_followed),
        MOCK_TEST(a_pipeline_keeps_its_immutable_samplers_and_their_conversions),
        MOCK_TEST(linked_shader_objects_match_by_name_and_can_be_edited),
        MOCK_TEST(a_record_outlives_other_objects_with_its_handle),
        MOCK_TEST(an_instance_may_be_destroyed_before_its_device),
        MOCK_TEST(the_folder_may_be_removed_and_made_again),
        MOCK_TEST(a_library_without_shaders_has_no_stages_to_read),
        MOCK_TEST(the_last_good_edit_goes_with_its_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
