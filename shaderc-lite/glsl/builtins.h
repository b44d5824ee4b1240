/* The rows of the tables of built-in functions and variables. */
#ifndef GLSL_BUILTINS_H
#define GLSL_BUILTINS_H

#include "glsl/unit.h"

/* How a call is checked and lowered. The detail is an ir_op unless it says otherwise here. */
typedef enum builtin_form {
    FORM_PLAIN, /* one instruction, chosen to suit the type */
    FORM_SPLAT, /* the same, with scalars made vectors */
    FORM_SELECT,
    FORM_BITCAST,
    FORM_COLUMNS,
    FORM_SIZED_BITS, /* of integers that are not 32 bits wide */
    FORM_MEDIAN,
    FORM_EXTREME, /* of three; the detail is the operation on two */
    FORM_ZERO,
    FORM_HINT,
    /* From here on, a call is never a constant expression. */
    FORM_PAIR, /* the instruction gives two results */
    FORM_DERIVATIVE,
    FORM_INTERPOLATE,
    FORM_EFFECT, /* as FORM_PLAIN */
    FORM_EMIT,
    FORM_INTERLOCK,
    FORM_BARRIER,      /* a scope */
    FORM_DEVICE_FENCE, /* these three: the kinds of memory */
    FORM_GROUP_FENCE,
    FORM_SUBGROUP_FENCE,
    FORM_SCOPED_BARRIER,
    FORM_ATOMIC,
    FORM_COUNTER,
    FORM_SUBGROUP,
    FORM_REDUCTION, /* these four are in the order of the IR's group operations */
    FORM_INCLUSIVE,
    FORM_EXCLUSIVE,
    FORM_CLUSTERED,
    FORM_PARTITIONED_REDUCTION, /* and so are these three */
    FORM_PARTITIONED_INCLUSIVE,
    FORM_PARTITIONED_EXCLUSIVE,
    FORM_QUAD_SWAP, /* the direction */
    FORM_BALLOT_64,
    FORM_CLOCK, /* a scope */
    FORM_MESH_COUNTS,
    FORM_LAUNCH,
    FORM_PAYLOAD,
    FORM_INTERSECTION,
    FORM_DOT_PRODUCT, /* the signed operation */
    /* From here on, a row has no signature. */
    FORM_PRINTF,
    FORM_FIXED_FUNCTION,
    FORM_COOPERATIVE,
    FORM_TEXTURE, /* TEX_ flags */
    FORM_TEXTURE_QUERY,
    FORM_IMAGE,
    FORM_IMAGE_QUERY,
    FORM_IMAGE_ATOMIC,
    FORM_SUBPASS,
} builtin_form;

enum {
    TEX_PROJ = 1 << 0,
    TEX_LOD = 1 << 1,
    TEX_GRAD = 1 << 2,
    TEX_OFFSET = 1 << 3,
    TEX_OFFSETS = 1 << 4,
    TEX_FETCH = 1 << 5,
    TEX_GATHER = 1 << 6,
    TEX_SPARSE = 1 << 7,
    TEX_CLAMP = 1 << 8,

    ALL_MEMORY = IR_SEMANTICS_BUFFER | IR_SEMANTICS_WORKGROUP | IR_SEMANTICS_IMAGE,
    MOST_BUILTIN_PARAMETERS = 13,
};

struct builtin_function {
    char signature[46];
    uint16_t kinds; /* a bit for each scalar of the IR */
    uint16_t stages;
    uint16_t detail;
    uint16_t word; /* WORD_NONE on each overload but the first */
    uint8_t gate;
    uint8_t form;
};

