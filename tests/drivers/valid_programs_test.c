/* What the layer turns on must not make a valid program invalid. The validation layer, which lies
 * below it, is the judge. */
#include <shaderc-lite/scl.h>
#include <string.h>

#include "gpu/gpu.h"
#include "unit.h"

#define TYPE(name) .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name

static const char vertex[] = "#version 450\n#pragma shader_stage(vertex)\n"
                             "void main() { gl_Position = vec4(0, 0, 0, 1); }\n";
#define GEOMETRY(statement)                                              \
    "#version 450\n#pragma shader_stage(geometry)\nlayout(points) in;\n" \
    "layout(points, max_vertices = 1) out;\nvoid main() { " statement    \
    "gl_Position = gl_in[0].gl_Position; EmitVertex(); }\n"

static VkPhysicalDeviceDynamicRenderingFeatures rendering = {TYPE(DYNAMIC_RENDERING_FEATURES),
                                                             .dynamicRendering = VK_TRUE};

static const void *nothing(struct gpu *gpu)
{
    gpu_enable_extension(gpu, VK_NV_GLSL_SHADER_EXTENSION_NAME);
    return NULL;
}

static const void *only_geometry(struct gpu *gpu)
{
    static VkPhysicalDeviceFeatures2 core = {
        TYPE(FEATURES_2), &rendering, {.geometryShader = VK_TRUE}};
    nothing(gpu);
    return &core;
}

static const void *dynamic_stream(struct gpu *gpu)
{
    static VkPhysicalDeviceExtendedDynamicState3FeaturesEXT dynamic = {
        TYPE(EXTENDED_DYNAMIC_STATE_3_FEATURES_EXT), &rendering};
    VkPhysicalDeviceExtendedDynamicState3FeaturesEXT offered = {.sType = dynamic.sType};
    vkGetPhysicalDeviceFeatures2(gpu->physical_device,
                                 &(VkPhysicalDeviceFeatures2){TYPE(FEATURES_2), .pNext = &offered});
    dynamic.extendedDynamicState3RasterizationStream = VK_TRUE;
    return offered.extendedDynamicState3RasterizationStream &&
                   gpu_enable_extension(gpu, VK_EXT_EXTENDED_DYNAMIC_STATE_3_EXTENSION_NAME)
               ? (const void *)&dynamic
               : &rendering;
}

static VkResult create_module(struct gpu *gpu, const char *text, bool as_spirv,
                              VkShaderModule *module)
{
    if (!as_spirv)
        return gpu_create_module(gpu, text, strlen(text), module);
    scl_result *result = scl_compile(text, strlen(text), NULL, NULL);
    size_t count = 0;
    const uint32_t *words = scl_result_spirv(result, &count);
    assert_non_null(words);
    VkResult created = gpu_create_module(gpu, words, count * sizeof *words, module);
    scl_result_free(result);
    return created;
}

/* `geometry` may be NULL. */
static VkResult build_points(struct gpu *gpu, const char *geometry, bool as_spirv)
{
    VkShaderModule modules[2] = {0};
    VkPipeline pipeline = VK_NULL_HANDLE;
    VkPipelineLayout layout;
    VkPipelineLayoutCreateInfo empty = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO};
    GPU_CHECK(vkCreatePipelineLayout(gpu->device, &empty, NULL, &layout));
    struct gpu_graphics state;
    struct gpu_image target = {.shape = {VK_FORMAT_R8G8B8A8_UNORM, .samples = 1}};
    gpu_describe_graphics(&state, layout, &target);
    state.input_assembly.topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
    state.rasterization.rasterizerDiscardEnable = VK_TRUE;
    GPU_CHECK(create_module(gpu, vertex, as_spirv, &modules[0]));
    VkResult result = geometry ? create_module(gpu, geometry, as_spirv, &modules[1]) : VK_SUCCESS;
    state.stages[0] = gpu_stage(VK_SHADER_STAGE_VERTEX_BIT, modules[0]);
    state.stages[1] = gpu_stage(VK_SHADER_STAGE_GEOMETRY_BIT, modules[1]);
    state.info.stageCount = geometry ? 2 : 1;
    if (result == VK_SUCCESS)
        result =
            vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &state.info, NULL, &pipeline);
    vkDestroyPipeline(gpu->device, pipeline, NULL);
    vkDestroyShaderModule(gpu->device, modules[0], NULL);
    vkDestroyShaderModule(gpu->device, modules[1], NULL);
    vkDestroyPipelineLayout(gpu->device, layout, NULL);
    return result;
}

static void close_without_errors(struct gpu *gpu)
{
    gpu_close(gpu);
    assert_int_equal(gpu->validation_errors, 0);
}

TEST(a_device_of_any_version_stays_valid)
{
    for (uint32_t minor = 0; minor <= 3; minor++) {
        struct gpu gpu;
        assert_true(
            gpu_open(&gpu, (struct gpu_settings){.api_version = VK_MAKE_API_VERSION(0, 1, minor, 0),
                                                 .choose_features = nothing}));
        assert_true(gpu_has(&gpu, VK_NV_GLSL_SHADER_EXTENSION_NAME));
        close_without_errors(&gpu);
    }
}

TEST(a_programs_own_geometry_shader_need_not_size_its_points)
{
    struct gpu gpu;
    assert_true(
        gpu_open(&gpu, (struct gpu_settings){.choose_features = only_geometry, .quiet = true}));
    assert_int_equal(build_points(&gpu, GEOMETRY(""), true), VK_SUCCESS);
    assert_int_equal(build_points(&gpu, GEOMETRY(""), false), VK_SUCCESS);
    VkResult sized = build_points(&gpu, GEOMETRY("gl_PointSize = 2;"), false);
    if (gpu_enable_extension(&gpu, "VK_KHR_maintenance5")) {
        assert_int_equal(sized, VK_SUCCESS);
    } else {
        assert_int_equal(sized, VK_ERROR_INVALID_SHADER_NV);
        assert_contains(gpu.messages[0].text, "shaderTessellationAndGeometryPointSize");
    }
    close_without_errors(&gpu);
}

TEST(translated_points_get_a_size)
{
    struct gpu gpu;
    assert_true(gpu_open(&gpu, (struct gpu_settings){.no_features = true}));
    assert_int_equal(build_points(&gpu, NULL, false), VK_SUCCESS);
    assert_int_equal(build_points(&gpu, GEOMETRY(""), false), VK_SUCCESS);
    assert_int_equal(build_points(&gpu, GEOMETRY("gl_PointSize = 2;"), false), VK_SUCCESS);
    close_without_errors(&gpu);
}

TEST(streams_stay_off_where_the_program_would_have_to_choose_one)
{
    struct gpu gpu;
    assert_true(
        gpu_open(&gpu, (struct gpu_settings){.choose_features = dynamic_stream, .quiet = true}));
    if (!gpu_has(&gpu, VK_EXT_EXTENDED_DYNAMIC_STATE_3_EXTENSION_NAME)) {
        gpu_close(&gpu);
        skip();
    }
    assert_int_equal(build_points(&gpu, GEOMETRY("EmitStreamVertex(1);"), false),
                     VK_ERROR_INVALID_SHADER_NV);
    assert_contains(gpu.messages[0].text, "geometryStreams");
    close_without_errors(&gpu);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_device_of_any_version_stays_valid),
        cmocka_unit_test(a_programs_own_geometry_shader_need_not_size_its_points),
        cmocka_unit_test(translated_points_get_a_size),
        cmocka_unit_test(streams_stay_off_where_the_program_would_have_to_choose_one),
    };
    gpu_use_layer();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
