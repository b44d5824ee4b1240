/* The builder: the one road that an operation takes, through folding, simplifying and reuse. */
#include "ir/builder_private.h"
#include "ir/fold.h"
#include "ir/intern.h"

enum {
    /* How far an equal instruction is looked for; a bound keeps the time linear. */
    MOST_USERS_TRIED = 32
};

void ir_builder_init(ir_builder *b, ir_module *module)
{
    *b = (ir_builder){.module = module, .optimize = module->ctx->options.optimize};
    VECTOR_PUSH(module->memory, &module->region_is_open, false);
    FOR_EACH(is_open, &module->region_is_open)
        *is_open = false;
}

ir_value ir_append(ir_builder *b, ir_op op, ir_type type, const uint32_t *operands, uint32_t count,
                   uint32_t flags)
{
    ir_value value = ir_add_instruction(b->module, op, type, operands, count, b->location);
    if (b->block == IR_NONE)
        return value;
    if (ir_ops[op].traits & IR_TRAIT_ENDS_BLOCK)
        b->block = IR_NONE;
    if (!(ir_ops[op].traits & IR_TRAIT_REMOVABLE)) {
        ir_at(b->module, value)->earlier = b->module->last_effect;
        b->module->last_effect = value;
    }
    return ir_link_in(b, value, flags);
}

ir_value ir_find_equal(ir_module *module, ir_value newest, ir_op op, ir_type type,
                       const uint32_t *operands, uint32_t count, uint32_t flags)
{
    ir_value user = ir_at(module, newest)->last_user;
    while (user && !module->region_is_open.items[ir_at(module, user)->region])
        user = ir_at(module, newest)->last_user = ir_at(module, user)->earlier;
    /* The mark of a non-uniform value may have come later, and does no harm. */
    uint32_t compared = IR_PRECISE | IR_RELAXED | flags;
    for (uint32_t tries = MOST_USERS_TRIED; user && tries; tries--) {
        if (ir_is_instruction(module, user, op, type, operands, count) &&
            (ir_at(module, user)->flags & compared) == flags)
            return user;
        user = ir_at(module, user)->earlier;
    }
    return IR_NONE;
}

static ALWAYS_INLINE ir_value newest_operand(ir_op op, const uint32_t *operands, uint32_t count)
{
    ir_value newest = operands[0];
    for (uint32_t i = 1; i < count && i < ir_ops[op].leading_values; i++)
        newest = operands[i] > newest ? operands[i] : newest;
    return newest;
}

ir_value ir_append_once(ir_builder *b, ir_op op, ir_type type, const uint32_t *operands,
                        uint32_t count, uint32_t flags)
{
    if (!ir_is_optimizing(b))
        return ir_append(b, op, type, operands, count, flags);
    return ir_reuse_or_add(b, newest_operand(op, operands, count), op, type, operands, count, count,
                           flags);
}

/* Whether every value operand is a constant, or with `or_specialized` one of either kind. */
static bool operands_are_constant(const ir_module *module, ir_op op, const uint32_t *operands,
                                  uint32_t count, bool or_specialized)
{
    ir_operand_kinds kinds = ir_operand_kinds_of(op);
    for (uint32_t i = 0; i < count; i++)
        if (ir_next_operand_kind(&kinds) == 'v' && !ir_is_constant(module, operands[i]) &&
            !(or_specialized && ir_is_specialized(module, operands[i])))
            return false;
    return true;
}

static ir_value specialize_construct(ir_builder *b, ir_type type, const ir_value *parts,
                                     uint32_t count)
{
    if (!ir_is_scalar_or_vector(type))
        return ir_constant_composite(b->module, type, parts, count);
    ir_value scalars[4];
    uint32_t filled = 0;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = 0; j < ir_components(ir_type_of(b->module, parts[i])); j++)
            scalars[filled++ & 3] = ir_extract(b, parts[i], j);
    return ir_constant_composite(b->module, type, scalars, filled);
}

