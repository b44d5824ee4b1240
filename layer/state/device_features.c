/* Turns on the features that translated code relies on, and tells the compiler what it has. */
#include "device_features.h"

#include "base/chain.h"
#include "device_properties.h"

#include <stdlib.h>
#include <string.h>

typedef enum policy {
    ADD,
    SEE,
    STAGE,
    STATE,
    POINTS,
    SIZES,
    RECENT,
    ROBUST,
} policy;

#define BASIC(...)
#define MERGED(...)
#define FEATURE(...)
#define GROUP(name, type, ...) typedef VkPhysicalDevice##type struct_of_##name;
#include "device_features.def"

/* The merged structs are numbered by their minor version. */
typedef enum group {
    GROUP_BASIC,
    GROUP_VULKAN_1,
    GROUP_VULKAN_2,
    GROUP_VULKAN_3,
    GROUP_VULKAN_4,
#define BASIC(...)
#define MERGED(...)
#define FEATURE(...)
#define GROUP(name, ...) GROUP_##name,
#include "device_features.def"
    GROUP_COUNT
} group;

#define GROUP_ROW(type, tag, ...) \
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##tag, sizeof(VkPhysicalDevice##type), __VA_ARGS__},

static const struct {
    VkStructureType type;
    uint32_t size;
    char extension[48];
    uint8_t core;
    uint8_t least;
} groups[GROUP_COUNT] = {
    /* clang-format off */
    GROUP_ROW(Features2, FEATURES_2, "", 0, 0)
    GROUP_ROW(Vulkan11Features, VULKAN_1_1_FEATURES, "", 9, 9)
    GROUP_ROW(Vulkan12Features, VULKAN_1_2_FEATURES, "", 2, 2)
    GROUP_ROW(Vulkan13Features, VULKAN_1_3_FEATURES, "", 9, 9)
    GROUP_ROW(Vulkan14Features, VULKAN_1_4_FEATURES, "", 9, 9)
/* clang-format on */
#define BASIC(...)
#define MERGED(...)
#define FEATURE(...)
#define GROUP(name, ...) GROUP_ROW(__VA_ARGS__)
#include "device_features.def"
};

typedef struct feature_row {
    char name[56];
    policy how;
    group home;
    uint16_t offset;
    group merged; /* GROUP_BASIC for none */
    uint16_t merged_offset;
} feature_row;

