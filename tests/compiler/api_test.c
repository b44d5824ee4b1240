/* The public library, on single shaders. */
#include "unit.h"

#include <shaderc-lite/scl.h>

static const char empty_main[] = "#version 450\nvoid main() {}\n";

static scl_result *compile(const char *text, const char *name, const char *flags)
{
    scl_options *options = scl_options_create(NULL);
    assert_null(scl_options_parse(options, flags));
    scl_result *result = scl_compile(text, strlen(text), name, options);
    scl_options_free(options);
    return result;
}

/* Frees the result. */
static void expect_one_error(scl_result *result, uint32_t number, const char *part)
{
    assert_null(scl_result_spirv(result, NULL));
    assert_non_null(scl_result_diagnostic(result, 0));
    assert_contains(scl_result_diagnostic(result, 0)->text, part);
    assert_int_equal(scl_result_diagnostic(result, 0)->number, number);
    assert_null(scl_result_diagnostic(result, 1));
    scl_result_free(result);
}

static void expect_stage(scl_result *result, scl_stage stage)
{
    assert_non_null(scl_result_spirv(result, NULL));
    assert_int_equal(scl_result_stage(result), stage);
    scl_result_free(result);
}

static void expect_version(scl_result *result, uint32_t version)
{
    size_t count = 0;
    const uint32_t *words = scl_result_spirv(result, &count);
    assert_true(count > 5);
    assert_int_equal(words[1], version);
    scl_result_free(result);
}

TEST(foreign_bytes_are_named)
{
#define BYTES(text) text, sizeof(text) - 1
    static const struct {
        const char *bytes;
        size_t size;
        const char *what;
    } rows[] = {
        {BYTES("\x00\x03\xff\xff\xff\xff\x00\x00"), "shader model 3"},
        {BYTES("\x01\x01\xfe\xff\xff\xff\x00\x00"), "shader model 1"},
        {BYTES("BC\xc0\xde\x21\x0c\x00\x00"), "DXIL"},
        {BYTES("\x03\x02\x23\x07\x00\x00\x01\x00\x00\x00\x00\x00"), "SPIR-V already"},
        {BYTES("\x07\x23\x02\x03\x00\x01\x00\x00"), "wrong order"},
        {BYTES("DX"), "cut off"},
        {BYTES("\x01\x02\x03\x04\x05\x06"), "binary data"},
        {BYTES("float4 shade(float2 uv : TEXCOORD0) : SV_Target { return 1; }"), "HLSL"},
        {BYTES("[numthreads(1, 1, 1)] void main() {}"), "HLSL"},
        {BYTES("OpCapability Shader\n"), "SPIR-V assembly"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        expect_one_error(scl_compile(rows[i].bytes, rows[i].size, "a.frag", NULL), 1011,
                         rows[i].what);
        expect_one_error(scl_compile(rows[i].bytes, rows[i].size, NULL, NULL), 1011, rows[i].what);
    }
    expect_one_error(scl_compile(NULL, 0, NULL, NULL), 1010, "empty");
}

TEST(glsl_may_speak_of_hlsl)
{
    expect_stage(compile("// was: cbuffer C : register(b0)\nvoid main() {}", "a.frag", ""),
                 SCL_STAGE_FRAGMENT);
}

TEST(the_shader_s_own_stage_wins)
{
    static const char with_header[] =
        "\x03\x02\x23\x07\0\0\0\0\x10\0\0\0#version 450\nvoid main(){}";
    expect_stage(compile(empty_main, "dir.frag/a.vert.glsl", ""), SCL_STAGE_VERTEX);
    expect_stage(compile(empty_main, "a.vert", "-fshader-stage=frag"), SCL_STAGE_FRAGMENT);
    expect_stage(compile("#version 450\n#pragma shader_stage(compute)\nvoid main() {}", "a.vert",
                         "-fshader-stage=frag"),
                 SCL_STAGE_COMPUTE);
    expect_stage(scl_compile(with_header, sizeof with_header, "a.vert", NULL), SCL_STAGE_FRAGMENT);

    static const char with_two_bits[] = "\x03\x02\x23\x07\0\0\0\0\x11\0\0\0void main(){}";
    expect_one_error(scl_compile(with_two_bits, sizeof with_two_bits, "a.vert", NULL), 4010,
                     "one bit");

    scl_result *result = compile(empty_main, "a.glsl", "");
    assert_int_equal(scl_result_status(result), SCL_STATUS_UNKNOWN_STAGE);
    expect_one_error(result, 1012, "stage");
}

TEST(the_target_is_the_lowest_that_will_do)
{
    static const char subgroups[] =
        "#version 450\n#extension GL_KHR_shader_subgroup_basic : require\n"
        "void main() {\n subgroupBarrier(); if (subgroupElect()) return; }";
    expect_version(compile(empty_main, "a.comp", ""), 0x10000);
    expect_version(compile(empty_main, "a.comp", "--target-env=vulkan1.2"), 0x10500);
    expect_version(compile(subgroups, "a.comp", ""), 0x10300);
    expect_one_error(compile(subgroups, "a.comp", "--target-env=vulkan1.0"), 1031, "a.comp:4:");
}

TEST(a_missing_feature_is_named_where_it_is_needed)
{
    static const char doubles[] = "#version 450\nlayout(binding = 0) buffer B { float x; };\n"
                                  "void main() {\n x = float(sqrt(double(x))); }";
    expect_one_error(compile(doubles, "a.comp", "--no-feature=shaderFloat64"), 1030,
                     "needs the feature shaderFloat64");
    expect_one_error(compile(doubles, "a.comp", "--no-feature=shaderFloat64"), 1030, "a.comp:4:");
}

TEST(a_shader_s_flags_win_but_name_no_file)
{
    scl_result *result =
        compile("#version 450\n#pragma liveshader --target-env=vulkan1.1\nvoid main() {}", "a.comp",
                "--target-env=vulkan1.3");
    assert_contains(scl_result_carried_flags(result), "--target-env=vulkan1.1");
    expect_version(result, 0x10300);
    expect_one_error(compile("#version 450\n#pragma liveshader -I/\nvoid main() {}", "a.comp", ""),
                     1020, "cannot carry the flag '-I'");
}

TEST(outputs_may_not_overlap)
{
    static const char text[] = "#version 450\nlayout(location = 0, index = A) out vec4 a;\n"
                               "layout(location = 0, index = 1) out vec4 b;\nvoid main() {}";
    expect_stage(compile(text, "a.frag", "-DA=0"), SCL_STAGE_FRAGMENT);
    expect_one_error(compile(text, "a.frag", "-DA=1"), 1040, "'b' overlaps 'a' at location 0");
    expect_one_error(compile("#version 450\nlayout(location = 0) in mat3 a;\n"
                             "layout(location = 2, component = 3) in float b;\nvoid main() {}",
                             "a.frag", ""),
                     1040, "'b' overlaps 'a' at location 2");
}

TEST(faulty_flags_are_explained)
{
    static const char *const rows[][2] = {
        {"--nonsense", "unknown flag '--nonsense'"},
        {"-fvk-t-shift 4", "SHIFT SPACE|all"},
        {"-fvk-bind-register x0 0 0 0", "REGISTER SPACE BINDING SET"},
        {"--stage-binding-stride=4294967296", "cannot read"},
        {"--target-env=opengl", "vulkan1.0"},
        {"--print-ir=nothing", "front-end"},
        {"-std=45", "310es"},
        {"\"-DA=1", "never closed"},
    };
    scl_options *options = scl_options_create(NULL);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *fault = scl_options_parse(options, rows[i][0]);
        assert_non_null(fault);
        assert_contains(fault, rows[i][1]);
    }
    scl_options_free(options);
}

