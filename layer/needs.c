/* What a shader needs of the device and the pipeline layout, and the check that it gets it. */
#include "needs.h"

#include <spirv/unified1/spirv.h>
#include <stdio.h>

typedef struct checker {
    const reporter *to;
    const char *name;
    scl_stage stage;
} checker;

#define REFUSE(check, number, ...) \
    (report_fault((check)->to, SCL_SEVERITY_ERROR, number, (check)->name, __VA_ARGS__), false)

static uint32_t locations_spanned(const scl_varying *const *varyings, uint32_t count)
{
    uint32_t end = 0;
    for (uint32_t i = 0; i < count; i++) {
        const scl_varying *varying = varyings[i];
        if (!varying->builtin && varying->used && varying->location + varying->location_count > end)
            end = varying->location + varying->location_count;
    }
    return end;
}

static uint32_t unwritten_targets(const scl_reflection *reflection)
{
    uint32_t unwritten = UINT32_MAX;
    for (uint32_t i = 0; i < reflection->output_count; i++) {
        const scl_varying *output = reflection->outputs[i];
        for (uint32_t j = 0; !output->builtin && j < output->location_count; j++)
            if (output->location + j < 32)
                unwritten &= ~(1U << (output->location + j));
    }
    return unwritten;
}

/* A module's capabilities come first, after its five-word header. */
static bool uses_subgroups(const scl_result *result)
{
    size_t count;
    const uint32_t *words = scl_result_spirv(result, &count);
    for (size_t at = 5; at + 1 < count && (words[at] & SpvOpCodeMask) == SpvOpCapability; at += 2)
        if (words[at + 1] >= SpvCapabilityGroupNonUniform &&
            words[at + 1] <= SpvCapabilityGroupNonUniformQuad)
            return true;
    return false;
}

shader_needs *needs_from_result(pool *memory, const scl_result *result)
{
    const scl_reflection *reflection = scl_result_reflection(result);
    shader_needs *needs = pool_allocate(memory, 1, needs_size(reflection->resource_count));
    if (!needs)
        return NULL;
    needs->stage = scl_result_stage(result);
    needs->needs_link = scl_result_needs_link(result);
    needs->uses_sample_count = reflection->uses_sample_count;
    needs->shared_bytes = reflection->shared_bytes;
    needs->uses_subgroups = uses_subgroups(result);
    needs->input_locations = locations_spanned(reflection->inputs, reflection->input_count);
    needs->output_locations = locations_spanned(reflection->outputs, reflection->output_count);
    needs->unwritten_targets = unwritten_targets(reflection);
    if (reflection->specialization_count == 0)
        memcpy(needs->workgroup_size, reflection->workgroup_size, sizeof needs->workgroup_size);
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        const scl_resource *resource = reflection->resources[i];
        if (!resource->used)
            continue;
        resource_need *need = &needs->resources[needs->resource_count++];
        *need = (resource_need){
            .kind = resource->kind,
            .set = resource->set,
            .binding = resource->binding,
            .count =
                resource->kind == SCL_RESOURCE_PUSH_CONSTANTS ? resource->size : resource->count,
        };
        memcpy(need->label, resource->label, strnlen(resource->label, sizeof need->label - 1));
    }
    return needs;
}

/* ---- The device's limits -------------------------------------------------------------------- */

static bool within(const checker *check, uint64_t needed, uint32_t limit, const char *what)
{
    return needed <= limit ||
           REFUSE(check, DIAG_DEVICE_LIMIT, "the %s shader needs %llu %s, but the device allows %u",
                  scl_stage_name(check->stage), (unsigned long long)needed, what, limit);
}

static bool check_limits(const checker *check, const shader_needs *needs,
                         const VkPhysicalDeviceLimits *limits)
{
    if (needs->stage == SCL_STAGE_COMPUTE) {
        const uint32_t *size = needs->workgroup_size;
        const uint32_t *most = limits->maxComputeWorkGroupSize;
        return within(check, size[0], most[0], "invocations along x") &&
               within(check, size[1], most[1], "invocations along y") &&
               within(check, size[2], most[2], "invocations along z") &&
               within(check, (uint64_t)size[0] * size[1] * size[2],
                      limits->maxComputeWorkGroupInvocations, "invocations in a workgroup") &&
               within(check, needs->shared_bytes, limits->maxComputeSharedMemorySize,
                      "bytes of shared memory");
    }
    if (needs->stage > SCL_STAGE_FRAGMENT)
        return true;
    const uint32_t components[][2] = {
        {4 * limits->maxVertexInputAttributes, limits->maxVertexOutputComponents},
        {limits->maxTessellationControlPerVertexInputComponents,
         limits->maxTessellationControlPerVertexOutputComponents},
        {limits->maxTessellationEvaluationInputComponents,
         limits->maxTessellationEvaluationOutputComponents},
        {limits->maxGeometryInputComponents, limits->maxGeometryOutputComponents},
        {limits->maxFragmentInputComponents, 4 * limits->maxFragmentOutputAttachments},
    };
    return within(check, needs->input_locations, components[needs->stage][0] / 4,
                  "input locations") &&
           within(check, needs->output_locations, components[needs->stage][1] / 4,
                  "output locations");
}

/* ---- The layout ----------------------------------------------------------------------------- */

#define KIND(name) (1U << SCL_RESOURCE_##name)

