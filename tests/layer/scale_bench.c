/* What live editing costs at the size of a game, above the mock driver. */
#include "scale.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    MANY = 20000,
    THREADS = 8,
    BINDS_IN_FRAME = 2000,
    FRAMES = 500,
};

static double seconds_of(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double now(void)
{
    return seconds_of(CLOCK_MONOTONIC);
}

static void report_saves(fixture *test)
{
    save_figures figures = scale_save(test, 2000);
    printf("A save to a shader of 2,000 pipelines shows after %u compiles, and a newer one after "
           "%u more\n"
           "Lines logged for those two saves: %u\n",
           figures.compiles_until_shown, figures.compiles_until_overtaken, figures.lines_logged);
    printf("Driver pipelines for each of the game's, after 10 saves: %.2f\n",
           scale_versions_alive(test, 2000, 10));
}

/* ---- Linking -------------------------------------------------------------------------------- */

/* The time of the whole process, so that what the layer's thread does for a link counts too. */
static double time_links(fixture *test, VkPipeline vertex, VkPipeline fragment)
{
    enum {
        LINKS = 2000
    };
    double start = seconds_of(CLOCK_PROCESS_CPUTIME_ID);
    for (int i = 0; i < LINKS; i++)
        fixture_link(test, vertex, fragment);
    pause_for(100);
    return (seconds_of(CLOCK_PROCESS_CPUTIME_ID) - start) / LINKS;
}

static void report_links(fixture *test)
{
    use_overrides(true);
    fixture_open(test);
    code original = compiled(PLAIN_FRAGMENT(0001), "-fshader-stage=frag");
    VkPipeline vertex = fixture_graphics(
        test, (mock_graphics){.vertex = text(MARKED_VERTEX("", 0009)), .is_library = true});
    VkPipeline fragment =
        fixture_graphics(test, (mock_graphics){.fragment = original, .is_library = true});
    for (int i = 0; i < MANY; i++)
        fixture_link(test, vertex, fragment);
    double before = time_links(test, vertex, fragment);
    save(file_for("edits", original, "frag"), text(PLAIN_FRAGMENT(0002)));
    for (size_t i = 2; i < test->pipeline_count; i++)
        UNTIL(bind_marker(&test->stack, test->pipelines[i]) == MARKER(2), (void)0);
    double after = time_links(test, vertex, fragment);
    printf("Linking among 20,000 pipelines: %.2f us, and after an edit %.2f times that\n",
           before * 1e6, after / before);
}

/* ---- Binding -------------------------------------------------------------------------------- */

typedef struct binder {
    fixture *test;
    bool uses_layer;
    uint32_t seed;
    double seconds; /* of this thread's own time */
} binder;

static void *bind_frames(void *argument)
{
    binder *self = argument;
    mock_stack *stack = &self->test->stack;
    PFN_vkCmdBindPipeline bind =
        (PFN_vkCmdBindPipeline)(self->uses_layer ? mock_function(stack, "vkCmdBindPipeline")
                                                 : mock_driver_function("vkCmdBindPipeline"));
    PFN_vkBeginCommandBuffer begin =
        (PFN_vkBeginCommandBuffer)mock_function(stack, "vkBeginCommandBuffer");
    VkCommandBufferAllocateInfo info = {
        .commandPool = HANDLE_FROM_BITS(VkCommandPool, 2 + self->seed), .commandBufferCount = 1};
    VkCommandBuffer commands;
    CALL(stack, AllocateCommandBuffers, stack->device, &info, &commands);
    uint32_t random = self->seed;
    double start = seconds_of(CLOCK_THREAD_CPUTIME_ID);
    for (int frame = 0; frame < FRAMES; frame++) {
        begin(commands, &(VkCommandBufferBeginInfo){0});
        for (int i = 0; i < BINDS_IN_FRAME; i++) {
            random = random * 1664525U + 1013904223U;
            bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                 self->test->pipelines[(random >> 8) % MANY]);
        }
    }
    self->seconds = seconds_of(CLOCK_THREAD_CPUTIME_ID) - start;
    CALL(stack, FreeCommandBuffers, stack->device, info.commandPool, 1, &commands);
    return NULL;
}

