/* Translates the stages that are used together, and checks them against their pipeline. */
#include "program.h"

#include "base/clock.h"
#include "neighbours.h"

/* One call of program_translate. */
typedef struct job {
    const program_request *request;
    program_outcome outcome;
    adaptation *adaptations; /* of each stage to the others */
} job;

static suspect suspect_at(job *work, uint32_t index)
{
    return (suspect){&work->outcome.found, index, work->request->stages[index].code->name};
}

/* ---- Options -------------------------------------------------------------------------------- */

scl_options *derive_options(const layer_device *device, pool *scratch)
{
    return scl_options_derive(device->options,
                              &(scl_allocator){pool_source_allocate, pool_source_release, scratch});
}

static bool wants_dual_source(const program_request *request, const stage_request *stage)
{
    return stage->stage == SCL_STAGE_FRAGMENT && request->context.dual_source_blend &&
           stage->code->language != SCL_LANGUAGE_GLSL;
}

static scl_options *options_for(const program_request *request, const stage_request *stage,
                                const adaptation *adapted)
{
    scl_options *options = derive_options(request->device, request->scratch);
    if (!options)
        return NULL;
    scl_stage known = stage->code->stage == SCL_STAGE_UNKNOWN ? stage->stage : stage->code->stage;
    if (known != SCL_STAGE_UNKNOWN)
        scl_options_set_stage(options, known);
    if (!stage->is_fitted) {
        scl_options_set_sample_count(options, request->context.sample_count);
        if (wants_dual_source(request, stage))
            scl_options_set_dual_source_blend(options, true);
    }
    adaptation_apply(adapted, options);
    if (!stage->adjust || stage->adjust(stage->user, options))
        return options;
    scl_options_free(options);
    request->scratch->ran_out = true;
    return NULL;
}

/* ---- Compiling ------------------------------------------------------------------------------ */

static void forget(translation *made)
{
    if (made->result)
        scl_result_free(made->result);
    *made = (translation){0};
}

typedef bool (*compile_function)(const scl_source *sources, size_t count, scl_result **results);

/* Compiles the stages at those indices in one call. When memory runs out, the pool says so. */
static void compile(job *work, const uint32_t *indices, uint32_t count, compile_function run)
{
    const program_request *request = work->request;
    scl_source *sources = POOL_NEW(request->scratch, scl_source, count);
    scl_result **results = POOL_NEW(request->scratch, scl_result *, count);
    if (!sources || !results)
        return;
    uint64_t start = now_in_nanoseconds();
    for (uint32_t i = 0; i < count; i++) {
        const stage_request *stage = &request->stages[indices[i]];
        sources[i] = (scl_source){stage->code->code, stage->code->size, stage->code->name,
                                  options_for(request, stage, &work->adaptations[indices[i]])};
    }
    if (!request->scratch->ran_out)
        run(sources, count, results);
    uint64_t share = (now_in_nanoseconds() - start) / count;
    for (uint32_t i = 0; i < count; i++) {
        translation *made = &work->outcome.stages[indices[i]];
        forget(made);
        *made = (translation){.result = results[i], .nanoseconds = share};
        scl_options_free((scl_options *)sources[i].options);
    }
}

static bool needs_compiling(const program_request *request, const stage_request *stage)
{
    const shader_interface *earlier = stage->earlier.interface;
    if (!stage->code || stage->code->language == SCL_LANGUAGE_SPIRV)
        return false;
    /* Its neighbours may have been replaced since. */
    if (stage->earlier.spirv)
        return earlier && earlier->is_adapted;
    return !earlier || wants_dual_source(request, stage) ||
           (earlier->uses_sample_count && request->context.sample_count);
}

static bool is_linkable(const stage_request *stage)
{
    return stage->code && stage->code->language == SCL_LANGUAGE_GLSL && !stage->is_fitted;
}

static bool calls_for_link(const translation *made)
{
    return made->result ? scl_result_needs_link(made->result)
                        : !made->spirv && made->interface && made->interface->needs_link;
}

/* Each source enters the compiler once. Only beside a stage that stands must a new one be compiled
 * alone first, to see whether it disturbs that one. */
static void compile_all(job *work)
{
    const program_request *request = work->request;
    uint32_t *linkable = POOL_NEW(request->scratch, uint32_t, request->stage_count);
    uint32_t count = 0;
    bool any_new = false;
    bool any_stands = false;
    for (uint32_t i = 0; linkable && i < request->stage_count; i++) {
        const stage_request *stage = &request->stages[i];
        if (is_linkable(stage)) {
            linkable[count++] = i;
            any_new |= needs_compiling(request, stage);
            any_stands |= stage->earlier.spirv != NULL;
        }
    }
    bool together = count > 1 && any_new && !any_stands;
    for (uint32_t i = 0; i < request->stage_count; i++)
        if (needs_compiling(request, &request->stages[i]) &&
            !(together && is_linkable(&request->stages[i])))
            compile(work, &i, 1, scl_link);
    bool must_link = false;
    for (uint32_t i = 0; i < count; i++)
        must_link |= calls_for_link(&work->outcome.stages[linkable[i]]);
    if (count > 1 && (together || must_link))
        compile(work, linkable, count, scl_link_as_needed);
}

