/* The library's fit: what reflection says of a fitted shader, and what it is told when it does not
 * fit. What the fitted code computes is tested under DXVK, by samples.sh. */
#include "unit.h"

#include <shaderc-lite/scl.h>

#define FRAGMENT \
    "#version 450\n#pragma shader_stage(fragment)\nlayout(location = 0) out vec4 colour;\n"
#define MAIN(value) "void main() { colour = vec4(" value "); }"
#define REGISTER(letter, number) .registers = {letter, false, 0, number, number}

static const scl_fit_resource resources[] = {
    {REGISTER('t', 3), .kind = SCL_RESOURCE_SAMPLED_IMAGE, .set = 2, .binding = 5,
     .dimension = SCL_DIMENSION_2D, .component_type = SCL_TYPE_FLOAT},
    {REGISTER('s', 1), .path = SCL_FIT_HEAP, .kind = SCL_RESOURCE_SAMPLER, .set = 1,
     .push_offset = 34},
    {REGISTER('t', 4), .kind = SCL_RESOURCE_UNIFORM_TEXEL_BUFFER, .set = 2, .binding = 6,
     .dimension = SCL_DIMENSION_BUFFER, .component_type = SCL_TYPE_UINT},
    {REGISTER('b', 0), .kind = SCL_RESOURCE_STORAGE_BUFFER, .set = 3, .binding = 1},
};

static const scl_fit_slot slots[] = {{SCL_FIT_LOCATION, 0, 0},
                                     {SCL_FIT_LOCATION, 0, 1},
                                     {SCL_FIT_LOCATION, 0, 2},
                                     {SCL_FIT_LOCATION, 0, 3}};

static const scl_fit_varying varyings[] = {
    {.flags = SCL_FIT_OUTPUT,
     .role = SCL_FIT_LOCATION,
     .component_type = SCL_TYPE_FLOAT,
     .component_count = 4,
     .carries = slots},
    {.flags = SCL_FIT_16_BITS,
     .role = SCL_FIT_LOCATION,
     .location = 6,
     .component_type = SCL_TYPE_FLOAT,
     .component_count = 2,
     .carries = slots},
};

static const scl_fit pixel_fit = {
    .version = SCL_FIT_VERSION,
    .stage = SCL_STAGE_FRAGMENT,
    .resources = resources,
    .resource_count = COUNT_OF(resources),
    .varyings = varyings,
    .varying_count = COUNT_OF(varyings),
    .open_inputs = 1 << 2,
    .floats_between_stages = true,
};

static scl_result *result;

/* Gives the first diagnostic, or "". */
static const char *compile(const scl_fit *fit, const char *text)
{
    scl_options *options = scl_options_create(NULL);
    scl_options_parse(options, "--validate-ir");
    scl_options_set_reflection(options, true);
    assert_true(scl_options_set_fit(options, fit));
    if (result)
        scl_result_free(result);
    result = scl_compile(text, strlen(text), "mod", options);
    scl_options_free(options);
    return scl_result_diagnostic(result, 0) ? scl_result_diagnostic(result, 0)->text : "";
}

static const scl_resource *of_kind(scl_resource_kind kind)
{
    const scl_reflection *reflection = scl_result_reflection(result);
    for (uint32_t i = 0; i < reflection->resource_count; i++)
        if (reflection->resources[i]->kind == kind)
            return reflection->resources[i];
    fail_msg("there is no resource of kind %d", kind);
    return NULL;
}

