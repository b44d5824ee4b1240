/* Turns a test's shader sections into the bytes that Vulkan gets, and learns their interface.
 * The SPIR-V made here never reaches the driver: that is the layer's job. */
#include "program.h"

#include <spirv/unified1/spirv.h>
#include <string.h>

#include "fixed_stages.h"
#include "words.h"

static const char passthrough_vertex_shader[] = "#if __VERSION__ >= 130\n"
                                                "in vec4 piglit_vertex;\n"
                                                "#else\n"
                                                "attribute vec4 piglit_vertex;\n"
                                                "#endif\n"
                                                "void main() { gl_Position = piglit_vertex; }\n";

static const char vulkan_passthrough_vertex_shader[] =
    "#version 450\n"
    "layout(location = 0) in vec4 piglit_vertex;\n"
    "void main() { gl_Position = piglit_vertex; }\n";

bool has_stage(const struct test *test, scl_stage stage)
{
    return test->shaders[stage].source.text;
}

/* Up to the mesh stage, the two are in the same order. */
VkShaderStageFlagBits stage_bit(scl_stage stage)
{
    return (VkShaderStageFlagBits)(1U << stage);
}

const scl_reflection *reflection_of(const struct test *test, scl_stage stage)
{
    static const scl_reflection empty;
    const scl_result *compiled = test->shaders[stage].compiled;
    const scl_reflection *reflection = compiled ? scl_result_reflection(compiled) : NULL;
    return reflection ? reflection : &empty;
}

static void prepare_glsl(struct test *test, struct shader *shader)
{
    const char *text = shader->source.text;
    if (shader->is_passthrough)
        text = test->glsl_version ? passthrough_vertex_shader : vulkan_passthrough_vertex_shader;
    if (test->glsl_version && !strstr(text, "#version "))
        text = print(test, "#version %u%s\n%s", test->glsl_version,
                     test->glsl_es && test->glsl_version > 100 ? " es" : "", text);
    shader->code = text;
    shader->size = strlen(text);
}

static scl_options *create_options(struct test *test, const char *flags)
{
    scl_options *options = scl_options_create(NULL);
    if (!options)
        fail(test, "out of memory");
    const char *fault = scl_options_parse(options, flags);
    if (fault) {
        fault = print(test, "%s", fault);
        scl_options_free(options);
        fail(test, "%s", fault);
    }
    return options;
}

static const char *first_error(const scl_result *result)
{
    const scl_diagnostic *diagnostic;
    for (size_t i = 0; result && (diagnostic = scl_result_diagnostic(result, i)); i++)
        if (diagnostic->severity == SCL_SEVERITY_ERROR)
            return diagnostic->text;
    return NULL;
}

static void assemble(struct test *test, struct shader *shader)
{
    scl_options *options = create_options(test, "--assemble");
    const char *listing = shader->source.text;
    shader->compiled = scl_compile(listing, strlen(listing), "listing", options);
    scl_options_free(options);
    size_t size;
    const char *container = scl_result_output(shader->compiled, &size);
    if (!container)
        fail(test, "the listing does not assemble:\n%s", first_error(shader->compiled));
    uint32_t length = (uint32_t)strlen(shader->flags);
    shader->size = size + (length ? 8 + (length + 3) / 4 * 4 : 0);
    char *code = memcpy(allocate(test, shader->size, 1), container, size);
    if (length) {
        static const char tag[] = {'S', 'C', 'L', 'O'};
        memcpy(code + size, tag, sizeof tag);
        memcpy(code + size + 4, &length, sizeof length);
        memcpy(code + size + 8, shader->flags, length);
    }
    shader->code = code;
}

static scl_options *stage_options(struct test *test, scl_stage stage, bool for_device)
{
    scl_options *options = create_options(test, "");
    for (size_t i = 0; for_device && gpu_feature_name(i); i++)
        scl_options_set_feature(options, gpu_feature_name(i),
                                gpu_has(test->gpu, gpu_feature_name(i)));
    scl_options_parse(options, test->flags);
    scl_options_set_stage(options, stage);
    scl_options_set_reflection(options, true);
    return options;
}

