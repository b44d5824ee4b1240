/* Swapping pipelines under a running program: its handles, its command buffers and its exit. */
#include "mock_fixture.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

static VkResult acquire(mock_stack *stack)
{
    uint32_t image;
    return CALL(stack, AcquireNextImageKHR, stack->device, VK_NULL_HANDLE, 0, VK_NULL_HANDLE,
                VK_NULL_HANDLE, &image);
}

static void record(mock_stack *stack, VkCommandBuffer commands, VkPipeline pipeline)
{
    CALL(stack, BeginCommandBuffer, commands, &(VkCommandBufferBeginInfo){0});
    CALL(stack, CmdBindPipeline, commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
}

static VkResult run_frame(mock_stack *stack, VkCommandBuffer commands)
{
    VkSubmitInfo work = {.commandBufferCount = 1, .pCommandBuffers = &commands};
    CALL(stack, QueueSubmit, (VkQueue)stack->device, 1, &work, VK_NULL_HANDLE);
    return acquire(stack);
}

static void a_chained_depth_bias_survives_a_rebuild(void **state)
{
    fixture *test = *state;
    fixture_open_watching(test);
    VkDepthBiasRepresentationInfoEXT bias = {
        .sType = VK_STRUCTURE_TYPE_DEPTH_BIAS_REPRESENTATION_INFO_EXT, .depthBiasExact = VK_TRUE};
    code original = text(PLAIN_FRAGMENT(0001));
    VkPipeline pipeline = fixture_graphics(
        test, (mock_graphics){text(MARKED_VERTEX("", 0009)), original,
                              .raster = &(VkPipelineRasterizationStateCreateInfo){.pNext = &bias}});
    bias.depthBiasExact = VK_FALSE;
    save(file_for("edits", original, "frag"), text(PLAIN_FRAGMENT(0002)));
    await_marker(&test->stack, pipeline, 2);
    assert_true(mock_find(mock_bound(test->stack.commands))->has_exact_bias);
}

static void a_pipeline_for_an_execution_set_is_left_alone(void **state)
{
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    setenv("LIVESHADER_LOG", "info", true);
    fixture_open_watching(test);
    code original = compiled(COMPUTE(0001), "");
    chained_stage stage;
    VkPipelineCreateFlags2CreateInfoKHR flags = {
        VK_STRUCTURE_TYPE_PIPELINE_CREATE_FLAGS_2_CREATE_INFO_KHR, NULL,
        VK_PIPELINE_CREATE_2_INDIRECT_BINDABLE_BIT_EXT};
    VkComputePipelineCreateInfo info = {
        .pNext = &flags, .stage = chain_stage(&stage, VK_SHADER_STAGE_COMPUTE_BIT, original)};
    VkPipeline pipeline;
    CALL(stack, CreateComputePipelines, stack->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline);
    fixture_keep(test, pipeline);
    capture_stderr();
    save(file_for("edits", original, "comp"), text(MARKED(0002)));
    fixture_expect(test, "SCL-4050", "generated commands");
    assert_int_equal(bind_marker(stack, pipeline), MARKER(1));
    fixture_close(test);
    assert_string_equal(captured_stderr(), "");
}

#define RAY_HEAD "#version 460\n#extension GL_EXT_ray_tracing : require\n"

static void open_with_rays(fixture *test)
{
    static const VkPhysicalDeviceRayTracingPipelineFeaturesKHR rays = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR,
        .rayTracingPipeline = VK_TRUE};
    test->features = &rays;
    fixture_open_watching(test);
}

/* Adds the one stage to `info`. */
static VkPipeline make_rays(fixture *test, VkRayTracingPipelineCreateInfoKHR info,
                            VkShaderStageFlagBits bit, code given)
{
    chained_stage chained;
    VkPipelineShaderStageCreateInfo stage = chain_stage(&chained, bit, given);
    info.stageCount = 1;
    info.pStages = &stage;
    VkPipeline pipeline;
    assert_int_equal(CALL(&test->stack, CreateRayTracingPipelinesKHR, test->stack.device,
                          VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &info, NULL, &pipeline),
                     VK_SUCCESS);
    fixture_keep(test, pipeline);
    return pipeline;
}

static void an_edit_to_a_ray_shader_is_checked_after_its_layout_is_gone(void **state)
{
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    open_with_rays(test);
    VkDescriptorSetLayoutBinding binding = {0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1,
                                            VK_SHADER_STAGE_ALL, NULL};
    code original = text(RAY_HEAD "void main() {}\n");
    VkRayTracingPipelineCreateInfoKHR info = {0};
    assert_int_equal(make_layout(stack, binding, &info.layout), VK_SUCCESS);
    make_rays(test, info, VK_SHADER_STAGE_RAYGEN_BIT_KHR, original);
    CALL(stack, DestroyPipelineLayout, stack->device, info.layout, NULL);

    /* This one is likely to get the memory of the first. */
    binding.binding = 7;
    assert_int_equal(make_layout(stack, binding, &info.layout), VK_SUCCESS);
    save(file_for("edits", original, "rgen"),
         text(RAY_HEAD "layout(binding = 0) buffer B { uint b; };\n"
                       "void main() { b = 1u; }\n"));
    fixture_expect(test, "SCL-4050", "ray-tracing");
    CALL(stack, DestroyPipelineLayout, stack->device, info.layout, NULL);
}

