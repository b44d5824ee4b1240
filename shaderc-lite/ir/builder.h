/* Builds functions. Every call here folds constants. Unless -O0 is given it also simplifies, reuses
 * an equal value that dominates, and forwards a stored value to the loads of a whole local. So a
 * result need not be a new instruction.
 *
 * Outside a function it evaluates constant expressions: the result is a constant, a specialised
 * value where SPIR-V can express one, or else a value that is neither and must not be used in a
 * function. Code that cannot be reached is treated in the same way, and so is dropped.
 *
 * Operands must fit their operation as SPIR-V requires; only ir/validate.c checks that. */
#ifndef IR_BUILDER_H
#define IR_BUILDER_H

#include "ir/constants.h"

typedef struct ir_construct_state ir_construct_state;

typedef struct ir_builder {
    ir_module *module;
    /* The front end sets these two at will. They go to each new instruction. */
    source_location location;
    uint32_t flags; /* IR_PRECISE and IR_RELAXED; dropped where they mean nothing */

    ir_value function;
    ir_block block; /* where instructions go; IR_NONE when nothing can reach here */
    ir_value label; /* of that block */
    ir_value last;
    ir_value last_local;
    bool optimize;

    uint32_t region;
    uint32_t loop_region; /* the first region of the innermost loop */
    VECTOR(ir_construct_state) constructs;
    VECTOR(uint32_t) cases;
} ir_builder;

/* No value that an earlier builder made is reused. */
void ir_builder_init(ir_builder *b, ir_module *module);

/* One function is built at a time. If its end can be reached, it returns there. */
void ir_begin_function(ir_builder *b, ir_value function);
void ir_end_function(ir_builder *b);

/* For a pass that walks a finished function. What it builds between the first two goes between two
 * neighbours. It calls the third at each label, since an earlier block may not dominate. */
void ir_begin_insertion(ir_builder *b, ir_value after);
void ir_end_insertion(ir_builder *b, ir_value before);
void ir_forget_values(ir_builder *b);

/* ---- Operations ----------------------------------------------------------------------------- */

/* `type` is IR_NONE for an operation with no result. One that ends a block makes what follows
 * unreachable. `operands` must not point into the module's pool. */
ir_value ir_emit(ir_builder *b, ir_op op, ir_type type, const uint32_t *operands, uint32_t count);

