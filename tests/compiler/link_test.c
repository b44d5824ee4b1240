/* Automatic bindings and locations, alone and linked, as reflection shows them. */
#include "unit.h"

#include <shaderc-lite/scl.h>
#include <stdio.h>

typedef struct program {
    bool linked;
    scl_result *results[2];
    const scl_reflection *vertex;
    const scl_reflection *fragment;
} program;

/* The stages are given out of order. */
static program link_stages(const char *flags, const char *vertex, const char *fragment)
{
    char texts[2][1000];
    scl_options *options = scl_options_create(NULL);
    scl_options_set_reflection(options, true);
    assert_null(scl_options_parse(options, flags));
    scl_source sources[] = {
        {texts[0], (size_t)snprintf(texts[0], 1000, "#version 450\n%s", fragment), "p.frag",
         options},
        {texts[1], (size_t)snprintf(texts[1], 1000, "#version 450\n%s", vertex), "p.vert", options},
    };
    program p = {0};
    p.linked = scl_link(sources, 2, p.results);
    p.fragment = scl_result_reflection(p.results[0]);
    p.vertex = scl_result_reflection(p.results[1]);
    scl_options_free(options);
    return p;
}

static void free_program(const program *p)
{
    scl_result_free(p->results[0]);
    scl_result_free(p->results[1]);
}

static const scl_resource *resource(const scl_reflection *stage, const char *name)
{
    for (uint32_t i = 0; i < stage->resource_count; i++)
        if (strcmp(stage->resources[i]->name, name) == 0)
            return stage->resources[i];
    fail_msg("no resource %s", name);
    return stage->resources[0];
}

static const scl_member *uniform(const scl_reflection *stage, const char *name)
{
    const scl_type *block = resource(stage, "gl_DefaultUniformBlock")->type;
    for (uint32_t i = 0; i < block->member_count; i++)
        if (strcmp(block->members[i]->name, name) == 0)
            return block->members[i];
    fail_msg("no uniform %s", name);
    return block->members[0];
}

static int location(const scl_varying *const *list, uint32_t count, const char *name)
{
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(list[i]->name, name) == 0)
            return (int)list[i]->location;
    return -1;
}

#define INPUT(stage, name) location((stage)->inputs, (stage)->input_count, name)
#define OUTPUT(stage, name) location((stage)->outputs, (stage)->output_count, name)

TEST(one_name_gets_one_binding_and_the_default_block_comes_last)
{
    program p =
        link_stages("",
                    "uniform float f; uniform sampler2D a; uniform sampler2D both; void main() { "
                    "gl_Position = vec4(f); }",
                    "uniform sampler2D b; uniform sampler2D both; uniform float g; out float o;"
                    "layout(binding = 1) uniform sampler2D named; void main() { o = g; }");
    assert_true(p.linked);
    assert_int_equal(resource(p.vertex, "a")->binding, 0);
    assert_int_equal(resource(p.fragment, "named")->binding, 1);
    assert_int_equal(resource(p.vertex, "both")->binding, 2);
    assert_int_equal(resource(p.fragment, "both")->binding, 2);
    assert_int_equal(resource(p.fragment, "b")->binding, 3);
    assert_int_equal(resource(p.vertex, "gl_DefaultUniformBlock")->binding, 4);
    assert_int_equal(resource(p.fragment, "gl_DefaultUniformBlock")->binding, 4);
    free_program(&p);
}

TEST(stages_share_one_default_block)
{
    program p = link_stages(
        "", "uniform float a; uniform vec3 both; void main() { gl_Position = vec4(both, a); }",
        "uniform mat2 m = mat2(1, 2, 3, 4); uniform vec3 both; out vec3 o;"
        "void main() { o = both * m[0].x; }");
    assert_true(p.linked);
    assert_int_equal(uniform(p.vertex, "a")->offset, 0);
    assert_int_equal(uniform(p.vertex, "both")->offset, 16);
    assert_int_equal(uniform(p.fragment, "both")->offset, 16);
    assert_int_equal(uniform(p.fragment, "m")->offset, 32);
    static const float first_value[] = {1, 2, 0, 0, 3, 4};
    assert_int_equal(uniform(p.fragment, "m")->size, sizeof first_value);
    assert_memory_equal(uniform(p.fragment, "m")->initializer, first_value, sizeof first_value);
    free_program(&p);
}