static void a_ray_tracing_pipeline_has_the_shaders_of_its_libraries(void **state)
{
    fixture *test = *state;
    use_dump();
    open_with_rays(test);
    code miss = text(RAY_HEAD "void main() {} // miss\n");
    VkPipeline library = make_rays(
        test, (VkRayTracingPipelineCreateInfoKHR){.flags = VK_PIPELINE_CREATE_LIBRARY_BIT_KHR},
        VK_SHADER_STAGE_MISS_BIT_KHR, miss);
    VkPipelineLibraryCreateInfoKHR libraries = {.libraryCount = 1, .pLibraries = &library};
    VkPipeline linked =
        make_rays(test, (VkRayTracingPipelineCreateInfoKHR){.pLibraryInfo = &libraries},
                  VK_SHADER_STAGE_RAYGEN_BIT_KHR, text(RAY_HEAD "void main() {}\n"));
    CALL(&test->stack, SetDebugUtilsObjectNameEXT, test->stack.device,
         &(VkDebugUtilsObjectNameInfoEXT){.objectType = VK_OBJECT_TYPE_PIPELINE,
                                          .objectHandle = HANDLE_BITS(linked),
                                          .pObjectName = "linked"});
    save(file_for("edits", miss, "rmiss"), text(RAY_HEAD "void main() {} // edited\n"));
    fixture_expect(test, "SCL-4050", "ray-tracing");
    fixture_close(test);
    const char *row = strstr(read_file(workspace_path("dump/index.tsv")).bytes, "\tlinked\t");
    assert_non_null(row);
    assert_contains(row + 1, "\tlinked\t");
}

static void generated_commands_get_the_pipeline_that_they_name(void **state)
{
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    fixture_open_watching(test);
    code original = text(MARKED(0001));
    VkPipeline pipeline = fixture_compute(test, original);
    VkPipeline other = fixture_compute(test, original);
    save(file_for("edits", original, "comp"), text(MARKED(0002)));
    await_marker(stack, pipeline, 2);
    VkGeneratedCommandsPipelineInfoEXT named = {
        VK_STRUCTURE_TYPE_GENERATED_COMMANDS_PIPELINE_INFO_EXT, NULL, pipeline};
    CALL(stack, CmdExecuteGeneratedCommandsEXT, stack->commands, VK_FALSE,
         &(VkGeneratedCommandsInfoEXT){.pNext = &named});
    assert_int_equal(mock_bound(stack->commands), HANDLE_BITS(pipeline));
    fixture_expect(test, "SCL-4050", "generated commands");
    save(file_for("edits", original, "comp"), text(MARKED(0003)));
    await_marker(stack, other, 3);
    assert_int_equal(bind_marker(stack, pipeline), MARKER(1));
}

static void only_commands_that_are_submitted_again_bring_a_refresh(void **state)
{
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    fixture_open_watching(test);
    code original = text(MARKED(0001));
    const char *path = file_for("edits", original, "comp");
    VkPipeline pipeline = fixture_compute(test, original);
    VkPipeline unrelated = fixture_compute(test, text(MARKED(0007)));
    VkCommandBuffer once = mock_allocate_commands(stack);
    VkCommandBuffer idle = mock_allocate_commands(stack);
    record(stack, once, unrelated);
    record(stack, idle, pipeline);
    save(path, text(MARKED(0002)));
    record(stack, stack->commands, pipeline);
    UNTIL(bind_marker(stack, pipeline) == MARKER(2),
          assert_int_equal(run_frame(stack, stack->commands), VK_SUCCESS));
    for (int frame = 0; frame < 20; frame++, pause_for(2))
        assert_int_equal(run_frame(stack, once), VK_SUCCESS);

    /* A primary buffer that is recorded for each frame may still execute an old secondary one. */
    capture_stderr();
    UNTIL(run_frame(stack, once) == VK_ERROR_OUT_OF_DATE_KHR,
          (record(stack, once, unrelated), CALL(stack, CmdExecuteCommands, once, 1, &idle)));
    assert_contains(captured_stderr(), "--refresh=0");
    for (int frame = 0; frame < 20; frame++)
        assert_int_equal(run_frame(stack, idle), VK_SUCCESS);
    record(stack, idle, pipeline);
    unlink(path);
    UNTIL(run_frame(stack, idle) == VK_ERROR_OUT_OF_DATE_KHR, (void)0);
    record(stack, idle, pipeline);
    assert_int_equal(mock_bound(idle), HANDLE_BITS(pipeline));
    mock_free_commands(stack, once);
    mock_free_commands(stack, idle);
}

