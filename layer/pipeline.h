/* Creates pipelines of every kind, with translated code in place of what the program gave. */
#ifndef LAYER_PIPELINE_H
#define LAYER_PIPELINE_H

#include "program.h"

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
bool pipeline_has_only_spirv(layer_device *device, const pipeline_info *info);

/* Fills the stages and the context of `whole`. */
VkResult pipeline_take_program(program *whole, const pipeline_info *info);
/* Changes `info` so that each stage of `whole` that has SPIR-V names a module that carries it. */
VkResult pipeline_insert_code(const program *whole, pipeline_info *info);
/* Does that to a copy, and creates one pipeline from it. */
VkResult pipeline_build(const program *whole, pipeline_info info, VkPipelineCache cache,
                        const VkAllocationCallbacks *allocator, VkPipeline *pipeline);

#endif
