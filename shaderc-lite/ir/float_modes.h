/* Direct3D's rules for denormals, infinities and NaN, as far as the device is known to have them.
 */
#ifndef IR_FLOAT_MODES_H
#define IR_FLOAT_MODES_H

#include "ir/module.h"

void ir_set_direct3d_float_modes(ir_module *module, bool has_doubles);
/* Walks all the code. */
bool ir_has_doubles(const ir_module *module);

#endif
