/* Translates the stages that are used together, and checks them against their pipeline. It reports
 * nothing and changes nothing: all that it has to say is in its outcome. */
#ifndef LAYER_TRANSLATE_PROGRAM_H
#define LAYER_TRANSLATE_PROGRAM_H

#include "bindings.h"
#include "state/shader.h"

typedef struct translation {
    const void *spirv; /* NULL if the driver is to get what the program gave */
    size_t size;
    const shader_interface *interface; /* NULL for SPIR-V that passes untouched */
    scl_result *result;                /* NULL unless the outcome that holds this compiled it */
    uint64_t nanoseconds;
} translation;

typedef struct stage_request {
    scl_stage stage;             /* unknown for a vendor's own stage */
    const char *entry;           /* the name of the entry point */
    const shader *code;          /* may be NULL for SPIR-V */
    bool warned;                 /* the program has had the compiler's warnings about it */
    const heap_mapping *mapping; /* may be NULL */
    /* What is already made of the code, if it has an interface. With no SPIR-V it is what the
     * program's module holds, which the pipeline's state or a link may outdate. With SPIR-V it
     * stands, unless another stage needs linking. */
    translation earlier;
    /* May be NULL. Changes the options of the compile, and returns false when memory runs out. */
    bool (*adjust)(const void *user, scl_options *options);
    const void *user;
    bool is_fitted; /* `adjust` fits it to a module, which decides all that the pipeline would */
} stage_request;

/* What a pipeline says that bears on its shaders. */
typedef struct program_context {
    const layout *layout; /* NULL if unknown, or if there is a descriptor heap */
    bool has_heap;
    uint32_t sample_count;       /* 0 if unknown */
    uint32_t primitive_vertices; /* that the input assembler gives each primitive; 0 if unknown */
    bool dual_source_blend;
    bool keeps_inputs; /* a stage that reads what the one before does not write is left as it is */
    bool can_mask_targets; /* the pipeline has write masks of its own, one for each location */
    bool partial;          /* other graphics stages are compiled elsewhere */
    const VkPipelineVertexInputStateCreateInfo *vertex_input; /* NULL if unknown */
} program_context;

typedef struct program_request {
    layer_device *device;
    pool *scratch; /* holds the outcome */
    program_context context;
    const stage_request *stages;
    uint32_t stage_count;
} program_request;

typedef struct program_outcome {
    VkResult result; /* VK_SUCCESS, VK_ERROR_INVALID_SHADER_NV or VK_ERROR_OUT_OF_HOST_MEMORY */
    translation *stages;
    uint32_t stage_count;
    findings found;
} program_outcome;

program_outcome program_translate(const program_request *request);
/* Translates a module, which has no pipeline yet. GLSL that names no stage gives no SPIR-V. */
program_outcome program_translate_module(layer_device *device, pool *scratch, const shader *code);
void program_release(program_outcome *outcome);

/* Validates a stage that was compiled, if the settings ask. */
void translation_validate(const layer_device *device, const reporter *to, const shader *code,
                          const translation *made);
/* Prints its line under that hash, if the settings ask. */
void translation_log(const layer_device *device, uint64_t hash, const shader *code,
                     const translation *made);
/* Reports the findings, and does both of those for each stage. Returns the outcome's result. */
VkResult program_announce(const program_request *request, const program_outcome *outcome,
                          const reporter *to);

/* Options for one compile, in scratch memory. NULL when memory runs out. */
scl_options *derive_options(const layer_device *device, pool *scratch);

#endif
