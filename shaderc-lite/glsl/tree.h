/* The typed tree that the parser and checker build, and that lowering reads. */
#ifndef GLSL_TREE_H
#define GLSL_TREE_H

#include "glsl/types.h"

typedef struct symbol symbol;
typedef struct expression expression;
typedef struct statement statement;
typedef struct function function;
typedef struct builtin_function builtin_function;
typedef struct builtin_variable builtin_variable;
typedef struct opaque_leaf opaque_leaf;

enum {
    PATCH_VERTEX_COUNT = 32,   /* gl_MaxPatchVertices */
    MOST_BUILTIN_ELEMENTS = 8, /* of gl_ClipDistance, gl_TexCoord and gl_FragData */
    XFB_BUFFER_COUNT = 4,
    STREAM_COUNT = 4,
    RUNTIME_LENGTH = INT32_MAX, /* as a used length: it is indexed by a variable */
};

/* ---- Qualifiers ----------------------------------------------------------------------------- */

typedef enum storage_class {
    STORAGE_NONE, /* a local, or a parameter once it is declared */
    STORAGE_PRIVATE,
    STORAGE_IN,
    STORAGE_OUT,
    STORAGE_INOUT,
    STORAGE_UNIFORM,
    STORAGE_BUFFER,
    STORAGE_SHARED,
    STORAGE_TASK_PAYLOAD,
    STORAGE_PAYLOAD,
    STORAGE_PAYLOAD_IN,
    STORAGE_CALLABLE,
    STORAGE_CALLABLE_IN,
    STORAGE_OBJECT_ATTRIBUTE,
    STORAGE_HIT_ATTRIBUTE,
} storage_class;

ir_storage storage_in_ir(storage_class storage);

enum {
    /* These fit a byte, and follow a variable into the expressions that reach its parts. */
    IS_READONLY = 1 << 0,
    IS_WRITEONLY = 1 << 1,
    IS_COHERENT = 1 << 2,
    IS_DEVICE_COHERENT = 1 << 3,
    IS_VOLATILE = 1 << 4,
    IS_RESTRICT = 1 << 5,
    MEMORY_QUALIFIERS = (1 << 6) - 1,

    IS_CONST = 1 << 6,
    IS_SMOOTH = 1 << 7,
    IS_FLAT = 1 << 8,
    IS_NOPERSPECTIVE = 1 << 9,
    IS_PER_VERTEX = 1 << 10,
    IS_CENTROID = 1 << 11,
    IS_SAMPLE = 1 << 12,
    IS_PATCH = 1 << 13,
    IS_PER_PRIMITIVE = 1 << 14,
    IS_INVARIANT = 1 << 15,
    IS_PRECISE = 1 << 16,
    IS_NON_UNIFORM = 1 << 17,
    HAS_PRECISION = 1 << 18,
    IS_OLD_STYLE = 1 << 19, /* attribute or varying */
    IS_LITERAL = 1 << 20,
    IS_BY_REFERENCE = 1 << 21,
    IS_FETCHED = 1 << 22, /* an output that starts with what the render target holds */
    IS_RELAXED = 1 << 23, /* mediump or lowp, if only by default */
    IS_RAW_BUILTIN = 1 << 24,

    INTERPOLATION_QUALIFIERS = IS_SMOOTH | IS_FLAT | IS_NOPERSPECTIVE | IS_PER_VERTEX,
    AUXILIARY_QUALIFIERS = IS_CENTROID | IS_SAMPLE | IS_PATCH,
    VARYING_QUALIFIERS =
        INTERPOLATION_QUALIFIERS | AUXILIARY_QUALIFIERS | IS_PER_PRIMITIVE | IS_INVARIANT,
};

typedef enum layout_slot {
#define SLOT(name, places) LAYOUT_##name,
#include "glsl/layouts.def"
    LAYOUT_SLOT_COUNT
} layout_slot;

typedef enum packing {
    PACKING_STD140,
    PACKING_STD430,
    PACKING_SCALAR,
    PACKING_SHARED,
    PACKING_PACKED,
} packing;

typedef enum primitive {
    PRIMITIVE_POINTS,
    PRIMITIVE_LINES,
    PRIMITIVE_TRIANGLES,
    PRIMITIVE_LINES_ADJACENCY,
    PRIMITIVE_TRIANGLES_ADJACENCY,
    PRIMITIVE_LINE_STRIP,
    PRIMITIVE_TRIANGLE_STRIP,
    PRIMITIVE_QUADS,
    PRIMITIVE_ISOLINES,
} primitive;

/* What spirv_decorate and its kin say. An operand that names a variable is settled by lowering. */
typedef struct annotation {
    ir_raw_kind kind;
    source_location location;
    VECTOR(ir_value) operands;
    VECTOR(const symbol *) variables; /* one for each operand that is IR_NONE */
    struct annotation *next;
} annotation;

