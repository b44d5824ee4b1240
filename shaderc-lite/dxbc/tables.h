/* The vocabulary of DXBC: opcodes, registers, the roles of operands, and keywords. */
#ifndef DXBC_TABLES_H
#define DXBC_TABLES_H

#include <stdbool.h>
#include <stdint.h>

typedef enum dxbc_stage {
    DXBC_PIXEL,
    DXBC_VERTEX,
    DXBC_GEOMETRY,
    DXBC_HULL,
    DXBC_DOMAIN,
    DXBC_COMPUTE,
    DXBC_STAGE_COUNT
} dxbc_stage;

/* Sets of stages. */
enum {
    IN_PS = 1 << DXBC_PIXEL,
    IN_VS = 1 << DXBC_VERTEX,
    IN_GS = 1 << DXBC_GEOMETRY,
    IN_HS = 1 << DXBC_HULL,
    IN_DS = 1 << DXBC_DOMAIN,
    IN_CS = 1 << DXBC_COMPUTE,
    IN_HS_DS = IN_HS | IN_DS,
    IN_AFTER_VS = IN_HS_DS | IN_GS | IN_PS,
    IN_LAST_BEFORE_PS = IN_VS | IN_DS | IN_GS, /* those that can feed the rasteriser */
    IN_BEFORE_PS = IN_LAST_BEFORE_PS | IN_HS,
    IN_GRAPHICS = IN_AFTER_VS | IN_VS,
    IN_ALL = IN_GRAPHICS | IN_CS,
};

/* The first letter of each stage's profile, as in "ps_5_0". */
#define DXBC_STAGE_LETTERS "pvghdc"

typedef enum dxbc_shape {
    SHAPE_UNKNOWN,
    SHAPE_BUFFER,
    SHAPE_1D,
    SHAPE_2D,
    SHAPE_2D_MS,
    SHAPE_3D,
    SHAPE_CUBE,
    SHAPE_1D_ARRAY,
    SHAPE_2D_ARRAY,
    SHAPE_2D_MS_ARRAY,
    SHAPE_CUBE_ARRAY,
    SHAPE_RAW,
    SHAPE_STRUCTURED,
    SHAPE_COUNT
} dxbc_shape;

/* Sets of shapes. */
enum {
    SHAPES_NONE = 0,
    SHAPES_RAW = 1 << SHAPE_RAW | 1 << SHAPE_STRUCTURED,
    SHAPES_STRUCTURED = 1 << SHAPE_STRUCTURED,
    SHAPES_BUFFERS = SHAPES_RAW | 1 << SHAPE_BUFFER,
    SHAPES_LINEAR = 1 << SHAPE_1D | 1 << SHAPE_1D_ARRAY,
    SHAPES_PLANAR = 1 << SHAPE_2D | 1 << SHAPE_2D_ARRAY,
    SHAPES_CUBES = 1 << SHAPE_CUBE | 1 << SHAPE_CUBE_ARRAY,
    SHAPES_MULTISAMPLED = 1 << SHAPE_2D_MS | 1 << SHAPE_2D_MS_ARRAY,
    SHAPES_GATHERED = SHAPES_PLANAR | SHAPES_CUBES,
    SHAPES_COMPARED = SHAPES_GATHERED | SHAPES_LINEAR,
    SHAPES_SAMPLED = SHAPES_COMPARED | 1 << SHAPE_3D,
    SHAPES_TEXTURES = SHAPES_SAMPLED | SHAPES_MULTISAMPLED,
    SHAPES_FETCHED = SHAPES_LINEAR | SHAPES_PLANAR | 1 << SHAPE_3D | 1 << SHAPE_BUFFER,
    SHAPES_MEMORY = SHAPES_FETCHED | SHAPES_RAW,
};

static inline bool shape_is_in(uint32_t shape, uint32_t shapes)
{
    return shapes >> shape & 1;
}

/* ---- Keywords ------------------------------------------------------------------------------- */

typedef enum keyword_group {
    WORDS_NONE,
    WORDS_SATURATE,
    WORDS_TEST,
    WORDS_RESULT,
    WORDS_COUNT,
    WORDS_SYNC,
    WORDS_UAV,
    WORDS_INTERFACE,
    WORDS_ACCESS,
    WORDS_SAMPLER,
    WORDS_TOPOLOGY,
    WORDS_PRIMITIVE,
    WORDS_INTERPOLATION,
    WORDS_GLOBAL_FLAGS,
    WORDS_DOMAIN,
    WORDS_PARTITIONING,
    WORDS_TESSELLATOR_OUTPUT,
    WORDS_SHAPE, /* as suffixes: a shape, its sample count, then WORDS_UAV */
    WORDS_RETURN_TYPE,
    WORDS_PRECISION,
    WORDS_SYSTEM_VALUE,
    WORDS_SIGNATURE_VALUE,
    WORDS_COMPONENT_TYPE,
    WORDS_REQUIREMENT,
} keyword_group;