TEST(reflection_gives_the_final_places_in_the_shaders_terms)
{
    assert_string_equal(
        compile(
            &pixel_fit,
            "ps_5_0\ndcl_constantbuffer cb0[1], immediateIndexed\ndcl_constantbuffer cb5[1], "
            "immediateIndexed\n"
            "dcl_sampler s1, mode_default\ndcl_resource_texture2d (float,float,float,float) t3\n"
            "dcl_resource_raw t4\ndcl_input_ps linear v0.xy\ndcl_output o0.xyzw\ndcl_temps 1\n"
            "sample r0.xyzw, v0.xyxx, t3.xyzw, s1\nld_raw r0.x, cb0[0].x, t4.xxxx\nmov o0.xyzw, "
            "r0.xyzw\nret\n"),
        "");
    const scl_reflection *reflection = scl_result_reflection(result);
    assert_int_equal(reflection->resource_count, 5);
    assert_string_equal(of_kind(SCL_RESOURCE_SAMPLED_IMAGE)->label, "t3, space0");
    assert_true(of_kind(SCL_RESOURCE_SAMPLED_IMAGE)->set == 2 &&
                of_kind(SCL_RESOURCE_SAMPLED_IMAGE)->binding == 5);
    assert_string_equal(of_kind(SCL_RESOURCE_UNIFORM_TEXEL_BUFFER)->label, "t4, space0");
    assert_string_equal(of_kind(SCL_RESOURCE_STORAGE_BUFFER)->label, "b0, space0");
    assert_true(of_kind(SCL_RESOURCE_SAMPLER)->set == 1 &&
                of_kind(SCL_RESOURCE_SAMPLER)->count == 0);
    assert_int_equal(of_kind(SCL_RESOURCE_PUSH_CONSTANTS)->size, 36);
    assert_int_equal(reflection->input_count, 1);
    assert_true(reflection->inputs[0]->location == 6 && reflection->inputs[0]->type->bits == 16);
}

