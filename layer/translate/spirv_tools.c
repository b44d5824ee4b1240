/* Runs a job of the SPIRV-Tools companion, and says once if that cannot be done. */
#include "spirv_tools.h"

tool_outcome spirv_tools_run(const reporter *to, companion_job job, const void *input, size_t size,
                             companion_output *output)
{
    *output = (companion_output){0};
    companion_function run = companion_open();
    if (!run) {
        reporter once = reporter_once(to, DIAG_NO_COMPANION);
        char reason[512];
        companion_why_not(reason, sizeof reason);
        report_fault(&once, SCL_SEVERITY_WARNING, DIAG_NO_COMPANION, "liveshader",
                     "SPIR-V is not validated, disassembled or assembled, because %s", reason);
        return TOOL_UNAVAILABLE;
    }
    if (run(job, input, size, output))
        return TOOL_DONE;
    if (output->too_new) {
        reporter once = reporter_once(to, DIAG_NOT_CHECKED);
        report_fault(
            &once, SCL_SEVERITY_WARNING, DIAG_NOT_CHECKED, "liveshader",
            "some SPIR-V is newer than the SPIRV-Tools in libliveshader-spirv-tools.so, so it is "
            "not checked, and has no assembly in the dump");
        return TOOL_UNAVAILABLE;
    }
    return output->bytes ? TOOL_REFUSED : TOOL_UNAVAILABLE;
}