typedef enum variable_form {
    VARIABLE_PLAIN,
    VARIABLE_PATCH,
    VARIABLE_PER_VERTEX,
    VARIABLE_PER_PRIMITIVE,
    VARIABLE_VERTEX_BLOCK,
    VARIABLE_PRIMITIVE_BLOCK,
    VARIABLE_INDICES, /* an array with an element for each primitive */
    VARIABLE_COLOR,
    VARIABLE_SECONDARY,  /* the second source of blending */
    VARIABLE_UNREAD,     /* nothing in Vulkan reads it */
    VARIABLE_LAST_COLOR, /* what the render target holds */
    VARIABLE_GROUP_SIZE,
    VARIABLE_MATRIX,
    VARIABLE_CONSTANT,
    /* The types of OpenGL's state. The structs are in the order of their names in words.def. */
    VARIABLE_STATE_DEPTH_RANGE,
    VARIABLE_STATE_POINT,
    VARIABLE_STATE_MATERIAL,
    VARIABLE_STATE_LIGHT,
    VARIABLE_STATE_MODEL,
    VARIABLE_STATE_MODEL_PRODUCT,
    VARIABLE_STATE_PRODUCT,
    VARIABLE_STATE_FOG,
    VARIABLE_STATE_FLOAT,
    VARIABLE_STATE_VEC4,
    VARIABLE_STATE_MAT3,
    VARIABLE_STATE_MAT4,
    /* These are worked out from the IR's built-in. */
    VARIABLE_FROM_ZERO,
    VARIABLE_WINDOW,
    VARIABLE_LOW_MASK,
    VARIABLE_UNSIGNED,
    VARIABLE_TRANSPOSED,
} variable_form;

enum {
    NO_BUILTIN = IR_BUILTIN_COUNT,
    UNSIZED_LENGTH = -1,
};

struct builtin_variable {
    int32_t number; /* an array's length, or a constant's value */
    uint16_t stages;
    uint16_t word; /* WORD_NONE on each row of a name but the first */
    uint8_t storage;
    uint8_t type;
    uint8_t builtin;
    uint8_t form;
    uint8_t gate;
};

/* Both give the first row of a name, or NULL. Its other rows follow. */
const builtin_function *find_builtin_function(glsl_word word);
const builtin_variable *find_builtin_variable(glsl_word word);
COLD void suggest_builtin_functions(glsl_unit *unit, suggestion *search);
COLD void suggest_builtin_variables(glsl_unit *unit, suggestion *search);

static inline bool is_state(const builtin_variable *row)
{
    return row->form >= VARIABLE_STATE_DEPTH_RANGE && row->form <= VARIABLE_STATE_MAT4;
}

static inline const builtin_function *next_overload(const builtin_function *row)
{
    return row[1].word == WORD_NONE ? row + 1 : NULL;
}

static inline const builtin_variable *next_variant(const builtin_variable *row)
{
    return row[1].word == WORD_NONE ? row + 1 : NULL;
}

/* NULL for a variable of the shader's own. */
static inline const builtin_variable *builtin_of(const symbol *variable)
{
    return variable->is_builtin ? variable->builtin : NULL;
}

/* The storage of the variable that a FORM_PAYLOAD operation names by its location. */
static inline storage_class payload_storage(ir_op op)
{
    return op == IR_EXECUTE_CALLABLE                            ? STORAGE_CALLABLE
           : op == IR_HIT_ATTRIBUTES || op == IR_HIT_FROM_QUERY ? STORAGE_OBJECT_ATTRIBUTE
                                                                : STORAGE_PAYLOAD;
}

/* Which argument that location is. */
static inline uint32_t payload_argument(ir_op op, uint32_t count)
{
    return op == IR_HIT_FROM_QUERY ? 3 : count - 1;
}

/* What each argument of a texture or image function is for. Arguments come in this order. */
typedef enum argument_role {
    ROLE_IMAGE,
    ROLE_COORDINATE,
    ROLE_REFERENCE,
    ROLE_LOD,
    ROLE_SAMPLE,
    ROLE_GRADIENT_X,
    ROLE_GRADIENT_Y,
    ROLE_OFFSET,
    ROLE_OFFSETS,
    ROLE_MIN_LOD,
    ROLE_SPARSE_TEXEL,
    ROLE_BIAS,
    ROLE_COMPONENT,
    ROLE_COMPARATOR,
    ROLE_DATA,
    ROLE_SCOPE, /* or semantics */
    ROLE_COUNT
} argument_role;

/* Of a coordinate, without any layer. */
static inline uint32_t dimension_count(const glsl_type *image)
{
    static const uint8_t counts[] = {1, 2, 3, 3, 2, 1, 2};
    return counts[image->dimension];
}

#endif