/* ---- Adapting ------------------------------------------------------------------------------- */

/* What the stage is like so far; NULL for SPIR-V, and after a fault. */
static const shader_interface *interface_at(job *work, uint32_t index)
{
    translation *made = &work->outcome.stages[index];
    if (made->interface || !made->result || !scl_result_spirv(made->result, &(size_t){0}))
        return made->interface;
    shader_interface *read = interface_from_result(work->request->scratch, made->result);
    if (read)
        read->is_adapted = adapts(&work->adaptations[index]);
    return made->interface = read;
}

/* The index of the last stage that runs before that one, or else `index` itself. */
static uint32_t stage_before(const program_request *request, uint32_t index)
{
    uint32_t found = index;
    for (uint32_t i = 0; i < request->stage_count; i++) {
        scl_stage stage = request->stages[i].stage;
        if (stage != SCL_STAGE_UNKNOWN && stage < request->stages[index].stage &&
            (found == index || stage > request->stages[found].stage))
            found = i;
    }
    return found;
}

static uint32_t vertices_reaching_geometry(job *work)
{
    uint32_t vertices = work->request->context.primitive_vertices;
    for (uint32_t i = 0; i < work->request->stage_count; i++) {
        scl_stage stage = work->request->stages[i].stage;
        if (stage != SCL_STAGE_TESS_CONTROL && stage != SCL_STAGE_TESS_EVALUATION)
            continue;
        const shader_interface *described = interface_at(work, i);
        if (!described)
            return 0;
        if (described->tessellated_vertices &&
            (!vertices || described->tessellated_vertices < vertices))
            vertices = described->tessellated_vertices;
    }
    return vertices;
}

static bool can_adapt(const stage_request *stage)
{
    return stage->code && stage->code->language != SCL_LANGUAGE_SPIRV && !stage->is_fitted;
}

/* Compiles the stage again, with its adaptation. GLSL must then be linked again too. */
static void adapt(job *work, uint32_t index)
{
    const program_request *request = work->request;
    uint32_t *indices = POOL_NEW(request->scratch, uint32_t, request->stage_count);
    if (!indices)
        return;
    uint32_t count = 0;
    indices[count++] = index;
    for (uint32_t i = 0; is_linkable(&request->stages[index]) && i < request->stage_count; i++)
        if (i != index && is_linkable(&request->stages[i]))
            indices[count++] = i;
    compile(work, indices, count, scl_link_as_needed);
}

static void adapt_inputs(job *work, uint32_t index)
{
    const program_request *request = work->request;
    uint32_t before = stage_before(request, index);
    const shader_interface *described = interface_at(work, index);
    if (before == index || !described || !described->input_registers.items ||
        !can_adapt(&request->stages[index]))
        return;
    adaptation *wanted = &work->adaptations[index];
    if (!request->context.keeps_inputs && !request->stages[before].is_fitted &&
        interface_at(work, before))
        wanted->previous_outputs =
            outputs_to_follow(request->scratch, interface_at(work, before), described);
    uint32_t vertices =
        described->stage == SCL_STAGE_GEOMETRY ? vertices_reaching_geometry(work) : 0;
    if (vertices != described->input_vertices)
        wanted->input_vertices = vertices;
    if (!adapts(wanted))
        return;
    /* The stage before may be compiled again, and its result freed, while these are still needed.
     */
    if (wanted->previous_outputs.items)
        wanted->previous_outputs.items =
            pool_copy(request->scratch, wanted->previous_outputs.items,
                      wanted->previous_outputs.count * sizeof(scl_register_part));
    if (!request->scratch->ran_out)
        adapt(work, index);
}

/* A geometry shader's inputs may have moved, to fit the device. */
static void follow_moved_inputs(job *work, uint32_t index)
{
    const program_request *request = work->request;
    const shader_interface *described = interface_at(work, index);
    if (!described || !described->exchanged_inputs)
        return;
    uint32_t before = stage_before(request, index);
    if (before != index && can_adapt(&request->stages[before])) {
        work->adaptations[before].exchanged_outputs = described->exchanged_inputs;
        adapt(work, before);
        return;
    }
    const char *pairs = describe_exchange(request->scratch, described->exchanged_inputs);
    suspect about = suspect_at(work, index);
    if (pairs)
        findings_add(&about, SCL_SEVERITY_WARNING, DIAG_INPUTS_MOVED, 0,
                     "to fit the device, the input locations %s are exchanged; the stage before is "
                     "SPIR-V or is created apart, so it must write to the new ones itself",
                     pairs);
}

static void adapt_all(job *work)
{
    for (uint32_t i = 0; i < work->request->stage_count; i++)
        adapt_inputs(work, i);
    for (uint32_t i = 0; i < work->request->stage_count; i++)
        follow_moved_inputs(work, i);
}

/* ---- Results -------------------------------------------------------------------------------- */

