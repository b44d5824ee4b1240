/* The ids of the DXBC front end's diagnostics. */
#ifndef DXBC_DIAGNOSTICS_H
#define DXBC_DIAGNOSTICS_H

#include "base/diagnostics.h"

enum {
#define DIAGNOSTIC(name, number, summary) name = (number),
#include "dxbc/diagnostics.def"
#undef DIAGNOSTIC
};

#endif