/* SPIR-V cannot specialise a bitcast, nor before 1.4 an unsigned conversion. */
static ir_value specialize_cast(ir_builder *b, ir_op op, ir_type type, ir_value value)
{
    ir_type from = ir_type_of(b->module, value);
    if (!ir_is_integer(from) || !ir_is_integer(type) || ir_components(from) != ir_components(type))
        return IR_NONE;
    if (op == IR_BITCAST)
        return IR_EMIT(b, IR_IADD, type, value, ir_zero(b->module, type));
    ir_value extended = IR_EMIT(b, IR_S_CONVERT, type, value);
    ir_value mask = ir_constant(b->module, type, UINT64_MAX >> (64 - ir_bits(from)));
    return IR_EMIT(b, IR_AND, type, extended, mask);
}

static NOT_INLINED ir_value specialize(ir_builder *b, ir_op op, ir_type type,
                                       const uint32_t *operands, uint32_t count)
{
    ir_module *module = b->module;
    if (op == IR_CONSTRUCT)
        return specialize_construct(b, type, operands, count);
    if (op == IR_BITCAST || op == IR_U_CONVERT)
        return specialize_cast(b, op, type, operands[0]);
    /* SPIRV-Cross can name the parts of the workgroup's size only through the whole. */
    if (op == IR_EXTRACT && count == 2 && ir_op_of(module, operands[0]) == IR_SPEC_COMPOSITE &&
        operands[0] != module->workgroup_size)
        return ir_operands(module, operands[0])[operands[1]];
    if (!(ir_ops[op].traits & IR_TRAIT_SPECIALIZABLE))
        return IR_NONE;

    uint32_t *defaults = ARENA_RAW_ARRAY(module->memory, uint32_t, count);
    ir_operand_kinds kinds = ir_operand_kinds_of(op);
    for (uint32_t i = 0; i < count; i++)
        defaults[i] =
            ir_next_operand_kind(&kinds) == 'v' ? ir_default_of(module, operands[i]) : operands[i];
    ir_value fallback = ir_fold_operation(&(ir_fold){module, op, type, defaults, count});
    return fallback ? ir_specialized_value(module, op, type, operands, count, fallback) : IR_NONE;
}

static ALWAYS_INLINE uint32_t flags_for(const ir_builder *b, ir_op op, ir_type type,
                                        const uint32_t *operands, uint32_t count)
{
    if (ir_op_is(op, IR_FAMILY_HANDLE))
        return ir_non_uniform_flag(b, operands[0]) |
               (op == IR_SAMPLED_IMAGE ? ir_non_uniform_flag(b, operands[count - 1]) : 0);
    bool only_moves = ir_op_is(op, IR_FAMILY_PARTS | IR_FAMILY_MOVE);
    if (b->flags == 0 || only_moves)
        return 0;
    return ir_relaxed_flag(b, type) |
           (ir_ops[op].traits & IR_TRAIT_CONTRACTS ? b->flags & IR_PRECISE : 0);
}

static ir_value emit_pure(ir_builder *b, ir_op op, ir_type type, const uint32_t *operands,
                          uint32_t count)
{
    ir_module *module = b->module;
    ir_value result = IR_NONE;
    if (ir_is_constant(module, operands[0]) &&
        operands_are_constant(module, op, operands, count, false))
        result = ir_fold_operation(&(ir_fold){module, op, type, operands, count});
    else if (ir_is_optimizing(b))
        result = ir_may_simplify(op) ? ir_simplify(b, op, type, operands) : IR_NONE;
    else if (b->function == IR_NONE && operands_are_constant(module, op, operands, count, true))
        result = specialize(b, op, type, operands, count);
    return result ? result
                  : ir_append_once(b, op, type, operands, count,
                                   flags_for(b, op, type, operands, count));
}

ir_value ir_emit(ir_builder *b, ir_op op, ir_type type, const uint32_t *operands, uint32_t count)
{
    uint32_t traits = ir_ops[op].traits;
    if (op == IR_ACCESS)
        return ir_access(b, operands[0], operands + 1, count - 1);
    if (traits & IR_TRAIT_PURE)
        return emit_pure(b, op, type, operands, count);
    if (op == IR_LOAD)
        return ir_load(b, operands[0]);
    if (!(traits & IR_TRAIT_REMOVABLE)) {
        ir_operand_kinds kinds = ir_operand_kinds_of(op);
        for (uint32_t i = 0; i < count; i++)
            if (ir_next_operand_kind(&kinds) == 'v')
                ir_note_escape(b, operands[i]);
    }
    return ir_append(b, op, type, operands, count, flags_for(b, op, type, operands, count));
}

