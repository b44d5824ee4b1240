/* Keeps the contents of registers and arrays, and keeps indices inside them. */
#include "dxbc/lift/registers.h"

#include "dxbc/lift/names.h"

/* Components are reached one by one unless all are wanted, so that an array can be narrowed. */
static void load_vector(lifter *l, ir_value pointer, uint32_t mask, slot slots[4])
{
    uint32_t width = ir_components(ir_pointee(l->module, pointer));
    if (mask == mask_of_first(width)) {
        split_value(l, ir_load(l->b, pointer), slots, width);
        return;
    }
    for (; mask; mask &= mask - 1) {
        uint32_t i = first_component(mask);
        slots[i] = (slot){ir_load(l->b, ir_access_one(l->b, pointer, ir_u32(l->module, i))), 0};
    }
}

static void store_vector(lifter *l, ir_value pointer, uint32_t mask, const slot slots[4])
{
    ir_type type = ir_pointee(l->module, pointer);
    if (mask == mask_of_first(ir_components(type))) {
        ir_store(l->b, pointer, join_slots(l, slots, ir_components(type), ir_scalar_of(type)));
        return;
    }
    for (; mask; mask &= mask - 1) {
        uint32_t i = first_component(mask);
        ir_value value = join_slots(l, &slots[i], 1, ir_scalar_of(type));
        ir_store(l->b, ir_access_one(l->b, pointer, ir_u32(l->module, i)), value);
    }
}

static ir_value spill_of(lifter *l, uint32_t number)
{
    ir_value *spill = &l->spills[number - l->ssa_count];
    if (!*spill)
        *spill = ir_add_variable(l->module, IR_STORAGE_PRIVATE, ir_vector(IR_U32, 4), NULL,
                                 l->b->location)
                     ->value;
    return *spill;
}

void load_held(lifter *l, uint32_t number, slot slots[4])
{
    if (number < l->ssa_count)
        memcpy(slots, l->registers[number], sizeof l->registers[number]);
    else
        load_vector(l, spill_of(l, number), FULL_MASK, slots);
}

void store_held(lifter *l, uint32_t number, uint32_t mask, const slot slots[4])
{
    if (number >= l->ssa_count)
        store_vector(l, spill_of(l, number), mask, slots);
    else
        for (; mask; mask &= mask - 1)
            l->registers[number][first_component(mask)] = slots[first_component(mask)];
}

ir_value clamp_index(lifter *l, ir_value index, uint32_t count)
{
    if (is_known_below(l, index, count))
        return index;
    return count == 1 ? ir_u32(l->module, 0) : with_constant(l, IR_UMIN, index, count - 1);
}

ir_value test_below(lifter *l, ir_value index, uint32_t count)
{
    return is_known_below(l, index, count) ? ir_constant(l->module, IR_BOOL, true)
                                           : with_constant(l, IR_ULT, index, count);
}

bool begin_guard(lifter *l, ir_value condition)
{
    if (!ir_is_constant(l->module, condition))
        ir_if(l->b, condition, 0);
    return condition != ir_zero(l->module, IR_BOOL);
}

void end_guard(lifter *l, ir_value condition)
{
    if (!ir_is_constant(l->module, condition))
        ir_end_if(l->b);
}

/* An array is a local, which later passes may merge, unless subroutines share it. */
void add_arrays(lifter *l)
{
    for (uint32_t i = 0; i < l->shader->resources.count; i++) {
        const dxbc_resource *array = &l->shader->resources.items[i];
        if (array->file != FILE_ARRAY)
            continue;
        ir_type type = ir_array(l->module, ir_vector(IR_F32, array->width), array->length, 0);
        const char *name = l->ctx->options.debug_info
                               ? numbered_name(l->module->memory, "x", array->range.first)
                               : NULL;
        l->resources[i].variable = l->ssa_count ? ir_add_local(l->b, type, name, IR_NONE)
                                                : ir_add_variable(l->module, IR_STORAGE_PRIVATE,
                                                                  type, name, array->location)
                                                      ->value;
    }
}

void load_element(lifter *l, const dxbc_operand *operand, ir_value index, uint32_t mask,
                  slot slots[4])
{
    uint32_t length = l->shader->resources.items[operand->declaration].length;
    ir_value pointer = ir_access_one(l->b, l->resources[operand->declaration].variable,
                                     clamp_index(l, index, length));
    load_vector(l, pointer, mask, slots);
}

void store_element(lifter *l, const dxbc_operand *operand, ir_value index, const slot slots[4])
{
    uint32_t length = l->shader->resources.items[operand->declaration].length;
    ir_value is_inside = test_below(l, index, length);
    if (begin_guard(l, is_inside))
        store_vector(l, ir_access_one(l->b, l->resources[operand->declaration].variable, index),
                     operand->mask, slots);
    end_guard(l, is_inside);
}
