/* Translates the stages that are used together, and checks them against their pipeline. */
#include "program.h"

#include "base/clock.h"
#include "spirv_tools.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

bool program_take_code(program *whole, program_stage *stage, const void *code, size_t size)
{
    if (device_keeps_all_code(whole->device))
        stage->original = shader_intern(&whole->device->shaders, code, size);
    else if (is_spirv(code, size))
        return true;
    else
        stage->original = shader_create(whole->scratch, code, size);
    stage->source = stage->original;
    return stage->original != NULL;
}

static VkResult blame(program *whole, const program_stage *stage)
{
    if (!whole->blamed)
        whole->blamed = stage;
    return VK_ERROR_INVALID_SHADER_NV;
}

/* Running out of memory outranks a faulty shader. */
static VkResult worse(VkResult first, VkResult second)
{
    return first == VK_SUCCESS || second == VK_ERROR_OUT_OF_HOST_MEMORY ? second : first;
}

/* ---- Options -------------------------------------------------------------------------------- */

scl_options *derive_options(const layer_device *device, pool *scratch)
{
    return scl_options_derive(device->options,
                              &(scl_allocator){pool_source_allocate, pool_source_release, scratch});
}

static bool wants_dual_source(const program *whole, const program_stage *stage)
{
    return stage->stage == SCL_STAGE_FRAGMENT && whole->context.dual_source_blend &&
           stage->source->language != SCL_LANGUAGE_GLSL;
}

static bool wants_sample_count(const program *whole)
{
    const char *user_flags = whole->device->instance->settings.text[SETTING_OPTIONS];
    return whole->context.sample_count && !strstr(user_flags, "--sample-count=");
}

static scl_options *options_for(const program *whole, const program_stage *stage)
{
    scl_options *options = derive_options(whole->device, whole->scratch);
    if (!options)
        return NULL;
    scl_stage known =
        stage->source->stage == SCL_STAGE_UNKNOWN ? stage->stage : stage->source->stage;
    if (known != SCL_STAGE_UNKNOWN)
        scl_options_set_stage(options, known);
    char sample_count[32];
    snprintf(sample_count, sizeof sample_count, "--sample-count=%u", whole->context.sample_count);
    if ((wants_dual_source(whole, stage) && scl_options_parse(options, "--dual-source-blend")) ||
        (wants_sample_count(whole) && scl_options_parse(options, sample_count)) ||
        (stage->added_flags && scl_options_parse(options, stage->added_flags))) {
        scl_options_free(options);
        return NULL;
    }
    return options;
}

/* ---- Compiling ------------------------------------------------------------------------------ */

/* Returns whether there was an error. A sound stage of a failed link has none. */
static bool report_result(const program *whole, program_stage *stage)
{
    bool faulty = false;
    const scl_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = scl_result_diagnostic(stage->result, i)); i++) {
        bool is_error = diagnostic->severity == SCL_SEVERITY_ERROR;
        if (!is_error && stage->warned)
            continue;
        faulty |= is_error;
        report_diagnostic(&whole->to, diagnostic);
    }
    stage->warned = true;
    return faulty;
}

static VkResult take_result(program *whole, program_stage *stage, scl_result *result)
{
    if (stage->result)
        scl_result_free(stage->result);
    stage->result = result;
    stage->spirv = NULL;
    stage->needs = NULL;
    scl_status status = scl_result_status(result);
    if (status == SCL_STATUS_UNKNOWN_STAGE && whole->is_module)
        return VK_SUCCESS;
    if (status == SCL_STATUS_OUT_OF_MEMORY)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    if (report_result(whole, stage))
        return blame(whole, stage);
    if (status != SCL_STATUS_SUCCESS)
        return VK_ERROR_INVALID_SHADER_NV;

    size_t word_count = 0;
    stage->spirv = scl_result_spirv(result, &word_count);
    stage->spirv_size = word_count * sizeof(uint32_t);
    if (!stage->spirv) {
        report_fault(&whole->to, SCL_SEVERITY_ERROR, DIAG_BAD_OPTIONS, stage->source->name,
                     "the setting 'options' asks for something other than SPIR-V");
        return blame(whole, stage);
    }
    stage->entry = "main";
    stage->needs = needs_from_result(whole->scratch, result);
    return stage->needs ? VK_SUCCESS : VK_ERROR_OUT_OF_HOST_MEMORY;
}

static VkResult compile(program *whole, program_stage *stage)
{
    const shader *source = stage->source;
    if (whole->device->options_fault) {
        report_fault(&whole->to, SCL_SEVERITY_ERROR, DIAG_BAD_OPTIONS, source->name,
                     "in the setting 'options': %s", whole->device->options_fault);
        return blame(whole, stage);
    }
    uint64_t start = now_in_nanoseconds();
    scl_options *options = options_for(whole, stage);
    if (!options)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    scl_result *result = scl_compile(source->code, source->size, source->name, options);
    scl_options_free(options);
    stage->nanoseconds = now_in_nanoseconds() - start;
    return take_result(whole, stage, result);
}

static VkResult translate_stage(program *whole, program_stage *stage)
{
    if (!stage->source || stage->spirv || stage->source->language == SCL_LANGUAGE_SPIRV)
        return VK_SUCCESS;
    if (!stage->needs || wants_dual_source(whole, stage) ||
        (stage->needs->uses_sample_count && wants_sample_count(whole))) {
        VkResult result = compile(whole, stage);
        if (result != VK_SUCCESS)
            return result;
    }
    stage->entry = "main";
    if (!stage->needs || whole->is_module || stage->needs->stage == stage->stage)
        return VK_SUCCESS;
    report_fault(&whole->to, SCL_SEVERITY_ERROR, DIAG_WRONG_STAGE, stage->source->name,
                 "this is a %s shader, but it is given for the %s stage",
                 scl_stage_name(stage->needs->stage), scl_stage_name(stage->stage));
    return blame(whole, stage);
}

