/* libshaderc, called as a program that was built with shaderc's own header calls it. */
#include <shaderc/shaderc.h>
#include <stdio.h>
#include <stdlib.h>

#include "count.h"
#include "unit.h"

#define HEAD "#version 450\n"
#define EMPTY HEAD "void main() {}\n"
#define COLOR(value) \
    HEAD "layout(location = 0) out vec4 color;\nvoid main() { color = vec4(" value "); }\n"

typedef __typeof__(shaderc_compile_into_spv) compile_function;

static shaderc_compiler_t compiler;
static shaderc_compile_options_t options;
static shaderc_compilation_result_t result;

static int set_up(void **state)
{
    (void)state;
    compiler = shaderc_compiler_initialize();
    options = shaderc_compile_options_initialize();
    result = NULL;
    return !compiler || !options;
}

static int tear_down(void **state)
{
    (void)state;
    shaderc_result_release(result);
    shaderc_compile_options_release(options);
    shaderc_compiler_release(compiler);
    return 0;
}

/* The text has no NUL after it. */
static shaderc_compilation_status run(compile_function *compile, shaderc_shader_kind kind,
                                      const char *text)
{
    size_t size = strlen(text);
    char *bare = malloc(size);
    assert_non_null(bare);
    memcpy(bare, text, size); /* NOLINT(bugprone-not-null-terminated-result) */
    shaderc_result_release(result);
    result = compile(compiler, bare, size, kind, "main.glsl", "main", options);
    free(bare);
    return shaderc_result_get_compilation_status(result);
}

static const char *assembly_of(shaderc_shader_kind kind, const char *text)
{
    if (run(shaderc_compile_into_spv_assembly, kind, text) != shaderc_compilation_status_success)
        fail_msg("%s", shaderc_result_get_error_message(result));
    return shaderc_result_get_bytes(result);
}

static void expect_error(shaderc_shader_kind kind, const char *text, const char *part)
{
    assert_int_equal(run(shaderc_compile_into_spv, kind, text),
                     shaderc_compilation_status_compilation_error);
    assert_int_equal(shaderc_result_get_length(result), 0);
    assert_true(shaderc_result_get_num_errors(result) > 0);
    assert_contains(shaderc_result_get_error_message(result), part);
}

static uint32_t word_at(size_t index)
{
    uint32_t word = 0;
    assert_true(shaderc_result_get_length(result) > index * sizeof word);
    memcpy(&word, shaderc_result_get_bytes(result) + index * sizeof word, sizeof word);
    return word;
}

TEST(every_kind_gives_its_stage)
{
    static const struct {
        shaderc_shader_kind forced, by_default;
        const char *model;
        const char *text;
    } rows[] = {
#define KINDS(name) shaderc_glsl_##name##_shader, shaderc_glsl_default_##name##_shader
#define RAYS "#version 460\n#extension GL_EXT_ray_tracing : require\nvoid main() {}"
#define MESH HEAD "#extension GL_EXT_mesh_shader : require\n"
        {KINDS(vertex), "OpEntryPoint Vertex", EMPTY},
        {KINDS(fragment), "OpEntryPoint Fragment", EMPTY},
        {KINDS(compute), "OpEntryPoint GLCompute", EMPTY},
        {KINDS(geometry), "OpEntryPoint Geometry",
         EMPTY "layout(points) in; layout(points, max_vertices = 1) out;"},
        {KINDS(tess_control), "TessellationControl", EMPTY "layout(vertices = 3) out;"},
        {KINDS(tess_evaluation), "TessellationEvaluation", EMPTY "layout(quads) in;"},
        {KINDS(raygen), "RayGeneration", RAYS},
        {KINDS(anyhit), "AnyHit", RAYS},
        {KINDS(closesthit), "ClosestHit", RAYS},
        {KINDS(miss), "OpEntryPoint Miss", RAYS},
        {KINDS(intersection), "OpEntryPoint Intersection", RAYS},
        {KINDS(callable), "OpEntryPoint Callable", RAYS},
        {KINDS(task), "TaskEXT", MESH "void main() { EmitMeshTasksEXT(1, 1, 1); }"},
        {KINDS(mesh), "MeshEXT",
         MESH "layout(points, max_vertices = 1, max_primitives = 1) out; void main() {}"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_contains(assembly_of(rows[i].forced, rows[i].text), rows[i].model);
        assert_contains(assembly_of(rows[i].by_default, rows[i].text), rows[i].model);
    }
    const char *marked = EMPTY "#pragma shader_stage(compute)\n";
    assert_contains(assembly_of(shaderc_glsl_infer_from_source, marked), "GLCompute");
    assert_contains(assembly_of(shaderc_glsl_default_vertex_shader, marked), "GLCompute");
    assert_int_equal(run(shaderc_compile_into_spv, shaderc_glsl_infer_from_source, EMPTY),
                     shaderc_compilation_status_invalid_stage);
}

TEST(targets_give_their_versions)
{
    result = shaderc_compile_into_spv(compiler, EMPTY, strlen(EMPTY), shaderc_vertex_shader, "a",
                                      "main", NULL);
    assert_int_equal(word_at(0), 0x07230203);
    assert_int_equal(word_at(1), 0x10000);
    assert_string_equal(shaderc_result_get_error_message(result), "");
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           shaderc_env_version_vulkan_1_2);
    run(shaderc_compile_into_spv, shaderc_vertex_shader, EMPTY);
    assert_int_equal(word_at(1), 0x10500);
    shaderc_compile_options_set_target_spirv(options, shaderc_spirv_version_1_4);
    run(shaderc_compile_into_spv, shaderc_vertex_shader, EMPTY);
    assert_int_equal(word_at(1), 0x10400);
}

