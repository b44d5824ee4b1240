/* The state of one running .shader_test file, and how it ends. */
#ifndef TESTS_RUNNER_TEST_H
#define TESTS_RUNNER_TEST_H

#include <setjmp.h>
#include <shaderc-lite/scl.h>

#include "gpu/gpu.h"
#include "gpu/workers.h"

enum {
    STAGE_COUNT = SCL_STAGE_MESH + 1,
    UNIT_COUNT = 96, /* of each kind of OpenGL binding point */
    STREAM_BUFFER_COUNT = 4,
    MAX_SPECIALIZATIONS = 32,
};

/* A run of the file's lines; `line` is the number of the first. */
struct section {
    char *text;
    unsigned line;
};

struct shader {
    struct section source;
    bool is_listing;
    bool is_passthrough;
    const char *flags;
    const void *code; /* what Vulkan is given */
    size_t size;
    scl_result *compiled; /* only to learn where things go */
    VkShaderModule module;
};

struct sampler {
    VkSamplerCreateInfo info;
    float border[4];
};

struct texture {
    struct texture *next;
    struct gpu_image image;
    const struct format *format;
    struct sampler sampler;
};

struct buffer {
    struct buffer *next;
    struct gpu_buffer memory;
    const struct format *format; /* of its texels, or NULL */
    const char *name;            /* if it has no descriptor */
};

/* One descriptor. What it does not name comes from its OpenGL unit, or else is zeros. */
struct slot {
    struct buffer *buffer;
    struct texture *texture;
    struct sampler *sampler;
    uint32_t unit;
};

struct binding {
    struct binding *next;
    const scl_resource *resource;
    uint32_t count;
    VkShaderStageFlags stages;
    struct slot *slots;
    struct texture *zero_texture;
};

/* All that a pipeline is made from, besides the shaders. It is compared as bytes. */
struct pipeline_state {
    VkPrimitiveTopology topology;
    uint32_t patch_vertices;
    VkFrontFace front_face;
    VkCullModeFlags cull_mode;
    VkProvokingVertexModeEXT provoking_vertex;
    VkBool32 blend;
    VkBlendFactor blend_factors[2];
    VkBool32 depth_test;
    VkFormat formats[GPU_MAX_TARGETS + 1];
    uint32_t samples;
    VkExtent2D size;
    VkViewport viewports[GPU_MAX_VIEWPORTS];
    uint32_t specialization_count;
    uint32_t specialization_ids[MAX_SPECIALIZATIONS];
    uint32_t specialization_sizes[MAX_SPECIALIZATIONS];
    uint8_t specialization_values[MAX_SPECIALIZATIONS][8];
};

struct test {
    const char *path;
    unsigned line; /* of what is being read or run */
    jmp_buf end;
    char *skip_reason;
    bool executes_nothing;
    struct allocation *allocations;
    struct gpu *gpu;

    unsigned glsl_version; /* 0 unless it is an OpenGL test */
    bool glsl_es;
    VkExtent2D size;
    struct section requirements, options, vertex_data, commands;
    struct shader shaders[STAGE_COUNT];
    const char *flags; /* for every stage */
    bool has_modules;
    VkResult module_result;

    struct binding *bindings;
    struct buffer *buffers;
    struct texture *textures;
    struct buffer *push_constants;
    struct buffer *stream_buffers[STREAM_BUFFER_COUNT];
    struct texture *targets[GPU_MAX_TARGETS];
    struct texture *depth;
    struct descriptors *descriptors;

    /* OpenGL's binding points */
    struct texture *texture_units[UNIT_COUNT];
    struct texture *image_units[UNIT_COUNT];
    struct buffer *storage_units[UNIT_COUNT];
    struct buffer *counter_units[UNIT_COUNT];
    uint32_t active_unit;
    uint32_t block_index;

    struct pipeline_state state;
    struct pipeline_state pipeline_state; /* what `pipeline` was made from */
    VkPipeline pipeline;
    float clear_color[4];
    float clear_depth;
    float tolerance[4];
    const uint8_t *pixels; /* a copy of target 0, until a command other than a probe */
    unsigned checks;
    unsigned listed_diagnostics;
};

/* Both give the reason, and return to where the test was started. */
_Noreturn void fail(struct test *test, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
_Noreturn void skip(struct test *test, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Zeroed memory that lasts as long as the test. */
void *allocate(struct test *test, size_t count, size_t size);
char *print(struct test *test, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A device that is kept from file to file while the compiler's flags stay the same. */
struct bench {
    struct gpu gpu;
    struct gpu_settings settings;
    char *device_flags;
    const char *extra_flags;
    bool executes_nothing;
};

enum outcome run_test(struct bench *bench, const char *path, char skip_reason[REASON_BYTES]);
/* Returns false if the validation layer found objects left over. */
bool close_bench(struct bench *bench);

#endif
