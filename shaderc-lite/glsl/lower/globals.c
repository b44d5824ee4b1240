/* Where lowering starts, and the variables that a shader declares outside its functions. */
#include "glsl/lower/state.h"

const glsl_type *sized_by_use(lowering *l, const glsl_type *type, uint32_t used_length)
{
    if (!is_unsized_array(type))
        return type;
    return array_type(l->unit, type->element, used_length != 0 ? used_length : 1, IR_NONE);
}

ir_type wrap_in_arrays(lowering *l, const glsl_type *type, ir_type element)
{
    if (type->kind != TYPE_ARRAY)
        return element;
    element = wrap_in_arrays(l, type->element, element);
    return type->specialized_length != IR_NONE
               ? ir_array_sized_by(l->module, element, type->specialized_length, 0)
               : ir_array(l->module, element, type->length, 0);
}

ir_variable *add_variable(lowering *l, symbol *variable, ir_storage storage, ir_type type)
{
    ir_variable *made = ir_add_variable(l->module, storage, type,
                                        name_text(l->unit, variable->name), variable->location);
    decorate_precision(&made->decorations, variable->flags & IS_RELAXED);
    variable->value = made->value;
    variable->needs_memory = true;
    return made;
}

static void add_plain_global(lowering *l, symbol *variable)
{
    const expression *initializer = variable->initializer;
    ir_value constant = initializer != NULL && initializer->kind == EXPRESSION_CONSTANT
                            ? initializer->constant
                            : IR_NONE;
    if (variable->storage == STORAGE_PRIVATE && variable->qualifiers->annotations == NULL &&
        (!variable->is_used || (constant != IR_NONE && !variable->needs_memory))) {
        variable->value = constant;
        return;
    }
    const glsl_type *type = sized_by_use(l, variable->type, variable->used_length);
    ir_type held = type->holds & HOLDS_BLOCK
                       ? wrap_in_arrays(l, type, plain_block_type(l, without_arrays(type), false))
                       : type_to_ir(l->unit, type);
    ir_variable *made = add_variable(l, variable, storage_in_ir(variable->storage), held);
    made->initializer = constant;
    if (variable->storage == STORAGE_TASK_PAYLOAD)
        l->task_payload = variable;
}

static void check_shared_memory(lowering *l, const symbol *variable, const symbol **first)
{
    bool is_block = variable->type->holds & HOLDS_BLOCK;
    if (*first == NULL)
        *first = variable;
    else if (is_block != (((*first)->type->holds & HOLDS_BLOCK) != 0))
        report(l->unit, DIAG_QUALIFIER, variable->location,
               "either all shared variables are in blocks, or none is");
}

static void lower_globals(lowering *l)
{
    const symbol *first_shared = NULL;
    FOR_EACH(reference, &l->shader->references)
        define_reference(l, reference);
    lower_varyings(l);
    FOR_EACH(global, &l->shader->globals) {
        symbol *variable = *global;
        uint32_t holds = variable->type->holds;
        if (variable->storage == STORAGE_SHARED)
            check_shared_memory(l, variable, &first_shared);
        if (holds & HOLDS_COUNTER)
            add_counter(l, variable);
        else if (has_leaves(variable))
            flatten_variable(l, variable);
        else if (variable->storage == STORAGE_PRIVATE || variable->storage >= STORAGE_SHARED)
            add_plain_global(l, variable);
    }
    add_default_block(l);
    FOR_EACH(global, &l->shader->globals)
        annotate_variable(l, *global);
}

lowering *new_lowering(glsl_unit *unit, const checked_shader *shader)
{
    lowering *l = ARENA_RAW_ARRAY(unit->memory, lowering, 1);
    *l = (lowering){.unit = unit,
                    .ctx = unit->ctx,
                    .memory = unit->memory,
                    .module = unit->module,
                    .shader = shader};
    /* A call with no arguments points into this too. */
    VECTOR_RESERVE(l->memory, &l->values, MOST_BUILTIN_PARAMETERS);
    ir_builder_init(&l->builder, l->module);
    return l;
}

void lower_shader(glsl_unit *unit, const checked_shader *shader)
{
    lowering *l = new_lowering(unit, shader);
    lower_globals(l);
    if (l->ctx->error_count == 0 && l->ctx->options.mode != MODE_SYNTAX_ONLY)
        lower_functions(l);
}
