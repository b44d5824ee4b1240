/* GLSL's types. Equal types have equal addresses, and the built-in ones are static. */
#ifndef GLSL_TYPES_H
#define GLSL_TYPES_H

#include "glsl/preprocessor/preprocessor.h"
#include "ir/types.h"

typedef struct glsl_unit glsl_unit;
typedef struct qualifiers qualifiers;
typedef struct glsl_type glsl_type;

typedef enum type_kind {
    TYPE_ERROR, /* of whatever had a fault; nothing more is said about it */
    TYPE_VOID,
    TYPE_SCALAR,
    TYPE_VECTOR,
    TYPE_MATRIX,
    TYPE_ARRAY,
    TYPE_STRUCT,
    TYPE_BLOCK,
    TYPE_REFERENCE, /* a buffer reference, which has the fields of its block */
    TYPE_STRING,
    TYPE_COOPERATIVE_MATRIX,
    TYPE_RAW, /* from spirv_type */
    /* The opaque types. */
    TYPE_IMAGE, /* combined samplers, textures, storage images and subpass inputs */
    TYPE_SAMPLER,
    TYPE_COUNTER,
    TYPE_ACCELERATION_STRUCTURE,
    TYPE_RAY_QUERY, /* or hit object */
} type_kind;

typedef enum image_use {
    USE_SAMPLER,
    USE_TEXTURE,
    USE_IMAGE,
} image_use;

typedef enum image_dimension {
    DIMENSION_1D,
    DIMENSION_2D,
    DIMENSION_3D,
    DIMENSION_CUBE,
    DIMENSION_RECT,
    DIMENSION_BUFFER,
    DIMENSION_SUBPASS,
} image_dimension;

/* What a type holds, at any depth but not through a reference. */
enum {
    HOLDS_BOOL = 1 << 0,
    HOLDS_INTEGER = 1 << 1,
    HOLDS_64_BITS = 1 << 2,
    HOLDS_OPAQUE = 1 << 3,
    HOLDS_IMAGE = 1 << 4, /* a storage image */
    HOLDS_COUNTER = 1 << 5,
    HOLDS_QUERY = 1 << 6,
    HOLDS_REFERENCE = 1 << 7,
    HOLDS_ARRAY = 1 << 8,
    HOLDS_STRUCT = 1 << 9,
    HOLDS_BLOCK = 1 << 10,
    HOLDS_UNSIZED = 1 << 11,
    HOLDS_SPECIALIZED = 1 << 12, /* an array whose length is a specialisation constant */
    HOLDS_RAW = 1 << 13,         /* or a cooperative matrix: neither has a size */
    HOLDS_BFLOAT = 1 << 14,
    HOLDS_32_BITS = 1 << 15,
};

typedef struct field {
    name_id name;
    source_location location;
    const glsl_type *type;
    const qualifiers *qualifiers; /* of a block's member, with what it inherits; else NULL */
    uint32_t index;               /* in the IR's struct, which has no opaque members */
    uint32_t first_leaf;          /* the number of opaque paths in the fields before it */
    uint32_t used_length;         /* of an unsized array: its greatest constant index, plus one */
    bool is_precise;
    bool is_relaxed;
} field;

struct glsl_type {
    uint8_t kind;   /* a type_kind */
    uint8_t scalar; /* the ir_type of a component or texel */
    uint8_t rows;
    uint8_t columns;
    uint8_t use;       /* an image_use */
    uint8_t dimension; /* an image_dimension */
    bool arrayed : 1;
    bool multisampled : 1;
    bool shadow : 1;
    uint8_t depth; /* of arrays and structs inside one another */
    uint16_t holds;
    uint16_t leaves; /* paths to opaque members */
    uint32_t id;
    ir_type ir;          /* see type_to_ir */
    uint32_t length;     /* elements (0 if unsized) or fields */
    uint32_t components; /* scalars and descriptors in all, for the limit on size */
    uint32_t stride;     /* of a reference: what adding 1 adds to the address */
    union {
        ir_value specialized_length; /* of an array, or IR_NONE */
        name_id name;                /* of a struct, block or reference */
    };
    union {
        const glsl_type *element;
        field *fields;
    };
};

