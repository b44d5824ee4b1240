/* Tells of a translation that will be used: its findings, its line in the log, and its validity. */
#include "program.h"

#include "spirv_tools.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

void translation_validate(const layer_device *device, const reporter *to, const shader *code,
                          const translation *made)
{
    if (!device_setting(device, SETTING_VALIDATE) || !made->result || !made->spirv)
        return;
    companion_output fault;
    if (spirv_tools_run(to, COMPANION_VALIDATE_SCALAR, made->spirv, made->size, &fault) ==
        TOOL_REFUSED)
        report_fault(to, SCL_SEVERITY_WARNING, DIAG_INVALID_RESULT, code->name,
                     "SPIRV-Tools refuses the translation: %s", fault.bytes);
    free(fault.bytes);
}

void translation_log(const layer_device *device, uint64_t hash, const shader *code,
                     const translation *made)
{
    if (device_setting(device, SETTING_LOG) && made->result && made->spirv)
        fprintf(stderr,
                "liveshader: %016" PRIx64 " %s %s: %zu bytes to %zu bytes of SPIR-V in %" PRIu64
                " us\n",
                hash, language_name(code->language), scl_stage_name(made->interface->stage),
                code->size, made->size, (made->nanoseconds + 500) / 1000);
}

VkResult program_announce(const program_request *request, const program_outcome *outcome,
                          const reporter *to)
{
    if (outcome->result != VK_ERROR_OUT_OF_HOST_MEMORY)
        findings_report(&outcome->found, to);
    for (uint32_t i = 0; outcome->result == VK_SUCCESS && i < outcome->stage_count; i++) {
        const shader *code = request->stages[i].code;
        if (code) {
            translation_log(request->device, code->hash, code, &outcome->stages[i]);
            translation_validate(request->device, to, code, &outcome->stages[i]);
        }
    }
    return outcome->result;
}