TEST(a_shader_that_does_not_fit_is_told_why)
{
    static const char *const rows[][2] = {
        {"ps_5_0\ndcl_resource_raw t9\ndcl_output o0.x\nld_raw o0.x, l(0), t9.xxxx\nret\n",
         "mod:4:1: error: t9 is not bound"},
        {FRAGMENT "layout(binding = 257) uniform Light { float x; };" MAIN("x"),
         "b1 ('Light') is not bound"},
        {FRAGMENT "uniform float x;" MAIN("x"), "has no binding that stands for a register"},
        {FRAGMENT "layout(binding = 3) uniform sampler2D a;" MAIN("texture(a, vec2(0))"),
         "is a 2D texture combined with its sampler of floats here, but the runtime binds a 2D "
         "texture of floats"},
        {FRAGMENT
         "layout(binding = 3) uniform texture3D a; layout(binding = 129) uniform sampler s;" MAIN(
             "texture(sampler3D(a, s), vec3(0))"),
         "t3 ('a') is a 3D texture"},
        {FRAGMENT "layout(binding = 4) buffer B { uint x; }; void main() { x = 1; }",
         "does not allow this use"},
        {FRAGMENT "layout(binding = 256) uniform B { float x; } b[2];" MAIN("b[1].x"),
         "binds no array like it"},
        {FRAGMENT "layout(push_constant) uniform P { float x; };" MAIN("x"),
         "which the runtime does not push"},
        {FRAGMENT "layout(location = 0) flat in double x;" MAIN("x"),
         "'x' is not made of 32-bit numbers"},
        {"ps_5_0\ndcl_output o0.x\nsampleinfo o0.x, rasterizer.x\nret\n",
         "the rasteriser's sample count"},
        {FRAGMENT "#extension GL_EXT_fragment_shader_barycentric : require\nlayout(location = 0) "
                  "pervertexEXT in float x[];" MAIN("x[1]"),
         "'x' is given for each vertex"},
        {FRAGMENT "layout(location = 0) in vec2 x;" MAIN("interpolateAtCentroid(x), 0, 0"),
         "cannot be interpolated anew"},
        {"vs_5_0\nret\n",
         "this is a vertex shader, but it is to take the place of a fragment shader"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_contains(compile(&pixel_fit, rows[i][0]), rows[i][1]);
        assert_int_equal(scl_result_status(result), SCL_STATUS_INVALID_SHADER);
    }
}

TEST(the_textures_of_3dmigoto_read_as_zero)
{
    assert_contains(
        compile(&pixel_fit,
                "ps_5_0\ndcl_sampler s9, mode_default\ndcl_resource_texture1d "
                "(float,float,float,float) t120\n"
                "dcl_resource_texture2d (float,float,float,float) t125\ndcl_output o0.xyzw\n"
                "ld o0.xy, l(0, 0, 0, 0), t120.xyzw\nsample o0.zw, l(0, 0, 0, 0), t125.xyzw, "
                "s9\nret\n"),
        "warning: t120 is 3Dmigoto's parameter texture");
    assert_contains(scl_result_diagnostic(result, 1)->text,
                    "warning: t125 is 3Dmigoto's stereo texture");
    assert_int_equal(scl_result_reflection(result)->resource_count, 0);
}

TEST(what_the_runtime_dropped_from_the_same_source_is_dropped)
{
    scl_fit fit = pixel_fit;
    fit.same_source = true;
    assert_string_equal(compile(&fit, "ps_5_0\ndcl_resource_raw t9\ndcl_input_ps constant v2.x\n"
                                      "dcl_output o0.x\nld_raw o0.x, v2.x, t9.xxxx\nret\n"),
                        "");
    assert_int_equal(scl_result_reflection(result)->resource_count +
                         scl_result_reflection(result)->input_count,
                     0);
}

TEST(a_mod_gets_more_inputs_only_where_the_fit_is_open)
{
    assert_string_equal(
        compile(&pixel_fit, FRAGMENT "layout(location = 2) flat in uvec4 a;" MAIN("a.yx, 0, 1")),
        "");
    const scl_varying *added = scl_result_reflection(result)->inputs[0];
    assert_true(added->location == 2 && added->type->kind == SCL_TYPE_FLOAT &&
                added->type->rows == 2);

    assert_contains(compile(&pixel_fit, FRAGMENT "layout(location = 3) in float a;" MAIN("a")),
                    "warning: the runtime does not give this shader 'a', so it reads as zero");
    assert_int_equal(scl_result_reflection(result)->input_count, 0);
    assert_string_equal(
        compile(&pixel_fit, FRAGMENT "layout(location = 0) in vec4 a;" MAIN("a.xyxy")), "");
    assert_contains(compile(&pixel_fit, FRAGMENT "layout(location = 0) in vec4 a;" MAIN("a")),
                    "the rest of 'a'");
}

TEST(a_mods_own_constants_keep_out_of_the_runtimes_way)
{
    const scl_fit_value count = {
        .name = SCL_SAMPLE_COUNT_NAME, .source = SCL_FIT_SPECIALIZATION, .number = 7};
    scl_fit fit = pixel_fit;
    fit.values = &count;
    fit.value_count = 1;
    assert_string_equal(compile(&fit,
                                FRAGMENT "layout(constant_id = 7) const int own = 1;"
                                         "layout(constant_id = 0) const uint " SCL_SAMPLE_COUNT_NAME
                                         " = 1;" MAIN("own + " SCL_SAMPLE_COUNT_NAME)),
                        "");
    assert_int_not_equal(scl_result_reflection(result)->specializations[0]->id, 7);
    assert_int_equal(scl_result_reflection(result)->specializations[1]->id, 7);
}

TEST(a_fit_that_contradicts_itself_is_not_taken)
{
    scl_options *options = scl_options_create(NULL);
    scl_fit fit = pixel_fit;
    fit.version++;
    assert_false(scl_options_set_fit(options, &fit));
    scl_fit_varying too_wide = varyings[0];
    too_wide.component = 1;
    fit = (scl_fit){.version = SCL_FIT_VERSION, .varyings = &too_wide, .varying_count = 1};
    assert_false(scl_options_set_fit(options, &fit));
    scl_fit_resource unaligned = resources[1];
    unaligned.push_offset++;
    fit = (scl_fit){.version = SCL_FIT_VERSION, .resources = &unaligned, .resource_count = 1};
    assert_false(scl_options_set_fit(options, &fit));
    assert_true(scl_options_set_fit(options, NULL));
    scl_options_free(options);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reflection_gives_the_final_places_in_the_shaders_terms),
        cmocka_unit_test(a_shader_that_does_not_fit_is_told_why),
        cmocka_unit_test(the_textures_of_3dmigoto_read_as_zero),
        cmocka_unit_test(what_the_runtime_dropped_from_the_same_source_is_dropped),
        cmocka_unit_test(a_mod_gets_more_inputs_only_where_the_fit_is_open),
        cmocka_unit_test(a_mods_own_constants_keep_out_of_the_runtimes_way),
        cmocka_unit_test(a_fit_that_contradicts_itself_is_not_taken),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    scl_result_free(result);
    return failures;
}
