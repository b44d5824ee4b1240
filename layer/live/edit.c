/* Translates a program with the overrides that suit it, and falls back where one does not. */
#include "edit.h"

#include "notes.h"
#include "overrides.h"
#include "replacement.h"
#include "translate/device_limits.h"

#include <inttypes.h>

enum {
    MOST_CANDIDATES = 5
};

/* What a stage may get, from the best to its original. */
typedef struct candidates {
    choice rows[MOST_CANDIDATES];
    uint32_t at;
} candidates;

typedef struct editor {
    const edit_request *request;
    pool *scratch;
    uint32_t count;
    candidates *lists;
    stage_request *stages;
    findings excuses; /* what is wrong with the originals too */
    edit_outcome outcome;
} editor;

/* ---- Candidates ----------------------------------------------------------------------------- */

/* Paint, a skip or another mod's code is never the last good state of a file. */
static bool may_stand_in(const override *earlier, const override *wanted)
{
    return earlier && earlier != wanted && strcmp(earlier->where.path, wanted->where.path) == 0 &&
           (earlier->form == OVERRIDE_CODE || strcmp(earlier->path, wanted->path) == 0);
}

/* DXVK's own geometry shader for stream output has no game's shader behind it. */
static bool is_retranslated(const live *state, const known_shader *known)
{
    const runtime_origin *origin = known ? known->origin : NULL;
    return origin && live_setting(state, SETTING_DXVK) &&
           (origin->runtime == RUNTIME_DXVK_2 || origin->runtime == RUNTIME_DXVK_3) &&
           (known->has_bytecode || !origin->has_stream_output);
}

static candidates list_candidates(const edit_request *request, const edit_stage *stage)
{
    candidates list = {0};
    uint32_t count = 0;
    if (request->originals_only)
        return list;
    if (stage->wanted) {
        override *last_good = overrides_last_good(request->state->overrides, &stage->use);
        list.rows[count++].file = stage->wanted;
        if (may_stand_in(stage->running, stage->wanted))
            list.rows[count++].file = stage->running;
        if (may_stand_in(last_good, stage->wanted) && last_good != stage->running)
            list.rows[count++].file = last_good;
    }
    list.rows[count].is_retranslation = is_retranslated(request->state, stage->use.shader);
    return list;
}

static choice current(const editor *work, uint32_t index)
{
    return work->lists[index].rows[work->lists[index].at];
}

static uint64_t age_of(choice made)
{
    return made.file ? made.file->serial + 1 : made.is_retranslation;
}

/* The stage whose replacement was saved last; `count` if every stage has its original. */
static uint32_t newest_stage(const editor *work)
{
    uint32_t newest = work->count;
    for (uint32_t i = 0; i < work->count; i++)
        if (age_of(current(work, i)) > (newest < work->count ? age_of(current(work, newest)) : 0))
            newest = i;
    return newest;
}

static const char *name_of(const editor *work, uint32_t index)
{
    choice made = current(work, index);
    if (!made.is_retranslation)
        return made.file ? made.file->name : NULL;
    const char *name = pool_printf(work->scratch, "%016" PRIx64 ".dxbc",
                                   work->request->stages[index].use.shader->hash);
    return name ? name : "";
}

/* ---- The originals -------------------------------------------------------------------------- */

static void check_bindings(const editor *work, const suspect *about, const shader_interface *needs)
{
    static const heap_mapping no_mapping;
    const program_request *originals = &work->request->originals;
    const heap_mapping *mapping = originals->stages[about->stage].mapping;
    if (originals->context.has_heap)
        bindings_check_mapping(about, needs, mapping ? mapping : &no_mapping);
    else if (originals->context.layout)
        bindings_check_layout(about, needs, originals->context.layout);
}

/* Bindings are checked apart from the translation, so that the originals' faults can be excused. */
static program_request unbound_request(const editor *work)
{
    program_request request = work->request->originals;
    request.stages = work->stages;
    request.context.layout = NULL;
    for (uint32_t i = 0; i < work->count; i++)
        work->stages[i].mapping = NULL;
    return request;
}

static void describe_stages(editor *work, program_outcome *translated)
{
    const program_request *originals = &work->request->originals;
    work->outcome.joints = POOL_NEW(work->scratch, edited_stage, work->count);
    for (uint32_t i = 0; work->outcome.joints && i < translated->stage_count; i++) {
        const stage_request *stage = &originals->stages[i];
        const shader_interface *described = translated->stages[i].interface;
        if (!stage->code)
            described = work->request->stages[i].outline;
        else if (stage->code->language == SCL_LANGUAGE_SPIRV)
            described = interface_from_spirv(work->scratch, stage->code->code, stage->code->size,
                                             stage->stage, stage->entry);
        work->outcome.joints[i] = (edited_stage){stage->stage, NULL, described, described};
    }
}

