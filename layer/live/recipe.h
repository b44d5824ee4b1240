/* What the layer keeps of a pipeline or a shader object, so that it can build it again. */
#ifndef LAYER_LIVE_RECIPE_H
#define LAYER_LIVE_RECIPE_H

#include "edit.h"
#include "pipeline.h"

typedef struct kept_stage {
    scl_stage stage;
    const char *entry;
    const shader *original;
    const override *at_first; /* in the program's own handle */
} kept_stage;

/* A rebuilt pipeline or shader object. */
typedef struct variant {
    struct variant *next;
    uint64_t handle;
    atomic_bool used; /* by a command buffer or a pipeline; it then lives as long as its recipe */
} variant;

typedef struct kept_library {
    struct recipe *source;
    uint64_t linked; /* the handle in what runs now */
} kept_library;

/* The record of a pipeline or a shader object. Dumping needs only the id and the stages. */
typedef struct recipe {
    object base;
    uint64_t id; /* the same in every run */
    uint32_t stage_count;
    kept_stage *stages;
    stage_choice *choices;

    uint64_t serial;      /* a library's is lower than its users' */
    uint64_t round;       /* the watcher's, when the overrides were looked up */
    const char *obstacle; /* why it cannot be rebuilt, or NULL */
    program_context context;
    pipeline_info pipeline;
    VkShaderCreateInfoEXT shader_info;
    uint32_t own_stage; /* a shader object's, among those linked with it */
    bool is_library;
    uint32_t library_count;
    kept_library *libraries;
    VkPipeline *library_handles; /* the array in `pipeline` */

    variant *variants;
    variant *_Atomic current; /* NULL while the program's own handle serves */
    atomic_bool awaits_bind;
} recipe;

/* Each makes a deep copy with no code in it, holds the objects that it names, and sets `obstacle`
 * if it cannot. False when memory runs out. */
bool recipe_copy_pipeline(layer_device *device, recipe *kept, const pipeline_info *info);
bool recipe_copy_shader(layer_device *device, recipe *kept, const VkShaderCreateInfoEXT *info);

#endif
