/* The constant folder: composites, selection and conversion, and the way to the rest. */
#include "ir/fold.h"

#include <math.h>

static ir_value fold_construct(const ir_fold *fold)
{
    ir_module *module = fold->module;
    if (!ir_is_scalar_or_vector(fold->type))
        return ir_constant_composite(module, fold->type, fold->operands, fold->count);
    uint64_t bits[4] = {0};
    uint32_t filled = 0;
    for (uint32_t i = 0; i < fold->count; i++)
        for (uint32_t j = 0; j < ir_components(ir_type_of(module, fold->operands[i])); j++)
            bits[filled++ & 3] = ir_constant_bits(module, fold->operands[i], j);
    return ir_constant_vector(module, fold->type, bits);
}

static ir_value fold_extract(const ir_fold *fold)
{
    ir_value value = fold->operands[0];
    for (uint32_t i = 1; i < fold->count; i++)
        value = ir_constant_part(fold->module, value, fold->operands[i]);
    return value;
}

/* Only vectors and matrices: filling an array element by element would take quadratic time. */
static ir_value replace_part(ir_module *module, ir_value composite, uint32_t index, ir_value part)
{
    ir_type type = ir_type_of(module, composite);
    ir_type_info info = *ir_info(module, type);
    if (info.kind != IR_KIND_VECTOR && info.kind != IR_KIND_MATRIX)
        return IR_NONE;
    ir_value parts[4];
    for (uint32_t i = 0; i < info.count; i++)
        parts[i] = i == index ? part : ir_constant_part(module, composite, i);
    return ir_constant_composite(module, type, parts, info.count);
}

static ir_value fold_shuffle(const ir_fold *fold)
{
    ir_module *module = fold->module;
    uint32_t split = ir_components(ir_type_of(module, fold->operands[0]));
    uint64_t bits[4] = {0};
    for (uint32_t i = 2; i < fold->count; i++) {
        uint32_t index = fold->operands[i];
        bits[i - 2] = index < split ? ir_constant_bits(module, fold->operands[0], index)
                                    : ir_constant_bits(module, fold->operands[1], index - split);
    }
    return ir_constant_vector(module, fold->type, bits);
}

static ir_value fold_select(const ir_fold *fold)
{
    ir_module *module = fold->module;
    ir_value condition = fold->operands[0];
    if (ir_type_of(module, condition) == IR_BOOL)
        return fold->operands[ir_constant_bits(module, condition, 0) ? 1 : 2];
    uint64_t bits[4] = {0};
    for (uint32_t i = 0; i < ir_components(fold->type); i++) {
        ir_value chosen = fold->operands[ir_constant_bits(module, condition, i) ? 1 : 2];
        bits[i] = ir_constant_bits(module, chosen, i);
    }
    return ir_constant_vector(module, fold->type, bits);
}

static ir_value fold_bitcast(const ir_fold *fold)
{
    ir_module *module = fold->module;
    ir_value value = fold->operands[0];
    ir_type from = ir_type_of(module, value);
    if (!ir_is_scalar_or_vector(from) || !ir_is_scalar_or_vector(fold->type))
        return IR_NONE;
    uint32_t from_width = ir_bits(from);
    uint32_t to_width = ir_bits(fold->type);
    uint32_t step = from_width < to_width ? from_width : to_width;
    uint64_t bits[4] = {0};
    for (uint32_t at = 0; at < from_width * ir_components(from); at += step) {
        uint64_t piece = ir_constant_bits(module, value, at / from_width) >> at % from_width;
        bits[at / to_width & 3] |= piece << at % to_width;
    }
    return ir_constant_vector(module, fold->type, bits);
}

