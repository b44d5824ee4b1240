/* Writing descriptors that are found in a heap. In the IR each is an ordinary run-time array; in
 * SPIR-V they are all views of two untyped variables. */
#include "spirv/writer.h"

static spirv_id heap_id(writer *w, bool holds_samplers)
{
    if (!w->untyped_pointer) {
        w->untyped_pointer = new_id(w);
        PUT(w, &w->globals, SpvOpTypeUntypedPointerKHR, w->untyped_pointer,
            SpvStorageClassUniformConstant);
        need(w, FEATURE_UNTYPED_POINTERS);
        need(w, FEATURE_DESCRIPTOR_HEAP);
    }
    spirv_id *id = &w->heaps[holds_samplers];
    if (!*id) {
        *id = new_id(w);
        PUT(w, &w->globals, SpvOpUntypedVariableKHR, w->untyped_pointer, *id,
            SpvStorageClassUniformConstant);
        PUT(w, &w->decorations, SpvOpDecorate, *id, SpvDecorationBuiltIn,
            holds_samplers ? SpvBuiltInSamplerHeapEXT : SpvBuiltInResourceHeapEXT);
    }
    return *id;
}

static spirv_id buffer_descriptor_id(writer *w, ir_storage storage)
{
    spirv_id *id = &w->buffer_descriptors[storage == IR_STORAGE_BUFFER];
    if (!*id) {
        *id = new_id(w);
        PUT(w, &w->globals, SpvOpTypeBufferEXT, *id, storage);
    }
    return *id;
}

/* The variable's id is that of its view's type. For a buffer, the next is the block's pointer. */
void spirv_write_heap_view(writer *w, const ir_variable *variable)
{
    ir_type element = ir_info(w->module, variable->type)->element;
    bool is_buffer = variable->storage != IR_STORAGE_OPAQUE;
    spirv_id element_id = type_id(w, element);
    spirv_id descriptor = is_buffer ? buffer_descriptor_id(w, variable->storage) : element_id;
    spirv_id size_type = type_id(w, IR_U32);
    spirv_id size = new_id(w);
    spirv_id view = w->value_ids[variable->value] = new_id(w);
    PUT(w, &w->globals, SpvOpConstantSizeOfEXT, size_type, size, descriptor);
    PUT(w, &w->globals, SpvOpTypeRuntimeArray, view, descriptor);
    PUT(w, &w->decorations, SpvOpDecorateId, view, SpvDecorationArrayStrideIdEXT, size);
    if (is_buffer)
        PUT(w, &w->globals, SpvOpTypePointer, new_id(w), variable->storage, element_id);
    heap_id(w, element == IR_SAMPLER);
}

void spirv_write_heap_access(writer *w, ir_value access)
{
    const ir_module *module = w->module;
    const uint32_t *operands = ir_operands(module, access);
    uint32_t count = ir_at(module, access)->operand_count;
    const ir_variable *variable = ir_variable_of(module, operands[0]);
    bool is_buffer = variable->storage != IR_STORAGE_OPAQUE;
    spirv_id view = w->value_ids[variable->value];
    spirv_id heap = heap_id(w, ir_info(module, variable->type)->element == IR_SAMPLER);
    spirv_id index = value_id(w, operands[1]);
    spirv_id result = value_id(w, access);
    spirv_id descriptor = is_buffer ? new_id(w) : result;
    PUT(w, &w->code, SpvOpUntypedAccessChainKHR, w->untyped_pointer, descriptor, view, heap, index);
    if (!is_buffer)
        return;
    spirv_id block = count > 2 ? new_id(w) : result;
    PUT(w, &w->code, SpvOpBufferPointerEXT, view + 1, block, descriptor);
    if (count == 2)
        return;
    spirv_id type = type_id(w, ir_type_of(module, access));
    uint32_t start = w->code.count;
    PUT(w, &w->code, SpvOpAccessChain, type, result, block);
    for (uint32_t i = 2; i < count; i++)
        spirv_extend_instruction(w, &w->code, start, value_id(w, operands[i]));
}
