/* DXVK: what it patches into a shader for one pipeline or one game. */
#include "parts.h"

#include <spirv/unified1/GLSL.std.450.h>

static bool has_function(const spirv_module *in, const char *name)
{
    for (uint32_t at = 0; (at = spirv_next_global(in, at));)
        if (spirv_opcode(in, at) == SpvOpName && strcmp(spirv_string(in, at, 2), name) == 0)
            return true;
    return false;
}

/* For a render target such as A8, the entry point calls the shader, and then moves the components
 * of its outputs. Version 2's entry point always calls the shader. Walks its stores, starting from
 * 0. */
static uint32_t next_late_store(const draft *work, uint32_t at)
{
    const spirv_module *in = &work->module;
    if (!at && (has_function(in, "ps_main") || has_function(in, "main_pre_swizzle")))
        at = spirv_follow(in, work->entry, 2);
    while (at && (at = spirv_next(in, at)) && spirv_opcode(in, at) != SpvOpFunctionEnd)
        if (spirv_opcode(in, at) == SpvOpStore)
            return at;
    return 0;
}

/* For Direct3D 11, whatever it stores that is not from the output itself is a zero. */
void dxvk_read_swizzles(draft *work)
{
    for (uint32_t at = 0; (at = next_late_store(work, at));) {
        varying_store store = dxvk_read_store(work, at);
        for (uint32_t i = 0; i < store.count; i++) {
            const scl_fit_varying *varying = &work->varyings[store.index];
            variable_part from = trace_value(&work->module, store.value, i);
            uint32_t location = varying->location + !!(varying->flags & SCL_FIT_SECOND_SOURCE);
            bool is_moved = from.variable == work->origins[store.index].id;
            work->origins[store.index].carries[store.first + i] =
                (scl_fit_slot){is_moved ? SCL_FIT_LOCATION : SCL_FIT_NOTHING, location,
                               varying->component + from.index};
        }
    }
}

bool dxvk_has_swizzle(const draft *work)
{
    for (uint32_t at = 0; (at = next_late_store(work, at));) {
        varying_store store = dxvk_read_store(work, at);
        for (uint32_t i = 0; i < store.count; i++) {
            variable_part from = trace_value(&work->module, store.value, i);
            if (from.variable == work->origins[store.index].id && from.index != store.first + i)
                return true;
        }
    }
    return false;
}

static bool is_clamp(const spirv_module *in, uint32_t at)
{
    return spirv_opcode(in, at) == SpvOpExtInst && spirv_operand(in, at, 4) == GLSLstd450NClamp;
}

/* Version 2 clamps each level, from the patch's registers, to a constant that a setting may have
 * lowered. It has the two levels of isolines the other way round. */
void dxvk_read_version_2_levels(draft *work)
{
    const spirv_module *in = &work->module;
    const signature patch = container_signature(source_of(work), SIGNATURE_PATCH);
    for (uint32_t at = 0; (at = spirv_next(in, at));) {
        varying_store store = dxvk_read_store(work, at);
        uint32_t clamp = spirv_facts(in, store.value)->definition;
        uint32_t limit = spirv_follow(in, clamp, 7);
        if (!store.count || work->varyings[store.index].role != SCL_FIT_OUTER_LEVEL ||
            !is_clamp(in, clamp) || spirv_opcode(in, limit) != SpvOpConstant)
            continue;
        work->fit->tessellation_limit =
            (scl_fit_value){.source = SCL_FIT_CONSTANT, .number = spirv_operand(in, limit, 3)};
        variable_part from = trace_value(in, spirv_operand(in, clamp, 5), 0);
        for (uint32_t i = 0; from.variable && i < patch.count; i++) {
            signature_element element = signature_at(&patch, i);
            scl_fit_slot level = signature_builtin(&patch, &element, 0);
            if (element.number == from.index && level.role == SCL_FIT_OUTER_LEVEL)
                work->origins[store.index].carries[store.first] = level;
        }
    }
}

static bool clamps_stored_depth(const spirv_module *in, uint32_t store)
{
    uint32_t builtin = 0;
    uint32_t clamp = spirv_follow(in, store, 2);
    uint32_t depth = spirv_operand(in, store, 1);
    return is_clamp(in, clamp) &&
           spirv_decoration(in, depth, SPIRV_WHOLE, SpvDecorationBuiltIn, &builtin) &&
           builtin == SpvBuiltInFragDepth &&
           trace_value(in, spirv_operand(in, clamp, 5), 0).variable == depth;
}

/* DXVK mends some games' shaders, and works round some devices. Ours would undo that. */
void dxvk_refuse_workarounds(draft *work)
{
    const spirv_module *in = &work->module;
    uint32_t barriers = 0;
    for (uint32_t at = 0; (at = spirv_next(in, at));) {
        SpvOp opcode = spirv_opcode(in, at);
        barriers += opcode == SpvOpControlBarrier;
        if (opcode == SpvOpStore && clamps_stored_depth(in, at))
            draft_refuse(work,
                         "DXVK clamps its depth, since the device cannot turn depth clipping off");
        if (opcode == SpvOpLoad && is_version_2(work) &&
            spirv_operand(in, at, 4) & SpvMemoryAccessVolatileMask)
            draft_refuse(work, "DXVK is set to make its shared memory volatile");
    }
    byte_span source = source_of(work);
    if (work->fit->stage == SCL_STAGE_COMPUTE && source.size &&
        barriers > container_count_barriers(source))
        draft_refuse(work, "DXVK is set to add barriers to it, or to clear its shared memory");
}
