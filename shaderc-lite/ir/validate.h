/* Checks the IR's own rules. */
#ifndef IR_VALIDATE_H
#define IR_VALIDATE_H

#include "ir/module.h"

/* Ends the compile with DIAG_INTERNAL at the first fault. `after` names the pass that ran last. */
void ir_validate(ir_module *module, const char *after);

#endif
