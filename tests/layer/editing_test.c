/* Dumps, overrides and edits the shaders of a running program. */
#include "gpu_fixture.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#define AS_COMPUTE "-fshader-stage=comp"
#define AS_VERTEX "-fshader-stage=vert"
#define AS_FRAGMENT "-fshader-stage=frag"

static code replaced(code original, const char *from, const char *to)
{
    assert_non_null(original.bytes);
    const char *place = strstr(original.bytes, from);
    assert_non_null(place);
    static char changed[1 << 14];
    snprintf(changed, sizeof changed, "%.*s%s%s", (int)(place - (const char *)original.bytes),
             (const char *)original.bytes, to, place + strlen(from));
    return text(changed);
}

static int count_files(const char *folder)
{
    DIR *listing = opendir(workspace_path(folder));
    int count = -2;
    while (readdir(listing))
        count++;
    closedir(listing);
    return count;
}

static void assert_file_holds(const char *path, code expected)
{
    code found = read_file(path);
    assert_int_equal(found.size, expected.size);
    assert_memory_equal(found.bytes, expected.bytes, expected.size);
}

/* What the dump's thread has to say waits for a call such as this. */
static void scene_nudge(scene *test)
{
    vkDestroyShaderModule(test->gpu.device, VK_NULL_HANDLE, NULL);
}

/* ---- Dumping and overriding ----------------------------------------------------------------- */

static void a_dump_has_each_form_and_can_be_edited(void **state)
{
    scene *test = *state;
    code spirv = compiled(STORES(1111), AS_COMPUTE);
    code container = compiled(STORES_LISTING(2222), "--assemble");
    code glsl = {STORES(3333), sizeof STORES(3333)};
    use_dump();
    use_overrides(false);
    scene_open(test);
    scene_compute(test, spirv);
    scene_compute(test, container);
    VkDebugUtilsObjectNameInfoEXT name = {VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, NULL,
                                          VK_OBJECT_TYPE_SHADER_MODULE, 0, "blur\n\tpass"};
    VkShaderModule module;
    gpu_create_module(&test->gpu, glsl.bytes, glsl.size, &module);
    name.objectHandle = HANDLE_BITS(module);
    vkSetDebugUtilsObjectNameEXT(test->gpu.device, &name);
    name = (VkDebugUtilsObjectNameInfoEXT){name.sType, NULL, VK_OBJECT_TYPE_PIPELINE,
                                           HANDLE_BITS(scene_compute(test, glsl)), "post"};
    vkSetDebugUtilsObjectNameEXT(test->gpu.device, &name);
    vkDestroyShaderModule(test->gpu.device, module, NULL);
    scene_close(test);

    assert_file_holds(file_for("dump", spirv, "spv"), spirv);
    assert_file_holds(file_for("dump", container, "dxbc"), container);
    assert_file_holds(file_for("dump", glsl, "comp"), text(STORES(3333)));
    code index = read_file(workspace_path("dump/index.tsv"));
    char row[128];
    snprintf(row, sizeof row, "%.16s\tcompute\tGLSL\t%zu\tblur  pass\t",
             strrchr(file_for("dump", glsl, ""), '/') + 1, glsl.size);
    assert_contains((const char *)index.bytes, row);
    assert_contains((const char *)index.bytes, "\tpost\t-\t-\t-\n");

    save(file_for("edits", spirv, "spvasm"),
         replaced(read_file(file_for("dump", spirv, "spvasm")), " 1111\n", " 1\n"));
    save(file_for("edits", container, "asm"),
         replaced(read_file(file_for("dump", container, "asm")), "l(2222)", "l(2)"));
    scene_open(test);
    assert_int_equal(scene_dispatch(test, scene_compute(test, spirv)), 1);
    assert_int_equal(scene_dispatch(test, scene_compute(test, container)), 2);
    scene_close(test);
    assert_file_holds(workspace_path("dump/index.tsv"), index);
    assert_int_equal(count_files("dump"), 8);
}

