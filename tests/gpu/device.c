/* Opens the instance and the device, collects their messages, and submits commands. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gpu/features.h"

void gpu_check(VkResult result, const char *call)
{
    if (result >= VK_SUCCESS)
        return;
    fprintf(stderr, "%s gave VkResult %d\n", call, result);
    exit(EXIT_FAILURE);
}

void *gpu_allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size ? size : 1);
    if (!memory) {
        perror("calloc");
        exit(EXIT_FAILURE);
    }
    return memory;
}

static VKAPI_ATTR VkBool32 VKAPI_CALL collect(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                              VkDebugUtilsMessageTypeFlagsEXT types,
                                              const VkDebugUtilsMessengerCallbackDataEXT *data,
                                              void *user)
{
    struct gpu *gpu = user;
    const char *id = data->pMessageIdName ? data->pMessageIdName : "";
    if (strncmp(id, "SCL-", 4) == 0) {
        if (!gpu->settings.quiet)
            fprintf(stderr, "%s\n", data->pMessage);
        if (gpu->message_count < GPU_MAX_MESSAGES)
            gpu->messages[gpu->message_count++] =
                (struct gpu_message){strdup(id), strdup(data->pMessage), severity};
    } else if (severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT &&
               (types & VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT)) {
        fprintf(stderr, "validation error %s: %s\n", id, data->pMessage);
        gpu->validation_errors++;
    }
    return VK_FALSE;
}

void gpu_forget_messages(struct gpu *gpu)
{
    while (gpu->message_count) {
        gpu->message_count--;
        free(gpu->messages[gpu->message_count].id);
        free(gpu->messages[gpu->message_count].text);
    }
}

static bool open_instance(struct gpu *gpu)
{
    const char *validation = GPU_VALIDATION_LAYER;
    const char *extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, "VK_KHR_surface",
                                "VK_KHR_xcb_surface"};
    VkApplicationInfo application = {
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
        .apiVersion = gpu->settings.api_version ? gpu->settings.api_version : VK_API_VERSION_1_3,
    };
    VkInstanceCreateInfo instance = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo = &application,
        .enabledLayerCount = !gpu->settings.no_validation,
        .ppEnabledLayerNames = &validation,
        .enabledExtensionCount = gpu->settings.presents ? COUNT_OF(extensions) : 1,
        .ppEnabledExtensionNames = extensions,
    };
    VkResult result = volkInitialize();
    if (result == VK_SUCCESS)
        result = vkCreateInstance(&instance, NULL, &gpu->instance);
    if (result != VK_SUCCESS) {
        fprintf(stderr, "no Vulkan instance (VkResult %d): %s is missing\n", result,
                result == VK_ERROR_LAYER_NOT_PRESENT ? "a layer" : "the loader or a driver");
        return false;
    }
    volkLoadInstance(gpu->instance);
#ifndef _WIN32
    gpu_keep_drivers();
#endif
    VkDebugUtilsMessengerCreateInfoEXT messenger = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = collect,
        .pUserData = gpu,
    };
    if (gpu->settings.info_messages)
        messenger.messageSeverity |= VK_DEBUG_UTILS_MESSAGE_SEVERITY_INFO_BIT_EXT;
    GPU_CHECK(vkCreateDebugUtilsMessengerEXT(gpu->instance, &messenger, NULL, &gpu->messenger));
    return true;
}

/* Prefers lavapipe, whose answers are the same on every machine. */
static bool choose_device(struct gpu *gpu)
{
    VkPhysicalDevice devices[16];
    uint32_t count = COUNT_OF(devices);
    if (vkEnumeratePhysicalDevices(gpu->instance, &count, devices) < VK_SUCCESS)
        count = 0;
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(devices[i], &properties);
        if (properties.apiVersion >= VK_API_VERSION_1_3 &&
            (!gpu->physical_device || properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU)) {
            gpu->physical_device = devices[i];
            gpu->properties = properties;
        }
    }
    if (!gpu->physical_device)
        fprintf(stderr, "no Vulkan 1.3 device\n");
    return gpu->physical_device;
}

static void open_device(struct gpu *gpu)
{
    float priority = 1;
    VkDeviceQueueCreateInfo queue = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueCount = 1,
        .pQueuePriorities = &priority,
    };
    const void *features = gpu->settings.choose_features ? gpu->settings.choose_features(gpu)
                                                         : gpu_choose_features(gpu);
    if (gpu->settings.presents)
        gpu->extensions[gpu->extension_count++] = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    VkDeviceCreateInfo device = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = features,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = gpu->extension_count,
        .ppEnabledExtensionNames = gpu->extensions,
    };
    GPU_CHECK(vkCreateDevice(gpu->physical_device, &device, NULL, &gpu->device));
    vkGetDeviceQueue(gpu->device, 0, 0, &gpu->queue);
    VkCommandPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
    };
    GPU_CHECK(vkCreateCommandPool(gpu->device, &pool, NULL, &gpu->command_pool));
    VkCommandBufferAllocateInfo commands = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = gpu->command_pool,
        .commandBufferCount = 1,
    };
    GPU_CHECK(vkAllocateCommandBuffers(gpu->device, &commands, &gpu->commands));
}

#ifdef UNDER_THREAD_SANITIZER
/* The driver is not instrumented, so its own threads seem to race. It lies below the layer, so it
 * is on no stack that ends in our code. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
__attribute__((visibility("default"))) const char *__tsan_default_suppressions(void);
const char *__tsan_default_suppressions(void)
{
    return "race:libvulkan_lvp.so\ndeadlock:libvulkan_lvp.so\n";
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#endif

bool gpu_open(struct gpu *gpu, struct gpu_settings settings)
{
#ifdef UNDER_THREAD_SANITIZER
    /* Debian 12's validation layer now and then takes its own locks in two orders, which the
     * sanitizer reports. The other builds validate the same calls. */
    settings.no_validation = true;
#endif
    *gpu = (struct gpu){.settings = settings};
    if (!open_instance(gpu) || !choose_device(gpu)) {
        gpu_close(gpu);
        return false;
    }
    open_device(gpu);
    return true;
}

void gpu_close(struct gpu *gpu)
{
    if (gpu->device) {
        vkDestroyCommandPool(gpu->device, gpu->command_pool, NULL);
        vkDestroyDevice(gpu->device, NULL);
    }
    if (gpu->instance) {
        vkDestroyDebugUtilsMessengerEXT(gpu->instance, gpu->messenger, NULL);
        vkDestroyInstance(gpu->instance, NULL);
    }
    gpu_forget_messages(gpu);
    free(gpu->features);
    *gpu = (struct gpu){.validation_errors = gpu->validation_errors};
}

VkCommandBuffer gpu_begin(struct gpu *gpu)
{
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    GPU_CHECK(vkBeginCommandBuffer(gpu->commands, &begin));
    return gpu->commands;
}

void gpu_submit(struct gpu *gpu)
{
    VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
    };
    vkCmdPipelineBarrier(gpu->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &barrier, 0, NULL, 0, NULL);
    GPU_CHECK(vkEndCommandBuffer(gpu->commands));
    VkSubmitInfo submit = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .commandBufferCount = 1,
        .pCommandBuffers = &gpu->commands,
    };
    GPU_CHECK(vkQueueSubmit(gpu->queue, 1, &submit, VK_NULL_HANDLE));
    GPU_CHECK(vkQueueWaitIdle(gpu->queue));
}
