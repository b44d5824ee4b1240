/* Shader modules: translates what can be translated alone, and keeps the rest for its pipeline. */
#include "module.h"

#include "base/table.h"

#define INSTRUCTION(name, words) ((uint32_t)(words) << SpvWordCountShift | SpvOp##name)

/* Stands in for code that waits for its pipeline, and is never compiled. */
static const uint32_t placeholder_words[] = {
    /* clang-format off */
    SpvMagicNumber, 0x00010000, 0, 5, 0,
    INSTRUCTION(Capability, 2), SpvCapabilityShader,
    INSTRUCTION(MemoryModel, 3), SpvAddressingModelLogical, SpvMemoryModelGLSL450,
    INSTRUCTION(EntryPoint, 5), SpvExecutionModelGLCompute, 1, 0x6e69616d /* "main" */, 0,
    INSTRUCTION(ExecutionMode, 6), 1, SpvExecutionModeLocalSize, 1, 1, 1,
    INSTRUCTION(Source, 3), SpvSourceLanguageUnknown, 0,
    INSTRUCTION(Source, 3), SpvSourceLanguageUnknown, 0,
    INSTRUCTION(TypeVoid, 2), 2,
    INSTRUCTION(TypeFunction, 3), 3, 2,
    INSTRUCTION(Function, 5), 2, 1, SpvFunctionControlMaskNone, 3,
    INSTRUCTION(Label, 2), 4,
    INSTRUCTION(Return, 1),
    INSTRUCTION(FunctionEnd, 1),
    /* clang-format on */
};

enum {
    FIRST_SOURCE_VERSION = 23,
    SECOND_SOURCE_VERSION = 26,
};

typedef struct placeholder {
    uint32_t words[COUNT_OF(placeholder_words)];
} placeholder;

static VkShaderModuleCreateInfo info_below(VkShaderModuleCreateInfo info,
                                           const program_outcome *outcome, placeholder *room)
{
    if (is_spirv(info.pCode, info.codeSize))
        return info;
    if (outcome->result == VK_SUCCESS && outcome->stage_count && outcome->stages->spirv) {
        info.pCode = outcome->stages->spirv;
        info.codeSize = outcome->stages->size;
        return info;
    }
    /* A driver may give equal modules one handle or one identifier, so each holds its hash. */
    uint64_t hash = hash_bytes(info.pCode, info.codeSize, 0);
    memcpy(room->words, placeholder_words, sizeof room->words);
    room->words[FIRST_SOURCE_VERSION] = (uint32_t)hash;
    room->words[SECOND_SOURCE_VERSION] = (uint32_t)(hash >> 32);
    info.pCode = room->words;
    info.codeSize = sizeof room->words;
    return info;
}

static VkResult keep_translation(layer_device *device, module_record *record,
                                 const program_outcome *outcome)
{
    reporter to = device_reporter(device);
    program_request request = {.device = device, .stages = &(stage_request){.code = record->code}};
    VkResult result = program_announce(&request, outcome, &to);
    if (outcome->stage_count && outcome->stages->result)
        record->stage = scl_result_stage(outcome->stages->result);
    if (result != VK_SUCCESS || !outcome->stages->interface)
        return result;
    atomic_init(&record->warned, true);
    record->translated = interface_copy(&record->base.memory, outcome->stages->interface);
    return record->translated ? VK_SUCCESS : VK_ERROR_OUT_OF_HOST_MEMORY;
}

VkResult module_build(layer_device *device, module_record *record, bool waits,
                      const VkShaderModuleCreateInfo *info, const VkAllocationCallbacks *allocator,
                      VkShaderModule *module)
{
    pool scratch = device_scratch(device, allocator);
    program_outcome outcome = {.result = VK_SUCCESS};
    VkResult result = VK_SUCCESS;
    record->stage = record->code ? record->code->stage : SCL_STAGE_UNKNOWN;
    if (!waits && !is_spirv(info->pCode, info->codeSize)) {
        outcome = program_translate_module(device, &scratch, record->code);
        result = keep_translation(device, record, &outcome);
    }
    if (result == VK_SUCCESS) {
        placeholder room;
        VkShaderModuleCreateInfo below = info_below(*info, &outcome, &room);
        result = device->next.CreateShaderModule(device->handle, &below, allocator, module);
    }
    program_release(&outcome);
    pool_release(&scratch);
    return result;
}

VkResult module_create(layer_device *device, const VkShaderModuleCreateInfo *info,
                       const VkAllocationCallbacks *allocator, VkShaderModule *module)
{
    *module = VK_NULL_HANDLE;
    module_record *record = object_new(device, OBJECT_MODULE, sizeof *record, allocator);
    if (!record)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    const void *bytes = pool_copy(&record->base.memory, info->pCode, info->codeSize);
    record->code = bytes ? shader_describe(&record->base.memory, bytes, info->codeSize) : NULL;
    VkResult result = record->code ? module_build(device, record, false, info, allocator, module)
                                   : VK_ERROR_OUT_OF_HOST_MEMORY;
    return object_publish(device, &record->base, result, HANDLE_BITS(*module));
}

/* A placeholder's identifier is in no cache, so a program that tries it is told to compile, and
 * then passes the code. */
void module_identify(layer_device *device, const VkShaderModuleCreateInfo *info, bool waits,
                     VkShaderModuleIdentifierEXT *identifier)
{
    pool scratch = device_scratch(device, NULL);
    const shader *code = waits ? NULL : shader_describe(&scratch, info->pCode, info->codeSize);
    program_outcome outcome =
        code ? program_translate_module(device, &scratch, code) : (program_outcome){0};
    placeholder room;
    VkShaderModuleCreateInfo below = info_below(*info, &outcome, &room);
    device->next.GetShaderModuleCreateInfoIdentifierEXT(device->handle, &below, identifier);
    program_release(&outcome);
    pool_release(&scratch);
}

/* ---- Code in a pipeline's stages ------------------------------------------------------------ */

bool program_draft_start(program_draft *draft, layer_device *device, pool *scratch,
                         uint32_t stage_count)
{
    draft->stages = POOL_NEW(scratch, stage_request, stage_count);
    draft->given = POOL_NEW(scratch, given_code, stage_count);
    draft->request = (program_request){
        .device = device, .scratch = scratch, .stages = draft->stages, .stage_count = stage_count};
    return draft->stages && draft->given;
}

bool program_draft_take_code(const program_draft *draft)
{
    for (uint32_t i = 0; i < draft->request.stage_count; i++) {
        const given_code *given = &draft->given[i];
        stage_request *stage = &draft->stages[i];
        if (given->module) {
            stage->code = given->module->code;
            stage->earlier.interface = given->module->translated;
        } else if (given->bytes && !is_spirv(given->bytes, given->size)) {
            stage->code = shader_describe(draft->request.scratch, given->bytes, given->size);
            if (!stage->code)
                return false;
        }
    }
    return true;
}

void program_draft_take_warnings(const program_draft *draft)
{
    for (uint32_t i = 0; i < draft->request.stage_count; i++)
        if (draft->given[i].module)
            draft->stages[i].warned = atomic_exchange(&draft->given[i].module->warned, true);
}