static void a_folder_that_cannot_be_written_gives_one_warning(void **state)
{
    scene *test = *state;
    use_dump();
    save(workspace_path("dump"), text("a file is in the way"));
    scene_open(test);
    assert_int_equal(scene_dispatch(test, scene_compute(test, text(STORES(1)))), 1);
    assert_int_equal(scene_dispatch(test, scene_compute(test, text(STORES(2)))), 2);
    UNTIL(test->gpu.message_count > 0, scene_nudge(test));
    scene_expect_message(test, "SCL-4030");
}

static void a_full_disk_leaves_no_half_file(void **state)
{
    scene *test = *state;
    use_dump();
    scene_open(test);
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){120, before.rlim_max});
    VkShaderModule module;
    code given = text(STORES_LISTING(1) "// A comment makes this longer than the disk allows.\n");
    VkResult result = gpu_create_module(&test->gpu, given.bytes, given.size, &module);
    UNTIL(test->gpu.message_count > 0, scene_nudge(test));
    assert_int_equal(result, VK_SUCCESS);
    vkDestroyShaderModule(test->gpu.device, module, NULL);
    scene_expect_message(test, "SCL-4030");
    scene_close(test);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_int_equal(count_files("dump"), 1);
    assert_file_holds(workspace_path("dump/index.tsv"),
                      text("hash\tstage\tlanguage\tbytes\tname\tpipeline\tpipeline name\tsource "
                           "name\tsource hash\t3Dmigoto hash\n"));
}

static void any_form_replaces_any_form(void **state)
{
    scene *test = *state;
    use_overrides(true);
    scene_open(test);
    code originals[] = {text(STORES(1)), compiled(STORES_LISTING(1), "--assemble"),
                        compiled(STORES(1), AS_COMPUTE)};
    const struct {
        const char *extension;
        code content;
    } forms[] = {
        {"comp", text(STORES(2))},
        {"dxbc", compiled(STORES_LISTING(3), "--assemble")},
        {"asm", text(STORES_LISTING(4))},
        {"spv", compiled(STORES(5), AS_COMPUTE)},
        {"spvasm",
         text("OpCapability Shader\nOpMemoryModel Logical GLSL450\nOpEntryPoint GLCompute %f "
              "\"other\"\n"
              "OpExecutionMode %f LocalSize 1 1 1\nOpDecorate %B BufferBlock\nOpMemberDecorate %B "
              "0 Offset 0\n"
              "OpDecorate %b DescriptorSet 0\nOpDecorate %b Binding 0\n%void = OpTypeVoid\n%F = "
              "OpTypeFunction %void\n"
              "%uint = OpTypeInt 32 0\n%B = OpTypeStruct %uint\n%PB = OpTypePointer Uniform %B\n"
              "%P = OpTypePointer Uniform %uint\n%zero = OpConstant %uint 0\n%six = OpConstant "
              "%uint 6\n"
              "%b = OpVariable %PB Uniform\n%f = OpFunction %void None %F\n%l = OpLabel\n"
              "%p = OpAccessChain %P %b %zero\nOpStore %p %six\nOpReturn\nOpFunctionEnd\n")},
        {"comp.glsl", text(STORES(7))},
    };
    for (size_t i = 0; i < COUNT_OF(originals); i++)
        scene_compute(test, originals[i]);
    for (uint32_t form = 0; form < COUNT_OF(forms); form++) {
        for (size_t i = 0; i < COUNT_OF(originals); i++)
            save(file_for("edits", originals[i], forms[form].extension), forms[form].content);
        for (size_t i = 0; i < COUNT_OF(originals); i++)
            UNTIL(scene_dispatch(test, test->pipelines[i]) == form + 2, (void)0);
    }
}

