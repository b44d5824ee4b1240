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

#define MOST_FEW(leading, family) \
    ((leading) > 3 ? 3 : (family) == IR_FAMILY_PARTS ? IR_FEW_OPERANDS : (leading))

const ir_op_info ir_ops[IR_OP_COUNT] = {
    [IR_NOTHING] = {"", IR_TRAIT_REMOVABLE, 0, IR_FAMILY_OTHER, FEATURE_NONE, 0},
#define OP(name, operands, traits, family, feature, spirv) \
    [IR_##name] = {operands,                               \
                   IR_TRAITS_##traits,                     \
                   LEADING_VALUES(operands),               \
                   IR_FAMILY_##family,                     \
                   FEATURE_##feature,                      \
                   (uint8_t)MOST_FEW(LEADING_VALUES(operands), IR_FAMILY_##family)},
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
