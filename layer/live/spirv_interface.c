/* Reads the inputs, outputs and resources of one entry point of a SPIR-V module. */
#include "spirv_interface.h"

#include <spirv/unified1/spirv.h>
#include <stdio.h>

enum {
    HEADER_WORDS = 5,
    BOUND_WORD = 3,
    MOST_IDS = 1 << 22,
    MOST_TYPES_VISITED = 2048, /* for one variable; it bounds the recursion too */
    DEEPEST_TYPE = 32,
};

#define WHOLE UINT32_MAX /* in place of a member's index */

/* Instructions are named by the offset of their first word; 0 is none. */
typedef struct id_facts {
    uint32_t definition;
    uint32_t name;
    uint32_t last_decoration;
    uint32_t next_to_visit;
    bool used;
} id_facts;

typedef struct reader {
    const uint32_t *words;
    uint32_t count;
    uint32_t bound;
    id_facts *ids;                /* one more than `bound`, for ids out of range */
    uint32_t *earlier_decoration; /* of the same id, by offset */
    uint32_t entry_point;
    uint32_t variable_count;
    uint32_t budget;
} reader;

static uint32_t length_of(const reader *in, uint32_t at)
{
    return at ? in->words[at] >> SpvWordCountShift : 0;
}

/* 0 past the instruction's end, which makes a cut-off instruction harmless. */
static uint32_t operand(const reader *in, uint32_t at, uint32_t index)
{
    return index < length_of(in, at) ? in->words[at + index] : 0;
}

static SpvOp opcode_of(const reader *in, uint32_t at)
{
    return (SpvOp)(operand(in, at, 0) & SpvOpCodeMask);
}

/* Starts from 0, and returns 0 at the end or at an instruction that does not fit. */
static uint32_t next_instruction(const reader *in, uint32_t at)
{
    at = at ? at + length_of(in, at) : HEADER_WORDS;
    return at < in->count && length_of(in, at) && length_of(in, at) <= in->count - at ? at : 0;
}

static const char *string_operand(const reader *in, uint32_t at, uint32_t index)
{
    if (index >= length_of(in, at))
        return "";
    const char *text = (const char *)&in->words[at + index];
    return memchr(text, '\0', (length_of(in, at) - index) * sizeof(uint32_t)) ? text : "";
}

static id_facts *facts(const reader *in, uint32_t id)
{
    return &in->ids[id < in->bound ? id : in->bound];
}

/* The instruction that defines the id in that operand. */
static uint32_t follow(const reader *in, uint32_t at, uint32_t index)
{
    return facts(in, operand(in, at, index))->definition;
}

static bool decoration(const reader *in, uint32_t id, uint32_t member, SpvDecoration kind,
                       uint32_t *value)
{
    for (uint32_t at = facts(in, id)->last_decoration; at; at = in->earlier_decoration[at]) {
        bool of_member = opcode_of(in, at) == SpvOpMemberDecorate;
        if ((of_member ? operand(in, at, 2) : WHOLE) != member ||
            operand(in, at, 2U + of_member) != kind)
            continue;
        if (value)
            *value = operand(in, at, 3U + of_member);
        return true;
    }
    return false;
}

