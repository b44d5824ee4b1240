/* The checker's state, which only its own files see. */
#ifndef GLSL_CHECK_STATE_H
#define GLSL_CHECK_STATE_H

#include "glsl/check/check.h"
#include "glsl/lower/lower.h"

enum {
    STATE_STRUCT_COUNT = VARIABLE_STATE_FLOAT - VARIABLE_STATE_DEPTH_RANGE
};

typedef struct definition {
    symbol *variable;
    const expression *value;
    uint32_t next; /* of the same variable, plus one */
} definition;

typedef struct hidden_precision {
    uint32_t type_id;
    uint32_t before;
    uint32_t scope;
} hidden_precision;

/* How far the body of a function has got. */
typedef struct body_state {
    function *function; /* NULL outside any */
    switch_state *innermost_switch;
    uint32_t loop_depth;
    uint32_t branch_depth;
    uint32_t discard_count; /* with the calls that may lead to one */
    uint32_t earlier_errors;
    uint32_t size;
    bool has_returned;
} body_state;

struct checker {
    glsl_unit *unit;
    context *ctx; /* these three are the unit's */
    arena *memory;
    ir_module *module;
    checked_shader shader;
    body_state body;

    /* Expressions */
    lowering *folder;
    expression error;
    expression
        *retired; /* two lists, linked by `left`: what folding has let go of, and what is free */
    expression *spare;
    VECTOR(candidate) candidates;
    VECTOR(definition) definitions; /* only if the shader has `precise` */
    uint32_t compared_components;

    /* Names */
    symbol **symbols; /* the innermost for each name */
    VECTOR(symbol *) scoped;
    uint32_t symbol_count;
    uint32_t scope;
    map default_precisions; /* TRAIT_ bits, by the id of a type */
    VECTOR(hidden_precision) hidden_precisions;
    uint32_t float_precision_scope; /* that of the outermost default, plus one; or 0 */

    /* What later declarations are checked against */
    VECTOR(symbol *) unsized_arrayed;
    VECTOR(function *) functions;
    call_site *global_calls;
    map declared; /* what may be declared only once; see claim() */
    map counter_offsets;
    map case_labels;
    uint32_t switch_count;
    qualifiers *block_defaults[3]; /* for uniform, buffer and shared blocks; or NULL */
    ir_value specialized_sizes[3]; /* of the workgroup */
    uint32_t hidden_blocks;        /* the built-in blocks that were redeclared */
    bool uses_interlock;
    const glsl_type *state_structs[STATE_STRUCT_COUNT];
    symbol *transform_factors[2]; /* of ftransform() */
    symbol **earlier_objects;     /* their globals, by name; NULL in the first object */
    uint32_t earlier_globals;     /* how many of the shader's globals they declared */
};

static inline bool is_directly_in_switch(const checker *c)
{
    return c->body.innermost_switch != NULL && c->body.innermost_switch->scope == c->scope;
}

#endif
