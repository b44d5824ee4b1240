/* Live editing at the size of a game, counted rather than timed. */
#include "scale.h"

#include <malloc.h>
#include <spirv/unified1/spirv.h>
#include <stdio.h>
#include <sys/inotify.h>
#include <unistd.h>

static atomic_uint compiles;
static atomic_uint compiles_allowed;

/* The driver waits for the test's leave, so that no count depends on the machine's speed. */
static void compile_when_allowed(uint32_t marker)
{
    (void)marker;
    while (compiles >= compiles_allowed)
        pause_for(1);
    compiles++;
}

static unsigned compiles_until(mock_stack *stack, VkPipeline pipeline, uint32_t marker)
{
    unsigned before = compiles;
    /* Each compile takes a few milliseconds, as a driver's does. */
    UNTIL(bind_marker(stack, pipeline) == marker,
          atomic_store(&compiles_allowed, compiles + (tries % 3 == 2)));
    return compiles - before;
}

static code make_sharing(fixture *test, unsigned count)
{
    code shared = compiled(COMPUTE(0001), "");
    fixture_open_watching(test);
    for (unsigned i = 0; i < count; i++)
        bind_marker(&test->stack, fixture_compute(test, shared));
    return shared;
}

save_figures scale_save(fixture *test, unsigned pipeline_count)
{
    setenv("LIVESHADER_LOG", "info", true);
    const char *path = file_for("edits", make_sharing(test, pipeline_count), "comp");
    VkPipeline in_use = test->pipelines[pipeline_count / 2];
    bind_marker(&test->stack, in_use);
    compiles = compiles_allowed = 0;
    mock_on_compile = compile_when_allowed;
    capture_stderr();
    save_figures figures = {0};
    save(path, text(MARKED(0002)));
    figures.compiles_until_shown = compiles_until(&test->stack, in_use, MARKER(2));
    save(path, text(MARKED(0003)));
    figures.compiles_until_overtaken = compiles_until(&test->stack, in_use, MARKER(3));
    /* Another change to the folder must not bring the line again. */
    const char *other = file_for("edits", text("no shader of the game's"), "skip");
    save(other, text(""));
    compiles_allowed = UINT32_MAX;
    for (unsigned i = 0; i < pipeline_count; i++)
        await_marker(&test->stack, test->pipelines[i], 3);
    fixture_close(test);
    mock_on_compile = NULL;
    for (const char *at = captured_stderr(); *at; at++)
        figures.lines_logged += *at == '\n';
    unsetenv("LIVESHADER_LOG");
    unlink(other);
    unlink(path);
    return figures;
}

double scale_versions_alive(fixture *test, unsigned pipeline_count, unsigned saves)
{
    const char *path = file_for("edits", make_sharing(test, pipeline_count), "comp");
    unsigned others = mock_live_objects() - pipeline_count;
    mock_stack *stack = &test->stack;
    VkCommandBuffer frame = mock_allocate_commands(stack);
    for (unsigned turn = 0; turn < saves; turn++) {
        save(path, text(turn % 2 ? MARKED(0003) : MARKED(0002)));
        for (unsigned i = 0; i < pipeline_count; i++)
            await_marker(stack, test->pipelines[i], 2 + turn % 2);
        CALL(stack, BeginCommandBuffer, frame, &(VkCommandBufferBeginInfo){0});
        for (unsigned i = 0; i < pipeline_count; i++)
            CALL(stack, CmdBindPipeline, frame, VK_PIPELINE_BIND_POINT_COMPUTE, test->pipelines[i]);
    }
    double alive = (double)(mock_live_objects() - others) / pipeline_count;
    mock_free_commands(stack, frame);
    fixture_close(test);
    unlink(path);
    return alive;
}

void scale_save_unused(unsigned count)
{
    code content = compiled(COMPUTE(0002), "");
    for (unsigned i = 0; i < count; i++)
        save(file_for("edits", (code){&i, sizeof i}, "spv"), content);
}

unsigned scale_files_opened(fixture *test)
{
    code original = text(MARKED(0001));
    save(file_for("edits", original, "comp"), text(MARKED(0002)));
    int events = inotify_init1(IN_NONBLOCK);
    assert_true(inotify_add_watch(events, workspace_path("edits"), IN_OPEN) >= 0);
    fixture_open_watching(test);
    assert_int_equal(bind_marker(&test->stack, fixture_compute(test, original)), MARKER(2));
    fixture_close(test);
    unsigned count = 0;
    union {
        struct inotify_event event;
        char bytes[4096];
    } room;
    for (ssize_t size; (size = read(events, &room, sizeof room)) > 0;) {
        for (const char *at = room.bytes; at < room.bytes + size;) {
            const struct inotify_event *event = (const void *)at;
            count += !(event->mask & IN_ISDIR);
            at += sizeof *event + event->len;
        }
    }
    close(events);
    return count;
}

code padded_module(code small, size_t size, uint32_t number)
{
    static uint32_t words[1 << 16];
    size_t last = small.size / sizeof *words - 2; /* OpReturn and OpFunctionEnd */
    size_t count = size / sizeof *words;
    memcpy(words, small.bytes, small.size);
    words[2] = number; /* the generator's */
    for (size_t i = last; i < count - 2; i++)
        words[i] = 1 << SpvWordCountShift | SpvOpNop;
    memcpy(&words[count - 2], (const uint32_t *)small.bytes + last, 2 * sizeof *words);
    return (code){words, count * sizeof *words};
}

static size_t heap_in_use(void)
{
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

size_t scale_memory_kept(fixture *test, unsigned module_count, size_t module_size,
                         bool as_libraries)
{
    code small =
        compiled(MARKED_FRAGMENT("layout(location = 0) flat in uvec4 v[4];\n", "v[1].x", 0001),
                 "-fshader-stage=frag");
    save(file_for("edits", small, "skip"), text(""));
    use_overrides(false);
    fixture_open(test);
    VkShaderModule *modules = calloc(module_count, sizeof(VkShaderModule));
    assert_non_null(modules);
    size_t before = heap_in_use();
    for (unsigned i = 0; i < module_count; i++) {
        code module = padded_module(small, module_size, i + 1);
        if (as_libraries)
            fixture_graphics(test, (mock_graphics){.fragment = module, .is_library = true});
        else
            assert_int_equal(make_module(&test->stack, module, &modules[i]), VK_SUCCESS);
    }
    size_t kept = heap_in_use() - before;
    for (unsigned i = 0; i < module_count; i++)
        CALL(&test->stack, DestroyShaderModule, test->stack.device, modules[i], NULL);
    free(modules);
    fixture_close(test);
    return kept;
}
