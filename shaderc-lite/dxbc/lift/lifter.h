/* What the parts of the lifter share. It turns a checked program into typed SSA. */
#ifndef DXBC_LIFTER_H
#define DXBC_LIFTER_H

#include "dxbc/diagnostics.h"
#include "dxbc/lift/plan.h"
#include "ir/builder.h"

/* What one component of a register holds: a component of a boolean or of 32 bits of any type, or,
 * when `value` is IR_NONE, the literal bits in `index`. So a move makes no code, and a value
 * changes type only where something needs another. True stands for all ones. */
typedef ir_component slot;

typedef struct bound_resource {
    ir_value variable;
    ir_value counter;
    /* For a constant buffer in the push constants, its member of the block and its size in words.
     */
    uint32_t member;
    uint32_t pushed_words;
    bool is_pushed;
} bound_resource;

typedef struct bound_varying {
    ir_value variable; /* at a location */
    uint8_t system;    /* system_value, where that makes it a built-in in this stage */
    uint16_t offset;   /* in the built-in's array */
} bound_varying;

/* Components of an output that stream output takes through a variable of their own. */
typedef struct capture {
    ir_value variable;
    uint32_t stream;
    uint32_t number;
    uint32_t first;
} capture;

/* The outcome of a test, as it must have been for the code now being lifted to run. */
typedef struct known_condition {
    ir_value test;
    bool holds;
} known_condition;

typedef struct flow_frame flow_frame;

typedef struct lifter {
    ir_builder builder;
    ir_builder *b;
    ir_module *module;
    context *ctx;
    const dxbc_shader *shader;
    const dxbc_body *body;
    const dxbc_instruction *instruction;
    bool saturates; /* whether the instruction's results are clamped */

    /* Held registers are SSA values below `ssa_count`, and variables from there on. */
    uint32_t ssa_count;
    slot (*registers)[4];
    ir_value *spills;
    slot (*inputs)[4];
    uint32_t loaded_inputs;                       /* a bit for each of those that is filled in */
    source_location written_at[HELD_INSTANCE][4]; /* the latest write of each output, or 0 */

    plan_list plans;
    const uint16_t *barriers;  /* that go before each instruction, or NULL */
    VECTOR(flow_frame) frames; /* those past `depth` wait to be used again */
    uint32_t depth;
    VECTOR(known_condition) conditions;
    ir_value *functions; /* of each body that has its own */
    ir_value discarded;  /* a variable, when a discard waits for the shader's end */

    bound_resource *resources;
    ir_value immediate_buffer;
    ir_value class_buffer;
    ir_value sample_positions;

    bound_varying *varyings[TABLE_COUNT];
    ir_value builtins[2][IR_BUILTIN_COUNT]; /* inputs, then outputs */
    uint32_t distance_counts[2][2];         /* the same, for clip and then cull distances */
    uint32_t rasterized_stream;
    VECTOR(capture) captures;
} lifter;

static inline const dxbc_operand *operand_at(const lifter *l, uint32_t index)
{
    return &l->instruction->operands[index];
}

static inline uint32_t mask_of_first(uint32_t count)
{
    return (1U << count) - 1;
}

static inline slot literal_slot(uint32_t bits)
{
    return (slot){IR_NONE, bits};
}

/* A constant of the same type as `like`, with these bits in every component. */
static inline ir_value constant_like(const lifter *l, ir_value like, uint64_t bits)
{
    return ir_constant(l->module, ir_type_of(l->module, like), bits);
}

static inline ir_value float_like(const lifter *l, ir_value like, double value)
{
    return ir_constant_float(l->module, ir_type_of(l->module, like), value);
}

static inline ir_type with_scalar_of(const lifter *l, ir_value like, ir_type scalar)
{
    return ir_with_scalar(ir_type_of(l->module, like), scalar);
}

/* Where the part of an operand that gives this component was computed. */
static inline ir_component operand_of(const ir_module *module, ir_component part, uint32_t index)
{
    ir_value operand = ir_operands(module, part.value)[index];
    bool is_scalar = ir_components(ir_type_of(module, operand)) == 1;
    return ir_trace(module, (ir_component){operand, is_scalar ? 0 : part.index});
}

static inline ir_value with_constant(lifter *l, ir_op op, ir_value value, uint32_t bits)
{
    return op == IR_IADD && !bits ? value
                                  : ir_binary(l->b, op, value, constant_like(l, value, bits));
}