static void an_old_version_lives_as_long_as_a_command_buffer_holds_it(void **state)
{
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    fixture_open_watching(test);
    code original = text(MARKED(0001));
    const char *path = file_for("edits", original, "comp");
    VkPipeline pipeline = fixture_compute(test, original);
    VkPipeline filler = fixture_compute(test, text(MARKED(0007)));
    save(path, text(MARKED(0002)));
    await_marker(stack, pipeline, 2);
    VkCommandBuffer holder = mock_allocate_commands(stack);
    for (int i = 0; i < 300; i++)
        CALL(stack, CmdBindPipeline, holder, VK_PIPELINE_BIND_POINT_COMPUTE,
             i < 299 ? filler : pipeline);
    const mock_object *held = mock_find(mock_bound(holder));
    save(path, text(MARKED(0003)));
    await_marker(stack, pipeline, 3);
    const mock_object *passing = mock_find(mock_bound(stack->commands));
    save(path, text(MARKED(0004)));
    UNTIL(bind_marker(stack, pipeline) == MARKER(4) && !passing->live, (void)0);
    assert_true(held->live);
    CALL(stack, ResetCommandPool, stack->device, MOCK_COMMAND_POOL, 0);
    UNTIL(!held->live, (void)0);
    mock_free_commands(stack, holder);
}

/* As when a build removes the file, and takes its time to write it again. */
static void a_link_applies_again_when_its_target_comes_back(void **state)
{
    fixture *test = *state;
    code original = text(MARKED(0001));
    const char *target = workspace_path("built/shader.comp");
    save(target, text(MARKED(0002)));
    assert_int_equal(symlink(target, file_for("edits", original, "comp")), 0);
    fixture_open_watching(test);
    VkPipeline pipeline = fixture_compute(test, original);
    await_marker(&test->stack, pipeline, 2);
    unlink(target);
    await_marker(&test->stack, pipeline, 1);
    save(target, text(MARKED(0003)));
    await_marker(&test->stack, pipeline, 3);
}

static void a_lock_on_the_index_holds_nothing_up(void **state)
{
    fixture *test = *state;
    const char *path = workspace_path("dump/index.tsv");
    save(path, text("hash\tstage\tlanguage\tbytes\tname\tpipeline\tpipeline name\n"));
    int index = open(path, O_RDONLY);
    assert_int_equal(flock(index, LOCK_EX), 0);
    use_dump();
    fixture_open(test);
    fixture_compute(test, text(MARKED(0001)));
    fixture_close(test);
    close(index);
    assert_contains(read_file(path).bytes, "pipeline name\n");
    assert_contains(read_file(path).bytes, "\tcompute\tGLSL\t");
    assert_null(strstr(read_file(path).bytes, "source hash"));
}

/* ---- Exiting -------------------------------------------------------------------------------- */

static atomic_bool is_compiling;

/* As a driver's static objects are, it is registered at first use, after the layer's own handler.
 */
static void tear_down_driver(void)
{
    if (is_compiling)
        _exit(3);
}

static void compile_slowly(uint32_t marker)
{
    if (marker != MARKER(2))
        return;
    is_compiling = true;
    pause_for(500);
    is_compiling = false;
}

static void exit_waits_for_a_rebuild_and_completes_the_dump(void **state)
{
    fixture *test = *state;
    code original = text(MARKED(0001));
    code late = compiled(COMPUTE(0005), "");
    use_overrides(true);
    use_dump();
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        fixture_open(test);
        fixture_compute(test, original);
        atexit(tear_down_driver);
        mock_on_compile = compile_slowly;
        save(file_for("edits", original, "comp"), text(MARKED(0002)));
        UNTIL(is_compiling, (void)0);
        fixture_compute(test, late);
        exit(0);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    assert_non_null(read_file(file_for("dump", late, "spvasm")).bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MOCK_TEST(a_chained_depth_bias_survives_a_rebuild),
        MOCK_TEST(a_pipeline_for_an_execution_set_is_left_alone),
        MOCK_TEST(an_edit_to_a_ray_shader_is_checked_after_its_layout_is_gone),
        MOCK_TEST(a_ray_tracing_pipeline_has_the_shaders_of_its_libraries),
        MOCK_TEST(generated_commands_get_the_pipeline_that_they_name),
        MOCK_TEST(only_commands_that_are_submitted_again_bring_a_refresh),
        MOCK_TEST(an_old_version_lives_as_long_as_a_command_buffer_holds_it),
        MOCK_TEST(a_link_applies_again_when_its_target_comes_back),
        MOCK_TEST(a_lock_on_the_index_holds_nothing_up),
        MOCK_TEST(exit_waits_for_a_rebuild_and_completes_the_dump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
