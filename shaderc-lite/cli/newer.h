/* Assembly for a module that is newer than the installed SPIRV-Tools. */
#ifndef CLI_NEWER_H
#define CLI_NEWER_H

#include "tools.h"

/* Its bytes are NULL if even this fails. */
blob disassemble_newer(companion_function run, blob module);

#endif
