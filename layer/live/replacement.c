/* Turns one stage's request into that of what replaces it. */
#include "replacement.h"

#include "base/spirv_module.h"
#include "notes.h"
#include "shaders.h"
#include "stand_in.h"
#include "translate/device_limits.h"
#include "translate/spirv_tools.h"

#include <stdlib.h>

/* ---- SPIR-V --------------------------------------------------------------------------------- */

/* The validator's complaint in memory from malloc, or NULL. */
static char *find_invalidity(const reporter *to, const shader *code)
{
    companion_output output;
    if (spirv_tools_run(to, COMPANION_VALIDATE_SCALAR, code->code, code->size, &output) ==
            TOOL_REFUSED &&
        output.bytes[0])
        return output.bytes;
    free(output.bytes);
    return NULL;
}

/* An edit renumbers the ids, and the lines after the first quote the module. */
static bool is_same_complaint(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "0123456789");
        b += strspn(b, "0123456789");
        if (*a != *b || !*a || *a == '\n')
            return *a == *b;
    }
}

/* "" if it has no fault that its original lacks. Many pipelines may ask. */
static const char *invalidity_of(const replacement_request *request)
{
    const char *known = atomic_load(&request->chosen->invalidity);
    if (known)
        return known;
    const shader *original = request->original->code;
    char *own = find_invalidity(request->to, request->chosen->code);
    char *inherited = own && original->language == SCL_LANGUAGE_SPIRV
                          ? find_invalidity(request->to, original)
                          : NULL;
    const char *verdict = own && !(inherited && is_same_complaint(own, inherited)) ? own : "";
    if (atomic_compare_exchange_strong(&request->chosen->invalidity, &known, verdict))
        known = verdict;
    if (known != own)
        free(own);
    free(inherited);
    return known;
}

static uint32_t minor_version_of(const shader *code)
{
    return code->language == SCL_LANGUAGE_SPIRV ? ((const uint32_t *)code->code)[1] >> 8 & 0xff : 0;
}

/* Drivers crash on faulty SPIR-V, and an edited file is often that. */
static bool take_spirv(const replacement_request *request, const suspect *about,
                       stage_request *replaced)
{
    const layer_device *device = request->state->device;
    const shader *code = replaced->code;
    spirv_module in = spirv_open(code->code, code->size);
    const char *invalidity = invalidity_of(request);
    const shader_interface *found = interface_from_spirv(
        about->found->memory, code->code, code->size, replaced->stage, replaced->entry);
    uint32_t minor = minor_version_of(code);
    if (!found)
        return false;
    if (invalidity[0] || code->size % sizeof(uint32_t) || !spirv_is_whole(&in)) {
        FOUND_ERROR(about, DIAG_OVERRIDE_INVALID, 0, "%s",
                    invalidity[0] ? invalidity : "the module is cut short or damaged");
    } else if (!found->entry) {
        FOUND_ERROR(about, DIAG_WRONG_STAGE, 0, "it has no entry point for the %s stage",
                    scl_stage_name(replaced->stage));
    } else if (minor > device->spirv_minor && minor > minor_version_of(request->original->code)) {
        FOUND_ERROR(about, DIAG_OVERRIDE_INVALID, 0,
                    "it is SPIR-V 1.%u, but the program's version of Vulkan takes at most 1.%u",
                    minor, device->spirv_minor);
    } else {
        limits_check(about, found, &device->limits);
        replaced->earlier =
            (translation){.spirv = code->code, .size = code->size, .interface = found};
        return true;
    }
    return false;
}

/* ---- What we compile ------------------------------------------------------------------------ */

typedef struct adjustment {
    const scl_result *original; /* whose flags still apply, or NULL */
    const scl_fit *fit;
    mod_includer includer; /* with no override, the user's folders serve */
    bool ignores_limits;
} adjustment;

static bool adjust(const void *user, scl_options *options)
{
    const adjustment *wanted = user;
    if (wanted->ignores_limits)
        scl_options_clear_limits(options);
    if (wanted->includer.compiled)
        scl_options_set_include_callback(options, mod_include, (void *)&wanted->includer);
    scl_options_set_fit(options, wanted->fit);
    return !wanted->original || scl_options_inherit(options, wanted->original);
}

