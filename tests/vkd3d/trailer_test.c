/* What the adapter makes of each thing that vkd3d can ask for. */
#include "samples.h"
#include "unit.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <vkd3d_shader.h>

static PFN_vkd3d_shader_compile compile;
static sample pixel_shader;

static int set_up(void **state)
{
    (void)state;
    compile = (PFN_vkd3d_shader_compile)dlsym(checked(dlopen(ADAPTER_PATH, RTLD_NOW)),
                                              "vkd3d_shader_compile");
    pixel_shader.code = checked(strdup("ps_5_0\ndcl_constantbuffer cb0[1], immediateIndexed\n"
                                       "dcl_output o0.xyzw\nmov o0.xyzw, cb0[0].xyzw\nret\n"));
    pixel_shader.size = strlen(pixel_shader.code);
    unsetenv("DISABLE_LIVESHADER");
    return !compile || !sample_assemble(&pixel_shader) || setenv("ENABLE_LIVESHADER", "1", 1);
}

static int tear_down(void **state)
{
    (void)state;
    free(pixel_shader.code);
    return 0;
}

static struct vkd3d_shader_code adapt(const void *code, size_t size, const void *chain)
{
    struct vkd3d_shader_compile_info info = {
        .next = chain,
        .source = {code, size},
        .source_type = VKD3D_SHADER_SOURCE_DXBC_TPF,
        .target_type = VKD3D_SHADER_TARGET_SPIRV_BINARY,
    };
    struct vkd3d_shader_code out = {0};
    assert_int_equal(compile(&info, &out, NULL), VKD3D_OK);
    return out;
}

static void expect_flags(struct vkd3d_shader_code code, const char *flags)
{
    const char *trailer = (const char *)code.code + pixel_shader.size;
    uint32_t length = (uint32_t)strlen(flags);
    assert_int_equal(code.size, pixel_shader.size + 8 + (length + 3) / 4 * 4);
    assert_memory_equal(code.code, pixel_shader.code, pixel_shader.size);
    assert_memory_equal(trailer, "SCLO", 4);
    assert_memory_equal(trailer + 4, &length, 4);
    assert_memory_equal(trailer + 8, flags, length);
    scl_options_free(options_from(flags, NULL));
    vkd3d_shader_free_shader_code(&code);
}

#define INTERFACE .type = VKD3D_SHADER_STRUCTURE_TYPE_INTERFACE_INFO
#define ALWAYS "--texel-buffers --texel-counters\n"

TEST(the_stage_gets_the_bindings_that_it_can_see)
{
    const enum vkd3d_shader_visibility all = VKD3D_SHADER_VISIBILITY_ALL;
    const enum vkd3d_shader_visibility pixel = VKD3D_SHADER_VISIBILITY_PIXEL;
    const enum vkd3d_shader_visibility vertex = VKD3D_SHADER_VISIBILITY_VERTEX;
    const unsigned buffer = VKD3D_SHADER_BINDING_FLAG_BUFFER;
    const unsigned image = VKD3D_SHADER_BINDING_FLAG_IMAGE;
    const struct vkd3d_shader_resource_binding bindings[] = {
        {VKD3D_SHADER_DESCRIPTOR_TYPE_SRV, 2, 3, pixel, buffer, {1, 10, 1}},
        {VKD3D_SHADER_DESCRIPTOR_TYPE_SRV, 2, 3, pixel, image, {1, 11, 1}},
        {VKD3D_SHADER_DESCRIPTOR_TYPE_SRV, 2, 3, vertex, image, {1, 12, 1}},
        {VKD3D_SHADER_DESCRIPTOR_TYPE_CBV, 0, 4, all, buffer, {0, 13, 1}},
        {VKD3D_SHADER_DESCRIPTOR_TYPE_SAMPLER, 0, 5, all, image, {0, 14, 1}},
    };
    const struct vkd3d_shader_push_constant_buffer constants[] = {{1, 0, vertex, 0, 16},
                                                                  {1, 0, pixel, 16, 8}};
    const struct vkd3d_shader_uav_counter_binding counter = {6, 7, all, {2, 15, 1}, 0};
    const struct vkd3d_shader_interface_info interface = {
        INTERFACE,
        .bindings = bindings,
        .binding_count = COUNT_OF(bindings),
        .push_constant_buffers = constants,
        .push_constant_buffer_count = COUNT_OF(constants),
        .uav_counters = &counter,
        .uav_counter_count = 1,
    };
    expect_flags(adapt(pixel_shader.code, pixel_shader.size, &interface),
                 ALWAYS "-fvk-bind-register s5 0 14 0\n-fvk-bind-register b4 0 13 0\n"
                        "-fvk-bind-register t3 2 11 1\n--bind-buffer t3 2 10 1\n"
                        "--bind-counter u7 6 15 2\n--push-constants b0 1 16 8\n");
}

