/* Tells the compiler the device's limits, its other properties and its version of SPIR-V. */
#include "device_properties.h"

#include "driver_flags.h"

#include <string.h>

typedef struct device_properties {
    VkPhysicalDeviceLimits limits;
#define SOURCE(name, type, ...) VkPhysicalDevice##type name;
#define LIMIT(...)
#define PROPERTY(...)
#include "device_properties.def"
} device_properties;

bool device_enables(const VkDeviceCreateInfo *info, const char *extension)
{
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++)
        if (strcmp(info->ppEnabledExtensionNames[i], extension) == 0)
            return true;
    return false;
}

void properties_query(const layer_device *device, VkPhysicalDevice physical, void *properties)
{
    const layer_instance *instance = device->instance;
    PFN_vkGetPhysicalDeviceProperties2 query = instance->api_version >= VK_API_VERSION_1_1
                                                   ? instance->next.GetPhysicalDeviceProperties2
                                                   : instance->next.GetPhysicalDeviceProperties2KHR;
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = properties};
    if (query)
        query(physical, &all);
}

/* A limit is 0 where its feature is missing, and then that is the better thing to report. */
static void tell_limit(scl_options *options, const char *name, int64_t value)
{
    if (value != 0)
        scl_options_set_limit(options, name, value);
}

static void tell_subgroups(scl_options *options,
                           const VkPhysicalDeviceSubgroupProperties *subgroups)
{
    static const char by_bit[][24] = {"subgroupBasic",      "subgroupVote",
                                      "subgroupArithmetic", "subgroupBallot",
                                      "subgroupShuffle",    "subgroupShuffleRelative",
                                      "subgroupClustered",  "subgroupQuad"};
    for (size_t bit = 0; bit < COUNT_OF(by_bit); bit++)
        scl_options_set_feature(options, by_bit[bit], subgroups->supportedOperations >> bit & 1);
    scl_options_set_feature(options, "subgroupQuadOperationsInAllStages",
                            subgroups->quadOperationsInAllStages);
    tell_limit(options, "subgroupSupportedStages", subgroups->supportedStages);
}

static void tell_target(layer_device *device, uint32_t minor, const VkDeviceCreateInfo *info)
{
    static const uint8_t spirv_minors[] = {0, 3, 5, 6};
    bool extended = minor == 1 && device_enables(info, VK_KHR_SPIRV_1_4_EXTENSION_NAME);
    device->spirv_minor = spirv_minors[minor < 3 ? minor : 3] + (uint32_t)extended;
    scl_options_set_spirv_version(device->options, device->spirv_minor);
}

void properties_tell(layer_device *device, VkPhysicalDevice physical, uint32_t minor,
                     const VkDeviceCreateInfo *info)
{
    scl_options *options = device->options;
    device_properties all = {.limits = device->limits};
#define SOURCE(name, type, tag, core, extension)              \
    all.name.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##tag; \
    if (minor >= (core) || device_enables(info, extension))   \
        properties_query(device, physical, &all.name);
#define LIMIT(source, name) tell_limit(options, #name, all.source.name);
#define PROPERTY(source, name) scl_options_set_feature(options, #name, all.source.name);
#include "device_properties.def"
    tell_target(device, minor, info);
    tell_subgroups(options, &all.subgroups);
    /* Where all widths share one denormal mode, neither of Direct3D's two can be asked for. */
    bool apart =
        all.floats.denormBehaviorIndependence != VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE;
    scl_options_set_feature(options, "shaderDenormFlushToZeroFloat32",
                            apart && all.floats.shaderDenormFlushToZeroFloat32);
    scl_options_set_feature(options, "shaderDenormPreserveFloat64",
                            apart && all.floats.shaderDenormPreserveFloat64);
    scl_options_parse(options, flags_for_driver(all.driver.driverID));
}
