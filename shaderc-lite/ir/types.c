/* The IR's types. */
#include "ir/types.h"

#include "base/diagnostics.h"
#include "base/limits.h"
#include "ir/constants.h"
#include "ir/intern.h"

#define VECTORS_OF(scalar, holding)                                             \
    [scalar] = {.kind = IR_KIND_SCALAR, .holds = holding, .count = 1},          \
    {.kind = IR_KIND_VECTOR, .holds = holding, .element = scalar, .count = 2},  \
    {.kind = IR_KIND_VECTOR, .holds = holding, .element = scalar, .count = 3},  \
    {                                                                           \
        .kind = IR_KIND_VECTOR, .holds = holding, .element = scalar, .count = 4 \
    }

static const ir_type_info fixed_types[IR_FIXED_TYPE_COUNT] = {
    [IR_SAMPLER] = {.kind = IR_KIND_SAMPLER, .holds = IR_HOLDS_OPAQUE},
    [IR_ACCELERATION_STRUCTURE] = {.kind = IR_KIND_ACCELERATION_STRUCTURE,
                                   .holds = IR_HOLDS_OPAQUE},
    VECTORS_OF(IR_BOOL, IR_HOLDS_BOOL),
    VECTORS_OF(IR_I8, IR_HOLDS_8_BITS),
    VECTORS_OF(IR_U8, IR_HOLDS_8_BITS),
    VECTORS_OF(IR_I16, IR_HOLDS_INT16),
    VECTORS_OF(IR_U16, IR_HOLDS_INT16),
    VECTORS_OF(IR_I32, 0),
    VECTORS_OF(IR_U32, 0),
    VECTORS_OF(IR_I64, 0),
    VECTORS_OF(IR_U64, 0),
    VECTORS_OF(IR_F16, IR_HOLDS_FLOAT16),
    VECTORS_OF(IR_F32, 0),
    VECTORS_OF(IR_F64, 0),
    VECTORS_OF(IR_BF16, IR_HOLDS_BFLOAT16),
    [IR_HIT_OBJECT] = {.kind = IR_KIND_HIT_OBJECT, .holds = IR_HOLDS_OPAQUE},
    [IR_RAY_QUERY] = {.kind = IR_KIND_RAY_QUERY, .holds = IR_HOLDS_OPAQUE},
};

void ir_init_types(ir_module *module)
{
    VECTOR_START(module->memory, &module->types, 128);
    memcpy(module->types.items, fixed_types, sizeof fixed_types);
    module->types.count = IR_FIXED_TYPE_COUNT;
}

/* Inlined, so that the fields are written in place. */
static ALWAYS_INLINE ir_type add_type(ir_module *module, ir_type_info info)
{
    ir_type_info *added = VECTOR_ADD(module->memory, &module->types);
    added->kind = info.kind;
    added->holds = info.holds;
    added->element = info.element;
    added->count = info.count;
    added->stride = info.stride;
    added->pointer = IR_NONE;
    added->earlier_pointer = info.earlier_pointer;
    added->detail = info.detail;
    return module->types.count - 1;
}

static ir_type intern(ir_module *module, const ir_type_info *info)
{
    uint64_t hash = (uint64_t)info->kind << 56 ^ (uint64_t)info->element << 32;
    hash = ir_hash_word(ir_hash_word(hash, info->count + (info->stride << 8)), info->detail);
    for (uint64_t key = ir_type_key(hash);; key++) {
        uint32_t *slot = map_slot(module->memory, &module->interned, key);
        if (*slot == IR_NONE)
            return *slot = add_type(module, *info);
        const ir_type_info *found = ir_info(module, *slot);
        if (found->kind == info->kind && found->element == info->element &&
            found->count == info->count && found->stride == info->stride &&
            found->detail == info->detail)
            return *slot;
    }
}

ir_type ir_matrix(ir_module *module, ir_type column, uint32_t columns)
{
    return intern(module, &(ir_type_info){.kind = IR_KIND_MATRIX,
                                          .holds = ir_info(module, column)->holds,
                                          .element = column,
                                          .count = columns});
}

static ir_type intern_array(ir_module *module, ir_type element, uint32_t count, ir_value length,
                            uint32_t stride)
{
    return intern(module, &(ir_type_info){.kind = IR_KIND_ARRAY,
                                          .holds = ir_info(module, element)->holds,
                                          .element = element,
                                          .count = count,
                                          .stride = stride,
                                          .length = length});
}

