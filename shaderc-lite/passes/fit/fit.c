/* Fits a shader into another module's place: the order of the work, and the walk that it uses. */
#include "passes/fit/fitter.h"
#include "passes/passes.h"

/* ---- The walk ------------------------------------------------------------------------------- */

/* Dead code would still be validated, and would keep what it names from being replaced. */
static void remove_dead_code(ir_module *module)
{
    pass_mark_live_again(module);
    FOR_EACH(function, &module->functions) {
        if (!(ir_at(module, function->value)->flags & IR_LIVE))
            function->first_instruction = IR_NONE;
        IR_FOR_EACH_INSTRUCTION(value, module, function) {
            if (!(ir_at(module, value)->flags & IR_LIVE))
                ir_rewrite(module, value, IR_NOTHING, NULL, 0);
        }
    }
}

static void replace_operands(const fitter *f, ir_value value)
{
    uint32_t *operands = ir_operands(f->module, value);
    ir_operand_kinds kinds = ir_operand_kinds_of(ir_op_of(f->module, value));
    for (uint32_t i = 0; i < ir_at(f->module, value)->operand_count; i++)
        if (ir_next_operand_kind(&kinds) == 'v' && operands[i] < f->replacements.count &&
            f->replacements.items[operands[i]])
            operands[i] = f->replacements.items[operands[i]];
}

static void visit_entry(fitter *f, ir_value label, fit_visitor visit, void *state)
{
    ir_value first = ir_at(f->module, label)->next;
    ir_begin_insertion(f->b, label);
    visit(state, label);
    ir_end_insertion(f->b, first);
}

static void walk_function(fitter *f, uint32_t index, fit_visitor visit, void *state)
{
    ir_module *module = f->module;
    f->b->function = module->functions.items[index].value;
    ir_value previous = IR_NONE;
    IR_FOR_EACH_INSTRUCTION(value, module, &module->functions.items[index]) {
        ir_op op = ir_op_of(module, value);
        if (op == IR_LABEL) {
            ir_forget_values(f->b);
            if (!previous)
                visit_entry(f, value, visit, state);
        } else if (op != IR_NOTHING && op != IR_PHI) {
            replace_operands(f, value);
            ir_begin_insertion(f->b, previous);
            visit(state, value);
            ir_end_insertion(f->b, value);
        }
        previous = value;
    }
    IR_FOR_EACH_INSTRUCTION(value, module, &module->functions.items[index]) {
        if (ir_op_of(module, value) == IR_PHI)
            replace_operands(f, value);
    }
    f->b->function = IR_NONE;
}

void fit_walk(fitter *f, fit_visitor visit, void *state)
{
    ir_module *module = f->module;
    VECTOR_FILL_ZEROS(module->memory, &f->replacements, module->instructions.count);
    for (uint32_t i = 0; i < module->functions.count; i++)
        walk_function(f, i, visit, state);
    VECTOR_RELEASE(module->memory, &f->replacements);
    remove_dead_code(module);
}

void fit_replace(fitter *f, ir_value value, ir_value result)
{
    f->replacements.items[value] = result;
    ir_rewrite(f->module, value, IR_NOTHING, NULL, 0);
}

void fit_retire(fitter *f, ir_variable *variable, diagnostic_id id, const char *fault)
{
    variable->flags &= ~(uint32_t)IR_VARIABLE_KEEP;
    VECTOR_PUSH(f->module->memory, &f->retired, (retirement){variable, id, fault});
}

/* ---- Helpers -------------------------------------------------------------------------------- */

ir_variable *fit_variable_under(const ir_module *module, ir_value pointer)
{
    ir_value root = ir_pointer_root(module, pointer);
    return ir_op_of(module, root) == IR_VARIABLE ? ir_variable_of(module, root) : NULL;
}

