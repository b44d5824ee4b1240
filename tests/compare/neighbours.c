/* Writes the stages that a vertex or fragment shader needs beside it. */
#include "neighbours.h"

#include "descriptors.h"

#include <shaderc-lite/scl.h>
#include <stdio.h>
#include <stdlib.h>

static const struct {
    const char *types[4];
    const char *from_bits;
    const char *to_bits;
} spellings[] = {
    [SCALAR_FLOAT] = {{"float", "vec2", "vec3", "vec4"}, "uintBitsToFloat", "floatBitsToUint"},
    [SCALAR_INT] = {{"int", "ivec2", "ivec3", "ivec4"}, "", ""},
    [SCALAR_UINT] = {{"uint", "uvec2", "uvec3", "uvec4"}, "", ""},
};

static void declare(FILE *out, const struct varyings *varyings, const char *direction,
                    const char *suffix)
{
    for (uint32_t i = 0; i < varyings->count; i++) {
        const struct varying *v = &varyings->items[i];
        fprintf(out, "layout(location = %u, component = %u) %s %s v%u%s;\n", v->location,
                v->component, direction, spellings[v->kind].types[v->count - 1], i, suffix);
    }
}

static void write_feeder(FILE *out, const struct interface *fragment)
{
    const struct varyings *inputs = &fragment->inputs;
    for (uint32_t location = 0; location < MOST_LOCATIONS; location++)
        if (components_at(inputs, location))
            fprintf(out, "layout(location = %u) in uvec4 a%u;\n", location, location);
    declare(out, inputs, "out", "");
    fputs("void main() {\n"
          "gl_Position = vec4[](vec4(-1, -1, 0.2, 1), vec4(6, -2, 1, 2),\n"
          "                     vec4(-1.5, 4.5, 1.2, 1.5))[gl_VertexIndex];\n",
          out);
    for (uint32_t i = 0; i < inputs->count; i++) {
        const struct varying *v = &inputs->items[i];
        fprintf(out, "v%u = %s(%s(a%u.%.*s));\n", i, spellings[v->kind].types[v->count - 1],
                spellings[v->kind].from_bits, v->location, (int)v->count, &"xyzw"[v->component]);
    }
    fputs("}\n", out);
}

static void write_capturer(FILE *out, const struct interface *vertex)
{
    const struct varyings *outputs = &vertex->outputs;
    fprintf(out,
            "layout(points) in;\nlayout(line_strip, max_vertices = 2) out;\n"
            "layout(binding = %d) buffer Capture { uvec4 captured[][%d]; };\n",
            CAPTURE_BINDING, CAPTURED_VECTORS);
    declare(out, outputs, "in", "[]");
    fputs("void main() {\n", out);
    for (uint32_t i = 0; i < outputs->count; i++) {
        const struct varying *v = &outputs->items[i];
        fprintf(out, "captured[gl_PrimitiveIDIn][%u].%.*s = %s(%s(v%u[0]));\n", v->location,
                (int)v->count, &"xyzw"[v->component], spellings[SCALAR_UINT].types[v->count - 1],
                spellings[v->kind].to_bits, i);
    }
    if (vertex->writes_position)
        fprintf(out, "captured[gl_PrimitiveIDIn][%d] = floatBitsToUint(gl_in[0].gl_Position);\n",
                MOST_LOCATIONS);
    fputs("}\n", out);
}

static VkShaderModule create(struct gpu *gpu, const struct interface *shader, const char *name,
                             void (*write)(FILE *, const struct interface *))
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        exit(EXIT_FAILURE);
    fputs("#version 450\n", out);
    write(out, shader);
    fclose(out);
    scl_result *result = scl_compile(text, size, name, NULL);
    size_t count = 0;
    const uint32_t *words = scl_result_spirv(result, &count);
    if (!words)
        skip("%s", scl_result_diagnostic(result, 0)->message);
    VkShaderModule module = VK_NULL_HANDLE;
    GPU_CHECK(gpu_create_module(gpu, words, count * sizeof *words, &module));
    scl_result_free(result);
    free(text);
    return module;
}

VkShaderModule create_feeder(struct gpu *gpu, const struct interface *fragment)
{
    return create(gpu, fragment, "feeder.vert", write_feeder);
}

VkShaderModule create_capturer(struct gpu *gpu, const struct interface *vertex)
{
    return create(gpu, vertex, "capturer.geom", write_capturer);
}