TEST(varyings_meet_by_name)
{
    program p = link_stages(
        "",
        "out vec4 unread; out mat3 m; out float f; layout(location = 1) out vec2 v; void main() {}",
        "in vec2 v; in float f; in mat3 m; in float unwritten; out vec3 o;"
        "void main() { o = m * vec3(v, f); }");
    assert_true(p.linked);
    assert_int_equal(INPUT(p.fragment, "v"), 1);
    assert_int_equal(INPUT(p.fragment, "m"), 2);
    assert_int_equal(OUTPUT(p.vertex, "m"), 2);
    assert_int_equal(INPUT(p.fragment, "f"), 0);
    assert_int_equal(OUTPUT(p.vertex, "f"), 0);
    assert_int_equal(OUTPUT(p.vertex, "unread"), 5);
    assert_int_equal(INPUT(p.fragment, "unwritten"), -1);
    free_program(&p);
}

TEST(many_small_varyings_share_locations)
{
    program p = link_stages("", "out float a[12]; flat out float f; out vec3 b[12]; void main() {}",
                            "in float a[12]; flat in float f; in vec3 b[12]; void main() {}");
    assert_true(p.linked);
    assert_int_equal(INPUT(p.fragment, "a"), 0);
    assert_int_equal(INPUT(p.fragment, "b"), 0);
    assert_int_equal(p.fragment->inputs[2]->component, 1);
    assert_int_equal(INPUT(p.fragment, "f"), 12);
    free_program(&p);
}

TEST(only_opengl_keeps_kinds_of_binding_apart)
{
    static const char vertex[] =
        "layout(binding = 0, std140) uniform U { vec4 u; }; void main() {}";
    static const char fragment[] = "layout(binding = 0) uniform sampler2D s; void main() {}";
    program p = link_stages("--dialect=opengl", vertex, fragment);
    assert_int_equal(resource(p.vertex, "U")->binding, 0);
    assert_int_equal(resource(p.fragment, "s")->binding, 1);
    assert_int_equal(resource(p.fragment, "s")->declared_binding, 0);
    free_program(&p);
    p = link_stages("", vertex, fragment);
    assert_int_equal(resource(p.fragment, "s")->binding, 0);
    free_program(&p);
}

