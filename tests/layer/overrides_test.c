/* Which overrides are taken and which are refused, under today's Vulkan. */
#include "mock_fixture.h"

#include <companion.h>
#include <spirv/unified1/spirv.h>
#include <unistd.h>

#define WITH_BINDING(declaration, value, digits)                                          \
    "#version 450\nlayout(local_size_x = 1) in;\nlayout(binding = 0) buffer B { uint b; " \
    "};\n" declaration "\nvoid main() { b = " value " ^ 0x7e57" #digits "u; }\n"

static code with_word_inserted(code spirv, size_t at, const uint32_t words[2])
{
    static uint32_t copies[4][1024];
    static size_t next;
    uint32_t *copy = copies[next++ % COUNT_OF(copies)];
    const uint32_t *from = spirv.bytes;
    memcpy(copy, from, at * sizeof *from);
    memcpy(copy + at, words, 2 * sizeof *from);
    memcpy(copy + at + 2, from + at, spirv.size - at * sizeof *from);
    return (code){copy, spirv.size + 2 * sizeof *from};
}

/* ---- Descriptor heaps ----------------------------------------------------------------------- */

/* Binding 0 is a storage buffer, 1 an embedded sampler, and 2 a read-only storage buffer. */
static VkPipeline heap_pipeline(fixture *test, code given)
{
    VkSamplerCreateInfo *sampler = calloc(1, sizeof *sampler);
    VkDescriptorSetAndBindingMappingEXT *rows = calloc(3, sizeof *rows);
    assert_true(sampler && rows);
    sampler->magFilter = VK_FILTER_LINEAR;
    static const VkFlags types[] = {VK_SPIRV_RESOURCE_TYPE_READ_WRITE_STORAGE_BUFFER_BIT_EXT,
                                    VK_SPIRV_RESOURCE_TYPE_SAMPLER_BIT_EXT,
                                    VK_SPIRV_RESOURCE_TYPE_READ_ONLY_STORAGE_BUFFER_BIT_EXT};
    for (uint32_t i = 0; i < 3; i++)
        rows[i] = (VkDescriptorSetAndBindingMappingEXT){
            .firstBinding = i, .bindingCount = 1, .resourceMask = types[i]};
    rows[1].sourceData.constantOffset.pEmbeddedSampler = sampler;
    chained_stage stage;
    VkPipelineCreateFlags2CreateInfoKHR flags = {
        VK_STRUCTURE_TYPE_PIPELINE_CREATE_FLAGS_2_CREATE_INFO_KHR, NULL,
        VK_PIPELINE_CREATE_2_DESCRIPTOR_HEAP_BIT_EXT};
    VkComputePipelineCreateInfo info = {
        .pNext = &flags, .stage = chain_stage(&stage, VK_SHADER_STAGE_COMPUTE_BIT, given)};
    VkShaderDescriptorSetAndBindingMappingInfoEXT mapping = {
        VK_STRUCTURE_TYPE_SHADER_DESCRIPTOR_SET_AND_BINDING_MAPPING_INFO_EXT, info.stage.pNext, 3,
        rows};
    info.stage.pNext = &mapping;
    VkPipeline pipeline;
    VkResult result = CALL(&test->stack, CreateComputePipelines, test->stack.device, VK_NULL_HANDLE,
                           1, &info, NULL, &pipeline);
    explicit_bzero(sampler, sizeof *sampler);
    explicit_bzero(rows, 3 * sizeof *rows);
    free(sampler);
    free(rows);
    assert_int_equal(result, VK_SUCCESS);
    fixture_keep(test, pipeline);
    return pipeline;
}

static void a_heaps_mapping_is_kept_whole_and_checked(void **state)
{
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    code original = compiled(COMPUTE(0001), "");
    const char *path = file_for("edits", original, "comp");
    save(path, text(WITH_BINDING("layout(binding = 9) uniform U { uint u; };", "u", 0002)));
    fixture_open_watching(test);
    VkPipeline pipeline = heap_pipeline(test, original);
    fixture_expect(test, "SCL-4020", "(set 0, binding 9) is not in the descriptor heap's mapping");
    assert_int_equal(bind_marker(stack, pipeline), MARKER(1));

    save(path, text(WITH_BINDING("layout(binding = 2) buffer C { uint c; };", "c", 0003)));
    fixture_expect(test, "SCL-4021", "binding 2");
    save(path, text(WITH_BINDING("layout(binding = 2) readonly buffer C { uint c; };", "c", 0004)));
    await_marker(stack, pipeline, 4);
    assert_int_equal(mock_find(mock_bound(stack->commands))->embedded_filter, VK_FILTER_LINEAR);
    assert_int_equal(test->heard.count, 0);
}

