/* A shader in the IR: flat arrays of types, instructions, variables and functions. Making anything
 * new may move those arrays, so hold handles across such calls, never pointers, unless a function
 * says that its pointer is stable. docs/ir.md is the reference. */
#ifndef IR_MODULE_H
#define IR_MODULE_H

#include "base/context.h"
#include "base/map.h"
#include "ir/enums.h"
#include "ir/ops.h"

typedef uint32_t ir_value; /* an instruction, named by its index */
typedef uint32_t ir_type;
typedef uint32_t ir_block;

enum {
    IR_NONE = 0 /* no value, type or block */
};

/* ---- Decorations ---------------------------------------------------------------------------- */

typedef struct ir_decorations {
    uint32_t present; /* a bit for each ir_decoration */
    uint32_t values[IR_VALUED_DECORATION_COUNT];
} ir_decorations;

static inline bool ir_has(const ir_decorations *decorations, ir_decoration which)
{
    return decorations->present >> which & 1;
}

static inline void ir_mark(ir_decorations *decorations, ir_decoration which)
{
    decorations->present |= 1U << which;
}

static inline void ir_decorate(ir_decorations *decorations, ir_decoration which, uint32_t value)
{
    ir_mark(decorations, which);
    decorations->values[which] = value;
}

/* ---- Types ---------------------------------------------------------------------------------- */

/* Scalars and vectors have fixed handles: a vector of N components is its scalar plus N - 1. */
enum {
    IR_VOID = 1,
    IR_SAMPLER,
    IR_ACCELERATION_STRUCTURE,
    IR_BOOL = 4,
    IR_I8 = 8,
    IR_U8 = 12,
    IR_I16 = 16,
    IR_U16 = 20,
    IR_I32 = 24,
    IR_U32 = 28,
    IR_I64 = 32,
    IR_U64 = 36,
    IR_F16 = 40,
    IR_F32 = 44,
    IR_F64 = 48,
    IR_BF16 = 52, /* can only be converted, stored, and multiplied in a dot product or a matrix */
    IR_RAY_QUERY = 56,
    IR_HIT_OBJECT,
    IR_FIXED_TYPE_COUNT
};

typedef enum ir_type_kind {
    IR_KIND_VOID,
    IR_KIND_SCALAR,
    IR_KIND_VECTOR,
    IR_KIND_MATRIX,
    IR_KIND_ARRAY,
    IR_KIND_STRUCT,
    IR_KIND_POINTER,
    IR_KIND_IMAGE,
    IR_KIND_SAMPLED_IMAGE,
    IR_KIND_SAMPLER,
    IR_KIND_ACCELERATION_STRUCTURE,
    IR_KIND_RAY_QUERY,
    IR_KIND_HIT_OBJECT,
    IR_KIND_RAW, /* known only by its instruction, as a cooperative matrix is */
} ir_type_kind;

typedef struct ir_image_info {
    uint8_t dimension; /* ir_dimension */
    uint8_t format;    /* ir_format */
    bool arrayed : 1;
    bool multisampled : 1;
    bool shadow : 1;
    bool storage : 1; /* read and written without a sampler; a subpass input too */
} ir_image_info;

/* What a type holds, at any depth but not through a pointer. */
enum {
    IR_HOLDS_8_BITS = 1 << 0,
    IR_HOLDS_INT16 = 1 << 1,
    IR_HOLDS_FLOAT16 = 1 << 2,
    IR_HOLDS_OPAQUE = 1 << 3,
    IR_HOLDS_BOOL = 1 << 4,
    IR_HOLDS_BFLOAT16 = 1 << 5,
    IR_HOLDS_SMALL = IR_HOLDS_8_BITS | IR_HOLDS_INT16 | IR_HOLDS_FLOAT16,
};

typedef struct ir_type_info {
    uint8_t kind; /* ir_type_kind */
    uint8_t holds;
    ir_type element;         /* component, column, element, pointee, sampled scalar, or image */
    uint32_t count;          /* components, columns, members, or length (0: known at run time) */
    uint32_t stride;         /* of a laid-out array */
    ir_type pointer;         /* the newest to it */
    ir_type earlier_pointer; /* of a pointer: another to the same type */
    union {
        ir_value length;    /* of a sized array; may be a specialisation constant */
        uint32_t structure; /* index into the module's structs */
        ir_storage storage; /* of a pointer */
        ir_value operands;  /* of a raw type: an IR_RAW_TYPE, whose literal is the opcode */
        ir_image_info image;
        uint32_t detail;
    };
} ir_type_info;

