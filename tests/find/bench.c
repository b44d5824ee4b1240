/* What noting draws costs a watched program that nobody asks, above a driver that does nothing. */
#include "base/clock.h"
#include "layer/mock_fixture.h"
#include "state/device.h"

#include <stdio.h>

enum {
    ROUNDS = 300, /* the least time counts */
    DRAWS = 10000,
    PIPELINES = 200,
};

typedef enum pattern {
    DRAWS_ALONE,
    WITH_SCISSORS,
    BINDS_ALONE,
    WITH_BINDS,
    PATTERN_COUNT
} pattern;

typedef struct program {
    fixture test;
    VkPipeline pipelines[PIPELINES];
} program;

static unsigned long submissions;
static unsigned long queries;

static VkResult count_submission(VkQueue queue, uint32_t count, const VkSubmitInfo *work,
                                 VkFence fence)
{
    (void)queue, (void)work, (void)fence;
    submissions += count;
    return VK_SUCCESS;
}

static void count_query(VkCommandBuffer commands, VkQueryPool owner, uint32_t index,
                        VkQueryControlFlags flags)
{
    (void)commands, (void)owner, (void)index, (void)flags;
    queries++;
}

static void open_program(program *own)
{
    mock_stack *stack = &own->test.stack;
    fixture_open(&own->test);
    VkPipelineViewportStateCreateInfo viewport = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
        .scissorCount = 1};
    VkPipelineDynamicStateCreateInfo dynamic = {
        VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, .dynamicStateCount = 2,
        .pDynamicStates = (VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}};
    for (int i = 0; i < PIPELINES; i++) {
        char source[80];
        snprintf(source, sizeof source, "#version 450\nvoid main() { gl_Position = vec4(%d); }\n",
                 i);
        chained_stage vertex;
        VkPipelineShaderStageCreateInfo stage = chain_stage(
            &vertex, VK_SHADER_STAGE_VERTEX_BIT, compiled(source, "-fshader-stage=vert"));
        VkGraphicsPipelineCreateInfo info = {.stageCount = 1,
                                             .pStages = &stage,
                                             .pViewportState = &viewport,
                                             .pDynamicState = &dynamic,
                                             .layout = own->test.layout};
        assert_int_equal(CALL(stack, CreateGraphicsPipelines, stack->device, VK_NULL_HANDLE, 1,
                              &info, NULL, &own->pipelines[i]),
                         VK_SUCCESS);
    }
}

/* Records and submits a frame. */
static uint64_t time_frame(const program *own, pattern which)
{
    const mock_stack *stack = &own->test.stack;
    VkCommandBuffer commands = stack->commands;
    PFN_vkCmdBindPipeline bind = (PFN_vkCmdBindPipeline)mock_function(stack, "vkCmdBindPipeline");
    PFN_vkCmdSetScissor set_scissor = (PFN_vkCmdSetScissor)mock_function(stack, "vkCmdSetScissor");
    PFN_vkCmdDraw draw = (PFN_vkCmdDraw)mock_function(stack, "vkCmdDraw");
    uint64_t start = now_in_nanoseconds();
    CALL(stack, BeginCommandBuffer, commands, &(VkCommandBufferBeginInfo){0});
    for (uint32_t i = 0; i < DRAWS; i++) {
        if (i == 0 || which >= BINDS_ALONE)
            bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, own->pipelines[i % PIPELINES]);
        if (which == WITH_SCISSORS)
            set_scissor(commands, 0, 1, &(VkRect2D){.extent = {i, i}});
        if (which != BINDS_ALONE)
            draw(commands, 3, 1, 0, 0);
    }
    VkSubmitInfo work = {.commandBufferCount = 1, .pCommandBuffers = &commands};
    CALL(stack, QueueSubmit, (VkQueue)stack->device, 1, &work, VK_NULL_HANDLE);
    return now_in_nanoseconds() - start;
}

int main(void)
{
    static program
        programs[2]; /* the first is not watched, so its calls reach the driver directly */
    workspace_open();
    open_program(&programs[0]);
    use_overrides(true);
    open_program(&programs[1]);
    device_functions *below = &device_of(programs[1].test.stack.device)->next;
    below->QueueSubmit = count_submission;
    below->CmdBeginQuery = count_query;

    uint64_t best[PATTERN_COUNT][2];
    memset(best, UINT8_MAX, sizeof best);
    for (int round = 0; round < ROUNDS; round++) {
        for (pattern which = 0; which < PATTERN_COUNT; which++) {
            for (int i = 0; i < 2; i++) {
                uint64_t time = time_frame(&programs[i], which);
                best[which][i] = time < best[which][i] ? time : best[which][i];
            }
        }
    }
    static const char *const names[PATTERN_COUNT] = {"a draw", "a scissor and a draw", "a bind",
                                                     "a bind and a draw"};
    printf("What watching adds, in frames of %d, recorded and submitted (at most 30 ns a draw):\n",
           DRAWS);
    for (pattern which = 0; which < PATTERN_COUNT; which++)
        printf("  %-22s %5.1f ns\n", names[which],
               ((double)best[which][1] - (double)best[which][0]) / DRAWS);
    printf("  The layer's own work for the GPU: %lu submissions, %lu queries\n",
           submissions - (unsigned long)ROUNDS * PATTERN_COUNT, queries);

    for (program *each = programs; each < programs + 2; each++) {
        for (int i = 0; i < PIPELINES; i++)
            CALL(&each->test.stack, DestroyPipeline, each->test.stack.device, each->pipelines[i],
                 NULL);
        fixture_close(&each->test);
    }
    workspace_close();
    return 0;
}