static const scl_fit *fit_to_runtime(const replacement_request *request, const shader *bytecode,
                                     const suspect *about)
{
    const runtime_origin *origin = request->use->shader->origin;
    const shader *module = request->original->code;
    uint8_t supplied[RUNTIME_LOCATIONS] = {0};
    for (uint32_t i = 0; request->supplier && i < 4 * RUNTIME_LOCATIONS; i++)
        if (varying_at(request->supplier->outputs, i / 4, i % 4).kind)
            supplied[i / 4] |= (uint8_t)(1U << i % 4);
    fit_outcome outcome =
        runtime_fit(about->found->memory, &(fit_request){
                                              .words = (const uint32_t *)module->code,
                                              .word_count = module->size / sizeof(uint32_t),
                                              .origin = origin,
                                              .stage = request->use->stage,
                                              .entry = request->use->entry,
                                              .source = bytecode ? bytecode->code : NULL,
                                              .source_size = bytecode ? bytecode->size : 0,
                                              .compiles_source = !request->chosen,
                                              .supplied = request->supplier ? supplied : NULL,
                                          });
    if (outcome.fit)
        return outcome.fit;
    findings_add(
        about, SCL_SEVERITY_WARNING, DIAG_CANNOT_FIT, 0, "%s's own shader is kept, because %s%s",
        runtime_name(origin->runtime), outcome.refusal,
        outcome.needs_source ? "; set DXVK_SHADER_DUMP_PATH, as 'liveshader --edit' and '--dxvk' do"
                             : "");
    return NULL;
}

/* GLSL under a source hash has the default bindings, which the DXBC's own trailer may have moved.
 */
static bool fit_to_trailer(const suspect *about, stage_request *replaced, adjustment *wanted)
{
    fit_outcome outcome = runtime_fit_to_translation(about->found->memory, wanted->original);
    if (!outcome.fit)
        findings_add(about, SCL_SEVERITY_WARNING, DIAG_CANNOT_FIT, 0,
                     "the program's own shader is kept, because %s", outcome.refusal);
    wanted->fit = outcome.fit;
    return replaced->is_fitted = outcome.fit != NULL;
}

static bool take_code(const replacement_request *request, const suspect *about,
                      stage_request *replaced, adjustment *wanted)
{
    const known_shader *known = request->use->shader;
    override *chosen = request->chosen;
    bool is_in_games_terms = !chosen || chosen->hash != known->entry.key;
    const shader *bytecode =
        is_in_games_terms && known->origin
            ? shader_bytecode(known, request->original->code, about->found->memory)
            : NULL;
    if (chosen && bytecode)
        note_source(request->state, chosen, known, bytecode);
    if (chosen && chosen->form != OVERRIDE_CODE) {
        replaced->code = stand_in_for(chosen, replaced->stage, request->before->interface, about);
        return replaced->code != NULL;
    }
    replaced->code = chosen ? chosen->code : bytecode;
    if (!replaced->code) {
        /* One warning serves for all the game's shaders. */
        findings_add(&(suspect){about->found, about->stage, "liveshader"}, SCL_SEVERITY_WARNING,
                     DIAG_CANNOT_FIT, 0,
                     "DXVK's own shaders are kept where the game's are not in "
                     "DXVK_SHADER_DUMP_PATH, which 'liveshader --dxvk' sets");
        return false;
    }
    if (chosen && chosen->where.kind == PLACE_MOD)
        wanted->includer = (mod_includer){chosen, about->found->memory};
    bool is_spirv_file = replaced->code->language == SCL_LANGUAGE_SPIRV;
    if (!is_in_games_terms || !known->origin) {
        wanted->original = request->before->result;
        if (is_in_games_terms && wanted->original &&
            replaced->code->language == SCL_LANGUAGE_GLSL &&
            scl_result_language(wanted->original) == SCL_LANGUAGE_DXBC)
            return fit_to_trailer(about, replaced, wanted);
        return !is_spirv_file || take_spirv(request, about, replaced);
    }
    if (is_spirv_file) {
        FOUND_ERROR(about, DIAG_OVERRIDE_INVALID, 0,
                    "SPIR-V cannot be fitted to %s's modules; name it by a module hash, or write "
                    "it in GLSL",
                    runtime_name(known->origin->runtime));
        return false;
    }
    wanted->fit = fit_to_runtime(request, bytecode, about);
    return replaced->is_fitted = wanted->fit != NULL;
}

bool replacement_make(const replacement_request *request, const suspect *about,
                      stage_request *replaced)
{
    if (request->chosen && request->chosen->faults.first) {
        for (const finding *each = request->chosen->faults.first; each; each = each->next)
            findings_take(about, &each->said);
        return false;
    }
    adjustment *wanted = POOL_NEW(about->found->memory, adjustment, 1);
    if (!wanted)
        return false;
    wanted->ignores_limits = request->ignores_limits;
    const stage_request *original = request->original;
    *replaced = (stage_request){.stage = original->stage,
                                .entry = original->entry,
                                .mapping = original->mapping,
                                .adjust = adjust,
                                .user = wanted};
    return take_code(request, about, replaced, wanted);
}
