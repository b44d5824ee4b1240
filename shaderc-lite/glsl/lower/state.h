/* Lowering's state, and what its files share. */
#ifndef GLSL_LOWER_STATE_H
#define GLSL_LOWER_STATE_H

#include "glsl/builtins.h"
#include "glsl/lower/lower.h"

typedef struct function_copy function_copy;

struct lowering {
    glsl_unit *unit;
    context *ctx; /* these three are the unit's */
    arena *memory;
    ir_module *module;
    const checked_shader *shader;

    ir_builder builder;
    function *function;        /* whose body is being lowered, perhaps in the place of a call */
    uint32_t outer_depth;      /* of the functions that it is then inside */
    uint32_t repeated_size;    /* of the bodies that were lowered in more than one place */
    bool must_reach_back_edge; /* so no body that might discard or never end is lowered here */
    VECTOR(const expression *) spine;
    VECTOR(uint32_t) values;
    VECTOR(function_copy *) copies;
    uint32_t extra_copies;
    map tables; /* constants that are indexed at run time, by function and value */

    ir_layouts *layouts;
    ir_variable *default_block;
    ir_value position;      /* the output */
    ir_value has_discarded; /* a private variable, made when first needed */
    symbol *task_payload;
    map builtin_pointers; /* by storage and built-in */
    map counter_buffers;  /* by binding */
    map attachments;      /* by scalar and number */
    map first_at_binding; /* the resource that is used there, by set and binding */
    uint32_t leaf_count;
};

/* Without a derivative group, those of a compute shader are zero. */
static inline bool has_derivatives(const lowering *l)
{
    return in_stage(l->unit, IN_FRAGMENT) || has_layout(&l->shader->inputs, LAYOUT_DERIVATIVES);
}

static inline void set_relaxed(lowering *l, bool is_relaxed)
{
    l->builder.flags = (l->builder.flags & ~(uint32_t)IR_RELAXED) | (is_relaxed ? IR_RELAXED : 0);
}

static inline void decorate_precision(ir_decorations *decorations, bool is_relaxed)
{
    if (is_relaxed)
        ir_mark(decorations, IR_RELAXED_PRECISION);
}

/* ---- globals.c, resources.c, blocks.c, varyings.c -------------------------------------------- */

/* The variable that holds every element of one path to an opaque member, or of an array of blocks.
 */
struct opaque_leaf {
    ir_value pointer;
    bool is_array;
    uint32_t first; /* of a counter: its element in the buffer */
};

static inline bool has_leaves(const symbol *variable)
{
    return (variable->type->holds & HOLDS_OPAQUE) ||
           ((variable->type->holds & HOLDS_BLOCK) && variable->storage >= STORAGE_UNIFORM &&
            variable->storage <= STORAGE_SHARED);
}

/* Makes the leaves of a uniform, an array of blocks or a ray query. */
void flatten_variable(lowering *l, symbol *variable);
/* An unsized array takes the length that its constant indices ask for. */
const glsl_type *sized_by_use(lowering *l, const glsl_type *type, uint32_t used_length);
/* The arrays of `type`, around `element`. */
ir_type wrap_in_arrays(lowering *l, const glsl_type *type, ir_type element);
/* Without a layout. The members' decorations, but for precision, are left to the caller. */
ir_type plain_block_type(lowering *l, const glsl_type *record, bool is_block);
/* Gives the IR's struct `type` the record's members, laid out. Returns its size. */
uint32_t define_laid_out(lowering *l, ir_type type, const glsl_type *record,
                         const qualifiers *given);
/* If the shader has loose uniforms. */
void add_default_block(lowering *l);
void add_counter(lowering *l, symbol *variable);
/* `flags` are a declaration's qualifiers. */
void decorate_memory(ir_decorations *decorations, uint32_t flags);
ir_variable *add_variable(lowering *l, symbol *variable, ir_storage storage, ir_type type);

void lower_varyings(lowering *l);
/* The one variable for a built-in input, whatever names it has. */
ir_value builtin_input(lowering *l, ir_builtin builtin, ir_type type, const char *name);

/* ---- fetch.c -------------------------------------------------------------------------------- */

void fetch_render_targets(lowering *l);

/* ---- conventions.c -------------------------------------------------------------------------- */

/* ARB_shader_ballot has one uint64_t where SPIR-V has four words. */
ir_value low_ballot(lowering *l, ir_value ballot);
/* The value of a built-in that is worked out from the IR's own. */
ir_value derived_builtin(lowering *l, const symbol *variable);
/* Puts gl_Position in Vulkan's terms. Returns what it was, or IR_NONE if nothing was done. */
ir_value adjust_position(lowering *l);
/* Puts the depth of a position that an earlier stage wrote back in OpenGL's range. */
ir_value restore_depth(lowering *l, ir_value position);
/* Negates the y of an offset, if window y runs upwards. */
ir_value flip_window_y(lowering *l, ir_value offset);

