/* Passes DXBC and GLSL to Vulkan and checks the answers and the diagnostics, knowing nothing of the
 * layer. It is built for Windows too, where a callback on a strange thread would end the process.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gpu/gpu.h"

enum {
    THREADS = 16,
    BINDING = 384, /* u0 */
    NESTING = 100000,
};

#define GLSL_START                    \
    "#version 450\n"                  \
    "#pragma shader_stage(compute)\n" \
    "layout(local_size_x = 16) in;\n" \
    "layout(binding = 384) buffer Numbers { uint numbers[]; };\n"

static const char doubling[] =
    GLSL_START "void main() { numbers[gl_LocalInvocationIndex] *= 2; }\n";
static const char faulty[] = GLSL_START "void main() { numbers[0] = nowhere; }\n";

static bool expect(bool holds, const char *claim)
{
    printf("%s: %s\n", holds ? "ok" : "FAILED", claim);
    return holds;
}

static VkResult compute(struct gpu *gpu, const struct gpu_buffer *numbers, const void *code,
                        size_t size)
{
    struct gpu_binding binding = {BINDING, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, numbers};
    gpu_forget_messages(gpu);
    return gpu_compute(gpu, code, size, &binding, 1, 1);
}

static bool computes_squares(struct gpu *gpu, const struct gpu_buffer *numbers, const void *code,
                             size_t size, uint32_t factor)
{
    bool right = compute(gpu, numbers, code, size) == VK_SUCCESS;
    for (uint32_t i = 0; i < THREADS; i++)
        right &= ((const uint32_t *)numbers->data)[i] == factor * i * i;
    return right;
}

static bool is_refused(struct gpu *gpu, const struct gpu_buffer *numbers, const void *code,
                       size_t size, const char *text)
{
    return compute(gpu, numbers, code, size) == VK_ERROR_INVALID_SHADER_NV &&
           gpu->message_count == 1 && strstr(gpu->messages[0].text, text);
}

/* Wine leaves a layer far less stack than Linux does. */
static bool refuses_deep_nesting(struct gpu *gpu, const struct gpu_buffer *numbers)
{
    static const char start[] = GLSL_START "void main() { numbers[0] = ";
    size_t size = sizeof start - 1 + NESTING;
    char *code = memset(gpu_allocate(size, 1), '(', size);
    memcpy(code, start, sizeof start - 1);
    bool refused = is_refused(gpu, numbers, code, size, "error");
    free(code);
    return refused;
}

static bool run_checks(struct gpu *gpu, const char *dxbc, size_t dxbc_size)
{
    struct gpu_buffer numbers = gpu_create_buffer(gpu, NULL, THREADS * sizeof(uint32_t));
    bool all = expect(computes_squares(gpu, &numbers, dxbc, dxbc_size, 1), "DXBC computes");
    all &= expect(is_refused(gpu, &numbers, faulty, strlen(faulty), ":5:28: error"),
                  "faulty GLSL gives one located diagnostic");
    all &= expect(is_refused(gpu, &numbers, dxbc, dxbc_size / 2, "error"),
                  "cut-off DXBC gives one diagnostic");
    all &= expect(refuses_deep_nesting(gpu, &numbers), "endless nesting gives one diagnostic");
    all &= expect(computes_squares(gpu, &numbers, doubling, strlen(doubling), 2), "GLSL computes");
    gpu_destroy_buffer(gpu, &numbers);
    return all;
}

int main(int argc, char **argv)
{
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file) {
        fprintf(stderr, "usage: guest SQUARES.dxbc\n");
        return 2;
    }
    char dxbc[4096];
    size_t size = fread(dxbc, 1, sizeof dxbc, file);
    fclose(file);

    /* Wine offers a program no layers, so validation comes from the environment. */
    struct gpu gpu;
    if (!gpu_open(&gpu, (struct gpu_settings){.no_validation = true}))
        return EXIT_FAILURE;
    bool all = expect(gpu_has(&gpu, "VK_NV_glsl_shader"), "the device offers VK_NV_glsl_shader") &&
               run_checks(&gpu, dxbc, size);
    gpu_close(&gpu);
    all &= expect(gpu.validation_errors == 0, "validation is silent");
    return all ? EXIT_SUCCESS : EXIT_FAILURE;
}
