/* Many threads, and an editor that never rests. */
#include "mock_fixture.h"

#include <stdio.h>
#include <unistd.h>

enum {
    THREADS = 4,
    ROUNDS = 150,
};

typedef struct worker {
    fixture *shared;
    code sound;
    code faulty;
    unsigned failures;
    atomic_bool done;
} worker;

static void use_device(worker *self, mock_stack *stack, VkPipelineLayout layout)
{
    inbox *heard = calloc(1, sizeof *heard);
    VkDebugUtilsMessengerCreateInfoEXT info = messenger_for(heard);
    VkDebugUtilsMessengerEXT messenger;
    CALL(stack, CreateDebugUtilsMessengerEXT, stack->instance, &info, NULL, &messenger);
    VkShaderModule module;
    VkPipeline pipeline;
    self->failures += make_module(stack, self->faulty, &module) != VK_ERROR_INVALID_SHADER_NV;
    self->failures += make_compute(stack, layout, self->sound, &pipeline) != VK_SUCCESS;
    self->failures += (bind_marker(stack, pipeline) & 0xffff0000U) != MARKER(0);
    CALL(stack, DestroyPipeline, stack->device, pipeline, NULL);
    /* Another thread's message must not reach the inbox after this. */
    CALL(stack, DestroyDebugUtilsMessengerEXT, stack->instance, messenger, NULL);
    self->failures += heard->count == 0;
    free(heard);
}

static void *work(void *argument)
{
    worker *self = argument;
    for (int round = 0; round < ROUNDS; round++) {
        use_device(self, &self->shared->stack, self->shared->layout);
        pause_for(1);
        if (round % 30)
            continue;
        mock_stack own;
        mock_create_instance(&own, vkNegotiateLoaderLayerInterfaceVersion, NULL, NULL);
        mock_create_device(&own, (VkDeviceCreateInfo){0});
        use_device(self, &own, VK_NULL_HANDLE);
        mock_close(&own, NULL);
    }
    self->done = true;
    return NULL;
}

static void threads_create_and_destroy_while_a_file_is_edited(void **state)
{
    fixture *test = *state;
    use_dump();
    fixture_open_watching(test);
    code original = text(MARKED(0001));
    const char *path = file_for("edits", original, "comp");
    worker workers[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (worker){.shared = test, .sound = original, .faulty = text(FAULTY)};
        pthread_create(&threads[i], NULL, work, &workers[i]);
    }
    VkPipeline pipeline;
    make_compute(&test->stack, test->layout, original, &pipeline);
    for (int edit = 0; !workers[0].done; edit++) {
        save(path, text(edit % 2 ? MARKED(0002) : MARKED(0003)));
        bind_marker(&test->stack, pipeline);
        pause_for(25);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(workers[i].failures, 0);
    }
    save(path, text(MARKED(0004)));
    await_marker(&test->stack, pipeline, 4);
    CALL(&test->stack, DestroyPipeline, test->stack.device, pipeline, NULL);
    assert_int_equal(test->heard.count, THREADS * ROUNDS);

    /* All those devices wrote one heading, one faulty module, and one use by a pipeline. */
    fixture_close(test);
    int rows = 0;
    for (const char *at = read_file(workspace_path("dump/index.tsv")).bytes; *at; at++)
        rows += *at == '\n';
    assert_int_equal(rows, 3);
}

static void messages_wait_for_the_programs_thread(void **state)
{
    fixture *test = *state;
    setenv("LIVESHADER_ECHO", "1", true);
    fixture_open_watching(test);
    code original = text(MARKED(0001));
    VkPipeline pipelines[3];
    for (int i = 0; i < 3; i++)
        make_compute(&test->stack, test->layout, original, &pipelines[i]);
    capture_stderr();
    save(file_for("edits", original, "comp"), text(FAULTY));
    UNTIL(read_file(workspace_path("stderr")).size > 0, (void)0);
    assert_int_equal(test->heard.count, 0);
    save(file_for("edits", original, "comp"), text(MARKED(0002)));
    await_marker(&test->stack, pipelines[2], 2);
    captured_stderr();
    assert_int_equal(test->heard.count, 1);
    assert_true(pthread_equal(test->heard.thread, pthread_self()));
    for (int i = 0; i < 3; i++)
        CALL(&test->stack, DestroyPipeline, test->stack.device, pipelines[i], NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MOCK_TEST(threads_create_and_destroy_while_a_file_is_edited),
        MOCK_TEST(messages_wait_for_the_programs_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
