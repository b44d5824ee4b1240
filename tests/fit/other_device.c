/* A driver that is lavapipe, but for two answers that send DXVK down the paths that it takes on
 * other devices: storage buffers need only 4-byte alignment, and there is no A8 format. REAL_DRIVER
 * names lavapipe's library. */
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vk_icd.h>

#define EXPORTED __attribute__((visibility("default")))

enum {
    FORMAT_A8_UNORM = 1000470001
};

static PFN_vkGetPhysicalDeviceProperties2 real_properties;
static PFN_vkGetPhysicalDeviceFormatProperties2 real_format_properties;

static void *real_symbol(const char *name)
{
    return dlsym(dlopen(getenv("REAL_DRIVER"), RTLD_NOW), name);
}

static void get_properties(VkPhysicalDevice device, VkPhysicalDeviceProperties2 *properties)
{
    real_properties(device, properties);
    properties->properties.limits.minStorageBufferOffsetAlignment = 4;
}

static void get_format_properties(VkPhysicalDevice device, VkFormat format,
                                  VkFormatProperties2 *properties)
{
    real_format_properties(device, (int)format == FORMAT_A8_UNORM ? VK_FORMAT_UNDEFINED : format,
                           properties);
}

EXPORTED VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version)
{
    PFN_vk_icdNegotiateLoaderICDInterfaceVersion real = real_symbol(__func__);
    return real(version);
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the header misspells one. */
EXPORTED PFN_vkVoidFunction vk_icdGetPhysicalDeviceProcAddr(VkInstance instance, const char *name)
{
    PFN_vk_icdGetPhysicalDeviceProcAddr real = real_symbol(__func__);
    return real(instance, name);
}

EXPORTED PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char *name)
{
    PFN_vk_icdGetInstanceProcAddr real = real_symbol(__func__);
    PFN_vkVoidFunction function = real(instance, name);
    if (function && strcmp(name, "vkGetPhysicalDeviceProperties2") == 0) {
        real_properties = (PFN_vkGetPhysicalDeviceProperties2)function;
        return (PFN_vkVoidFunction)get_properties;
    }
    if (function && strcmp(name, "vkGetPhysicalDeviceFormatProperties2") == 0) {
        real_format_properties = (PFN_vkGetPhysicalDeviceFormatProperties2)function;
        return (PFN_vkVoidFunction)get_format_properties;
    }
    return function;
}
