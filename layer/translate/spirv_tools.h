/* Runs a job of the SPIRV-Tools companion, and says once if that cannot be done. */
#ifndef LAYER_TRANSLATE_SPIRV_TOOLS_H
#define LAYER_TRANSLATE_SPIRV_TOOLS_H

#include "companion.h"
#include "state/report.h"

typedef enum tool_outcome {
    TOOL_DONE,
    TOOL_REFUSED,     /* the output says why */
    TOOL_UNAVAILABLE, /* not installed, older than the module, or out of memory */
} tool_outcome;

/* The caller frees the output's bytes, whatever the outcome. */
tool_outcome spirv_tools_run(const reporter *to, companion_job job, const void *input, size_t size,
                             companion_output *output);

#endif
