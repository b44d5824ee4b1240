/* The fuzz targets. Their rule: no crash, no hang, no leak, and whatever is accepted is valid. */
#include "targets.h"

#include "base/table.h"
#include "samples.h"
#include "state/settings.h"
#include "validate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    INTERNAL_FAULT = 1004,
    MOST_STAGES = 6,
};

static size_t module_count;

size_t fuzz_module_count(void)
{
    return module_count;
}

void fuzz_count_module(void)
{
    module_count++;
}

static const char *keep(const char *what, const char *detail)
{
    static char finding[1024];
    snprintf(finding, sizeof finding, "%s: %s", what, detail);
    return finding;
}

static bool supply_header(void *user, const char *path, bool angled, const char *includer,
                          scl_include *found)
{
    (void)user, (void)includer;
    static const char text[] = "#pragma once\n#define SQUARE(x) ((x) * (x))\n";
    *found = (scl_include){path, text, sizeof text - 1};
    return !angled;
}

bool fuzz_has_control_character(const char *text)
{
    for (; *text; text++)
        if ((unsigned char)*text < ' ' && *text != '\n')
            return true;
    return false;
}

/* `has_error` is set if there is one, and otherwise left as it is. */
static const char *check_diagnostics(const scl_result *result, bool *has_error)
{
    const scl_diagnostic *each = NULL;
    for (size_t i = 0; (each = scl_result_diagnostic(result, i)); i++) {
        if (each->number == INTERNAL_FAULT)
            return keep("faulty IR", each->message);
        if (fuzz_has_control_character(each->text))
            return keep("a control character in a message", each->id);
        *has_error |= each->severity == SCL_SEVERITY_ERROR;
    }
    return NULL;
}

static const char *check_module(const scl_result *result, const char *data, size_t size)
{
    size_t count = 0;
    const uint32_t *words = scl_result_spirv(result, &count);
    /* With GL_EXT_spirv_intrinsics, the shader answers for the SPIR-V that it spells. */
    if (!words || memmem(data, size, "spirv_intrinsics", 16))
        return NULL;
    module_count++;
    const char *complaint = validate_spirv(words, count, memmem(data, size, "scalar", 6) != NULL);
    return complaint ? keep("invalid SPIR-V", complaint) : NULL;
}

/* Of results that succeed or fail together. */
static const char *check_results(scl_result *const *results, size_t count, const char *data,
                                 size_t size)
{
    const char *finding = NULL;
    bool has_error = false;
    for (size_t i = 0; i < count && !finding; i++)
        finding = check_diagnostics(results[i], &has_error);
    for (size_t i = 0; i < count && !finding; i++) {
        bool has_failed = scl_result_status(results[i]) != SCL_STATUS_SUCCESS;
        finding = has_error == has_failed ? check_module(results[i], data, size)
                                          : "the status and the diagnostics disagree";
    }
    return finding;
}

static scl_options *options_for(const char *flags)
{
    scl_options *options = options_from(flags, NULL);
    scl_options_set_include_callback(options, supply_header, NULL);
    scl_options_set_reflection(options, true);
    return options;
}

/* `output` may be NULL; otherwise it gets what the mode wrote, if anything. */
static const char *compile(const char *data, size_t size, scl_options *options, sample *output)
{
    scl_result *result = scl_compile(data, size, "input.frag", options);
    const char *finding = check_results(&result, 1, data, size);
    const char *text = output ? scl_result_output(result, &output->size) : NULL;
    if (text)
        output->code = memcpy(checked(malloc(output->size + 1)), text, output->size + 1);
    scl_result_free(result);
    scl_options_free(options);
    return finding;
}

/* The size picks among flags, so that an input alone is enough to repeat a finding. */
static const char *other_flags(size_t size)
{
    static const char *const flags[] = {
        "--validate-ir -O0 -g",
        "--validate-ir --target-env=vulkan1.3 -fvk-invert-y",
        "--validate-ir --dialect=opengl --depth-range=opengl --window-origin=lower-left",
        "--validate-ir --dialect=vulkan --target-env=vulkan1.1 --texel-buffers --texel-counters",
    };
    return flags[size / 4 % COUNT_OF(flags)];
}