const ir_value *fit_indices(ir_module *module, ir_value pointer, uint32_t *count)
{
    *count =
        ir_op_of(module, pointer) == IR_ACCESS ? ir_at(module, pointer)->operand_count - 1U : 0;
    return *count ? arena_copy(module->memory, ir_operands(module, pointer) + 1,
                               *count * sizeof(ir_value))
                  : NULL;
}

ir_value fit_rebase(fitter *f, ir_value pointer, ir_value root)
{
    uint32_t count = 0;
    const ir_value *indices = fit_indices(f->module, pointer, &count);
    return ir_access(f->b, root, indices, count);
}

ir_value fit_with_number(fitter *f, ir_op op, ir_value value, uint32_t number)
{
    return ir_binary(f->b, op, value, ir_u32(f->module, number));
}

const char *fit_name_of(const ir_module *module, const ir_variable *variable)
{
    const ir_struct *block = ir_block_of(module, variable);
    const char *name = block && !(variable->name && *variable->name) ? block->name : variable->name;
    return name ? name : "";
}

const char *fit_label(const fitter *f, const ir_variable *variable)
{
    const scl_register_range *range = &variable->registers;
    arena *memory = f->module->memory;
    const char *name = arena_printf(memory, "'%s'", fit_name_of(f->module, variable));
    if (!range->letter)
        return name;
    const char *label = arena_printf(memory, "%s%c%u", range->is_counter ? "the counter of " : "",
                                     range->letter, range->first);
    if (range->space)
        label = arena_printf(memory, "%s, space%u", label, range->space);
    return f->module->glsl_version ? arena_printf(memory, "%s (%s)", label, name) : label;
}

static const char *next_significant(const char *name)
{
    while (*name && !(*name >= '0' && *name <= '9') &&
           !((*name | 0x20) >= 'a' && (*name | 0x20) <= 'z'))
        name++;
    return name;
}

bool fit_names_match(const char *own, const char *other)
{
    if (!own || !other || !*next_significant(own))
        return false;
    for (;; own++, other++) {
        own = next_significant(own);
        other = next_significant(other);
        if (*own != *other || !*own)
            return *own == *other;
    }
}

/* ---- The whole ------------------------------------------------------------------------------ */

static source_location first_use(const ir_module *module, const ir_variable *variable)
{
    FOR_EACH(function, &module->functions) {
        IR_FOR_EACH_INSTRUCTION(value, module, function) {
            const ir_instruction *instruction = ir_at(module, value);
            if (ir_leading_values(instruction->op, instruction->operand_count) &&
                ir_operands(module, value)[0] == variable->value)
                return instruction->location;
        }
    }
    return variable->location;
}

static void report_leftovers(const fitter *f)
{
    FOR_EACH(each, &f->retired) {
        if (!(each->variable->flags & IR_VARIABLE_USED))
            continue;
        diag_error(f->module->ctx, each->id, first_use(f->module, each->variable), "%s %s",
                   fit_label(f, each->variable), each->fault);
    }
}

void pass_fit(ir_module *module)
{
    ir_builder builder;
    ir_builder_init(&builder, module);
    fitter f = {.module = module, .fit = module->ctx->options.fit, .b = &builder};
    f.own_variable_count = module->variables.count;
    if (module->stage != f.fit->stage) {
        diag_error(module->ctx, DIAG_FIT_MISMATCH, 0,
                   "this is a %s shader, but it is to take the place of a %s shader",
                   scl_stage_name(module->stage), scl_stage_name(f.fit->stage));
        return;
    }
    remove_dead_code(module);
    /* An output that is dropped may take the last use of a resource with it. */
    if (module->stage < SCL_STAGE_COMPUTE)
        fit_varyings(&f);
    fit_specializations(&f);
    fit_resources(&f);
    report_leftovers(&f);
    FOR_EACH(variable, &module->variables) {
        (*variable)->flags &= ~(uint32_t)IR_VARIABLE_AUTOMATIC;
    }
}
