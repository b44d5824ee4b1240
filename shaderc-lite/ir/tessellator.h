/* The tessellator's spacing, winding and point mode, which SPIR-V allows in either of its stages.
 */
#ifndef IR_TESSELLATOR_H
#define IR_TESSELLATOR_H

#include "ir/module.h"

/* Leaves just these modes: SCL_FIT_EQUAL_SPACING and so on. Other stages stay as they are. */
void ir_set_tessellator(ir_module *module, uint32_t bits);

#endif
