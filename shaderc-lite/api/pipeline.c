/* What happens to a shader, in order. */
#include "api/pipeline.h"

#include "api/input.h"
#include "base/diagnostics.h"
#include "base/limits.h"
#include "base/stage.h"
#include "dxbc/dxbc.h"
#include "glsl/glsl.h"
#include "glsl/preprocessor/preprocessor.h"
#include "ir/float_modes.h"
#include "ir/print.h"
#include "ir/tessellator.h"
#include "ir/validate.h"
#include "passes/passes.h"
#include "reflect/reflect.h"
#include "spirv/spirv.h"

#ifdef NDEBUG
enum {
    ALWAYS_VALIDATES = false
};
#else
enum {
    ALWAYS_VALIDATES = true
};
#endif

static void finish_output(scl_result *result)
{
    text_string(&result->output);
    result->has_output = true;
}

static void translate_glsl(scl_result *result, const glsl_object *objects, size_t count)
{
    context *ctx = &result->ctx;
    glsl_translate(ctx, objects, count, &result->module);
    if (ctx->options.direct3d_floats && !ctx->error_count)
        ir_set_direct3d_float_modes(&result->module, ir_has_doubles(&result->module));
    if (ctx->options.sets_tessellator)
        ir_set_tessellator(&result->module, ctx->options.tessellator);
}

static void read_glsl(scl_result *result, const input *in)
{
    context *ctx = &result->ctx;
    if (ctx->options.mode == MODE_DISASSEMBLE || ctx->options.mode == MODE_ASSEMBLE)
        diag_fatal(ctx, DIAG_WRONG_MODE, 0,
                   "this is neither DXBC nor a listing of it, which would start with a profile "
                   "such as ps_5_0");
    if (in->stage != SCL_STAGE_UNKNOWN)
        ctx->options.stage = in->stage;
    if (ctx->options.stage == SCL_STAGE_UNKNOWN)
        ctx->options.stage = stage_from_file_name(ctx->name);
    if (ctx->options.mode == MODE_PREPROCESS) {
        glsl_preprocess_to_text(ctx, in->bytes, in->size, &result->output);
        finish_output(result);
    } else {
        translate_glsl(result, &(glsl_object){ctx->name, in->bytes, in->size, NULL}, 1);
    }
}

static void read_dxbc(scl_result *result, const input *in)
{
    context *ctx = &result->ctx;
    if (ctx->options.mode == MODE_PREPROCESS)
        diag_fatal(ctx, DIAG_WRONG_MODE, 0, "this is DXBC, which has no preprocessor");
    if (ctx->options.mode == MODE_ASSEMBLE && in->language == SCL_LANGUAGE_DXBC)
        diag_fatal(ctx, DIAG_WRONG_MODE, 0, "this is DXBC already, not a listing");

    text_buffer assembled = {.memory = &ctx->memory};
    if (in->language == SCL_LANGUAGE_DXBC_LISTING)
        dxbc_assemble(ctx, in->bytes, in->size, &assembled);
    if (ctx->error_count)
        return;
    const char *code = assembled.bytes.count ? assembled.bytes.items : in->bytes;
    size_t size = assembled.bytes.count ? assembled.bytes.count : in->size;
    if (ctx->options.mode == MODE_ASSEMBLE) {
        result->output = assembled;
        finish_output(result);
    } else if (ctx->options.mode == MODE_DISASSEMBLE) {
        dxbc_disassemble(ctx, code, size, &result->output);
        finish_output(result);
    } else {
        dxbc_translate(ctx, code, size, &result->module);
    }
}

static _Noreturn void refuse_foreign(context *ctx, const char *what)
{
    diag_fatal(ctx, DIAG_FOREIGN_INPUT, 0,
               "only GLSL and DXBC (shader models 4.0 to 5.1) can be translated, and this is %s",
               what);
}

void pipeline_read(scl_result *result, const void *code, size_t size)
{
    context *ctx = &result->ctx;
    if (size > LIMIT_INPUT_BYTES)
        diag_limit(ctx, 0, "bytes", LIMIT_INPUT_BYTES);
    input in = input_identify(&ctx->memory, code, size);
    result->language = in.language;
    if (in.has_header && in.stage == SCL_STAGE_UNKNOWN)
        diag_fatal(ctx, DIAG_BAD_HEADER, 0,
                   "the third word of the header must be one bit of VkShaderStageFlagBits");
    if (in.language == SCL_LANGUAGE_GLSL)
        result->glsl_text = in.bytes;
    if (in.foreign)
        refuse_foreign(ctx, in.foreign);
    if (in.size == 0)
        diag_fatal(ctx, DIAG_EMPTY_INPUT, 0, "the shader is empty");

    if (in.language == SCL_LANGUAGE_GLSL)
        read_glsl(result, &in);
    else
        read_dxbc(result, &in);
}

bool pipeline_is_object_of(const scl_result *result, scl_stage stage)
{
    return result->language == SCL_LANGUAGE_GLSL && result->module.stage == stage &&
           stage != SCL_STAGE_UNKNOWN && stage < SCL_STAGE_RAY_GENERATION;
}

