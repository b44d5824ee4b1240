/* The public calls that compile. Every way that a compile can end comes back to this file. */
#include "api/pipeline.h"
#include "base/diagnostics.h"
#include "base/float_mode.h"

enum {
    FIRST_BLOCK_BYTES = 60 << 10,
    FIRST_SCRATCH_BYTES = 16 << 10,
};

#define FIXED_DIAGNOSTIC(digits, sentence)                                                        \
    {                                                                                             \
        .severity = SCL_SEVERITY_ERROR, .number = digits, .id = "SCL-" #digits, .name = "shader", \
        .message = sentence, .text = "shader: error: " sentence " [SCL-" #digits "]"              \
    }

static const scl_diagnostic out_of_memory = FIXED_DIAGNOSTIC(1001, "out of memory");
static const scl_diagnostic memory_limit =
    FIXED_DIAGNOSTIC(1002, "the shader needs too much memory (the limit is 512 MiB)");

static const scl_result no_result = {
    .status = SCL_STATUS_OUT_OF_MEMORY,
    .module.stage = SCL_STAGE_UNKNOWN,
    .last_diagnostic = &out_of_memory,
};

static scl_result *create_result(const scl_options *given)
{
    const scl_allocator *allocator = given ? &given->memory.allocator : NULL;
    scl_result *result = allocator_allocate(allocator, sizeof *result + FIRST_BLOCK_BYTES);
    if (!result)
        return (scl_result *)&no_result;
    *result = (scl_result){.ctx.name = "shader", .module.stage = SCL_STAGE_UNKNOWN};
    arena_init_in(&result->ctx.memory, allocator, result + 1, FIRST_BLOCK_BYTES);
    arena_init_beside(&result->ctx.scratch, &result->ctx.memory, FIRST_SCRATCH_BYTES);
    result->output.memory = result->ctx.carried_flags.memory = &result->ctx.memory;
    if (given)
        options_copy(&result->ctx.options, &given->settings);
    else
        options_init(&result->ctx.options);
    return result;
}

static bool has_failed(const scl_result *result)
{
    return result->ctx.error_count || result->last_diagnostic;
}

typedef void (*step)(scl_result *const *results, size_t count, const scl_source *source);

/* Returns why it was cut short, unless a diagnostic says so. */
static const scl_diagnostic *run_until(jmp_buf escape, step run, scl_result *const *results,
                                       size_t count, const scl_source *source)
{
    switch (setjmp(escape)) {
    case ESCAPE_NONE:
        run(results, count, source);
        return NULL;
    case ESCAPE_OUT_OF_MEMORY:
        return &out_of_memory;
    case ESCAPE_MEMORY_LIMIT:
        return &memory_limit;
    default:
        return NULL;
    }
}

/* Runs a step with every arena's escape leading here. */
static void guard(step run, scl_result *const *results, size_t count, const scl_source *source)
{
    jmp_buf escape;
    for (size_t i = 0; i < count; i++)
        results[i]->ctx.memory.escape = &escape;
    const scl_diagnostic *reason = run_until(escape, run, results, count, source);
    for (size_t i = 0; i < count; i++) {
        results[i]->ctx.memory.escape = NULL;
        if (reason)
            results[i]->last_diagnostic = reason;
    }
}

static void read_source(scl_result *const *results, size_t count, const scl_source *source)
{
    (void)count;
    context *ctx = &results[0]->ctx;
    ir_module_init(&results[0]->module, ctx);
    if (source->name)
        ctx->name = arena_string(&ctx->memory, source->name, strlen(source->name));
    pipeline_read(results[0], source->code, source->code ? source->size : 0);
}

static void explain_failure(scl_result *const *results, size_t count, const scl_source *source)
{
    (void)count;
    (void)source;
    pipeline_explain_failure(results[0]);
}

static void finish_program(scl_result *const *results, size_t count, const scl_source *source)
{
    (void)source;
    pipeline_finish(results, count);
}

static void finish_as_needed(scl_result *const *results, size_t count, const scl_source *source)
{
    (void)source;
    size_t together = pipeline_has_link_work(results, count) ? count : 1;
    for (size_t i = 0; i < count; i += together)
        pipeline_finish(&results[i], together);
}

static scl_status status_of(const scl_result *result)
{
    if (result->last_diagnostic == &out_of_memory)
        return SCL_STATUS_OUT_OF_MEMORY;
    FOR_EACH(diagnostic, &result->ctx.diagnostics) {
        if (diagnostic->number == DIAG_UNKNOWN_STAGE)
            return SCL_STATUS_UNKNOWN_STAGE;
    }
    return SCL_STATUS_INVALID_SHADER;
}

static bool all_succeeded(scl_result *const *results, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (has_failed(results[i]))
            return false;
    return true;
}

/* A stage is known for sure only once its text is read, so several objects of one are read again,
 * together. Their results become one. */
static void join_objects(const scl_source *sources, size_t count, scl_result **results)
{
    scl_stage stage = results[0]->module.stage;
    if (!pipeline_is_object_of(results[0], stage) || results[0]->other_owners)
        return;
    size_t objects = 0;
    for (size_t i = 0; i < count; i++) {
        if (results[i] == &no_result)
            return;
        objects += pipeline_is_object_of(results[i], stage);
    }
    if (objects < 2)
        return;
    scl_result_free(results[0]);
    results[0] = create_result(sources[0].options);
    if (results[0] == &no_result)
        return;
    results[0]->ctx.options.stage = stage;
    guard(pipeline_read_objects, results, count, sources);
    arena_free(&results[0]->ctx.scratch);
    for (size_t i = 1; i < count; i++) {
        if (pipeline_is_object_of(results[i], stage)) {
            scl_result_free(results[i]);
            results[i] = results[0];
            results[0]->other_owners++;
        }
    }
}

/* A game's shader is rarely in the cache, and a container is read by jumping about in it. */
static void prefetch_source(const scl_source *source)
{
    __builtin_prefetch(source->name);
    prefetch_start(source->code, source->code ? source->size : 0);
}

static bool compile_all(const scl_source *sources, size_t count, scl_result **results, step finish)
{
    float_mode callers_mode;
    float_mode_enter(&callers_mode);

    for (size_t i = 0; i < count; i++) {
        prefetch_source(&sources[i]);
        results[i] = create_result(sources[i].options);
        if (results[i] == &no_result)
            continue;
        guard(read_source, &results[i], 1, &sources[i]);
        arena_free(&results[i]->ctx.scratch);
        if (results[i]->ctx.error_count)
            guard(explain_failure, &results[i], 1, NULL);
    }
    for (size_t i = 0; i + 1 < count && finish == finish_program; i++)
        join_objects(sources + i, count - i, results + i);
    if (count && all_succeeded(results, count))
        guard(finish, results, count, NULL);
    bool succeeded = all_succeeded(results, count);
    for (size_t i = 0; i < count && !succeeded; i++)
        if (results[i] != &no_result)
            results[i]->status = status_of(results[i]);

    float_mode_leave(&callers_mode);
    return succeeded;
}

bool scl_link(const scl_source *sources, size_t count, scl_result **results)
{
    return compile_all(sources, count, results, finish_program);
}

bool scl_link_as_needed(const scl_source *sources, size_t count, scl_result **results)
{
    return compile_all(sources, count, results, finish_as_needed);
}

scl_result *scl_compile(const void *code, size_t size, const char *name,
                        const scl_options *given_options)
{
    scl_result *result = NULL;
    scl_link(&(scl_source){code, size, name, given_options}, 1, &result);
    return result;
}
