/* Shader modules: translates what can be translated alone, and keeps the rest for its pipeline. */
#include "module.h"

#include "live/live.h"

#include <spirv/unified1/spirv.h>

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

typedef struct module_job {
    pool scratch;
    program_stage stage;
    program whole;
    uint32_t placeholder[COUNT_OF(placeholder_words)];
} module_job;

static void begin_job(module_job *job, layer_device *device, const VkAllocationCallbacks *allocator)
{
    job->scratch = device_scratch(device, allocator);
    job->stage = (program_stage){.stage = SCL_STAGE_UNKNOWN};
    job->whole = (program){.device = device,
                           .scratch = &job->scratch,
                           .stages = &job->stage,
                           .stage_count = 1,
                           .is_module = true};
}

static void end_job(module_job *job)
{
    program_release(&job->whole);
    pool_release(&job->scratch);
}

static VkShaderModuleCreateInfo info_below(module_job *job, VkShaderModuleCreateInfo info)
{
    const shader *code = job->stage.original;
    if (code && code->language == SCL_LANGUAGE_SPIRV)
        return info;
    info.pCode = job->stage.spirv;
    info.codeSize = job->stage.spirv_size;
    if (job->stage.spirv)
        return info;
    /* A driver may give equal modules one handle or one identifier, so each holds its hash. */
    uint64_t hash = code ? code->entry.key : 0;
    memcpy(job->placeholder, placeholder_words, sizeof placeholder_words);
    job->placeholder[FIRST_SOURCE_VERSION] = (uint32_t)hash;
    job->placeholder[SECOND_SOURCE_VERSION] = (uint32_t)(hash >> 32);
    info.pCode = job->placeholder;
    info.codeSize = sizeof job->placeholder;
    return info;
}

static VkResult translate_alone(module_job *job, module_record *record)
{
    layer_device *device = job->whole.device;
    program_stage *stage = &job->stage;
    stage->original = stage->source = record->code;
    /* An override may be there to mend a faulty original, so that is left to the pipeline. */
    bool waits = live_has_override(device, record->code);
    VkResult result = VK_SUCCESS;
    if (!waits) {
        job->whole.to = device_reporter(device);
        result = program_translate(&job->whole);
    }
    live_see_module(device, record->code,
                    stage->result ? scl_result_stage(stage->result) : record->code->stage,
                    result != VK_SUCCESS);
    atomic_init(&record->warned, stage->warned);
    if (result != VK_SUCCESS || !stage->needs)
        return result;
    record->needs =
        pool_copy(&record->base.memory, stage->needs, needs_size(stage->needs->resource_count));
    return record->needs ? VK_SUCCESS : VK_ERROR_OUT_OF_HOST_MEMORY;
}

static VkResult create_recorded(layer_device *device, const VkShaderModuleCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkShaderModule *module)
{
    audience_flush(&device->instance->listeners);
    *module = VK_NULL_HANDLE;
    module_record *record = object_new(device, OBJECT_MODULE, sizeof *record, allocator);
    if (!record)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    record->code = device_keeps_all_code(device)
                       ? shader_intern(&device->shaders, info->pCode, info->codeSize)
                       : shader_create(&record->base.memory, info->pCode, info->codeSize);
    module_job job;
    begin_job(&job, device, allocator);
    VkResult result = record->code ? translate_alone(&job, record) : VK_ERROR_OUT_OF_HOST_MEMORY;
    if (result == VK_SUCCESS) {
        VkShaderModuleCreateInfo below = info_below(&job, *info);
        result = device->next.CreateShaderModule(device->handle, &below, allocator, module);
    }
    end_job(&job);
    return object_publish(device, &record->base, result, HANDLE_BITS(*module));
}

VkResult hook_CreateShaderModule(VkDevice handle, const VkShaderModuleCreateInfo *info,
                                 const VkAllocationCallbacks *allocator, VkShaderModule *module)
{
    layer_device *device = device_of(handle);
    if (is_spirv(info->pCode, info->codeSize) && !device_keeps_all_code(device))
        return device->next.CreateShaderModule(handle, info, allocator, module);
    return create_recorded(device, info, allocator, module);
}

void hook_DestroyShaderModule(VkDevice handle, VkShaderModule module,
                              const VkAllocationCallbacks *allocator)
{
    layer_device *device = device_of(handle);
    const module_record *record =
        device->dump ? object_find(device, OBJECT_MODULE, HANDLE_BITS(module)) : NULL;
    if (record)
        live_see_module(device, record->code, SCL_STAGE_UNKNOWN, true);
    object_destroy(device, OBJECT_MODULE, HANDLE_BITS(module), allocator);
}

/* Gives the identifier that a module of this code would have. A placeholder's is in no cache, so a
 * program that tries it is told to compile, and then passes the code. */
void hook_GetShaderModuleCreateInfoIdentifierEXT(VkDevice handle,
                                                 const VkShaderModuleCreateInfo *info,
                                                 VkShaderModuleIdentifierEXT *identifier)
{
    layer_device *device = device_of(handle);
    if (is_spirv(info->pCode, info->codeSize)) {
        device->next.GetShaderModuleCreateInfoIdentifierEXT(handle, info, identifier);
        return;
    }
    module_job job;
    begin_job(&job, device, NULL);
    job.whole.trial = true;
    if (program_take_code(&job.whole, &job.stage, info->pCode, info->codeSize) &&
        !live_has_override(device, job.stage.original))
        program_translate(&job.whole);
    VkShaderModuleCreateInfo below = info_below(&job, *info);
    device->next.GetShaderModuleCreateInfoIdentifierEXT(handle, &below, identifier);
    end_job(&job);
}
