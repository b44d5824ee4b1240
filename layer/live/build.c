/* Makes the versions of a pipeline or a shader object that the override folder calls for. */
#include "build.h"

#include "base/chain.h"
#include "notes.h"

/* ---- Libraries ------------------------------------------------------------------------------ */

/* The versions that each library has now, held. */
typedef struct library_versions {
    version **plain;
    version **wide;
    version **chosen;
} library_versions;

static bool take_libraries(const build_request *request, library_versions *taken)
{
    live *state = request->edit.state;
    uint32_t count = request->library_count;
    version **all = POOL_NEW(request->edit.originals.scratch, version *, 3 * (size_t)count);
    if (!all)
        return false;
    *taken = (library_versions){all, all + count, all + 2 * (size_t)count};
    if (!count)
        return true;
    pthread_mutex_lock(&state->versions_lock);
    for (uint32_t i = 0; i < count; i++) {
        const recipe *source = request->libraries[i].source;
        if (source) {
            taken->plain[i] = taken->chosen[i] = version_hold(source->current);
            taken->wide[i] = version_hold(source->wide);
            request->libraries[i].revision = source->revision;
        }
    }
    pthread_mutex_unlock(&state->versions_lock);
    return true;
}

static void tell_of_joint(const edit_request *request, override *file, const joint_gap *gap)
{
    findings found = {.memory = request->originals.scratch};
    if (!file || !request->to.listeners)
        return;
    if (gap)
        FOUND_ERROR((&(suspect){&found, 0, file->name}), DIAG_OVERRIDE_INTERFACE, 0, "%s",
                    gap->sentence);
    reporter once = reporter_once(
        &request->to, hash_bytes(&file->serial, sizeof file->serial, (uintptr_t)request->state));
    findings_report(&found, &once);
    note_status(request->state, file, !gap, &found);
}

enum {
    WIDE_INPUT = 1,
    WIDE_OUTPUT = 2,
};

/* Takes the wide version of a library where the other side suits it: both, or one, or neither. */
static void choose_libraries(const build_request *request, const edit_outcome *own,
                             const library_versions *taken)
{
    unsigned offered = 0;
    for (uint32_t i = 0; i < request->library_count; i++)
        if (taken->wide[i])
            offered |= taken->wide[i]->input.side.is_known ? WIDE_INPUT : WIDE_OUTPUT;
    for (unsigned tried = offered; offered; tried = (tried - 1) & offered) {
        version_edge input;
        version_edge output;
        edges_of(own, &input, &output);
        for (uint32_t i = 0; i < request->library_count; i++) {
            version *wide = taken->wide[i];
            version *chosen = taken->chosen[i] =
                wide && tried & (wide->input.side.is_known ? WIDE_INPUT : WIDE_OUTPUT)
                    ? wide
                    : taken->plain[i];
            input = chosen && chosen->input.side.is_known ? chosen->input : input;
            output = chosen && chosen->output.side.is_known ? chosen->output : output;
        }
        if (!tried)
            return;
        /* With no fragment shader nothing is read; but a library may be given one later. */
        joint_gap gap = {"it is linked into another library, apart from the stage beside it",
                         !output.side.is_known};
        bool is_whole = output.side.is_known && (input.side.is_known || !request->is_library);
        if (is_whole && !joint_find_gap(&output.side, &input.side, &gap)) {
            tell_of_joint(&request->edit, tried & WIDE_INPUT ? input.file : NULL, NULL);
            tell_of_joint(&request->edit, tried & WIDE_OUTPUT ? output.file : NULL, NULL);
            return;
        }
        bool blames_input = tried == WIDE_INPUT || (tried != WIDE_OUTPUT && gap.blames_reader);
        tell_of_joint(&request->edit, blames_input ? input.file : output.file, &gap);
    }
}

/* ---- Designs -------------------------------------------------------------------------------- */

static VkResult complete(const build_request *request, const library_versions *taken,
                         design *wanted)
{
    if (wanted->code.program.result != VK_SUCCESS)
        return wanted->code.program.result;
    choose_libraries(request, &wanted->code, taken);
    wanted->made = version_new(request->kind, &wanted->code, taken->chosen, request->library_count);
    return wanted->made ? VK_SUCCESS : VK_ERROR_OUT_OF_HOST_MEMORY;
}

