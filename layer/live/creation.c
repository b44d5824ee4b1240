/* Does the program's creation calls the live way. */
#include "creation.h"

#include "base/chain.h"
#include "blueprint.h"
#include "build.h"
#include "dump.h"
#include "find/finder.h"
#include "modules.h"
#include "overrides.h"
#include "shaders.h"
#include "translate/graphics_state.h"

/* One pipeline, or one group of shader objects. */
typedef struct creation {
    live *state;
    uint32_t round; /* the watcher's, before any override was looked up */
    program_draft draft;
    build_request request;
    const raster_state *raster; /* a watched pipeline's own, or NULL */
} creation;

/* ---- Both kinds ----------------------------------------------------------------------------- */

static bool has_opaque_code(const program_draft *draft)
{
    for (uint32_t i = 0; i < draft->request.stage_count; i++)
        if (draft->given[i].is_opaque)
            return true;
    return false;
}

static bool take_code(creation *work, object_kind kind)
{
    reporter to = device_reporter(work->state->device);
    work->round = atomic_load(&work->state->round);
    edit_request edit = {.state = work->state,
                         .to = to,
                         .originals = work->draft.request,
                         .stages = live_take_code(work->state, &work->draft, &to)};
    work->request = (build_request){.edit = edit, .kind = kind};
    return work->request.edit.stages != NULL;
}

static bool keep_uses(const creation *work, recipe *kept)
{
    const build_request *request = &work->request;
    pool *memory = &kept->base.memory;
    uint32_t total = kept->stage_count = work->draft.request.stage_count;
    for (uint32_t i = 0; i < request->library_count; i++)
        total += request->libraries[i].source ? request->libraries[i].source->use_count : 0;
    kept->uses = POOL_NEW(memory, shader_use, total);
    if (!kept->uses)
        return false;
    for (; kept->use_count < kept->stage_count; kept->use_count++)
        kept->uses[kept->use_count] = request->edit.stages[kept->use_count].use;
    for (uint32_t i = 0; i < request->library_count; i++) {
        const recipe *source = request->libraries[i].source;
        for (uint32_t j = 0; source && j < source->use_count; j++)
            kept->uses[kept->use_count++] = source->uses[j];
    }
    for (shader_use *use = kept->uses; use < kept->uses + total; use++) {
        use->entry = pool_copy_string(memory, use->entry);
        if (use->shader)
            kept->id = hash_bytes(&use->shader->entry.key, sizeof(uint64_t), kept->id);
    }
    return !memory->ran_out;
}

static bool keep_shader_set(const creation *work, recipe *kept, const shader_use *uses,
                            uint32_t count)
{
    if (!work->state->finder)
        return true;
    const raster_state *raster = work->raster;
    for (uint32_t i = 0; !raster && i < work->request.library_count; i++) {
        const recipe *source = work->request.libraries[i].source;
        raster = source ? source->finding->raster : NULL;
    }
    kept->finding = shader_set_make(&work->state->finder->shader_sets, uses, count, raster);
    return kept->finding;
}

static void list_uses(live *state, const recipe *kept, const char *name)
{
    for (uint32_t i = 0; state->dump && i < kept->use_count; i++)
        if (kept->uses[i].shader)
            dump_list(state->dump, kept->uses[i].shader, kept->uses[i].stage,
                      &(dump_user){kept->id, name});
}

static void name_shader(live *state, known_shader *known, const char *name)
{
    if (!known)
        return;
    shader_set_name(state, known, name);
    if (state->dump)
        dump_list(state->dump, known, SCL_STAGE_UNKNOWN, NULL);
}

/* `stage_chain` may hold a name for the shader. */
static void dump_stage(const creation *work, uint32_t index, const void *stage_chain)
{
    const shader_use *use = &work->request.edit.stages[index].use;
    const VkDebugUtilsObjectNameInfoEXT *name =
        chain_find(stage_chain, VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT);
    if (name && use->shader)
        shader_set_name(work->state, use->shader, name->pObjectName);
    if (work->state->dump && use->shader)
        dump_shader(work->state->dump, use->shader, work->draft.stages[index].code, use->stage,
                    DUMP_FOR_PIPELINE);
}

