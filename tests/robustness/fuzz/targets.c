/* The fuzz targets. Their rule: no crash, no hang, no leak, and whatever is accepted is valid. */
#include "targets.h"

#include "samples.h"
#include "settings.h"
#include "validate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    INTERNAL_FAULT = 1004
};

static size_t module_count;

size_t fuzz_module_count(void)
{
    return module_count;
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

static const char *check_diagnostics(const scl_result *result)
{
    bool has_error = false;
    const scl_diagnostic *each = NULL;
    for (size_t i = 0; (each = scl_result_diagnostic(result, i)); i++) {
        if (each->number == INTERNAL_FAULT)
            return keep("faulty IR", each->message);
        for (const char *at = each->text; *at; at++)
            if ((unsigned char)*at < ' ' && *at != '\n')
                return keep("a control character in a message", each->id);
        has_error |= each->severity == SCL_SEVERITY_ERROR;
    }
    bool has_failed = scl_result_status(result) != SCL_STATUS_SUCCESS;
    return has_error == has_failed ? NULL : "the status and the diagnostics disagree";
}

/* `output` may be NULL; otherwise it gets what the mode wrote, if anything. */
static const char *compile(const char *data, size_t size, scl_options *options, sample *output)
{
    scl_options_set_include_callback(options, supply_header, NULL);
    scl_options_set_reflection(options, true);
    scl_result *result = scl_compile(data, size, "input.frag", options);
    const char *finding = check_diagnostics(result);
    size_t count = 0;
    const uint32_t *words = scl_result_spirv(result, &count);
    /* With GL_EXT_spirv_intrinsics, the shader answers for the SPIR-V that it spells. */
    if (words && !finding && !memmem(data, size, "spirv_intrinsics", 16)) {
        module_count++;
        const char *complaint =
            validate_spirv(words, count, memmem(data, size, "scalar", 6) != NULL);
        finding = complaint ? keep("invalid SPIR-V", complaint) : NULL;
    }
    const char *text = output ? scl_result_output(result, &output->size) : NULL;
    if (text)
        output->code = memcpy(checked(malloc(output->size + 1)), text, output->size + 1);
    scl_result_free(result);
    scl_options_free(options);
    return finding;
}

/* The size picks the second set of flags, so that an input alone is enough to repeat a finding. */
static const char *translate(const char *data, size_t size)
{
    static const char *const flags[] = {"--validate-ir", "--validate-ir -O0 -g",
                                        "--validate-ir --target-env=vulkan1.3"};
    const char *finding = compile(data, size, options_from(flags[0], NULL), NULL);
    if (!finding)
        finding = compile(data, size, options_from(flags[1 + size / 4 % 2], NULL), NULL);
    return finding;
}

static const char *run_glsl(const char *data, size_t size)
{
    const char *finding = translate(data, size);
    return finding ? finding : compile(data, size, options_from("-E", NULL), NULL);
}

static const char *run_dxbc(const char *data, size_t size)
{
    const char *finding = translate(data, size);
    return finding ? finding : compile(data, size, options_from("--disassemble", NULL), NULL);
}

/* A container that we made must come back from its listing unchanged. */
static const char *check_round_trip(const sample *container)
{
    sample listing = {.name = (char *)"listing"};
    const char *finding =
        compile(container->code, container->size, options_from("--disassemble", NULL), &listing);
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
    const char *finding = compile(data, size, options_from("--assemble", NULL), &container);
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
    scl_options *options = options_from("--validate-ir", NULL);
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
        {"glsl", run_glsl, false},           {"dxbc", run_dxbc, true},
        {"assembler", run_assembler, false}, {"options", run_options, false},
        {"settings", run_settings, false},
    };
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (strcmp(targets[i].name, name) == 0)
            return &targets[i];
    return NULL;
}
