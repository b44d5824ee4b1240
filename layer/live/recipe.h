/* What the layer keeps of a pipeline or a shader object, and which version of it a bind gets. */
#ifndef LAYER_LIVE_RECIPE_H
#define LAYER_LIVE_RECIPE_H

#include "translate/pipeline.h"
#include "versions.h"

typedef struct kept_library {
    struct recipe *source; /* NULL if the layer does not know it */
    uint32_t revision;     /* that was last linked */
} kept_library;

/* What building it again takes. Once the recipe is published, only the watching thread uses it. */
typedef struct blueprint {
    const char *obstacle; /* why it cannot be built again, or NULL */
    program_context context;
    const heap_mapping **mappings; /* for each stage */
    override **wanted;             /* for each stage: what the folder held at the last try */
    uint32_t library_count;
    kept_library *libraries;
    pipeline_info pipeline; /* one of these two is a deep copy, with no code in it */
    VkShaderCreateInfoEXT shader_info;
} blueprint;

typedef struct recipe {
    object base;
    bind_target *target; /* these two are NULL unless the device watches */
    const struct shader_set *finding;
    bool is_library;
    /* If shaders are kept: its own stages, and then those of each library. */
    uint32_t stage_count;
    uint32_t own_stage; /* a shader object's, among those linked with it */
    uint32_t use_count;
    shader_use *uses;
    uint64_t id;     /* the same in every run */
    blueprint *plan; /* NULL unless the device watches */
    struct recipe *next_late;

    version *own; /* the program's handle */
    /* These are under the versions' lock. */
    version *current;
    /* A library's build that asks more of the other library than the original did, or NULL. It is
     * linked only where the other gives that. */
    version *wide;
    uint32_t revision; /* how often those two have changed */
    bool is_pinned;    /* the program has named its own handle where we cannot put another */
} recipe;

/* NULL when memory runs out. */
recipe *recipe_new(live *state, object_kind kind, const VkAllocationCallbacks *allocator);
/* Each takes over the references. `wide` may be NULL. */
void recipe_set_first(live *state, recipe *kept, version *own, version *wide);
/* False if the recipe is pinned. */
bool recipe_swap(live *state, recipe *kept, version *next, version *wide);
/* From now on binds get the program's own handle. Returns the override that this undoes, or NULL.
 */
const override *recipe_pin(live *state, recipe *kept);

/* Tells, once, that the pipeline does not follow that file, which may be NULL. */
void recipe_leave_alone(const reporter *to, const override *file, const char *reason);

#endif
