/* Hands each file to Vulkan as a compute shader, and prints the number that it stores in u0. */
#include "gpu/gpu.h"
#include "whole_file.h"

#include <stdio.h>
#include <stdlib.h>

static bool run(struct gpu *gpu, const char *path)
{
    size_t size;
    char *code = read_whole_file(path, &size);
    if (!code)
        return false;
    struct gpu_buffer number = gpu_create_buffer(gpu, NULL, sizeof(uint32_t));
    struct gpu_binding binding = {384, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, &number};
    bool ran = gpu_compute(gpu, code, size, &binding, 1, 1) == VK_SUCCESS;
    printf("%s %u\n", path, *(const uint32_t *)number.data);
    gpu_destroy_buffer(gpu, &number);
    free(code);
    return ran;
}

int main(int count, char **paths)
{
    struct gpu gpu;
    if (!gpu_open(&gpu, (struct gpu_settings){0}))
        return EXIT_FAILURE;
    bool all = true;
    for (int i = 1; i < count; i++)
        all &= run(&gpu, paths[i]);
    gpu_close(&gpu);
    return all && gpu.validation_errors == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
