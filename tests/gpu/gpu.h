/* Plain Vulkan set-up for tests: a device, buffers, images, and work that is done when it returns.
 * A call that can only fail if the machine is broken ends the process. One device at a time. */
#ifndef TESTS_GPU_GPU_H
#define TESTS_GPU_GPU_H

#include "count.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <volk.h>

#define GPU_CHECK(call) gpu_check((call), #call)
#define GPU_VALIDATION_LAYER "VK_LAYER_KHRONOS_validation"

enum {
    GPU_MAX_MESSAGES = 64,
    GPU_MAX_EXTENSIONS = 64,
    GPU_MAX_TARGETS = 8,
    GPU_MAX_VIEWPORTS = 16,
    GPU_EXIT_SKIPPED = 77,
};

struct gpu;

struct gpu_settings {
    uint32_t api_version; /* 0 for Vulkan 1.3; an earlier one needs `choose_features` */
    bool no_validation;
    bool no_features;   /* enable only dynamic rendering, instead of all that the driver has */
    bool bare;          /* the same, and VK_NV_glsl_shader; gpu_has tells what the layer adds */
    bool quiet;         /* do not print the messages that are collected */
    bool info_messages; /* collect those below warnings too */
    bool presents;      /* enable XCB surfaces and swapchains */
    /* If set, it fills `extensions` itself, and returns the chain for VkDeviceCreateInfo. */
    const void *(*choose_features)(struct gpu *gpu);
};

struct gpu_message {
    char *id;
    char *text;
    VkDebugUtilsMessageSeverityFlagBitsEXT severity;
};

struct gpu {
    struct gpu_settings settings;
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice physical_device;
    VkPhysicalDeviceProperties properties;
    VkDevice device;
    VkQueue queue;
    VkCommandPool command_pool;
    VkCommandBuffer commands;
    struct gpu_features *features;
    const char *extensions[GPU_MAX_EXTENSIONS];
    uint32_t extension_count;
    struct gpu_message messages[GPU_MAX_MESSAGES]; /* liveshader's, whose ids start with SCL- */
    uint32_t message_count;
    uint32_t validation_errors; /* each is printed */
};

void gpu_check(VkResult result, const char *call);
/* calloc that never returns NULL. */
void *gpu_allocate(size_t count, size_t size);

/* Sets the environment so that later instances load the build tree's layer. */
void gpu_use_layer(void);
/* Once a driver is unloaded, LeakSanitizer takes its globals for leaks. gpu_open calls this. */
void gpu_keep_drivers(void);
/* Says why and returns false if there is no Vulkan 1.3 device. `gpu` must not move until closed. */
bool gpu_open(struct gpu *gpu, struct gpu_settings settings);
/* Leaves `validation_errors` readable, with any leaks counted. */
void gpu_close(struct gpu *gpu);
void gpu_forget_messages(struct gpu *gpu);

/* Whether a feature ("shaderFloat64") or an extension is enabled. */
bool gpu_has(const struct gpu *gpu, const char *name);
/* Lists the features and extensions that gpu_has knows; NULL past the last one. */
const char *gpu_feature_name(size_t index);
/* For `choose_features`: enables the extension if the driver offers it, and says whether it did. */
bool gpu_enable_extension(struct gpu *gpu, const char *name);

VkCommandBuffer gpu_begin(struct gpu *gpu);
/* Runs what was recorded since gpu_begin, and makes its writes visible to all that follows. */
void gpu_submit(struct gpu *gpu);

struct gpu_buffer {
    VkBuffer buffer;
    VkDeviceMemory memory;
    size_t size;
    void *data; /* mapped and coherent */
};

/* For every usage. Zeros if `data` is NULL. */
struct gpu_buffer gpu_create_buffer(struct gpu *gpu, const void *data, size_t size);
void gpu_destroy_buffer(struct gpu *gpu, struct gpu_buffer *buffer);

struct gpu_image_shape {
    VkFormat format;
    VkImageViewType type;
    VkExtent3D extent;
    uint32_t layers; /* 0 means 1, here and below */
    uint32_t levels;
    uint32_t samples;
};

