/* Fails each allocation of the layer in turn. The linker sends its malloc and calloc here. */
#include "mock_fixture.h"

#include <stdio.h>

static atomic_long countdown; /* the allocation that brings it to 0 fails */
static atomic_long outstanding;
static atomic_long plain_allocations;
static pthread_t program_thread;

/* NOLINTBEGIN(*-reserved-identifier, cert-dcl*) */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);

void *__wrap_malloc(size_t size)
{
    plain_allocations++;
    return --countdown == 0 ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    plain_allocations++;
    return --countdown == 0 ? NULL : __real_calloc(count, size);
}

static void *allocate(void *user, size_t size, size_t alignment, VkSystemAllocationScope scope)
{
    (void)user, (void)alignment, (void)scope;
    if (!pthread_equal(pthread_self(), program_thread))
        abort();
    if (--countdown == 0)
        return NULL;
    outstanding++;
    return __real_malloc(size);
}
/* NOLINTEND(*-reserved-identifier, cert-dcl*) */

static void release(void *user, void *bytes)
{
    (void)user;
    if (!pthread_equal(pthread_self(), program_thread))
        abort();
    outstanding -= bytes != NULL;
    free(bytes);
}

static const VkAllocationCallbacks callbacks = {.pfnAllocation = allocate, .pfnFree = release};

typedef struct shaders {
    code vertex;
    code fragment;
    code container;
} shaders;

#define VERTEX "#version 450\nout vec4 tint;\nvoid main() { tint = vec4(1); gl_Position = tint; }\n"
#define FRAGMENT(digits)                                                             \
    "#version 450\n#pragma shader_stage(fragment)\nin vec4 tint;\nout uint color;\n" \
    "void main() { color = uint(tint.x) + 0x7e57" #digits "u; }\n"

static bool made(VkResult result)
{
    if (result != VK_SUCCESS)
        assert_int_equal(result, VK_ERROR_OUT_OF_HOST_MEMORY);
    return result == VK_SUCCESS;
}

static VkResult make_graphics(mock_stack *stack, const shaders *given, VkShaderModule fragment,
                              VkPipelineLayout layout, VkPipeline *pipeline)
{
    chained_stage vertex;
    VkPipelineShaderStageCreateInfo stages[] = {
        chain_stage(&vertex, VK_SHADER_STAGE_VERTEX_BIT, given->vertex),
        {.stage = VK_SHADER_STAGE_FRAGMENT_BIT, .module = fragment, .pName = "main"}};
    VkPipelineViewportStateCreateInfo viewport = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        NULL,
        0,
        1,
        &(VkViewport){.width = 1},
        1,
        &(VkRect2D){.extent.width = 1}};
    VkGraphicsPipelineCreateInfo info = {
        .stageCount = 2, .pStages = stages, .pViewportState = &viewport, .layout = layout};
    return CALL(stack, CreateGraphicsPipelines, stack->device, VK_NULL_HANDLE, 1, &info, NULL,
                pipeline);
}

static void use_device(mock_stack *stack, const shaders *given)
{
    VkDescriptorSetLayoutBinding binding = {0, VK_DESCRIPTOR_TYPE_SAMPLER, 1, VK_SHADER_STAGE_ALL,
                                            NULL};
    VkPipelineLayout layout = VK_NULL_HANDLE;
    VkShaderModule fragment = VK_NULL_HANDLE;
    VkPipeline pipeline = VK_NULL_HANDLE;
    if (made(make_layout(stack, binding, &layout)) &&
        made(make_module(stack, given->fragment, &fragment)) &&
        made(make_graphics(stack, given, fragment, layout, &pipeline)))
        assert_in_range(bind_marker(stack, pipeline), MARKER(1), MARKER(2));
    VkShaderCreateInfoEXT info = {.stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                  .codeType = VK_SHADER_CODE_TYPE_SPIRV_EXT,
                                  .codeSize = given->container.size,
                                  .pCode = given->container.bytes,
                                  .pName = "main"};
    VkShaderEXT object;
    made(CALL(stack, CreateShadersEXT, stack->device, 1, &info, &callbacks, &object));
    CALL(stack, DestroyShaderEXT, stack->device, object, &callbacks);
    CALL(stack, DestroyPipeline, stack->device, pipeline, NULL);
    CALL(stack, DestroyShaderModule, stack->device, fragment, NULL);
    CALL(stack, DestroyPipelineLayout, stack->device, layout, NULL);
}