/* The originals tell their flags, their faults, and what their neighbours may count on. */
static void study_originals(editor *work)
{
    for (uint32_t i = 0; i < work->count; i++) {
        work->stages[i] = work->request->originals.stages[i];
        work->stages[i].earlier = (translation){0};
    }
    program_request request = unbound_request(work);
    work->outcome.before = program_translate(&request);
    describe_stages(work, &work->outcome.before);
    for (uint32_t i = 0; !work->scratch->ran_out && i < work->count; i++) {
        const shader_interface *described = work->outcome.joints[i].before;
        suspect about = {&work->excuses, i, ""};
        if (described && !choice_is_original(current(work, i))) {
            check_bindings(work, &about, described);
            limits_check(&about, described, &request.device->limits);
        }
    }
}

static bool original_passes_a_limit(const editor *work, uint32_t index)
{
    for (const finding *each = work->excuses.first; each; each = each->next)
        if (each->stage == index && each->said.number == DIAG_DEVICE_LIMIT)
            return true;
    return false;
}

/* Where the originals matched, an edit that reads what nothing writes is a mistake to report. */
static bool any_original_is_adapted(const editor *work)
{
    for (uint32_t i = 0; i < work->count; i++)
        if (work->outcome.joints[i].before && work->outcome.joints[i].before->is_adapted)
            return true;
    return false;
}

/* ---- One attempt ---------------------------------------------------------------------------- */

/* Among the stages that a runtime makes, their numbers are in the order in which they run. */
static const shader_interface *find_supplier(const editor *work, uint32_t index)
{
    const edited_stage *joints = work->outcome.joints;
    uint32_t nearest = index;
    for (uint32_t i = 0; i < work->count; i++)
        if (joints[i].stage < joints[index].stage &&
            (nearest == index || joints[i].stage > joints[nearest].stage))
            nearest = i;
    return nearest == index || current(work, nearest).file ? NULL : joints[nearest].before;
}

static bool set_up_stage(editor *work, uint32_t index, findings *found)
{
    const edit_request *request = work->request;
    translation before = work->outcome.before.stages[index];
    edited_stage *joint = &work->outcome.joints[index];
    joint->name = name_of(work, index);
    if (!joint->name) {
        /* It stays as it was linked with the originals. */
        work->stages[index] = request->originals.stages[index];
        work->stages[index].earlier = before;
        return true;
    }
    before.interface = joint->before;
    replacement_request replacing = {request->state,
                                     &request->to,
                                     &request->stages[index].use,
                                     &request->originals.stages[index],
                                     &before,
                                     current(work, index).file,
                                     original_passes_a_limit(work, index),
                                     find_supplier(work, index)};
    return replacement_make(&replacing, &(suspect){found, index, joint->name},
                            &work->stages[index]);
}

/* Where the layout's check only warns of push constants, that of the joints is strict. */
static void check_outcome(editor *work, findings *found)
{
    edit_outcome *outcome = &work->outcome;
    findings of_bindings = {.memory = work->scratch};
    for (uint32_t i = 0; i < work->count; i++) {
        edited_stage *joint = &outcome->joints[i];
        const shader_interface *made = outcome->program.stages[i].interface;
        joint->now = made ? made : joint->before;
        if (made)
            check_bindings(work, &(suspect){&of_bindings, i, work->stages[i].code->name}, made);
    }
    findings_excuse(&of_bindings, &work->excuses);
    for (const finding *each = of_bindings.first; each; each = each->next)
        if (each->said.severity == SCL_SEVERITY_ERROR)
            findings_take(&(suspect){found, each->stage, ""}, &each->said);
    if (!findings_first_error(found))
        outcome->is_wide = joints_check(&(joints_request){outcome->joints, work->count,
                                                          &work->request->originals.context,
                                                          work->request->may_widen},
                                        found);
}

