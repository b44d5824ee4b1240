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
    FOR_EACH(capability, &needs->capabilities) {
        /* This one changes the module's addressing model too. */
        if (*capability == SpvCapabilityPhysicalStorageBufferAddresses)
            ir_require(module, FEATURE_BUFFER_ADDRESS, 0);
        else
            VECTOR_PUSH(module->memory, &module->raw.capabilities, *capability);
    }
    FOR_EACH(extension, &needs->extensions)
        VECTOR_PUSH(module->memory, &module->raw.extensions, *extension);
    needs->capabilities.count = needs->extensions.count = 0;
}

ir_storage storage_in_ir(storage_class storage)
{
    static const uint16_t storages[] = {
        [STORAGE_PRIVATE] = IR_STORAGE_PRIVATE,
        [STORAGE_IN] = IR_STORAGE_INPUT,
        [STORAGE_OUT] = IR_STORAGE_OUTPUT,
        [STORAGE_UNIFORM] = IR_STORAGE_UNIFORM,
        [STORAGE_BUFFER] = IR_STORAGE_BUFFER,
        [STORAGE_SHARED] = IR_STORAGE_WORKGROUP,
        [STORAGE_TASK_PAYLOAD] = IR_STORAGE_TASK_PAYLOAD,
        [STORAGE_PAYLOAD] = IR_STORAGE_PAYLOAD,
        [STORAGE_PAYLOAD_IN] = IR_STORAGE_INCOMING_PAYLOAD,
        [STORAGE_CALLABLE] = IR_STORAGE_CALLABLE,
        [STORAGE_CALLABLE_IN] = IR_STORAGE_INCOMING_CALLABLE,
        [STORAGE_OBJECT_ATTRIBUTE] = IR_STORAGE_HIT_OBJECT_ATTRIBUTE,
        [STORAGE_HIT_ATTRIBUTE] = IR_STORAGE_HIT_ATTRIBUTE,
    };
    return storages[storage];
}
