/* What a translation or a check found, for its caller to report, compare or drop. */
#ifndef LAYER_TRANSLATE_FINDINGS_H
#define LAYER_TRANSLATE_FINDINGS_H

#include "state/report.h"

typedef struct finding {
    struct finding *next;
    uint32_t stage;   /* its index in the program */
    uint64_t subject; /* tells two findings of one id apart, in a way that suits any shader */
    bool is_said_once;
    scl_diagnostic said;
} finding;

/* If memory runs out a finding is lost, and the pool says so. */
typedef struct findings {
    pool *memory;
    finding *first;
    finding *last;
} findings;

/* Where a check's findings go, and what they are about. */
typedef struct suspect {
    findings *found;
    uint32_t stage;
    const char *name; /* of the shader or its file */
} suspect;

/* The compiler's result must outlive the list. */
void findings_take(const suspect *about, const scl_diagnostic *diagnostic);
/* Returns the finding, or NULL. */
finding *findings_add(const suspect *about, scl_severity severity, layer_diagnostic number,
                      uint64_t subject, const char *format, ...)
    __attribute__((format(printf, 5, 6)));

#define FOUND_ERROR(about, number, subject, ...) \
    ((void)findings_add(about, SCL_SEVERITY_ERROR, number, subject, __VA_ARGS__))

/* NULL if there is none. */
const finding *findings_first_error(const findings *list);
/* VK_SUCCESS, VK_ERROR_INVALID_SHADER_NV or VK_ERROR_OUT_OF_HOST_MEMORY. */
VkResult findings_result(const findings *list);
/* Drops each finding that `excuses` has too. */
void findings_excuse(findings *list, const findings *excuses);
void findings_report(const findings *list, const reporter *to);

#endif
