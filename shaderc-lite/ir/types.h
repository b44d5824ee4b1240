/* The IR's types. All but structs are interned, so equal types have equal handles. */
#ifndef IR_TYPES_H
#define IR_TYPES_H

#include "ir/module.h"

/* ---- Scalars and vectors -------------------------------------------------------------------- */

static inline bool ir_is_scalar_or_vector(ir_type type)
{
    return type >= IR_BOOL && type < IR_BF16 + 4;
}

/* The rest of this group take only a scalar or a vector. One component gives the scalar. */
static inline ir_type ir_scalar_of(ir_type type)
{
    return type & ~3U;
}

static inline ir_type ir_vector(ir_type type, uint32_t components)
{
    return ir_scalar_of(type) + components - 1;
}

static inline uint32_t ir_components(ir_type type)
{
    return (type & 3) + 1;
}

/* As many components of `scalar` as `type` has. */
static inline ir_type ir_with_scalar(ir_type type, ir_type scalar)
{
    return ir_scalar_of(scalar) + (type & 3);
}

static inline bool ir_is_bool(ir_type type)
{
    return ir_scalar_of(type) == IR_BOOL;
}

static inline bool ir_is_integer(ir_type type)
{
    return type >= IR_I8 && type < IR_F16;
}

static inline bool ir_is_signed(ir_type type)
{
    return ir_is_integer(type) && !(type & 4);
}

static inline bool ir_is_float(ir_type type)
{
    return type >= IR_F16 && type < IR_BF16 + 4;
}

/* Of one component. A boolean has 1. */
static inline uint32_t ir_bits(ir_type type)
{
    static const uint8_t bits[] = {0, 1, 8, 8, 16, 16, 32, 32, 64, 64, 16, 32, 64, 16};
    return bits[type / 4];
}

/* As GLSL spells them: "u" for a uvec2, and the name of a scalar, vector or matrix. */
const char *ir_scalar_prefix(ir_type type);
const char *ir_numeric_name(arena *memory, ir_type column, uint32_t columns);

/* ---- Other types ---------------------------------------------------------------------------- */

void ir_init_types(ir_module *module);

ir_type ir_matrix(ir_module *module, ir_type column, uint32_t columns);
/* A length of 0 is known at run time. The stride is 0 unless the array is laid out. */
ir_type ir_array(ir_module *module, ir_type element, uint32_t length, uint32_t stride);
/* `length` is a constant, or a specialised value whose default is positive. */
ir_type ir_array_sized_by(ir_module *module, ir_type element, ir_value length, uint32_t stride);
ir_type ir_pointer(ir_module *module, ir_storage storage, ir_type pointee);
ir_type ir_image(ir_module *module, ir_type sampled_scalar, ir_image_info image);
ir_type ir_sampled_image(ir_module *module, ir_type image);
/* The operands are constants, or from ir_literal and ir_type_operand. `element` is what an access
 * into it gives, or IR_NONE. */
ir_type ir_raw_type(ir_module *module, uint32_t opcode, ir_type element, const ir_value *operands,
                    uint32_t count);
/* The parameters are the scope, the rows, the columns and the use. */
ir_type ir_cooperative_matrix(ir_module *module, ir_type scalar, const ir_value parameters[4]);
/* A nameless struct of two members, as some operations give. */
ir_type ir_pair(ir_module *module, ir_type first, ir_type second);

/* Each call makes a distinct type. It can be pointed to before it is defined. */
ir_type ir_declare_struct(ir_module *module, const char *name, bool is_block);
/* Keeps `members`, which must be in the arena. Their types are fixed from here on; the rest may
 * still change. */
void ir_define_struct(ir_module *module, ir_type type, ir_member *members, uint32_t count);

static inline const ir_type_info *ir_info(const ir_module *module, ir_type type)
{
    return &module->types.items[type];
}

static inline ir_type_kind ir_kind(const ir_module *module, ir_type type)
{
    return (ir_type_kind)ir_info(module, type)->kind;
}

static inline ir_struct *ir_struct_of(const ir_module *module, ir_type type)
{
    return &module->structs.items[ir_info(module, type)->structure];
}

/* The type of a struct's member, or of any component, column or element. */
static inline ir_type ir_part_type(const ir_module *module, ir_type type, uint32_t index)
{
    const ir_type_info *info = ir_info(module, type);
    return info->kind == IR_KIND_STRUCT ? ir_struct_of(module, type)->members[index].type
                                        : info->element;
}

static inline ir_type ir_without_arrays(const ir_module *module, ir_type type)
{
    while (ir_kind(module, type) == IR_KIND_ARRAY)
        type = ir_info(module, type)->element;
    return type;
}

/* What a pointer value points to. */
static inline ir_type ir_pointee(const ir_module *module, ir_value pointer)
{
    return ir_info(module, ir_type_of(module, pointer))->element;
}

#endif
