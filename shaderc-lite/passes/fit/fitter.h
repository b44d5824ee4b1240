/* What the parts of the fitting pass share. A variable that must change is retired: its uses are
 * rebuilt on new variables, and it is an error if any is left at the end. */
#ifndef PASSES_FIT_FITTER_H
#define PASSES_FIT_FITTER_H

#include "base/diagnostics.h"
#include "ir/builder.h"
#include "ir/resources.h"

enum {
#define DIAGNOSTIC(name, number, summary) name = (number),
#include "passes/fit/diagnostics.def"
#undef DIAGNOSTIC
};

typedef struct retirement {
    const ir_variable *variable;
    diagnostic_id id;
    const char *fault; /* what to say if it is still used */
} retirement;

typedef struct fitter {
    ir_module *module;
    const scl_fit *fit;
    ir_builder *b;
    uint32_t own_variable_count;   /* those after them are the fit's */
    VECTOR(ir_value) replacements; /* during a walk, by value */
    VECTOR(retirement) retired;
    ir_value push_block;
    map push_members; /* by offset: the member's index plus one */
} fitter;

/* ---- fit.c ---------------------------------------------------------------------------------- */

/* Calls `visit` for each instruction but labels and phis, to build what goes before it; and for a
 * function's first label, to build what goes after. Afterwards only live code is left. */
typedef void (*fit_visitor)(void *state, ir_value value);
void fit_walk(fitter *f, fit_visitor visit, void *state);
/* Removes the instruction. `result` is IR_NONE if it has none. */
void fit_replace(fitter *f, ir_value value, ir_value result);
void fit_retire(fitter *f, ir_variable *variable, diagnostic_id id, const char *fault);

/* The global variable that a value points into, or NULL. */
ir_variable *fit_variable_under(const ir_module *module, ir_value pointer);
/* The indices that lead from there to the pointer, copied out of the module's pool. */
const ir_value *fit_indices(ir_module *module, ir_value pointer, uint32_t *count);
/* The same part of another variable. */
ir_value fit_rebase(fitter *f, ir_value pointer, ir_value root);
ir_value fit_with_number(fitter *f, ir_op op, ir_value value, uint32_t number);
/* "t3" or "'albedo'" */
const char *fit_label(const fitter *f, const ir_variable *variable);
const char *fit_name_of(const ir_module *module, const ir_variable *variable);
/* Decompilers change and add what is no letter or digit, so only those count. */
bool fit_names_match(const char *own, const char *other);

static inline ir_type fit_scalar(scl_type_kind kind)
{
    return kind == SCL_TYPE_FLOAT ? IR_F32 : kind == SCL_TYPE_INT ? IR_I32 : IR_U32;
}

/* ---- values.c ------------------------------------------------------------------------------- */

/* A block of one member, which may be an array. */
ir_type fit_block(fitter *f, const char *name, ir_type contents, uint32_t offset);
ir_value fit_load_pushed(fitter *f, uint32_t offset);
const scl_fit_value *fit_find_value(const scl_fit *fit, const char *name);
/* `type` is a boolean or a scalar of 32 bits. */
ir_value fit_load_value(fitter *f, const scl_fit_value *value, ir_type type);
void fit_specializations(fitter *f);
void fit_push_constants(fitter *f, ir_variable *variable);

/* ---- buffers.c ------------------------------------------------------------------------------ */

/* Each does an instruction's work on `root`, which holds the same data in another form, and leaves
 * alone what it cannot do. Class instances may have no root. */
void fit_block_to_texels(fitter *f, ir_value value, ir_value root);
void fit_block_to_classes(fitter *f, ir_value value, ir_value root);
void fit_texels_to_block(fitter *f, ir_value value, ir_value root);
void fit_texels_to_texels(fitter *f, ir_value value, ir_value root);
/* `function` is what fit_counting_function made. */
void fit_counter_to_address(fitter *f, ir_value value, ir_value function, uint32_t push_offset);
ir_value fit_counting_function(fitter *f);

/* ---- resources.c and varyings.c ------------------------------------------------------------- */

void fit_resources(fitter *f);
void fit_varyings(fitter *f);

#endif
