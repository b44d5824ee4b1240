/* What a pipeline needs to know of a module. */
#ifndef TESTS_BENCH_LAYOUT_H
#define TESTS_BENCH_LAYOUT_H

#include "bench.h"
#include "gpu/gpu.h"

typedef struct module_layout {
    VkShaderStageFlagBits stage; /* vertex, fragment or compute; 0 if it cannot be measured */
    VkPipelineLayout handle;
} module_layout;

module_layout layout_of(struct gpu *gpu, const spirv *code);

#endif