static inline ir_value sign_extend(lifter *l, ir_value value, uint32_t bits)
{
    return IR_EMIT(l->b, IR_BIT_SEXTRACT, ir_type_of(l->module, value), value, ir_u32(l->module, 0),
                   ir_u32(l->module, bits));
}

/* ---- slots.c --------------------------------------------------------------------------------- */

/* `scalar` is IR_BOOL, which tests for any set bit, or a type of 32 bits. */
ir_value retype(lifter *l, ir_value value, ir_type scalar);
ir_value join_slots(lifter *l, const slot *slots, uint32_t count, ir_type scalar);
/* A scalar fills every slot. */
void split_value(const lifter *l, ir_value value, slot *slots, uint32_t count);
/* The type in which these slots are best kept, or IR_NONE if all are literals. */
ir_type natural_scalar(const lifter *l, const slot *slots, uint32_t count);
/* Replaces the slots of `mask` by those of `other` where the scalar `condition` holds. */
void choose_slots(lifter *l, ir_value condition, slot *slots, const slot *other, uint32_t mask);

/* ---- registers.c ----------------------------------------------------------------------------- */

/* Makes the variables of all x#, in the current function if they are locals. */
void add_arrays(lifter *l);
/* All four slots of a held register. */
void load_held(lifter *l, uint32_t number, slot slots[4]);
void store_held(lifter *l, uint32_t number, uint32_t mask, const slot slots[4]);

/* The index, kept below `count`. */
ir_value clamp_index(lifter *l, ir_value index, uint32_t count);
ir_value test_below(lifter *l, ir_value index, uint32_t count);
/* What is built between these runs if the condition holds. The first gives false if it never does.
 */
bool begin_guard(lifter *l, ir_value condition);
void end_guard(lifter *l, ir_value condition);

/* ---- sources.c ------------------------------------------------------------------------------- */

/* Gives one slot for each bit of `mask`, after the swizzle and before the modifiers. */
void fetch_source(lifter *l, const dxbc_operand *operand, uint32_t mask, slot *slots);
ir_value read_source(lifter *l, const dxbc_operand *operand, uint32_t mask, ir_type scalar);
ir_value apply_modifiers(lifter *l, const dxbc_operand *operand, ir_value value);
/* `mask` has two bits for each double. */
ir_value read_doubles(lifter *l, const dxbc_operand *operand, uint32_t mask);
ir_value read_index(lifter *l, const dxbc_operand *operand, uint32_t index);

/* ---- destinations.c -------------------------------------------------------------------------- */

/* These take one slot or component for each bit of the operand's mask, or else one scalar. */
void write_slots(lifter *l, const dxbc_operand *operand, const slot *slots);
void write_result(lifter *l, const dxbc_operand *operand, ir_value value);
/* Writes the first two operands. Only the first is clamped, unless `clamps_both`. */
void write_both(lifter *l, const slot *first, const slot *second, bool clamps_both);

/* ---- flow.c, arithmetic.c, textures.c, memory.c ---------------------------------------------- */

/* Each lifts the current instruction. The first returns how many more it took with it. */
uint32_t lift_flow(lifter *l);
void lift_arithmetic(lifter *l);
void lift_resource_read(lifter *l);
void lift_memory_write(lifter *l);

/* Takes the SYNC_ flags of a sync instruction. */
void lift_barrier(lifter *l, uint32_t flags);
void zero_shared_memory(lifter *l);
/* What the shader does before it ends. */
void finish_shader(lifter *l);
/* For ld_raw and ld_structured: the words of `mask`, at their places in `slots`. */
void load_words(lifter *l, const dxbc_operand *operand, uint32_t declaration, uint32_t mask,
                slot slots[4]);
ir_value buffer_size(lifter *l, const dxbc_operand *operand, uint32_t declaration);
/* The first components of an address that name a texel. */
ir_value read_texel_address(lifter *l, const dxbc_operand *address, dxbc_shape shape);

/* ---- bits.c ---------------------------------------------------------------------------------- */

/* A count of bits, cut as Direct3D cuts it. */
ir_value five_bits(lifter *l, ir_value value);
/* The operands are the width, the offset, the source and, for bfi, the base. */
ir_value bit_field(lifter *l, ir_op op, const ir_value *operands);
ir_value top_bit(lifter *l, ir_op op, ir_value value);
ir_value masked_difference(lifter *l, const ir_value *operands);