TEST(a_clone_has_its_own_macros)
{
    shaderc_compile_options_add_macro_definition(options, "HALFway", 4, "0.5 + 9", 3);
    shaderc_compile_options_add_macro_definition(options, "NOTHING", 7, NULL, 0);
    shaderc_compile_options_t original = options;
    options = shaderc_compile_options_clone(original);
    shaderc_compile_options_add_macro_definition(original, "MORE", 4, "1", 1);
    shaderc_compile_options_release(original);
    assert_contains(assembly_of(shaderc_fragment_shader, COLOR("NOTHING HALF")), "%float 0.5");
    assert_int_equal(
        run(shaderc_compile_into_preprocessed_text, shaderc_fragment_shader, COLOR("HALF, MORE")),
        0);
    assert_contains(shaderc_result_get_bytes(result), "0.5, MORE");
    assert_int_equal(strlen(shaderc_result_get_bytes(result)), shaderc_result_get_length(result));
}

typedef struct includes {
    char log[256];
    int unreleased;
} includes;

static shaderc_include_result *resolve(void *user, const char *path, int type, const char *from,
                                       size_t depth)
{
    includes *state = user;
    size_t length = strlen(state->log);
    snprintf(state->log + length, sizeof state->log - length, "%s<%s:%d:%zu ", path, from, type,
             depth);
    const char *text = strcmp(path, "outer") == 0   ? "#include <inner>\n"
                       : strcmp(path, "inner") == 0 ? "#define SHADE 0.25\n"
                                                    : NULL;
    shaderc_include_result *found = malloc(sizeof *found);
    assert_non_null(found);
    const char *content = text ? text : "the archive has no such entry";
    *found =
        (shaderc_include_result){path, text ? strlen(path) : 0, content, strlen(content), NULL};
    state->unreleased++;
    return found;
}

static void release(void *user, shaderc_include_result *found)
{
    ((includes *)user)->unreleased--;
    free(found);
}

TEST(includes_come_from_the_callbacks_alone)
{
    expect_error(shaderc_vertex_shader, HEAD "#include \"/dev/null\"\nvoid main() {}", "/dev/null");
    includes state = {0};
    shaderc_compile_options_set_include_callbacks(options, resolve, release, &state);
    assert_contains(assembly_of(shaderc_vertex_shader,
                                HEAD "#include \"outer\"\n#include \"inner\"\n"
                                     "void main() { gl_PointSize = SHADE; }"),
                    "%float 0.25");
    assert_string_equal(state.log, "outer<main.glsl:0:1 inner<outer:1:2 inner<main.glsl:0:1 ");
    expect_error(shaderc_vertex_shader, HEAD "#include <absent>\n",
                 "the archive has no such entry");
    assert_int_equal(state.unreleased, 0);
}

TEST(warnings_are_counted_hidden_or_made_errors)
{
    const char *text = HEAD "#extension GL_EXT_none : warn\nvoid main() {}";
    assert_int_equal(run(shaderc_compile_into_spv, shaderc_vertex_shader, text), 0);
    assert_int_equal(shaderc_result_get_num_warnings(result), 1);
    assert_contains(shaderc_result_get_error_message(result), "main.glsl:2:");
    shaderc_compile_options_t strict = shaderc_compile_options_clone(options);
    shaderc_compile_options_set_suppress_warnings(options);
    assert_int_equal(run(shaderc_compile_into_spv, shaderc_vertex_shader, text), 0);
    assert_int_equal(shaderc_result_get_num_warnings(result), 0);
    shaderc_compile_options_release(options);
    options = strict;
    shaderc_compile_options_set_warnings_as_errors(options);
    expect_error(shaderc_vertex_shader, text, "GL_EXT_none");
}

