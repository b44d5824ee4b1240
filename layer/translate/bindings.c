/* Checks the resources that a shader uses against what its pipeline binds. */
#include "bindings.h"

#include "state/shader.h"

#define PLACE_FORMAT "%s (set %u, binding %u)"
#define PLACE(need) (need)->label, (need)->set, (need)->binding

static uint64_t subject_of(const resource *need)
{
    return (uint64_t)need->set << 32 | need->binding;
}

/* ---- Layouts -------------------------------------------------------------------------------- */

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

static void check_binding(const suspect *about, scl_stage stage, const resource *need,
                          const layout *given)
{
    uint64_t subject = subject_of(need);
    const layout_binding *binding = layout_find_binding(given, need->set, need->binding);
    const char *wrong_type = binding ? unsuitable_type(binding->type, need->kind) : NULL;
    if (!binding)
        FOUND_ERROR(about, DIAG_LAYOUT_NO_BINDING, subject,
                    PLACE_FORMAT " is not in the pipeline layout; it needs a descriptor of type %s",
                    PLACE(need), usual_type(need->kind));
    else if (wrong_type)
        FOUND_ERROR(about, DIAG_LAYOUT_TYPE, subject,
                    PLACE_FORMAT " needs a descriptor of type %s, but the pipeline layout has %s",
                    PLACE(need), usual_type(need->kind), wrong_type);
    else if (!(binding->stages & stage_to_bit(stage)))
        FOUND_ERROR(about, DIAG_LAYOUT_STAGE, subject,
                    PLACE_FORMAT
                    " is used by the %s stage, which the binding's stageFlags leave out",
                    PLACE(need), scl_stage_name(stage));
    else if (binding->count < need->count)
        FOUND_ERROR(about, DIAG_LAYOUT_COUNT, subject,
                    PLACE_FORMAT
                    " is an array of %u, but the pipeline layout has %u descriptor%s there",
                    PLACE(need), need->count, binding->count, binding->count == 1 ? "" : "s");
    /* A runtime with no arrays of descriptors binds each register apart, and drivers crash. */
    else if (need->has_registers && need->count == 0 && binding->count <= 1)
        FOUND_ERROR(
            about, DIAG_LAYOUT_COUNT, subject,
            PLACE_FORMAT
            " starts an unbounded range, but the pipeline layout has no array of descriptors there",
            PLACE(need));
}

const VkPushConstantRange *push_constant_range(const layout *given, scl_stage stage)
{
    for (uint32_t i = 0; i < given->range_count; i++)
        if (given->ranges[i].stageFlags & stage_to_bit(stage))
            return &given->ranges[i];
    return NULL;
}

static void check_push_constants(const suspect *about, scl_stage stage, const resource *need,
                                 const layout *given)
{
    const VkPushConstantRange *range = push_constant_range(given, stage);
    if (!range)
        FOUND_ERROR(
            about, DIAG_LAYOUT_PUSH_CONSTANTS, 0,
            "%s needs push constants, but the pipeline layout has no range for the %s stage",
            need->label, scl_stage_name(stage));
    /* Only a warning, since stages often share one declaration, and each reads its own part. */
    else if (range->offset + range->size < need->end)
        findings_add(about, SCL_SEVERITY_WARNING, DIAG_LAYOUT_PUSH_CONSTANTS, 1,
                     "%s ends at byte %u, but the %s stage's push-constant range ends at byte %u",
                     need->label, need->end, scl_stage_name(stage), range->offset + range->size);
}

void bindings_check_layout(const suspect *about, const shader_interface *needs, const layout *given)
{
    for (uint32_t i = 0; i < needs->resource_count; i++) {
        const resource *need = &needs->resources[i];
        if (need->used && need->kind == SCL_RESOURCE_PUSH_CONSTANTS)
            check_push_constants(about, needs->stage, need, given);
        else if (need->used)
            check_binding(about, needs->stage, need, given);
    }
}

/* ---- Descriptor heaps ----------------------------------------------------------------------- */

