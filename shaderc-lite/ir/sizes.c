/* The least memory that types and shared variables take. */
#include "ir/sizes.h"

#include "ir/constants.h"
#include "ir/resources.h"

/* With no padding. A boolean has no stated size, and a length may be specialised down to 1. */
uint64_t ir_least_bytes(ir_sizes *sizes, ir_type type)
{
    const ir_module *module = sizes->module;
    const ir_type_info *info = ir_info(module, type);
    if (ir_is_scalar_or_vector(type))
        return (uint64_t)info->count * ((ir_bits(type) + 7) / 8);
    if (info->kind == IR_KIND_POINTER)
        return sizeof(uint64_t);
    if (info->kind != IR_KIND_STRUCT) {
        bool can_shrink = info->kind == IR_KIND_ARRAY && ir_is_specialized(module, info->length);
        return ir_least_bytes(sizes, info->element) * (can_shrink ? 1 : info->count);
    }
    if (!sizes->struct_bytes)
        sizes->struct_bytes = ARENA_ARRAY(module->memory, uint64_t, module->structs.count + 1);
    uint64_t *known = &sizes->struct_bytes[info->structure];
    for (uint32_t i = *known ? info->count : 0; i < info->count; i++)
        *known += ir_least_bytes(sizes, ir_part_type(module, type, i));
    return *known;
}

uint64_t ir_shared_bytes(ir_sizes *sizes, source_location *largest)
{
    uint64_t total = 0;
    uint64_t most = 0;
    FOR_EACH(each, &sizes->module->variables) {
        if ((*each)->storage != IR_STORAGE_WORKGROUP || !ir_is_kept(*each))
            continue;
        uint64_t bytes = ir_least_bytes(sizes, (*each)->type);
        if (bytes > most) {
            most = bytes;
            *largest = (*each)->location;
        }
        /* Shared blocks all lie over one another. */
        total = ir_block_of(sizes->module, *each) ? most : total + bytes;
    }
    return total;
}
