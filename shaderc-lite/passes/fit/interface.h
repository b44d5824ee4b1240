/* The inputs and outputs of a shader that is being fitted: its own, and those that it is to have.
 * Both are seen as 32-bit numbers, which meet by their scl_fit_slot. */
#ifndef PASSES_FIT_INTERFACE_H
#define PASSES_FIT_INTERFACE_H

#include "passes/fit/fitter.h"

/* ---- slots.c -------------------------------------------------------------------------------- */

/* A part of one of the shader's own variables. */
typedef struct own_part {
    const ir_variable *variable;
    ir_type type;
    scl_fit_slot first; /* of its numbers */
    uint32_t stream;
    uint32_t decorations; /* all that are present on the way to it */
    bool lacks_vertex;    /* it is still the array of all vertices */
    ir_value vertex;
} own_part;

bool passes_between_stages(const ir_module *module, const ir_variable *variable);
own_part whole_variable(const ir_module *module, const ir_variable *variable);
own_part inner_part(ir_module *module, own_part outer, uint32_t index);
/* Follows a pointer as far as its indices are known, and stores how many are left. */
own_part follow_pointer(ir_module *module, ir_value pointer, uint32_t *left);
ir_builtin builtin_of_role(scl_fit_role role);

static inline bool is_leaf(const own_part *part)
{
    return ir_is_scalar_or_vector(part->type);
}

/* ---- interface.c ---------------------------------------------------------------------------- */

typedef struct target {
    scl_fit_varying shape;
    ir_variable *variable;
} target;

/* One number of a target. */
typedef struct carrier {
    uint32_t target;
    uint32_t element;
    uint32_t component;
    uint32_t next; /* that carries the same, plus one */
} carrier;

typedef struct interface {
    fitter *f;
    VECTOR(target) targets;
    VECTOR(carrier) carriers;
    map first_carriers; /* by key: an index plus one */
    map needed;         /* by key: whether an input is read, or an output written */
} interface;

/* Of one component of a leaf. */
uint64_t key_of(const own_part *leaf, uint32_t component);
/* Each gives NULL at the end. */
const carrier *first_carrier(const interface *io, const own_part *leaf, uint32_t component);
const carrier *next_carrier(const interface *io, const carrier *previous);
/* Makes the fit's variables, and those that the shader needs beyond them. */
void make_targets(interface *io);

#endif
