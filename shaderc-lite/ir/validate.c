/* Checks the IR's own rules: operands, types, and the shape of blocks. Each check gives NULL, or
 * the rule that is broken. Dominance is checked only as far as order shows it. */
#include "ir/validate.h"

#include "base/diagnostics.h"
#include "ir/constants.h"
#include "ir/print.h"

typedef struct checker {
    ir_module *module;
    const ir_function *function;
    ir_value *owner;       /* for each value, the function that has defined it so far */
    ir_value *block_owner; /* and for each block */
} checker;

static bool fits_operand_count(ir_op op, uint32_t count)
{
    const char *kinds = ir_ops[op].operands;
    size_t fixed = strcspn(kinds, "*");
    return kinds[fixed] ? count >= fixed && (count - fixed) % strlen(kinds + fixed + 1) == 0
                        : count == fixed;
}

static const char *check_operands(const checker *check, ir_value value)
{
    const ir_module *module = check->module;
    const ir_instruction *instruction = ir_at(module, value);
    if (!fits_operand_count(instruction->op, instruction->operand_count))
        return "it has the wrong number of operands";
    ir_operand_kinds kinds = ir_operand_kinds_of(instruction->op);
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        uint32_t operand = ir_operands(module, value)[i];
        char kind = ir_next_operand_kind(&kinds);
        if (kind == 'b' && (operand > module->block_count ||
                            check->block_owner[operand] != check->function->value))
            return "it names a block that is not in its function";
        if (kind != 'v')
            continue;
        if (operand == IR_NONE || operand >= module->instructions.count)
            return "an operand is not a value";
        ir_op source = ir_op_of(module, operand);
        bool is_global = (ir_ops[source].traits & IR_TRAIT_GLOBAL && source < IR_PARAMETER) ||
                         ir_is_specialized(module, operand);
        if (!is_global && check->owner[operand] != check->function->value)
            return "an operand is not defined before it in its function";
    }
    return NULL;
}

static const char *check_uniform_types(const ir_module *module, ir_value value)
{
    const ir_instruction *instruction = ir_at(module, value);
    uint32_t traits = ir_ops[instruction->op].traits;
    ir_type first = ir_type_of(module, ir_operands(module, value)[0]);
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        ir_type type = ir_type_of(module, ir_operands(module, value)[i]);
        bool fits = traits & IR_TRAIT_INTS
                        ? ir_is_integer(type) && ir_bits(type) == ir_bits(first) &&
                              ir_components(type) == ir_components(first)
                        : type == first &&
                              (traits & IR_TRAIT_FLOATS ? ir_is_float(type) : ir_is_bool(type));
        if (!fits)
            return "its operands are not all of the type that it takes";
    }
    ir_type result = instruction->type;
    bool fits = traits & IR_TRAIT_TESTS ? result == ir_with_scalar(first, IR_BOOL)
                : traits & IR_TRAIT_INTS
                    ? ir_is_integer(result) && ir_components(result) == ir_components(first)
                    : result == first;
    return fits ? NULL : "its result has the wrong type";
}

static bool fits_construct(const ir_module *module, ir_value value)
{
    const ir_instruction *instruction = ir_at(module, value);
    bool is_vector = ir_is_scalar_or_vector(instruction->type);
    uint32_t filled = 0;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        ir_type type = ir_type_of(module, ir_operands(module, value)[i]);
        if (filled >= ir_info(module, instruction->type)->count ||
            (is_vector ? ir_scalar_of(type) : type) != ir_part_type(module, instruction->type, i))
            return false;
        filled += is_vector ? ir_components(type) : 1;
    }
    return filled == ir_info(module, instruction->type)->count;
}

static bool fits_call(const ir_module *module, ir_value value)
{
    const uint32_t *operands = ir_operands(module, value);
    if (ir_op_of(module, operands[0]) != IR_FUNCTION)
        return false;
    const ir_function *callee = ir_function_of(module, operands[0]);
    if (callee->parameter_count + 1 != ir_at(module, value)->operand_count)
        return false;
    for (uint32_t i = 0; i < callee->parameter_count; i++)
        if (ir_type_of(module, operands[i + 1]) != ir_type_of(module, callee->first_parameter + i))
            return false;
    return true;
}

static bool fits_phi(const ir_module *module, ir_value value)
{
    for (uint32_t i = 0; i < ir_at(module, value)->operand_count; i += 2)
        if (ir_type_of(module, ir_operands(module, value)[i]) != ir_type_of(module, value))
            return false;
    return true;
}

