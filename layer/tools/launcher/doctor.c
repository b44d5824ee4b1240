/* Checks each link from the install to a translated shader, and says how to mend a broken one. */
#include "doctor.h"

#include "companion.h"
#include "environment.h"
#include "runtime_report.h"
#include "state/settings.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <volk.h>

#define REINSTALL "install again with 'cmake --install', and move the tree only as a whole"
#define INSTALL_DRIVER                                                                      \
    "install a Vulkan driver (Debian: mesa-vulkan-drivers), and check VK_DRIVER_FILES and " \
    "VK_ICD_FILENAMES if they are set"

enum {
    MOST_LAYERS = 128,
    MOST_DEVICES = 16,
    MOST_EXTENSIONS = 1024,
};

static const struct {
    const char *language;
    const char *code;
} samples[] = {
    {"GLSL", "#version 450\n#pragma shader_stage(compute)\nlayout(local_size_x = 1) in;\n"
             "shared uint value;\nvoid main() { value = gl_GlobalInvocationID.x + 1u; }\n"},
    {"DXBC", "cs_5_0\ndcl_globalFlags refactoringAllowed\ndcl_input vThreadID.x\ndcl_temps 1\n"
             "dcl_thread_group 1, 1, 1\niadd r0.x, vThreadID.x, l(1)\nret\n"},
};

typedef struct doctor {
    const install *parts;
    unsigned problems;
} doctor;

/* `remedy` is NULL for good news. Returns whether it is that. */
__attribute__((format(printf, 3, 4))) static bool find(doctor *visit, const char *remedy,
                                                       const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs(remedy ? "PROBLEM  " : "ok       ", stdout);
    vprintf(format, arguments);
    va_end(arguments);
    if (remedy)
        printf("\n         To mend it, %s.", remedy);
    /* The next step runs a driver, which may crash. */
    puts("");
    fflush(stdout);
    visit->problems += remedy != NULL;
    return !remedy;
}

static bool has_manifest(const doctor *visit, unsigned bits, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s/vulkan/implicit_layer.d/VkLayer_liveshader.%u.json",
             visit->parts->data_folder, bits);
    return access(path, R_OK) == 0;
}

static bool check_files(doctor *visit)
{
    char path[PATH_MAX];
    if (!has_manifest(visit, sizeof(void *) * CHAR_BIT, path))
        return find(visit, REINSTALL, "the manifest %s is missing", path);
    find(visit, NULL, "manifest: %s", path);
    snprintf(path, sizeof path, "%s/libVkLayer_liveshader.so", visit->parts->library_folder);
    void *layer = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!layer)
        return find(visit, REINSTALL, "the layer does not load: %s", dlerror());
    dlclose(layer);
    find(visit, NULL, "layer: %s", path);
    if (!companion_open()) {
        companion_why_not(path, sizeof path);
        printf("note     SPIR-V cannot be validated, disassembled or assembled, since %s\n", path);
    }
    if (!has_manifest(visit, 32, path))
        puts("note     32-bit programs need the 32-bit layer: build with -DLIVESHADER_32_BIT=ON");
    if (getenv("DISABLE_LIVESHADER"))
        return find(visit, "unset it", "DISABLE_LIVESHADER is set, which turns the layer off");
    return true;
}

/* Returns `count` if it is absent. */
static uint32_t position_of(const VkLayerProperties *layers, uint32_t count, const char *name)
{
    uint32_t position = 0;
    while (position < count && strcmp(layers[position].layerName, name) != 0)
        position++;
    return position;
}

static bool check_loader(doctor *visit)
{
    if (volkInitialize() != VK_SUCCESS)
        return find(visit, "install the Vulkan loader (Debian: libvulkan1)",
                    "libvulkan.so.1 does not load");
    uint32_t version = volkGetInstanceVersion();
    find(visit, NULL, "loader: Vulkan %u.%u.%u", VK_API_VERSION_MAJOR(version),
         VK_API_VERSION_MINOR(version), VK_API_VERSION_PATCH(version));
    static VkLayerProperties layers[MOST_LAYERS];
    uint32_t count = MOST_LAYERS;
    if (vkEnumerateInstanceLayerProperties(&count, layers) < 0 ||
        position_of(layers, count, LAYER_NAME) == count)
        return find(visit,
                    "unset VK_LOADER_LAYERS_DISABLE, or see the loader's "
                    "search with VK_LOADER_DEBUG=layer",
                    "the loader does not find the layer");
    if (list_contains(getenv("VK_INSTANCE_LAYERS"), VALIDATION_LAYER) &&
        position_of(layers, count, VALIDATION_LAYER) == count)
        return find(visit, "install it (Debian: vulkan-validationlayers)",
                    "the validation layer is asked for, and the loader does not find it");
    return true;
}

/* An old loader lists a layer once for each of its manifests, and uses the last. */
static uint32_t drop_unused_twins(VkLayerProperties *layers, uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (position_of(layers + i + 1, count - i - 1, layers[i].layerName) == count - i - 1)
            layers[kept++] = layers[i];
    return kept;
}