static const char *translate(const char *data, size_t size)
{
    const char *finding = compile(data, size, options_for("--validate-ir"), NULL);
    return finding ? finding : compile(data, size, options_for(other_flags(size)), NULL);
}

/* What a shader says must stay text in what describes it. */
static const char *describe(const char *data, size_t size)
{
    sample text = {0};
    const char *finding =
        compile(data, size, options_for(size / 16 % 2 ? "--reflect" : "--print-ir"), &text);
    if (!finding && text.code && fuzz_has_control_character(text.code))
        finding = "a control character in the reflection or the IR";
    free(text.code);
    return finding;
}

static const char *run_shader(const char *data, size_t size, const char *text_mode)
{
    const char *finding = translate(data, size);
    if (!finding)
        finding = describe(data, size);
    return finding ? finding : compile(data, size, options_for(text_mode), NULL);
}

static const char *run_glsl(const char *data, size_t size)
{
    return run_shader(data, size, "-E");
}

static const char *run_dxbc(const char *data, size_t size)
{
    return run_shader(data, size, "--disassemble");
}

static const char *link_stages(const char *data, size_t size, const char *flags)
{
    scl_options *options = options_for(flags);
    scl_source sources[MOST_STAGES];
    size_t count = 0;
    for (const char *at = data, *end = data + size; at && count < MOST_STAGES;) {
        const char *next = memmem(at, (size_t)(end - at), STAGE_SEPARATOR, strlen(STAGE_SEPARATOR));
        sources[count++] = (scl_source){at, (size_t)((next ? next : end) - at), "input", options};
        at = next ? next + strlen(STAGE_SEPARATOR) : NULL;
    }
    scl_result *results[MOST_STAGES];
    scl_link(sources, count, results);
    const char *finding = check_results(results, count, data, size);
    for (size_t i = 0; i < count; i++)
        scl_result_free(results[i]);
    scl_options_free(options);
    return finding;
}

static const char *run_link(const char *data, size_t size)
{
    const char *finding = link_stages(data, size, "--validate-ir");
    return finding ? finding : link_stages(data, size, other_flags(size));
}

/* A container that we made must come back from its listing unchanged. */
static const char *check_round_trip(const sample *container)
{
    sample listing = {.name = (char *)"listing"};
    const char *finding =
        compile(container->code, container->size, options_for("--disassemble"), &listing);
    if (!finding && listing.code &&
        (!sample_assemble(&listing) || listing.size != container->size ||
         memcmp(listing.code, container->code, listing.size) != 0))
        finding = "a container does not come back from its listing";
    free(listing.code);
    return finding;
}

static const char *run_assembler(const char *data, size_t size)
{
    sample container = {0};
    const char *finding = compile(data, size, options_for("--assemble"), &container);
    if (!finding && container.code)
        finding = translate(container.code, container.size);
    if (!finding && container.code)
        finding = check_round_trip(&container);
    free(container.code);
    return finding;
}

/* Flags that parse are tried on a shader, which the input's size picks. */
static const char *run_options(const char *data, size_t size)
{
    static sample_list shaders;
    if (shaders.count == 0) {
        samples_add(&shaders, TESTS_DIR "/robustness/seeds/assembler");
        samples_add(&shaders, TESTS_DIR "/robustness/seeds/glsl");
    }
    char *flags = checked(strndup(data, size));
    scl_options *options = options_for("--validate-ir");
    const char *fault = scl_options_parse(options, flags);
    free(flags);
    if (fault) {
        scl_options_free(options);
        return NULL;
    }
    const sample *shader = &shaders.items[size % shaders.count];
    const char *finding = compile(shader->code, shader->size, options, NULL);
    if (finding)
        fprintf(stderr, "with %s\n", shader->name);
    return finding;
}

imitation fuzz_imitate(const char *data, size_t size)
{
    const char *text = memchr(data, '\n', size);
    if (!text)
        return (imitation){0};
    char *name = checked(strndup(data, (size_t)(text - data)));
    imitation module = imitate(name, text, size - (size_t)(text - data));
    free(name);
    return module;
}

const char *fuzz_check_fit(fit_outcome outcome)
{
    if (!outcome.fit == !outcome.refusal)
        return "a fit and a refusal, or neither";
    return outcome.refusal && fuzz_has_control_character(outcome.refusal)
               ? "a control character in a refusal"
               : NULL;
}