TEST(derived_options_leave_their_parent_alone)
{
    static const char text[] =
        "#version 450\n#if !defined A || defined B\n#error\n#endif\nvoid main() {}";
    scl_options *parent = scl_options_create(NULL);
    assert_null(scl_options_parse(parent, "-DA"));
    scl_options *child = scl_options_derive(parent, NULL);
    assert_null(scl_options_parse(child, "-D B"));
    scl_result *result = scl_compile(text, sizeof text, "a.comp", child);
    assert_int_equal(scl_result_status(result), SCL_STATUS_INVALID_SHADER);
    scl_result_free(result);
    scl_options_free(child);
    expect_stage(scl_compile(text, sizeof text, "a.comp", parent), SCL_STAGE_COMPUTE);
    scl_options_free(parent);
}

TEST(a_long_line_is_cut_around_the_place_and_stays_text)
{
    char text[1000] = "#version 450\nvoid main() { /*";
    memset(text + strlen(text), '-', 500);
    static const char rest[] = "\033[2J\xff*/ missing; }";
    memcpy(text + strlen(text), rest, sizeof rest);
    scl_result *result = compile(text, "a.comp", "");
    const scl_diagnostic *fault = scl_result_diagnostic(result, 0);
    assert_int_equal(fault->line, 2);
    assert_int_equal(fault->column, 525);
    assert_contains(fault->text, "--?[2J?*/ missing; }");
    const char *excerpt = strchr(fault->text, '\n') + 1;
    const char *carets = strchr(excerpt, '\n') + 1;
    assert_true(carets - excerpt < 140);
    assert_int_equal(strchr(carets, '^') - carets, strstr(excerpt, "missing") - excerpt);
    scl_result_free(result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(foreign_bytes_are_named),
        cmocka_unit_test(glsl_may_speak_of_hlsl),
        cmocka_unit_test(the_shader_s_own_stage_wins),
        cmocka_unit_test(the_target_is_the_lowest_that_will_do),
        cmocka_unit_test(a_missing_feature_is_named_where_it_is_needed),
        cmocka_unit_test(a_shader_s_flags_win_but_name_no_file),
        cmocka_unit_test(outputs_may_not_overlap),
        cmocka_unit_test(faulty_flags_are_explained),
        cmocka_unit_test(derived_options_leave_their_parent_alone),
        cmocka_unit_test(a_long_line_is_cut_around_the_place_and_stays_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
