/* Chooses the extensions and features of the test device. */
#include "gpu/features.h"

#include <stdlib.h>
#include <string.h>

/* The shape of the feature structs that are newer than the oldest headers we build with. */
struct newer_features {
    VkStructureType sType;
    void *pNext;
    VkBool32 first;
    VkBool32 second;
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
    struct newer_features maintenance5;
    struct newer_features rotate;
    struct newer_features shader_object;
    VkBool32 subgroup[8]; /* one for each bit of VkSubgroupFeatureFlags */
};

#define AT(member) offsetof(struct gpu_features, member)
#define TYPE(name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name

static const struct extension {
    const char *name;
    size_t offset; /* of its features; 0 if it has none */
    int type;
} extensions[] = {
    {"VK_NV_glsl_shader", 0, 0},
    {"VK_EXT_post_depth_coverage", 0, 0},
    {"VK_EXT_shader_stencil_export", 0, 0},
    {"VK_EXT_shader_subgroup_ballot", 0, 0},
    {"VK_EXT_shader_subgroup_vote", 0, 0},
    {"VK_EXT_shader_viewport_index_layer", 0, 0},
    {"VK_KHR_shader_non_semantic_info", 0, 0},
    {"VK_EXT_robustness2", AT(robustness), TYPE(ROBUSTNESS_2_FEATURES_EXT)},
    {"VK_EXT_transform_feedback", AT(feedback), TYPE(TRANSFORM_FEEDBACK_FEATURES_EXT)},
    {"VK_EXT_provoking_vertex", AT(provoking), TYPE(PROVOKING_VERTEX_FEATURES_EXT)},
    {"VK_EXT_custom_border_color", AT(border), TYPE(CUSTOM_BORDER_COLOR_FEATURES_EXT)},
    {"VK_EXT_fragment_shader_interlock", AT(interlock),
     TYPE(FRAGMENT_SHADER_INTERLOCK_FEATURES_EXT)},
    {"VK_EXT_shader_atomic_float", AT(atomic_float), TYPE(SHADER_ATOMIC_FLOAT_FEATURES_EXT)},
    {"VK_EXT_shader_atomic_float2", AT(atomic_float2), TYPE(SHADER_ATOMIC_FLOAT_2_FEATURES_EXT)},
    {"VK_EXT_shader_image_atomic_int64", AT(image_int64),
     TYPE(SHADER_IMAGE_ATOMIC_INT64_FEATURES_EXT)},
    {"VK_KHR_shader_clock", AT(clock), TYPE(SHADER_CLOCK_FEATURES_KHR)},
    {"VK_EXT_mesh_shader", AT(mesh), TYPE(MESH_SHADER_FEATURES_EXT)},
    {"VK_KHR_workgroup_memory_explicit_layout", AT(workgroup),
     TYPE(WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR)},
    {"VK_KHR_fragment_shader_barycentric", AT(barycentric),
     TYPE(FRAGMENT_SHADER_BARYCENTRIC_FEATURES_KHR)},
    {"VK_KHR_pipeline_library", 0, 0},
    {"VK_EXT_graphics_pipeline_library", AT(libraries),
     TYPE(GRAPHICS_PIPELINE_LIBRARY_FEATURES_EXT)},
    {"VK_EXT_shader_object", AT(shader_object), 1000482000},
    {"VK_KHR_maintenance5", AT(maintenance5), 1000470000},
    {"VK_KHR_shader_subgroup_rotate", AT(rotate), 1000416000},
};

static const struct feature {
    const char *name;
    size_t offset;
} features[] = {
#define FEATURE(group, name) {#name, AT(group.name)},
#include "gpu/features.def"
#undef FEATURE
    {"shaderSubgroupRotate", AT(rotate.first)},
    {"subgroupBasic", AT(subgroup[0])},
    {"subgroupVote", AT(subgroup[1])},
    {"subgroupArithmetic", AT(subgroup[2])},
    {"subgroupBallot", AT(subgroup[3])},
    {"subgroupShuffle", AT(subgroup[4])},
    {"subgroupShuffleRelative", AT(subgroup[5])},
    {"subgroupClustered", AT(subgroup[6])},
    {"subgroupQuad", AT(subgroup[7])},
};

static void chain(struct gpu_features *all, size_t offset, int type)
{
    VkBaseOutStructure link = {(VkStructureType)type, all->core.pNext};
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

static void choose_extensions(struct gpu *gpu)
{
    bool newer = validation_knows_newer_features(gpu);
    uint32_t count = 0;
    GPU_CHECK(vkEnumerateDeviceExtensionProperties(gpu->physical_device, NULL, &count, NULL));
    VkExtensionProperties *offered = gpu_allocate(count, sizeof *offered);
    GPU_CHECK(vkEnumerateDeviceExtensionProperties(gpu->physical_device, NULL, &count, offered));
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        uint32_t found = 0;
        while (found < count && strcmp(offered[found].extensionName, extensions[i].name) != 0)
            found++;
        if (found == count || (extensions[i].offset >= AT(maintenance5) && !newer))
            continue;
        gpu->extensions[gpu->extension_count++] = extensions[i].name;
        if (extensions[i].offset)
            chain(gpu->features, extensions[i].offset, extensions[i].type);
    }
    free(offered);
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
    return &all->core;
}

bool gpu_has(const struct gpu *gpu, const char *name)
{
    for (uint32_t i = 0; i < gpu->extension_count; i++)
        if (strcmp(gpu->extensions[i], name) == 0)
            return true;
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        if (strcmp(features[i].name, name) == 0) {
            VkBool32 value;
            memcpy(&value, (const char *)gpu->features + features[i].offset, sizeof value);
            return value;
        }
    }
    return false;
}

const char *gpu_feature_name(size_t index)
{
    return index < COUNT_OF(features) ? features[index].name : NULL;
}