build_outcome build_design(const build_request *request)
{
    build_outcome outcome = {.result = VK_ERROR_OUT_OF_HOST_MEMORY};
    library_versions taken;
    if (!take_libraries(request, &taken))
        return outcome;
    edit_request edit = request->edit;
    edit.may_widen = request->is_library && edit.originals.context.partial;
    edit.needs_joints =
        edit.state->overrides && edit.originals.context.partial && request->kind == OBJECT_PIPELINE;
    outcome.plain.code = edit_translate(&edit);
    outcome.result = VK_SUCCESS;
    if (outcome.plain.code.is_wide) {
        /* Whether it is faulty shows when it is linked. */
        outcome.wide = outcome.plain;
        outcome.result = complete(request, &taken, &outcome.wide);
        edit.may_widen = false;
        edit.to.listeners = NULL;
        outcome.plain.code = edit_translate(&edit);
    }
    if (outcome.result == VK_SUCCESS)
        outcome.result = complete(request, &taken, &outcome.plain);
    for (uint32_t i = 0; i < request->library_count; i++) {
        version_release(edit.state, taken.plain[i]);
        version_release(edit.state, taken.wide[i]);
    }
    return outcome;
}

void build_release(live *state, build_outcome *outcome)
{
    version_release(state, outcome->plain.made);
    version_release(state, outcome->wide.made);
    edit_release(&outcome->plain.code);
    edit_release(&outcome->wide.code);
}

/* ---- The driver ----------------------------------------------------------------------------- */

/* Only a graphics library is ever built again, so a list that must change is in the chain. */
static bool name_libraries(const version *made, pipeline_info *info, pool *scratch)
{
    const VkPipelineLibraryCreateInfoKHR *given = pipeline_libraries(info);
    VkPipeline *handles = NULL;
    for (uint32_t i = 0; i < made->library_count; i++) {
        const version *library = made->libraries[i];
        if (!library || !library->handle || library->handle == HANDLE_BITS(given->pLibraries[i]))
            continue;
        if (!handles) {
            VkPipelineLibraryCreateInfoKHR *copy =
                chain_copy_through(scratch, &info->any.pNext, given, sizeof *given);
            handles =
                pool_copy(scratch, given->pLibraries, given->libraryCount * sizeof(VkPipeline));
            if (!copy || !handles)
                return false;
            copy->pLibraries = handles;
        }
        handles[i] = HANDLE_FROM_BITS(VkPipeline, library->handle);
    }
    return true;
}

VkResult build_pipeline(design *wanted, const pipeline_info *info, VkPipelineCache cache,
                        const VkAllocationCallbacks *allocator)
{
    pipeline_info linked = *info;
    if (!name_libraries(wanted->made, &linked, wanted->code.request.scratch))
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    VkPipeline handle = VK_NULL_HANDLE;
    VkResult result = pipeline_build(&wanted->code.request, wanted->code.program.stages, &linked,
                                     cache, allocator, &handle);
    wanted->made->handle = result == VK_SUCCESS ? HANDLE_BITS(handle) : 0;
    return result;
}

bool build_blame(const edit_request *request, const design *refused, VkResult result)
{
    if (result >= 0 || result == VK_ERROR_OUT_OF_HOST_MEMORY)
        return false;
    bool blamed = false;
    for (uint32_t i = 0; i < refused->code.request.stage_count; i++) {
        choice made = refused->code.choices[i];
        if (choice_is_original(made))
            continue;
        const shader *code = refused->code.request.stages[i].code;
        findings found = {.memory = request->originals.scratch};
        FOUND_ERROR((&(suspect){&found, i, code->name}), DIAG_OVERRIDE_REFUSED, 0,
                    "the driver failed to build it (VkResult %d), so the original is used", result);
        reporter once = reporter_once(&request->to, code->hash);
        findings_report(&found, &once);
        if (made.file)
            note_status(request->state, made.file, false, &found);
        blamed = true;
    }
    return blamed;
}