/* Returns how many allocations the program makes. */
static long fail_each_in_turn(const shaders *given)
{
    for (long turn = 1;; turn++) {
        inbox heard = {0};
        VkDebugUtilsMessengerCreateInfoEXT info = messenger_for(&heard);
        VkDebugUtilsMessengerEXT messenger;
        mock_stack stack;
        countdown = turn;
        if (made(mock_create_instance(&stack, vkNegotiateLoaderLayerInterfaceVersion, &info,
                                      &callbacks)) &&
            made(CALL(&stack, CreateDebugUtilsMessengerEXT, stack.instance, &info, NULL,
                      &messenger))) {
            if (made(mock_create_device(&stack, (VkDeviceCreateInfo){0})))
                use_device(&stack, given);
            CALL(&stack, DestroyDebugUtilsMessengerEXT, stack.instance, messenger, NULL);
        }
        mock_close(&stack, &callbacks);
        bool reached_the_end = atomic_exchange(&countdown, 0) > 0;
        assert_int_equal(outstanding, 0);
        assert_int_equal(mock_live_objects(), 0);
        if (reached_the_end) {
            assert_int_equal(heard.count, 0);
            print_message("%ld allocations failed in turn\n", turn - 1);
            return turn - 1;
        }
    }
}

static shaders make_shaders(void)
{
    return (shaders){text(VERTEX), text(FRAGMENT(0001)),
                     compiled("cs_5_0\ndcl_thread_group 1, 1, 1\nret\n", "--assemble")};
}

static void translating_uses_only_the_programs_allocator(void **state)
{
    (void)state;
    setenv("LIVESHADER_OPTIONS", "-DUNUSED=1", true);
    shaders given = make_shaders();
    plain_allocations = 0;
    assert_true(fail_each_in_turn(&given) > 50);
    assert_int_equal(plain_allocations, 0);
}

static void dumping_and_overriding_fail_cleanly(void **state)
{
    (void)state;
    use_dump();
    use_overrides(true);
    shaders given = make_shaders();
    save(file_for("edits", given.fragment, "frag"), text(FRAGMENT(0002)));
    save(file_for("edits", given.container, "skip"), text(""));
    capture_stderr();
    long count = fail_each_in_turn(&given);
    captured_stderr();
    assert_true(count > 100);
}

static void a_failed_rebuild_keeps_the_pipeline_working(void **state)
{
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    fixture_open_watching(test);
    code original = text(MARKED(0001));
    const char *path = file_for("edits", original, "comp");
    VkPipeline pipeline;
    make_compute(stack, test->layout, original, &pipeline);
    const char *draft = workspace_path("next");
    capture_stderr();
    for (long turn = 1;; turn++) {
        save(draft, text(turn % 2 ? MARKED(0002) : MARKED(0003)));
        countdown = turn;
        rename(draft, path);
        for (int waited = 0; countdown > 0 && waited < 1000; waited++)
            pause_for(1);
        assert_in_range(bind_marker(stack, pipeline), MARKER(1), MARKER(3));
        if (atomic_exchange(&countdown, 0) > 0)
            break;
    }
    captured_stderr();
    save(path, text(MARKED(0004)));
    await_marker(stack, pipeline, 4);
    CALL(stack, DestroyPipeline, stack->device, pipeline, NULL);
}

int main(void)
{
    program_thread = pthread_self();
    const struct CMUnitTest tests[] = {
        MOCK_TEST(translating_uses_only_the_programs_allocator),
        MOCK_TEST(dumping_and_overriding_fail_cleanly),
        MOCK_TEST(a_failed_rebuild_keeps_the_pipeline_working),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