static bool fits_types(const checker *check, ir_value value)
{
    const ir_module *module = check->module;
    const uint32_t *operands = ir_operands(module, value);
    ir_type type = ir_type_of(module, value);
    switch (ir_op_of(module, value)) {
    case IR_LOAD:
        return ir_pointee(module, operands[0]) == type;
    case IR_STORE:
        return ir_kind(module, ir_type_of(module, operands[0])) == IR_KIND_POINTER &&
               ir_pointee(module, operands[0]) == ir_type_of(module, operands[1]);
    case IR_BRANCH_IF:
        return ir_type_of(module, operands[0]) == IR_BOOL;
    case IR_RETURN_VALUE:
        return ir_type_of(module, operands[0]) == check->function->return_type;
    case IR_RETURN:
        return check->function->return_type == IR_VOID;
    case IR_SELECT:
        return ir_is_bool(ir_type_of(module, operands[0])) &&
               ir_type_of(module, operands[1]) == type && ir_type_of(module, operands[2]) == type;
    case IR_SHUFFLE:
        return ir_scalar_of(ir_type_of(module, operands[0])) == ir_scalar_of(type) &&
               ir_scalar_of(ir_type_of(module, operands[1])) == ir_scalar_of(type);
    case IR_CONSTRUCT:
        return fits_construct(module, value);
    case IR_CALL:
        return fits_call(module, value);
    case IR_PHI:
        return fits_phi(module, value);
    default:
        return true;
    }
}

static const char *check_instruction(const checker *check, ir_value value)
{
    const char *fault = check_operands(check, value);
    if (fault)
        return fault;
    if (ir_ops[ir_op_of(check->module, value)].traits &
        (IR_TRAIT_FLOATS | IR_TRAIT_INTS | IR_TRAIT_BOOLS))
        return check_uniform_types(check->module, value);
    return fits_types(check, value) ? NULL : "its types do not fit";
}

static const char *check_order(ir_op previous, ir_op op, bool is_last)
{
    if ((op == IR_LABEL) != ((ir_ops[previous].traits & IR_TRAIT_ENDS_BLOCK) != 0))
        return "a label must follow the end of a block, and nothing else may";
    if (op == IR_PHI && previous != IR_LABEL && previous != IR_PHI)
        return "a phi must come first in its block";
    if (is_last && !(ir_ops[op].traits & IR_TRAIT_ENDS_BLOCK))
        return "the function's last block has no end";
    return NULL;
}

static void report(const checker *check, ir_value value, const char *fault, const char *after)
{
    if (!fault)
        return;
    ir_module *module = check->module;
    text_buffer line = {.memory = module->memory};
    ir_print_instruction(module, value, &line);
    diag_error(module->ctx, DIAG_INTERNAL, ir_at(module, value)->location,
               "internal error after %s, in '%s': %s", after, text_string(&line), fault);
    diag_note(module->ctx, 0, "--print-ir=%s shows the IR around it", after);
    diag_stop(module->ctx);
}

static void check_function(checker *check, const char *after)
{
    const ir_module *module = check->module;
    const ir_function *function = check->function;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        check->owner[function->first_parameter + i] = function->value;
    for (ir_value local = function->first_local; local; local = ir_local_of(module, local)->next)
        check->owner[local] = function->value;
    IR_FOR_EACH_INSTRUCTION(value, module, function) {
        if (ir_op_of(module, value) == IR_LABEL)
            check->block_owner[ir_operands(module, value)[0]] = function->value;
    }

    ir_op previous = IR_RETURN;
    IR_FOR_EACH_INSTRUCTION(value, module, function) {
        ir_op op = ir_op_of(module, value);
        report(check, value, check_order(previous, op, ir_at(module, value)->next == IR_NONE),
               after);
        if (op != IR_PHI)
            report(check, value, check_instruction(check, value), after);
        check->owner[value] = function->value;
        previous = op == IR_NOTHING ? previous : op;
    }
    /* A phi may use a value that comes after it. */
    IR_FOR_EACH_INSTRUCTION(value, module, function) {
        if (ir_op_of(module, value) == IR_PHI)
            report(check, value, check_instruction(check, value), after);
    }
}

void ir_validate(ir_module *module, const char *after)
{
    checker check = {
        .module = module,
        .owner = ARENA_ARRAY(module->memory, ir_value, module->instructions.count),
        .block_owner = ARENA_ARRAY(module->memory, ir_value, module->block_count + 1),
    };
    FOR_EACH(function, &module->functions) {
        check.function = function;
        check_function(&check, after);
    }
}