static void the_originals_flags_apply_and_a_faulty_original_is_mended(void **state)
{
    scene *test = *state;
    code flagged = text(STORES(1) "#pragma liveshader -DVALUE=42u\n");
    code faulty = text("#version 450\n#pragma shader_stage(compute)\nvoid main() { oops; }\n");
    save(file_for("edits", flagged, "glsl"),
         replaced(flagged, "1u; }\n#pragma liveshader -DVALUE=42u", "VALUE; }"));
    save(file_for("edits", faulty, "comp"), text(STORES(7)));
    use_overrides(false);
    scene_open(test);
    assert_int_equal(scene_dispatch(test, scene_compute(test, flagged)), 42);
    assert_int_equal(scene_dispatch(test, scene_compute(test, faulty)), 7);
}

/* ---- Watching ------------------------------------------------------------------------------- */

static void every_way_of_saving_works(void **state)
{
    scene *test = *state;
    use_overrides(true);
    scene_open(test);
    code original = compiled(FRAGMENT("tint"), AS_FRAGMENT);
    const char *path = file_for("edits", original, "frag");
    VkPipeline pipeline = scene_graphics(test, compiled(VERTEX, AS_VERTEX), original);
    assert_int_equal(scene_draw(test, pipeline), RED);

    save(path, text(FRAGMENT("tint.gbra")));
    UNTIL(scene_draw(test, pipeline) == BLUE, (void)0);

    /* Truncating, then writing in parts. The layer waits for the rest, but only for a while, so on
     * a slow machine it may complain of a part. */
    const char *green = FRAGMENT("tint.brga");
    FILE *file = fopen(path, "w");
    for (size_t done = 0; done < strlen(green); done += 40) {
        pause_for(30);
        assert_int_equal(scene_draw(test, pipeline), BLUE);
        fprintf(file, "%.40s", green + done);
        fflush(file);
    }
    fclose(file);
    UNTIL(scene_draw(test, pipeline) == GREEN, (void)0);
    vkDeviceWaitIdle(test->gpu.device);
    gpu_forget_messages(&test->gpu);

    /* Moving the old file to a backup, which must not count. */
    rename(path, file_for("edits", original, "frag~"));
    save(path, text(FRAGMENT("tint.rgra")));
    UNTIL(scene_draw(test, pipeline) == MAGENTA, (void)0);

    unlink(path);
    UNTIL(scene_draw(test, pipeline) == RED, (void)0);
}

static void a_bad_edit_keeps_the_last_good_one(void **state)
{
    scene *test = *state;
    use_overrides(true);
    scene_open(test);
    code vertex = compiled(VERTEX, AS_VERTEX);
    code fragment = compiled(FRAGMENT("tint"), AS_FRAGMENT);
    VkPipeline pipeline = scene_graphics(test, vertex, fragment);
    save(file_for("edits", fragment, "frag"), text(FRAGMENT("tint.gbra")));
    UNTIL(scene_draw(test, pipeline) == BLUE, (void)0);

    code extra_buffer =
        replaced(text(FRAGMENT("u")), "void", "layout(binding = 7) uniform U { vec4 u; };\nvoid");
    const struct {
        code original;
        const char *extension;
        code content;
        const char *words;
    } edits[] = {
        {fragment, "frag", text(FRAGMENT("tnit")), ".frag:4:23: error: "},
        {fragment, "frag", extra_buffer, "(set 0, binding 7) is not in the pipeline layout"},
        {fragment, "spv", compiled(extra_buffer.bytes, AS_FRAGMENT),
         "(set 0, binding 7) is not in the pipeline layout"},
        {fragment, "spv", {fragment.bytes, fragment.size - 8}, "SCL-4041"},
        {fragment, "spv", vertex, "no entry point for the fragment stage"},
        {fragment, "spvasm", text("OpCapability Shader\nOpNonsense\n"), ".spvasm:2:1: error: "},
        {fragment, "frag", replaced(text(FRAGMENT("tint")), "0) in", "3) in"),
         "reads 'tint', float32 at location 3, component 0, which the vertex stage does not write"},
        {vertex, "vert", text("#version 450\nvoid main() { " COVER_THE_TARGET " }\n"),
         ".vert: error: the fragment stage reads"},
        {vertex, "vert",
         replaced(text(VERTEX), "void main() { ",
                  "layout(location = 2) in vec4 p;\nvoid main() { tint = p; "),
         "nothing is known to provide"},
        {vertex, "paint", text(""), "can be painted"},
    };
    uint32_t expected = BLUE;
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        /* Each of the vertex shader's edits meets a sound fragment shader. */
        if (edits[i].original.bytes == vertex.bytes && expected == BLUE) {
            expected = GREEN;
            assert_int_equal(scene_draw(test, scene_graphics(test, vertex, fragment)), BLUE);
            save(file_for("edits", fragment, "frag"), text(FRAGMENT("tint.brga")));
            UNTIL(scene_draw(test, test->pipelines[1]) == GREEN, (void)0);
        }
        save(file_for("edits", edits[i].original, edits[i].extension), edits[i].content);
        UNTIL(test->gpu.message_count > 0, scene_draw(test, pipeline));
        scene_expect_message(test, edits[i].words);
        assert_int_equal(scene_draw(test, pipeline), expected);
    }
}