typedef struct dxbc_keyword {
    uint32_t mask;
    uint32_t value;
    uint8_t group;
    char spelling[43];
} dxbc_keyword;

/* The group's first keyword after `previous`, which may be NULL; NULL after its last. */
const dxbc_keyword *dxbc_next_keyword(keyword_group group, const dxbc_keyword *previous);
/* The first spelling that applies to `bits`, or "". */
const char *dxbc_spelling(keyword_group group, uint32_t bits);

/* ---- Opcodes -------------------------------------------------------------------------------- */

typedef enum dxbc_opcode {
#define OPCODE(name, mnemonic, suffixes, operands, stages, lifter, argument, shapes) DXBC_##name,
#include "dxbc/opcodes.def"
#undef OPCODE
    DXBC_OPCODE_COUNT
} dxbc_opcode;

typedef enum lifter_part {
    PART_NONE,
    PART_FLOW,
    PART_ARITHMETIC,
    PART_RESOURCE_READ,
    PART_MEMORY_WRITE,
} lifter_part;

typedef enum dxbc_lifter {
#define LIFTER(name, part) LIFT_##name,
#include "dxbc/lifters.def"
#undef LIFTER
} dxbc_lifter;

typedef enum body_kind {
    BODY_MAIN, /* in a hull shader, only declarations */
    BODY_CONTROL_POINT,
    BODY_FORK,
    BODY_JOIN,
    BODY_SUBROUTINE,
} body_kind;

/* Arguments of lifters that are no operation of the IR. */
enum {
    EMIT_VERTEX = 1,
    EMIT_CUT = 2,
    EMIT_BOTH = EMIT_VERTEX | EMIT_CUT,
    LEVEL_ZERO = 1,
};

/* A declaration's operands are a template of its text. Its tokens are the operand, if there is one,
 * and then a word for each mark that takes one, in this order:
 *   $  the operand                    %  keywords in the opcode token
 *   #  a word, as a number            !  a number in the opcode token
 *   ~  a word, as a float             @  a word, as a system value
 *   ^  a word, as four return types   <  an interface's two words of sizes
 *   ?  in 5.1, a word for the size    &  in 5.1, a word for the space
 *   *  the remaining words, after their count */
typedef struct dxbc_opcode_info {
    _Alignas(64) char mnemonic[35]; /* "" for a number that is no instruction */
    char operands[13];
    uint8_t operand_count; /* of an instruction */
    uint8_t suffixes;      /* keyword_group */
    uint8_t stages;        /* a bit for each dxbc_stage */
    uint8_t lifter;        /* dxbc_lifter */
    uint8_t part;          /* lifter_part */
    uint16_t argument;
    uint16_t shapes;
} dxbc_opcode_info;

extern const dxbc_opcode_info dxbc_opcodes[DXBC_OPCODE_COUNT] __attribute__((visibility("hidden")));

/* ---- Registers ------------------------------------------------------------------------------ */

typedef enum dxbc_file {
#define REGISTER(name, spelling, indices, components, access, stages) FILE_##name,
#include "dxbc/registers.def"
#undef REGISTER
    FILE_COUNT
} dxbc_file;

enum {
    ACCESS_NONE,
    ACCESS_READ,
    ACCESS_WRITE,
    ACCESS_BOTH,
};

typedef struct dxbc_file_info {
    char spelling[28];
    uint8_t indices;
    uint8_t components;
    uint8_t access;
    uint8_t stages;
} dxbc_file_info;

extern const dxbc_file_info dxbc_files[FILE_COUNT] __attribute__((visibility("hidden")));

/* Whether 5.1 declares the file in ranges. */
static inline bool file_has_ranges(uint32_t file)
{
    return file == FILE_CONSTANT_BUFFER || file == FILE_SAMPLER || file == FILE_TEXTURE ||
           file == FILE_UAV;
}

/* ---- Roles ---------------------------------------------------------------------------------- */

typedef enum role_kind {
    ROLE_DESTINATION,
    ROLE_SOURCE,
    ROLE_RESOURCE,
    ROLE_NAME,
} role_kind;

/* Bits, so that the uses of a register can be gathered. */
typedef enum role_type {
    AS_FLOAT = 1,
    AS_INTEGER = 2,
    AS_TEST = 4, /* only whether any bit is set */
    AS_BITS = 8,
    AS_DOUBLE = 16,
} role_type;

typedef struct dxbc_role {
    uint8_t kind; /* role_kind */
    uint8_t type; /* role_type */
    bool per_component;
} dxbc_role;

extern const dxbc_role dxbc_roles[128] __attribute__((visibility("hidden")));

static inline const dxbc_role *role_of(char letter)
{
    return &dxbc_roles[(uint8_t)letter];
}

#endif
