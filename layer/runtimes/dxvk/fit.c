/* DXVK: the fit to one of its modules, put together from the parts. */
#include "parts.h"

enum {
    ALL_LOCATIONS = -1
};

/* A mod may pass more between two stages than the game does. It cannot have more vertex attributes
 * or render targets, which DXVK trims to the game's shader, nor disturb what is packed. */
static void open_locations(draft *work)
{
    scl_fit *fit = work->fit;
    uint32_t taken[2] = {0};
    for (uint32_t i = 0; i < fit->varying_count; i++) {
        const scl_fit_slot *first = work->origins[i].carries;
        if (first->role == SCL_FIT_LOCATION && first->location < SIGNATURE_REGISTERS)
            taken[work->varyings[i].flags & SCL_FIT_OUTPUT] |= 1U << first->location;
    }
    fit->open_inputs = fit->stage == SCL_STAGE_VERTEX            ? taken[0]
                       : fit->stage == SCL_STAGE_TESS_EVALUATION ? 0
                                                                 : (uint32_t)ALL_LOCATIONS;
    fit->open_outputs =
        fit->stage == SCL_STAGE_FRAGMENT ? taken[1]
        : fit->stage == SCL_STAGE_TESS_CONTROL || work->request->origin->has_stream_output
            ? 0
            : (uint32_t)ALL_LOCATIONS;
}

/* DXVK leaves out an input that nothing writes, just as it does one that nothing reads. */
static void close_unsupplied_inputs(draft *work, const uint8_t *supplied)
{
    for (uint32_t location = 0; location < RUNTIME_LOCATIONS; location++) {
        uint32_t left = supplied[location];
        for (uint32_t i = 0; i < work->fit->varying_count; i++) {
            const scl_fit_varying *each = &work->varyings[i];
            if (!(each->flags & SCL_FIT_OUTPUT) && each->role == SCL_FIT_LOCATION &&
                each->location == location)
                left &= ~(((1U << each->component_count) - 1) << each->component);
        }
        if (!left)
            work->fit->open_inputs &= ~(1U << location);
    }
}

/* When it links stages, DXVK makes an input that nothing writes a private variable, set to zero. */
static void add_dropped_inputs(draft *work)
{
    const spirv_module *in = &work->module;
    for (uint32_t at = 0; (at = spirv_next_global_variable(in, at));)
        if (spirv_length(in, at) == 5 && spirv_operand(in, at, 3) == SpvStorageClassPrivate)
            draft_add_value(work, (scl_fit_value){.name = spirv_name(in, spirv_operand(in, at, 2)),
                                                  .source = SCL_FIT_ABSENT});
}

static void fit_direct3d_9(draft *work)
{
    draft_by_name(work);
    add_dropped_inputs(work);
    /* An override may or may not have been made from a module that already has the swizzle. */
    if (work->fit->stage == SCL_STAGE_FRAGMENT && dxvk_has_swizzle(work))
        draft_refuse(work,
                     "its render target's format makes DXVK move the components of its output");
}

void dxvk_fit(draft *work)
{
    scl_stage stage = work->fit->stage;
    if (!work->request->origin->has_dxbc) {
        fit_direct3d_9(work);
        return;
    }
    work->fit->same_source = work->request->compiles_source;
    dxvk_read_resources(work);
    if (work->fit->resource_count && container_has_ranges(source_of(work)))
        draft_refuse(work, "it is of shader model 5.1, whose ranges DXVK takes for registers");
    dxvk_read_constants_and_modes(work);
    dxvk_refuse_workarounds(work);
    if ((stage == SCL_STAGE_TESS_CONTROL || stage == SCL_STAGE_TESS_EVALUATION) &&
        !dxvk_require_source(work, "a tessellation shader's inputs and outputs"))
        return;
    if (dxvk_has_packed_patch(work))
        draft_refuse(work,
                     "its control points and patch constants have more than 32 registers together");
    open_locations(work);
    if (work->request->supplied)
        close_unsupplied_inputs(work, work->request->supplied);
    if (is_version_2(work))
        dxvk_read_version_2_varyings(work);
    else
        dxvk_read_version_3_varyings(work);
    if (stage == SCL_STAGE_FRAGMENT)
        dxvk_read_swizzles(work);
    if (stage == SCL_STAGE_TESS_CONTROL && is_version_2(work))
        dxvk_read_version_2_levels(work);
}
