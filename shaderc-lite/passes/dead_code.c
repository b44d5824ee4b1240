/* Finds what is live, from the entry point's effects backwards. A store to a local or private
 * variable is no effect by itself: it waits until something is found that reads the variable. */
#include "ir/types.h"
#include "passes/passes.h"

typedef struct marker {
    ir_module *module;
    VECTOR(ir_value) to_visit;
    /* For a variable, its first waiting store; for a store, the next. */
    ir_value *waiting;
    bool keeps_code;
    bool keeps_stores;
} marker;

static inline void mark(marker *m, ir_value value)
{
    ir_instruction *instruction = ir_at(m->module, value);
    if (instruction->flags & IR_LIVE)
        return;
    instruction->flags |= IR_LIVE;
    if (instruction->op != IR_CONSTANT)
        m->to_visit.items[m->to_visit.count++] = value;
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
    IR_FOR_EACH_INSTRUCTION(value, module, function) {
        ir_op op = ir_op_of(module, value);
        if (ir_ops[op].traits & IR_TRAIT_REMOVABLE && (!m->keeps_code || op == IR_NOTHING))
            continue;
        if (op == IR_STORE && !m->keeps_stores) {
            ir_value root = ir_pointer_root(module, ir_operands(module, value)[0]);
            if (store_can_wait(m, root)) {
                m->waiting[value] = m->waiting[root];
                m->waiting[root] = value;
                continue;
            }
        }
        mark(m, value);
    }
}

static void visit_variable(marker *m, ir_value value, ir_value initializer)
{
    if (initializer)
        mark(m, initializer);
    for (ir_value store = m->waiting[value]; store; store = m->waiting[store])
        mark(m, store);
}

static void visit(marker *m, ir_value value)
{
    const ir_module *module = m->module;
    const ir_instruction *instruction = ir_at(module, value);
    if (instruction->op == IR_FUNCTION) {
        visit_function(m, ir_function_of(module, value));
    } else if (instruction->op == IR_LOCAL) {
        visit_variable(m, value, ir_local_of(module, value)->initializer);
    } else if (instruction->op == IR_VARIABLE) {
        ir_variable *variable = ir_variable_of(module, value);
        variable->flags |= IR_VARIABLE_USED;
        visit_variable(m, value, variable->initializer);
    } else {
        const uint32_t *operands = ir_operands(module, value);
        ir_operand_kinds kinds = ir_operand_kinds_of(instruction->op);
        for (uint32_t i = 0, count = instruction->operand_count; i < count; i++)
            if (ir_next_operand_kind(&kinds) == 'v')
                mark(m, operands[i]);
    }
}

void pass_mark_live(ir_module *module)
{
    const options *settings = &module->ctx->options;
    marker m = {
        .module = module,
        .waiting = ARENA_ARRAY(module->memory, ir_value, module->instructions.count),
        .keeps_code = !settings->optimize,
        .keeps_stores = !settings->optimize || settings->debug_info,
    };
    VECTOR_RESERVE(module->memory, &m.to_visit, module->instructions.count);
    mark(&m, module->entry_point);
    while (m.to_visit.count)
        visit(&m, m.to_visit.items[--m.to_visit.count]);
    VECTOR_RELEASE(module->memory, &m.to_visit);
}

void pass_mark_live_again(ir_module *module)
{
    FOR_EACH(instruction, &module->instructions) {
        instruction->flags &= ~(uint32_t)IR_LIVE;
    }
    FOR_EACH(variable, &module->variables) {
        (*variable)->flags &= ~(uint32_t)IR_VARIABLE_USED;
    }
    pass_mark_live(module);
}
