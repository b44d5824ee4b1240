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

const VkPipelineShaderStageCreateInfo *pipeline_stages(const pipeline_info *info, uint32_t *count);

/* Creates one pipeline, in which each stage of `whole` that has SPIR-V gets a passing module. */
VkResult pipeline_build(const program *whole, pipeline_info info, VkPipelineCache cache,
                        const VkAllocationCallbacks *allocator, VkPipeline *pipeline);

#endif