static VkFlags heap_type_of(const resource *need)
{
#define HEAP_TYPE(name) VK_SPIRV_RESOURCE_TYPE_##name##_BIT_EXT
    /* For one that may be written, and for one that is declared read-only. */
    static const VkFlags types[][2] = {
        [SCL_RESOURCE_SAMPLER] = {HEAP_TYPE(SAMPLER), HEAP_TYPE(SAMPLER)},
        [SCL_RESOURCE_COMBINED_IMAGE_SAMPLER] = {HEAP_TYPE(COMBINED_SAMPLED_IMAGE),
                                                 HEAP_TYPE(COMBINED_SAMPLED_IMAGE)},
        [SCL_RESOURCE_SAMPLED_IMAGE] = {HEAP_TYPE(SAMPLED_IMAGE), HEAP_TYPE(SAMPLED_IMAGE)},
        [SCL_RESOURCE_STORAGE_IMAGE] = {HEAP_TYPE(READ_WRITE_IMAGE), HEAP_TYPE(READ_ONLY_IMAGE)},
        [SCL_RESOURCE_UNIFORM_TEXEL_BUFFER] = {HEAP_TYPE(SAMPLED_IMAGE) |
                                                   HEAP_TYPE(COMBINED_SAMPLED_IMAGE),
                                               HEAP_TYPE(SAMPLED_IMAGE) |
                                                   HEAP_TYPE(COMBINED_SAMPLED_IMAGE)},
        [SCL_RESOURCE_STORAGE_TEXEL_BUFFER] = {HEAP_TYPE(READ_WRITE_IMAGE),
                                               HEAP_TYPE(READ_ONLY_IMAGE)},
        [SCL_RESOURCE_UNIFORM_BUFFER] = {HEAP_TYPE(UNIFORM_BUFFER), HEAP_TYPE(UNIFORM_BUFFER)},
        [SCL_RESOURCE_STORAGE_BUFFER] = {HEAP_TYPE(READ_WRITE_STORAGE_BUFFER),
                                         HEAP_TYPE(READ_ONLY_STORAGE_BUFFER)},
        [SCL_RESOURCE_INPUT_ATTACHMENT] = {HEAP_TYPE(READ_WRITE_IMAGE) | HEAP_TYPE(READ_ONLY_IMAGE),
                                           HEAP_TYPE(READ_ONLY_IMAGE)},
        [SCL_RESOURCE_ACCELERATION_STRUCTURE] = {HEAP_TYPE(ACCELERATION_STRUCTURE),
                                                 HEAP_TYPE(ACCELERATION_STRUCTURE)},
    };
#undef HEAP_TYPE
    return types[need->kind][need->read_only];
}

/* The other sources give one buffer's data or address, and no descriptor. */
static bool reaches_descriptors(VkDescriptorMappingSourceEXT source)
{
    return source == VK_DESCRIPTOR_MAPPING_SOURCE_HEAP_WITH_CONSTANT_OFFSET_EXT ||
           source == VK_DESCRIPTOR_MAPPING_SOURCE_HEAP_WITH_PUSH_INDEX_EXT ||
           source == VK_DESCRIPTOR_MAPPING_SOURCE_HEAP_WITH_INDIRECT_INDEX_EXT ||
           source == VK_DESCRIPTOR_MAPPING_SOURCE_HEAP_WITH_INDIRECT_INDEX_ARRAY_EXT ||
           source == VK_DESCRIPTOR_MAPPING_SOURCE_HEAP_WITH_SHADER_RECORD_INDEX_EXT;
}

static void check_mapped(const suspect *about, const resource *need, const heap_mapping *given)
{
    bool is_covered = false;
    for (uint32_t i = 0; i < given->mappingCount; i++) {
        const VkDescriptorSetAndBindingMappingEXT *row = &given->pMappings[i];
        if (row->descriptorSet != need->set || need->binding < row->firstBinding ||
            need->binding - row->firstBinding >= row->bindingCount)
            continue;
        is_covered = true;
        bool is_buffer = need->kind == SCL_RESOURCE_UNIFORM_BUFFER ||
                         need->kind == SCL_RESOURCE_STORAGE_BUFFER ||
                         need->kind == SCL_RESOURCE_ACCELERATION_STRUCTURE;
        if (!(row->resourceMask & heap_type_of(need)) ||
            (!is_buffer && !reaches_descriptors(row->source)))
            continue;
        if (need->count != 1 && !reaches_descriptors(row->source))
            FOUND_ERROR(about, DIAG_LAYOUT_COUNT, subject_of(need),
                        PLACE_FORMAT
                        " is an array, but the descriptor heap's mapping has one buffer there",
                        PLACE(need));
        return;
    }
    if (is_covered)
        FOUND_ERROR(about, DIAG_LAYOUT_TYPE, subject_of(need),
                    PLACE_FORMAT " needs a%s descriptor of type %s, which the descriptor heap's "
                                 "mapping does not have there",
                    PLACE(need), need->read_only ? " read-only" : "", usual_type(need->kind));
    else
        FOUND_ERROR(about, DIAG_LAYOUT_NO_BINDING, subject_of(need),
                    PLACE_FORMAT " is not in the descriptor heap's mapping", PLACE(need));
}

void bindings_check_mapping(const suspect *about, const shader_interface *needs,
                            const heap_mapping *given)
{
    for (uint32_t i = 0; i < needs->resource_count; i++)
        if (needs->resources[i].used && needs->resources[i].kind != SCL_RESOURCE_PUSH_CONSTANTS)
            check_mapped(about, &needs->resources[i], given);
}
