/* Checks each link from the install to a translated shader, and says how to mend a broken one. */
#ifndef LAUNCHER_DOCTOR_H
#define LAUNCHER_DOCTOR_H

#include "install.h"

/* Runs in the environment that a command would get. Returns whether all is well. */
bool doctor_run(const install *parts);

#endif
