/* Chooses the extensions and features of the test device. */
#include "gpu/features.h"

#include <stdlib.h>
#include <string.h>

#include "../../layer/base/vulkan_api.h"

enum added_by {
    NOBODY,
    LAYER,
};

struct gpu_features {
    VkPhysicalDeviceFeatures2 core;
    VkPhysicalDeviceVulkan11Features v11;
    VkPhysicalDeviceVulkan12Features v12;
    VkPhysicalDeviceVulkan13Features v13;
    VkPhysicalDeviceRobustness2FeaturesEXT robustness;
    VkPhysicalDeviceTransformFeedbackFeaturesEXT feedback;
    VkPhysicalDeviceProvokingVertexFeaturesEXT provoking;
    VkPhysicalDeviceCustomBorderColorFeaturesEXT border;
    VkPhysicalDeviceFragmentShaderInterlockFeaturesEXT interlock;
    VkPhysicalDeviceShaderAtomicFloatFeaturesEXT atomic_float;
    VkPhysicalDeviceShaderAtomicFloat2FeaturesEXT atomic_float2;
    VkPhysicalDeviceShaderImageAtomicInt64FeaturesEXT image_int64;
    VkPhysicalDeviceShaderClockFeaturesKHR clock;
    VkPhysicalDeviceMeshShaderFeaturesEXT mesh;
    VkPhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR workgroup;
    VkPhysicalDeviceFragmentShaderBarycentricFeaturesKHR barycentric;
    VkPhysicalDeviceGraphicsPipelineLibraryFeaturesEXT libraries;
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR executables;
    /* From here on they are newer than Debian 12's validation layer. */
    VkPhysicalDeviceMaintenance5FeaturesKHR maintenance5;
    VkPhysicalDeviceShaderSubgroupRotateFeaturesKHR rotate;
    VkPhysicalDeviceShaderObjectFeaturesEXT shader_object;
    VkPhysicalDeviceCooperativeMatrixFeaturesKHR matrices;
    VkPhysicalDeviceShaderBfloat16FeaturesKHR bfloat16;
    VkPhysicalDeviceVulkan13Features least; /* all that a bare device asks for */
    uint64_t offered_extensions;            /* a bit for each row of the table */
    VkBool32 subgroup[8];                   /* one for each bit of VkSubgroupFeatureFlags */
};

#define AT(member) offsetof(struct gpu_features, member)
#define TYPE(name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name

static const struct extension {
    const char *name;
    enum added_by by;
    size_t offset; /* of its features; 0 if it has none */
    VkStructureType type;
} extensions[] = {
#define PLAIN(name, by)       \
    {                         \
        "VK_" #name, by, 0, 0 \
    }
#define WITH(name, by, member, type)            \
    {                                           \
        "VK_" #name, by, AT(member), TYPE(type) \
    }
    PLAIN(NV_glsl_shader, LAYER),
    PLAIN(EXT_post_depth_coverage, LAYER),
    PLAIN(EXT_shader_stencil_export, LAYER),
    PLAIN(EXT_shader_subgroup_ballot, NOBODY),
    PLAIN(EXT_shader_subgroup_vote, NOBODY),
    PLAIN(EXT_shader_viewport_index_layer, LAYER),
    PLAIN(KHR_shader_non_semantic_info, LAYER),
    PLAIN(KHR_pipeline_library, NOBODY),
    WITH(EXT_robustness2, LAYER, robustness, ROBUSTNESS_2_FEATURES_EXT),
    WITH(EXT_transform_feedback, LAYER, feedback, TRANSFORM_FEEDBACK_FEATURES_EXT),
    WITH(EXT_provoking_vertex, NOBODY, provoking, PROVOKING_VERTEX_FEATURES_EXT),
    WITH(EXT_custom_border_color, NOBODY, border, CUSTOM_BORDER_COLOR_FEATURES_EXT),
    WITH(EXT_fragment_shader_interlock, LAYER, interlock, FRAGMENT_SHADER_INTERLOCK_FEATURES_EXT),
    WITH(EXT_shader_atomic_float, LAYER, atomic_float, SHADER_ATOMIC_FLOAT_FEATURES_EXT),
    WITH(EXT_shader_atomic_float2, LAYER, atomic_float2, SHADER_ATOMIC_FLOAT_2_FEATURES_EXT),
    WITH(EXT_shader_image_atomic_int64, LAYER, image_int64, SHADER_IMAGE_ATOMIC_INT64_FEATURES_EXT),
    WITH(KHR_shader_clock, LAYER, clock, SHADER_CLOCK_FEATURES_KHR),
    WITH(EXT_mesh_shader, NOBODY, mesh, MESH_SHADER_FEATURES_EXT),
    WITH(KHR_workgroup_memory_explicit_layout, LAYER, workgroup,
         WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR),
    WITH(KHR_fragment_shader_barycentric, LAYER, barycentric,
         FRAGMENT_SHADER_BARYCENTRIC_FEATURES_KHR),
    WITH(EXT_graphics_pipeline_library, NOBODY, libraries, GRAPHICS_PIPELINE_LIBRARY_FEATURES_EXT),
    WITH(KHR_pipeline_executable_properties, NOBODY, executables,
         PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR),
    WITH(EXT_shader_object, NOBODY, shader_object, SHADER_OBJECT_FEATURES_EXT),
    WITH(KHR_maintenance5, NOBODY, maintenance5, MAINTENANCE_5_FEATURES_KHR),
    WITH(KHR_shader_subgroup_rotate, LAYER, rotate, SHADER_SUBGROUP_ROTATE_FEATURES_KHR),
    WITH(KHR_cooperative_matrix, NOBODY, matrices, COOPERATIVE_MATRIX_FEATURES_KHR),
    WITH(KHR_shader_bfloat16, LAYER, bfloat16, SHADER_BFLOAT16_FEATURES_KHR),
#undef PLAIN
#undef WITH
};

