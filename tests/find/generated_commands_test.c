/* What finding makes of commands that the device generates, above the mock driver. */
#include "client.h"
#include "live/find/finder.h"
#include "mock_fixture.h"

static void begin(mock_stack *stack, VkPipelineBindPoint point, VkPipeline pipeline)
{
    CALL(stack, BeginCommandBuffer, stack->commands, &(VkCommandBufferBeginInfo){0});
    CALL(stack, CmdBindPipeline, stack->commands, point, pipeline);
}

static void execute(mock_stack *stack, VkShaderStageFlags stages)
{
    CALL(stack, CmdExecuteGeneratedCommandsEXT, stack->commands, VK_FALSE,
         &(VkGeneratedCommandsInfoEXT){.shaderStages = stages});
}

static bool is_drawn(mock_stack *stack, code wanted)
{
    VkSubmitInfo work = {.commandBufferCount = 1, .pCommandBuffers = &stack->commands};
    CALL(stack, QueueSubmit, (VkQueue)stack->device, 1, &work, VK_NULL_HANDLE);
    client_shaders list = {0};
    client_fault fault;
    UNTIL(client_drawn(workspace_path("edits"), &list, &fault), (void)0);
    bool found = false;
    for (size_t i = 0; i < list.count; i++)
        found |= list.items[i].hash == hash_of(wanted);
    client_shaders_free(&list);
    return found;
}

static void the_bound_shaders_are_listed(void **state)
{
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    fixture_open_watching(test);
    code compute = text(MARKED(0001));
    begin(stack, VK_PIPELINE_BIND_POINT_COMPUTE, fixture_compute(test, compute));
    execute(stack, VK_SHADER_STAGE_COMPUTE_BIT);
    assert_true(is_drawn(stack, compute));

    mock_graphics first = {.vertex = text(MARKED_VERTEX("", 0009)),
                           .fragment = text(PLAIN_FRAGMENT(0002))};
    begin(stack, VK_PIPELINE_BIND_POINT_GRAPHICS, fixture_graphics(test, first));
    execute(stack, VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT);
    assert_true(is_drawn(stack, first.fragment));

    mock_graphics second = {.vertex = first.vertex, .fragment = text(PLAIN_FRAGMENT(0003))};
    begin(stack, VK_PIPELINE_BIND_POINT_GRAPHICS, fixture_graphics(test, second));
    CALL(stack, CmdExecuteGeneratedCommandsNV, stack->commands, VK_FALSE,
         &(VkGeneratedCommandsInfoNV){.pipelineBindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS});
    assert_true(is_drawn(stack, second.fragment));
}

static VkQueryPool begun;

static void note_query(VkCommandBuffer commands, VkQueryPool owner, uint32_t index,
                       VkQueryControlFlags flags)
{
    (void)commands, (void)index, (void)flags;
    begun = owner;
}

/* Returns whether the program's own query was running below while the commands were executed. */
static bool is_counted_by_the_program(mock_stack *stack, VkQueryPool queries)
{
    begun = VK_NULL_HANDLE;
    CALL(stack, CmdBeginQuery, stack->commands, queries, 0, 0);
    execute(stack, VK_SHADER_STAGE_VERTEX_BIT);
    bool is_running = begun == queries;
    CALL(stack, CmdEndQuery, stack->commands, queries, 0);
    return is_running;
}

static void a_pick_leaves_an_occlusion_query_around_them_alone(void **state)
{
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    fixture_open_watching(test);
    layer_device *device = device_of(stack->device);
    device->next.CmdBeginQuery = note_query;
    VkQueryPool queries;
    CALL(stack, CreateQueryPool, stack->device,
         &(VkQueryPoolCreateInfo){.queryType = VK_QUERY_TYPE_OCCLUSION}, NULL, &queries);
    begin(stack, VK_PIPELINE_BIND_POINT_GRAPHICS,
          fixture_graphics(test, (mock_graphics){.vertex = text(MARKED_VERTEX("", 0009)),
                                                 .fragment = text(PLAIN_FRAGMENT(0002))}));
    assert_true(is_counted_by_the_program(stack, queries));
    /* The mock presents nothing, so no client could start a pick. */
    finder_of(device)->pick.serial = 1;
    assert_true(is_counted_by_the_program(stack, queries));
    CALL(stack, DestroyQueryPool, stack->device, queries, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MOCK_TEST(the_bound_shaders_are_listed),
        MOCK_TEST(a_pick_leaves_an_occlusion_query_around_them_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
