/* Reporting faults. Each part of the compiler lists its ids in a table named *diagnostics.def. */
#ifndef BASE_DIAGNOSTICS_H
#define BASE_DIAGNOSTICS_H

#include "base/context.h"

typedef uint32_t diagnostic_id;

enum {
#define DIAGNOSTIC(name, number, summary) name = (number),
#include "base/diagnostics.def"
#undef DIAGNOSTIC
};

/* A message is one sentence with no capital or full stop. Text from the shader may go into it as it
 * is. The error after LIMIT_MESSAGES others ends the compile. */
COLD void diag_error(context *ctx, diagnostic_id id, source_location location, const char *format,
                     ...) PRINTF_LIKE(4, 5);
COLD void diag_warning(context *ctx, diagnostic_id id, source_location location, const char *format,
                       ...) PRINTF_LIKE(4, 5);
COLD void diag_report(context *ctx, scl_severity severity, diagnostic_id id,
                      source_location location, const char *format, va_list arguments)
    PRINTF_LIKE(5, 0);

/* Adds a note to the last diagnostic. With no location it is one bare line. */
COLD void diag_note(context *ctx, source_location location, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* The same, for a place in another shader. */
COLD void diag_note_elsewhere(context *ctx, context *other, source_location location,
                              const char *note);

/* These end the compile. */
_Noreturn void diag_fatal(context *ctx, diagnostic_id id, source_location location,
                          const char *format, ...) PRINTF_LIKE(4, 5);
/* "too many WHAT (the limit is LIMIT)" */
_Noreturn void diag_limit(context *ctx, source_location location, const char *what, uint32_t limit);
_Noreturn void diag_stop(context *ctx);

#endif
