/* Builds one pipeline or shader object again, if its overrides or its libraries have changed. */
#include "rebuild.h"

#include "blueprint.h"
#include "build.h"
#include "notes.h"
#include "overrides.h"
#include "translate/shader_object.h"

#include <inttypes.h>
#include <stdio.h>

static override *wanted_for(const rebuilder *work, const recipe *kept, uint32_t index)
{
    return overrides_find(work->state->overrides, &kept->uses[index], &work->to);
}

/* Only this thread changes a revision, so it reads them with no lock. */
bool rebuild_is_due(const rebuilder *work, const recipe *kept)
{
    const blueprint *plan = kept->plan;
    for (uint32_t i = 0; i < kept->stage_count; i++)
        if (wanted_for(work, kept, i) != plan->wanted[i])
            return true;
    for (uint32_t i = 0; i < plan->library_count; i++) {
        const recipe *source = plan->libraries[i].source;
        if (source &&
            (plan->libraries[i].revision != source->revision || rebuild_is_due(work, source)))
            return true;
    }
    return false;
}

/* ---- Telling -------------------------------------------------------------------------------- */

static void leave_alone(const rebuilder *work, override *file, const char *reason)
{
    recipe_leave_alone(&work->to, file, reason);
    if (!file)
        return;
    pool scratch = pool_make(NULL, VK_SYSTEM_ALLOCATION_SCOPE_COMMAND);
    findings found = {.memory = &scratch};
    findings_add(&(suspect){&found, 0, file->name}, SCL_SEVERITY_WARNING, DIAG_CANNOT_RELOAD, 0,
                 "a pipeline is left as it is, because %s", reason);
    note_status(work->state, file, false, &found);
    pool_release(&scratch);
}

/* A library shows nothing until it is linked. */
static void announce(rebuilder *work, const recipe *kept, const version *old, const version *now)
{
    for (uint32_t i = 0;
         live_setting(work->state, SETTING_LOG) && !kept->is_library && i < kept->use_count; i++) {
        const override *before = old->choices[i].file;
        const override *file = now->choices[i].file;
        if (file == before || !table_mark(&work->announced, file ? file->serial : before->hash))
            continue;
        if (file)
            fprintf(stderr, "liveshader: reloaded %s\n",
                    file->name + strlen(live_folder(work->state, SETTING_OVERRIDE_DIR)) + 1);
        else
            fprintf(stderr, "liveshader: restored %016" PRIx64 "\n", before->hash);
    }
}

/* ---- Building ------------------------------------------------------------------------------- */

static VkResult create(rebuilder *work, const recipe *kept, design *wanted)
{
    layer_device *device = work->state->device;
    const program_request *request = &wanted->code.request;
    translation *stages = wanted->code.program.stages;
    for (uint32_t i = 0; i < request->stage_count; i++) {
        const shader *code = request->stages[i].code;
        translation_validate(device, (reporter[]){reporter_once(&work->to, code->hash)}, code,
                             &stages[i]);
        if (!stages[i].spirv) {
            stages[i].spirv = code->code;
            stages[i].size = code->size;
        }
    }
    const VkAllocationCallbacks *allocator = allocator_below(device, NULL);
    VkResult result;
    if (kept->base.kind == OBJECT_SHADER) {
        VkShaderEXT handle = VK_NULL_HANDLE;
        result = shader_group_build(
            &(shader_call){device, 1, &kept->plan->shader_info, allocator, &handle},
            &stages[kept->own_stage], request->scratch);
        wanted->made->handle = HANDLE_BITS(handle);
    } else {
        result = build_pipeline(wanted, &kept->plan->pipeline, VK_NULL_HANDLE, allocator);
    }
    wanted->made->is_ours = result == VK_SUCCESS;
    return result;
}

/* Stores a held version that agrees with the design: one that the recipe has, or a new one. */
static VkResult realise(rebuilder *work, const recipe *kept, design *wanted, version *running,
                        version **realised)
{
    version *fitting = versions_agree(wanted->made, running) ? running : kept->own;
    if (!versions_agree(wanted->made, fitting)) {
        fitting = wanted->made;
        uint32_t count = work->build_count++;
        if ((count & (count - 1)) == 0)
            exit_guard_renew();
        VkResult result = fitting ? create(work, kept, wanted) : VK_SUCCESS;
        if (result != VK_SUCCESS)
            return result;
    }
    *realised = version_hold(fitting);
    return VK_SUCCESS;
}

