/* A program for tests to steer, running on the layer's code above the mock driver. */
#include "mock_fixture.h"

#include <stdio.h>

static VkBool32 hear(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                     VkDebugUtilsMessageTypeFlagsEXT type,
                     const VkDebugUtilsMessengerCallbackDataEXT *data, void *user)
{
    (void)severity, (void)type;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    inbox *heard = user;
    pthread_mutex_lock(&lock);
    snprintf(heard->id, sizeof heard->id, "%s", data->pMessageIdName);
    snprintf(heard->text, sizeof heard->text, "%s", data->pMessage);
    heard->thread = pthread_self();
    heard->count++;
    pthread_mutex_unlock(&lock);
    return VK_FALSE;
}

VkDebugUtilsMessengerCreateInfoEXT messenger_for(inbox *heard)
{
    return (VkDebugUtilsMessengerCreateInfoEXT){
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT,
        .pfnUserCallback = hear,
        .pUserData = heard,
    };
}

VkResult make_layout(mock_stack *stack, VkDescriptorSetLayoutBinding binding,
                     VkPipelineLayout *layout)
{
    VkDescriptorSetLayoutCreateInfo set_info = {.bindingCount = 1, .pBindings = &binding};
    VkDescriptorSetLayout set = VK_NULL_HANDLE;
    VkResult result = CALL(stack, CreateDescriptorSetLayout, stack->device, &set_info, NULL, &set);
    if (result != VK_SUCCESS)
        return result;
    VkPipelineLayoutCreateInfo info = {.setLayoutCount = 1, .pSetLayouts = &set};
    result = CALL(stack, CreatePipelineLayout, stack->device, &info, NULL, layout);
    CALL(stack, DestroyDescriptorSetLayout, stack->device, set, NULL);
    return result;
}

VkResult make_module(mock_stack *stack, code given, VkShaderModule *module)
{
    VkShaderModuleCreateInfo info = {.codeSize = given.size, .pCode = given.bytes};
    return CALL(stack, CreateShaderModule, stack->device, &info, NULL, module);
}

VkPipelineShaderStageCreateInfo chain_stage(chained_stage *stage, VkShaderStageFlagBits bit,
                                            code given)
{
    *stage = (chained_stage){
        {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0, given.size, given.bytes},
        {.pNext = &stage->module, .stage = bit, .pName = "main"}};
    return stage->info;
}

VkResult make_compute(mock_stack *stack, VkPipelineLayout layout, code given, VkPipeline *pipeline)
{
    chained_stage stage;
    VkComputePipelineCreateInfo info = {
        .stage = chain_stage(&stage, VK_SHADER_STAGE_COMPUTE_BIT, given), .layout = layout};
    return CALL(stack, CreateComputePipelines, stack->device, VK_NULL_HANDLE, 1, &info, NULL,
                pipeline);
}

