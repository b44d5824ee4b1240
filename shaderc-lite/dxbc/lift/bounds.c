/* Finds how small and how large a value can be, so that a guard that would never act is left out.
 * Nothing is kept but the conditions of the open branches: each question looks back a few
 * instructions from the value. */
#include "dxbc/lift/lifter.h"

#include <float.h>
#include <math.h>

enum {
    MOST_VISITS = 16, /* for one question, which also bounds the recursion */
    MOST_LIMITS = 6,
    MOST_CONDITIONS = 8,
    WORD_BITS = 32,
    MOST_GROUPS = 65535, /* along one axis of a dispatch, in Direct3D */
};

#define WORD_COUNT (INT64_C(1) << WORD_BITS)
#define LARGEST_PIXEL_COORDINATE 0x1p24
/* More than one operation on 32 bits can be off by. */
#define ROUNDING_ROOM (1 + 0x1p-20)

/* The word is one of these numbers, modulo 2^32; so sums need not know whether it is signed. */
typedef struct interval {
    int64_t low;
    int64_t high;
} interval;

/* What a comparison with a constant says of a value, where the code now being lifted runs. */
typedef struct limit {
    ir_component part;
    interval range;
    bool is_signed;
    uint32_t other_bits; /* that were masked out for the comparison */
} limit;

typedef struct question {
    const lifter *l;
    const ir_module *module;
    bool trusts_dispatch; /* to keep within MOST_GROUPS */
    uint32_t visits;
    uint32_t limit_count;
    limit limits[MOST_LIMITS];
} question;

static const interval any_word = {0, UINT32_MAX};
static const interval any_signed = {INT32_MIN, INT32_MAX};

static uint32_t word_of(const ir_module *module, ir_component constant)
{
    return (uint32_t)ir_constant_bits(module, constant.value, constant.index);
}

static bool loads_builtin(const question *q, ir_component part, ir_builtin builtin)
{
    return ir_operands(q->module, part.value)[0] == q->l->builtins[0][builtin];
}