/* Returns the index of the stage that must give way, or `count` if all is well. */
static uint32_t attempt(editor *work, findings *found)
{
    for (uint32_t i = 0; i < work->count; i++)
        if (!set_up_stage(work, i, found))
            return i;
    findings_excuse(found, &work->excuses);
    if (!findings_first_error(found)) {
        program_request request = unbound_request(work);
        request.context.keeps_inputs = !any_original_is_adapted(work);
        work->outcome.program = program_translate(&request);
        for (const finding *each = work->outcome.program.found.first; each; each = each->next)
            findings_take(&(suspect){found, each->stage, ""}, &each->said);
        work->outcome.program.found = (findings){.memory = work->scratch};
        if (work->outcome.program.result == VK_SUCCESS)
            check_outcome(work, found);
    }
    const finding *error = findings_first_error(found);
    if (!error)
        return work->count;
    return choice_is_original(current(work, error->stage)) ? newest_stage(work) : error->stage;
}

/* ---- Telling -------------------------------------------------------------------------------- */

/* Many pipelines share a shader, and one save should be complained about once. */
static void report(const editor *work, const findings *found)
{
    for (const finding *each = found->first; each; each = each->next) {
        choice made = current(work, each->stage);
        uint64_t serial = made.file ? made.file->serial : 0;
        reporter once =
            reporter_once(&work->request->to,
                          hash_bytes(&serial, sizeof serial, (uintptr_t)work->request->state));
        report_diagnostic(&once, &each->said);
    }
}

static void tell_of_failure(const editor *work, uint32_t blamed, findings *found)
{
    choice made = current(work, blamed);
    if (made.is_retranslation && findings_first_error(found))
        findings_add(&(suspect){found, blamed, work->outcome.joints[blamed].name},
                     SCL_SEVERITY_WARNING, DIAG_CANNOT_FIT, 0,
                     "%s's own shader is kept, because of the error above",
                     runtime_name(work->request->stages[blamed].use.shader->origin->runtime));
    report(work, found);
    if (made.file && work->lists[blamed].at == 0)
        note_status(work->request->state, made.file, false, found);
}

static void tell_of_success(const editor *work, const findings *found)
{
    report(work, found);
    for (uint32_t i = 0; i < work->count; i++) {
        override *file = current(work, i).file;
        if (!file || work->lists[i].at != 0)
            continue;
        if (file->form == OVERRIDE_CODE)
            overrides_mark_good(work->request->state->overrides, &work->request->stages[i].use,
                                file);
        findings own = {.memory = work->scratch};
        for (const finding *each = found->first; each; each = each->next)
            if (each->stage == i)
                findings_take(&(suspect){&own, i, ""}, &each->said);
        if (!work->outcome.is_wide)
            note_status(work->request->state, file, true, &own);
    }
}

/* ---- Choosing ------------------------------------------------------------------------------- */

/* False when no replacement is left. */
static bool choose(editor *work)
{
    bool tells = work->request->to.listeners != NULL;
    study_originals(work);
    while (!work->scratch->ran_out && newest_stage(work) < work->count) {
        findings found = {.memory = work->scratch};
        uint32_t blamed = attempt(work, &found);
        if (work->scratch->ran_out)
            break;
        if (blamed == work->count) {
            if (tells)
                tell_of_success(work, &found);
            return true;
        }
        if (tells)
            tell_of_failure(work, blamed, &found);
        program_release(&work->outcome.program);
        work->lists[blamed].at++;
    }
    return false;
}

edit_outcome edit_translate(const edit_request *request)
{
    pool *scratch = request->originals.scratch;
    uint32_t count = request->originals.stage_count;
    editor work = {
        .request = request,
        .scratch = scratch,
        .count = count,
        .lists = POOL_NEW(scratch, candidates, count),
        .stages = POOL_NEW(scratch, stage_request, count),
        .excuses = {.memory = scratch},
        .outcome = {.request = request->originals, .choices = POOL_NEW(scratch, choice, count)},
    };
    edit_outcome *outcome = &work.outcome;
    for (uint32_t i = 0; !scratch->ran_out && i < count; i++)
        work.lists[i] = list_candidates(request, &request->stages[i]);
    if (!scratch->ran_out && newest_stage(&work) < count && choose(&work)) {
        outcome->request.stages = work.stages;
        for (uint32_t i = 0; i < count; i++)
            outcome->choices[i] = current(&work, i);
    } else if (!scratch->ran_out) {
        outcome->is_wide = false;
        outcome->joints = NULL;
        outcome->program = program_translate(&request->originals);
        if (request->needs_joints)
            describe_stages(&work, &outcome->program);
    }
    if (scratch->ran_out)
        outcome->program.result = VK_ERROR_OUT_OF_HOST_MEMORY;
    return *outcome;
}

void edit_release(edit_outcome *outcome)
{
    program_release(&outcome->program);
    program_release(&outcome->before);
}