TEST(a_mismatch_names_both_declarations)
{
    static const char *const rows[][4] = {
        {"out vec3 n; void main() {}", "\nin vec4 n; void main() {}",
         "p.frag:3:9: error: 'n' has the types vec3 and vec4", "p.vert:2:10: note"},
        {"uniform int k[2]; void main() { gl_Position.x = k[0]; }",
         "uniform int k[3]; out int o; void main() { o = k[0]; }", "int[2] and int[3]",
         "p.vert:2:13: note"},
        {"out B { float a; } b; void main() {}", "in B { float z; } c; void main() {}",
         "'B' is declared differently", "p.vert:2:"},
        {"uniform U { float a; layout(offset = 8) float b; }; void main() {}",
         "uniform U { float a; float b; }; void main() {}", "'U' is declared differently",
         "p.vert:2:"},
        {"void main() {}", "in float x; out float o; void main() { o = x; }",
         "the fragment stage reads 'x'", "[SCL-1051]"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        program p = link_stages("", rows[i][0], rows[i][1]);
        assert_false(p.linked);
        assert_null(scl_result_spirv(p.results[1], NULL));
        assert_contains(scl_result_diagnostic(p.results[0], 0)->text, rows[i][2]);
        assert_contains(scl_result_diagnostic(p.results[0], 0)->text, rows[i][3]);
        assert_null(scl_result_diagnostic(p.results[0], 1));
        free_program(&p);
    }
}

TEST(stages_are_linked_as_needed_only_if_one_leaves_something_open)
{
    static const char *const rows[][2] = {
        {"layout(location = 0) out vec4 x;", "layout(location = 0) flat in int y;"},
        {"layout(location = 0) out vec4 x; uniform sampler2D s;",
         "layout(location = 0) flat in int y;"},
        {"layout(location = 0) out vec4 x;", "flat in int y;"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char texts[2][200];
        snprintf(texts[0], sizeof texts[0], "#version 450\n%s void main() { x = vec4(1); }",
                 rows[i][0]);
        snprintf(texts[1], sizeof texts[1], "#version 450\n%s void main() { gl_FragDepth = y; }",
                 rows[i][1]);
        scl_source sources[] = {{texts[0], strlen(texts[0]), "p.vert", NULL},
                                {texts[1], strlen(texts[1]), "p.frag", NULL}};
        program p = {0};
        assert_int_equal(scl_link_as_needed(sources, 2, p.results), i == 0);
        assert_int_equal(scl_result_spirv(p.results[1], NULL) != NULL, i == 0);
        free_program(&p);
    }
}

#define SOURCE(name, text)                 \
    {                                      \
        text, sizeof(text) - 1, name, NULL \
    }

static void objects_of_one_stage_share_globals_but_not_macros(void **state)
{
    (void)state;
    scl_source sources[] = {
        SOURCE("main.frag",
               "#version 120\n#define N 2\nstruct S { vec4 v; }; uniform S s; uniform float a[];\n"
               "const int k = N; float step; vec4 shade(S); void main() { gl_FragColor = shade(s) "
               "* a[k]; }"),
        SOURCE("p.vert", "void main() { gl_Position = gl_Vertex; }"),
        SOURCE("library",
               "#version 130\n#pragma shader_stage(fragment)\n#define N 3\nstruct S { vec4 v; }; "
               "uniform S s; uniform float a[5];\n"
               "const uint k = uint(N); vec4 shade(S t) { return step(t.v, s.v) * a[k]; }"),
    };
    scl_options *options = scl_options_create(NULL);
    scl_options_set_reflection(options, true);
    sources[0].options = options;
    scl_result *results[3];
    assert_true(scl_link(sources, 3, results));
    assert_ptr_equal(results[0], results[2]);
    scl_result_free(results[0]);
    const scl_reflection *fragment = scl_result_reflection(results[2]);
    assert_int_equal(resource(fragment, "gl_DefaultUniformBlock")->type->member_count, 2);
    assert_int_equal(uniform(fragment, "a")->size, 4 * 16 + 4);
    scl_result_free(results[1]);
    scl_result_free(results[2]);
    scl_options_free(options);
}

static void objects_of_one_stage_must_agree(void **state)
{
    (void)state;
    static const char *const rows[][2] = {
        {"uniform vec3 tint;", "SCL-1052"},
        {"uniform vec4 tint = vec4(2);", "SCL-1052"},
        {"void main() {}", "SCL-1050"},
        {"vec4 shade() { return tint; }", "SCL-2201"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        scl_source sources[] = {SOURCE("a.frag", "uniform vec4 tint = vec4(1); void main() {}"),
                                {rows[i][0], strlen(rows[i][0]), "b.frag", NULL}};
        program p = {0};
        assert_false(scl_link(sources, 2, p.results));
        assert_string_equal(scl_result_diagnostic(p.results[1], 0)->id, rows[i][1]);
        assert_string_equal(scl_result_diagnostic(p.results[1], 0)->name, "b.frag");
        free_program(&p);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_name_gets_one_binding_and_the_default_block_comes_last),
        cmocka_unit_test(stages_share_one_default_block),
        cmocka_unit_test(varyings_meet_by_name),
        cmocka_unit_test(objects_of_one_stage_share_globals_but_not_macros),
        cmocka_unit_test(objects_of_one_stage_must_agree),
        cmocka_unit_test(many_small_varyings_share_locations),
        cmocka_unit_test(only_opengl_keeps_kinds_of_binding_apart),
        cmocka_unit_test(a_mismatch_names_both_declarations),
        cmocka_unit_test(stages_are_linked_as_needed_only_if_one_leaves_something_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