/* ---- Faults that the original has too ------------------------------------------------------- */

static void spirv_newer_than_the_companion_is_not_refused(void **state)
{
    static const uint32_t unknown[] = {2 << SpvWordCountShift | SpvOpCapability, 0x7000};
    fixture *test = *state;
    code original = with_word_inserted(compiled(COMPUTE(0001), ""), 5, unknown);
    code edited = with_word_inserted(compiled(COMPUTE(0002), ""), 5, unknown);
    const char *path = file_for("edits", original, "spv");
    save(path, edited);
    use_dump();
    fixture_open_watching(test);
    VkPipeline pipeline = fixture_compute(test, original);
    assert_int_equal(bind_marker(&test->stack, pipeline), MARKER(2));
    fixture_expect(test, "SCL-4006", "not checked");
    save(path, (code){edited.bytes, edited.size - 4});
    fixture_expect(test, "SCL-4041", "cut short");
    fixture_close(test);
    assert_non_null(read_file(file_for("dump", original, "comp")).bytes);
}

static void a_fault_of_the_original_refuses_no_override(void **state)
{
#define TOO_WIDE(digits)                                                                    \
    "#version 450\nlayout(local_size_x = 256) in;\nlayout(binding = 5) buffer B { uint b; " \
    "};\nvoid main() { b = 0x7e57" #digits "u; }\n"
    /* Vulkan has no such capability, so the validator refuses it. */
    static const uint32_t kernel[] = {2 << SpvWordCountShift | SpvOpCapability,
                                      SpvCapabilityLinkage};
    fixture *test = *state;
    fixture_open_watching(test);
    code original = with_word_inserted(compiled(TOO_WIDE(0001), "-fshader-stage=comp"), 5, kernel);
    VkPipeline pipeline = fixture_compute(test, original);
    VkPipeline sound = fixture_compute(test, compiled(COMPUTE(0001), ""));
    save(file_for("edits", original, "comp"), text(TOO_WIDE(0002)));
    await_marker(&test->stack, pipeline, 2);
    code edited = with_word_inserted(compiled(TOO_WIDE(0003), "-fshader-stage=comp"), 5, kernel);
    save(file_for("edits", original, "spv"), edited);
    await_marker(&test->stack, pipeline, 3);
    assert_int_equal(test->heard.count, 0);

    save(file_for("edits", compiled(COMPUTE(0001), ""), "spv"), edited);
    fixture_expect(test, "SCL-4041", "Linkage");
    assert_int_equal(bind_marker(&test->stack, sound), MARKER(1));
}

/* ---- Entry points --------------------------------------------------------------------------- */

static code three_entry_points(void)
{
    static const char assembly[] =
        "OpCapability Shader\nOpMemoryModel Logical GLSL450\nOpEntryPoint Vertex %v \"main\"\n"
        "OpEntryPoint Fragment %g \"main2\"\nOpEntryPoint Fragment %f \"main\"\n"
        "OpExecutionMode %f OriginUpperLeft\nOpExecutionMode %g OriginUpperLeft\n"
        "%void = OpTypeVoid\n%F = OpTypeFunction %void\n%uint = OpTypeInt 32 0\n%c = OpConstant "
        "%uint 0x7e570001\n"
        "%v = OpFunction %void None %F\n%1 = OpLabel\nOpReturn\nOpFunctionEnd\n"
        "%f = OpFunction %void None %F\n%2 = OpLabel\nOpReturn\nOpFunctionEnd\n"
        "%g = OpFunction %void None %F\n%3 = OpLabel\nOpReturn\nOpFunctionEnd\n";
    companion_output output;
    assert_true(companion_open()(COMPANION_ASSEMBLE, assembly, strlen(assembly), &output));
    save(workspace_path("module"), (code){output.bytes, output.size});
    free(output.bytes);
    return read_file(workspace_path("module"));
}

#define NO_OUTPUT(digits) \
    "#version 450\nvoid main() { if (uint(gl_FragCoord.x) == 0x7e57" #digits "u) discard; }\n"