struct qualifiers {
    annotation *annotations;
    storage_class storage;
    uint32_t flags;
    source_location location;
    uint64_t slots;                     /* a bit for each layout_slot that is given */
    uint32_t layout[LAYOUT_SLOT_COUNT]; /* meaningless where it is not */
};

static inline bool has_layout(const qualifiers *given, layout_slot slot)
{
    return given->slots >> slot & 1;
}

static inline uint32_t layout_or(const qualifiers *given, layout_slot slot, uint32_t otherwise)
{
    return has_layout(given, slot) ? given->layout[slot] : otherwise;
}

static inline void set_layout(qualifiers *given, layout_slot slot, uint32_t value)
{
    given->slots |= UINT64_C(1) << slot;
    given->layout[slot] = value;
}

static inline void inherit_layout(qualifiers *given, const qualifiers *outer, layout_slot slot)
{
    if (!has_layout(given, slot) && has_layout(outer, slot))
        set_layout(given, slot, outer->layout[slot]);
}

/* ---- Symbols -------------------------------------------------------------------------------- */

typedef enum symbol_kind {
    SYMBOL_VARIABLE,
    SYMBOL_CONSTANT, /* or specialisation constant */
    SYMBOL_MEMBER,   /* of a block with no instance name */
    SYMBOL_FUNCTION,
    SYMBOL_TYPE,
} symbol_kind;

struct symbol {
    uint8_t kind;      /* a symbol_kind */
    uint8_t storage;   /* a storage_class */
    uint8_t direction; /* of a parameter: STORAGE_IN, STORAGE_OUT or STORAGE_INOUT */
    bool is_used : 1;
    bool is_written : 1;
    bool needs_memory : 1; /* a local that cannot be just the value that it starts with */
    bool is_arrayed : 1;   /* its outer array has an element for each vertex or primitive */
    bool is_redeclared : 1;
    bool is_hidden : 1; /* a built-in that the redeclaration of its block left out */
    bool is_builtin : 1;
    bool is_deferred : 1; /* a const global with TRAIT_DEFERRED */
    uint32_t flags;       /* of its qualifiers */
    name_id name;
    source_location location;
    uint32_t scope;
    uint32_t used_length; /* of an unsized array: its greatest constant index, plus one */
    uint32_t member;      /* its field in `block`, or its member of the default block */
    ir_value value;       /* a constant's; for a variable, lowering keeps its value or pointer */
    ir_value element;     /* of a parameter: which element of its leaves it starts at */
    const glsl_type *type;
    symbol *shadowed;
    qualifiers *qualifiers; /* NULL for a local with no annotations */
    union {
        symbol *block;
        function *overloads;
        const builtin_variable *builtin;
        const opaque_leaf *leaves; /* for a type that holds opaque ones */
    };
    expression *initializer; /* of a global */
};

static inline bool is_in_heap(const symbol *variable)
{
    return variable->qualifiers != NULL && has_layout(variable->qualifiers, LAYOUT_HEAP);
}

/* What the outer array of an arrayed variable counts. */
typedef enum arrayed_kind {
    ARRAYED_INPUTS,
    ARRAYED_VERTICES,
    ARRAYED_PRIMITIVES,
    ARRAYED_KIND_COUNT
} arrayed_kind;

static inline arrayed_kind arrayed_kind_of(const symbol *variable)
{
    if (variable->storage == STORAGE_IN)
        return ARRAYED_INPUTS;
    return variable->flags & IS_PER_PRIMITIVE ? ARRAYED_PRIMITIVES : ARRAYED_VERTICES;
}

typedef struct call_site {
    function *callee;
    source_location location;
    uint32_t times; /* in a row */
    struct call_site *next;
} call_site;

/* What spirv_instruction(...) says of a function that is one instruction of SPIR-V. */
typedef struct intrinsic {
    const char *set; /* NULL for SPIR-V's own instructions */
    uint32_t opcode;
    VECTOR(uint32_t) capabilities;
    VECTOR(const char *) extensions;
} intrinsic;

/* Adds its capabilities and extensions to the module, once. */
void require_intrinsic(ir_module *module, intrinsic *needs);

struct function {
    name_id name;
    source_location location;
    const glsl_type *result;
    symbol **parameters;
    uint32_t parameter_count;
    bool is_defined;
    bool is_precise;
    bool is_relaxed;     /* its result */
    bool is_non_uniform; /* its result */
    bool discards;       /* or calls a function that may */
    uint8_t visit;       /* for the search for recursion */
    uint32_t size;       /* the expressions in its body, to which lowering adds the statements */
    uint32_t call_count; /* in the functions that main reaches */
    /* Lowering's; see lower/inlining.c. */
    uint32_t depth;
    bool can_be_inlined;
    bool was_inlined;
    statement *body;
    intrinsic *intrinsic;
    function *next_overload;
    call_site *calls;
    struct function_copy *copies;
};