static void two_stages_may_change_their_interface_together(void **state)
{
    scene *test = *state;
    use_overrides(true);
    scene_open(test);
    code vertex = text(VERTEX);
    code fragment = text(FRAGMENT("tint"));
    VkPipeline pipeline = scene_graphics(test, vertex, fragment);
    save(file_for("edits", fragment, "frag"),
         replaced(text(FRAGMENT("tint.gbra")), "0) in", "3) in"));
    UNTIL(test->gpu.message_count > 0, assert_int_equal(scene_draw(test, pipeline), RED));
    scene_expect_message(test, "SCL-4042");
    save(file_for("edits", vertex, "vert"), replaced(vertex, "0) out", "3) out"));
    UNTIL(scene_draw(test, pipeline) == BLUE, (void)0);
}

static void loose_uniforms_stay_where_the_program_puts_them(void **state)
{
    scene *test = *state;
    use_overrides(true);
    scene_open(test);
    code vertex = text(
        "#version 450\nlayout(binding = 0) buffer B { uint b; };\nvoid main() { " COVER_THE_TARGET
        " }\n");
    code fragment = text("#version 450\nuniform vec4 first; uniform vec4 second;\nout vec4 "
                         "color;\nvoid main() { color = first; }\n");
    memcpy(test->buffer.data, (float[]){1, 0, 0, 1, 0, 1, 0, 1}, 8 * sizeof(float));
    VkPipeline pipeline = scene_graphics(test, vertex, fragment);
    code second = replaced(fragment, "= first", "= second");
    save(file_for("edits", fragment, "frag"), replaced(second, "uniform vec4 first;", ""));
    UNTIL(test->gpu.message_count > 0, assert_int_equal(scene_draw(test, pipeline), RED));
    scene_expect_message(test, "moves 'second'");
    save(file_for("edits", fragment, "frag"), second);
    UNTIL(scene_draw(test, pipeline) == GREEN, (void)0);
}

static void paint_and_skip_show_what_a_shader_does(void **state)
{
    scene *test = *state;
    use_overrides(true);
    scene_open(test);
    code fragment = compiled(FRAGMENT("tint"), AS_FRAGMENT);
    code compute = text(STORES_LISTING(1));
    VkPipeline drawing = scene_graphics(test, text(VERTEX), fragment);
    VkPipeline storing = scene_compute(test, compute);
    save(file_for("edits", fragment, "paint"), text(""));
    UNTIL(scene_draw(test, drawing) == MAGENTA, (void)0);
    save(file_for("edits", fragment, "paint"), text("#102030\n"));
    UNTIL(scene_draw(test, drawing) == 0xff302010, (void)0);
    save(file_for("edits", fragment, "skip"), text(""));
    save(file_for("edits", compute, "skip"), text(""));
    UNTIL(scene_draw(test, drawing) == 0 && scene_dispatch(test, storing) == 0, (void)0);
}