/* ---- conversions.c --------------------------------------------------------------------------- */

/* `op` is IR_F_TO_S or IR_F_TO_U. */
ir_value to_integer(lifter *l, ir_op op, ir_value value);
/* A half is the low bits of a word. */
ir_value from_half(lifter *l, ir_value value);
ir_value to_half(lifter *l, ir_value value);

/* ---- bounds.c -------------------------------------------------------------------------------- */

typedef struct float_bounds {
    double low;
    double high;
    bool may_be_nan;
} float_bounds;

enum {
    /* A bound this large only keeps a buffer's address from wrapping round. */
    LEAST_WRAP_GUARD = 1 << 20
};

/* These take a scalar. False means only that it is not known. `bytes` is a power of two. */
bool is_known_below(const lifter *l, ir_value index, uint32_t count);
bool is_known_aligned(const lifter *l, ir_value address, uint32_t bytes);
/* Of all the components together. */
float_bounds find_float_bounds(const lifter *l, ir_value value);

/* ---- fuse.c ---------------------------------------------------------------------------------- */

static inline bool fuses_sums(const lifter *l)
{
    dxbc_stage stage = l->shader->program.stage;
    return stage != DXBC_PIXEL && stage != DXBC_COMPUTE && !(l->b->flags & IR_PRECISE);
}

/* These take 32-bit floats. */
ir_value multiply_add(lifter *l, const ir_value operands[3]);
ir_value fuse_sum(lifter *l, ir_value left, ir_value right);

/* ---- constants.c ----------------------------------------------------------------------------- */

enum {
    CLASS_VECTORS = 2 /* for each interface slot: `this`, then the function table */
};

/* For cb#, icb and this: the slots of `mask`, at their places. */
void fetch_constant(lifter *l, const dxbc_operand *operand, uint32_t mask, slot slots[4]);
/* The number of the function table that is bound to an interface slot. */
ir_value load_function_table(lifter *l, ir_value interface_slot);

/* ---- bind_resources.c ------------------------------------------------------------------------ */

typedef struct shape_info {
    uint8_t dimension; /* ir_dimension */
    uint8_t axes;      /* of a coordinate, without the layer */
    bool is_array;
} shape_info;

extern const shape_info shape_infos[SHAPE_COUNT];

void bind_resources(lifter *l);
/* The descriptor of `variable`, a resource's own or its counter, that the operand names. */
ir_value descriptor_pointer(lifter *l, const dxbc_operand *operand, uint32_t declaration,
                            ir_value variable);

static inline ir_value resource_pointer(lifter *l, const dxbc_operand *operand,
                                        uint32_t declaration)
{
    return descriptor_pointer(l, operand, declaration, l->resources[declaration].variable);
}

/* ---- bind_varyings.c, varyings.c ------------------------------------------------------------- */

typedef struct system_info {
    uint8_t builtin; /* ir_builtin */
    uint8_t element; /* of a tessellation factor, in its array */
    uint8_t inputs;  /* the stages in which it is a built-in, as bits */
    uint8_t outputs;
} system_info;

extern const system_info system_infos[SYSTEM_VALUE_COUNT];

void bind_varyings(lifter *l);
void bind_stream_output(lifter *l);
void describe_varyings(const lifter *l);
/* Made on first use. */
ir_value builtin_variable(lifter *l, ir_builtin builtin, ir_storage storage);
bool table_is_output(const lifter *l, table_kind kind);
/* One more than the number of the last. */
uint32_t registers_in(const varying_table *table);
/* What --output-swizzle says of an output; NULL if it changes nothing. */
const uint8_t *target_swizzle(const lifter *l, const dxbc_varying *varying);

static inline ir_type scalar_of_varying(const dxbc_varying *varying)
{
    return varying->component_type == COMPONENT_FLOAT ? IR_F32
           : varying->component_type == COMPONENT_INT ? IR_I32
                                                      : IR_U32;
}

/* For any input that is not held: the slots of `mask`, at their places. An eval instruction gives
 * its operation and argument; any other gives IR_LOAD. */
void fetch_input(lifter *l, const dxbc_operand *operand, uint32_t mask, ir_op op, ir_value argument,
                 slot slots[4]);
/* Copies the held outputs to their variables. */
void store_outputs(lifter *l, table_kind kind);
/* Gives the held outputs the values of this invocation's input control point. */
void pass_control_point_through(lifter *l);
ir_value load_invocation_id(lifter *l);

#endif
