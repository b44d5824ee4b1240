/* Creates pipelines of every kind, with translated code in place of what the program gave. */
#ifndef LAYER_TRANSLATE_PIPELINE_H
#define LAYER_TRANSLATE_PIPELINE_H

#include "module.h"

typedef enum pipeline_kind {
    PIPELINE_GRAPHICS,
    PIPELINE_COMPUTE,
    PIPELINE_RAY_TRACING,
    PIPELINE_RAY_TRACING_NV,
} pipeline_kind;

typedef struct pipeline_info {
    pipeline_kind kind;
    union {
        struct {
            VkStructureType sType;
            const void *pNext;
            VkPipelineCreateFlags flags;
        } any;
        VkGraphicsPipelineCreateInfo graphics;
        VkComputePipelineCreateInfo compute;
        VkRayTracingPipelineCreateInfoKHR rays;
        VkRayTracingPipelineCreateInfoNV rays_nv;
    };
} pipeline_info;

/* A shallow copy of a create info of that kind. */
pipeline_info pipeline_info_from(pipeline_kind kind, const void *create_info);
const VkPipelineShaderStageCreateInfo *pipeline_stages(const pipeline_info *info, uint32_t *count);
/* NULL if the create info has no list of them. */
const VkPipelineLibraryCreateInfoKHR *pipeline_libraries(const pipeline_info *info);
bool pipeline_has_only_spirv(layer_device *device, const pipeline_info *info);

/* False when memory runs out. */
bool pipeline_draft(program_draft *draft, layer_device *device, pool *scratch,
                    const pipeline_info *info);
/* NULL if the stage has none. */
const heap_mapping *mapping_in(const void *stage_chain);

/* Changes `info` so that each stage that has SPIR-V names a module that carries it, calls `use`
 * with it, and destroys the modules. */
VkResult pipeline_with_code(const program_request *request, const translation *stages,
                            pipeline_info info,
                            VkResult (*use)(void *user, const pipeline_info *info), void *user);

/* One call of the program's. */
typedef struct pipeline_call {
    layer_device *device;
    pipeline_kind kind;
    VkDeferredOperationKHR deferred;
    VkPipelineCache cache;
    uint32_t count;
    const void *infos;
    const VkAllocationCallbacks *allocator;
    VkPipeline *pipelines;
} pipeline_call;

/* Creates one pipeline with that code. */
VkResult pipeline_build(const program_request *request, const translation *stages,
                        const pipeline_info *info, VkPipelineCache cache,
                        const VkAllocationCallbacks *allocator, VkPipeline *pipeline);

typedef VkResult (*pipeline_maker)(const pipeline_call *call, pipeline_info *info, pool *scratch,
                                   VkPipeline *pipeline);

/* Does the program's call, with `make` for each of its pipelines in turn. */
VkResult pipelines_create_each(const pipeline_call *call, pipeline_maker make);
/* Does it the plain way. */
VkResult pipelines_create(const pipeline_call *call);

#endif