#define ONLY_MERGED(name) \
    {#name, ADD, GROUP_VULKAN_2, offsetof(VkPhysicalDeviceVulkan12Features, name), GROUP_BASIC, 0},

static const feature_row features[] = {
#define GROUP(...)
#define BASIC(name, how) \
    {#name, how, GROUP_BASIC, offsetof(VkPhysicalDeviceFeatures2, features.name), GROUP_BASIC, 0},
#define FEATURE(home, name, how) \
    {#name, how, GROUP_##home, offsetof(struct_of_##home, name), GROUP_BASIC, 0},
#define MERGED(home, minor, name, how) \
    {#name,                            \
     how,                              \
     GROUP_##home,                     \
     offsetof(struct_of_##home, name), \
     GROUP_VULKAN_##minor,             \
     offsetof(VkPhysicalDeviceVulkan1##minor##Features, name)},
#include "device_features.def"
    /* clang-format off */
    ONLY_MERGED(shaderOutputLayer)
    ONLY_MERGED(shaderOutputViewportIndex)
    ONLY_MERGED(subgroupBroadcastDynamicId)
    /* clang-format on */
};

/* Extensions whose name alone is taken to tell of a feature, and the name under which the compiler
 * knows each. */
static const struct {
    char extension[40];
    char feature[32]; /* "" for the extension's name */
    uint8_t core;
    policy how;
} plain_extensions[] = {
    {"VK_KHR_shader_draw_parameters", "shaderDrawParameters", 1, ADD},
    {"VK_KHR_device_group", "", 1, SEE},
    {"VK_KHR_shader_float_controls", "", 2, ADD},
    {"VK_EXT_descriptor_indexing", "", 2, SEE},
    {"VK_KHR_format_feature_flags2", "", 3, ADD},
    {"VK_KHR_shader_non_semantic_info", "", 3, ADD},
    {"VK_EXT_shader_viewport_index_layer", "", 9, ADD},
    {"VK_EXT_shader_stencil_export", "", 9, ADD},
    {"VK_EXT_post_depth_coverage", "", 9, ADD},
    {"VK_EXT_conservative_rasterization", "", 9, STATE},
    {"VK_EXT_opacity_micromap", "", 9, SEE},
    {"VK_NV_shader_subgroup_partitioned", "", 9, SEE},
    {"VK_NV_shader_sm_builtins", "shaderSMBuiltins", 9, SEE},
    {"VK_ARM_shader_core_builtins", "shaderCoreBuiltins", 9, SEE},
    {"VK_NV_ray_tracing_motion_blur", "rayTracingMotionBlur", 9, SEE},
    {"VK_EXT_ray_tracing_invocation_reorder", "rayTracingInvocationReorder", 9, SEE},
};

typedef struct negotiation {
    layer_device *device;
    VkPhysicalDevice physical;
    VkDeviceCreateInfo *info;
    pool *scratch;
    uint32_t minor; /* of the Vulkan version that the program may use */
    bool allowed[ROBUST + 1];
    VkExtensionProperties *offered;
    uint32_t offered_count;
    const char **enabled;         /* the array of `info` */
    char *supported[GROUP_COUNT]; /* NULL where the device has no such struct */
    char *requested[GROUP_COUNT]; /* our copy in the chain, or NULL */
} negotiation;

static VkBool32 *member(char *structure, size_t offset)
{
    return (VkBool32 *)(structure + offset);
}

/* ---- Extensions ----------------------------------------------------------------------------- */

static bool is_offered(const negotiation *deal, const char *name)
{
    for (uint32_t i = 0; i < deal->offered_count; i++)
        if (strcmp(deal->offered[i].extensionName, name) == 0)
            return true;
    return false;
}

static bool is_enabled(const negotiation *deal, const char *name)
{
    return device_enables(deal->info, name);
}

static void enable(negotiation *deal, const char *name)
{
    if (!is_enabled(deal, name))
        deal->enabled[deal->info->enabledExtensionCount++] = name;
}

static VkResult list_extensions(negotiation *deal)
{
    PFN_vkEnumerateDeviceExtensionProperties enumerate =
        deal->device->instance->next.EnumerateDeviceExtensionProperties;
    VkResult result = enumerate(deal->physical, NULL, &deal->offered_count, NULL);
    if (result < 0)
        return result;
    VkDeviceCreateInfo *info = deal->info;
    deal->offered = POOL_NEW(deal->scratch, VkExtensionProperties, deal->offered_count);
    deal->enabled =
        POOL_NEW(deal->scratch, const char *,
                 info->enabledExtensionCount + GROUP_COUNT + COUNT_OF(plain_extensions));
    if (!deal->offered || !deal->enabled)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    uint32_t count = 0;
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++)
        if (strcmp(info->ppEnabledExtensionNames[i], VK_NV_GLSL_SHADER_EXTENSION_NAME) != 0)
            deal->enabled[count++] = info->ppEnabledExtensionNames[i];
    info->enabledExtensionCount = count;
    info->ppEnabledExtensionNames = deal->enabled;
    result = enumerate(deal->physical, NULL, &deal->offered_count, deal->offered);
    return result < 0 ? result : VK_SUCCESS;
}

static void add_plain_extensions(negotiation *deal)
{
    for (size_t i = 0; i < COUNT_OF(plain_extensions); i++) {
        const char *name = plain_extensions[i].extension;
        const char *feature = plain_extensions[i].feature;
        bool is_core = deal->minor >= plain_extensions[i].core;
        if (!is_core && deal->allowed[plain_extensions[i].how] && is_offered(deal, name))
            enable(deal, name);
        /* From its core version on, a feature's own row speaks for it. */
        if (!is_core || !feature[0])
            scl_options_set_feature(deal->device->options, feature[0] ? feature : name,
                                    is_core || is_enabled(deal, name));
    }
}

/* ---- Features ------------------------------------------------------------------------------- */

/* The validation layer gives the patch number of its headers as its version, and takes a struct
 * that they lack for the program's fault. */
static bool has_old_validation(const negotiation *deal)
{
    enum {
        FIRST_TO_KNOW_ALL = 311
    };
    VkPhysicalDeviceToolProperties tools[8];
    uint32_t count = COUNT_OF(tools);
    for (uint32_t i = 0; i < count; i++)
        tools[i] = (VkPhysicalDeviceToolProperties){
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TOOL_PROPERTIES};
    PFN_vkGetPhysicalDeviceToolPropertiesEXT list =
        deal->device->instance->next.GetPhysicalDeviceToolPropertiesEXT;
    if (!list || !is_offered(deal, VK_EXT_TOOLING_INFO_EXTENSION_NAME) ||
        list(deal->physical, &count, tools) < 0)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(tools[i].layer, "VK_LAYER_KHRONOS_validation") == 0 &&
            !strchr(tools[i].version, '.'))
            return strtoul(tools[i].version, NULL, 10) < FIRST_TO_KNOW_ALL;
    return false;
}

static bool may_add_from(const negotiation *deal, group which)
{
    for (const feature_row *row = features; row < features + COUNT_OF(features); row++)
        if (row->home == which && deal->allowed[row->how])
            return true;
    return false;
}

static char *new_group(negotiation *deal, group which, const void *next)
{
    VkBaseInStructure *made = pool_allocate(deal->scratch, groups[which].size, 1);
    if (made)
        *made = (VkBaseInStructure){groups[which].type, next};
    return (char *)made;
}

static bool query_features(negotiation *deal)
{
    const instance_functions *next = &deal->device->instance->next;
    PFN_vkGetPhysicalDeviceFeatures2 query =
        deal->device->instance->api_version >= VK_API_VERSION_1_1
            ? next->GetPhysicalDeviceFeatures2
            : next->GetPhysicalDeviceFeatures2KHR;
    VkPhysicalDeviceFeatures2 *basic = (void *)new_group(deal, GROUP_BASIC, NULL);
    if (!basic)
        return false;
    deal->supported[GROUP_BASIC] = (char *)basic;
    next->GetPhysicalDeviceFeatures(deal->physical, &basic->features);
    for (group each = GROUP_BASIC + 1; query && each < GROUP_COUNT; each++) {
        if (deal->minor < groups[each].core &&
            (deal->minor < groups[each].least || !is_offered(deal, groups[each].extension)))
            continue;
        if (!may_add_from(deal, each))
            continue;
        /* One at a time, since a merged struct may not share a chain with its parts. */
        basic->pNext = deal->supported[each] = new_group(deal, each, NULL);
        if (!basic->pNext)
            return false;
        query(deal->physical, basic);
    }
    /* Without device scope, the memory model would make a program's own SPIR-V invalid. */
    struct_of_MEMORY_MODEL *model = (void *)deal->supported[GROUP_MEMORY_MODEL];
    if (model && !model->vulkanMemoryModelDeviceScope)
        model->vulkanMemoryModel = VK_FALSE;
    return true;
}

/* Puts a copy of each struct of ours in the place of the program's. */
static bool copy_requests(negotiation *deal)
{
    const void **rest = &deal->info->pNext;
    for (const VkBaseInStructure *link = *rest; link; link = link->pNext) {
        for (group each = 0; each < GROUP_COUNT; each++) {
            if (link->sType != groups[each].type)
                continue;
            VkBaseInStructure *copy =
                chain_copy_through(deal->scratch, rest, link, groups[each].size);
            if (!copy)
                return false;
            deal->requested[each] = (char *)copy;
            rest = (const void **)&copy->pNext;
        }
    }
    if (deal->requested[GROUP_BASIC])
        return true;
    VkPhysicalDeviceFeatures2 *basic = (void *)new_group(deal, GROUP_BASIC, NULL);
    if (!basic)
        return false;
    if (deal->info->pEnabledFeatures)
        basic->features = *deal->info->pEnabledFeatures;
    deal->info->pEnabledFeatures = &basic->features;
    deal->requested[GROUP_BASIC] = (char *)basic;
    return true;
}

static const VkPhysicalDeviceFeatures *basic_requests(const negotiation *deal)
{
    return &((const VkPhysicalDeviceFeatures2 *)deal->requested[GROUP_BASIC])->features;
}

/* Where the chain asks for the feature, or NULL. */
static VkBool32 *request_for(const negotiation *deal, const feature_row *row)
{
    if (row->merged != GROUP_BASIC && deal->requested[row->merged])
        return member(deal->requested[row->merged], row->merged_offset);
    return deal->requested[row->home] ? member(deal->requested[row->home], row->offset) : NULL;
}

static bool add_feature(negotiation *deal, const feature_row *row)
{
    char *supported = deal->supported[row->home];
    if (!deal->allowed[row->how] || !supported || !*member(supported, row->offset))
        return true;
    /* Adding this struct could clash with any of its parts in the program's chain. */
    if (row->home == GROUP_VULKAN_2 && !deal->requested[row->home])
        return true;
    if (!request_for(deal, row)) {
        deal->requested[row->home] = new_group(deal, row->home, deal->info->pNext);
        if (!deal->requested[row->home])
            return false;
        deal->info->pNext = deal->requested[row->home];
    }
    *request_for(deal, row) = VK_TRUE;
    if (deal->minor < groups[row->home].core)
        enable(deal, groups[row->home].extension);
    return true;
}

/* Whether the chain asks for any of the features, whose names each end in a NUL. */
static bool asks_for_any(const negotiation *deal, const char *names)
{
    for (; *names; names += strlen(names) + 1) {
        for (const feature_row *row = features; row < features + COUNT_OF(features); row++) {
            const VkBool32 *request = strcmp(row->name, names) == 0 ? request_for(deal, row) : NULL;
            if (request && *request)
                return true;
        }
    }
    return false;
}

static bool robustness_is_harmless(const negotiation *deal)
{
    if (basic_requests(deal)->robustBufferAccess)
        return true;
    /* Robust descriptors may be larger, and would overrun a program's own room for them. */
    if (is_enabled(deal, VK_EXT_DESCRIPTOR_BUFFER_EXTENSION_NAME))
        return false;
    if (!asks_for_any(deal, "descriptorBindingUniformBufferUpdateAfterBind\0"
                            "descriptorBindingStorageBufferUpdateAfterBind\0"
                            "descriptorBindingUniformTexelBufferUpdateAfterBind\0"
                            "descriptorBindingStorageTexelBufferUpdateAfterBind\0"))
        return true;
    VkPhysicalDeviceDescriptorIndexingProperties indexing = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DESCRIPTOR_INDEXING_PROPERTIES};
    properties_query(deal->device, deal->physical, &indexing);
    return indexing.robustBufferAccessUpdateAfterBind;
}

/* Call it while the chain still holds only what the program asked for. */
static void keep_the_program_valid(negotiation *deal)
{
    deal->allowed[STAGE] &= !is_enabled(deal, VK_EXT_SHADER_OBJECT_EXTENSION_NAME);
    deal->allowed[STATE] &=
        deal->allowed[STAGE] &&
        !asks_for_any(deal, "extendedDynamicState3RasterizationStream\0"
                            "extendedDynamicState3ConservativeRasterizationMode\0"
                            "extendedDynamicState3ExtraPrimitiveOverestimationSize\0");
    bool has_duty = asks_for_any(deal, "geometryShader\0tessellationShader\0") &&
                    !asks_for_any(deal, "maintenance5\0shaderTessellationAndGeometryPointSize\0");
    const struct_of_MAINTENANCE_5 *offered = (void *)deal->supported[GROUP_MAINTENANCE_5];
    deal->allowed[SIZES] &= has_duty && offered && offered->maintenance5;
    deal->allowed[POINTS] &= !has_duty || deal->allowed[SIZES];
    deal->allowed[ROBUST] &= robustness_is_harmless(deal);
}

VkResult features_negotiate(layer_device *device, VkPhysicalDevice physical, feature_reach reach,
                            VkDeviceCreateInfo *info, pool *scratch)
{
    VkPhysicalDeviceProperties properties;
    device->instance->next.GetPhysicalDeviceProperties(physical, &properties);
    device->limits = properties.limits;
    uint32_t asked = device->instance->api_version;
    negotiation deal = {
        .device = device,
        .physical = physical,
        .info = info,
        .scratch = scratch,
        .minor =
            VK_API_VERSION_MINOR(asked < properties.apiVersion ? asked : properties.apiVersion),
    };
    bool adds = deal.allowed[ADD] = reach != REACH_NONE;
    deal.allowed[STAGE] = deal.allowed[STATE] = deal.allowed[POINTS] = adds;
    deal.allowed[ROBUST] = adds && (device_setting(device, SETTING_ROBUST) ||
                                    is_enabled(&deal, VK_NV_GLSL_SHADER_EXTENSION_NAME));

    VkResult result = list_extensions(&deal);
    if (result != VK_SUCCESS)
        return result;
    deal.allowed[RECENT] = reach == REACH_ALL && !has_old_validation(&deal);
    deal.allowed[SIZES] = deal.allowed[RECENT];
    if (!query_features(&deal) || !copy_requests(&deal))
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    keep_the_program_valid(&deal);
    for (const feature_row *row = features; row < features + COUNT_OF(features); row++) {
        if (!add_feature(&deal, row))
            return VK_ERROR_OUT_OF_HOST_MEMORY;
        const VkBool32 *request = request_for(&deal, row);
        scl_options_set_feature(device->options, row->name, request && *request);
    }
    device->independent_blend = basic_requests(&deal)->independentBlend;
    scl_options_set_feature(device->options, VK_KHR_FRAGMENT_SHADING_RATE_EXTENSION_NAME,
                            asks_for_any(&deal, "pipelineFragmentShadingRate\0"
                                                "primitiveFragmentShadingRate\0"
                                                "attachmentFragmentShadingRate\0"));
    add_plain_extensions(&deal);
    properties_tell(device, physical, deal.minor, info);
    return VK_SUCCESS;
}
