/* Renders a landscape from DXBC and GLSL, calling no compiler: Vulkan gets the files' own bytes. */
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gpu/gpu.h"
#include "whole_file.h"

enum {
    TERRAIN_SIZE = 1024, /* as in terrain.asm */
    TERRAIN_GROUP_SIZE = 64,
    TERRAIN_BINDING = 384, /* u0 */
    DEFAULT_WIDTH = 1200,
    MAX_WIDTH = 8192,
};

static VkResult load_module(struct gpu *gpu, const char *path, VkShaderModule *module)
{
    size_t size;
    char *code = read_whole_file(path, &size);
    if (!code) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    printf("vkCreateShaderModule(%s)\n", strrchr(path, '/') + 1);
    VkResult result = gpu_create_module(gpu, code, size, module);
    free(code);
    return result;
}

static void raise_terrain(struct gpu *gpu, const struct gpu_layout *layout)
{
    VkShaderModule module;
    VkPipeline pipeline;
    GPU_CHECK(load_module(gpu, BUILD_DIR "/terrain.dxbc", &module));
    GPU_CHECK(gpu_create_compute_pipeline(gpu, module, layout, &pipeline));
    gpu_dispatch(gpu, pipeline, layout, TERRAIN_SIZE * TERRAIN_SIZE / TERRAIN_GROUP_SIZE);
    vkDestroyPipeline(gpu->device, pipeline, NULL);
    vkDestroyShaderModule(gpu->device, module, NULL);
}

static void draw_landscape(struct gpu *gpu, const struct gpu_layout *layout,
                           const struct gpu_image *target)
{
    VkShaderModule vertex;
    VkShaderModule fragment;
    VkPipeline pipeline;
    GPU_CHECK(load_module(gpu, SOURCE_DIR "/screen.vert", &vertex));
    GPU_CHECK(load_module(gpu, SOURCE_DIR "/landscape.frag", &fragment));
    GPU_CHECK(gpu_create_graphics_pipeline(gpu, vertex, fragment, layout, target, &pipeline));
    gpu_draw(gpu, pipeline, layout, target, 3);
    vkDestroyPipeline(gpu->device, pipeline, NULL);
    vkDestroyShaderModule(gpu->device, fragment, NULL);
    vkDestroyShaderModule(gpu->device, vertex, NULL);
}

static bool show_a_fault(struct gpu *gpu)
{
    printf("\nA faulty shader, and what the debug-utils messenger gets:\n");
    gpu_forget_messages(gpu);
    VkShaderModule module;
    if (load_module(gpu, SOURCE_DIR "/faulty.frag", &module) != VK_ERROR_INVALID_SHADER_NV)
        return false;
    printf("The result is VK_ERROR_INVALID_SHADER_NV, and the device goes on working.\n\n");
    return gpu->message_count > 0;
}

static bool save_picture(struct gpu *gpu, const struct gpu_image *target, const char *path)
{
    png_image picture = {
        .version = PNG_IMAGE_VERSION,
        .width = target->shape.extent.width,
        .height = target->shape.extent.height,
        .format = PNG_FORMAT_RGB,
    };
    size_t count = (size_t)picture.width * picture.height;
    uint8_t *pixels = gpu_allocate(count, 4);
    gpu_read_image(gpu, target, pixels, count * 4);
    for (size_t i = 0; i < count; i++)
        memmove(pixels + 3 * i, pixels + 4 * i, 3);
    bool written = png_image_write_to_file(&picture, path, 0, pixels, 0, NULL);
    free(pixels);
    if (written)
        printf("Wrote %s\n", path);
    else
        fprintf(stderr, "%s: %s\n", path, picture.message);
    return written;
}

int main(int argc, char **argv)
{
    unsigned long width = argc == 3 ? strtoul(argv[2], NULL, 10) : DEFAULT_WIDTH;
    if (argc < 2 || argc > 3 || width < 2 || width > MAX_WIDTH) {
        fprintf(stderr, "usage: demo PICTURE.png [WIDTH]\n");
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("LIVESHADER_LOG", "info", 0);
    gpu_use_layer();
    struct gpu gpu;
    if (!gpu_open(&gpu, (struct gpu_settings){.info_messages = true}))
        return EXIT_FAILURE;
    if (!gpu_has(&gpu, "VK_NV_glsl_shader")) {
        fprintf(stderr,
                "The layer is not loaded, so the driver would get bytes that it cannot read.\n");
        gpu_close(&gpu);
        return EXIT_FAILURE;
    }
    printf("Device: %s\n\n", gpu.properties.deviceName);

    struct gpu_buffer heights =
        gpu_create_buffer(&gpu, NULL, sizeof(float) * TERRAIN_SIZE * TERRAIN_SIZE);
    struct gpu_binding binding = {TERRAIN_BINDING, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, &heights};
    struct gpu_layout layout = gpu_create_layout(&gpu, &binding, 1);
    struct gpu_image target = gpu_create_target(&gpu, (uint32_t)width, (uint32_t)width / 2);
    raise_terrain(&gpu, &layout);
    draw_landscape(&gpu, &layout, &target);
    bool succeeded = show_a_fault(&gpu) && save_picture(&gpu, &target, argv[1]);

    gpu_destroy_image(&gpu, &target);
    gpu_destroy_layout(&gpu, &layout);
    gpu_destroy_buffer(&gpu, &heights);
    gpu_close(&gpu);
    return succeeded && !gpu.validation_errors ? EXIT_SUCCESS : EXIT_FAILURE;
}
