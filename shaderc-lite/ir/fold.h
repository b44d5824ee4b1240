/* The constant folder. Where SPIR-V leaves a result undefined it gives some fixed value. */
#ifndef IR_FOLD_H
#define IR_FOLD_H

#include "ir/constants.h"

/* An operation whose value operands are all constants. */
typedef struct ir_fold {
    ir_module *module;
    ir_op op;
    ir_type type;
    const uint32_t *operands;
    uint32_t count;
} ir_fold;

/* Each returns IR_NONE for an operation that it does not know. The first tries them all. */
ir_value ir_fold_operation(const ir_fold *fold);
ir_value ir_fold_integers(const ir_fold *fold);
ir_value ir_fold_floats(const ir_fold *fold);
ir_value ir_fold_geometry(const ir_fold *fold);
ir_value ir_fold_packing(const ir_fold *fold);

/* To the nearest float of that many bits. */
double ir_round_real(double value, uint32_t width);

enum {
    IR_MOST_REALS = 16
};

/* These move the floats of a scalar, vector or matrix, column by column, and flush denormals if the
 * module does. The first returns how many there are. */
uint32_t ir_read_reals(const ir_module *module, ir_value value, double *reals);
ir_value ir_make_reals(ir_module *module, ir_type type, const double *reals);

#endif