/* The file to name if the version cannot be had; NULL if the two agree. */
static override *first_difference(const version *wanted, const version *running)
{
    for (uint32_t i = 0; wanted && i < wanted->choice_count; i++) {
        override *old = running ? running->choices[i].file : NULL;
        if (wanted->choices[i].file != old)
            return wanted->choices[i].file ? wanted->choices[i].file : old;
    }
    return NULL;
}

static void replace(rebuilder *work, recipe *kept, build_outcome *outcome, version *running,
                    bool is_pinned)
{
    override *file = first_difference(outcome->wide.made, kept->wide);
    if (!file)
        file = first_difference(outcome->plain.made, running);
    if (versions_agree(outcome->plain.made, running) &&
        versions_agree(outcome->wide.made, kept->wide))
        return;
    if (kept->plan->obstacle || is_pinned) {
        leave_alone(work, file, is_pinned ? OBSTACLE_GENERATED_COMMANDS : kept->plan->obstacle);
        return;
    }
    version *next = NULL;
    version *wide = NULL;
    VkResult result = realise(work, kept, &outcome->plain, running, &next);
    if (result == VK_SUCCESS)
        result = realise(work, kept, &outcome->wide, kept->wide, &wide);
    char reason[64];
    snprintf(reason, sizeof reason, "building it failed with VkResult %d", result);
    if (result != VK_SUCCESS)
        leave_alone(work, file, reason);
    else if (recipe_swap(work->state, kept, version_hold(next), wide))
        announce(work, kept, running, next);
    else
        leave_alone(work, file, OBSTACLE_GENERATED_COMMANDS);
    version_release(work->state, next);
}

static bool describe(const rebuilder *work, recipe *kept, const version *running, pool *scratch,
                     build_request *request)
{
    blueprint *plan = kept->plan;
    stage_request *originals = POOL_NEW(scratch, stage_request, kept->stage_count);
    edit_stage *stages = POOL_NEW(scratch, edit_stage, kept->stage_count);
    if (!originals || !stages)
        return false;
    for (uint32_t i = 0; i < kept->stage_count; i++) {
        const shader_use *use = &kept->uses[i];
        originals[i] =
            (stage_request){use->stage, use->entry, use->shader ? use->shader->code : NULL,
                            .warned = true, .mapping = plan->mappings[i]};
        plan->wanted[i] = wanted_for(work, kept, i);
        stages[i] = (edit_stage){*use, NULL, plan->wanted[i], running->choices[i].file};
    }
    *request = (build_request){
        .edit = {.state = work->state,
                 .to = work->to,
                 .originals = {work->state->device, scratch, plan->context, originals,
                               kept->stage_count},
                 .stages = stages},
        .kind = kept->base.kind,
        .is_library = kept->is_library,
        .library_count = plan->library_count,
        .libraries = plan->libraries,
    };
    return true;
}

void rebuild(rebuilder *work, recipe *kept)
{
    live *state = work->state;
    if (!rebuild_is_due(work, kept))
        return;
    for (uint32_t i = 0; i < kept->plan->library_count; i++)
        if (kept->plan->libraries[i].source)
            rebuild(work, kept->plan->libraries[i].source);
    pthread_mutex_lock(&state->versions_lock);
    version *running = version_hold(kept->current);
    bool is_pinned = kept->is_pinned;
    pthread_mutex_unlock(&state->versions_lock);

    pool scratch = pool_make(NULL, VK_SYSTEM_ALLOCATION_SCOPE_COMMAND);
    build_request request;
    build_outcome outcome = {.result = VK_ERROR_OUT_OF_HOST_MEMORY};
    if (describe(work, kept, running, &scratch, &request))
        outcome = build_design(&request);
    if (outcome.result == VK_SUCCESS)
        replace(work, kept, &outcome, running, is_pinned);
    else if (outcome.result == VK_ERROR_INVALID_SHADER_NV)
        findings_report(&outcome.plain.code.program.found,
                        (reporter[]){reporter_once(&work->to, kept->id | 1)});
    else
        leave_alone(work, NULL, "memory ran out");
    build_release(state, &outcome);
    version_release(state, running);
    pool_release(&scratch);
}