/* A runtime makes many pipelines and several modules of one shader, and one line is enough. */
static VkResult announce(const creation *work, const build_outcome *outcome)
{
    const edit_request *edit = &work->request.edit;
    const edit_outcome *code = &outcome->plain.code;
    if (code->program.result != VK_ERROR_OUT_OF_HOST_MEMORY)
        findings_report(&code->program.found, &edit->to);
    for (uint32_t i = 0; outcome->result == VK_SUCCESS && i < code->request.stage_count; i++) {
        const translation *made = &code->program.stages[i];
        const shader *source = code->request.stages[i].code;
        const known_shader *known = edit->stages[i].use.shader;
        choice chosen = code->choices[i];
        if (!made->result || !known)
            continue;
        uint64_t hash = chosen.file               ? chosen.file->hash
                        : chosen.is_retranslation ? known->hash
                                                  : source->hash;
        if (choice_is_original(chosen) ||
            audience_mark(edit->to.listeners, hash_bytes(&source->hash, sizeof hash, hash)))
            translation_log(work->state->device, hash, source, made);
        reporter once = reporter_once(&edit->to, choice_is_original(chosen) ? 0 : hash);
        translation_validate(work->state->device, &once, source, made);
    }
    return outcome->result;
}

static VkResult publish(const creation *work, recipe *kept, VkResult created, uint64_t handle)
{
    live *state = work->state;
    bool is_watched = created == VK_SUCCESS && kept->plan;
    for (uint32_t i = 0; is_watched && i < kept->stage_count; i++)
        kept->plan->wanted[i] = work->request.edit.stages[i].wanted;
    object_publish(state->device, &kept->base, created, handle);
    /* The watching thread may have been at work since, and not seen this record. */
    if (is_watched && (work->round % 2 || work->round != atomic_load(&state->round))) {
        atomic_fetch_add(&kept->base.references, 1);
        kept->next_late = atomic_load(&state->late);
        while (!atomic_compare_exchange_weak(&state->late, &kept->next_late, kept))
            continue;
        live_ring(state);
    }
    return created;
}

/* ---- Pipelines ------------------------------------------------------------------------------ */

static bool find_libraries(creation *work, const pipeline_info *info, recipe *kept)
{
    layer_device *device = work->state->device;
    const VkPipelineLibraryCreateInfoKHR *list = pipeline_libraries(info);
    if (!list || !list->libraryCount)
        return true;
    kept_library *libraries =
        POOL_NEW(kept->plan ? &kept->base.memory : work->draft.request.scratch, kept_library,
                 list->libraryCount);
    if (!libraries)
        return false;
    work->request.libraries = libraries;
    work->request.library_count = list->libraryCount;
    for (uint32_t i = 0; i < list->libraryCount; i++) {
        uint64_t handle = HANDLE_BITS(list->pLibraries[i]);
        libraries[i].source = object_find(device, OBJECT_PIPELINE, handle);
        if (!object_hold(device, &kept->base, OBJECT_PIPELINE, handle))
            return false;
        if (kept->plan && !libraries[i].source)
            kept->plan->obstacle = "one of its libraries is unknown to the layer";
    }
    if (kept->plan) {
        kept->plan->libraries = libraries;
        kept->plan->library_count = list->libraryCount;
    }
    return true;
}

static bool fill_pipeline_recipe(creation *work, const pipeline_info *info, recipe *kept)
{
    live *state = work->state;
    kept->is_library = work->request.is_library =
        pipeline_flags(info->any.pNext, info->any.flags) & VK_PIPELINE_CREATE_LIBRARY_BIT_KHR;
    if ((state->watcher &&
         !blueprint_copy_pipeline(state->device, kept, &work->draft.request, info)) ||
        !find_libraries(work, info, kept))
        return false;
    if (!shaders_are_kept(state))
        return true;
    uint32_t count;
    const VkPipelineShaderStageCreateInfo *given = pipeline_stages(info, &count);
    for (uint32_t i = 0; i < count; i++)
        dump_stage(work, i, given[i].pNext);
    if (!keep_uses(work, kept) || !keep_shader_set(work, kept, kept->uses, kept->use_count))
        return false;
    list_uses(state, kept, NULL);
    return true;
}