/* A layer above ours gets DXBC and GLSL, which those that read SPIR-V cannot take. */
static bool check_order(doctor *visit, VkPhysicalDevice physical)
{
    static const char readers[][16] = {"validation", "gfxreconstruct", "RENDERDOC", "fossilize"};
    static VkLayerProperties layers[MOST_LAYERS];
    uint32_t count = MOST_LAYERS;
    if (vkEnumerateDeviceLayerProperties(physical, &count, layers) < 0)
        count = 0;
    count = drop_unused_twins(layers, count);
    uint32_t own = position_of(layers, count, LAYER_NAME);
    if (own == count)
        return find(visit, "check VK_LOADER_LAYERS_DISABLE and vkconfig, which can turn layers off",
                    "the loader finds the layer, but does not use it");
    for (uint32_t i = 0; i < own; i++)
        for (size_t j = 0; j < COUNT_OF(readers); j++)
            if (strstr(layers[i].layerName, readers[j]))
                return find(visit,
                            "turn it off, or put " LAYER_NAME " before it in vkconfig; for "
                            "validation, use 'liveshader --validate'",
                            "%s comes before our layer, and would get code that is not SPIR-V",
                            layers[i].layerName);
    printf("ok       layer order: program");
    for (uint32_t i = 0; i < count; i++)
        printf(" > %s", layers[i].layerName);
    puts(" > driver");
    return true;
}

static bool offers_translation(VkPhysicalDevice physical)
{
    static VkExtensionProperties extensions[MOST_EXTENSIONS];
    uint32_t count = MOST_EXTENSIONS;
    if (vkEnumerateDeviceExtensionProperties(physical, NULL, &count, extensions) < 0)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(extensions[i].extensionName, VK_NV_GLSL_SHADER_EXTENSION_NAME) == 0)
            return true;
    return false;
}

static VkResult build_sample(VkDevice device, const char *code)
{
    uint32_t aligned[128];
    memcpy(aligned, code, strlen(code) + 1);
    VkShaderModuleCreateInfo module = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                       .codeSize = strlen(code),
                                       .pCode = aligned};
    VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO};
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .pName = "main"},
    };
    VkPipeline pipeline = VK_NULL_HANDLE;
    VkResult result = vkCreateShaderModule(device, &module, NULL, &info.stage.module);
    if (result == VK_SUCCESS)
        result = vkCreatePipelineLayout(device, &layout, NULL, &info.layout);
    if (result == VK_SUCCESS)
        result = vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline);
    vkDestroyPipeline(device, pipeline, NULL);
    vkDestroyPipelineLayout(device, info.layout, NULL);
    vkDestroyShaderModule(device, info.stage.module, NULL);
    return result;
}

static void check_device(doctor *visit, VkPhysicalDevice physical)
{
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical, &properties);
    find(visit, NULL, "driver: %s, Vulkan %u.%u", properties.deviceName,
         VK_API_VERSION_MAJOR(properties.apiVersion), VK_API_VERSION_MINOR(properties.apiVersion));
    if (!offers_translation(physical)) {
        find(visit, REINSTALL, "the device does not list " VK_NV_GLSL_SHADER_EXTENSION_NAME);
        return;
    }
    VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos =
            &(VkDeviceQueueCreateInfo){.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                       .queueCount = 1,
                                       .pQueuePriorities = &(float){1}},
    };
    VkDevice device;
    VkResult result = vkCreateDevice(physical, &info, NULL, &device);
    if (result != VK_SUCCESS) {
        find(visit, "see whether vulkaninfo works without the layer",
             "no device can be created (VkResult %d)", result);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        result = build_sample(device, samples[i].code);
        if (result == VK_SUCCESS)
            find(visit, NULL, "%s is translated, and the driver takes it", samples[i].language);
        else
            find(visit, "see the message above, and check LIVESHADER_OPTIONS",
                 "a %s shader fails (VkResult %d)", samples[i].language, result);
    }
    vkDestroyDevice(device, NULL);
}

static VkBool32 hear_setting(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                             VkDebugUtilsMessageTypeFlagsEXT type,
                             const VkDebugUtilsMessengerCallbackDataEXT *data, void *visit)
{
    (void)severity, (void)type;
    if (data->pMessageIdName && strncmp(data->pMessageIdName, "SCL-", 4) == 0)
        find(visit, "correct the variable, or vk_layer_settings.txt", "%s", data->pMessage);
    return VK_FALSE;
}

static void check_instance(doctor *visit)
{
    VkDebugUtilsMessengerCreateInfoEXT messenger = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT,
        .pfnUserCallback = hear_setting,
        .pUserData = visit,
    };
    uint32_t version = volkGetInstanceVersion();
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = &messenger,
        .pApplicationInfo =
            &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                 .apiVersion =
                                     version < VK_API_VERSION_1_3 ? version : VK_API_VERSION_1_3},
        .enabledExtensionCount = 1,
        .ppEnabledExtensionNames = &(const char *){VK_EXT_DEBUG_UTILS_EXTENSION_NAME},
    };
    VkInstance instance;
    VkResult result = vkCreateInstance(&info, NULL, &instance);
    if (result != VK_SUCCESS) {
        find(visit,
             result == VK_ERROR_LAYER_NOT_PRESENT ? "check VK_INSTANCE_LAYERS" : INSTALL_DRIVER,
             "no instance can be created (VkResult %d)", result);
        return;
    }
    volkLoadInstance(instance);
    VkPhysicalDevice devices[MOST_DEVICES];
    uint32_t count = MOST_DEVICES;
    if (vkEnumeratePhysicalDevices(instance, &count, devices) < 0 || count == 0)
        find(visit, INSTALL_DRIVER, "no driver offers a device");
    else if (check_order(visit, devices[0]))
        for (uint32_t i = 0; i < count; i++)
            check_device(visit, devices[i]);
    vkDestroyInstance(instance, NULL);
}

bool doctor_run(const install *parts)
{
    doctor visit = {.parts = parts};
    if (check_files(&visit) && check_loader(&visit))
        check_instance(&visit);
    if (!visit.problems)
        report_runtimes(parts);
    if (!visit.problems)
        printf("All is well. Without the launcher, set ENABLE_LIVESHADER=1 and have %s in "
               "XDG_DATA_DIRS.\n",
               parts->data_folder);
    return !visit.problems;
}