static void a_skipped_shader_still_fills_its_subgroups(void **state)
{
    scene *test = *state;
    code original = replaced(text(STORES(1)), "x = 1", "x = 128");
    save(file_for("edits", original, "skip"), text(""));
    use_overrides(false);
    scene_open_with(test, "computeFullSubgroups");
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .stage =
                                            gpu_stage(VK_SHADER_STAGE_COMPUTE_BIT, VK_NULL_HANDLE),
                                        .layout = test->layout.layout};
    info.stage.flags = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
    info.stage.pNext = &(VkShaderModuleCreateInfo){VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                                   NULL, 0, original.size, original.bytes};
    VkPipeline *pipeline = &test->pipelines[test->pipeline_count++];
    GPU_CHECK(vkCreateComputePipelines(test->gpu.device, VK_NULL_HANDLE, 1, &info, NULL, pipeline));
    assert_int_equal(scene_dispatch(test, *pipeline), 0);
}

static void recorded_commands_outlive_later_edits(void **state)
{
    scene *test = *state;
    use_overrides(true);
    scene_open(test);
    code original = text(STORES(1));
    VkPipeline pipeline = scene_compute(test, original);
    save(file_for("edits", original, "comp"), text(STORES(2)));
    UNTIL(scene_dispatch(test, pipeline) == 2, (void)0);

    VkCommandBuffer recorded = gpu_begin(&test->gpu);
    vkCmdBindPipeline(recorded, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdBindDescriptorSets(recorded, VK_PIPELINE_BIND_POINT_COMPUTE, test->layout.layout, 0, 1,
                            &test->layout.set, 0, NULL);
    vkCmdDispatch(recorded, 1, 1, 1);
    VkCommandBufferAllocateInfo another = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                           test->gpu.command_pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY,
                                           1};
    GPU_CHECK(vkAllocateCommandBuffers(test->gpu.device, &another, &test->gpu.commands));
    save(file_for("edits", original, "comp"), text(STORES(3)));
    UNTIL(scene_dispatch(test, pipeline) == 3, (void)0);
    test->gpu.commands = recorded;
    gpu_submit(&test->gpu);
    assert_int_equal(*(uint32_t *)test->buffer.data, 2);
}

static void specialization_survives_a_rebuild(void **state)
{
    scene *test = *state;
    use_overrides(true);
    scene_open(test);
    code original = replaced(replaced(text(STORES(1)), "1u", "given"), "void",
                             "layout(constant_id = 3) const uint given = 0u;\nvoid");
    VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0,
                                       original.size, original.bytes};
    uint32_t value = 20;
    VkSpecializationInfo constants = {1, &(VkSpecializationMapEntry){3, 0, sizeof value},
                                      sizeof value, &value};
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, &module, 0,
                  VK_SHADER_STAGE_COMPUTE_BIT, VK_NULL_HANDLE, "main", &constants},
        .layout = test->layout.layout};
    VkPipeline *pipeline = &test->pipelines[test->pipeline_count++];
    GPU_CHECK(vkCreateComputePipelines(test->gpu.device, VK_NULL_HANDLE, 1, &info, NULL, pipeline));
    value = 0;
    save(file_for("edits", original, "comp"), replaced(original, "= given", "= given + 1u"));
    UNTIL(scene_dispatch(test, *pipeline) == 21, (void)0);
}

static void an_edited_library_is_linked_again(void **state)
{
    scene *test = *state;
    use_overrides(true);
    scene_open_with(test, "VK_EXT_graphics_pipeline_library");
    code fragment = compiled(FRAGMENT("tint"), AS_FRAGMENT);
    VkPipeline pipeline = scene_linked_libraries(test, text(VERTEX), fragment);
    save(file_for("edits", fragment, "frag"), text(FRAGMENT("tint.gbra")));
    UNTIL(scene_draw(test, pipeline) == BLUE, (void)0);
    unlink(file_for("edits", fragment, "frag"));
    UNTIL(scene_draw(test, pipeline) == RED, (void)0);
    for (int i = 0; i < 2; i++) {
        vkDestroyPipeline(test->gpu.device, test->pipelines[i], NULL);
        test->pipelines[i] = VK_NULL_HANDLE;
    }
    save(file_for("edits", fragment, "frag"), text(FRAGMENT("tint.brga")));
    UNTIL(scene_draw(test, pipeline) == GREEN, (void)0);
}

