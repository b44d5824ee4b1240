/* The IR's tables, as data. */
#include "ir/types.h"

#define LETTER(text, index) (text "\0\0\0\0\0\0\0\0")[index]
#define VALUES_BEFORE(text, index, otherwise)                                                     \
    (LETTER(text, index) == 'v' ? (otherwise)                                                     \
     : !LETTER(text, index) || (LETTER(text, index) == '*' && LETTER(text, (index) + 1) == 'v' && \
                                !LETTER(text, (index) + 2))                                       \
         ? UINT16_MAX                                                                             \
         : (index))
/* No row has four values and then something else. */
#define LEADING_VALUES(text) \
    VALUES_BEFORE(           \
        text, 0,             \
        VALUES_BEFORE(text, 1, VALUES_BEFORE(text, 2, VALUES_BEFORE(text, 3, UINT16_MAX))))

const ir_op_info ir_ops[IR_OP_COUNT] = {
    [IR_NOTHING] = {"", IR_TRAIT_REMOVABLE, 0, IR_FAMILY_OTHER, FEATURE_NONE},
#define OP(name, operands, traits, family, feature, spirv)                                     \
    [IR_##name] = {operands, IR_TRAITS_##traits, LEADING_VALUES(operands), IR_FAMILY_##family, \
                   FEATURE_##feature},
#include "ir/ops.def"

#include "ir/extension_ops.def"
#undef OP
};

/* Only an instruction that takes apart or puts together has literals after its few values. */
#define FEW(leading, family, count)                                                 \
    ((count) <= (leading)                            ? ((count) <= 3 ? (count) : 0) \
     : (family) == IR_FAMILY_PARTS && (leading) <= 3 ? (leading)&3                  \
                                                     : 0)
#define FEW_BY_COUNT(...)                                                                      \
    {                                                                                          \
        0, FEW(__VA_ARGS__, 1), FEW(__VA_ARGS__, 2), FEW(__VA_ARGS__, 3), FEW(__VA_ARGS__, 4), \
            FEW(__VA_ARGS__, 5), FEW(__VA_ARGS__, 6)                                           \
    }

const uint8_t ir_few_value_counts[IR_OP_COUNT][IR_FEW_OPERANDS + 2] = {
#define OP(name, operands, traits, family, feature, spirv) \
    [IR_##name] = FEW_BY_COUNT(LEADING_VALUES(operands), IR_FAMILY_##family),
#include "ir/ops.def"

#include "ir/extension_ops.def"
#undef OP
};

const char *ir_format_name(ir_format format)
{
    static const char names[][16] = {
#define FORMAT(name, text, spirv, feature) text,
#include "ir/formats.def"
#undef FORMAT
    };
    return names[format];
}

const char *ir_builtin_name(ir_builtin builtin)
{
    static const char names[][32] = {
#define BUILTIN(name, spirv, feature) #spirv,
#include "ir/builtins.def"
#undef BUILTIN
    };
    return names[builtin];
}

static const struct {
    char name[12];
    char prefix[5];
} scalars[] = {
    {"bool", "b"},          {"int8_t", "i8"},     {"uint8_t", "u8"}, {"int16_t", "i16"},
    {"uint16_t", "u16"},    {"int", "i"},         {"uint", "u"},     {"int64_t", "i64"},
    {"uint64_t", "u64"},    {"float16_t", "f16"}, {"float", ""},     {"double", "d"},
    {"bfloat16_t", "bf16"},
};

const char *ir_scalar_prefix(ir_type type)
{
    return scalars[(type - IR_BOOL) / 4].prefix;
}

const char *ir_numeric_name(arena *memory, ir_type column, uint32_t columns)
{
    const char *prefix = ir_scalar_prefix(column);
    uint32_t rows = ir_components(column);
    if (columns == 1)
        return rows == 1 ? scalars[(column - IR_BOOL) / 4].name
                         : arena_printf(memory, "%svec%u", prefix, rows);
    return columns == rows ? arena_printf(memory, "%smat%u", prefix, rows)
                           : arena_printf(memory, "%smat%ux%u", prefix, columns, rows);
}
