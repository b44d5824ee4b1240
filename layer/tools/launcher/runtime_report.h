/* The part of --doctor that says what this install can do under each runtime. */
#ifndef LAUNCHER_RUNTIME_REPORT_H
#define LAUNCHER_RUNTIME_REPORT_H

#include "install.h"

void report_runtimes(const install *parts);

#endif
