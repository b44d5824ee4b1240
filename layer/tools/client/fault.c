/* Fills in why a call of the client failed. */
#include "fault.h"

#include <stdarg.h>
#include <stdio.h>

bool client_fail(client_fault *fault, client_fault_kind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fault->kind = kind;
    vsnprintf(fault->text, sizeof fault->text, format, arguments);
    va_end(arguments);
    return false;
}

bool client_fail_for_memory(client_fault *fault)
{
    return client_fail(fault, CLIENT_FAILED, "memory ran out");
}