static void a_new_varying_applies_across_libraries(void **state)
{
    scene *test = *state;
    use_overrides(true);
    scene_open_with(test, "VK_EXT_graphics_pipeline_library");
    code vertex = compiled(VERTEX, AS_VERTEX);
    code fragment = compiled(FRAGMENT("tint"), AS_FRAGMENT);
    VkPipeline pipeline = scene_linked_libraries(test, vertex, fragment);
    save(file_for("edits", fragment, "frag"),
         replaced(text(FRAGMENT("tint.gbra")), "0) in", "3) in"));
    UNTIL(test->gpu.message_count > 0, assert_int_equal(scene_draw(test, pipeline), RED));
    scene_expect_message(test, "at location 3, component 0, which the vertex stage does not write");
    save(file_for("edits", vertex, "vert"), replaced(text(VERTEX), "0) out", "3) out"));
    UNTIL(scene_draw(test, pipeline) == BLUE, (void)0);

    scene_close(test);
    use_overrides(false);
    scene_open_with(test, "VK_EXT_graphics_pipeline_library");
    assert_int_equal(scene_draw(test, scene_linked_libraries(test, vertex, fragment)), BLUE);
}

static void a_skipped_vertex_shader_draws_nothing(void **state)
{
    scene *test = *state;
    use_overrides(true);
    scene_open(test);
    code vertex = compiled(VERTEX, AS_VERTEX);
    VkPipeline pipeline = scene_graphics(test, vertex, text(FRAGMENT("tint + vec4(1)")));
    assert_int_equal(scene_draw(test, pipeline), 0xffffffff);
    save(file_for("edits", vertex, "skip"), text(""));
    UNTIL(scene_draw(test, pipeline) == 0, (void)0);
}

static void a_shader_object_is_swapped(void **state)
{
    scene *test = *state;
    use_overrides(true);
    scene_open_with(test, "VK_EXT_shader_object");
    code original = compiled(STORES(1), AS_COMPUTE);
    VkShaderEXT object = scene_shader_object(test, original);
    save(file_for("edits", original, "asm"), text(STORES_LISTING(2)));
    UNTIL(scene_dispatch_object(test, object) == 2, (void)0);
    scene_destroy_shader_object(test, object);
}

int main(void)
{
    gpu_use_layer();
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_dump_has_each_form_and_can_be_edited),
        GPU_TEST(a_folder_that_cannot_be_written_gives_one_warning),
        GPU_TEST(a_full_disk_leaves_no_half_file),
        GPU_TEST(any_form_replaces_any_form),
        GPU_TEST(the_originals_flags_apply_and_a_faulty_original_is_mended),
        GPU_TEST(every_way_of_saving_works),
        GPU_TEST(a_bad_edit_keeps_the_last_good_one),
        GPU_TEST(two_stages_may_change_their_interface_together),
        GPU_TEST(loose_uniforms_stay_where_the_program_puts_them),
        GPU_TEST(paint_and_skip_show_what_a_shader_does),
        GPU_TEST(a_skipped_shader_still_fills_its_subgroups),
        GPU_TEST(recorded_commands_outlive_later_edits),
        GPU_TEST(specialization_survives_a_rebuild),
        GPU_TEST(an_edited_library_is_linked_again),
        GPU_TEST(a_new_varying_applies_across_libraries),
        GPU_TEST(a_skipped_vertex_shader_draws_nothing),
        GPU_TEST(a_shader_object_is_swapped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