static const struct feature {
    const char *name;
    size_t offset;
    enum added_by by;
} features[] = {
#define FEATURE(group, name, by) {#name, AT(group.name), by},
#include "gpu/features.def"
#undef FEATURE
    {"subgroupBasic", AT(subgroup[0]), LAYER},
    {"subgroupVote", AT(subgroup[1]), LAYER},
    {"subgroupArithmetic", AT(subgroup[2]), LAYER},
    {"subgroupBallot", AT(subgroup[3]), LAYER},
    {"subgroupShuffle", AT(subgroup[4]), LAYER},
    {"subgroupShuffleRelative", AT(subgroup[5]), LAYER},
    {"subgroupClustered", AT(subgroup[6]), LAYER},
    {"subgroupQuad", AT(subgroup[7]), LAYER},
};

static void chain(struct gpu_features *all, size_t offset, VkStructureType type)
{
    VkBaseOutStructure link = {type, all->core.pNext};
    all->core.pNext = memcpy((char *)all + offset, &link, sizeof link);
}

/* An older validation layer takes the structs of extensions that it does not know for faults. */
static bool validation_knows_newer_features(const struct gpu *gpu)
{
    VkLayerProperties layers[64];
    uint32_t count = COUNT_OF(layers);
    GPU_CHECK(vkEnumerateInstanceLayerProperties(&count, layers));
    for (uint32_t i = 0; i < count && !gpu->settings.no_validation; i++)
        if (strcmp(layers[i].layerName, GPU_VALIDATION_LAYER) == 0)
            return layers[i].specVersion >= VK_MAKE_API_VERSION(0, 1, 4, 0);
    return true;
}

static bool is_offered(const struct gpu *gpu, const char *name)
{
    uint32_t count = 0;
    GPU_CHECK(vkEnumerateDeviceExtensionProperties(gpu->physical_device, NULL, &count, NULL));
    VkExtensionProperties *offered = gpu_allocate(count, sizeof *offered);
    GPU_CHECK(vkEnumerateDeviceExtensionProperties(gpu->physical_device, NULL, &count, offered));
    uint32_t found = 0;
    while (found < count && strcmp(offered[found].extensionName, name) != 0)
        found++;
    free(offered);
    return found < count;
}

bool gpu_enable_extension(struct gpu *gpu, const char *name)
{
    if (!is_offered(gpu, name))
        return false;
    gpu->extensions[gpu->extension_count++] = name;
    return true;
}

static void choose_extensions(struct gpu *gpu)
{
    bool newer = validation_knows_newer_features(gpu);
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if ((extensions[i].offset >= AT(maintenance5) && !newer) ||
            !gpu_enable_extension(gpu, extensions[i].name))
            continue;
        gpu->features->offered_extensions |= UINT64_C(1) << i;
        if (extensions[i].offset)
            chain(gpu->features, extensions[i].offset, extensions[i].type);
    }
}

static void read_subgroup_operations(struct gpu *gpu)
{
    VkPhysicalDeviceSubgroupProperties subgroup = {.sType = TYPE(SUBGROUP_PROPERTIES)};
    VkPhysicalDeviceProperties2 properties = {.sType = TYPE(PROPERTIES_2), .pNext = &subgroup};
    vkGetPhysicalDeviceProperties2(gpu->physical_device, &properties);
    for (size_t bit = 0; bit < COUNT_OF(gpu->features->subgroup); bit++)
        gpu->features->subgroup[bit] = (subgroup.supportedOperations >> bit) & 1;
}

const void *gpu_choose_features(struct gpu *gpu)
{
    struct gpu_features *all = gpu->features = gpu_allocate(1, sizeof *all);
    all->core.sType = TYPE(FEATURES_2);
    chain(all, AT(v13), TYPE(VULKAN_1_3_FEATURES));
    all->v13.dynamicRendering = VK_TRUE;
    if (gpu->settings.no_features)
        return &all->core;
    chain(all, AT(v12), TYPE(VULKAN_1_2_FEATURES));
    chain(all, AT(v11), TYPE(VULKAN_1_1_FEATURES));
    choose_extensions(gpu);
    vkGetPhysicalDeviceFeatures2(gpu->physical_device, &all->core);
    all->mesh.primitiveFragmentShadingRateMeshShader = VK_FALSE; /* needs another extension */
    read_subgroup_operations(gpu);
    if (!gpu->settings.bare)
        return &all->core;
    gpu->extension_count = 0;
    gpu_enable_extension(gpu, VK_NV_GLSL_SHADER_EXTENSION_NAME);
    all->least = (VkPhysicalDeviceVulkan13Features){.sType = TYPE(VULKAN_1_3_FEATURES),
                                                    .dynamicRendering = VK_TRUE};
    return &all->least;
}

bool gpu_has(const struct gpu *gpu, const char *name)
{
    for (uint32_t i = 0; i < gpu->extension_count; i++)
        if (strcmp(gpu->extensions[i], name) == 0)
            return true;
    if (!gpu->features)
        return false;
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (strcmp(extensions[i].name, name) == 0)
            return extensions[i].by == LAYER && gpu->features->offered_extensions >> i & 1;
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        if (strcmp(features[i].name, name) == 0) {
            VkBool32 value;
            memcpy(&value, (const char *)gpu->features + features[i].offset, sizeof value);
            return value && (features[i].by == LAYER || !gpu->settings.bare);
        }
    }
    return false;
}

const char *gpu_feature_name(size_t index)
{
    if (index < COUNT_OF(features))
        return features[index].name;
    index -= COUNT_OF(features);
    return index < COUNT_OF(extensions) ? extensions[index].name : NULL;
}
