/* What a translation or a check found, for its caller to report, compare or drop. */
#include "findings.h"

static finding *append(const suspect *about, scl_diagnostic said, uint64_t subject)
{
    findings *list = about->found;
    finding *added = POOL_NEW(list->memory, finding, 1);
    if (!added)
        return NULL;
    *added = (finding){.stage = about->stage, .subject = subject, .said = said};
    *(list->last ? &list->last->next : &list->first) = added;
    return list->last = added;
}

void findings_take(const suspect *about, const scl_diagnostic *diagnostic)
{
    append(about, *diagnostic, 0);
}

finding *findings_add(const suspect *about, scl_severity severity, layer_diagnostic number,
                      uint64_t subject, const char *format, ...)
{
    fault_text fault;
    va_list arguments;
    va_start(arguments, format);
    fault_describe(&fault, severity, number, about->name, format, arguments);
    va_end(arguments);
    pool *memory = about->found->memory;
    scl_diagnostic said = {.severity = severity,
                           .number = number,
                           .name = about->name,
                           .message = pool_copy_string(memory, fault.sentence),
                           .text = pool_copy_string(memory, fault.whole)};
    return said.message && said.text ? append(about, said, subject) : NULL;
}

const finding *findings_first_error(const findings *list)
{
    const finding *each = list->first;
    while (each && each->said.severity != SCL_SEVERITY_ERROR)
        each = each->next;
    return each;
}

VkResult findings_result(const findings *list)
{
    if (list->memory->ran_out)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    return findings_first_error(list) ? VK_ERROR_INVALID_SHADER_NV : VK_SUCCESS;
}

static bool has_like(const findings *list, const finding *wanted)
{
    for (const finding *each = list->first; each; each = each->next)
        if (each->stage == wanted->stage && each->said.number == wanted->said.number &&
            each->subject == wanted->subject)
            return true;
    return false;
}

void findings_excuse(findings *list, const findings *excuses)
{
    list->last = NULL;
    for (finding **link = &list->first; *link;) {
        if (has_like(excuses, *link)) {
            *link = (*link)->next;
        } else {
            list->last = *link;
            link = &(*link)->next;
        }
    }
}

void findings_report(const findings *list, const reporter *to)
{
    for (const finding *each = list->first; each; each = each->next) {
        reporter once = reporter_once(to, each->is_said_once ? each->said.number : to->once);
        report_diagnostic(&once, &each->said);
    }
}
