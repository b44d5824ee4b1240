/* Questions about the tree that both the checker and lowering ask. */
#include "glsl/tree.h"

symbol *root_variable(const expression *value)
{
    for (; value->kind >= EXPRESSION_MEMBER && value->kind <= EXPRESSION_SWIZZLE;
         value = value->left)
        if (value->left->type->kind == TYPE_REFERENCE)
            return NULL;
    return value->kind == EXPRESSION_VARIABLE ? value->variable : NULL;
}

bool is_runtime_array(const expression *array)
{
    if (array->kind != EXPRESSION_MEMBER || array->member + 1 != array->left->type->length)
        return false;
    const qualifiers *given = array->left->type->fields[array->member].qualifiers;
    return given != NULL && given->storage == STORAGE_BUFFER;
}

uint32_t *used_length_of(const expression *array)
{
    if (array->kind == EXPRESSION_MEMBER)
        return &array->left->type->fields[array->member].used_length;
    return &root_variable(array)->used_length;
}

void require_intrinsic(ir_module *module, intrinsic *needs)
{
    FOR_EACH(capability, &needs->capabilities)
        VECTOR_PUSH(module->memory, &module->raw.capabilities, *capability);
    FOR_EACH(extension, &needs->extensions)
        VECTOR_PUSH(module->memory, &module->raw.extensions, *extension);
    needs->capabilities.count = needs->extensions.count = 0;
}