void pipeline_read_objects(scl_result *const *results, size_t count, const scl_source *sources)
{
    scl_result *joined = results[0];
    context *ctx = &joined->ctx;
    VECTOR(glsl_object) objects = {0};
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        if (i != 0 && !pipeline_is_object_of(results[i], ctx->options.stage))
            continue;
        if ((total += sources[i].size) > LIMIT_INPUT_BYTES)
            diag_limit(ctx, 0, "bytes in one stage", LIMIT_INPUT_BYTES);
        input in = input_identify(&ctx->memory, sources[i].code, sources[i].size);
        const char *name =
            sources[i].name ? arena_string(&ctx->memory, sources[i].name, strlen(sources[i].name))
                            : "shader";
        if (i == 0)
            ctx->name = name;
        VECTOR_PUSH(&ctx->memory, &objects,
                    (glsl_object){name, in.bytes, in.size,
                                  sources[i].options ? &sources[i].options->settings : NULL});
    }
    joined->language = SCL_LANGUAGE_GLSL;
    ir_module_init(&joined->module, ctx);
    translate_glsl(joined, objects.items, objects.count);
}

void pipeline_explain_failure(scl_result *result)
{
    const char *what = result->glsl_text ? input_other_language(result->glsl_text) : NULL;
    if (!what)
        return;
    result->language = SCL_LANGUAGE_UNKNOWN;
    result->ctx.diagnostics.count = 0;
    result->ctx.error_count = 0;
    refuse_foreign(&result->ctx, what);
}

/* Prints and checks the IR, as the options ask. */
static void after_pass(scl_result *result, const char *pass, bool is_last)
{
    const options *settings = &result->ctx.options;
    bool is_asked_for = settings->print_after ? strcmp(settings->print_after, pass) == 0 : is_last;
    if (settings->mode == MODE_PRINT_IR && is_asked_for) {
        ir_print(&result->module, strcmp(pass, "front-end") != 0, &result->output);
        finish_output(result);
    }
    if ((ALWAYS_VALIDATES || settings->validate_ir) && settings->mode != MODE_PRINT_IR)
        ir_validate(&result->module, pass);
}

static void run_passes(scl_result *const *results, ir_module *const *stages, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        after_pass(results[i], "front-end", false);
        pass_give_point_size(stages[i]);
        pass_mark_live(stages[i]);
        after_pass(results[i], "dead-code", false);
        if (results[i]->ctx.options.optimize && !results[i]->ctx.options.debug_info)
            pass_merge_arrays(stages[i]);
        after_pass(results[i], "merge-arrays", false);
    }
    /* DXBC's registers have given everything its place. */
    if (count > 1 || stages[0]->glsl_version) {
        pass_assign_bindings(stages, count);
        pass_share_default_block(stages, count);
        pass_assign_locations(stages, count);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!results[i]->ctx.options.fit)
            pass_move_locations(stages[i]);
        else if (!results[i]->ctx.error_count)
            pass_fit(stages[i]);
        pass_check_device_limits(stages[i]);
        after_pass(results[i], "interface", true);
    }
}

static void write_output(scl_result *result)
{
    const options *settings = &result->ctx.options;
    if (settings->reflect || settings->mode == MODE_REFLECT)
        result->reflection = reflect_module(&result->module);
    if (settings->mode == MODE_REFLECT) {
        reflect_write_json(&result->ctx, result->reflection, result->language, result->module.stage,
                           &result->output);
        finish_output(result);
    } else if (settings->mode == MODE_SPIRV) {
        result->words = spirv_write(&result->module, &result->word_count);
    }
}

/* Task and mesh shaders take the place of the stages before the fragment shader. */
static int running_order(scl_stage stage)
{
    return stage == SCL_STAGE_FRAGMENT ? SCL_STAGE_MESH * 2 + 1 : (int)stage * 2;
}

/* Sorts the results that have IR. Ray tracing alone may have a stage many times. */
static uint32_t sort_stages(scl_result *const *results, size_t count, scl_result **sorted)
{
    if (count == 1)
        return (sorted[0] = results[0])->module.entry_point != IR_NONE;
    uint32_t filled = 0;
    for (int order = 0; order < 2 * STAGE_COUNT; order++) {
        uint32_t first = filled;
        for (size_t i = 0; i < count; i++) {
            scl_stage stage = results[i]->module.stage;
            if (!results[i]->module.entry_point || running_order(stage) != order ||
                (filled > first && sorted[first] == results[i]))
                continue;
            if (filled > first && stage < SCL_STAGE_RAY_GENERATION) {
                diag_error(&results[i]->ctx, DIAG_LINK_DUPLICATE_STAGE, 0,
                           "the program already has a %s shader, '%s'", scl_stage_name(stage),
                           sorted[first]->ctx.name);
                return 0;
            }
            sorted[filled++] = results[i];
        }
    }
    return filled;
}

bool pipeline_has_link_work(scl_result *const *results, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        ir_module *module = &results[i]->module;
        if (module->entry_point &&
            (pass_may_choose_bindings(module) || pass_chooses_locations(module)))
            return true;
    }
    return false;
}

void pipeline_finish(scl_result *const *results, size_t count)
{
    arena *memory = &results[0]->ctx.memory;
    scl_result **sorted = ARENA_RAW_ARRAY(memory, scl_result *, count);
    ir_module **stages = ARENA_RAW_ARRAY(memory, ir_module *, count);
    uint32_t stage_count = sort_stages(results, count, sorted);
    for (uint32_t i = 0; i < stage_count; i++)
        stages[i] = &sorted[i]->module;
    if (stage_count)
        run_passes(sorted, stages, stage_count);
    for (uint32_t i = 0; i < stage_count; i++)
        if (sorted[i]->ctx.error_count)
            return;
    for (uint32_t i = 0; i < stage_count; i++)
        write_output(sorted[i]);
}
