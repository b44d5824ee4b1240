/* Reads SPIR-V that others made. It need not be valid: whatever is missing reads as 0 or "". */
#include "spirv_module.h"

#include <string.h>

enum {
    HEADER_WORDS = 5,
    BOUND_WORD = 3,
    MOST_IDS = 1 << 22,
};

uint32_t spirv_next(const spirv_module *in, uint32_t at)
{
    at = at ? at + spirv_length(in, at) : HEADER_WORDS;
    return at < in->count && spirv_length(in, at) && spirv_length(in, at) <= in->count - at ? at
                                                                                            : 0;
}

uint32_t spirv_next_global(const spirv_module *in, uint32_t at)
{
    at = spirv_next(in, at);
    return spirv_opcode(in, at) == SpvOpFunction ? 0 : at;
}

uint32_t spirv_next_global_variable(const spirv_module *in, uint32_t at)
{
    while ((at = spirv_next_global(in, at)))
        if (spirv_opcode(in, at) == SpvOpVariable)
            return at;
    return 0;
}

const char *spirv_string(const spirv_module *in, uint32_t at, uint32_t index)
{
    if (index >= spirv_length(in, at))
        return "";
    const char *text = (const char *)&in->words[at + index];
    return memchr(text, '\0', (spirv_length(in, at) - index) * sizeof(uint32_t)) ? text : "";
}

bool spirv_is_whole(const spirv_module *in)
{
    uint32_t last = 0;
    for (uint32_t at = 0; (at = spirv_next(in, at));)
        last = at;
    return last + 1 == in->count && spirv_opcode(in, last) == SpvOpFunctionEnd;
}

/* ---- Entry points --------------------------------------------------------------------------- */

uint32_t spirv_next_entry(const spirv_module *in, uint32_t at)
{
    while ((at = spirv_next(in, at)) && spirv_opcode(in, at) != SpvOpEntryPoint)
        if (spirv_opcode(in, at) == SpvOpDecorate || spirv_opcode(in, at) == SpvOpFunction)
            return 0;
    return at;
}

scl_stage spirv_entry_stage(const spirv_module *in, uint32_t entry)
{
    uint32_t model = entry ? spirv_operand(in, entry, 1) : SpvExecutionModelMax;
    if (model <= SpvExecutionModelGLCompute)
        return (scl_stage)model;
    static const struct {
        SpvExecutionModel model;
        scl_stage stage;
    } others[] = {
        {SpvExecutionModelTaskNV, SCL_STAGE_TASK},
        {SpvExecutionModelMeshNV, SCL_STAGE_MESH},
        {SpvExecutionModelTaskEXT, SCL_STAGE_TASK},
        {SpvExecutionModelMeshEXT, SCL_STAGE_MESH},
        {SpvExecutionModelRayGenerationKHR, SCL_STAGE_RAY_GENERATION},
        {SpvExecutionModelIntersectionKHR, SCL_STAGE_INTERSECTION},
        {SpvExecutionModelAnyHitKHR, SCL_STAGE_ANY_HIT},
        {SpvExecutionModelClosestHitKHR, SCL_STAGE_CLOSEST_HIT},
        {SpvExecutionModelMissKHR, SCL_STAGE_MISS},
        {SpvExecutionModelCallableKHR, SCL_STAGE_CALLABLE},
    };
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (others[i].model == model)
            return others[i].stage;
    return SCL_STAGE_UNKNOWN;
}

const char *spirv_entry_name(const spirv_module *in, uint32_t entry)
{
    return spirv_string(in, entry, 3);
}

uint32_t spirv_find_entry(const spirv_module *in, scl_stage stage, const char *name)
{
    uint32_t found = 0;
    for (uint32_t at = 0; (at = spirv_next_entry(in, at));)
        if (spirv_entry_stage(in, at) == stage &&
            (!found || strcmp(spirv_entry_name(in, at), name) == 0))
            found = at;
    return found;
}

/* ---- Ids ------------------------------------------------------------------------------------ */

bool spirv_index(spirv_module *in, pool *memory)
{
    if (in->count >= HEADER_WORDS)
        in->bound = in->words[BOUND_WORD] < MOST_IDS ? in->words[BOUND_WORD] : MOST_IDS;
    in->ids = POOL_NEW(memory, spirv_id, in->bound + 1);
    in->earlier_decoration = POOL_NEW(memory, uint32_t, in->count);
    if (!in->ids || !in->earlier_decoration)
        return false;
    for (uint32_t at = 0; (at = spirv_next(in, at));) {
        SpvOp opcode = spirv_opcode(in, at);
        spirv_id *first = spirv_facts(in, spirv_operand(in, at, 1));
        if (opcode == SpvOpName) {
            first->name = at;
        } else if (opcode == SpvOpDecorate || opcode == SpvOpMemberDecorate) {
            in->earlier_decoration[at] = first->last_decoration;
            first->last_decoration = at;
        } else if ((opcode >= SpvOpTypeVoid && opcode <= SpvOpTypePointer) ||
                   opcode == SpvOpTypeAccelerationStructureKHR) {
            first->definition = at;
        } else if (opcode == SpvOpConstant || opcode == SpvOpSpecConstant ||
                   opcode == SpvOpVariable || opcode == SpvOpFunction) {
            spirv_facts(in, spirv_operand(in, at, 2))->definition = at;
            in->variable_count += opcode == SpvOpVariable;
        }
    }
    return true;
}

