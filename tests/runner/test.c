/* Runs one file from start to end, and frees what it made however it ends. */
#include "test.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "descriptors.h"
#include "file.h"
#include "program.h"
#include "resources.h"

struct allocation {
    struct allocation *next;
    max_align_t data[];
};

void fail(struct test *test, const char *format, ...)
{
    char reason[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s:%u: %s\n", test->path, test->line, reason);
    for (uint32_t i = 0; test->gpu && i < test->gpu->message_count; i++)
        fprintf(stderr, "%s\n", test->gpu->messages[i].text);
    longjmp(test->end, OUTCOME_FAIL);
}

void skip(struct test *test, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(test->skip_reason, REASON_BYTES, format, arguments);
    va_end(arguments);
    longjmp(test->end, OUTCOME_SKIP);
}

void *allocate(struct test *test, size_t count, size_t size)
{
    if (size && count > INT32_MAX / size)
        fail(test, "%zu items of %zu bytes are too many", count, size);
    struct allocation *allocation = gpu_allocate(1, sizeof *allocation + count * size);
    allocation->next = test->allocations;
    test->allocations = allocation;
    return allocation->data;
}

char *print(struct test *test, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = allocate(test, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

bool close_bench(struct bench *bench)
{
    bench->gpu.validation_errors = 0;
    gpu_close(&bench->gpu);
    free(bench->device_flags);
    bench->device_flags = NULL;
    return bench->gpu.validation_errors == 0;
}

/* The layer reads its flags when an instance is made, so other flags need another instance. */
static void open_device(struct test *test, struct bench *bench)
{
    if (!bench->device_flags || strcmp(bench->device_flags, test->flags) != 0) {
        if (!close_bench(bench))
            fail(test, "an earlier file left objects on the device");
        setenv("LIVESHADER_OPTIONS", test->flags, 1);
        if (!gpu_open(&bench->gpu, bench->settings))
            fail(test, "cannot open a device");
        bench->device_flags = strdup(test->flags);
    }
    test->gpu = &bench->gpu;
    if (!gpu_has(test->gpu, "VK_NV_glsl_shader"))
        fail(test, "the layer is not loaded");
}

static void run_steps(struct test *test, struct bench *bench)
{
    read_test_file(test);
    test->flags =
        print(test, "%s%s %s", test->glsl_version ? "--dialect=opengl --depth-range=opengl " : "",
              test->options.text ? test->options.text : "", bench->extra_flags);
    open_device(test, bench);
    check_device_requirements(test);
    prepare_program(test);
    create_bindings(test);
    run_commands(test);
}

static enum outcome run_guarded(struct test *test, struct bench *bench)
{
    switch (setjmp(test->end)) {
    case 0:
        run_steps(test, bench);
        return OUTCOME_PASS;
    case OUTCOME_SKIP:
        return OUTCOME_SKIP;
    default:
        return OUTCOME_FAIL;
    }
}

enum outcome run_test(struct bench *bench, const char *path, char skip_reason[REASON_BYTES])
{
    struct test *test = gpu_allocate(1, sizeof *test);
    test->path = path;
    test->skip_reason = skip_reason;
    test->executes_nothing = bench->executes_nothing;
    bench->gpu.validation_errors = 0;
    enum outcome outcome = run_guarded(test, bench);
    if (test->gpu) {
        vkDestroyPipeline(test->gpu->device, test->pipeline, NULL);
        destroy_descriptors(test);
        destroy_resources(test);
        destroy_program(test);
        gpu_forget_messages(test->gpu);
        if (test->gpu->validation_errors)
            outcome = OUTCOME_FAIL;
    }
    while (test->allocations) {
        struct allocation *next = test->allocations->next;
        free(test->allocations);
        test->allocations = next;
    }
    free(test);
    return outcome;
}