#define IR_EMIT(b, op, type, ...)                         \
    ir_emit(b, op, type, (const uint32_t[]){__VA_ARGS__}, \
            sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

/* The result has the type of the first operand, or booleans for a test, or one component for a
 * reduction such as IR_DOT. IR_DOT, IR_ANY and IR_ALL take scalars too. */
ir_value ir_unary(ir_builder *b, ir_op op, ir_value operand);
ir_value ir_binary(ir_builder *b, ir_op op, ir_value left, ir_value right);
ir_value ir_ternary(ir_builder *b, ir_op op, ir_value first, ir_value second, ir_value third);
/* Of scalars or vectors. A scalar condition serves a vector too. */
ir_value ir_select(ir_builder *b, ir_value condition, ir_value if_true, ir_value if_false);
ir_value ir_bitcast(ir_builder *b, ir_type type, ir_value value);
/* Converts the number between any scalars or vectors of one size, booleans too, as C would. */
ir_value ir_convert(ir_builder *b, ir_type type, ir_value value);
/* A scalar or vector constant of 8 or 16 bits, as a conversion from 32 that is not folded. A device
 * that can only store such numbers has no constants of them. Other values are returned as they are.
 */
ir_value ir_without_small_constant(ir_builder *b, ir_value value);
/* Marks an index, or a descriptor, as differing between invocations. The mark follows it through
 * ir_access, ir_load, IR_SAMPLED_IMAGE, IR_IMAGE and IR_TEXEL_POINTER. */
ir_value ir_non_uniform(ir_builder *b, ir_value value);

/* An instruction by its number, in the named set or with NULL in SPIR-V's own. It is taken to have
 * effects. `type` is IR_NONE for no result, and an operand may be an ir_literal. */
ir_value ir_raw(ir_builder *b, const char *set, uint32_t opcode, ir_type type,
                const ir_value *operands, uint32_t count);

/* ---- Composites ----------------------------------------------------------------------------- */

/* One component of a scalar or vector. */
typedef struct ir_component {
    ir_value value;
    uint32_t index;
} ir_component;

/* Where the component was computed, before it was moved between vectors. */
ir_component ir_trace(const ir_module *module, ir_component part);
/* A scalar or vector of 1 to 4 components of one type, made in the cheapest way. */
ir_value ir_gather(ir_builder *b, const ir_component *components, uint32_t count);
/* The same for components of one value, which is taken as it is. `indices` has two bits for each.
 */
ir_value ir_pick(ir_builder *b, ir_value value, uint32_t indices, uint32_t count);
/* IR_SHUFFLE, or IR_CONSTRUCT of a vector, just as it is given. Spare operands are zero. */
ir_value ir_compose(ir_builder *b, ir_op op, ir_type type, const uint32_t operands[IR_FEW_OPERANDS],
                    uint32_t count);
/* `value` may be a scalar. */
ir_value ir_swizzle(ir_builder *b, ir_value value, const uint8_t *indices, uint32_t count);
ir_value ir_splat(ir_builder *b, ir_value scalar, uint32_t count);
/* A vector may be made of smaller vectors too. */
ir_value ir_construct(ir_builder *b, ir_type type, const ir_value *parts, uint32_t count);
/* Part 0 of a scalar is itself. The index must be in range. */
ir_value ir_extract(ir_builder *b, ir_value composite, uint32_t index);
ir_value ir_insert(ir_builder *b, ir_value composite, uint32_t index, ir_value part);

/* ---- Memory --------------------------------------------------------------------------------- */

/* A pointer to a new variable of this function. A constant `initializer` applies on entry to the
 * function, and suits a table that is never written. IR_RELAXED is taken from the builder. A
 * local that is made inside a loop is undefined at the start of each round. */
ir_value ir_add_local(ir_builder *b, ir_type type, const char *name, ir_value initializer);
/* An index into a struct must be a constant. Chains of these become one. */
ir_value ir_access(ir_builder *b, ir_value pointer, const ir_value *indices, uint32_t count);
ir_value ir_access_one(ir_builder *b, ir_value pointer, ir_value index);
/* Loads from inputs, uniforms, push constants and descriptors are reused unless IR_VOLATILE is on
 * the variable. */
ir_value ir_load(ir_builder *b, ir_value pointer);
/* The same as an access and a load, for a uniform block that is an array of vectors of four
 * floats. */
ir_value ir_load_uniform_vector(ir_builder *b, ir_value variable, uint32_t index);
void ir_store(ir_builder *b, ir_value pointer, ir_value value);
/* The same pointer; but one into physical memory then starts from a load of a local. */
ir_value ir_through_variable(ir_builder *b, ir_value pointer);
/* A relaxed atomic at the scope that suits the pointer. `value` is IR_NONE for IR_ATOMIC_LOAD, and
 * `comparator` for all but IR_ATOMIC_COMPARE_EXCHANGE. */
ir_value ir_atomic(ir_builder *b, ir_op op, ir_value pointer, ir_value value, ir_value comparator);
/* A pointer argument must be a whole variable, local or parameter, or a descriptor in an array. */
ir_value ir_call(ir_builder *b, ir_value function, const ir_value *arguments, uint32_t count);

/* ---- Images --------------------------------------------------------------------------------- */

/* What does not apply is left zero. */
typedef struct ir_image_arguments {
    ir_value image; /* sampled for IR_SAMPLE and IR_GATHER; either kind for IR_FETCH */
    ir_value coordinate;
    ir_value reference; /* makes it a depth comparison */
    ir_value component; /* for IR_GATHER without a reference */
    ir_value texel;     /* for IR_IMAGE_WRITE */
    ir_value bias;
    ir_value lod;
    ir_value gradients[2];
    ir_value offset;  /* constant, except for a gather */
    ir_value offsets; /* a constant array of four, for a gather */
    ir_value sample;
    ir_value min_lod;
    ir_value coherent_scope; /* under Vulkan's memory model, for a coherent read or write */
    bool is_volatile;        /* only with a `coherent_scope` */
    bool projected;          /* never with `sparse` */
    bool sparse;             /* the result is then an ir_pair of an IR_I32 code and the texel */
} ir_image_arguments;

/* `op` is IR_SAMPLE, IR_FETCH, IR_GATHER, IR_IMAGE_READ or IR_IMAGE_WRITE; the arguments pick its
 * variant. The texel has four components of the image's type, or one for a compared sample. Where
 * there are no derivatives, a sample with no level or gradients takes level 0. */
ir_value ir_image_operation(ir_builder *b, ir_op op, const ir_image_arguments *arguments);
/* The image of a sampled image; a plain image is returned as it is. */
ir_value ir_image_of(ir_builder *b, ir_value image);
/* A sampled image may be used only in the block that made it, so one from before is made again. */
ir_value ir_sampled_image_here(ir_builder *b, ir_value image);

/* ---- Control flow --------------------------------------------------------------------------- */

/* To make phis, note `b->block` just before each call that leaves a block: it is the edge's source,
 * or IR_NONE when there is no such edge. ir_if with no ir_else, and ir_switch, also have edges from
 * the block that was current before them: to the end, and to each case (and to the end if there is
 * no default). */

void ir_if(ir_builder *b, ir_value condition, uint32_t hints);
void ir_else(ir_builder *b);
void ir_end_if(ir_builder *b);

/* The four are always called in this order. Phis go after ir_loop, with two edges: the block before
 * it, and the block that ir_end_loop returns. ir_continue leads to ir_loop_continuing, as the end
 * of the body does. The loop repeats from there if `condition` holds, or always if it is IR_NONE.
 * The back edge exists even when it cannot be reached; give its phis ir_undefined then. */
void ir_loop(ir_builder *b);
void ir_loop_body(ir_builder *b, uint32_t hints);
void ir_loop_continuing(ir_builder *b);
ir_block ir_end_loop(ir_builder *b, ir_value condition);

/* The selector is a 32-bit integer. A case falls through from the one before. Labels with nothing
 * between them share a block, so no new edge arises when `b->block` stays the same. */
void ir_switch(ir_builder *b, ir_value selector, uint32_t hints);
void ir_case(ir_builder *b, uint32_t literal);
void ir_default(ir_builder *b);
void ir_end_switch(ir_builder *b);

/* Leaves the innermost loop or switch. */
void ir_break(ir_builder *b);
void ir_continue(ir_builder *b);
/* These do so if `condition` equals `when`, and return the source of that edge. */
ir_block ir_break_if(ir_builder *b, ir_value condition, bool when);
ir_block ir_continue_if(ir_builder *b, ir_value condition, bool when);
/* `value` is IR_NONE in a void function. */
void ir_return(ir_builder *b, ir_value value);

/* Must come first in its block; constants may be made in between. Each edge is then set once. */
ir_value ir_phi(ir_builder *b, ir_type type, uint32_t edge_count);
void ir_set_phi(ir_builder *b, ir_value phi, uint32_t edge, ir_value value, ir_block source);

#endif
