/* The constant folder: integers and booleans. */
#include "ir/fold.h"

/* One component of each operand, both zero-extended and sign-extended. */
typedef struct lane {
    uint64_t u[4];
    int64_t s[4];
    uint32_t width;
} lane;

static int64_t extend_sign(uint64_t bits, uint32_t width)
{
    uint64_t sign = UINT64_C(1) << (width - 1);
    return (int64_t)(((bits & (sign | (sign - 1))) ^ sign) - sign);
}

static lane read_lane(const ir_fold *fold, uint32_t component)
{
    lane in = {.width = ir_bits(ir_type_of(fold->module, fold->operands[0]))};
    for (uint32_t i = 0; i < fold->count && i < 4; i++) {
        ir_value operand = fold->operands[i];
        in.u[i] = ir_constant_bits(fold->module, operand, component);
        in.s[i] = extend_sign(in.u[i], ir_bits(ir_type_of(fold->module, operand)));
    }
    return in;
}

static uint64_t low_bits(uint64_t count)
{
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

static uint64_t highest_bit(uint64_t bits)
{
    return bits ? (uint64_t)(63 - __builtin_clzll(bits)) : UINT64_MAX;
}

static uint64_t reverse_bits(uint64_t bits, uint32_t width)
{
    uint64_t reversed = 0;
    for (uint32_t i = 0; i < width; i++)
        reversed = reversed << 1 | (bits >> i & 1);
    return reversed;
}

static uint64_t divide_signed(ir_op op, int64_t left, int64_t right)
{
    if (right == 0)
        return UINT64_MAX;
    if (right == -1)
        return op == IR_SDIV ? 0 - (uint64_t)left : 0;
    if (op == IR_SDIV)
        return (uint64_t)(left / right);
    int64_t remainder = left % right;
    bool takes_divisor_sign = remainder != 0 && (remainder < 0) != (right < 0);
    return (uint64_t)(takes_divisor_sign ? remainder + right : remainder);
}

static uint64_t extract_field(ir_op op, const lane *in)
{
    uint64_t count = in->u[2] < 64 ? in->u[2] : 64;
    uint64_t field = in->u[0] >> (in->u[1] & 63) & low_bits(count);
    return op == IR_BIT_SEXTRACT && count ? (uint64_t)extend_sign(field, (uint32_t)count) : field;
}

static uint64_t insert_field(const lane *in)
{
    uint64_t mask = low_bits(in->u[3]) << (in->u[2] & 63);
    return (in->u[0] & ~mask) | (in->u[1] << (in->u[2] & 63) & mask);
}

#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) < (b) ? (b) : (a))

static uint64_t evaluate(ir_op op, const lane *in)
{
    const uint64_t *u = in->u;
    const int64_t *s = in->s;
    uint64_t shift = u[1] & (in->width - 1);
    /* clang-format off */
    switch (op) {
    case IR_LOGICAL_NOT: case IR_NOT: return ~u[0];
    case IR_LOGICAL_AND: case IR_AND: return u[0] & u[1];
    case IR_LOGICAL_OR: case IR_OR: return u[0] | u[1];
    case IR_LOGICAL_EQ: case IR_IEQ: return u[0] == u[1];
    case IR_LOGICAL_NE: case IR_INE: return u[0] != u[1];
    case IR_XOR: return u[0] ^ u[1];
    case IR_INEG: return 0 - u[0];
    case IR_IADD: case IR_ADD_CARRY: return u[0] + u[1];
    case IR_ISUB: case IR_SUB_BORROW: return u[0] - u[1];
    case IR_IMUL: case IR_SMUL_EXTENDED: case IR_UMUL_EXTENDED: return u[0] * u[1];
    case IR_SDIV: case IR_SMOD: return divide_signed(op, s[0], s[1]);
    case IR_UDIV: return u[1] ? u[0] / u[1] : UINT64_MAX;
    case IR_UMOD: return u[1] ? u[0] % u[1] : UINT64_MAX;
    case IR_SHL: return u[0] << shift;
    case IR_SSHR: return (uint64_t)(s[0] >> shift);
    case IR_USHR: return u[0] >> shift;
    case IR_SABS: return s[0] < 0 ? 0 - u[0] : u[0];
    case IR_SSIGN: return s[0] < 0 ? UINT64_MAX : s[0] > 0;
    case IR_SMIN: return (uint64_t)LESSER(s[0], s[1]);
    case IR_UMIN: return LESSER(u[0], u[1]);
    case IR_SMAX: return (uint64_t)GREATER(s[0], s[1]);
    case IR_UMAX: return GREATER(u[0], u[1]);
    case IR_SCLAMP: return (uint64_t)LESSER(GREATER(s[0], s[1]), s[2]);
    case IR_UCLAMP: return LESSER(GREATER(u[0], u[1]), u[2]);
    case IR_BIT_COUNT: return (uint64_t)__builtin_popcountll(u[0]);
    case IR_BIT_REVERSE: return reverse_bits(u[0], in->width);
    case IR_FIND_LSB: return highest_bit(u[0] & (0 - u[0]));
    case IR_FIND_SMSB: return highest_bit((uint64_t)(s[0] < 0 ? ~s[0] : s[0]));
    case IR_FIND_UMSB: return highest_bit(u[0]);
    case IR_BIT_INSERT: return insert_field(in);
    case IR_BIT_SEXTRACT: case IR_BIT_UEXTRACT: return extract_field(op, in);
    case IR_SLT: return s[0] < s[1];
    case IR_SLE: return s[0] <= s[1];
    case IR_SGT: return s[0] > s[1];
    case IR_SGE: return s[0] >= s[1];
    case IR_ULT: return u[0] < u[1];
    case IR_ULE: return u[0] <= u[1];
    case IR_UGT: return u[0] > u[1];
    default: return u[0] >= u[1];
    }
    /* clang-format on */
}

/* For at most 32 bits. */
static uint64_t evaluate_high_part(ir_op op, const lane *in)
{
    switch (op) {
    case IR_ADD_CARRY:
        return (in->u[0] + in->u[1]) >> in->width;
    case IR_SUB_BORROW:
        return in->u[0] < in->u[1];
    case IR_SMUL_EXTENDED:
        return (uint64_t)(in->s[0] * in->s[1]) >> in->width;
    default:
        return in->u[0] * in->u[1] >> in->width;
    }
}

ir_value ir_fold_integers(const ir_fold *fold)
{
    ir_module *module = fold->module;
    ir_type operand_type = ir_type_of(module, fold->operands[0]);
    uint32_t components = ir_components(operand_type);
    bool gives_pair = ir_op_is(fold->op, IR_FAMILY_WIDE);
    if (gives_pair && ir_bits(operand_type) > 32)
        return IR_NONE;

    uint64_t low[4] = {0};
    uint64_t high[4] = {0};
    uint32_t true_count = 0;
    for (uint32_t i = 0; i < components; i++) {
        lane in = read_lane(fold, i);
        true_count += in.u[0] != 0;
        low[i] = evaluate(fold->op, &in);
        high[i] = gives_pair ? evaluate_high_part(fold->op, &in) : 0;
    }
    if (fold->op == IR_ANY || fold->op == IR_ALL)
        return ir_constant(module, IR_BOOL, true_count >= (fold->op == IR_ANY ? 1 : components));
    if (!gives_pair)
        return ir_constant_vector(module, fold->type, low);
    ir_type part = ir_part_type(module, fold->type, 0);
    ir_value parts[2];
    parts[0] = ir_constant_vector(module, part, low);
    parts[1] = ir_constant_vector(module, part, high);
    return ir_constant_composite(module, fold->type, parts, 2);
}