TEST(the_pipeline_state_is_carried)
{
    const struct vkd3d_shader_transform_feedback_element elements[] = {{0, "COLOR", 1, 1, 3, 2},
                                                                       {0, NULL, 0, 0, 2, 2}};
    const struct vkd3d_shader_transform_feedback_info feedback = {
        VKD3D_SHADER_STRUCTURE_TYPE_TRANSFORM_FEEDBACK_INFO, NULL, elements, 2, &(unsigned){32}, 1};
    const enum vkd3d_shader_spirv_extension demote =
        VKD3D_SHADER_SPIRV_EXTENSION_EXT_DEMOTE_TO_HELPER_INVOCATION;
    const struct vkd3d_shader_parameter samples = {
        .name = VKD3D_SHADER_PARAMETER_NAME_RASTERIZER_SAMPLE_COUNT,
        .type = VKD3D_SHADER_PARAMETER_TYPE_IMMEDIATE_CONSTANT,
        .u.immediate_constant.u.u32 = 4,
    };
    const unsigned swizzles[] = {VKD3D_SHADER_NO_SWIZZLE, VKD3D_SHADER_SWIZZLE(W, X, Y, Z)};
    const struct vkd3d_shader_spirv_target_info target = {
        .type = VKD3D_SHADER_STRUCTURE_TYPE_SPIRV_TARGET_INFO,
        .next = &feedback,
        .extensions = &demote,
        .extension_count = 1,
        .parameters = &samples,
        .parameter_count = 1,
        .dual_source_blending = true,
        .output_swizzles = swizzles,
        .output_swizzle_count = COUNT_OF(swizzles),
    };
    const struct vkd3d_shader_interface_info interface = {INTERFACE, .next = &target};
    expect_flags(adapt(pixel_shader.code, pixel_shader.size, &interface),
                 ALWAYS "--feature=shaderDemoteToHelperInvocation\n--sample-count=4\n"
                        "--dual-source-blend\n--output-swizzle 1 argb\n"
                        "--stream-output 0 COLOR 1 1 3 2\n--stream-output 0 - 0 0 2 2\n"
                        "--stream-stride 0 32\n");
}

TEST(a_shaders_own_flags_stay_last)
{
    static const char trailer[] = "SCLO\3\0\0\0-O0";
    size_t size = pixel_shader.size + sizeof trailer;
    char *code = memcpy(checked(malloc(size)), pixel_shader.code, pixel_shader.size);
    memcpy(code + pixel_shader.size, trailer, sizeof trailer);
    expect_flags(adapt(code, size, &(struct vkd3d_shader_interface_info){INTERFACE}), ALWAYS "-O0");
    free(code);
}

static void expect_spirv(const void *chain)
{
    struct vkd3d_shader_code code = adapt(pixel_shader.code, pixel_shader.size, chain);
    assert_int_equal(scl_detect_language(code.code, code.size), SCL_LANGUAGE_SPIRV);
    vkd3d_shader_free_shader_code(&code);
}

TEST(the_rest_is_left_to_vkd3d)
{
    const struct vkd3d_shader_spirv_target_info opengl = {
        .type = VKD3D_SHADER_STRUCTURE_TYPE_SPIRV_TARGET_INFO,
        .environment = VKD3D_SHADER_SPIRV_ENVIRONMENT_OPENGL_4_5,
    };
    expect_spirv(NULL);
    expect_spirv(&(struct vkd3d_shader_interface_info){INTERFACE, .next = &opengl});
    setenv("DISABLE_LIVESHADER", "1", 1);
    expect_spirv(&(struct vkd3d_shader_interface_info){INTERFACE});
    unsetenv("DISABLE_LIVESHADER");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stage_gets_the_bindings_that_it_can_see),
        cmocka_unit_test(the_pipeline_state_is_carried),
        cmocka_unit_test(a_shaders_own_flags_stay_last),
        cmocka_unit_test(the_rest_is_left_to_vkd3d),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
