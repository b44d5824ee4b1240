/* Turning the launcher's flags into the variables that do what they ask. */
#ifndef LAUNCHER_APPLY_H
#define LAUNCHER_APPLY_H

#include "request.h"

/* Says why and returns false on failure. */
bool request_apply(request *asked);

#endif