static VkResult build_first_pipeline(creation *work, const pipeline_call *call,
                                     const pipeline_info *info, recipe *kept, VkPipeline *pipeline)
{
    layer_device *device = call->device;
    build_outcome outcome = build_design(&work->request);
    VkResult result = announce(work, &outcome);
    bool tries_again = false;
    if (result == VK_SUCCESS) {
        result = build_pipeline(&outcome.plain, info, call->cache,
                                allocator_below(device, call->allocator));
        tries_again = build_blame(&work->request.edit, &outcome.plain, result);
    }
    if (result == VK_SUCCESS) {
        version *wide = outcome.wide.made;
        VkResult widened =
            wide ? build_pipeline(&outcome.wide, info, call->cache, allocator_below(device, NULL))
                 : VK_INCOMPLETE;
        if (widened == VK_SUCCESS)
            wide->is_ours = true;
        else if (wide)
            build_blame(&work->request.edit, &outcome.wide, widened);
        version *own = outcome.plain.made;
        *pipeline = HANDLE_FROM_BITS(VkPipeline, own->handle);
        bool shares = kept->is_library && !shaders_are_kept(work->state) &&
                      !overrides_are_none(work->state->overrides);
        recipe_set_first(work->state, kept,
                         shares ? version_share(work->state, own) : version_hold(own),
                         widened == VK_SUCCESS ? version_hold(wide) : NULL);
    }
    build_release(work->state, &outcome);
    work->request.edit.originals_only = true;
    return tries_again ? build_first_pipeline(work, call, info, kept, pipeline) : result;
}

/* Without a record a pipeline costs no memory. It needs one to hold a library of ours. */
static bool needs_record(const live *state, const recipe *kept)
{
    bool links_ours = false;
    for (uint32_t i = 0; i < kept->own->library_count; i++)
        links_ours |= kept->own->libraries[i] && kept->own->libraries[i]->is_ours;
    return shaders_are_kept(state) || links_ours ||
           (kept->is_library && !overrides_are_none(state->overrides));
}

VkResult live_make_pipeline(const pipeline_call *call, pipeline_info *info, pool *scratch,
                            VkPipeline *pipeline)
{
    creation work = {.state = call->device->live};
    raster_state raster;
    if (work.state->finder && info->kind == PIPELINE_GRAPHICS &&
        raster_state_take(call->device, &info->graphics, scratch, &raster))
        work.raster = &raster;
    if (!pipeline_draft(&work.draft, call->device, scratch, info))
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    /* A pipeline from a cache would show us no code. A program that names a module by its
     * identifier must be ready for this result, and then passes the code. */
    if (has_opaque_code(&work.draft))
        return VK_PIPELINE_COMPILE_REQUIRED;
    recipe *kept = take_code(&work, OBJECT_PIPELINE)
                       ? recipe_new(work.state, OBJECT_PIPELINE, call->allocator)
                       : NULL;
    if (!kept)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    VkResult result = fill_pipeline_recipe(&work, info, kept)
                          ? build_first_pipeline(&work, call, info, kept, pipeline)
                          : VK_ERROR_OUT_OF_HOST_MEMORY;
    if (result != VK_SUCCESS)
        return publish(&work, kept, result, 0);
    publish(&work, kept, needs_record(work.state, kept) ? VK_SUCCESS : VK_INCOMPLETE,
            HANDLE_BITS(*pipeline));
    return VK_SUCCESS;
}

/* ---- Shader objects ------------------------------------------------------------------------- */