enum {
    MATRIX_SHAPE_COUNT = 9
};

/* The types that one shader has made. */
typedef struct type_table {
    VECTOR(glsl_type *) derived;
    map arrays;
    map raws;
    map later_fields;
    ir_type matrices[3 * MATRIX_SHAPE_COUNT];
} type_table;

#define HIDDEN __attribute__((visibility("hidden")))

enum {
    SCALAR_KIND_COUNT = (IR_BF16 - IR_BOOL) / 4 + 1
};

extern const glsl_type error_type HIDDEN;
extern const glsl_type void_type HIDDEN;
extern const glsl_type string_type HIDDEN;
extern const glsl_type vector_types[SCALAR_KIND_COUNT * 4] HIDDEN;

/* From one of the IR's scalars or vectors. */
static inline const glsl_type *basic_type(ir_type type)
{
    return &vector_types[type - IR_BOOL];
}

static inline const glsl_type *vector_type(ir_type scalar, uint32_t rows)
{
    return basic_type(scalar + rows - 1);
}

/* A scalar, vector or matrix. */
const glsl_type *numeric_type(ir_type scalar, uint32_t columns, uint32_t rows);
/* The type that a built-in word names, or NULL. */
const glsl_type *type_of_word(glsl_word word);

/* A length of 0 is unsized. `specialized` is the value whose default `length` is, or IR_NONE. */
const glsl_type *array_type(glsl_unit *unit, const glsl_type *element, uint32_t length,
                            ir_value specialized);
/* A cooperative matrix, or a type from spirv_type, by its type in the IR. */
const glsl_type *raw_type(glsl_unit *unit, ir_type type);
/* A cooperative matrix's scope, rows, columns or use. */
ir_value cooperative_parameter(const ir_module *module, const glsl_type *matrix, uint32_t index);
/* A struct, block or reference, with no fields until define_record. */
glsl_type *declare_record(glsl_unit *unit, type_kind kind, name_id name);
/* Keeps `fields`, and reports any name that two of them have. */
void define_record(glsl_unit *unit, glsl_type *record, field *fields, uint32_t count);
field *find_field(const glsl_unit *unit, const glsl_type *record, name_id name);

/* The type of a value, with no layout and no opaque members; IR_NONE if nothing is left. */
ir_type type_to_ir(glsl_unit *unit, const glsl_type *type);
/* As a shader spells it. */
const char *type_name(glsl_unit *unit, const glsl_type *type);

static inline bool is_numeric(const glsl_type *type)
{
    return type->kind >= TYPE_SCALAR && type->kind <= TYPE_MATRIX;
}

static inline bool is_scalar_or_vector(const glsl_type *type)
{
    return type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR;
}

static inline bool is_integer_scalar(const glsl_type *type)
{
    return type->kind == TYPE_SCALAR && ir_is_integer(type->scalar);
}

static inline bool is_unsized_array(const glsl_type *type)
{
    return type->kind == TYPE_ARRAY && type->length == 0;
}

static inline const glsl_type *without_arrays(const glsl_type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    return type;
}

/* In bytes, as transform feedback aligns it. */
static inline uint32_t widest_component(const glsl_type *type)
{
    if (type->holds & HOLDS_64_BITS)
        return 8;
    return type->holds & (HOLDS_32_BITS | HOLDS_REFERENCE) ? 4 : 2;
}

/* What indexing an array, matrix or vector gives. */
static inline const glsl_type *indexed_type(const glsl_type *type)
{
    if (type->kind == TYPE_ARRAY)
        return type->element;
    return vector_type(type->scalar, type->kind == TYPE_MATRIX ? type->rows : 1);
}

/* The number of fields, elements, columns or components. */
static inline uint32_t part_count(const glsl_type *type)
{
    if (!is_numeric(type))
        return type->length;
    return type->kind == TYPE_MATRIX ? type->columns : type->rows;
}

static inline const glsl_type *part_type(const glsl_type *type, uint32_t index)
{
    return type->kind == TYPE_STRUCT ? type->fields[index].type : indexed_type(type);
}

#endif