/* Saturates, with 0 for NaN. */
static uint64_t integer_from_real(double value, uint32_t width, bool is_signed)
{
    uint64_t largest = UINT64_MAX >> (64 - width + is_signed);
    double ceiling = ldexp(1, (int)(width - is_signed));
    if (value >= ceiling)
        return largest;
    if (value >= 0)
        return (uint64_t)value;
    if (isnan(value))
        return 0;
    /* Shaders do convert small negative numbers to unsigned, and expect them to wrap. */
    return value <= (is_signed ? -ceiling : -0x1p63) ? ~largest : (uint64_t)(int64_t)value;
}

static ir_value fold_from_float(const ir_fold *fold)
{
    double reals[IR_MOST_REALS];
    uint32_t count = ir_read_reals(fold->module, fold->operands[0], reals);
    if (fold->op == IR_F_CONVERT)
        return ir_make_reals(fold->module, fold->type, reals);
    uint64_t bits[4] = {0};
    for (uint32_t i = 0; i < count; i++)
        bits[i & 3] = integer_from_real(reals[i], ir_bits(fold->type), fold->op == IR_F_TO_S);
    return ir_constant_vector(fold->module, fold->type, bits);
}

static ir_value fold_from_integer(const ir_fold *fold)
{
    ir_module *module = fold->module;
    bool is_signed = fold->op == IR_S_TO_F || fold->op == IR_S_CONVERT;
    uint64_t sign = (uint64_t)is_signed << (ir_bits(ir_type_of(module, fold->operands[0])) - 1);
    uint64_t bits[4] = {0};
    double reals[4] = {0};
    for (uint32_t i = 0; i < ir_components(fold->type); i++) {
        bits[i] = (ir_constant_bits(module, fold->operands[0], i) ^ sign) - sign;
        /* Going through a double would round a 64-bit integer twice. */
        if (ir_bits(fold->type) == 32)
            reals[i] = is_signed ? (float)(int64_t)bits[i] : (float)bits[i];
        else
            reals[i] = is_signed ? (double)(int64_t)bits[i] : (double)bits[i];
    }
    return ir_is_float(fold->type) ? ir_make_reals(module, fold->type, reals)
                                   : ir_constant_vector(module, fold->type, bits);
}

static ir_value fold_arithmetic(const ir_fold *fold)
{
    ir_type type = ir_type_of(fold->module, fold->operands[0]);
    if (ir_op_is(fold->op, IR_FAMILY_PACK | IR_FAMILY_UNPACK))
        return ir_fold_packing(fold);
    if (ir_op_is(fold->op, IR_FAMILY_GEOMETRY))
        return ir_fold_geometry(fold);
    if (ir_is_float(type))
        return ir_fold_floats(fold);
    return ir_is_scalar_or_vector(type) && ir_op_is(fold->op, IR_FAMILY_INTEGER | IR_FAMILY_WIDE)
               ? ir_fold_integers(fold)
               : IR_NONE;
}

ir_value ir_fold_operation(const ir_fold *fold)
{
    ir_module *module = fold->module;
    const uint32_t *operands = fold->operands;
    switch (fold->op) {
    case IR_CONSTRUCT:
        return fold_construct(fold);
    case IR_EXTRACT:
        return fold_extract(fold);
    case IR_INSERT:
        return fold->count == 3 ? replace_part(module, operands[1], operands[2], operands[0])
                                : IR_NONE;
    case IR_SHUFFLE:
        return fold_shuffle(fold);
    case IR_EXTRACT_DYNAMIC:
        return ir_constant_part(module, operands[0],
                                (uint32_t)ir_constant_bits(module, operands[1], 0) %
                                    ir_components(ir_type_of(module, operands[0])));

    case IR_COPY:
        return operands[0];
    case IR_SELECT:
        return fold_select(fold);
    case IR_BITCAST:
        return fold_bitcast(fold);
    case IR_F_TO_S:
    case IR_F_TO_U:
    case IR_F_CONVERT:
        return fold_from_float(fold);
    case IR_S_TO_F:
    case IR_U_TO_F:
    case IR_S_CONVERT:
    case IR_U_CONVERT:
        return fold_from_integer(fold);
    default:
        return fold_arithmetic(fold);
    }
}
