/* The instructions and decorations that a shader spells with GL_EXT_spirv_intrinsics. */
#include "glsl/lower/state.h"

ir_value lower_intrinsic(lowering *l, const expression *source)
{
    intrinsic *instruction = source->callee->intrinsic;
    uint32_t first = l->values.count;
    for (uint32_t i = 0; i < source->count; i++) {
        const symbol *parameter = source->callee->parameters[i];
        bool is_pointer =
            (parameter->flags & IS_BY_REFERENCE) || parameter->direction != STORAGE_IN;
        ir_value value = is_pointer ? lower_pointer(l, source->arguments[i])
                                    : lower_expression(l, source->arguments[i]);
        if (parameter->flags & IS_LITERAL)
            value = ir_literal(l->module, (uint32_t)ir_constant_bits(
                                              l->module, source->arguments[i]->constant, 0));
        VECTOR_PUSH(l->memory, &l->values, value);
    }
    l->values.count = first;
    require_intrinsic(l->module, instruction);
    return ir_raw(&l->builder, instruction->set, instruction->opcode,
                  source->type->kind != TYPE_VOID ? type_to_ir(l->unit, source->type) : IR_NONE,
                  l->values.items + first, source->count);
}

/* IR_NONE if it is not one variable in SPIR-V. */
static ir_value pointer_of(const symbol *variable)
{
    if (has_leaves(variable))
        return variable->type->leaves <= 1 && !(variable->type->holds & HOLDS_COUNTER) &&
                       variable->leaves != NULL
                   ? variable->leaves->pointer
                   : IR_NONE;
    return variable->needs_memory && variable->storage != STORAGE_UNIFORM ? variable->value
                                                                          : IR_NONE;
}

/* `raw` says what is decorated. */
static void annotate(lowering *l, const annotation *first, ir_raw_annotation raw)
{
    for (const annotation *each = first; each != NULL; each = each->next) {
        bool is_sound =
            raw.structure != IR_NONE ? each->kind != IR_RAW_VALUES : raw.target != IR_NONE;
        ir_value *operands = arena_copy(l->module->memory, each->operands.items,
                                        each->operands.count * sizeof(ir_value));
        for (uint32_t i = 0, named = 0; i < each->operands.count; i++) {
            if (operands[i] == IR_NONE)
                operands[i] = pointer_of(each->variables.items[named++]);
            is_sound &= operands[i] != IR_NONE;
        }
        if (!is_sound)
            report(l->unit, DIAG_UNSUPPORTED, each->location,
                   "this decoration of GL_EXT_spirv_intrinsics needs variables that are one each "
                   "in SPIR-V");
        raw.kind = each->kind;
        raw.operands = operands;
        raw.operand_count = each->operands.count;
        VECTOR_PUSH(l->module->memory, &l->module->raw.annotations, raw);
    }
}

void annotate_variable(lowering *l, const symbol *variable)
{
    const glsl_type *record = without_arrays(variable->type);
    if (variable->qualifiers->annotations == NULL && record->kind != TYPE_BLOCK)
        return;
    ir_value pointer = pointer_of(variable);
    annotate(l, variable->qualifiers->annotations, (ir_raw_annotation){.target = pointer});
    if (pointer == IR_NONE || ir_op_of(l->module, pointer) != IR_VARIABLE)
        return;
    ir_variable *made = ir_variable_of(l->module, pointer);
    uint32_t flags = variable->flags;
    for (uint32_t i = 0; record->kind == TYPE_BLOCK && i < record->length; i++) {
        const qualifiers *own = record->fields[i].qualifiers;
        flags |= own->flags;
        annotate(l, own->annotations,
                 (ir_raw_annotation){.structure = ir_without_arrays(l->module, made->type),
                                     .member = i});
    }
    if (flags & IS_RAW_BUILTIN)
        made->flags |= IR_VARIABLE_RAW_BUILTIN;
}