/* The same, by a short way for the commonest case: a pure operation that cannot be folded. */
static ALWAYS_INLINE ir_value emit_few(ir_builder *b, ir_op op, ir_type type,
                                       const uint32_t *operands, uint32_t count)
{
    const ir_module *module = b->module;
    if (!(ir_ops[op].traits & IR_TRAIT_PURE) || !ir_is_optimizing(b) ||
        (ir_is_constant(module, operands[0]) && ir_is_constant(module, operands[count - 1])))
        return ir_emit(b, op, type, operands, count);
    bool may_simplify = ir_may_simplify(op) && (count != 2 || operands[0] == operands[1] ||
                                                ir_is_constant(module, operands[0]) ||
                                                ir_is_constant(module, operands[1]));
    ir_value equal = may_simplify ? ir_simplify(b, op, type, operands) : IR_NONE;
    return equal ? equal
                 : ir_reuse_or_add(b, newest_operand(op, operands, count), op, type, operands,
                                   count, count, flags_for(b, op, type, operands, count));
}

static NOT_INLINED ir_value emit_one(ir_builder *b, ir_op op, ir_type type, ir_value operand)
{
    return emit_few(b, op, type, &operand, 1);
}

static NOT_INLINED ir_value emit_three(ir_builder *b, ir_op op, ir_type type,
                                       const uint32_t *operands)
{
    return emit_few(b, op, type, operands, 3);
}

static ALWAYS_INLINE ir_type result_type(const ir_builder *b, ir_op op, ir_value first)
{
    ir_type type = ir_type_of(b->module, first);
    uint32_t traits = ir_ops[op].traits;
    if (traits & IR_TRAIT_TESTS)
        return ir_with_scalar(type, IR_BOOL);
    if (!(traits & IR_TRAIT_REDUCES))
        return type;
    return ir_scalar_of(ir_is_scalar_or_vector(type) ? type : ir_info(b->module, type)->element);
}

ir_value ir_unary(ir_builder *b, ir_op op, ir_value operand)
{
    if ((op == IR_ANY || op == IR_ALL) && ir_type_of(b->module, operand) == IR_BOOL)
        return operand;
    return emit_one(b, op, result_type(b, op, operand), operand);
}

ir_value ir_binary(ir_builder *b, ir_op op, ir_value left, ir_value right)
{
    if (op == IR_DOT && ir_components(ir_type_of(b->module, left)) == 1)
        op = IR_FMUL;
    return emit_few(b, op, result_type(b, op, left), (const uint32_t[]){left, right}, 2);
}

ir_value ir_ternary(ir_builder *b, ir_op op, ir_value first, ir_value second, ir_value third)
{
    return emit_three(b, op, result_type(b, op, first), (const uint32_t[]){first, second, third});
}

ir_value ir_select(ir_builder *b, ir_value condition, ir_value if_true, ir_value if_false)
{
    ir_module *module = b->module;
    ir_type type = ir_type_of(module, if_true);
    if (ir_op_of(module, condition) == IR_CONSTANT)
        return ir_constant_bits(module, condition, 0) ? if_true : if_false;
    if (ir_type_of(module, condition) == IR_BOOL && ir_is_scalar_or_vector(type))
        condition = ir_splat(b, condition, ir_components(type));
    return emit_three(b, IR_SELECT, type, (const uint32_t[]){condition, if_true, if_false});
}

ir_value ir_bitcast(ir_builder *b, ir_type type, ir_value value)
{
    if (ir_type_of(b->module, value) == type)
        return value;
    ir_value result = emit_one(b, IR_BITCAST, type, value);
    return ir_non_uniform_flag(b, value) ? ir_non_uniform(b, result) : result;
}