static void each_entry_point_has_its_own_override(void **state)
{
    fixture *test = *state;
    code module = three_entry_points();
    const struct {
        const char *extension;
        code content;
        uint32_t markers[3]; /* of the vertex stage, main and main2 */
    } steps[] = {
        {"frag", text(NO_OUTPUT(0002)), {1, 2, 1}},
        {"vert", text(MARKED_VERTEX("", 0003)), {3, 2, 1}},
        {"main2.frag", text(NO_OUTPUT(0004)), {3, 2, 4}},
        {"spv", compiled(MARKED_VERTEX("", 0005), "-fshader-stage=vert"), {5, 2, 4}},
        {"glsl", text(NO_OUTPUT(0006) "#pragma shader_stage(fragment)\n"), {5, 6, 4}},
    };
    use_overrides(false);
    use_dump();
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        pause_for(20);
        save(file_for("edits", module, steps[i].extension), steps[i].content);
        fixture_open(test);
        fixture_graphics(test, (mock_graphics){.vertex = module, .is_library = true});
        fixture_graphics(test, (mock_graphics){.fragment = module, .is_library = true});
        fixture_graphics(test,
                         (mock_graphics){.fragment = module, .entry = "main2", .is_library = true});
        for (size_t j = 0; j < 3; j++)
            assert_int_equal(mock_find(HANDLE_BITS(test->pipelines[j]))->marker,
                             MARKER(steps[i].markers[j]));
        assert_int_equal(test->heard.count, 0);
        fixture_close(test);
    }
    for (size_t i = 0; i < 3; i++)
        assert_non_null(read_file(file_for("dump", module, steps[i].extension)).bytes);
}

/* ---- What the program feeds, and reads ------------------------------------------------------ */

static void push_constants_must_lie_in_the_range(void **state)
{
#define PUSHING(members, digits)                                                            \
    "#version 450\nlayout(push_constant) uniform P { " members                              \
    " };\nlayout(location = 0) out uint color;\nvoid main() { color = p.x ^ 0x7e57" #digits \
    "u; }\n"
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    fixture_open_watching(test);
    VkPipelineLayoutCreateInfo info = {
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_FRAGMENT_BIT, 16, 8}};
    VkPipelineLayout layout;
    CALL(stack, CreatePipelineLayout, stack->device, &info, NULL, &layout);
    code original = compiled(PLAIN_FRAGMENT(0001), "-fshader-stage=frag");
    VkPipeline pipeline = fixture_graphics(
        test, (mock_graphics){text(MARKED_VERTEX("", 0009)), original, .layout = layout});
    CALL(stack, DestroyPipelineLayout, stack->device, layout, NULL);
    save(file_for("edits", original, "frag"), text(PUSHING("uvec2 p;", 0002)));
    fixture_expect(
        test, "SCL-4024",
        "spans bytes 0 to 8, but the fragment stage's push-constant range runs from 16 to 24");
    save(file_for("edits", original, "spv"),
         compiled(PUSHING("layout(offset = 16) uvec4 p;", 0003), "-fshader-stage=frag"));
    fixture_expect(test, "SCL-4024", "spans bytes 16 to 32");
    assert_int_equal(bind_marker(stack, pipeline), MARKER(1));
    save(file_for("edits", original, "frag"), text(PUSHING("layout(offset = 16) uvec2 p;", 0004)));
    await_marker(stack, pipeline, 4);
}

static void an_output_of_the_wrong_type_or_place_is_reported(void **state)
{
    fixture *test = *state;
    fixture_open_watching(test);
    code original = compiled(PLAIN_FRAGMENT(0001), "-fshader-stage=frag");
    VkPipeline pipeline = fixture_graphics(
        test, (mock_graphics){.vertex = text(MARKED_VERTEX("", 0009)), .fragment = original});
    const char *path = file_for("edits", original, "frag");
    save(path, text("#version 450\nlayout(location = 0) out vec4 color;\nvoid main() { color = "
                    "vec4(1); }\n"));
    fixture_expect(test, "SCL-4042", "error: it writes 'color', float32 at location 0");
    assert_int_equal(bind_marker(&test->stack, pipeline), MARKER(1));
    save(path,
         text("#version 450\nlayout(location = 1) out uint color;\nvoid main() { color = 1u; }\n"));
    fixture_expect(test, "SCL-4042", "where the original writes nothing");
}

