/* Writes access chains, so that those into one buffer's array share their start.
 *
 * A driver finds the buffer's descriptor anew for each chain that starts at its variable, and only
 * later sees that they are the same. A constant buffer is read dozens of times. */
#include "ir/types.h"
#include "spirv/writer.h"

void spirv_plan_array_start(writer *w, const ir_variable *variable)
{
    const ir_module *module = w->module;
    const ir_type_info *block = ir_info(module, variable->type);
    bool is_buffer =
        variable->storage == IR_STORAGE_UNIFORM || variable->storage == IR_STORAGE_BUFFER;
    if (!is_buffer || block->kind != IR_KIND_STRUCT || block->count != 1 ||
        !(variable->flags & IR_VARIABLE_USED) || !module->ctx->options.optimize || w->debug_info)
        return;
    /* A matrix's order is told by the member, so its chain names that. */
    const ir_member *member = ir_struct_of(module, variable->type)->members;
    if (ir_kind(module, member->type) != IR_KIND_ARRAY ||
        ir_has(&member->decorations, IR_MATRIX_STRIDE))
        return;
    spirv_id pointer = new_id(w);
    PUT(w, &w->globals, SpvOpTypePointer, pointer, spirv_storage_class(w, variable->storage),
        w->type_ids[member->type]);
    w->array_starts[ir_variable_index(module, variable->value)].type = pointer;
}

uint32_t *spirv_write_access(writer *w, ir_value access, uint32_t *out)
{
    const ir_module *module = w->module;
    const ir_value *operands = ir_operands(module, access);
    const ir_value *end = operands + ir_at(module, access)->operand_count;
    array_start *start = end - operands > 2 && ir_op_of(module, operands[0]) == IR_VARIABLE
                             ? &w->array_starts[ir_variable_index(module, operands[0])]
                             : NULL;
    spirv_id base = value_id(w, *operands++);
    if (start && start->type) {
        if (start->block != w->block && start->block != w->first_block) {
            start->id = new_id(w);
            start->block = w->block;
            *out++ = 5U << SpvWordCountShift | SpvOpAccessChain;
            *out++ = start->type;
            *out++ = start->id;
            *out++ = base;
            *out++ = value_id(w, *operands);
        }
        base = start->id;
        operands++;
    }
    *out++ = (uint32_t)(4 + (end - operands)) << SpvWordCountShift | SpvOpAccessChain;
    *out++ = type_id(w, ir_type_of(module, access));
    *out++ = id_in(w, &w->value_ids[access]);
    *out++ = base;
    while (operands < end)
        *out++ = value_id(w, *operands++);
    return out;
}