bool spirv_decoration(const spirv_module *in, uint32_t id, uint32_t member, SpvDecoration kind,
                      uint32_t *value)
{
    for (uint32_t at = spirv_facts(in, id)->last_decoration; at; at = in->earlier_decoration[at]) {
        bool of_member = spirv_opcode(in, at) == SpvOpMemberDecorate;
        if ((of_member ? spirv_operand(in, at, 2) : SPIRV_WHOLE) != member ||
            spirv_operand(in, at, 2U + of_member) != kind)
            continue;
        if (value)
            *value = spirv_operand(in, at, 3U + of_member);
        return true;
    }
    return false;
}

static void mark_used(const spirv_module *in, uint32_t id, uint32_t *to_visit)
{
    spirv_id *target = spirv_facts(in, id);
    if (!target->used && spirv_opcode(in, target->definition) == SpvOpFunction) {
        target->next_to_visit = *to_visit;
        *to_visit = target->definition;
    }
    target->used = true;
}

static void mark_operands(const spirv_module *in, uint32_t at, uint32_t *to_visit)
{
    switch (spirv_opcode(in, at)) {
    case SpvOpStore:
    case SpvOpCopyMemory:
        mark_used(in, spirv_operand(in, at, 1), to_visit);
        mark_used(in, spirv_operand(in, at, 2), to_visit);
        break;
    case SpvOpLoad:
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpArrayLength:
    case SpvOpImageTexelPointer:
    case SpvOpCopyObject:
        mark_used(in, spirv_operand(in, at, 3), to_visit);
        break;
    case SpvOpFunctionCall:
        for (uint32_t i = 3; i < spirv_length(in, at); i++)
            mark_used(in, spirv_operand(in, at, i), to_visit);
        break;
    default:
        break;
    }
}

void spirv_mark_used(const spirv_module *in, uint32_t entry)
{
    uint32_t to_visit = 0;
    mark_used(in, spirv_operand(in, entry, 2), &to_visit);
    while (to_visit) {
        uint32_t at = to_visit;
        to_visit = spirv_facts(in, spirv_operand(in, at, 2))->next_to_visit;
        while ((at = spirv_next(in, at)) && spirv_opcode(in, at) != SpvOpFunctionEnd &&
               spirv_opcode(in, at) != SpvOpFunction)
            mark_operands(in, at, &to_visit);
    }
}

static scl_resource_kind image_kind(const spirv_module *in, uint32_t image)
{
    bool is_storage = spirv_operand(in, image, 7) == 2;
    if (spirv_operand(in, image, 3) == SpvDimSubpassData)
        return SCL_RESOURCE_INPUT_ATTACHMENT;
    if (spirv_operand(in, image, 3) == SpvDimBuffer)
        return is_storage ? SCL_RESOURCE_STORAGE_TEXEL_BUFFER : SCL_RESOURCE_UNIFORM_TEXEL_BUFFER;
    return is_storage ? SCL_RESOURCE_STORAGE_IMAGE : SCL_RESOURCE_SAMPLED_IMAGE;
}

scl_resource_kind spirv_resource_kind(const spirv_module *in, uint32_t type, uint32_t storage)
{
    switch (spirv_opcode(in, type)) {
    case SpvOpTypeSampler:
        return SCL_RESOURCE_SAMPLER;
    case SpvOpTypeImage:
        return image_kind(in, type);
    case SpvOpTypeSampledImage:
        return spirv_operand(in, spirv_follow(in, type, 2), 3) == SpvDimBuffer
                   ? SCL_RESOURCE_UNIFORM_TEXEL_BUFFER
                   : SCL_RESOURCE_COMBINED_IMAGE_SAMPLER;
    case SpvOpTypeAccelerationStructureKHR:
        return SCL_RESOURCE_ACCELERATION_STRUCTURE;
    default:
        if (storage == SpvStorageClassPushConstant)
            return SCL_RESOURCE_PUSH_CONSTANTS;
        return storage == SpvStorageClassStorageBuffer ||
                       spirv_decoration(in, spirv_operand(in, type, 1), SPIRV_WHOLE,
                                        SpvDecorationBufferBlock, NULL)
                   ? SCL_RESOURCE_STORAGE_BUFFER
                   : SCL_RESOURCE_UNIFORM_BUFFER;
    }
}