/* The bits of `choice` say whether -O0 is given, and whether the shader is an override or the
 * module's own source. */
static const char *fit_to(const imitation *module, const char *shader, size_t size, uint32_t choice)
{
    runtime_origin origin;
    if (!runtime_identify(module->words, module->count, &origin))
        return NULL;
    pool memory = pool_make(NULL, VK_SYSTEM_ALLOCATION_SCOPE_COMMAND);
    fit_outcome outcome = runtime_fit(
        &memory, &(fit_request){module->words, module->count, &origin, origin.stage, "main",
                                module->source, module->source_size, choice / 2 % 2, NULL});
    const char *finding = fuzz_check_fit(outcome);
    if (outcome.fit) {
        scl_options *options = options_for(choice % 2 ? "--validate-ir --target-env=vulkan1.3"
                                                      : "--validate-ir --target-env=vulkan1.3 -O0");
        scl_options_set_stage(options, origin.stage);
        scl_options_set_fit(options, outcome.fit);
        scl_result *result = scl_compile(shader, size, "input", options);
        bool has_error = false;
        /* What is fitted to a faulty module may share its faults. */
        finding = module->is_damaged ? check_diagnostics(result, &has_error)
                                     : check_results(&result, 1, shader, size);
        scl_result_free(result);
        scl_options_free(options);
    }
    pool_release(&memory);
    return finding;
}

/* The input is a runtime's module, as fuzz_imitate takes it, then the separator and a shader to
 * fit to it. It is fitted with and without -O0, and then to a damaged copy. */
static const char *run_fit(const char *data, size_t size)
{
    const char *shader = memmem(data, size, STAGE_SEPARATOR, strlen(STAGE_SEPARATOR));
    if (!shader)
        return NULL;
    uint32_t seed = (uint32_t)hash_bytes(data, size, 0);
    imitation module = fuzz_imitate(data, (size_t)(shader - data));
    const char *finding = NULL;
    for (unsigned round = 0; module.count && !finding && round < 3; round++) {
        imitation copy = imitation_damage(&module, seed, round < 2 ? 0 : 1 + seed % 3);
        finding = fit_to(&copy, shader, size - (size_t)(shader - data), seed + round);
        imitation_free(&copy);
    }
    imitation_free(&module);
    return finding;
}

static void ignore_complaint(void *user, const char *complaint)
{
    *(size_t *)user += strlen(complaint);
}

static const char *run_settings(const char *data, size_t size)
{
    size_t length = 0;
    pool memory = pool_make(NULL, VK_SYSTEM_ALLOCATION_SCOPE_INSTANCE);
    settings values = {.complain = ignore_complaint, .user = &length};
    for (size_t i = 0; i < SETTING_COUNT; i++)
        values.text[i] = "";
    bool has_memory = settings_parse(&values, &memory, data, size);
    /* Reading every string lets the sanitizer see one that dangles. */
    for (size_t i = 0; i < SETTING_COUNT; i++)
        length += strlen(values.text[i]);
    pool_release(&memory);
    return has_memory ? NULL : "the settings ran out of memory";
}

const fuzz_target *fuzz_find_target(const char *name)
{
    static const fuzz_target targets[] = {
        {"glsl", run_glsl, FORM_TEXT, 1},
        {"dxbc", run_dxbc, FORM_CONTAINER, 1},
        {"assembler", run_assembler, FORM_TEXT, 1},
        {"options", run_options, FORM_TEXT, 0},
        {"settings", run_settings, FORM_TEXT, 0},
        {"flags", fuzz_flags, FORM_TEXT, 0},
        {"link", run_link, FORM_TEXT, 1},
        {"fit", run_fit, FORM_TEXT, 2},
        {"spirv", fuzz_spirv, FORM_MODULE, 0},
        {"mods", fuzz_mods, FORM_TEXT, 0},
#ifdef HAVE_PAGE
        {"requests", fuzz_page_requests, FORM_TEXT, 0},
#endif
    };
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (strcmp(targets[i].name, name) == 0)
            return &targets[i];
    return NULL;
}
