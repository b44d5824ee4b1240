/* The constant folder: floats, component by component. Each is worked out as a double and rounded,
 * which for the basic operations gives the correctly rounded narrower result too. A function that
 * is defined by a formula is rounded after each step of it, as on a device. */
#include "base/number.h"
#include "ir/fold.h"

#include <float.h>
#include <math.h>

static const double degrees_per_radian = 57.295779513082320877;

static double flush(const ir_module *module, ir_type type, double value)
{
    bool flushes = module->flush_denormals && ir_bits(type) == 32;
    return flushes && fabsf((float)value) < FLT_MIN ? copysign(0, value) : value;
}

double ir_round_real(double value, uint32_t width)
{
    return width == 16   ? half_to_float(half_from_double(value))
           : width == 32 ? (float)value
                         : value;
}

uint32_t ir_read_reals(const ir_module *module, ir_value value, double *reals)
{
    ir_type type = ir_type_of(module, value);
    if (ir_kind(module, type) == IR_KIND_MATRIX) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < ir_info(module, type)->count; i++)
            count += ir_read_reals(module, ir_operands(module, value)[i], reals + count);
        return count;
    }
    for (uint32_t i = 0; i < ir_components(type); i++)
        reals[i] = flush(module, type, ir_constant_real(module, value, i));
    return ir_components(type);
}

ir_value ir_make_reals(ir_module *module, ir_type type, const double *reals)
{
    ir_type_info info = *ir_info(module, type);
    if (info.kind == IR_KIND_SCALAR) {
        /* Which NaN an operation gives depends on the processor and the C compiler. */
        double value = isnan(reals[0]) ? double_from_bits(UINT64_C(0x7ff8) << 48) : reals[0];
        return ir_constant_float(module, type, flush(module, type, value));
    }
    ir_value parts[4];
    for (uint32_t i = 0; i < info.count; i++)
        parts[i] = ir_make_reals(module, info.element, reals + i * ir_components(info.element));
    return ir_constant_composite(module, type, parts, info.count);
}

/* Unlike fmin and fmax, these say which zero they give. A NaN gives the other operand. */
static double lesser(double a, double b)
{
    return b < a || isnan(a) || (a == b && signbit(b)) ? b : a;
}

static double greater(double a, double b)
{
    return b > a || isnan(a) || (a == b && !signbit(b)) ? b : a;
}

static double modulo(double x, double y, uint32_t width)
{
    return x - ir_round_real(y * floor(ir_round_real(x / y, width)), width);
}

static double mix(double x, double y, double share, uint32_t width)
{
    return ir_round_real(x * ir_round_real(1 - share, width), width) +
           ir_round_real(y * share, width);
}

static double smoothstep(double low, double high, double x, uint32_t width)
{
    double t = ir_round_real(x - low, width) / ir_round_real(high - low, width);
    t = lesser(greater(ir_round_real(t, width), 0), 1);
    return ir_round_real(t * t, width) * ir_round_real(3 - 2 * t, width);
}

/* The result must stay below one even when it is rounded to the narrower type. */
static double fraction(double value, uint32_t width)
{
    double below_one = width == 16 ? 1 - 0x1p-11 : width == 32 ? 1 - 0x1p-24 : 1 - 0x1p-53;
    double result = value - floor(value);
    return result > below_one ? below_one : result;
}

/* A 32-bit result may be flushed, and is on devices. */
static double scale(double value, double exponent, uint32_t width)
{
    double result = ldexp(value, (int)lesser(greater(exponent, -4096), 4096));
    return width == 32 && fabs(result) < FLT_MIN ? copysign(0, result) : result;
}

