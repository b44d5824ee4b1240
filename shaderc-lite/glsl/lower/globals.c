/* The variables that a shader declares outside its functions. */
#include "glsl/lower/lower.h"

const glsl_type *sized_by_use(translator *t, const glsl_type *type, uint32_t used_length)
{
    if (!is_unsized_array(type))
        return type;
    return array_type(t, type->element, used_length != 0 ? used_length : 1, IR_NONE);
}

ir_type wrap_in_arrays(translator *t, const glsl_type *type, ir_type element)
{
    if (type->kind != TYPE_ARRAY)
        return element;
    element = wrap_in_arrays(t, type->element, element);
    return type->specialized_length != IR_NONE
               ? ir_array_sized_by(t->module, element, type->specialized_length, 0)
               : ir_array(t->module, element, type->length, 0);
}

ir_variable *add_variable(translator *t, symbol *variable, ir_storage storage, ir_type type)
{
    ir_variable *made =
        ir_add_variable(t->module, storage, type, name_text(t, variable->name), variable->location);
    variable->value = made->value;
    variable->needs_memory = true;
    return made;
}

static void add_plain_global(translator *t, symbol *variable)
{
    static const uint16_t storages[] = {
        [STORAGE_PRIVATE] = IR_STORAGE_PRIVATE,
        [STORAGE_SHARED] = IR_STORAGE_WORKGROUP,
        [STORAGE_TASK_PAYLOAD] = IR_STORAGE_TASK_PAYLOAD,
        [STORAGE_PAYLOAD] = IR_STORAGE_PAYLOAD,
        [STORAGE_PAYLOAD_IN] = IR_STORAGE_INCOMING_PAYLOAD,
        [STORAGE_CALLABLE] = IR_STORAGE_CALLABLE,
        [STORAGE_CALLABLE_IN] = IR_STORAGE_INCOMING_CALLABLE,
        [STORAGE_OBJECT_ATTRIBUTE] = IR_STORAGE_HIT_OBJECT_ATTRIBUTE,
        [STORAGE_HIT_ATTRIBUTE] = IR_STORAGE_HIT_ATTRIBUTE,
    };
    const expression *initializer = variable->initializer;
    ir_value constant = initializer != NULL && initializer->kind == EXPRESSION_CONSTANT
                            ? initializer->constant
                            : IR_NONE;
    if (variable->storage == STORAGE_PRIVATE &&
        (!variable->is_used || (constant != IR_NONE && !variable->needs_memory))) {
        variable->value = constant;
        return;
    }
    const glsl_type *type = sized_by_use(t, variable->type, variable->used_length);
    ir_type held = type->holds & HOLDS_BLOCK
                       ? wrap_in_arrays(t, type, plain_block_type(t, without_arrays(type), false))
                       : type_to_ir(t, type);
    ir_variable *made = add_variable(t, variable, storages[variable->storage], held);
    made->initializer = constant;
    if (variable->storage == STORAGE_TASK_PAYLOAD)
        t->task_payload = variable;
}

static void check_shared_memory(translator *t, const symbol *variable, const symbol **first)
{
    bool is_block = variable->type->holds & HOLDS_BLOCK;
    if (*first == NULL)
        *first = variable;
    else if (is_block != (((*first)->type->holds & HOLDS_BLOCK) != 0))
        report(t, DIAG_QUALIFIER, variable->location,
               "either all shared variables are in blocks, or none is");
}

void lower_globals(translator *t)
{
    const symbol *first_shared = NULL;
    FOR_EACH(reference, &t->references)
        define_reference(t, reference);
    lower_varyings(t);
    FOR_EACH(global, &t->globals) {
        symbol *variable = *global;
        uint32_t holds = variable->type->holds;
        if (variable->storage == STORAGE_SHARED)
            check_shared_memory(t, variable, &first_shared);
        if (holds & HOLDS_COUNTER)
            add_counter(t, variable);
        else if (has_leaves(variable))
            flatten_variable(t, variable);
        else if (variable->storage == STORAGE_PRIVATE || variable->storage >= STORAGE_SHARED)
            add_plain_global(t, variable);
    }
    add_default_block(t);
}
