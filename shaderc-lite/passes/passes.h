/* The passes, each from IR to IR. api/pipeline.c gives their order. */
#ifndef PASSES_PASSES_H
#define PASSES_PASSES_H

#include "ir/module.h"

/* Writes a point size of 1 where the shader has none and the device wants one. */
void pass_give_point_size(ir_module *module);

/* Sets IR_LIVE on what the entry point needs, and IR_VARIABLE_USED. Later passes and the writer
 * skip the rest. With -O0 and no fit, all of a function that can be called is live. */
void pass_mark_live(ir_module *module);
/* The same, for a pass that has changed the code since. */
void pass_mark_live_again(ir_module *module);

/* Narrows local arrays, and lets them share storage. */
void pass_merge_arrays(ir_module *module);

/* These take the stages of one program in the order in which they run; one stage alone will do.
 * They choose what the shaders left open, and report where the stages disagree. */
void pass_assign_bindings(ir_module *const *stages, uint32_t count);
void pass_share_default_block(ir_module *const *stages, uint32_t count);
void pass_assign_locations(ir_module *const *stages, uint32_t count);
/* Whether those would have anything to choose in a stage. */
bool pass_may_choose_bindings(ir_module *module);
bool pass_chooses_locations(const ir_module *module);

/* Reports each limit of the device that the shader passes. An unused input or output that the
 * device has no room for is left out instead. */
void pass_check_device_limits(ir_module *module);

/* Moves the resources, inputs and outputs to where the options' fit has them. */
void pass_fit(ir_module *module);

/* Applies --exchange-outputs, and moves a DXBC geometry shader's inputs below the device's limit.
 */
void pass_move_locations(ir_module *module);

#endif