typedef struct ir_member {
    const char *name; /* may be NULL */
    ir_type type;
    source_location location;
    ir_decorations decorations;
    bool is_bool;         /* a boolean, or vectors or arrays of them, laid out as IR_U32 */
    ir_value initializer; /* of a loose uniform, for reflection; need not be of the laid-out type */
    int32_t uniform_location; /* a loose uniform's explicit location plus one, or 0 */
    bool implicit_size;       /* a loose uniform whose array was sized by use */
} ir_member;

typedef struct ir_struct {
    const char *name; /* may be NULL */
    ir_member *members;
    uint32_t member_count;
    uint32_t alignment; /* that every address of it has, if it is reached by one; or 0 */
    bool is_block;
} ir_struct;

/* ---- Instructions --------------------------------------------------------------------------- */

enum {
    IR_PRECISE = 1 << 0, /* no contraction or reordering */
    IR_RELAXED = 1 << 1, /* 16 bits of precision are enough */
    IR_NON_UNIFORM = 1 << 2,
    IR_SPECIALIZED = 1 << 3,     /* worked out when the pipeline is made; stands in no block */
    IR_LIVE = 1 << 4,            /* set by the dead-code pass */
    IR_VOLATILE_ACCESS = 1 << 5, /* of IR_LOAD_VISIBLE or IR_STORE_AVAILABLE */
};

#define IR_LAST_REGION 0xffffffU

typedef struct ir_instruction {
    uint16_t op; /* ir_op */
    uint16_t operand_count;
    uint32_t flags : 8;
    uint32_t region : 24; /* in which it was built, if it can be reused */
    ir_type type;         /* IR_NONE when there is no result */
    source_location location;
    ir_value next;     /* in its function */
    uint32_t operands; /* index into the module's pool */

    /* The builder's, for finding an equal value; see ir/reuse.h. */
    ir_value last_user;
    ir_value earlier; /* in a list of users, or in that of effects, which are never reused */
} ir_instruction;

/* ---- Variables and functions ---------------------------------------------------------------- */

enum {
    /* Declared by the shader, so written out and reflected even when nothing uses it. */
    IR_VARIABLE_KEEP = 1 << 0,
    /* An input or output whose outer array has an element for each vertex or primitive. */
    IR_VARIABLE_ARRAYED = 1 << 1,
    /* gl_DefaultUniformBlock: bound after all else, and shared by linked stages. */
    IR_VARIABLE_DEFAULT_BLOCK = 1 << 2,
    /* A block of atomic counters: linked stages share its binding, but not its members. */
    IR_VARIABLE_COUNTERS = 1 << 3,
    /* Its array was sized by use, so linked stages may disagree on the length. */
    IR_VARIABLE_IMPLICIT_SIZE = 1 << 4,
    /* An input that the stage before need not declare, such as gl_Color. It then reads as zero. */
    IR_VARIABLE_OPTIONAL = 1 << 5,
    /* A run-time array of descriptors that has no binding, being a view of a descriptor heap. It
     * may only be indexed, and a descriptor from it only loaded. */
    IR_VARIABLE_HEAP = 1 << 6,
    /* A built-in that only a raw annotation names, so it takes no location. */
    IR_VARIABLE_RAW_BUILTIN = 1 << 9,
    /* These are set by the passes. */
    IR_VARIABLE_AUTOMATIC = 1 << 7, /* its binding or location was chosen for it */
    IR_VARIABLE_USED = 1 << 8,
};

/* A resource without IR_BINDING gets one, and an input or output that is no built-in and has no
 * IR_LOCATION, on itself or its members, gets that, both in order of creation. Stages are linked by
 * the struct's name for a block, and by the variable's name otherwise. */
typedef struct ir_variable {
    const char *name; /* may be NULL, or "" for a block with no instance name */
    ir_value value;   /* the pointer */
    ir_type type;     /* what it points to */
    ir_storage storage;
    source_location location;
    uint32_t flags;
    ir_value initializer; /* a constant, or IR_NONE */
    ir_decorations decorations;
    /* For reflection: the arrays that were flattened into this one, outermost first, if any; and
     * the binding that the shader names, plus one, where IR_BINDING is another or missing. */
    const uint32_t *lengths;
    uint32_t length_count;
    uint32_t declared_binding;
    /* Direct3D's names, for reflection; `registers.letter` is 0 where there are none. */
    scl_register_range registers;
    const char *semantic;
    uint32_t semantic_index;
} ir_variable;