ir_type ir_array(ir_module *module, ir_type element, uint32_t length, uint32_t stride)
{
    return intern_array(module, element, length, length ? ir_u32(module, length) : IR_NONE, stride);
}

ir_type ir_array_sized_by(ir_module *module, ir_type element, ir_value length, uint32_t stride)
{
    if (length == IR_NONE)
        return ir_array(module, element, 0, stride);
    uint32_t count = ir_default_word(module, length);
    return ir_is_specialized(module, length) ? intern_array(module, element, count, length, stride)
                                             : ir_array(module, element, count, stride);
}

ir_type ir_pointer(ir_module *module, ir_storage storage, ir_type pointee)
{
    ir_type newest = ir_info(module, pointee)->pointer;
    for (ir_type each = newest; each; each = ir_info(module, each)->earlier_pointer)
        if (ir_info(module, each)->storage == storage)
            return each;
    ir_type pointer = add_type(module, (ir_type_info){.kind = IR_KIND_POINTER,
                                                      .element = pointee,
                                                      .earlier_pointer = newest,
                                                      .storage = storage});
    module->types.items[pointee].pointer = pointer;
    return pointer;
}

ir_type ir_image(ir_module *module, ir_type sampled_scalar, ir_image_info image)
{
    ir_type_info info = {
        .kind = IR_KIND_IMAGE, .holds = IR_HOLDS_OPAQUE, .element = sampled_scalar, .detail = 0};
    /* Field by field, so that the padding, which is compared too, stays zero. */
    info.image.dimension = image.dimension;
    info.image.format = image.format;
    info.image.arrayed = image.arrayed;
    info.image.multisampled = image.multisampled;
    info.image.shadow = image.shadow;
    info.image.storage = image.storage;
    return intern(module, &info);
}

ir_type ir_sampled_image(ir_module *module, ir_type image)
{
    /* SPIR-V 1.6 forbids a sampled buffer, and no earlier version needs one. */
    if (ir_info(module, image)->image.dimension == IR_DIM_BUFFER)
        return image;
    return intern(
        module,
        &(ir_type_info){.kind = IR_KIND_SAMPLED_IMAGE, .holds = IR_HOLDS_OPAQUE, .element = image});
}

ir_type ir_raw_type(ir_module *module, uint32_t opcode, ir_type element, const ir_value *operands,
                    uint32_t count)
{
    ir_value spelling = ir_raw_type_operands(module, opcode, operands, count);
    return intern(module, &(ir_type_info){.kind = IR_KIND_RAW,
                                          .holds = ir_info(module, element)->holds,
                                          .element = element,
                                          .operands = spelling});
}

ir_type ir_cooperative_matrix(ir_module *module, ir_type scalar, const ir_value parameters[4])
{
    ir_value operands[5] = {ir_type_operand(module, scalar)};
    memcpy(operands + 1, parameters, 4 * sizeof *parameters);
    return ir_raw_type(module, SpvOpTypeCooperativeMatrixKHR, scalar, operands, COUNT_OF(operands));
}

ir_type ir_pair(ir_module *module, ir_type first, ir_type second)
{
    uint64_t key = UINT64_C(3) << 62 | (uint64_t)first << 32 | second;
    uint32_t *slot = map_slot(module->memory, &module->interned, key);
    if (*slot == IR_NONE) {
        ir_member *members = ARENA_ARRAY(module->memory, ir_member, 2);
        members[0].type = first;
        members[1].type = second;
        *slot = ir_declare_struct(module, NULL, false);
        ir_define_struct(module, *slot, members, 2);
    }
    return *slot;
}

ir_type ir_declare_struct(ir_module *module, const char *name, bool is_block)
{
    VECTOR_PUSH(module->memory, &module->structs, (ir_struct){.name = name, .is_block = is_block});
    return add_type(module,
                    (ir_type_info){.kind = IR_KIND_STRUCT, .structure = module->structs.count - 1});
}

void ir_define_struct(ir_module *module, ir_type type, ir_member *members, uint32_t count)
{
    if (count > LIMIT_STRUCT_MEMBERS)
        diag_limit(module->ctx, members[LIMIT_STRUCT_MEMBERS].location, "members",
                   LIMIT_STRUCT_MEMBERS);
    ir_type_info *info = &module->types.items[type];
    info->count = count;
    for (uint32_t i = 0; i < count; i++)
        info->holds |= ir_info(module, members[i].type)->holds;
    ir_struct *structure = ir_struct_of(module, type);
    structure->members = members;
    structure->member_count = count;
}
