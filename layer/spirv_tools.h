/* Runs a job of the SPIRV-Tools companion, and says once if that is not installed. */
#ifndef LAYER_SPIRV_TOOLS_H
#define LAYER_SPIRV_TOOLS_H

#include "companion.h"
#include "report.h"

typedef enum tool_outcome {
    TOOL_DONE,
    TOOL_REFUSED,     /* the output says why */
    TOOL_UNAVAILABLE, /* not installed, or out of memory */
} tool_outcome;

/* The caller frees the output's bytes, whatever the outcome. */
tool_outcome spirv_tools_run(const reporter *to, companion_job job, const void *input, size_t size,
                             companion_output *output);

#endif
