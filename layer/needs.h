/* What a shader needs of the device and the pipeline layout, and the check that it gets it. */
#ifndef LAYER_NEEDS_H
#define LAYER_NEEDS_H

#include "layouts.h"

/* One that is statically used. */
typedef struct resource_need {
    char label[64];
    scl_resource_kind kind;
    uint32_t set;
    uint32_t binding;
    uint32_t count; /* of descriptors, 0 if unbounded; for push constants, the end of the block */
} resource_need;

typedef struct shader_needs {
    scl_stage stage;
    bool needs_link;
    bool uses_sample_count;
    bool uses_subgroups;
    uint32_t workgroup_size[3]; /* zeros if the pipeline may change it */
    uint64_t shared_bytes;
    uint32_t input_locations; /* one past the highest */
    uint32_t output_locations;
    uint32_t unwritten_targets; /* a bit for each location that has no output */
    uint32_t resource_count;
    resource_need resources[];
} shader_needs;

static inline size_t needs_size(size_t resource_count)
{
    return sizeof(shader_needs) + resource_count * sizeof(resource_need);
}

/* Far smaller than the result, so it can be kept. NULL when memory runs out. */
shader_needs *needs_from_result(pool *memory, const scl_result *result);

/* Reports each need that is not met. `given` may be NULL. */
bool needs_are_met(const shader_needs *needs, const layer_device *device, const layout *given,
                   const reporter *to, const char *name);

#endif
