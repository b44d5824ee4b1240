/* The layer does no more work than it must. The linker sends the calls that are counted here. */
#include "mock_fixture.h"

#include <shaderc-lite/scl.h>

static size_t sources_read;
static size_t pipes_made;

/* NOLINTBEGIN(*-reserved-identifier, cert-dcl*) */
__typeof__(scl_link) __real_scl_link, __wrap_scl_link, __real_scl_link_as_needed,
    __wrap_scl_link_as_needed;
int __real_pipe2(int ends[2], int flags);
int __wrap_pipe2(int ends[2], int flags);

bool __wrap_scl_link(const scl_source *sources, size_t count, scl_result **results)
{
    sources_read += count;
    return __real_scl_link(sources, count, results);
}

bool __wrap_scl_link_as_needed(const scl_source *sources, size_t count, scl_result **results)
{
    sources_read += count;
    return __real_scl_link_as_needed(sources, count, results);
}

int __wrap_pipe2(int ends[2], int flags)
{
    pipes_made++;
    return __real_pipe2(ends, flags);
}
/* NOLINTEND(*-reserved-identifier, cert-dcl*) */

static size_t reads_for(fixture *test, code vertex, code fragment, bool as_modules)
{
    mock_stack *stack = &test->stack;
    sources_read = 0;
    if (!as_modules) {
        fixture_graphics(test, (mock_graphics){.vertex = vertex, .fragment = fragment});
        return sources_read;
    }
    VkPipelineShaderStageCreateInfo stages[] = {
        {.stage = VK_SHADER_STAGE_VERTEX_BIT, .pName = "main"},
        {.stage = VK_SHADER_STAGE_FRAGMENT_BIT, .pName = "main"}};
    make_module(stack, vertex, &stages[0].module);
    make_module(stack, fragment, &stages[1].module);
    VkGraphicsPipelineCreateInfo info = {.stageCount = 2, .pStages = stages};
    VkPipeline pipeline;
    assert_int_equal(CALL(stack, CreateGraphicsPipelines, stack->device, VK_NULL_HANDLE, 1, &info,
                          NULL, &pipeline),
                     VK_SUCCESS);
    fixture_keep(test, pipeline);
    for (int i = 0; i < 2; i++)
        CALL(stack, DestroyShaderModule, stack->device, stages[i].module, NULL);
    return sources_read;
}

static void a_stage_enters_the_compiler_once_or_twice(void **state)
{
    fixture *test = *state;
    fixture_open(test);
    code vertex = text(MARKED_VERTEX("flat out uint value;\n", 0001));
    code fragment = text(MARKED_FRAGMENT("flat in uint value;\n", "value", 0002));
    assert_int_equal(reads_for(test, vertex, fragment, false), 2);
    assert_int_equal(reads_for(test, vertex, fragment, true), 4);
    vertex = text(MARKED_VERTEX("#pragma shader_stage(vertex)\n", 0001));
    fragment = text(PLAIN_FRAGMENT(0002) "#pragma shader_stage(fragment)\n");
    assert_int_equal(reads_for(test, vertex, fragment, true), 2);
}

static void known_structs_are_copied_by_their_size(void **state)
{
    mock_stack *stack = &((fixture *)*state)->stack;
    VkPhysicalDeviceFeatures2 basic = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
    VkPhysicalDeviceShaderObjectFeaturesEXT *known = calloc(1, sizeof *known);
    assert_non_null(known);
    *known = (VkPhysicalDeviceShaderObjectFeaturesEXT){
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_OBJECT_FEATURES_EXT, &basic, VK_FALSE};
    mock_create_instance(stack, vkNegotiateLoaderLayerInterfaceVersion, NULL, NULL);
    VkResult result = mock_create_device(stack, (VkDeviceCreateInfo){.pNext = known});
    free(known);
    assert_int_equal(result, VK_SUCCESS);
    assert_true(stack->features.shaderInt64);
    assert_int_equal(pipes_made, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MOCK_TEST(a_stage_enters_the_compiler_once_or_twice),
        MOCK_TEST(known_structs_are_copied_by_their_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