static void take_result(job *work, uint32_t index)
{
    translation *made = &work->outcome.stages[index];
    suspect about = suspect_at(work, index);
    const scl_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = scl_result_diagnostic(made->result, i)); i++)
        if (diagnostic->severity == SCL_SEVERITY_ERROR || !work->request->stages[index].warned)
            findings_take(&about, diagnostic);
    if (scl_result_status(made->result) != SCL_STATUS_SUCCESS)
        return;
    made->spirv = scl_result_spirv(made->result, &made->size);
    made->size *= sizeof(uint32_t);
    if (!made->spirv)
        FOUND_ERROR(&about, DIAG_BAD_OPTIONS, 0,
                    "the setting 'options' asks for something other than SPIR-V");
    interface_at(work, index);
}

static bool check_stage(job *work, uint32_t index)
{
    const translation *made = &work->outcome.stages[index];
    scl_stage wanted = work->request->stages[index].stage;
    scl_stage own = made->interface ? made->interface->stage : SCL_STAGE_UNKNOWN;
    if (made->result)
        own = scl_result_stage(made->result);
    if (own == SCL_STAGE_UNKNOWN || own == wanted)
        return true;
    suspect about = suspect_at(work, index);
    FOUND_ERROR(&about, DIAG_WRONG_STAGE, 0,
                "this is a %s shader, but it is given for the %s stage", scl_stage_name(own),
                scl_stage_name(wanted));
    return false;
}

static void check_against_pipeline(job *work, uint32_t index)
{
    const program_context *context = &work->request->context;
    const stage_request *stage = &work->request->stages[index];
    const translation *made = &work->outcome.stages[index];
    suspect about = suspect_at(work, index);
    if (context->partial && is_linkable(stage) && calls_for_link(made)) {
        finding *added = findings_add(
            &about, SCL_SEVERITY_WARNING, DIAG_CANNOT_LINK, 0,
            "its automatic bindings or locations cannot be matched with stages that are created "
            "apart from it; give them with layout(), or create the stages together");
        if (added)
            added->is_said_once = true;
    }
    if (stage->mapping)
        bindings_check_mapping(&about, made->interface, stage->mapping);
    else if (context->layout)
        bindings_check_layout(&about, made->interface, context->layout);
}

/* ---- The whole ------------------------------------------------------------------------------ */

/* False if there is no use in going on. */
static bool begin(job *work, const program_request *request)
{
    *work = (job){request,
                  {.stages = POOL_NEW(request->scratch, translation, request->stage_count),
                   .found = {.memory = request->scratch}},
                  POOL_NEW(request->scratch, adaptation, request->stage_count)};
    if (!work->outcome.stages || !work->adaptations)
        return false;
    work->outcome.stage_count = request->stage_count;
    for (uint32_t i = 0; i < request->stage_count; i++) {
        work->outcome.stages[i] = request->stages[i].earlier;
        work->outcome.stages[i].result = NULL;
        if (!request->device->options_fault || !needs_compiling(request, &request->stages[i]))
            continue;
        suspect about = suspect_at(work, i);
        FOUND_ERROR(&about, DIAG_BAD_OPTIONS, 0, "in the setting 'options': %s",
                    request->device->options_fault);
    }
    return !work->outcome.found.first;
}

static program_outcome end(job *work)
{
    work->outcome.result = findings_result(&work->outcome.found);
    return work->outcome;
}

program_outcome program_translate(const program_request *request)
{
    job work;
    if (!begin(&work, request))
        return end(&work);
    compile_all(&work);
    if (request->scratch->ran_out)
        return end(&work);
    /* What a link says of a shader in the wrong place would only mislead. */
    bool are_in_place = true;
    for (uint32_t i = 0; i < request->stage_count; i++)
        are_in_place &= check_stage(&work, i);
    if (are_in_place)
        adapt_all(&work);
    if (request->scratch->ran_out)
        return end(&work);
    for (uint32_t i = 0; are_in_place && i < request->stage_count; i++)
        if (work.outcome.stages[i].result)
            take_result(&work, i);
    bool are_sound = findings_result(&work.outcome.found) == VK_SUCCESS;
    for (uint32_t i = 0; are_sound && i < request->stage_count; i++)
        if (work.outcome.stages[i].interface)
            check_against_pipeline(&work, i);
    return end(&work);
}

program_outcome program_translate_module(layer_device *device, pool *scratch, const shader *code)
{
    stage_request stage = {.stage = SCL_STAGE_UNKNOWN, .code = code};
    program_request request = {
        .device = device, .scratch = scratch, .stages = &stage, .stage_count = 1};
    job work;
    if (begin(&work, &request) && needs_compiling(&request, &stage)) {
        compile(&work, &(uint32_t){0}, 1, scl_link);
        if (!scratch->ran_out &&
            scl_result_status(work.outcome.stages->result) != SCL_STATUS_UNKNOWN_STAGE)
            take_result(&work, 0);
    }
    return end(&work);
}

void program_release(program_outcome *outcome)
{
    for (uint32_t i = 0; i < outcome->stage_count; i++)
        forget(&outcome->stages[i]);
}