/* Whether it is part of the output: written, reflected and linked. */
static inline bool ir_is_kept(const ir_variable *variable)
{
    return variable->flags & (IR_VARIABLE_KEEP | IR_VARIABLE_USED);
}

typedef struct ir_local {
    const char *name; /* may be NULL */
    ir_value value;
    ir_value initializer; /* a constant, or IR_NONE */
    ir_value next;        /* the function's next local */
    /* The builder's note of what it holds; see ir/memory.c. */
    ir_value known;
    uint32_t known_region;
    ir_value unread_store;
} ir_local;

typedef struct ir_function {
    const char *name;
    ir_value value;
    ir_type return_type;
    uint32_t parameter_count;
    ir_value first_parameter; /* the others follow it in number */
    ir_value first_local;
    ir_value first_instruction; /* IR_NONE until it is defined */
} ir_function;

typedef struct ir_specialization {
    const char *name;
    ir_value value;
    ir_value fallback; /* the constant that it is unless the pipeline says otherwise */
    uint32_t id;
} ir_specialization;

typedef struct ir_requirement {
    feature needed;
    source_location location;
} ir_requirement;

typedef struct ir_mode_setting {
    ir_mode mode;
    uint32_t operands[3];
} ir_mode_setting;

typedef enum ir_raw_kind {
    IR_RAW_LITERALS,
    IR_RAW_VALUES,
    IR_RAW_STRINGS,
} ir_raw_kind;

/* A decoration of a variable, a local or a struct's member; with none of those, an execution mode.
 */
typedef struct ir_raw_annotation {
    ir_raw_kind kind;
    ir_value target;
    ir_type structure;
    uint32_t member;
    const ir_value *operands; /* the first is the ir_literal that names it */
    uint32_t operand_count;
} ir_raw_annotation;

/* What a shader that spells its own SPIR-V adds to the head of the module. Nothing checks it. */
typedef struct ir_raw_declarations {
    VECTOR(uint32_t) capabilities;
    VECTOR(const char *) extensions;
    VECTOR(ir_raw_annotation) annotations;
    string_table instruction_sets;
} ir_raw_declarations;

enum {
    IR_SMALL_NUMBERS = 64
};

typedef struct ir_module {
    context *ctx;
    arena *memory;

    /* The front end sets these. */
    scl_stage stage;
    ir_value entry_point;
    ir_value workgroup_size;  /* a vector of specialisation constants, where one is involved */
    bool flush_denormals;     /* the folder treats 32-bit denormals as zero */
    bool vulkan_memory_model; /* Coherent and Volatile decorations are then left out */
    bool uses_sample_count;
    ir_value sample_count; /* its specialisation constant, once there is one */
    uint32_t glsl_version; /* 0 for DXBC */
    bool is_es;
    /* For reflection, as scl_reflection describes them. */
    scl_register_parts input_registers;
    scl_register_parts output_registers;
    const uint8_t *exchanged_inputs;

    VECTOR(ir_type_info) types;
    VECTOR(ir_struct) structs;
    VECTOR(ir_instruction) instructions;
    VECTOR(uint32_t) operands;
    VECTOR(ir_variable *) variables;
    VECTOR(ir_local) locals;
    VECTOR(ir_function) functions;
    VECTOR(ir_specialization) specializations;
    VECTOR(const char *) strings;
    VECTOR(ir_mode_setting) modes;
    VECTOR(ir_requirement) requirements;
    feature_set required;
    ir_raw_declarations raw;
    /* A region is a run of code whose values dominate all that is built while it stays open. */
    VECTOR(bool) region_is_open;
    uint32_t block_count;
    ir_value last_effect; /* heads a list of the instructions that were not removable when built */
    bool has_local_arrays;

    /* Instructions below this number fit in both arrays if they have IR_FEW_OPERANDS at most. That
     * many words can be read from the start of any instruction's operands. */
    ir_value room_until;
    ir_value small_numbers[2][IR_SMALL_NUMBERS]; /* the constants of IR_I32 and IR_U32, once made */
    map interned;                                /* types and constants, by hash */
    map defaults;                                /* of specialised values */
} ir_module;

/* The module must be zeroed. */
void ir_module_init(ir_module *module, context *ctx);

/* Makes room ahead for about so many instructions, which saves moving them later. */
void ir_expect_instructions(ir_module *module, uint32_t count);

/* Setting a mode again replaces its operands. */
void ir_set_mode(ir_module *module, ir_mode mode, uint32_t first, uint32_t second, uint32_t third);
/* NULL if it is not set. */
const ir_mode_setting *ir_find_mode(const ir_module *module, ir_mode mode);
/* For a need that the writer cannot see in the module, such as FEATURE_SCALAR_LAYOUT. */
void ir_require(ir_module *module, feature needed, source_location location);