static bool fill_shader_recipes(const creation *work, const shader_call *group, recipe **records)
{
    live *state = work->state;
    for (uint32_t i = 0; shaders_are_kept(state) && i < group->count; i++) {
        dump_stage(work, i, group->infos[i].pNext);
        records[i] = recipe_new(state, OBJECT_SHADER, group->allocator);
        if (!records[i] || !keep_uses(work, records[i]) ||
            !keep_shader_set(work, records[i], &records[i]->uses[i], 1) ||
            (state->watcher && !blueprint_copy_shader(state->device, records[i],
                                                      &work->draft.request, group->infos, i)))
            return false;
        records[i]->own_stage = i;
    }
    if (records[0])
        list_uses(state, records[0], NULL);
    return true;
}

static VkResult build_first_shaders(creation *work, const shader_call *group, recipe **records)
{
    pool *scratch = work->draft.request.scratch;
    build_outcome outcome = build_design(&work->request);
    VkResult result = announce(work, &outcome);
    version **versions = POOL_NEW(scratch, version *, group->count);
    for (uint32_t i = 0; versions && result == VK_SUCCESS && i < group->count && records[i]; i++)
        if (!(versions[i] = version_new(OBJECT_SHADER, &outcome.plain.code, NULL, 0)))
            result = VK_ERROR_OUT_OF_HOST_MEMORY;
    bool tries_again = false;
    if (!versions) {
        result = VK_ERROR_OUT_OF_HOST_MEMORY;
    } else if (result == VK_SUCCESS) {
        result = shader_group_build(group, outcome.plain.code.program.stages, scratch);
        tries_again = build_blame(&work->request.edit, &outcome.plain, result);
    }
    for (uint32_t i = 0; versions && i < group->count && versions[i]; i++) {
        versions[i]->handle = HANDLE_BITS(group->shaders[i]);
        if (result == VK_SUCCESS)
            recipe_set_first(work->state, records[i], versions[i], NULL);
        else
            version_release(work->state, versions[i]);
    }
    build_release(work->state, &outcome);
    work->request.edit.originals_only = true;
    return tries_again ? build_first_shaders(work, group, records) : result;
}

VkResult live_make_shader_group(const shader_call *group, pool *scratch)
{
    creation work = {.state = group->device->live};
    VkShaderCreateInfoEXT *infos = pool_copy(scratch, group->infos, group->count * sizeof *infos);
    recipe **records = POOL_NEW(scratch, recipe *, group->count);
    if (!infos || !records || !shader_group_draft(&work.draft, scratch, group))
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    /* A binary would show us no code. A program that is told this falls back on SPIR-V. */
    if (has_opaque_code(&work.draft))
        return RESULT_INCOMPATIBLE_SHADER_BINARY;
    /* Linking is only an optimisation, and it would forbid replacing one stage. */
    for (uint32_t i = 0; work.state->watcher && i < group->count; i++)
        infos[i].flags &= ~(VkFlags)VK_SHADER_CREATE_LINK_STAGE_BIT_EXT;
    shader_call below = {group->device, group->count, infos,
                         allocator_below(group->device, group->allocator), group->shaders};
    VkResult result = take_code(&work, OBJECT_SHADER) && fill_shader_recipes(&work, &below, records)
                          ? build_first_shaders(&work, &below, records)
                          : VK_ERROR_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; i < group->count && records[i]; i++)
        publish(&work, records[i], result, HANDLE_BITS(group->shaders[i]));
    return result;
}

/* ---- Names ---------------------------------------------------------------------------------- */

void live_name_object(live *state, const VkDebugUtilsObjectNameInfoEXT *info)
{
    layer_device *device = state->device;
    if (info->objectType == VK_OBJECT_TYPE_SHADER_MODULE) {
        const live_module *module = object_find(device, OBJECT_MODULE, info->objectHandle);
        name_shader(state, module ? module->known : NULL, info->pObjectName);
    } else if (info->objectType == VK_OBJECT_TYPE_SHADER_EXT) {
        const recipe *kept = object_find(device, OBJECT_SHADER, info->objectHandle);
        name_shader(state, kept ? kept->uses[kept->own_stage].shader : NULL, info->pObjectName);
    } else if (info->objectType == VK_OBJECT_TYPE_PIPELINE) {
        const recipe *kept = object_find(device, OBJECT_PIPELINE, info->objectHandle);
        if (kept)
            list_uses(state, kept, info->pObjectName);
    }
}
