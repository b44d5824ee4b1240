/* Hands a module to the file of the runtime that made it. */
#include "known.h"

const char *runtime_name(runtime_kind runtime)
{
    static const char names[][20] = {
        [RUNTIME_NONE] = "no known runtime",
        [RUNTIME_DXVK_2] = "DXVK 2",
        [RUNTIME_DXVK_3] = "DXVK 3",
        [RUNTIME_DXVK_DIRECT3D_9] = "DXVK's Direct3D 9",
        [RUNTIME_VKD3D_PROTON] = "vkd3d-proton",
    };
    return names[runtime];
}

/* The name comes from a game, and becomes part of a path. */
static bool is_plain(const char *name)
{
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.");
    return length && length < RUNTIME_NAME_BYTES && !name[length] && name[0] != '.';
}

bool runtime_identify(const uint32_t *words, size_t word_count, runtime_origin *origin)
{
    const spirv_module in = spirv_open(words, word_count * sizeof *words);
    runtime_origin found = {.stage = SCL_STAGE_UNKNOWN};
    const char *name = "";
    *origin = (runtime_origin){0};
    for (uint32_t at = 0; !*name && (at = spirv_next(&in, at));) {
        SpvOp opcode = spirv_opcode(&in, at);
        if (opcode == SpvOpEntryPoint)
            found.stage = spirv_entry_stage(&in, at);
        else if (opcode == SpvOpExecutionMode)
            found.has_stream_output |= spirv_operand(&in, at, 2) == SpvExecutionModeXfb;
        else if (opcode == SpvOpString)
            name = spirv_string(&in, at, 2);
        else if (opcode == SpvOpName || opcode == SpvOpDecorate || opcode == SpvOpFunction)
            break;
    }
    if (found.stage == SCL_STAGE_UNKNOWN || !is_plain(name) ||
        !(dxvk_identify(&in, name, &found) || vkd3d_proton_identify(name, &found)))
        return false;
    memcpy(found.name, name, strlen(name));
    *origin = found;
    return true;
}

fit_outcome runtime_fit(pool *memory, const fit_request *request)
{
    draft work;
    if (draft_begin(&work, memory, request)) {
        if (request->origin->runtime == RUNTIME_VKD3D_PROTON)
            draft_by_name(&work);
        else if (request->origin->runtime != RUNTIME_NONE)
            dxvk_fit(&work);
        else
            draft_refuse(&work, "no known runtime made its module");
    }
    return draft_finish(&work);
}