const scl_reflection *reflect_alone(struct test *test, scl_stage stage)
{
    struct shader *shader = &test->shaders[stage];
    prepare_glsl(test, shader);
    scl_options *options = stage_options(test, stage, false);
    shader->compiled = scl_compile(shader->code, shader->size, NULL, options);
    scl_options_free(options);
    return reflection_of(test, stage);
}

/* Returns the first error, if there is one. */
static const char *reflect(struct test *test)
{
    scl_options *options[STAGE_COUNT] = {0};
    scl_source sources[STAGE_COUNT];
    scl_result *results[STAGE_COUNT];
    struct shader *linked[STAGE_COUNT];
    size_t count = 0;
    for (scl_stage stage = 0; stage < (int)STAGE_COUNT; stage++) {
        struct shader *shader = &test->shaders[stage];
        if (!has_stage(test, stage))
            continue;
        if (shader->compiled)
            scl_result_free(shader->compiled);
        options[stage] = stage_options(test, stage, true);
        scl_source source = {shader->code, shader->size, scl_stage_name(stage), options[stage]};
        if (shader->is_listing) {
            shader->compiled = scl_compile(source.code, source.size, source.name, source.options);
        } else {
            linked[count] = shader;
            sources[count++] = source;
        }
    }
    if (count)
        scl_link(sources, count, results);
    for (size_t i = 0; i < count; i++)
        linked[i]->compiled = results[i];
    const char *error = NULL;
    for (size_t stage = 0; stage < STAGE_COUNT; stage++) {
        if (options[stage])
            scl_options_free(options[stage]);
        error = error ? error : first_error(test->shaders[stage].compiled);
    }
    return error ? print(test, "%s", error) : NULL;
}

void prepare_program(struct test *test)
{
    scl_options_free(create_options(test, test->flags));
    if (test->glsl_version)
        add_fixed_stages(test);
    for (scl_stage stage = 0; stage < (int)STAGE_COUNT; stage++) {
        struct shader *shader = &test->shaders[stage];
        test->line = shader->source.line;
        if (shader->is_listing)
            assemble(test, shader);
        else if (has_stage(test, stage))
            prepare_glsl(test, shader);
    }
    const char *error = reflect(test);
    struct words words;
    if (!error || find_command(test, "link error", &words))
        return;
    test->line = test->commands.line;
    fail(test, "the shaders do not compile:\n%s", error);
}

VkResult create_modules(struct test *test)
{
    for (size_t stage = 0; stage < STAGE_COUNT && !test->has_modules; stage++) {
        struct shader *shader = &test->shaders[stage];
        if (!shader->code)
            continue;
        VkResult result = gpu_create_module(test->gpu, shader->code, shader->size, &shader->module);
        if (result != VK_SUCCESS)
            test->module_result = result;
    }
    test->has_modules = true;
    return test->module_result;
}

void destroy_program(struct test *test)
{
    for (size_t stage = 0; stage < STAGE_COUNT; stage++) {
        vkDestroyShaderModule(test->gpu->device, test->shaders[stage].module, NULL);
        if (test->shaders[stage].compiled)
            scl_result_free(test->shaders[stage].compiled);
    }
}

VkPrimitiveTopology natural_topology(const struct test *test)
{
    enum {
        HEADER_WORDS = 5
    };
    if (has_stage(test, SCL_STAGE_TESS_CONTROL))
        return VK_PRIMITIVE_TOPOLOGY_PATCH_LIST;
    const scl_result *geometry = test->shaders[SCL_STAGE_GEOMETRY].compiled;
    size_t count = 0;
    const uint32_t *words = geometry ? scl_result_spirv(geometry, &count) : NULL;
    for (size_t i = HEADER_WORDS; words && i < count; i += words[i] >> SpvWordCountShift) {
        if ((words[i] & SpvOpCodeMask) != SpvOpExecutionMode)
            continue;
        if (words[i + 2] == SpvExecutionModeInputPoints)
            return VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
        if (words[i + 2] == SpvExecutionModeInputLines)
            return VK_PRIMITIVE_TOPOLOGY_LINE_LIST;
        if (words[i + 2] == SpvExecutionModeInputLinesAdjacency)
            return VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY;
        if (words[i + 2] == SpvExecutionModeInputTrianglesAdjacency)
            return VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY;
    }
    return VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
}