/* ---- Linking -------------------------------------------------------------------------------- */

static bool is_glsl(const program_stage *stage)
{
    return stage->source && stage->source->language == SCL_LANGUAGE_GLSL;
}

static VkResult link_sources(program *whole, const scl_source *sources, size_t count)
{
    if (count == 0)
        return VK_SUCCESS;
    scl_result **results = POOL_NEW(whole->scratch, scl_result *, count);
    if (!results)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    uint64_t start = now_in_nanoseconds();
    scl_link(sources, count, results);
    uint64_t elapsed = now_in_nanoseconds() - start;
    VkResult result = VK_SUCCESS;
    for (program_stage *stage = whole->stages; stage < whole->stages + whole->stage_count;
         stage++) {
        if (is_glsl(stage)) {
            stage->nanoseconds += elapsed / count;
            result = worse(result, take_result(whole, stage, *results++));
        }
    }
    return result;
}

static VkResult link_glsl(program *whole, size_t glsl_count)
{
    scl_source *sources = POOL_NEW(whole->scratch, scl_source, glsl_count);
    if (!sources)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    size_t count = 0;
    for (program_stage *stage = whole->stages; count < glsl_count; stage++) {
        if (!is_glsl(stage))
            continue;
        const shader *source = stage->source;
        sources[count] =
            (scl_source){source->code, source->size, source->name, options_for(whole, stage)};
        if (!sources[count].options)
            break;
        count++;
    }
    VkResult result =
        count == glsl_count ? link_sources(whole, sources, count) : VK_ERROR_OUT_OF_HOST_MEMORY;
    while (count)
        scl_options_free((scl_options *)sources[--count].options);
    return result;
}

static VkResult link_if_needed(program *whole)
{
    size_t glsl_count = 0;
    const program_stage *automatic = NULL;
    for (program_stage *stage = whole->stages; stage < whole->stages + whole->stage_count;
         stage++) {
        glsl_count += is_glsl(stage);
        if (is_glsl(stage) && stage->needs && stage->needs->needs_link)
            automatic = stage;
    }
    if (automatic && whole->context.partial) {
        reporter once = whole->to;
        once.once = automatic->source->entry.key;
        report_fault(
            &once, SCL_SEVERITY_WARNING, DIAG_CANNOT_LINK, automatic->source->name,
            "its automatic bindings or locations cannot be matched with stages that are created "
            "apart from it; give them with layout(), or create the stages together");
    }
    return automatic && glsl_count > 1 ? link_glsl(whole, glsl_count) : VK_SUCCESS;
}

/* ---- The whole ------------------------------------------------------------------------------ */

static void validate(const program *whole, const program_stage *stage)
{
    companion_output finding;
    if (spirv_tools_run(&whole->to, COMPANION_VALIDATE_SCALAR, stage->spirv, stage->spirv_size,
                        &finding) == TOOL_REFUSED)
        report_fault(&whole->to, SCL_SEVERITY_WARNING, DIAG_INVALID_RESULT, stage->source->name,
                     "SPIRV-Tools refuses the translation: %s", finding.bytes);
    free(finding.bytes);
}

void program_announce(const program *whole)
{
    for (uint32_t i = 0; i < whole->stage_count; i++) {
        const program_stage *stage = &whole->stages[i];
        if (!stage->result || !stage->needs)
            continue;
        if (device_setting(whole->device, SETTING_LOG))
            fprintf(stderr,
                    "liveshader: %016" PRIx64 " %s %s: %zu bytes to %zu bytes of SPIR-V in %" PRIu64
                    " us\n",
                    stage->original->entry.key, language_name(stage->source->language),
                    scl_stage_name(stage->needs->stage), stage->source->size, stage->spirv_size,
                    (stage->nanoseconds + 500) / 1000);
        if (device_setting(whole->device, SETTING_VALIDATE))
            validate(whole, stage);
    }
}

VkResult program_translate(program *whole)
{
    VkResult result = VK_SUCCESS;
    whole->blamed = NULL;
    for (uint32_t i = 0; i < whole->stage_count; i++)
        result = worse(result, translate_stage(whole, &whole->stages[i]));
    if (result == VK_SUCCESS)
        result = link_if_needed(whole);
    if (result != VK_SUCCESS)
        return result;
    for (uint32_t i = 0; i < whole->stage_count; i++) {
        const program_stage *stage = &whole->stages[i];
        if (stage->needs && !needs_are_met(stage->needs, whole->device, whole->context.layout,
                                           &whole->to, stage->source->name))
            result = blame(whole, stage);
    }
    if (result == VK_SUCCESS && !whole->trial)
        program_announce(whole);
    return result;
}

void program_release(program *whole)
{
    for (uint32_t i = 0; i < whole->stage_count; i++) {
        program_stage *stage = &whole->stages[i];
        if (stage->result)
            scl_result_free(stage->result);
        if (stage->carrier)
            destroy_below(whole->device, OBJECT_MODULE, HANDLE_BITS(stage->carrier),
                          allocator_below(whole->device, NULL));
        stage->result = NULL;
        stage->spirv = NULL;
        stage->carrier = VK_NULL_HANDLE;
    }
}
