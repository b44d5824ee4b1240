/* Finds what is live, from the entry point's effects backwards. A store to a local or private
 * variable is no effect by itself: it waits until something is found that reads the variable. */
#include "ir/types.h"
#include "passes/passes.h"

typedef struct marker {
    ir_module *module;
    /* The values are swept from the last down, which meets most after all their users. One that is
     * found live after the sweep has passed it is put on the stack. */
    ir_value sweep;
    VECTOR(ir_value) stack;
    /* For a variable, its first waiting store; for a store, the next. Empty until one waits. */
    VECTOR(ir_value) waiting;
    bool keeps_code;
    bool keeps_stores;
} marker;

static inline void mark(marker *m, ir_value value)
{
    ir_instruction *instruction = ir_at(m->module, value);
    if (value >= m->sweep && !(instruction->flags & IR_LIVE))
        VECTOR_PUSH(m->module->memory, &m->stack, value);
    instruction->flags |= IR_LIVE;
}

static bool store_can_wait(const marker *m, ir_value root)
{
    const ir_instruction *instruction = ir_at(m->module, root);
    return !(instruction->flags & IR_LIVE) &&
           (instruction->op == IR_LOCAL ||
            (instruction->op == IR_VARIABLE &&
             ir_variable_of(m->module, root)->storage == IR_STORAGE_PRIVATE));
}

static void visit_function(marker *m, const ir_function *function)
{
    const ir_module *module = m->module;
    const ir_instruction *instructions = module->instructions.items;
    for (ir_value value = function->first_instruction; value; value = instructions[value].next) {
        ir_op op = instructions[value].op;
        if (ir_ops[op].traits & IR_TRAIT_REMOVABLE && (!m->keeps_code || op == IR_NOTHING))
            continue;
        if (op == IR_STORE && !m->keeps_stores) {
            ir_value root = ir_pointer_root(module, ir_operands(module, value)[0]);
            if (store_can_wait(m, root)) {
                if (!m->waiting.count)
                    VECTOR_FILL_ZEROS(module->memory, &m->waiting, module->instructions.count);
                m->waiting.items[value] = m->waiting.items[root];
                m->waiting.items[root] = value;
                continue;
            }
        }
        mark(m, value);
    }
}

/* The same for a module of one function, where no store can wait, without a walk of all its code.
 */
static void mark_effects(const ir_module *module)
{
    ir_at(module, module->functions.items->first_instruction)->flags |= IR_LIVE;
    for (ir_value value = module->last_effect; value; value = ir_at(module, value)->earlier)
        if (ir_op_of(module, value) != IR_NOTHING)
            ir_at(module, value)->flags |= IR_LIVE;
}

static bool has_private_memory(const ir_module *module)
{
    bool found = module->locals.count;
    FOR_EACH(variable, &module->variables)
        found |= (*variable)->storage == IR_STORAGE_PRIVATE;
    return found;
}

static void visit_variable(marker *m, ir_value value, ir_value initializer)
{
    if (initializer)
        mark(m, initializer);
    for (ir_value store = value; m->waiting.count && (store = m->waiting.items[store]);)
        mark(m, store);
}

static void visit_global(marker *m, ir_value value)
{
    const ir_module *module = m->module;
    ir_op op = ir_op_of(module, value);
    if (op == IR_FUNCTION) {
        visit_function(m, ir_function_of(module, value));
    } else if (op == IR_LOCAL) {
        visit_variable(m, value, ir_local_of(module, value)->initializer);
    } else if (op == IR_VARIABLE) {
        ir_variable *variable = ir_variable_of(module, value);
        variable->flags |= IR_VARIABLE_USED;
        visit_variable(m, value, variable->initializer);
    }
}

static void visit(marker *m, ir_value value)
{
    const ir_instruction *instruction = ir_at(m->module, value);
    const uint32_t *operands = ir_operands(m->module, value);
    ir_op op = instruction->op;
    if (ir_op_is(op, IR_FAMILY_NAME)) {
        visit_global(m, value);
        return;
    }
    ir_operand_kinds kinds = ir_operand_kinds_of(op);
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (ir_next_operand_kind(&kinds) == 'v')
            mark(m, operands[i]);
}

/* Most instructions have one to three values, all older, and those are marked without a loop. */
static void sweep(marker *m)
{
    ir_instruction *instructions = m->module->instructions.items;
    const uint32_t *pool = m->module->operands.items;
    for (ir_value value = m->sweep - 1; value != IR_NONE; value--) {
        const ir_instruction *instruction = &instructions[value];
        if (!(instruction->flags & IR_LIVE) || ir_op_is(instruction->op, IR_FAMILY_CONSTANT))
            continue;
        uint32_t count = ir_few_values(instruction);
        if (count) {
            const uint32_t *operands = pool + instruction->operands;
            ir_value first = operands[0];
            ir_value middle = operands[count / 2];
            ir_value last = operands[count - 1];
            if (first < value && middle < value && last < value) {
                instructions[first].flags |= IR_LIVE;
                instructions[middle].flags |= IR_LIVE;
                instructions[last].flags |= IR_LIVE;
                continue;
            }
        }
        /* Labels, merges and plain branches have no values. */
        if (ir_ops[instruction->op].operands[0] == 'b')
            continue;
        m->sweep = value;
        visit(m, value);
        while (m->stack.count)
            visit(m, m->stack.items[--m->stack.count]);
    }
}

void pass_mark_live(ir_module *module)
{
    const options *settings = &module->ctx->options;
    marker m = {
        .module = module,
        .sweep = module->instructions.count,
        /* A fit replaces variables, and leaves pointers into the old ones behind. */
        .keeps_code = !settings->optimize && !settings->fit,
        .keeps_stores = !settings->optimize || settings->debug_info,
    };
    /* The entry point's body comes after it, so that is looked at before the sweep begins. */
    if (m.keeps_code || module->functions.count > 1 || has_private_memory(module))
        visit_function(&m, ir_function_of(module, module->entry_point));
    else
        mark_effects(module);
    sweep(&m);
    ir_at(module, module->entry_point)->flags |= IR_LIVE;
    VECTOR_RELEASE(module->memory, &m.waiting);
    VECTOR_RELEASE(module->memory, &m.stack);
}

void pass_mark_live_again(ir_module *module)
{
    FOR_EACH(instruction, &module->instructions) {
        instruction->flags &= (uint8_t)~IR_LIVE;
    }
    FOR_EACH(variable, &module->variables) {
        (*variable)->flags &= ~(uint32_t)IR_VARIABLE_USED;
    }
    pass_mark_live(module);
}
