/* A program's tokens, and the instructions that they decode to. */
#ifndef DXBC_PROGRAM_H
#define DXBC_PROGRAM_H

#include "dxbc/read/container.h"
#include "dxbc/tables.h"

/* ---- Fields of tokens ----------------------------------------------------------------------- */

#define TOKEN_EXTENDED 0x80000000U

enum {
    PROGRAM_HEADER_TOKENS = 2,
    MODEL_5_0 = 0x50,
    MODEL_5_1 = 0x51,

    OPCODE_MASK = 0x7ff,
    OPCODE_CONTROLS_SHIFT = 11,
    OPCODE_SATURATE = 1 << 13,
    OPCODE_SAMPLES_SHIFT = 16,
    OPCODE_TEST_NONZERO = 1 << 18,
    OPCODE_PRECISE_SHIFT = 19,
    OPCODE_LENGTH_SHIFT = 24,
    OPCODE_MOST_TOKENS = 127,

    EXTENSION_KIND_MASK = 0x3f,
    EXTENSION_OFFSETS = 1,
    EXTENSION_SHAPE = 2,
    EXTENSION_RETURN_TYPES = 3,
    EXTENSION_OFFSETS_SHIFT = 9,
    EXTENSION_VALUE_SHIFT = 6,
    EXTENSION_STRIDE_SHIFT = 11,

    CUSTOM_IMMEDIATE_BUFFER = 3,
    CUSTOM_MESSAGE = 4,
    MESSAGE_PRINTF = 0x00200102,
    MESSAGE_ERRORF = 0x00200103,

    OPERAND_SELECTION_SHIFT = 2,
    OPERAND_COMPONENTS_SHIFT = 4,
    OPERAND_FILE_SHIFT = 12,
    OPERAND_INDEX_COUNT_SHIFT = 20,
    OPERAND_INDEX_FORM_SHIFT = 22,
    OPERAND_MODIFIERS = 1,
    OPERAND_PRECISION_SHIFT = 14,
    OPERAND_NON_UNIFORM = 1 << 17,

    MODIFIER_NEGATE = 1,
    MODIFIER_ABSOLUTE = 2,

    IDENTITY_SWIZZLE = 0xe4,
    FULL_MASK = 15,
    MOST_INDEX_DEPTH = 3, /* of registers inside indices */
};

/* The words of a message, after its opcode and length. */
enum {
    MESSAGE_KIND,
    MESSAGE_FORMAT,
    MESSAGE_CHARACTERS,
    MESSAGE_OPERANDS,
    MESSAGE_OPERAND_TOKENS,
    MESSAGE_HEADER_WORDS
};

typedef enum index_form {
    INDEX_NUMBER,
    INDEX_WIDE_NUMBER,
    INDEX_REGISTER,
    INDEX_SUM,
    INDEX_WIDE_SUM,
} index_form;

/* The first three are as a token of four components encodes them. */
typedef enum dxbc_selection {
    SELECTS_MASK,
    SELECTS_SWIZZLE,
    SELECTS_ONE,
    SELECTS_SCALAR,
    SELECTS_NOTHING,
} dxbc_selection;

static inline uint32_t token_field(uint32_t token, uint32_t shift, uint32_t bits)
{
    return token >> shift & ((1U << bits) - 1);
}

/* The low bits of an operand's token. */
static inline uint32_t four_components(dxbc_selection selection, uint32_t bits)
{
    return 2 | (uint32_t)selection << OPERAND_SELECTION_SHIFT | bits << OPERAND_COMPONENTS_SHIFT;
}

static inline uint32_t count_components(uint32_t mask)
{
    return (uint32_t)(UINT64_C(0x4332322132212110) >> mask * 4) & 7;
}

/* The mask must not be empty. */
static inline uint32_t first_component(uint32_t mask)
{
    return (uint32_t)__builtin_ctz(mask);
}

/* ---- Instructions --------------------------------------------------------------------------- */