/* ---- Integers ------------------------------------------------------------------------------- */

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t most(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* The same words, read as the numbers of `whole`. */
static interval read_as(interval range, interval whole)
{
    int64_t low = whole.low + ((range.low - whole.low) & UINT32_MAX);
    int64_t high = low + (range.high - range.low);
    return high <= whole.high ? (interval){low, high} : whole;
}

/* Keeps the numbers small enough for the next sum. */
static interval wrapped(int64_t low, int64_t high)
{
    return low <= -WORD_COUNT || high >= WORD_COUNT ? any_word : (interval){low, high};
}

static bool is_same(ir_component a, ir_component b)
{
    return a.value == b.value && a.index == b.index;
}

static bool is_masked(const ir_module *module, ir_component part)
{
    return ir_op_of(module, part.value) == IR_AND &&
           ir_is_constant(module, operand_of(module, part, 1).value);
}

/* A reduction tests a thread's place in its block, as `id & 15` or `id - (id & 48)`, and then
 * indexes by the whole id. */
static void add_limit_of_whole(question *q, limit tested)
{
    const ir_module *module = q->module;
    bool is_difference = ir_op_of(module, tested.part.value) == IR_ISUB;
    ir_component masked = is_difference ? operand_of(module, tested.part, 1) : tested.part;
    if (q->limit_count == MOST_LIMITS || tested.is_signed || !is_masked(module, masked))
        return;
    ir_component whole = operand_of(module, masked, 0);
    uint32_t mask = word_of(module, operand_of(module, masked, 1));
    if (!is_difference || is_same(operand_of(module, tested.part, 0), whole))
        q->limits[q->limit_count++] =
            (limit){whole, tested.range, false, is_difference ? mask : ~mask};
}

static void add_limits(question *q, ir_component test, bool holds)
{
    const ir_module *module = q->module;
    if (q->limit_count == MOST_LIMITS || q->visits++ >= MOST_VISITS)
        return;
    ir_op op = ir_op_of(module, test.value);
    if (op == IR_LOGICAL_NOT) {
        add_limits(q, operand_of(module, test, 0), !holds);
    } else if (op == (holds ? IR_LOGICAL_AND : IR_LOGICAL_OR)) {
        add_limits(q, operand_of(module, test, 0), holds);
        add_limits(q, operand_of(module, test, 1), holds);
    } else if (op == IR_ULT || op == IR_UGE || op == IR_SLT || op == IR_SGE) {
        ir_component sides[2] = {operand_of(module, test, 0), operand_of(module, test, 1)};
        bool is_right = ir_is_constant(module, sides[0].value);
        if (!ir_is_constant(module, sides[!is_right].value))
            return;
        bool is_signed = op == IR_SLT || op == IR_SGE;
        bool is_less = holds == (op == IR_ULT || op == IR_SLT);
        uint32_t word = word_of(module, sides[!is_right]);
        int64_t constant = is_signed ? (int32_t)word : (int64_t)word;
        interval range = is_signed ? any_signed : any_word;
        if (is_less == is_right)
            range.low = constant + is_less;
        else
            range.high = constant - is_less;
        limit tested = {sides[is_right], range, is_signed, 0};
        q->limits[q->limit_count++] = tested;
        add_limit_of_whole(q, tested);
    }
}

static interval interval_of(question *q, ir_component part);

static interval operand_as(question *q, ir_component part, uint32_t index, interval whole)
{
    return read_as(interval_of(q, operand_of(q->module, part, index)), whole);
}

static interval interval_of_load(const question *q, ir_component part)
{
    const uint32_t *group = q->l->shader->thread_group;
    if (loads_builtin(q, part, IR_BUILTIN_LOCAL_INVOCATION_ID))
        return (interval){0, group[part.index] - 1};
    if (loads_builtin(q, part, IR_BUILTIN_LOCAL_INVOCATION_INDEX))
        return (interval){0, group[0] * group[1] * group[2] - 1};
    if (q->trusts_dispatch && loads_builtin(q, part, IR_BUILTIN_WORKGROUP_ID))
        return (interval){0, MOST_GROUPS - 1};
    if (q->trusts_dispatch && loads_builtin(q, part, IR_BUILTIN_GLOBAL_INVOCATION_ID))
        return (interval){0, (int64_t)MOST_GROUPS * group[part.index] - 1};
    return any_word;
}

static interval interval_of_sum(question *q, ir_component part, ir_op op)
{
    interval a = interval_of(q, operand_of(q->module, part, 0));
    if (a.high - a.low >= UINT32_MAX)
        return any_word;
    interval b = interval_of(q, operand_of(q->module, part, 1));
    return op == IR_IADD ? wrapped(a.low + b.low, a.high + b.high)
                         : wrapped(a.low - b.high, a.high - b.low);
}

static interval product_of(interval a, interval b)
{
    bool fits = (uint64_t)a.high * (uint64_t)b.high <= UINT32_MAX;
    return fits ? (interval){a.low * b.low, a.high * b.high} : any_word;
}

static int64_t all_ones_up_to(int64_t number)
{
    return number ? (INT64_C(1) << (64 - __builtin_clzll((uint64_t)number))) - 1 : 0;
}

/* The right operand goes first, since it is often a constant that decides the matter alone. */
static interval interval_of_unsigned(question *q, ir_component part, ir_op op)
{
    interval b = operand_as(q, part, 1, any_word);
    interval a = operand_as(q, part, 0, any_word);
    bool is_count = b.high < WORD_BITS;
    switch (op) {
    case IR_IMUL:
        return product_of(a, b);
    case IR_SHL:
        return is_count ? product_of(a, (interval){INT64_C(1) << b.low, INT64_C(1) << b.high})
                        : any_word;
    case IR_SSHR:
    case IR_USHR:
        return is_count && (op == IR_USHR || a.high <= INT32_MAX)
                   ? (interval){a.low >> b.high, a.high >> b.low}
                   : any_word;
    case IR_UDIV:
        return b.low ? (interval){a.low / b.high, a.high / b.low} : any_word;
    case IR_UMOD:
        return b.low ? (interval){0, least(a.high, b.high - 1)} : any_word;
    case IR_AND:
        return (interval){0, least(a.high, b.high)};
    case IR_UMIN:
        return (interval){least(a.low, b.low), least(a.high, b.high)};
    case IR_UMAX:
        return (interval){most(a.low, b.low), most(a.high, b.high)};
    default:
        return (interval){0, least(a.high + b.high, all_ones_up_to(a.high | b.high))};
    }
}

static interval interval_of_signed(question *q, ir_component part, int64_t pick(int64_t, int64_t))
{
    interval b = operand_as(q, part, 1, any_signed);
    interval a = operand_as(q, part, 0, any_signed);
    return (interval){pick(a.low, b.low), pick(a.high, b.high)};
}

/* The offset and the width are the last two operands. */
static interval interval_of_field(question *q, ir_component part, ir_op op)
{
    uint32_t source = op == IR_BIT_INSERT;
    interval offset = operand_as(q, part, source + 1, any_word);
    interval width = operand_as(q, part, source + 2, any_word);
    if (offset.high >= WORD_BITS || width.high >= WORD_BITS)
        return any_word;
    int64_t ones = (INT64_C(1) << width.high) - 1;
    int64_t largest = operand_as(q, part, source, any_word).high;
    if (op == IR_BIT_UEXTRACT)
        return (interval){0, least(largest >> offset.low, ones)};
    return wrapped(0,
                   operand_as(q, part, 0, any_word).high + (least(largest, ones) << offset.high));
}

static interval interval_of_select(question *q, ir_component part)
{
    interval a = interval_of(q, operand_of(q->module, part, 1));
    interval b = interval_of(q, operand_of(q->module, part, 2));
    return (interval){least(a.low, b.low), most(a.high, b.high)};
}

/* A phi is not looked through: a condition does not hold of the values of an earlier round. Nor is
 * a float, so that no driver's way with NaN can lead outside an array. */
static interval interval_of_operation(question *q, ir_component part)
{
    ir_op op = ir_op_of(q->module, part.value);
    switch (op) {
    case IR_LOAD:
        return interval_of_load(q, part);
    case IR_IADD:
    case IR_ISUB:
        return interval_of_sum(q, part, op);
    case IR_INEG: {
        interval a = interval_of(q, operand_of(q->module, part, 0));
        return (interval){-a.high, -a.low};
    }
    case IR_IMUL:
    case IR_SHL:
    case IR_SSHR:
    case IR_USHR:
    case IR_UDIV:
    case IR_UMOD:
    case IR_AND:
    case IR_OR:
    case IR_XOR:
    case IR_UMIN:
    case IR_UMAX:
        return interval_of_unsigned(q, part, op);
    case IR_SMIN:
    case IR_SMAX:
        return interval_of_signed(q, part, op == IR_SMIN ? least : most);
    case IR_BIT_INSERT:
    case IR_BIT_UEXTRACT:
        return interval_of_field(q, part, op);
    case IR_SELECT:
        return interval_of_select(q, part);
    default:
        return any_word;
    }
}

static interval interval_of(question *q, ir_component part)
{
    if (ir_is_constant(q->module, part.value)) {
        int32_t number = (int32_t)word_of(q->module, part);
        return (interval){number, number};
    }
    interval range = q->visits++ < MOST_VISITS ? interval_of_operation(q, part) : any_word;
    for (const limit *each = q->limits; each < q->limits + q->limit_count; each++) {
        if (!is_same(each->part, part))
            continue;
        interval read = read_as(range, each->is_signed ? any_signed : any_word);
        int64_t others = each->other_bits ? all_ones_up_to(read.high) & each->other_bits : 0;
        interval both = {most(read.low, each->range.low),
                         least(read.high, each->range.high + others)};
        if (both.low <= both.high && both.high - both.low < range.high - range.low)
            range = both;
    }
    return range;
}

bool is_known_below(const lifter *l, ir_value index, uint32_t count)
{
    if (ir_is_constant(l->module, index))
        return ir_constant_bits(l->module, index, 0) < count;
    if (!l->b->optimize)
        return false;
    /* Vulkan may allow more groups, so no array's safety rests on that limit. */
    question q = {.l = l, .module = l->module, .trusts_dispatch = count >= LEAST_WRAP_GUARD};
    for (uint32_t i = 1; i <= l->conditions.count && i <= MOST_CONDITIONS; i++) {
        const known_condition *known = &l->conditions.items[l->conditions.count - i];
        add_limits(&q, ir_trace(l->module, (ir_component){known->test, 0}), known->holds);
    }
    q.visits = 0;
    return read_as(interval_of(&q, ir_trace(l->module, (ir_component){index, 0})), any_word).high <
           count;
}

static uint32_t low_zeros(question *q, ir_component part)
{
    const ir_module *module = q->module;
    if (ir_is_constant(module, part.value))
        return (uint32_t)__builtin_ctzll(word_of(module, part) | WORD_COUNT);
    ir_op op = ir_op_of(module, part.value);
    bool is_sum = op == IR_IADD || op == IR_ISUB || op == IR_OR || op == IR_XOR;
    if ((!is_sum && op != IR_IMUL && op != IR_SHL && op != IR_AND) || q->visits++ >= MOST_VISITS)
        return 0;
    ir_component right = operand_of(module, part, 1);
    uint32_t b = op != IR_SHL                          ? low_zeros(q, right)
                 : ir_is_constant(module, right.value) ? word_of(module, right) % WORD_BITS
                                                       : 0;
    uint32_t a = is_sum && !b ? 0 : low_zeros(q, operand_of(module, part, 0));
    return (uint32_t)(is_sum ? least(a, b) : op == IR_AND ? most(a, b) : least(a + b, WORD_BITS));
}

bool is_known_aligned(const lifter *l, ir_value address, uint32_t bytes)
{
    question q = {.l = l, .module = l->module};
    return l->b->optimize &&
           INT64_C(1) << low_zeros(&q, ir_trace(l->module, (ir_component){address, 0})) >= bytes;
}

/* ---- Floats --------------------------------------------------------------------------------- */

static const float_bounds any_float = {-INFINITY, INFINITY, true};

static float_bounds bounds_of(question *q, ir_component part);

static float_bounds operand_bounds(question *q, ir_component part, uint32_t index)
{
    return bounds_of(q, operand_of(q->module, part, index));
}

static bool is_finite(float_bounds a)
{
    return !a.may_be_nan && a.low >= -FLT_MAX && a.high <= FLT_MAX;
}

/* A denormal may be flushed, and rounding never crosses zero. */
static float_bounds rounded(double low, double high)
{
    float_bounds result = {low < 0         ? low * ROUNDING_ROOM
                           : low < FLT_MIN ? 0
                                           : low / ROUNDING_ROOM,
                           high > 0          ? high * ROUNDING_ROOM
                           : high > -FLT_MIN ? 0
                                             : high / ROUNDING_ROOM,
                           false};
    return is_finite(result) ? result : any_float;
}

static float_bounds either(float_bounds a, float_bounds b)
{
    return (float_bounds){fmin(a.low, b.low), fmax(a.high, b.high), a.may_be_nan || b.may_be_nan};
}

static float_bounds negated(float_bounds a)
{
    return (float_bounds){-a.high, -a.low, a.may_be_nan};
}

/* Where one operand is NaN, the result is the other. */
static float_bounds greater_of(float_bounds a, float_bounds b)
{
    float_bounds result = {fmax(a.low, b.low), fmax(a.high, b.high), a.may_be_nan && b.may_be_nan};
    if (a.may_be_nan)
        result.low = fmin(result.low, b.low);
    if (b.may_be_nan)
        result.low = fmin(result.low, a.low);
    return result;
}

static float_bounds bounds_of_arithmetic(question *q, ir_component part, ir_op op)
{
    float_bounds a = operand_bounds(q, part, 0);
    float_bounds b = is_finite(a) ? operand_bounds(q, part, 1) : any_float;
    if (is_finite(b) && op != IR_FADD && op != IR_FSUB) {
        double corners[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
        a = rounded(fmin(fmin(corners[0], corners[1]), fmin(corners[2], corners[3])),
                    fmax(fmax(corners[0], corners[1]), fmax(corners[2], corners[3])));
        if (op != IR_FMA)
            return a;
        b = is_finite(a) ? operand_bounds(q, part, 2) : any_float;
    }
    b = op == IR_FSUB ? negated(b) : b;
    return is_finite(b) ? rounded(a.low + b.low, a.high + b.high) : any_float;
}

static float_bounds bounds_of(question *q, ir_component part)
{
    const ir_instruction *instruction = ir_at(q->module, part.value);
    ir_op op = (ir_op)instruction->op;
    if (ir_is_constant(q->module, part.value)) {
        double number = ir_constant_real(q->module, part.value, part.index);
        return isfinite(number) ? rounded(number, number) : any_float;
    }
    if (instruction->flags & IR_RELAXED || q->visits++ >= MOST_VISITS)
        return any_float;
    switch (op) {
    case IR_LOAD:
        return part.index < 2 && loads_builtin(q, part, IR_BUILTIN_FRAG_COORD)
                   ? (float_bounds){0, LARGEST_PIXEL_COORDINATE, false}
                   : any_float;
    case IR_U_TO_F:
    case IR_S_TO_F: {
        interval range = operand_as(q, part, 0, op == IR_U_TO_F ? any_word : any_signed);
        return rounded((double)range.low, (double)range.high);
    }
    case IR_NCLAMP: /* only _sat makes one */
        return (float_bounds){0, 1, false};
    case IR_FNEG:
        return negated(operand_bounds(q, part, 0));
    case IR_FABS: {
        float_bounds a = operand_bounds(q, part, 0);
        return (float_bounds){0, fmax(-a.low, a.high), a.may_be_nan};
    }
    case IR_FLOOR:
    case IR_CEIL:
    case IR_TRUNC:
    case IR_ROUND_EVEN: {
        float_bounds a = operand_bounds(q, part, 0);
        return (float_bounds){floor(a.low), ceil(a.high), a.may_be_nan};
    }
    case IR_NMAX:
    case IR_NMIN: {
        float_bounds a = operand_bounds(q, part, 0);
        float_bounds b = operand_bounds(q, part, 1);
        return op == IR_NMAX ? greater_of(a, b) : negated(greater_of(negated(a), negated(b)));
    }
    case IR_SELECT: {
        float_bounds a = operand_bounds(q, part, 1);
        return either(a, operand_bounds(q, part, 2));
    }
    case IR_FADD:
    case IR_FSUB:
    case IR_FMUL:
    case IR_VECTOR_TIMES_SCALAR:
    case IR_FMA:
        return bounds_of_arithmetic(q, part, op);
    default:
        return any_float;
    }
}

float_bounds find_float_bounds(const lifter *l, ir_value value)
{
    ir_type type = ir_type_of(l->module, value);
    if (!l->b->optimize || ir_scalar_of(type) != IR_F32)
        return any_float;
    float_bounds all = {INFINITY, -INFINITY, false};
    question q = {.l = l, .module = l->module};
    for (uint32_t i = 0; i < ir_components(type) && !all.may_be_nan; i++) {
        q.visits = 0;
        all = either(all, bounds_of(&q, ir_trace(l->module, (ir_component){value, i})));
    }
    return all.may_be_nan ? any_float : all;
}