static ir_value convert_integer(ir_builder *b, ir_type type, ir_value value)
{
    ir_type from = ir_type_of(b->module, value);
    if (ir_bits(from) == ir_bits(type))
        return ir_bitcast(b, type, value);
    if (ir_is_signed(from) || (ir_is_signed(type) && ir_bits(type) < ir_bits(from)))
        return IR_EMIT(b, IR_S_CONVERT, type, value);
    /* The result of an unsigned conversion must be unsigned. */
    ir_type unsigned_type = ir_is_signed(type) ? type + (IR_U32 - IR_I32) : type;
    return ir_bitcast(b, type, IR_EMIT(b, IR_U_CONVERT, unsigned_type, value));
}

ir_value ir_convert(ir_builder *b, ir_type type, ir_value value)
{
    ir_module *module = b->module;
    ir_type from = ir_type_of(module, value);
    if (from == type)
        return value;
    bool has_bfloat = ir_scalar_of(from) == IR_BF16 || ir_scalar_of(type) == IR_BF16;
    if (has_bfloat && ir_scalar_of(from) != IR_F32 && ir_scalar_of(type) != IR_F32)
        return ir_convert(b, type, ir_convert(b, ir_with_scalar(type, IR_F32), value));
    if (ir_is_bool(from)) {
        ir_value one =
            ir_is_float(type) ? ir_constant_float(module, type, 1) : ir_constant(module, type, 1);
        return ir_select(b, value, one, ir_zero(module, type));
    }
    if (ir_is_bool(type))
        return ir_binary(b, ir_is_float(from) ? IR_FNE : IR_INE, value, ir_zero(module, from));
    if (ir_is_float(from))
        return IR_EMIT(b,
                       ir_is_float(type)    ? IR_F_CONVERT
                       : ir_is_signed(type) ? IR_F_TO_S
                                            : IR_F_TO_U,
                       type, value);
    if (ir_is_float(type))
        return IR_EMIT(b, ir_is_signed(from) ? IR_S_TO_F : IR_U_TO_F, type, value);
    return convert_integer(b, type, value);
}

ir_value ir_without_small_constant(ir_builder *b, ir_value value)
{
    ir_type type = ir_type_of(b->module, value);
    if (!ir_is_scalar_or_vector(type) || !(ir_info(b->module, type)->holds & IR_HOLDS_SMALL) ||
        !ir_is_constant(b->module, value))
        return value;
    ir_value wide = ir_convert(b, ir_with_scalar(type, ir_is_float(type) ? IR_F32 : IR_I32), value);
    return ir_append_once(b, ir_is_float(type) ? IR_F_CONVERT : IR_S_CONVERT, type, &wide, 1, 0);
}

ir_value ir_non_uniform(ir_builder *b, ir_value value)
{
    ir_module *module = b->module;
    if (ir_non_uniform_flag(b, value) || ir_is_constant(module, value))
        return value;
    /* A descriptor, or a pointer to one, is marked itself, with all that it was made from. */
    ir_op op = ir_op_of(module, value);
    bool is_descriptor = ir_info(module, ir_type_of(module, value))->holds & IR_HOLDS_OPAQUE;
    if (op == IR_SAMPLED_IMAGE) {
        ir_non_uniform(b, ir_operands(module, value)[0]);
        ir_non_uniform(b, ir_operands(module, value)[1]);
    } else if (is_descriptor && (op == IR_LOAD || op == IR_IMAGE)) {
        ir_non_uniform(b, ir_operands(module, value)[0]);
    } else if (is_descriptor || op == IR_VARIABLE || op == IR_LOCAL) {
        return value;
    } else if (op != IR_ACCESS) {
        return ir_append_once(b, IR_COPY, ir_type_of(module, value), &value, 1, IR_NON_UNIFORM);
    }
    ir_at(module, value)->flags |= IR_NON_UNIFORM;
    return value;
}

ir_value ir_raw(ir_builder *b, const char *set, uint32_t opcode, ir_type type,
                const ir_value *operands, uint32_t count)
{
    ir_module *module = b->module;
    uint32_t *words = ARENA_RAW_ARRAY(module->memory, uint32_t, count + 2);
    words[0] =
        set ? string_table_intern(module->memory, &module->raw.instruction_sets, set) + 1 : 0;
    words[1] = opcode;
    for (uint32_t i = 0; i < count; i++)
        words[i + 2] = operands[i];
    return ir_emit(b, IR_RAW, type, words, count + 2);
}
