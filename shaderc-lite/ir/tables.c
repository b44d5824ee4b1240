/* The IR's tables, as data. */
#include "base/feature.h"
#include "ir/enums.h"
#include "ir/ops.h"

const ir_op_info ir_ops[IR_OP_COUNT] = {
    [IR_NOTHING] = {"", IR_TRAIT_REMOVABLE, FEATURE_NONE},
#define OP(name, operands, traits, feature, spirv) \
    [IR_##name] = {operands, IR_TRAITS_##traits, FEATURE_##feature},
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