static double time_binds(fixture *test, bool uses_layer)
{
    binder binders[THREADS];
    pthread_t threads[THREADS];
    for (uint32_t i = 0; i < THREADS; i++) {
        binders[i] = (binder){test, uses_layer, i, 0};
        pthread_create(&threads[i], NULL, bind_frames, &binders[i]);
    }
    double seconds = 0;
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        seconds += binders[i].seconds;
    }
    return seconds / THREADS / FRAMES / BINDS_IN_FRAME;
}

static void report_binds(fixture *test)
{
    use_overrides(true);
    fixture_open(test);
    code vertex = compiled(MARKED_VERTEX("", 0009), "-fshader-stage=vert");
    code original = compiled(PLAIN_FRAGMENT(0001), "-fshader-stage=frag");
    for (uint32_t i = 0; i < MANY; i++)
        fixture_graphics(
            test, (mock_graphics){.vertex = padded_module(vertex, 1024, i), .fragment = original});
    double driver = time_binds(test, false);
    double before = time_binds(test, true);
    save(file_for("edits", original, "frag"), text(PLAIN_FRAGMENT(0002)));
    for (int i = 0; i < MANY; i++)
        UNTIL(bind_marker(&test->stack, test->pipelines[i]) == MARKER(2), (void)0);
    double after = time_binds(test, true);
    printf("A bind of any of 20,000 pipelines, on 8 threads: %.0f ns more than the driver's, and "
           "%.0f ns more when all have been edited\n",
           (before - driver) * 1e9, (after - driver) * 1e9);
}

/* ---- The folders ---------------------------------------------------------------------------- */

static void report_unused(fixture *test)
{
    scale_save_unused(5000);
    use_overrides(true);
    double start = now();
    fixture_open(test);
    double seconds = now() - start;
    fixture_close(test);
    printf("5,000 unused overrides: %.1f ms at start-up, and %u opened\n", seconds * 1e3,
           scale_files_opened(test) - 1);
}

static void report_memory(fixture *test)
{
    for (int as_libraries = 0; as_libraries < 2; as_libraries++)
        printf("Overriding, with 20,000 %s of 10 KB alive: %.1f MB kept\n",
               as_libraries ? "libraries" : "modules",
               (double)scale_memory_kept(test, MANY, 10 << 10, as_libraries) / 1e6);
}

static void report_dump(fixture *test)
{
    enum {
        MODULES = 200
    };
    code small = compiled(COMPUTE(0001), "");
    use_dump();
    fixture_open(test);
    double seconds = 0;
    for (uint32_t i = 0; i < MODULES; i++) {
        code module = padded_module(small, 10 << 10, i);
        VkShaderModule handle;
        double start = now();
        make_module(&test->stack, module, &handle);
        seconds += now() - start;
        CALL(&test->stack, DestroyShaderModule, test->stack.device, handle, NULL);
    }
    double start = now();
    fixture_close(test);
    printf("Dumping a 10 KB module: %.3f ms on the game's thread, and %.1f ms in the background\n",
           seconds / MODULES * 1e3, (now() - start) / MODULES * 1e3);
}

static void report_log_file(fixture *test)
{
    enum {
        SAVES = 10
    };
    use_overrides(true);
    fixture_open(test);
    code original = text(MARKED(0001));
    VkPipeline pipeline = fixture_compute(test, original);
    int log = open(workspace_path("edits/game.log"), O_WRONLY | O_CREAT, 0600);
    double start = now();
    for (uint32_t i = 0; i < SAVES; i++) {
        save(file_for("edits", original, "comp"), text(i % 2 ? MARKED(0003) : MARKED(0002)));
        UNTIL(bind_marker(&test->stack, pipeline) == MARKER(2 + i % 2), dprintf(log, "a frame\n"));
    }
    printf("From a save to its bind, beside a busy log file: %.0f ms\n",
           (now() - start) / SAVES * 1e3);
    close(log);
}

int main(void)
{
    static void (*const reports[])(fixture *) = {report_saves,   report_links,  report_binds,
                                                 report_unused,  report_memory, report_dump,
                                                 report_log_file};
    /* The mock never reuses a handle, so each has a process of its own. */
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        if (fork() == 0) {
            void *test;
            fixture_set_up(&test);
            reports[i](test);
            return fixture_tear_down(&test) != 0;
        }
        int status;
        if (wait(&status) < 0 || status != 0)
            return 1;
    }
    return 0;
}