/* Whatever the selection, both `mask` and `swizzle` are usable. */
typedef struct dxbc_operand {
    uint8_t file; /* dxbc_file */
    uint8_t index_count;
    uint8_t relative; /* a bit for each index that adds a register */
    uint8_t modifiers;
    uint8_t selection; /* dxbc_selection */
    uint8_t mask;
    uint8_t swizzle;
    uint8_t precision : 3;
    bool non_uniform : 1;
    bool is_fixed_vector : 1; /* the checker's: of a constant buffer that is no array */
    union {
        uint32_t values[4]; /* of a literal */
        struct {
            uint32_t indices[3];
            uint32_t declaration; /* the checker's: which resource or array it names */
        };
    };
    struct dxbc_operand *registers; /* one for each index, if any is relative */
} dxbc_operand;

static inline uint32_t swizzled(const dxbc_operand *operand, uint32_t component)
{
    return operand->swizzle >> component * 2 & 3;
}

/* The components of the register that those of `mask` come from. */
static inline uint32_t swizzled_mask(const dxbc_operand *operand, uint32_t mask)
{
    uint32_t result = 0;
    for (; mask; mask &= mask - 1)
        result |= 1U << swizzled(operand, first_component(mask));
    return result;
}

static inline bool is_literal_file(uint32_t file)
{
    return file == FILE_LITERAL || file == FILE_DOUBLE_LITERAL;
}

static inline bool is_literal(const dxbc_operand *operand)
{
    return is_literal_file(operand->file);
}

static inline bool is_relative(const dxbc_operand *operand, uint32_t index)
{
    return operand->relative >> index & 1;
}

/* Why tokens could not be decoded. */
typedef enum dxbc_fault {
    FAULT_NONE,
    FAULT_PAST_END,
    FAULT_NO_LENGTH,
    FAULT_OPCODE,
    FAULT_SHORT,
    FAULT_OPERAND,
} dxbc_fault;

typedef struct dxbc_instruction {
    uint32_t offset; /* in tokens; one more is its source_location */
    uint32_t length;
    uint32_t token;
    uint16_t opcode; /* dxbc_opcode; DXBC_NOP after a fault */
    uint8_t operand_count;
    uint8_t fault;       /* dxbc_fault */
    uint32_t word_count; /* of the last tokens, which are no operands */
    uint32_t note;       /* for a call, its first dxbc_call; for a construct, its plan */
    dxbc_operand *operands;
} dxbc_instruction;

typedef struct dxbc_program {
    const uint32_t *tokens;
    dxbc_stage stage;
    uint32_t model;
    dxbc_instruction *instructions;
    uint32_t instruction_count;
    bool has_faults;
} dxbc_program;

enum {
    VERSION_LOCATION = 1
};

/* A version that we do not know ends the compile. A faulty instruction is only marked, so that it
 * can be listed. */
void dxbc_decode(context *ctx, arena *memory, const uint32_t *tokens, uint32_t count,
                 dxbc_program *program);
/* The instruction's extended opcode token of that kind, or 0. */
uint32_t dxbc_extension(const dxbc_program *program, const dxbc_instruction *instruction,
                        uint32_t kind);
/* The function that an fcall picks from its table. */
uint32_t dxbc_call_site(const dxbc_program *program, const dxbc_instruction *instruction);

static inline source_location location_of(const dxbc_instruction *instruction)
{
    return instruction->offset + 1;
}

static inline const dxbc_opcode_info *info_of(const dxbc_instruction *instruction)
{
    return &dxbc_opcodes[instruction->opcode];
}

static inline const uint32_t *words_of(const dxbc_program *program,
                                       const dxbc_instruction *instruction)
{
    return program->tokens + instruction->offset + instruction->length - instruction->word_count;
}

/* One of the three offsets in an EXTENSION_OFFSETS token. */
static inline int32_t texel_offset(uint32_t extension, uint32_t axis)
{
    return (int32_t)(token_field(extension, EXTENSION_OFFSETS_SHIFT + 4 * axis, 4) ^ 8) - 8;
}

#endif
