/* Translates the stages that are used together, and checks them against their pipeline. */
#ifndef LAYER_PROGRAM_H
#define LAYER_PROGRAM_H

#include "layouts.h"
#include "needs.h"

typedef struct program_stage {
    scl_stage stage;         /* unknown for a module, and for a vendor's own stage */
    const char *entry;       /* the name of the entry point */
    const shader *original;  /* NULL for SPIR-V that the layer has no use for */
    const shader *source;    /* the original, or what overrides it */
    const char *added_flags; /* may be NULL */
    bool warned;             /* the program has had this shader's warnings */

    /* Set on entry if the program's module holds a translation, which may then be kept. */
    const shader_needs *needs;
    /* Set if the driver is to get this in place of what the program gave. On entry it is final,
     * unless another stage needs linking. */
    const void *spirv;
    size_t spirv_size;
    scl_result *result;
    VkShaderModule carrier; /* ours, which takes that SPIR-V to a pipeline */
    uint64_t nanoseconds;
} program_stage;

/* What a pipeline says that bears on its shaders. */
typedef struct program_context {
    const layout *layout;  /* NULL if unknown */
    uint32_t sample_count; /* 0 if unknown */
    bool dual_source_blend;
    bool can_mask_targets; /* the pipeline has write masks of its own, one for each location */
    bool partial;          /* other graphics stages are compiled elsewhere */
    const VkPipelineVertexInputStateCreateInfo *vertex_input; /* NULL if unknown */
} program_context;

typedef struct program {
    layer_device *device;
    pool *scratch;
    reporter to;
    program_context context;
    program_stage *stages;
    uint32_t stage_count;
    bool is_module;              /* GLSL may wait for its pipeline to name its stage */
    bool originals_only;         /* the driver has refused its overrides */
    bool trial;                  /* the result may be thrown away, so it is not logged */
    const program_stage *blamed; /* after a failure, the first faulty stage */
} program;

/* Makes a stage from code that a call passes directly. False when memory runs out. */
bool program_take_code(program *whole, program_stage *stage, const void *code, size_t size);

/* Returns VK_SUCCESS, VK_ERROR_INVALID_SHADER_NV or VK_ERROR_OUT_OF_HOST_MEMORY. */
VkResult program_translate(program *whole);
/* Logs and validates what was translated, as the settings ask. A trial leaves this to its caller.
 */
void program_announce(const program *whole);
/* Frees the results, and with them the SPIR-V and its carriers. */
void program_release(program *whole);

/* Options for one compile, in scratch memory. NULL when memory runs out. */
scl_options *derive_options(const layer_device *device, pool *scratch);

#endif
