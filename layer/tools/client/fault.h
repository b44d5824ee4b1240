/* Fills in why a call of the client failed. */
#ifndef LAYER_TOOLS_CLIENT_FAULT_H
#define LAYER_TOOLS_CLIENT_FAULT_H

#include "client.h"

/* Each returns false. */
bool client_fail(client_fault *fault, client_fault_kind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool client_fail_for_memory(client_fault *fault);

#endif
