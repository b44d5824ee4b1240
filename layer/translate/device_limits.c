/* Checks foreign SPIR-V against the device's limits. The compiler checks what it makes itself. */
#include "device_limits.h"

static uint32_t locations_spanned(varyings side)
{
    uint32_t end = 0;
    for (uint32_t i = 0; i < side.count; i++)
        if (side.rows[i].location >= end)
            end = side.rows[i].location + 1U;
    return end;
}

void limits_check(const suspect *about, const shader_interface *needs,
                  const VkPhysicalDeviceLimits *limits)
{
    const uint32_t components[][2] = {
        {4 * limits->maxVertexInputAttributes, limits->maxVertexOutputComponents},
        {limits->maxTessellationControlPerVertexInputComponents,
         limits->maxTessellationControlPerVertexOutputComponents},
        {limits->maxTessellationEvaluationInputComponents,
         limits->maxTessellationEvaluationOutputComponents},
        {limits->maxGeometryInputComponents, limits->maxGeometryOutputComponents},
        {limits->maxFragmentInputComponents, 4 * limits->maxFragmentOutputAttachments},
        {0, 0},
    };
    if ((size_t)needs->stage >= COUNT_OF(components))
        return;
    const uint32_t *size = needs->workgroup_size;
    const struct {
        uint64_t needed;
        uint32_t limit;
        const char *what;
    } rows[] = {
        {size[0], limits->maxComputeWorkGroupSize[0], "invocations along x"},
        {size[1], limits->maxComputeWorkGroupSize[1], "invocations along y"},
        {size[2], limits->maxComputeWorkGroupSize[2], "invocations along z"},
        {(uint64_t)size[0] * size[1] * size[2], limits->maxComputeWorkGroupInvocations,
         "invocations in a workgroup"},
        {locations_spanned(needs->inputs), components[needs->stage][0] / 4, "input locations"},
        {locations_spanned(needs->outputs), components[needs->stage][1] / 4, "output locations"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].needed > rows[i].limit)
            FOUND_ERROR(about, DIAG_DEVICE_LIMIT, i,
                        "the %s shader needs %llu %s, but the device allows %u",
                        scl_stage_name(needs->stage), (unsigned long long)rows[i].needed,
                        rows[i].what, rows[i].limit);
}