static const struct {
    VkDescriptorType type;
    char name[32];
    uint32_t serves; /* kinds of resource; the first row that serves one is its usual type */
} descriptor_types[] = {
#define TYPE(name, serves)                       \
    {                                            \
        VK_DESCRIPTOR_TYPE_##name, #name, serves \
    }
    TYPE(SAMPLER, KIND(SAMPLER)),
    TYPE(SAMPLED_IMAGE, KIND(SAMPLED_IMAGE)),
    TYPE(COMBINED_IMAGE_SAMPLER,
         KIND(COMBINED_IMAGE_SAMPLER) | KIND(SAMPLER) | KIND(SAMPLED_IMAGE)),
    TYPE(STORAGE_IMAGE, KIND(STORAGE_IMAGE)),
    TYPE(UNIFORM_TEXEL_BUFFER, KIND(UNIFORM_TEXEL_BUFFER)),
    TYPE(STORAGE_TEXEL_BUFFER, KIND(STORAGE_TEXEL_BUFFER)),
    TYPE(UNIFORM_BUFFER, KIND(UNIFORM_BUFFER)),
    TYPE(STORAGE_BUFFER, KIND(STORAGE_BUFFER)),
    TYPE(UNIFORM_BUFFER_DYNAMIC, KIND(UNIFORM_BUFFER)),
    TYPE(STORAGE_BUFFER_DYNAMIC, KIND(STORAGE_BUFFER)),
    TYPE(INLINE_UNIFORM_BLOCK, KIND(UNIFORM_BUFFER)),
    TYPE(INPUT_ATTACHMENT, KIND(INPUT_ATTACHMENT)),
    TYPE(ACCELERATION_STRUCTURE_KHR, KIND(ACCELERATION_STRUCTURE)),
#undef TYPE
};

static const char *usual_type(scl_resource_kind kind)
{
    size_t row = 0;
    while (!(descriptor_types[row].serves >> kind & 1))
        row++;
    return descriptor_types[row].name;
}

/* NULL if it suits. A type that the table lacks, such as a mutable one, suits everything. */
static const char *unsuitable_type(VkDescriptorType type, scl_resource_kind kind)
{
    for (size_t row = 0; row < COUNT_OF(descriptor_types); row++)
        if (descriptor_types[row].type == type && !(descriptor_types[row].serves >> kind & 1))
            return descriptor_types[row].name;
    return NULL;
}

static bool check_binding(const checker *check, const resource_need *need, const layout *given)
{
    char place[128];
    snprintf(place, sizeof place, "%s (set %u, binding %u)", need->label, need->set, need->binding);
    const layout_binding *binding = layout_find_binding(given, need->set, need->binding);
    if (!binding)
        return REFUSE(check, DIAG_LAYOUT_NO_BINDING,
                      "%s is not in the pipeline layout; it needs a descriptor of type %s", place,
                      usual_type(need->kind));
    const char *wrong_type = unsuitable_type(binding->type, need->kind);
    if (wrong_type)
        return REFUSE(check, DIAG_LAYOUT_TYPE,
                      "%s needs a descriptor of type %s, but the pipeline layout has %s", place,
                      usual_type(need->kind), wrong_type);
    if (!(binding->stages & stage_to_bit(check->stage)))
        return REFUSE(check, DIAG_LAYOUT_STAGE,
                      "%s is used by the %s stage, which the binding's stageFlags leave out", place,
                      scl_stage_name(check->stage));
    if (binding->count < need->count)
        return REFUSE(check, DIAG_LAYOUT_COUNT,
                      "%s is an array of %u, but the pipeline layout has %u descriptor%s there",
                      place, need->count, binding->count, binding->count == 1 ? "" : "s");
    return true;
}

static bool check_push_constants(const checker *check, const resource_need *need,
                                 const layout *given)
{
    for (const VkPushConstantRange *range = given->ranges;
         range < given->ranges + given->range_count; range++) {
        if (!(range->stageFlags & stage_to_bit(check->stage)))
            continue;
        /* Stages often share one declaration, and each reads only its own part. */
        if (range->offset + range->size < need->count)
            report_fault(
                check->to, SCL_SEVERITY_WARNING, DIAG_LAYOUT_PUSH_CONSTANTS, check->name,
                "%s ends at byte %u, but the %s stage's push-constant range ends at byte %u",
                need->label, need->count, scl_stage_name(check->stage),
                range->offset + range->size);
        return true;
    }
    return REFUSE(check, DIAG_LAYOUT_PUSH_CONSTANTS,
                  "%s needs push constants, but the pipeline layout has no range for the %s stage",
                  need->label, scl_stage_name(check->stage));
}

bool needs_are_met(const shader_needs *needs, const layer_device *device, const layout *given,
                   const reporter *to, const char *name)
{
    checker check = {to, name, needs->stage};
    bool met = check_limits(&check, needs, &device->limits);
    if (needs->uses_subgroups && !(device->subgroup_stages & stage_to_bit(needs->stage)))
        met = REFUSE(&check, DIAG_DEVICE_LIMIT,
                     "the device has no subgroup operations in the %s stage",
                     scl_stage_name(needs->stage));
    for (uint32_t i = 0; given && i < needs->resource_count; i++) {
        const resource_need *need = &needs->resources[i];
        met &= need->kind == SCL_RESOURCE_PUSH_CONSTANTS ? check_push_constants(&check, need, given)
                                                         : check_binding(&check, need, given);
    }
    return met;
}