static scl_stage stage_of_model(uint32_t model)
{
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

scl_stage spirv_first_stage(const void *code, size_t size)
{
    reader in = {.words = code, .count = (uint32_t)(size / sizeof(uint32_t))};
    for (uint32_t at = 0; (at = next_instruction(&in, at));)
        if (opcode_of(&in, at) == SpvOpEntryPoint)
            return stage_of_model(operand(&in, at, 1));
    return SCL_STAGE_UNKNOWN;
}

static void index_module(reader *in, scl_stage stage, const char *entry)
{
    for (uint32_t at = 0; (at = next_instruction(in, at));) {
        SpvOp opcode = opcode_of(in, at);
        id_facts *first = facts(in, operand(in, at, 1));
        if (opcode == SpvOpEntryPoint) {
            if (stage_of_model(operand(in, at, 1)) == stage &&
                (!in->entry_point || strcmp(string_operand(in, at, 3), entry) == 0))
                in->entry_point = at;
        } else if (opcode == SpvOpName) {
            first->name = at;
        } else if (opcode == SpvOpDecorate || opcode == SpvOpMemberDecorate) {
            in->earlier_decoration[at] = first->last_decoration;
            first->last_decoration = at;
        } else if ((opcode >= SpvOpTypeVoid && opcode <= SpvOpTypePointer) ||
                   opcode == SpvOpTypeAccelerationStructureKHR) {
            first->definition = at;
        } else if (opcode == SpvOpConstant || opcode == SpvOpSpecConstant ||
                   opcode == SpvOpVariable || opcode == SpvOpFunction) {
            facts(in, operand(in, at, 2))->definition = at;
            in->variable_count += opcode == SpvOpVariable;
        }
    }
}

/* ---- Static use ----------------------------------------------------------------------------- */

static void mark_used(const reader *in, uint32_t id, uint32_t *to_visit)
{
    id_facts *target = facts(in, id);
    if (!target->used && opcode_of(in, target->definition) == SpvOpFunction) {
        target->next_to_visit = *to_visit;
        *to_visit = target->definition;
    }
    target->used = true;
}

static void mark_operands(const reader *in, uint32_t at, uint32_t *to_visit)
{
    switch (opcode_of(in, at)) {
    case SpvOpStore:
    case SpvOpCopyMemory:
        mark_used(in, operand(in, at, 1), to_visit);
        mark_used(in, operand(in, at, 2), to_visit);
        break;
    case SpvOpLoad:
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpArrayLength:
    case SpvOpImageTexelPointer:
    case SpvOpCopyObject:
        mark_used(in, operand(in, at, 3), to_visit);
        break;
    case SpvOpFunctionCall:
        for (uint32_t i = 3; i < length_of(in, at); i++)
            mark_used(in, operand(in, at, i), to_visit);
        break;
    default:
        break;
    }
}

static void mark_reachable(const reader *in)
{
    uint32_t to_visit = 0;
    mark_used(in, operand(in, in->entry_point, 2), &to_visit);
    while (to_visit) {
        uint32_t at = to_visit;
        to_visit = facts(in, operand(in, at, 2))->next_to_visit;
        while ((at = next_instruction(in, at)) && opcode_of(in, at) != SpvOpFunctionEnd &&
               opcode_of(in, at) != SpvOpFunction)
            mark_operands(in, at, &to_visit);
    }
}

/* ---- Resources ------------------------------------------------------------------------------ */

static const char *variable_name(const reader *in, uint32_t variable, uint32_t type)
{
    const char *name = string_operand(in, facts(in, operand(in, variable, 2))->name, 2);
    return name[0] ? name : string_operand(in, facts(in, operand(in, type, 1))->name, 2);
}

static scl_resource_kind image_kind(const reader *in, uint32_t image)
{
    bool is_storage = operand(in, image, 7) == 2;
    if (operand(in, image, 3) == SpvDimSubpassData)
        return SCL_RESOURCE_INPUT_ATTACHMENT;
    if (operand(in, image, 3) == SpvDimBuffer)
        return is_storage ? SCL_RESOURCE_STORAGE_TEXEL_BUFFER : SCL_RESOURCE_UNIFORM_TEXEL_BUFFER;
    return is_storage ? SCL_RESOURCE_STORAGE_IMAGE : SCL_RESOURCE_SAMPLED_IMAGE;
}

static scl_resource_kind resource_kind(const reader *in, uint32_t type, uint32_t storage)
{
    switch (opcode_of(in, type)) {
    case SpvOpTypeSampler:
        return SCL_RESOURCE_SAMPLER;
    case SpvOpTypeImage:
        return image_kind(in, type);
    case SpvOpTypeSampledImage:
        return operand(in, follow(in, type, 2), 3) == SpvDimBuffer
                   ? SCL_RESOURCE_UNIFORM_TEXEL_BUFFER
                   : SCL_RESOURCE_COMBINED_IMAGE_SAMPLER;
    case SpvOpTypeAccelerationStructureKHR:
        return SCL_RESOURCE_ACCELERATION_STRUCTURE;
    default:
        if (storage == SpvStorageClassPushConstant)
            return SCL_RESOURCE_PUSH_CONSTANTS;
        return storage == SpvStorageClassStorageBuffer ||
                       decoration(in, operand(in, type, 1), WHOLE, SpvDecorationBufferBlock, NULL)
                   ? SCL_RESOURCE_STORAGE_BUFFER
                   : SCL_RESOURCE_UNIFORM_BUFFER;
    }
}

static void read_resource(const reader *in, uint32_t variable, shader_needs *needs)
{
    uint32_t id = operand(in, variable, 2);
    uint32_t storage = operand(in, variable, 3);
    resource_need need = {.count = 1};
    if (!facts(in, id)->used || (storage != SpvStorageClassPushConstant &&
                                 !decoration(in, id, WHOLE, SpvDecorationBinding, &need.binding)))
        return;
    decoration(in, id, WHOLE, SpvDecorationDescriptorSet, &need.set);
    uint32_t type = follow(in, follow(in, variable, 1), 3);
    if (opcode_of(in, type) == SpvOpTypeArray || opcode_of(in, type) == SpvOpTypeRuntimeArray) {
        uint32_t length = follow(in, type, 3);
        need.count = opcode_of(in, length) == SpvOpConstant ? operand(in, length, 3) : 0;
        type = follow(in, type, 2);
    }
    need.kind = resource_kind(in, type, storage);
    /* The block is known to reach at least into its last member. */
    if (need.kind == SCL_RESOURCE_PUSH_CONSTANTS &&
        decoration(in, operand(in, type, 1), length_of(in, type) - 3, SpvDecorationOffset,
                   &need.count))
        need.count++;
    const char *name = variable_name(in, variable, type);
    snprintf(need.label, sizeof need.label, name[0] ? "'%.60s'" : "a resource%s", name);
    needs->resources[needs->resource_count++] = need;
}

/* ---- Inputs and outputs --------------------------------------------------------------------- */

typedef struct place {
    interface_side *side;
    const char *name;
    uint32_t location; /* UINT32_MAX while there is none */
    uint32_t component;
    bool patch;
} place;

static void place_numbers(const reader *in, uint32_t scalar, uint32_t count, place *at)
{
    interface_slot slot = {NUMBER_FLOAT, (uint8_t)operand(in, scalar, 2), at->patch};
    if (opcode_of(in, scalar) == SpvOpTypeInt)
        slot.kind = operand(in, scalar, 3) ? NUMBER_INT : NUMBER_UINT;
    uint32_t end = at->component % 4 + (count < 4 ? count : 4) * (slot.bits == 64 ? 2 : 1);
    for (uint32_t i = at->component % 4; i < end && at->location < INTERFACE_LOCATIONS; i++) {
        at->side->slots[at->location][i % 4] = slot;
        at->side->names[at->location] = at->name[0] ? at->name : NULL;
        at->location += i % 4 == 3 || i + 1 == end;
    }
}

static void read_placement(const reader *in, uint32_t id, uint32_t member, place *at)
{
    at->component = 0;
    decoration(in, id, member, SpvDecorationLocation, &at->location);
    decoration(in, id, member, SpvDecorationComponent, &at->component);
    at->patch |= decoration(in, id, member, SpvDecorationPatch, NULL);
}

static void place_type(reader *in, uint32_t type, place *at, unsigned depth)
{
    if (depth > DEEPEST_TYPE || in->budget == 0)
        return;
    in->budget--;
    SpvOp opcode = opcode_of(in, type);
    if (opcode == SpvOpTypeInt || opcode == SpvOpTypeFloat) {
        place_numbers(in, type, 1, at);
    } else if (opcode == SpvOpTypeVector) {
        place_numbers(in, follow(in, type, 2), operand(in, type, 3), at);
    } else if (opcode == SpvOpTypeMatrix || opcode == SpvOpTypeArray) {
        uint32_t count =
            opcode == SpvOpTypeMatrix ? operand(in, type, 3) : operand(in, follow(in, type, 3), 3);
        for (uint32_t i = 0; i < count && i < INTERFACE_LOCATIONS; i++)
            place_type(in, follow(in, type, 2), at, depth + 1);
    } else if (opcode == SpvOpTypeStruct) {
        for (uint32_t i = 2; i < length_of(in, type) && in->budget; i++) {
            read_placement(in, operand(in, type, 1), i - 2, at);
            place_type(in, follow(in, type, i), at, depth + 1);
        }
    }
}

static bool is_per_vertex(const reader *in, uint32_t id, scl_stage stage, bool is_input)
{
    if (stage == SCL_STAGE_FRAGMENT)
        return decoration(in, id, WHOLE, SpvDecorationPerVertexKHR, NULL);
    return stage == SCL_STAGE_TESS_CONTROL || stage == SCL_STAGE_MESH ||
           (is_input && (stage == SCL_STAGE_TESS_EVALUATION || stage == SCL_STAGE_GEOMETRY));
}

static void read_varying(reader *in, uint32_t id, scl_stage stage, spirv_interface *found)
{
    uint32_t variable = facts(in, id)->definition;
    bool is_input = operand(in, variable, 3) == SpvStorageClassInput;
    if (!is_input && operand(in, variable, 3) != SpvStorageClassOutput)
        return;
    uint32_t index = 0;
    if (decoration(in, id, WHOLE, SpvDecorationIndex, &index) && index) {
        found->second_source = true;
        return;
    }
    uint32_t type = follow(in, follow(in, variable, 1), 3);
    place at = {is_input ? &found->inputs : &found->outputs, variable_name(in, variable, type),
                UINT32_MAX, 0, false};
    read_placement(in, id, WHOLE, &at);
    if (!at.patch && opcode_of(in, type) == SpvOpTypeArray &&
        is_per_vertex(in, id, stage, is_input))
        type = follow(in, type, 2);
    in->budget = MOST_TYPES_VISITED;
    place_type(in, type, &at, 0);
}

static uint32_t locations_spanned(const interface_side *side)
{
    uint32_t end = 0;
    for (uint32_t location = 0; location < INTERFACE_LOCATIONS; location++)
        for (size_t i = 0; i < 4; i++)
            if (side->slots[location][i].kind)
                end = location + 1;
    return end;
}

static void read_entry_point(reader *in, scl_stage stage, spirv_interface *found)
{
    shader_needs *needs = found->needs;
    found->entry = string_operand(in, in->entry_point, 3);
    uint32_t first_id = 4 + (uint32_t)strlen(found->entry) / 4;
    for (uint32_t i = first_id; i < length_of(in, in->entry_point); i++)
        read_varying(in, operand(in, in->entry_point, i), stage, found);
    needs->input_locations = locations_spanned(&found->inputs);
    needs->output_locations = locations_spanned(&found->outputs);
    mark_reachable(in);
    for (uint32_t at = 0; (at = next_instruction(in, at));) {
        if (opcode_of(in, at) == SpvOpVariable)
            read_resource(in, at, needs);
        if (opcode_of(in, at) == SpvOpExecutionMode &&
            operand(in, at, 1) == operand(in, in->entry_point, 2) &&
            operand(in, at, 2) == SpvExecutionModeLocalSize)
            for (uint32_t axis = 0; axis < 3; axis++)
                needs->workgroup_size[axis] = operand(in, at, 3 + axis);
    }
}

spirv_interface *spirv_read_interface(pool *memory, const void *code, size_t size, scl_stage stage,
                                      const char *entry)
{
    reader in = {.words = code, .count = (uint32_t)(size / sizeof(uint32_t))};
    if (in.count >= HEADER_WORDS)
        in.bound = in.words[BOUND_WORD] < MOST_IDS ? in.words[BOUND_WORD] : MOST_IDS;
    in.ids = POOL_NEW(memory, id_facts, in.bound + 1);
    in.earlier_decoration = POOL_NEW(memory, uint32_t, in.count);
    spirv_interface *found = POOL_NEW(memory, spirv_interface, 1);
    if (!in.ids || !in.earlier_decoration || !found)
        return NULL;
    index_module(&in, stage, entry);
    found->needs = pool_allocate(memory, 1, needs_size(in.variable_count));
    if (!found->needs)
        return NULL;
    found->needs->stage = stage;
    if (in.entry_point)
        read_entry_point(&in, stage, found);
    return found;
}
