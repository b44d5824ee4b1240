/* Reads constant buffers, the immediate constant buffer, and the buffer of class instances. */
#include "dxbc/lift/lifter.h"

static ir_value load_from_block(lifter *l, ir_value block, uint32_t member, ir_value index)
{
    return ir_load(l->b,
                   ir_access(l->b, block, (const ir_value[]){ir_u32(l->module, member), index}, 2));
}

/* Push constants have no robust access, and need not be whole vectors. */
static void fetch_pushed(lifter *l, const bound_resource *buffer, ir_value vector, uint32_t mask,
                         slot slots[4])
{
    for (; mask; mask &= mask - 1) {
        uint32_t component = first_component(mask);
        if (component >= buffer->pushed_words)
            continue;
        uint32_t vectors = (buffer->pushed_words - component + 3) / 4;
        ir_value word = with_constant(
            l, IR_IADD, with_constant(l, IR_SHL, clamp_index(l, vector, vectors), 2), component);
        ir_value value = load_from_block(l, buffer->variable, buffer->member, word);
        value = ir_select(l->b, with_constant(l, IR_ULT, vector, vectors), value,
                          ir_zero(l->module, IR_F32));
        split_value(l, value, &slots[component], 1);
    }
}

/* Takes a small constant off the sum, if it is one, and adds it to `offset`. */
static ir_component without_offset(const ir_module *module, ir_component sum, int32_t *offset)
{
    sum = ir_trace(module, sum);
    if (ir_op_of(module, sum.value) != IR_IADD)
        return sum;
    const uint32_t *terms = ir_operands(module, sum.value);
    if (!ir_is_constant(module, terms[1]))
        return sum;
    int32_t term = (int32_t)ir_constant_bits(module, terms[1], sum.index);
    if (term < -CONSTANT_BUFFER_VECTORS || term > CONSTANT_BUFFER_VECTORS)
        return sum;
    *offset += term;
    return (ir_component){terms[0], sum.index};
}

/* An index outside the buffer reads 0, unless its address wraps round into it. What is clamped is
 * the register, far enough out that no offset leads back in. Then the rows of a matrix share one
 * clamp, and the driver sees that they are neighbours. */
static ir_value keep_from_wrapping(lifter *l, ir_value vector)
{
    ir_module *module = l->module;
    int32_t offset = 0;
    ir_component part = without_offset(module, (ir_component){vector, 0}, &offset);
    part = without_offset(module, part, &offset);
    ir_value base = ir_gather(l->b, &part, 1);
    ir_value low = ir_u32(module, (uint32_t) - (3 * CONSTANT_BUFFER_VECTORS));
    ir_value high = ir_u32(module, 3 * CONSTANT_BUFFER_VECTORS);
    return with_constant(l, IR_IADD, ir_ternary(l->b, IR_SCLAMP, base, low, high),
                         (uint32_t)offset);
}

static void fetch_from_buffer(lifter *l, const dxbc_operand *operand, uint32_t declaration,
                              ir_value vector, uint32_t mask, slot slots[4])
{
    if (l->resources[declaration].is_pushed) {
        fetch_pushed(l, &l->resources[declaration], vector, mask, slots);
        return;
    }
    if (ir_is_constant(l->module, vector) &&
        ir_constant_bits(l->module, vector, 0) >= CONSTANT_BUFFER_VECTORS)
        return;
    if (!is_known_below(l, vector, LEAST_WRAP_GUARD))
        vector = keep_from_wrapping(l, vector);
    split_value(l, load_from_block(l, resource_pointer(l, operand, declaration), 0, vector), slots,
                4);
}

static void fetch_from_any_buffer(lifter *l, const dxbc_operand *operand, ir_value vector,
                                  uint32_t mask, slot slots[4])
{
    ir_value number = read_index(l, operand, 0);
    FOR_EACH(choice, &l->shader->choosable) {
        const dxbc_resource *buffer = &l->shader->resources.items[*choice];
        if (buffer->file != FILE_CONSTANT_BUFFER)
            continue;
        slot candidate[4] = {0};
        fetch_from_buffer(l, operand, *choice, vector, mask, candidate);
        choose_slots(l, with_constant(l, IR_IEQ, number, buffer->range.first), slots, candidate,
                     mask);
    }
}

/* It holds only the components that are read, and a last vector of zeros for indices past its end.
 */
static ir_value make_immediate_buffer(lifter *l)
{
    const dxbc_shader *shader = l->shader;
    ir_type element = ir_vector(IR_U32, count_components(shader->immediate_mask));
    ir_value *vectors = ARENA_RAW_ARRAY(l->module->memory, ir_value, shader->immediate_vectors + 1);
    for (uint32_t i = 0; i < shader->immediate_vectors; i++) {
        uint64_t bits[4];
        uint32_t count = 0;
        for (uint32_t mask = shader->immediate_mask; mask; mask &= mask - 1)
            bits[count++] = shader->immediate_buffer[4 * i + first_component(mask)];
        vectors[i] = ir_constant_vector(l->module, element, bits);
    }
    vectors[shader->immediate_vectors] = ir_zero(l->module, element);
    ir_type type = ir_array(l->module, element, shader->immediate_vectors + 1, 0);
    ir_variable *variable =
        ir_add_variable(l->module, IR_STORAGE_PRIVATE, type, "icb", l->b->location);
    variable->initializer =
        ir_constant_composite(l->module, type, vectors, shader->immediate_vectors + 1);
    return variable->value;
}

static void fetch_immediate(lifter *l, ir_value index, slot slots[4])
{
    const dxbc_shader *shader = l->shader;
    if (ir_is_constant(l->module, index) || !shader->immediate_vectors) {
        uint64_t vector = shader->immediate_vectors ? ir_constant_bits(l->module, index, 0) : 0;
        for (uint32_t i = 0; vector < shader->immediate_vectors && i < 4; i++)
            slots[i] = literal_slot(shader->immediate_buffer[4 * vector + i]);
        return;
    }
    if (!l->immediate_buffer)
        l->immediate_buffer = make_immediate_buffer(l);
    ir_value value =
        ir_load(l->b, ir_access_one(l->b, l->immediate_buffer,
                                    clamp_index(l, index, shader->immediate_vectors + 1)));
    uint32_t count = 0;
    for (uint32_t mask = shader->immediate_mask; mask; mask &= mask - 1)
        slots[first_component(mask)] = (slot){value, count++};
}

static ir_value load_class_vector(lifter *l, ir_value interface_slot, uint32_t vector)
{
    ir_value first = with_constant(
        l, IR_IMUL, clamp_index(l, interface_slot, l->shader->interface_slots), CLASS_VECTORS);
    return load_from_block(l, l->class_buffer, 0, with_constant(l, IR_IADD, first, vector));
}

ir_value load_function_table(lifter *l, ir_value interface_slot)
{
    return ir_extract(l->b, load_class_vector(l, interface_slot, 1), 0);
}

void fetch_constant(lifter *l, const dxbc_operand *operand, uint32_t mask, slot slots[4])
{
    ir_value vector = read_index(l, operand, operand->index_count - 1U);
    if (operand->file == FILE_IMMEDIATE_BUFFER)
        fetch_immediate(l, vector, slots);
    else if (operand->file == FILE_THIS)
        split_value(l, load_class_vector(l, vector, 0), slots, 4);
    else if (operand->declaration == ANY_DECLARATION)
        fetch_from_any_buffer(l, operand, vector, mask, slots);
    else
        fetch_from_buffer(l, operand, operand->declaration, vector, mask, slots);
}
