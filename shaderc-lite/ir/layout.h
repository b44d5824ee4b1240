/* Block layout: the one routine that gives offsets and strides for std140, std430 and scalar. */
#ifndef IR_LAYOUT_H
#define IR_LAYOUT_H

#include "ir/builder.h"

typedef enum ir_layout_rules {
    IR_STD140,
    IR_STD430,
    IR_SCALAR_LAYOUT,
} ir_layout_rules;

typedef struct ir_extent {
    uint32_t size; /* without a run-time array; at most just over LIMIT_TYPE_BYTES */
    uint32_t alignment;
} ir_extent;

/* `alignment` is a power of two. */
static inline uint32_t ir_align_up(uint32_t size, uint32_t alignment)
{
    return (size + alignment - 1) & ~(alignment - 1);
}

typedef struct ir_layouts ir_layouts;

/* Remembers what has been laid out, so that a struct has one type for each layout and order. */
ir_layouts *ir_layouts_create(ir_module *module);

/* Takes a member with its plain type, and makes it a laid-out one: the type gains strides and
 * offsets, booleans become IR_U32, and the member gains its matrix stride and order. Its offset is
 * left to the caller, who may have an explicit one. The member's own IR_ROW_MAJOR or IR_COL_MAJOR
 * wins over `row_major`, and is inherited by all inside it. */
ir_extent ir_lay_out_member(ir_layouts *layouts, ir_member *member, ir_layout_rules rules,
                            bool row_major);

/* The bytes that a laid-out member covers from its offset, without padding at its end. */
uint32_t ir_member_size(const ir_module *module, const ir_member *member);

/* Copies a value between two types that differ only in layout, a plain one included. */
ir_value ir_convert_layout(ir_builder *b, ir_type type, ir_value value);

/* How many locations a type takes as an input or output; at most just over LIMIT_LOCATIONS. */
uint32_t ir_location_count(const ir_module *module, ir_type type);

#endif