static void a_module_that_is_not_kept_is_still_a_known_neighbour(void **state)
{
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    code fragment = compiled(PLAIN_FRAGMENT(0001), "-fshader-stage=frag");
    code vertices[] = {
        compiled(MARKED_VERTEX("layout(location = 2) out uint v;\n", 0008), "-fshader-stage=vert"),
        compiled(MARKED_VERTEX("", 0009), "-fshader-stage=vert")};
    save(file_for("edits", fragment, "frag"),
         text(MARKED_FRAGMENT("layout(location = 2) flat in uint v;\n", "v", 0002)));
    use_overrides(false);
    fixture_open(test);
    for (uint32_t i = 0; i < 2; i++) {
        chained_stage chained;
        VkPipelineShaderStageCreateInfo stages[] = {
            {.stage = VK_SHADER_STAGE_VERTEX_BIT, .pName = "main"},
            chain_stage(&chained, VK_SHADER_STAGE_FRAGMENT_BIT, fragment)};
        make_module(stack, vertices[i], &stages[0].module);
        VkGraphicsPipelineCreateInfo info = {.stageCount = 2, .pStages = stages};
        VkPipeline pipeline;
        CALL(stack, CreateGraphicsPipelines, stack->device, VK_NULL_HANDLE, 1, &info, NULL,
             &pipeline);
        CALL(stack, DestroyShaderModule, stack->device, stages[0].module, NULL);
        fixture_keep(test, pipeline);
        assert_int_equal(bind_marker(stack, pipeline), MARKER(2 - i));
    }
    fixture_expect(test, "SCL-4042", "which the vertex stage does not write");
}

static void libraries_that_look_alike_are_still_linked_as_named(void **state)
{
    fixture *test = *state;
    code fragment = compiled(PLAIN_FRAGMENT(0001), "-fshader-stage=frag");
    save(file_for("edits", fragment, "frag"),
         text(MARKED_FRAGMENT("layout(location = 2) flat in uint v;\n", "v", 0002)));
    use_overrides(false);
    fixture_open(test);
    code sources[] = {text(MARKED_VERTEX("layout(location = 2) out uint v;\n", 0008)),
                      text(MARKED_VERTEX("", 0009)), fragment, text(PLAIN_FRAGMENT(0003)),
                      text(PLAIN_FRAGMENT(0004))};
    VkPipeline libraries[COUNT_OF(sources)];
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        libraries[i] = fixture_graphics(
            test, i < 2 ? (mock_graphics){.vertex = sources[i], .is_library = true}
                        : (mock_graphics){.fragment = sources[i], .is_library = true});
    for (uint32_t i = 2; i < COUNT_OF(sources); i++)
        assert_int_equal(bind_marker(&test->stack, fixture_link(test, libraries[0], libraries[i])),
                         MARKER(i));
    assert_int_equal(bind_marker(&test->stack, fixture_link(test, libraries[1], libraries[2])),
                     MARKER(1));
    fixture_expect(test, "SCL-4042", "which the vertex stage does not write");
}

static void a_vertex_shader_may_read_only_what_is_fetched(void **state)
{
#define READING(place, digits)                \
    "#version 450\nlayout(location = " #place \
    ") in uint a;\nvoid main() { gl_Position.x = float(a ^ 0x7e57" #digits "u); }\n"
    fixture *test = *state;
    code original = compiled(READING(1, 0001), "-fshader-stage=vert");
    const char *path = file_for("edits", original, "vert");
    save(path, text(READING(1, 0002)));
    fixture_open_watching(test);
    VkPipeline pipeline = fixture_graphics(test, (mock_graphics){.vertex = original});
    assert_int_equal(bind_marker(&test->stack, pipeline), MARKER(2));
    save(path, text(READING(2, 0003)));
    fixture_expect(test, "SCL-4042", "which nothing is known to provide");
    assert_int_equal(bind_marker(&test->stack, pipeline), MARKER(2));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MOCK_TEST(a_heaps_mapping_is_kept_whole_and_checked),
        MOCK_TEST(spirv_newer_than_the_companion_is_not_refused),
        MOCK_TEST(a_fault_of_the_original_refuses_no_override),
        MOCK_TEST(each_entry_point_has_its_own_override),
        MOCK_TEST(push_constants_must_lie_in_the_range),
        MOCK_TEST(an_output_of_the_wrong_type_or_place_is_reported),
        MOCK_TEST(a_module_that_is_not_kept_is_still_a_known_neighbour),
        MOCK_TEST(libraries_that_look_alike_are_still_linked_as_named),
        MOCK_TEST(a_vertex_shader_may_read_only_what_is_fetched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
