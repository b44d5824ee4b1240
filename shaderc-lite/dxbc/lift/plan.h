/* Which phis each if, loop and switch needs, worked out before its code is lifted. */
#ifndef DXBC_PLAN_H
#define DXBC_PLAN_H

#include "dxbc/check/shader.h"
#include "ir/types.h"

/* Every register that holds what was last written to it has a number in one file. The o# come
 * first. */
enum {
    HELD_DEPTH = VARYING_REGISTERS,
    HELD_MASK,
    HELD_STENCIL,
    HELD_INSTANCE, /* of a hull phase */
    HELD_TEMPS,
    NOT_HELD = INT32_MAX,
};

/* For a relative o#, the number of its base. */
uint32_t held_number(const dxbc_shader *shader, const dxbc_operand *operand);

/* Components of one register that travel together. */
typedef struct component_group {
    uint16_t number;
    uint8_t mask;
    uint8_t scalar; /* the ir_type of a phi's components */
} component_group;

typedef VECTOR(component_group) group_list;

typedef struct construct_plan {
    group_list written;
    group_list at_end;      /* the phis where it ends */
    group_list at_head;     /* those of a loop's header, or of each case that code falls into */
    bool has_alternative;   /* an else or a default */
    uint32_t *live_at_head; /* the planner's own */
} construct_plan;

typedef VECTOR(construct_plan) plan_list;

/* Plans the first `register_count` held registers. The note of each instruction that opens a
 * construct becomes the index of its plan. */
plan_list dxbc_plan(const dxbc_shader *shader, uint32_t register_count);

#endif