/* The pointer is stable. The caller fills in the flags, decorations and the rest. */
ir_variable *ir_add_variable(ir_module *module, ir_storage storage, ir_type type, const char *name,
                             source_location location);
/* Declares a function, to be defined later through the builder. */
ir_value ir_add_function(ir_module *module, const char *name, ir_type return_type,
                         const ir_type *parameters, uint32_t parameter_count,
                         source_location location);
/* Gives an instruction a new operation and operands, keeping its place and handle. */
void ir_rewrite(ir_module *module, ir_value value, ir_op op, const uint32_t *operands,
                uint32_t operand_count);

/* For one more instruction, and moves `room_until`. */
void ir_make_room(ir_module *module, uint32_t operand_count, source_location location);

/* Makes an instruction that stands in no block yet, with room for at least IR_FEW_OPERANDS. */
static inline ir_value ir_begin_instruction(ir_module *module, ir_op op, ir_type type,
                                            uint32_t operand_count, source_location location)
{
    ir_value value = module->instructions.count;
    if (RARELY(value >= module->room_until || operand_count > IR_FEW_OPERANDS))
        ir_make_room(module, operand_count, location);
    uint32_t first = module->operands.count;
    module->instructions.count = value + 1;
    module->operands.count = first + operand_count;
    module->instructions.items[value] = (ir_instruction){
        .op = (uint16_t)op,
        .operand_count = (uint16_t)operand_count,
        .type = type,
        .location = location,
        .operands = first,
    };
    return value;
}

/* The same, with its operands, which must not point into the pool. With NULL they are all IR_NONE.
 */
static inline ir_value ir_add_instruction(ir_module *module, ir_op op, ir_type type,
                                          const uint32_t *operands, uint32_t operand_count,
                                          source_location location)
{
    ir_value value = ir_begin_instruction(module, op, type, operand_count, location);
    uint32_t *pool = module->operands.items + module->operands.count - operand_count;
    for (uint32_t i = 0; i < operand_count; i++)
        pool[i] = operands ? operands[i] : IR_NONE;
    return value;
}

static inline ir_instruction *ir_at(const ir_module *module, ir_value value)
{
    return &module->instructions.items[value];
}

static inline ir_op ir_op_of(const ir_module *module, ir_value value)
{
    return (ir_op)ir_at(module, value)->op;
}

static inline ir_type ir_type_of(const ir_module *module, ir_value value)
{
    return ir_at(module, value)->type;
}

static inline uint32_t *ir_operands(const ir_module *module, ir_value value)
{
    return &module->operands.items[ir_at(module, value)->operands];
}

/* How many operands are values, if they are the first one to three and only a few literals follow;
 * otherwise 0. The first, middle and last of them are then all of them. */
static inline uint32_t ir_few_values(const ir_instruction *instruction)
{
    uint32_t count = instruction->operand_count;
    return RARELY(count > IR_FEW_OPERANDS) ? 0 : ir_few_value_counts[instruction->op][count];
}

/* Each takes the value of an IR_VARIABLE, IR_LOCAL or IR_FUNCTION. */
static inline uint32_t ir_variable_index(const ir_module *module, ir_value value)
{
    return ir_operands(module, value)[0];
}

static inline ir_variable *ir_variable_of(const ir_module *module, ir_value value)
{
    return module->variables.items[ir_variable_index(module, value)];
}

static inline ir_local *ir_local_of(const ir_module *module, ir_value value)
{
    return &module->locals.items[ir_operands(module, value)[0]];
}

static inline ir_function *ir_function_of(const ir_module *module, ir_value value)
{
    return &module->functions.items[ir_operands(module, value)[0]];
}

static inline ir_value ir_parameter(const ir_module *module, ir_value function, uint32_t index)
{
    return ir_function_of(module, function)->first_parameter + index;
}

/* The variable, local, parameter or other pointer that a chain of IR_ACCESS starts from. */
static inline ir_value ir_pointer_root(const ir_module *module, ir_value pointer)
{
    while (ir_op_of(module, pointer) == IR_ACCESS)
        pointer = ir_operands(module, pointer)[0];
    return pointer;
}

#define IR_FOR_EACH_INSTRUCTION(value, module, function)                   \
    for (ir_value value = (function)->first_instruction; value != IR_NONE; \
         value = ir_at(module, value)->next)

#endif