/* ---- Expressions ---------------------------------------------------------------------------- */

typedef enum expression_kind {
    EXPRESSION_CONSTANT, /* or specialised value, or string */
    EXPRESSION_VARIABLE,
    EXPRESSION_MEMBER,
    EXPRESSION_INDEX,
    EXPRESSION_SWIZZLE,
    EXPRESSION_LENGTH,
    EXPRESSION_CONVERT,
    EXPRESSION_UNARY,
    EXPRESSION_BINARY, /* the comma too */
    EXPRESSION_ASSIGN, /* `operation` is TOKEN_ASSIGN, or the binary operator to apply */
    EXPRESSION_POSTFIX,
    EXPRESSION_CONDITIONAL, /* three arguments */
    EXPRESSION_CONSTRUCT,
    EXPRESSION_CALL,
    EXPRESSION_BUILTIN,
} expression_kind;

/* An expression has each of these if any operand has it. */
enum {
    TRAIT_VARIES = 1 << 0,  /* it is no constant expression */
    TRAIT_GUARDED = 1 << 1, /* it has effects, may fault or is slow: evaluate it only if asked */
    TRAIT_NON_UNIFORM = 1 << 2,
    TRAIT_DEFERRED = 1 << 3, /* constant to the language, but SPIR-V can only compute it */
    /* An operation has the highest precision among its operands. Literals and booleans have none.
     */
    TRAIT_RELAXED = 1 << 4,
    TRAIT_HIGH = 1 << 5,
    PRECISION_TRAITS = TRAIT_RELAXED | TRAIT_HIGH,
};

struct expression {
    uint8_t kind;      /* an expression_kind */
    uint8_t operation; /* a token_kind */
    uint8_t traits;
    uint8_t memory; /* MEMORY_QUALIFIERS */
    uint16_t height;
    uint16_t count; /* of arguments or swizzled components */
    source_location location;
    union {
        ir_value constant;
        uint32_t member;
        uint8_t swizzle[4];
        uint32_t roles; /* of a texture function's arguments: a bit for each argument_role */
    };
    const glsl_type *type;
    union {
        symbol *variable;
        expression *left; /* or the only operand */
        expression **arguments;
    };
    union {
        expression *right;
        function *callee;
        const builtin_function *builtin;
    };
};

static inline bool is_relaxed(const expression *value)
{
    return (value->traits & PRECISION_TRAITS) == TRAIT_RELAXED;
}

/* The variable that a chain of members, indices and swizzles starts from; NULL if there is none. */
symbol *root_variable(const expression *value);
/* These two take an unsized array. The last member of a buffer has its length from the buffer. */
bool is_runtime_array(const expression *array);
uint32_t *used_length_of(const expression *array);

/* ---- Statements ----------------------------------------------------------------------------- */

typedef enum statement_kind {
    STATEMENT_EXPRESSION,
    STATEMENT_DECLARATION,
    STATEMENT_IF,
    STATEMENT_WHILE, /* and for */
    STATEMENT_DO,
    STATEMENT_SWITCH,
    STATEMENT_CASE,
    STATEMENT_DEFAULT,
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
    STATEMENT_RETURN,
    STATEMENT_OPERATION, /* discard, and others that are one instruction */
} statement_kind;

/* Braces leave no trace: their statements join the list around them. */
struct statement {
    uint8_t kind; /* a statement_kind */
    uint8_t hints;
    union {
        uint16_t op;   /* an ir_op */
        bool discards; /* a loop, if its body may */
        bool returns;  /* an if, where lowering has found that a branch may */
    };
    source_location location;
    statement *next;
    expression *value; /* or condition, selector, label or initialiser; may be NULL */
    union {
        statement *body;
        symbol *variable;
    };
    union {
        statement *otherwise;
        expression *step;
    };
};

/* ---- The shader as a whole: what the checker hands to lowering --------------------------------
 */

typedef struct reference_block {
    glsl_type *type;
    const qualifiers *qualifiers; /* NULL while it is only declared */
    source_location location;
    bool is_laid_out;
} reference_block;

typedef struct checked_shader {
    VECTOR(symbol *) globals;
    VECTOR(symbol *) builtins;
    VECTOR(reference_block) references;
    function *main;
    qualifiers inputs, outputs;             /* from layout(...) in; and the like */
    uint32_t xfb_strides[XFB_BUFFER_COUNT]; /* plus one; 0 if not given */
    /* The first that was declared; once the stage is finished, what its layout gives, or 0. */
    uint32_t arrayed_lengths[ARRAYED_KIND_COUNT];
    map payloads; /* by storage and location: an index into `globals`, plus one */
    symbol *framebuffer_height;
    bool has_relaxed;
    bool has_precise; /* the word is somewhere in the shader */
} checked_shader;

#endif
