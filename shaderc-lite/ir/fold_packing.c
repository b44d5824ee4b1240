/* The constant folder: packing several numbers into one, and back. */
#include "base/number.h"
#include "ir/fold.h"

#include <math.h>

typedef enum encoding {
    SIGNED_NORMALIZED,
    UNSIGNED_NORMALIZED,
    HALF,
    RAW,
} encoding;

typedef struct packing {
    ir_op pack;
    ir_op unpack;
    encoding encoding;
    uint32_t width;
    uint32_t count;
} packing;

static const packing packings[] = {
    {IR_PACK_SNORM_4X8, IR_UNPACK_SNORM_4X8, SIGNED_NORMALIZED, 8, 4},
    {IR_PACK_UNORM_4X8, IR_UNPACK_UNORM_4X8, UNSIGNED_NORMALIZED, 8, 4},
    {IR_PACK_SNORM_2X16, IR_UNPACK_SNORM_2X16, SIGNED_NORMALIZED, 16, 2},
    {IR_PACK_UNORM_2X16, IR_UNPACK_UNORM_2X16, UNSIGNED_NORMALIZED, 16, 2},
    {IR_PACK_HALF_2X16, IR_UNPACK_HALF_2X16, HALF, 16, 2},
    {IR_PACK_DOUBLE_2X32, IR_UNPACK_DOUBLE_2X32, RAW, 32, 2},
};

static uint64_t field_mask(const packing *form)
{
    return (UINT64_C(1) << form->width) - 1;
}

static double largest_field(const packing *form)
{
    return (double)(field_mask(form) >> (form->encoding == SIGNED_NORMALIZED));
}

static uint64_t pack_field(const ir_module *module, const packing *form, ir_value value,
                           uint32_t component)
{
    if (form->encoding == RAW)
        return ir_constant_bits(module, value, component);
    double real = ir_constant_real(module, value, component);
    if (form->encoding == HALF)
        return half_from_double(real);
    double clamped = fmin(fmax(real, form->encoding == SIGNED_NORMALIZED ? -1 : 0), 1);
    return (uint64_t)(int64_t)rintf((float)(clamped * largest_field(form)));
}

static uint64_t unpack_field(const packing *form, uint64_t field)
{
    if (form->encoding == RAW)
        return field;
    if (form->encoding == HALF)
        return float_to_bits(half_to_float((uint16_t)field));
    double real = (double)field;
    if (real > largest_field(form))
        real -= (double)field_mask(form) + 1;
    return float_to_bits((float)fmax(real / largest_field(form), -1));
}

ir_value ir_fold_packing(const ir_fold *fold)
{
    ir_module *module = fold->module;
    ir_value value = fold->operands[0];
    const packing *form = packings;
    while (form->pack != fold->op && form->unpack != fold->op)
        form++;
    uint64_t bits[4] = {0};
    for (uint32_t i = 0; i < form->count; i++) {
        uint32_t shift = i * form->width;
        if (ir_op_is(fold->op, IR_FAMILY_PACK))
            bits[0] |= (pack_field(module, form, value, i) & field_mask(form)) << shift;
        else
            bits[i] =
                unpack_field(form, ir_constant_bits(module, value, 0) >> shift & field_mask(form));
    }
    return ir_constant_vector(module, fold->type, bits);
}
