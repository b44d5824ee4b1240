/* Makes the versions of a pipeline or a shader object that the override folder calls for, for the
 * program's call and for a rebuild alike. */
#ifndef LAYER_LIVE_BUILD_H
#define LAYER_LIVE_BUILD_H

#include "recipe.h"

typedef struct build_request {
    edit_request edit;
    object_kind kind;
    bool is_library;
    uint32_t library_count;
    kept_library *libraries; /* their revisions are brought up to date */
} build_request;

/* A version that has no handle yet, and the code for it. */
typedef struct design {
    edit_outcome code;
    version *made; /* NULL if there is none */
} design;

typedef struct build_outcome {
    VkResult result;
    design plain;
    design wide; /* see recipe */
} build_outcome;

/* Chooses the overrides and the libraries' versions, and translates. The driver is not called. */
build_outcome build_design(const build_request *request);
/* Creates the design's pipeline, and gives its version the handle. */
VkResult build_pipeline(design *wanted, const pipeline_info *info, VkPipelineCache cache,
                        const VkAllocationCallbacks *allocator);
/* Tells that the driver has refused the design. False if it has no replacement that could be why.
 */
bool build_blame(const edit_request *request, const design *refused, VkResult result);
/* Also releases each version that has not been taken. */
void build_release(live *state, build_outcome *outcome);

#endif