uint32_t bind_marker(mock_stack *stack, VkPipeline pipeline)
{
    /* Threads share the stack's one command buffer, and another's pipeline may be gone at any time.
     */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    CALL(stack, BeginCommandBuffer, stack->commands, &(VkCommandBufferBeginInfo){0});
    CALL(stack, CmdBindPipeline, stack->commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    uint32_t marker = mock_find(mock_bound(stack->commands))->marker;
    pthread_mutex_unlock(&lock);
    return marker;
}

void await_marker(mock_stack *stack, VkPipeline pipeline, uint32_t number)
{
    for (int tries = 0; tries < MOST_TRIES && bind_marker(stack, pipeline) != MARKER(number);
         tries++)
        pause_for(2);
    assert_int_equal(bind_marker(stack, pipeline), MARKER(number));
}

void fixture_open(fixture *test)
{
    mock_stack *stack = &test->stack;
    VkDebugUtilsMessengerCreateInfoEXT info = messenger_for(&test->heard);
    if (test->listen) {
        info.pfnUserCallback = test->listen;
        info.pUserData = test->listener;
    }
    assert_int_equal(
        mock_create_instance(stack, vkNegotiateLoaderLayerInterfaceVersion, NULL, NULL),
        VK_SUCCESS);
    CALL(stack, CreateDebugUtilsMessengerEXT, stack->instance, &info, NULL, &test->messenger);
    assert_int_equal(mock_create_device(stack, (VkDeviceCreateInfo){.pNext = test->features}),
                     VK_SUCCESS);
    VkDescriptorSetLayoutBinding buffer = {0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1,
                                           VK_SHADER_STAGE_ALL, NULL};
    assert_int_equal(make_layout(stack, buffer, &test->layout), VK_SUCCESS);
}

void fixture_open_watching(fixture *test)
{
    use_overrides(true);
    fixture_open(test);
}

void fixture_close(fixture *test)
{
    mock_stack *stack = &test->stack;
    for (size_t i = test->pipeline_count; i--;)
        CALL(stack, DestroyPipeline, stack->device, test->pipelines[i], NULL);
    free(test->pipelines);
    if (test->layout)
        CALL(stack, DestroyPipelineLayout, stack->device, test->layout, NULL);
    if (test->messenger)
        CALL(stack, DestroyDebugUtilsMessengerEXT, stack->instance, test->messenger, NULL);
    mock_close(stack, NULL);
    *test = (fixture){0};
}

static unsigned faults_before;

int fixture_set_up(void **state)
{
    static fixture test;
    *state = &test;
    workspace_open();
    faults_before = mock_misuses() + mock_live_objects();
    return 0;
}

int fixture_tear_down(void **state)
{
    fixture_close(*state);
    workspace_close();
    if (mock_misuses() + mock_live_objects() == faults_before)
        return 0;
    print_error("%u misuses, %u objects left\n", mock_misuses(), mock_live_objects());
    return -1;
}

static VkResult make_graphics_from(mock_stack *stack, const mock_graphics *wanted,
                                   VkPipeline *pipeline)
{
    chained_stage chained[2];
    VkPipelineShaderStageCreateInfo stages[2];
    VkGraphicsPipelineCreateInfo info = {
        .pStages = stages, .pRasterizationState = wanted->raster, .layout = wanted->layout};
    if (wanted->vertex.bytes)
        stages[info.stageCount++] =
            chain_stage(&chained[0], VK_SHADER_STAGE_VERTEX_BIT, wanted->vertex);
    if (wanted->fragment.bytes)
        stages[info.stageCount++] =
            chain_stage(&chained[1], VK_SHADER_STAGE_FRAGMENT_BIT, wanted->fragment);
    if (wanted->entry)
        stages[info.stageCount - 1].pName = wanted->entry;
    VkGraphicsPipelineLibraryCreateInfoEXT parts = {
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT, NULL,
        wanted->vertex.bytes ? VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT
                             : VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT};
    if (wanted->is_library) {
        info.pNext = &parts;
        info.flags = VK_PIPELINE_CREATE_LIBRARY_BIT_KHR;
    }
    return CALL(stack, CreateGraphicsPipelines, stack->device, VK_NULL_HANDLE, 1, &info, NULL,
                pipeline);
}

void fixture_keep(fixture *test, VkPipeline pipeline)
{
    if (test->pipeline_count % 1024 == 0) {
        test->pipelines =
            reallocarray(test->pipelines, test->pipeline_count + 1024, sizeof(VkPipeline));
        assert_non_null(test->pipelines);
    }
    test->pipelines[test->pipeline_count++] = pipeline;
}

VkPipeline fixture_compute(fixture *test, code given)
{
    VkPipeline pipeline;
    assert_int_equal(make_compute(&test->stack, test->layout, given, &pipeline), VK_SUCCESS);
    fixture_keep(test, pipeline);
    return pipeline;
}

VkPipeline fixture_graphics(fixture *test, mock_graphics wanted)
{
    VkPipeline pipeline;
    wanted.layout = wanted.layout ? wanted.layout : test->layout;
    assert_int_equal(make_graphics_from(&test->stack, &wanted, &pipeline), VK_SUCCESS);
    fixture_keep(test, pipeline);
    return pipeline;
}

VkPipeline fixture_link(fixture *test, VkPipeline vertex, VkPipeline fragment)
{
    VkPipelineLibraryCreateInfoKHR list = {VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR, NULL,
                                           2, (VkPipeline[]){vertex, fragment}};
    VkGraphicsPipelineCreateInfo info = {.pNext = &list, .layout = test->layout};
    VkPipeline pipeline;
    assert_int_equal(CALL(&test->stack, CreateGraphicsPipelines, test->stack.device, VK_NULL_HANDLE,
                          1, &info, NULL, &pipeline),
                     VK_SUCCESS);
    fixture_keep(test, pipeline);
    return pipeline;
}

void fixture_expect(fixture *test, const char *id, const char *words)
{
    UNTIL(test->heard.count > 0, CALL(&test->stack, DeviceWaitIdle, test->stack.device));
    assert_contains(test->heard.text, words);
    assert_string_equal(test->heard.id, id);
    assert_int_equal(atomic_exchange(&test->heard.count, 0), 1);
}