struct gpu_image {
    struct gpu_image_shape shape;
    VkImage image; /* always in the general layout */
    VkDeviceMemory memory;
    VkImageView view;
    VkImageAspectFlags aspect;
};

/* For every usage that its format allows, filled with zeros. */
struct gpu_image gpu_create_image(struct gpu *gpu, struct gpu_image_shape shape);
/* A 2D image of R8G8B8A8_UNORM. */
struct gpu_image gpu_create_target(struct gpu *gpu, uint32_t width, uint32_t height);
void gpu_destroy_image(struct gpu *gpu, struct gpu_image *image);
void gpu_clear_image(struct gpu *gpu, const struct gpu_image *image, VkClearValue value);
VkExtent3D gpu_level_extent(const struct gpu_image *image, uint32_t level);
/* These move all layers of one level, tightly packed. A multisampled image is read resolved. */
void gpu_write_image(struct gpu *gpu, const struct gpu_image *image, uint32_t level,
                     const void *texels, size_t size);
void gpu_read_image(struct gpu *gpu, const struct gpu_image *image, void *texels, size_t size);

/* Any bytes, at any alignment. */
VkResult gpu_create_module(struct gpu *gpu, const void *code, size_t size, VkShaderModule *module);
VkPipelineShaderStageCreateInfo gpu_stage(VkShaderStageFlagBits stage, VkShaderModule module);

/* A buffer in set 0. */
struct gpu_binding {
    uint32_t binding;
    VkDescriptorType type;
    const struct gpu_buffer *buffer;
};

/* A pipeline layout with its one descriptor set, visible to all stages. */
struct gpu_layout {
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
};

struct gpu_layout gpu_create_layout(struct gpu *gpu, const struct gpu_binding *bindings,
                                    uint32_t count);
void gpu_destroy_layout(struct gpu *gpu, struct gpu_layout *layout);

VkResult gpu_create_compute_pipeline(struct gpu *gpu, VkShaderModule module,
                                     const struct gpu_layout *layout, VkPipeline *pipeline);
void gpu_dispatch(struct gpu *gpu, VkPipeline pipeline, const struct gpu_layout *layout,
                  uint32_t groups);
/* Makes the module, layout and pipeline, dispatches, and destroys them. */
VkResult gpu_compute(struct gpu *gpu, const void *code, size_t size,
                     const struct gpu_binding *bindings, uint32_t count, uint32_t groups);

/* A graphics pipeline's create info with all that it points to, so it must not move. */
struct gpu_graphics {
    VkGraphicsPipelineCreateInfo info;
    VkPipelineShaderStageCreateInfo stages[5];
    VkPipelineRenderingCreateInfo rendering;
    VkPipelineVertexInputStateCreateInfo vertex_input;
    VkPipelineInputAssemblyStateCreateInfo input_assembly;
    VkPipelineViewportStateCreateInfo viewport;
    VkPipelineRasterizationStateCreateInfo rasterization;
    VkPipelineMultisampleStateCreateInfo multisample;
    VkPipelineDepthStencilStateCreateInfo depth_stencil;
    VkPipelineColorBlendStateCreateInfo blend;
    VkViewport viewports[GPU_MAX_VIEWPORTS];
    VkRect2D scissors[GPU_MAX_VIEWPORTS];
    VkFormat formats[GPU_MAX_TARGETS];
    VkPipelineColorBlendAttachmentState blends[GPU_MAX_TARGETS];
};

/* No stages yet; triangles with no vertex input, over the whole of `target`. */
void gpu_describe_graphics(struct gpu_graphics *state, VkPipelineLayout layout,
                           const struct gpu_image *target);
/* The first target gives the size; the others, and `depth`, may be NULL. */
void gpu_begin_rendering(VkCommandBuffer commands, const struct gpu_image *const *targets,
                         uint32_t count, const struct gpu_image *depth);
VkResult gpu_create_graphics_pipeline(struct gpu *gpu, VkShaderModule vertex,
                                      VkShaderModule fragment, const struct gpu_layout *layout,
                                      const struct gpu_image *target, VkPipeline *pipeline);
void gpu_draw(struct gpu *gpu, VkPipeline pipeline, const struct gpu_layout *layout,
              const struct gpu_image *target, uint32_t vertex_count);

#endif
