/* The IR's operations, and what the table says of each. */
#ifndef IR_OPS_H
#define IR_OPS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum ir_op {
    IR_NOTHING,
#define OP(name, operands, traits, family, feature, spirv) IR_##name,
#include "ir/ops.def"

#include "ir/extension_ops.def"
#undef OP
    IR_OP_COUNT
} ir_op;

enum {
    IR_TRAIT_REMOVABLE = 1 << 0, /* when nothing uses its result */
    IR_TRAIT_PURE = 1 << 1,      /* equal operands give an equal result */
    IR_TRAIT_GLOBAL = 1 << 2,    /* stands in no block */
    IR_TRAIT_ENDS_BLOCK = 1 << 3,
    IR_TRAIT_SPECIALIZABLE = 1 << 4, /* may be applied to specialisation constants */
    IR_TRAIT_CONTRACTS = 1 << 5,     /* IR_PRECISE means something to it */
    IR_TRAIT_FLOATS = 1 << 6,        /* these three: all operands are of that kind and one size */
    IR_TRAIT_INTS = 1 << 7,
    IR_TRAIT_BOOLS = 1 << 8,
    IR_TRAIT_TESTS = 1 << 9,    /* gives a boolean for each component */
    IR_TRAIT_REDUCES = 1 << 10, /* gives one component */
    IR_TRAIT_ATOMIC = 1 << 11,
};

/* The combinations that the table names. */
enum {
    IR_TRAITS_EFFECT = 0,
    IR_TRAITS_ATOMIC = IR_TRAIT_ATOMIC,
    IR_TRAITS_ENDS = IR_TRAIT_ENDS_BLOCK,
    IR_TRAITS_GLOBAL = IR_TRAIT_REMOVABLE | IR_TRAIT_GLOBAL,
    IR_TRAITS_READS = IR_TRAIT_REMOVABLE,
    IR_TRAITS_PURE = IR_TRAIT_REMOVABLE | IR_TRAIT_PURE,
    IR_TRAITS_SPECIAL = IR_TRAITS_PURE | IR_TRAIT_SPECIALIZABLE,
    IR_TRAITS_EXACT = IR_TRAITS_PURE | IR_TRAIT_CONTRACTS,
    IR_TRAITS_REDUCES = IR_TRAITS_PURE | IR_TRAIT_REDUCES,
    IR_TRAITS_REDUCES_EXACT = IR_TRAITS_REDUCES | IR_TRAIT_CONTRACTS,
    IR_TRAITS_LOGIC = IR_TRAITS_SPECIAL | IR_TRAIT_BOOLS,
    IR_TRAITS_INTS = IR_TRAITS_PURE | IR_TRAIT_INTS,
    IR_TRAITS_INTS_SPECIAL = IR_TRAITS_SPECIAL | IR_TRAIT_INTS,
    IR_TRAITS_INT_TEST = IR_TRAITS_INTS_SPECIAL | IR_TRAIT_TESTS,
    IR_TRAITS_FLOATS = IR_TRAITS_PURE | IR_TRAIT_FLOATS,
    IR_TRAITS_FLOATS_EXACT = IR_TRAITS_FLOATS | IR_TRAIT_CONTRACTS,
    IR_TRAITS_FLOAT_TEST = IR_TRAITS_FLOATS | IR_TRAIT_TESTS,
};

/* An operation is of one family. They are bits, so that one test can ask for several. */
enum {
    IR_FAMILY_OTHER = 0,
    IR_FAMILY_CONSTANT = 1 << 0,      /* whose bits are known */
    IR_FAMILY_OPEN_CONSTANT = 1 << 1, /* undefined, or left to specialisation */
    IR_FAMILY_NAME = 1 << 2,          /* a string, literal, variable, function or parameter */
    IR_FAMILY_FLOW = 1 << 3,
    IR_FAMILY_TRANSFER = 1 << 4, /* a load or a store */
    IR_FAMILY_BARRIER = 1 << 5,
    IR_FAMILY_WORD_ATOMIC = 1 << 6, /* one that does no arithmetic on floats */
    IR_FAMILY_PARTS = 1 << 7,       /* builds or takes apart by literal indices */
    IR_FAMILY_MOVE = 1 << 8,        /* any other that only moves bits */
    IR_FAMILY_CONVERSION = 1 << 9,  /* to another kind of number */
    IR_FAMILY_RESIZE = 1 << 10,     /* to another width */
    IR_FAMILY_INTEGER = 1 << 11,    /* on booleans too */
    IR_FAMILY_WIDE = 1 << 12,       /* gives the low part, then the carry or the high part */
    IR_FAMILY_FLOAT = 1 << 13,
    IR_FAMILY_GEOMETRY = 1 << 14, /* on whole vectors and matrices */
    IR_FAMILY_PACK = 1 << 15,
    IR_FAMILY_UNPACK = 1 << 16,
    IR_FAMILY_HANDLE = 1 << 17, /* makes one descriptor or pointer of another */
    IR_FAMILY_TEXELS = 1 << 18, /* samples, reads or writes an image */
    IR_FAMILY_INTERPOLATION = 1 << 19,
};

enum {
    IR_FEW_OPERANDS = 6
};

typedef struct ir_op_info {
    char operands[8];
    uint16_t traits;
    uint16_t leading_values; /* how many operands are values before any that is not */
    uint32_t family;
    uint8_t feature;
} ir_op_info;

extern const ir_op_info ir_ops[IR_OP_COUNT] __attribute__((visibility("hidden")));

/* What ir_few_values gives, by the count of operands. */
extern const uint8_t ir_few_value_counts[IR_OP_COUNT][IR_FEW_OPERANDS + 2]
    __attribute__((visibility("hidden")));

static inline bool ir_op_is(ir_op op, uint32_t families)
{
    return ir_ops[op].family & families;
}

/* Walks a row's operand kinds: `kinds = ir_operand_kinds_of(op)`, then one call for each operand.
 */
typedef struct ir_operand_kinds {
    const char *next;
    const char *repeat;
} ir_operand_kinds;

static inline ir_operand_kinds ir_operand_kinds_of(ir_op op)
{
    return (ir_operand_kinds){ir_ops[op].operands, ir_ops[op].operands};
}

static inline uint32_t ir_leading_values(ir_op op, uint32_t operand_count)
{
    return ir_ops[op].leading_values < operand_count ? ir_ops[op].leading_values : operand_count;
}

static inline char ir_next_operand_kind(ir_operand_kinds *kinds)
{
    if (*kinds->next == '*')
        kinds->repeat = ++kinds->next;
    else if (*kinds->next == '\0')
        kinds->next = kinds->repeat;
    return *kinds->next++;
}

#endif
