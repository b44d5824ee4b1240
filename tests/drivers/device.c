/* The device that build-shaders builds on. */
#include "device.h"

#define TYPE(name) .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name

static VkPhysicalDeviceFeatures2 core = {TYPE(FEATURES_2)};
static VkPhysicalDeviceBufferDeviceAddressFeatures addresses = {
    TYPE(BUFFER_DEVICE_ADDRESS_FEATURES)};
static VkPhysicalDeviceDynamicRenderingFeatures rendering = {TYPE(DYNAMIC_RENDERING_FEATURES)};
static VkPhysicalDeviceGraphicsPipelineLibraryFeaturesEXT libraries = {
    TYPE(GRAPHICS_PIPELINE_LIBRARY_FEATURES_EXT)};
static VkPhysicalDeviceShaderObjectFeaturesEXT objects = {TYPE(SHADER_OBJECT_FEATURES_EXT)};
static VkPhysicalDeviceTransformFeedbackFeaturesEXT feedback = {
    TYPE(TRANSFORM_FEEDBACK_FEATURES_EXT)};
static VkPhysicalDeviceFragmentShadingRateFeaturesKHR rates = {
    TYPE(FRAGMENT_SHADING_RATE_FEATURES_KHR)};
static VkPhysicalDeviceMeshShaderFeaturesEXT mesh = {TYPE(MESH_SHADER_FEATURES_EXT)};
static VkPhysicalDeviceCooperativeMatrixFeaturesKHR matrices = {
    TYPE(COOPERATIVE_MATRIX_FEATURES_KHR)};
static VkPhysicalDeviceAccelerationStructureFeaturesKHR structures = {
    TYPE(ACCELERATION_STRUCTURE_FEATURES_KHR)};
static VkPhysicalDeviceRayTracingPipelineFeaturesKHR rays = {
    TYPE(RAY_TRACING_PIPELINE_FEATURES_KHR)};
static VkPhysicalDeviceRayQueryFeaturesKHR queries = {TYPE(RAY_QUERY_FEATURES_KHR)};
static VkPhysicalDeviceRayTracingMaintenance1FeaturesKHR ray_extras = {
    TYPE(RAY_TRACING_MAINTENANCE_1_FEATURES_KHR)};
static VkPhysicalDeviceRayTracingPositionFetchFeaturesKHR positions = {
    TYPE(RAY_TRACING_POSITION_FETCH_FEATURES_KHR)};

const void *choose_program_features(struct gpu *gpu)
{
    static const struct {
        const char *extension;
        void *features;
    } rows[] = {
        {NULL, &addresses},
        {NULL, &rendering},
        {"VK_NV_glsl_shader", NULL},
        {"VK_KHR_pipeline_library", NULL},
        {"VK_KHR_deferred_host_operations", NULL},
        {"VK_EXT_conservative_rasterization", NULL},
        {"VK_EXT_graphics_pipeline_library", &libraries},
        {"VK_EXT_shader_object", &objects},
        {"VK_EXT_transform_feedback", &feedback},
        {"VK_KHR_fragment_shading_rate", &rates},
        {"VK_EXT_mesh_shader", &mesh},
        {"VK_KHR_cooperative_matrix", &matrices},
        {"VK_KHR_acceleration_structure", &structures},
        {"VK_KHR_ray_tracing_pipeline", &rays},
        {"VK_KHR_ray_query", &queries},
        {"VK_KHR_ray_tracing_maintenance1", &ray_extras},
        {"VK_KHR_ray_tracing_position_fetch", &positions},
    };
    core.pNext = NULL;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        VkBaseOutStructure *link = rows[i].features;
        if ((rows[i].extension && !gpu_enable_extension(gpu, rows[i].extension)) || !link)
            continue;
        link->pNext = core.pNext;
        core.pNext = link;
    }
    vkGetPhysicalDeviceFeatures2(gpu->physical_device, &core);
    /* With shader objects the layer leaves these stages to the program, and so their point size. */
    core.features = (VkPhysicalDeviceFeatures){
        .geometryShader = core.features.geometryShader,
        .tessellationShader = core.features.tessellationShader,
        .shaderTessellationAndGeometryPointSize =
            core.features.shaderTessellationAndGeometryPointSize,
    };
    return &core;
}
