/* Shader modules the live way: each keeps only what its pipelines will need of it. */
#include "modules.h"

#include "base/spirv_module.h"
#include "dump.h"
#include "overrides.h"
#include "shaders.h"

static bool may_be_replaced(live *state, const known_shader *known)
{
    return overrides_name(state->overrides, known) ||
           (known->origin && live_setting(state, SETTING_DXVK));
}

/* An override of the stage beside it is checked against these. */
static bool keep_outlines(live *state, live_module *kept, const shader *code, pool *scratch)
{
    spirv_module in = spirv_open(code->code, code->size);
    for (uint32_t at = 0; (at = spirv_next_entry(&in, at));) {
        scl_stage stage = spirv_entry_stage(&in, at);
        if (stage == SCL_STAGE_UNKNOWN || (stage > SCL_STAGE_FRAGMENT && stage != SCL_STAGE_MESH))
            continue;
        const shader_interface *whole =
            interface_from_spirv(scratch, code->code, code->size, stage, spirv_entry_name(&in, at));
        if (!whole || !(kept->outlines = shader_outline(state, whole, kept->outlines)))
            return false;
    }
    return true;
}

static bool fill_record(live *state, live_module *kept, const shader *code, pool *scratch)
{
    pool *memory = &kept->record.base.memory;
    known_shader *known = shader_meet(state, scratch, code);
    if (!known)
        return false;
    bool needs_code = code->language != SCL_LANGUAGE_SPIRV || may_be_replaced(state, known);
    if (shaders_are_kept(state))
        kept->known = known;
    else if (needs_code && !(kept->known = shader_meet(state, memory, code)))
        return false;
    if (known->code || needs_code)
        return (kept->record.code = known->code ? known->code : shader_copy(memory, code)) != NULL;
    return overrides_are_none(state->overrides) || keep_outlines(state, kept, code, scratch);
}

VkResult live_create_module(live *state, const VkShaderModuleCreateInfo *info,
                            const VkAllocationCallbacks *allocator, VkShaderModule *module)
{
    layer_device *device = state->device;
    *module = VK_NULL_HANDLE;
    live_module *kept = object_new(device, OBJECT_MODULE, sizeof *kept, allocator);
    if (!kept)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    pool scratch = device_scratch(device, allocator);
    const shader *code = shader_describe(&scratch, info->pCode, info->codeSize);
    VkResult result = VK_ERROR_OUT_OF_HOST_MEMORY;
    if (code && fill_record(state, kept, code, &scratch)) {
        /* An override may be there to mend a faulty original, so that is left to the pipeline. */
        bool waits = kept->known && overrides_name(state->overrides, kept->known);
        result = module_build(device, &kept->record, waits, info, allocator, module);
        if (state->dump)
            dump_shader(state->dump, kept->known, code, kept->record.stage,
                        result == VK_SUCCESS ? DUMP_FOR_MODULE : DUMP_FOR_FAULTY_MODULE);
    }
    pool_release(&scratch);
    return object_publish(device, &kept->record.base, result, HANDLE_BITS(*module));
}

bool live_module_waits(live *state, const VkShaderModuleCreateInfo *info)
{
    pool scratch = device_scratch(state->device, NULL);
    const shader *code = shader_describe(&scratch, info->pCode, info->codeSize);
    const known_shader *known = code ? shader_meet(state, &scratch, code) : NULL;
    bool waits = !known || overrides_name(state->overrides, known);
    pool_release(&scratch);
    return waits;
}

static const shader_interface *outline_for(const live_module *kept, const stage_request *stage)
{
    const shader_interface *outline = kept->outlines;
    while (outline && (outline->stage != stage->stage || strcmp(outline->entry, stage->entry) != 0))
        outline = outline->next;
    return outline;
}

edit_stage *live_take_code(live *state, const program_draft *draft, const reporter *to)
{
    pool *scratch = draft->request.scratch;
    edit_stage *stages = POOL_NEW(scratch, edit_stage, draft->request.stage_count);
    if (!stages || !program_draft_take_code(draft))
        return NULL;
    program_draft_take_warnings(draft);
    for (uint32_t i = 0; i < draft->request.stage_count; i++) {
        const given_code *given = &draft->given[i];
        stage_request *stage = &draft->stages[i];
        known_shader *known = NULL;
        if (!stage->entry)
            stage->entry = "main";
        if (given->module) {
            known = ((const live_module *)given->module)->known;
            stages[i].outline = outline_for((const live_module *)given->module, stage);
        } else if (given->bytes) {
            if (!stage->code)
                stage->code = shader_describe(scratch, given->bytes, given->size);
            if (!stage->code || !(known = shader_meet(state, scratch, stage->code)))
                return NULL;
        }
        stages[i].use = shader_use_of(known, stage->code, stage->stage, stage->entry);
        stages[i].wanted =
            stage->code ? overrides_find(state->overrides, &stages[i].use, to) : NULL;
    }
    return stages;
}