/* Returns false for an operation that it does not know. A test gives 0 or 1. */
static bool evaluate(ir_op op, const double *in, uint32_t width, double *out)
{
    double x = in[0];
    double y = in[1];
    double z = in[2];
    /* clang-format off */
    switch (op) {
    case IR_FEQ: *out = x == y; break;
    case IR_FNE: *out = x != y; break;
    case IR_FLT: *out = x < y; break;
    case IR_FLE: *out = x <= y; break;
    case IR_FGT: *out = x > y; break;
    case IR_FGE: *out = x >= y; break;
    case IR_IS_NAN: *out = isnan(x) != 0; break;
    case IR_IS_INF: *out = isinf(x) != 0; break;
    case IR_FADD: *out = x + y; break;
    case IR_FSUB: *out = x - y; break;
    case IR_FMUL: *out = x * y; break;
    case IR_FDIV: *out = x / y; break;
    case IR_FMOD: *out = modulo(x, y, width); break;
    case IR_FMA: *out = width == 32 ? fmaf((float)x, (float)y, (float)z) : fma(x, y, z); break;
    case IR_FSIGN: *out = (x > 0) - (x < 0); break;
    case IR_FLOOR: *out = floor(x); break;
    case IR_CEIL: *out = ceil(x); break;
    case IR_TRUNC: *out = trunc(x); break;
    case IR_ROUND: case IR_ROUND_EVEN: *out = rint(x); break;
    case IR_FRACT: *out = fraction(x, width); break;
    case IR_FMIN: case IR_NMIN: *out = lesser(x, y); break;
    case IR_FMAX: case IR_NMAX: *out = greater(x, y); break;
    case IR_FCLAMP: case IR_NCLAMP: *out = lesser(greater(x, y), z); break;
    case IR_MIX: *out = mix(x, y, z, width); break;
    case IR_STEP: *out = y < x ? 0 : 1; break;
    case IR_SMOOTHSTEP: *out = smoothstep(x, y, z, width); break;
    case IR_RADIANS: *out = x / degrees_per_radian; break;
    case IR_DEGREES: *out = x * degrees_per_radian; break;
    case IR_SIN: *out = sin(x); break;
    case IR_COS: *out = cos(x); break;
    case IR_TAN: *out = tan(x); break;
    case IR_ASIN: *out = asin(x); break;
    case IR_ACOS: *out = acos(x); break;
    case IR_ATAN: *out = atan(x); break;
    case IR_ATAN2: *out = atan2(x, y); break;
    case IR_SINH: *out = sinh(x); break;
    case IR_COSH: *out = cosh(x); break;
    case IR_TANH: *out = tanh(x); break;
    case IR_ASINH: *out = asinh(x); break;
    case IR_ACOSH: *out = acosh(x); break;
    case IR_ATANH: *out = atanh(x); break;
    case IR_POW: *out = pow(x, y); break;
    case IR_EXP: *out = exp(x); break;
    case IR_LOG: *out = log(x); break;
    case IR_EXP2: *out = exp2(x); break;
    case IR_LOG2: *out = log2(x); break;
    case IR_SQRT: *out = sqrt(x); break;
    case IR_INVERSE_SQRT: *out = 1 / sqrt(x); break;
    case IR_LDEXP: *out = scale(x, y, width); break;
    default: return false;
    }
    /* clang-format on */
    return true;
}

/* These change the sign bit alone, of a NaN too. */
static ir_value fold_sign(const ir_fold *fold)
{
    uint64_t sign = UINT64_C(1) << (ir_bits(fold->type) - 1);
    uint64_t bits[4] = {0};
    for (uint32_t i = 0; i < ir_components(fold->type); i++) {
        bits[i] = ir_constant_bits(fold->module, fold->operands[0], i);
        bits[i] = fold->op == IR_FNEG ? bits[i] ^ sign : bits[i] & ~sign;
    }
    return ir_constant_vector(fold->module, fold->type, bits);
}

static ir_value fold_split(const ir_fold *fold)
{
    ir_module *module = fold->module;
    double reals[IR_MOST_REALS] = {0};
    double wholes[4] = {0};
    uint64_t exponents[4] = {0};
    uint32_t count = ir_read_reals(module, fold->operands[0], reals);
    for (uint32_t i = 0; i < count; i++) {
        int exponent = 0;
        reals[i] = fold->op == IR_MODF ? modf(reals[i], &wholes[i]) : frexp(reals[i], &exponent);
        exponents[i] = isfinite(reals[i]) ? (uint64_t)exponent : 0;
    }
    ir_type second = ir_part_type(module, fold->type, 1);
    ir_value parts[2];
    parts[0] = ir_make_reals(module, ir_part_type(module, fold->type, 0), reals);
    parts[1] = fold->op == IR_MODF ? ir_make_reals(module, second, wholes)
                                   : ir_constant_vector(module, second, exponents);
    return ir_constant_composite(module, fold->type, parts, 2);
}

ir_value ir_fold_floats(const ir_fold *fold)
{
    if (fold->op == IR_FNEG || fold->op == IR_FABS)
        return fold_sign(fold);
    if (fold->op == IR_FREXP || fold->op == IR_MODF)
        return fold_split(fold);

    ir_module *module = fold->module;
    ir_type type = ir_type_of(module, fold->operands[0]);
    double results[4] = {0};
    uint64_t truths[4] = {0};
    for (uint32_t i = 0; i < ir_components(type); i++) {
        double in[3] = {0};
        for (uint32_t j = 0; j < fold->count && j < 3; j++) {
            ir_value operand = fold->operands[j];
            in[j] = ir_is_float(ir_type_of(module, operand))
                        ? flush(module, type, ir_constant_real(module, operand, i))
                        : (double)(int32_t)ir_constant_integer(module, operand, i);
        }
        if (!evaluate(fold->op, in, ir_bits(type), &results[i]))
            return IR_NONE;
        truths[i] = results[i] != 0;
    }
    return ir_is_bool(fold->type) ? ir_constant_vector(module, fold->type, truths)
                                  : ir_make_reals(module, fold->type, results);
}