/* ---- places.c ------------------------------------------------------------------------------- */

/* Where a value is: in memory, or at hand. Its opaque parts are elsewhere, in `leaves`. */
typedef struct place {
    ir_value pointer;
    ir_value value;
    const glsl_type *type; /* before any swizzle */
    const opaque_leaf *leaves;
    ir_value element; /* within each leaf, in units of this type; IR_NONE for 0 */
    uint8_t swizzle[4];
    uint8_t swizzle_count;
    uint8_t memory; /* MEMORY_QUALIFIERS */
    bool is_non_uniform;
} place;

void lower_place(lowering *l, const expression *source, place *result);
ir_value load_place(lowering *l, const place *source);
void store_place(lowering *l, const place *target, ir_value value);
ir_value place_pointer(lowering *l, const place *source);
/* The scope that an access must be made available or visible in, or IR_NONE. */
ir_value access_scope(lowering *l, const place *source);
/* To what the expression names, which must be in memory, or be opaque; and at most one component.
 */
ir_value lower_pointer(lowering *l, const expression *source);
/* The scope for a coherent access under Vulkan's memory model, or IR_NONE if it needs none. */
ir_value coherent_scope(lowering *l, uint32_t memory);

/* ---- expressions.c, operators.c, constructors.c --------------------------------------------- */

ir_value lower_expression(lowering *l, const expression *source);
ir_value lower_precisely_if(lowering *l, bool is_precise, const expression *source);
/* The value after two branches meet, either of which may never be taken. */
ir_value join_branches(lowering *l, ir_value first, ir_block first_source, ir_value second,
                       ir_block second_source);
/* Pushes the values of the arguments on `l->values`, and returns where they start. */
uint32_t lower_arguments(lowering *l, const expression *source, uint32_t first_argument);
/* The variant of an operation, given for floats or signed integers, that suits the scalar. */
ir_op variant_for(ir_op op, ir_type scalar);
/* The one for floats, if there is one; see variant_for. */
ir_op binary_op(token_kind operation);
ir_value apply_operator(lowering *l, token_kind operation, const glsl_type *result,
                        const glsl_type *left_type, ir_value left, const glsl_type *right_type,
                        ir_value right);
ir_value apply_unary(lowering *l, token_kind operation, const glsl_type *type, ir_value operand);
/* Either operand may be a scalar, and `right` is IR_NONE for an operation on one. */
ir_value apply_to_columns(lowering *l, ir_op op, const glsl_type *type, ir_value left,
                          ir_value right);
/* Between numeric types of one shape. */
ir_value convert_value(lowering *l, const glsl_type *type, ir_value value);
ir_value lower_constructor(lowering *l, const expression *source);

/* ---- builtin_calls.c, bits.c, textures.c --------------------------------------------------- */

ir_value lower_builtin_call(lowering *l, const expression *source);
ir_value lower_texture_call(lowering *l, const expression *source);
/* An operation on bits, for integers of 8, 16 or 64 bits. */
ir_value sized_bits(lowering *l, ir_op op, ir_type type, const ir_value *values);
/* `scopes` is the call's scope and semantics, or NULL for the defaults. */
ir_value emit_atomic(lowering *l, ir_op op, ir_value pointer, ir_value value, ir_value comparator,
                     const ir_value *scopes);

/* ---- cooperative.c, intrinsics.c ------------------------------------------------------------ */

/* `op` is the operation on floats. `right` is IR_NONE for a negation, and either may be a scalar.
 */
ir_value apply_to_cooperative(lowering *l, ir_op op, const glsl_type *type, ir_value left,
                              ir_value right);
/* From a scalar, or from a matrix of another kind of number. */
ir_value construct_cooperative_matrix(lowering *l, const glsl_type *type, const glsl_type *given,
                                      ir_value value);
ir_value lower_cooperative_call(lowering *l, const expression *source);

ir_value lower_intrinsic(lowering *l, const expression *source);
/* Writes what spirv_decorate says of it, and of its members. */
void annotate_variable(lowering *l, const symbol *variable);

/* ---- statements.c, functions.c -------------------------------------------------------------- */

void lower_statement(lowering *l, const statement *source);
/* Takes a return statement. */
ir_value lower_returned_value(lowering *l, const statement *source);
void lower_statements(lowering *l, const statement *first);
/* Gives a local or a parameter its first value, or none. */
void bind_local(lowering *l, symbol *variable, ir_value value);
ir_value lower_call(lowering *l, const expression *source);
void lower_return(lowering *l, ir_value value);
void lower_functions(lowering *l);

/* ---- inlining.c ----------------------------------------------------------------------------- */

bool choose_to_inline(lowering *l, function *callee);
/* Takes a function that was chosen, with its parameters bound, and gives its result. */
ir_value lower_in_place(lowering *l, function *callee);

#endif