TEST(bindings_are_chosen_on_request_from_their_bases)
{
    const char *text =
        HEAD "uniform U { vec4 v; } u; buffer B { vec4 v; } b; uniform texture2D t;\n"
             "uniform sampler s; layout(r32f) uniform image2D i; out vec4 color;\n"
             "void main() { color = u.v + b.v + imageLoad(i, ivec2(0)) +\n"
             "    texture(sampler2D(t, s), vec2(0)); }";
    expect_error(shaderc_fragment_shader, text, "binding");
    shaderc_compile_options_set_auto_bind_uniforms(options, true);
    expect_error(shaderc_fragment_shader, text, "location");
    shaderc_compile_options_set_auto_map_locations(options, true);
    shaderc_compile_options_set_binding_base(options, shaderc_uniform_kind_buffer, 10);
    shaderc_compile_options_set_binding_base(options, shaderc_uniform_kind_storage_buffer, 20);
    shaderc_compile_options_set_binding_base(options, shaderc_uniform_kind_texture, 30);
    shaderc_compile_options_set_binding_base(options, shaderc_uniform_kind_sampler, 40);
    shaderc_compile_options_set_binding_base_for_stage(options, shaderc_fragment_shader,
                                                       shaderc_uniform_kind_image, 50);
    shaderc_compile_options_set_binding_base_for_stage(options, shaderc_vertex_shader,
                                                       shaderc_uniform_kind_image, 60);
    const char *assembly = assembly_of(shaderc_fragment_shader, text);
    const char *wanted[] = {"%u Binding 10", "%b Binding 20", "%t Binding 30", "%s Binding 40",
                            "%i Binding 50"};
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        assert_contains(assembly, wanted[i]);
    shaderc_compile_options_set_auto_combined_image_sampler(options, true);
    assert_null(strstr(assembly_of(shaderc_fragment_shader, text), "Binding 40"));
}

TEST(the_other_options_reach_the_shader)
{
    int version = 0;
    shaderc_profile profile = shaderc_profile_none;
    assert_false(shaderc_parse_version_profile("451", &version, &profile));
    assert_true(shaderc_parse_version_profile("310es", &version, &profile));
    assert_true(version == 310 && profile == shaderc_profile_es);
    shaderc_compile_options_set_forced_version_profile(options, 460, shaderc_profile_core);
    shaderc_compile_options_set_limit(options, shaderc_limit_max_samples, 33);
    shaderc_compile_options_set_limit(options, shaderc_limit_max_compute_work_group_size_z, 44);
    shaderc_compile_options_set_invert_y(options, true);
    shaderc_compile_options_set_nan_clamp(options, true);
    shaderc_compile_options_set_generate_debug_info(options);
    const char *assembly =
        assembly_of(shaderc_vertex_shader,
                    HEAD "void main() { gl_Position = max(vec4(gl_VertexIndex), "
                         "vec4(__VERSION__, gl_MaxSamples, gl_MaxComputeWorkGroupSize.z, 1)); }");
    const char *wanted[] = {"%float 460", "%float 33", "%float 44", "OpFNegate", "NMax", "OpLine"};
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        assert_contains(assembly, wanted[i]);
}

TEST(each_level_of_optimisation_gives_less)
{
    static const shaderc_optimization_level levels[] = {shaderc_optimization_level_zero,
                                                        shaderc_optimization_level_performance,
                                                        shaderc_optimization_level_size};
    size_t before = SIZE_MAX;
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        shaderc_compile_options_set_optimization_level(options, levels[i]);
        assert_int_equal(run(shaderc_compile_into_spv, shaderc_vertex_shader,
                             HEAD "float twice(float x) { if (x > 1.0) x += x; return x; }\n"
                                  "void main() { gl_PointSize = twice(gl_VertexIndex); }"),
                         0);
        assert_true(shaderc_result_get_length(result) < before);
        before = shaderc_result_get_length(result);
    }
}

TEST(assembly_is_assembled)
{
    char *text = strdup(assembly_of(shaderc_compute_shader, EMPTY));
    shaderc_result_release(result);
    result = shaderc_assemble_into_spv(compiler, text, strlen(text), options);
    free(text);
    assert_int_equal(word_at(0), 0x07230203);
    shaderc_result_release(result);
    result = shaderc_assemble_into_spv(compiler, "OpNothing", 9, NULL);
    assert_int_equal(shaderc_result_get_compilation_status(result),
                     shaderc_compilation_status_invalid_assembly);
    assert_contains(shaderc_result_get_error_message(result), "OpNothing");
}

TEST(what_we_cannot_do_is_a_compile_error)
{
    shaderc_compile_options_set_hlsl_offsets(options, true);
    expect_error(shaderc_vertex_shader, EMPTY, "only by GLSL's rules");
    shaderc_compile_options_set_target_env(options, shaderc_target_env_opengl,
                                           shaderc_env_version_opengl_4_5);
    expect_error(shaderc_vertex_shader, EMPTY, "not for OpenGL");
    shaderc_compile_options_set_source_language(options, shaderc_source_language_hlsl);
    expect_error(shaderc_vertex_shader, "float4 main() : SV_Position { return 0; }", "not HLSL");
}

int main(void)
{
#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        CASE(every_kind_gives_its_stage),
        CASE(targets_give_their_versions),
        CASE(a_clone_has_its_own_macros),
        CASE(includes_come_from_the_callbacks_alone),
        CASE(warnings_are_counted_hidden_or_made_errors),
        CASE(bindings_are_chosen_on_request_from_their_bases),
        CASE(the_other_options_reach_the_shader),
        CASE(each_level_of_optimisation_gives_less),
        CASE(assembly_is_assembled),
        CASE(what_we_cannot_do_is_a_compile_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
