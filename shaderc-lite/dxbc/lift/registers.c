/* Reads and writes registers, and changes the types of their bits on the way. */
#include "dxbc/lift/lifter.h"
#include "dxbc/lift/names.h"

static ir_type scalar_of_value(const lifter *l, ir_value value)
{
    return ir_scalar_of(ir_type_of(l->module, value));
}

ir_value retype(lifter *l, ir_value value, ir_type scalar)
{
    ir_type from = ir_type_of(l->module, value);
    ir_type type = ir_with_scalar(from, scalar);
    if (from == type)
        return value;
    if (ir_is_bool(from)) {
        ir_type words = ir_with_scalar(from, IR_U32);
        value = ir_select(l->b, value, ir_constant(l->module, words, UINT32_MAX),
                          ir_zero(l->module, words));
    }
    if (scalar != IR_BOOL)
        return ir_bitcast(l->b, type, value);
    return with_constant(l, IR_INE, retype(l, value, IR_U32), 0);
}

static uint32_t literal_as(slot literal, ir_type scalar)
{
    return scalar == IR_BOOL ? literal.index != 0 : literal.index;
}

static ir_value join_literals(lifter *l, const slot *slots, uint32_t count, ir_type scalar)
{
    uint64_t bits[4] = {literal_as(slots[0], scalar)};
    bool are_equal = true;
    for (uint32_t i = 1; i < count; i++) {
        bits[i] = literal_as(slots[i], scalar);
        are_equal &= bits[i] == bits[0];
    }
    ir_type type = ir_vector(scalar, count);
    return are_equal ? ir_constant(l->module, type, bits[0])
                     : ir_constant_vector(l->module, type, bits);
}

static ir_value join_mixed(lifter *l, const slot *slots, uint32_t count, ir_type scalar)
{
    ir_component parts[4];
    ir_value scalars[4];
    bool are_computed_scalars = count > 1;
    for (uint32_t i = 0; i < count; i++) {
        ir_value value = slots[i].value;
        uint32_t index = value ? slots[i].index : 0;
        if (!value)
            value = ir_constant(l->module, scalar, literal_as(slots[i], scalar));
        else if (i && value == slots[i - 1].value)
            value = scalars[i - 1];
        else if (scalar_of_value(l, value) != scalar)
            value = retype(l, value, scalar);
        parts[i] = (ir_component){value, index};
        scalars[i] = value;
        are_computed_scalars &=
            ir_type_of(l->module, value) == scalar && ir_op_of(l->module, value) != IR_EXTRACT;
    }
    return are_computed_scalars
               ? ir_emit(l->b, IR_CONSTRUCT, ir_vector(scalar, count), scalars, count)
               : ir_gather(l->b, parts, count);
}

/* `indices` has two bits for each component. IR_NONE if the value was itself put together, so that
 * its components are worth tracing. */
static inline ir_value join_from_one(lifter *l, ir_value value, uint32_t indices, uint32_t count)
{
    const ir_instruction *source = ir_at(l->module, value);
    if (ir_components(source->type) == count &&
        indices == (IDENTITY_SWIZZLE & mask_of_first(2 * count)))
        return value;
    return ir_op_is(source->op, IR_FAMILY_PARTS) ? IR_NONE : ir_pick(l->b, value, indices, count);
}

ir_value join_slots(lifter *l, const slot *slots, uint32_t count, ir_type scalar)
{
    ir_value value = slots[0].value;
    uint32_t indices = slots[0].index;
    for (uint32_t i = 1; i < count; i++) {
        if (slots[i].value != value)
            return join_mixed(l, slots, count, scalar);
        indices |= slots[i].index << 2 * i;
    }
    if (!value)
        return join_literals(l, slots, count, scalar);
    if (scalar_of_value(l, value) != scalar)
        value = retype(l, value, scalar);
    ir_value joined = join_from_one(l, value, indices, count);
    return joined ? joined : join_mixed(l, slots, count, scalar);
}

void split_value(const lifter *l, ir_value value, slot *slots, uint32_t count)
{
    ir_type type = ir_type_of(l->module, value);
    uint32_t step = ir_components(type) > 1;
    for (uint32_t i = 0; i < count; i++)
        slots[i] = (slot){value, i * step};
    if (!ir_is_constant(l->module, value))
        return;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bits = (uint32_t)ir_constant_bits(l->module, value, i * step);
        slots[i] = literal_slot(ir_is_bool(type) ? 0 - bits : bits);
    }
}

ir_type natural_scalar(const lifter *l, const slot *slots, uint32_t count)
{
    bool needs_bits = false;
    ir_type found = IR_NONE;
    for (uint32_t i = 0; i < count; i++) {
        if (!slots[i].value)
            needs_bits |= slots[i].index != 0 && slots[i].index != UINT32_MAX;
        else if (!found || found == IR_BOOL)
            found = scalar_of_value(l, slots[i].value);
    }
    return found == IR_BOOL && needs_bits ? IR_U32 : found;
}

static uint32_t pack_slots(slot *packed, const slot slots[4], uint32_t mask)
{
    uint32_t count = 0;
    for (; mask; mask &= mask - 1)
        packed[count++] = slots[first_component(mask)];
    return count;
}

static void unpack_slots(slot slots[4], const slot *packed, uint32_t mask)
{
    for (; mask; mask &= mask - 1)
        slots[first_component(mask)] = *packed++;
}

void choose_slots(lifter *l, ir_value condition, slot *slots, const slot *other, uint32_t mask)
{
    slot packed[8];
    uint32_t count = pack_slots(packed, other, mask);
    if (!count)
        return;
    context_spend(l->ctx, STEPS_FOR_A_PART, l->b->location, "pick registers by an index");
    pack_slots(packed + count, slots, mask);
    ir_type scalar = natural_scalar(l, packed, 2 * count);
    scalar = scalar ? scalar : IR_U32;
    ir_value if_true = join_slots(l, packed, count, scalar);
    ir_value if_false = join_slots(l, packed + count, count, scalar);
    split_value(l, ir_select(l->b, condition, if_true, if_false), packed, count);
    unpack_slots(slots, packed, mask);
}

/* ---- Registers in memory -------------------------------------------------------------------- */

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

static ir_value array_element(lifter *l, const dxbc_operand *operand, ir_value index)
{
    uint32_t length = l->shader->resources.items[operand->declaration].length;
    return ir_access_one(l->b, l->resources[operand->declaration].variable,
                         clamp_index(l, index, length));
}

/* A store past the end is dropped. */
static void store_element(lifter *l, const dxbc_operand *operand, ir_value index,
                          const slot slots[4])
{
    uint32_t length = l->shader->resources.items[operand->declaration].length;
    ir_value is_inside = test_below(l, index, length);
    if (begin_guard(l, is_inside))
        store_vector(l, ir_access_one(l->b, l->resources[operand->declaration].variable, index),
                     operand->mask, slots);
    end_guard(l, is_inside);
}

/* ---- Sources -------------------------------------------------------------------------------- */

ir_value read_index(lifter *l, const dxbc_operand *operand, uint32_t index)
{
    if (!is_relative(operand, index))
        return ir_u32(l->module, operand->indices[index]);
    ir_value value = read_source(l, &operand->registers[index], 1, IR_U32);
    return with_constant(l, IR_IADD, value, operand->indices[index]);
}

/* Only the patch constants of a hull shader are both held and read by a relative index. */
static void fetch_indexed_output(lifter *l, const dxbc_operand *operand, uint32_t mask,
                                 slot slots[4])
{
    ir_value index = read_index(l, operand, 0);
    uint32_t reached = ir_is_constant(l->module, index)
                           ? UINT32_MAX
                           : indexable_registers(&l->shader->tables[TABLE_PATCH]);
    for (uint32_t number = 0; number < VARYING_REGISTERS; number++) {
        ir_value is_it = reached >> number & 1 ? with_constant(l, IR_IEQ, index, number) : IR_NONE;
        if (!is_it || is_it == ir_zero(l->module, IR_BOOL))
            continue;
        slot candidate[4];
        load_held(l, number, candidate);
        choose_slots(l, is_it, slots, candidate, mask);
    }
}

static void fetch_register(lifter *l, const dxbc_operand *operand, uint32_t mask, slot slots[4])
{
    switch (operand->file) {
    case FILE_CONSTANT_BUFFER:
    case FILE_IMMEDIATE_BUFFER:
    case FILE_THIS:
        fetch_constant(l, operand, mask, slots);
        return;
    case FILE_ARRAY:
        load_vector(l, array_element(l, operand, read_index(l, operand, 1)), mask, slots);
        return;
    default:
        break;
    }
    uint32_t number = held_number(l->shader, operand);
    if (number == NOT_HELD)
        fetch_input(l, operand, mask, IR_LOAD, IR_NONE, slots);
    else if (operand->relative)
        fetch_indexed_output(l, operand, mask, slots);
    else
        load_held(l, number, slots);
}

/* Whether it is an r# that is kept as SSA values, as most operands are. */
static bool is_ssa_temp(const lifter *l, const dxbc_operand *operand)
{
    return operand->file == FILE_TEMP && HELD_TEMPS + operand->indices[0] < l->ssa_count;
}

static slot *temp_slots(const lifter *l, const dxbc_operand *operand)
{
    return l->registers[HELD_TEMPS + operand->indices[0]];
}

/* Whether it is one vector of one constant buffer, with no register in its indices. */
static bool is_fixed_vector(const lifter *l, const dxbc_operand *operand)
{
    return operand->file == FILE_CONSTANT_BUFFER && operand->index_count == 2 &&
           !operand->relative && operand->indices[1] < CONSTANT_BUFFER_VECTORS &&
           !l->resources[operand->declaration].is_pushed;
}

static void swizzle_slots(slot *packed, const slot whole[4], uint32_t swizzle, uint32_t mask)
{
    for (; mask; mask &= mask - 1)
        *packed++ = whole[swizzle >> 2 * first_component(mask) & 3];
}

/* A v# that is read outside all constructs dominates what follows, so it is loaded only once.
 * Returns whether `inputs` has it. */
static bool load_input_once(lifter *l, const dxbc_operand *operand)
{
    if (operand->index_count != 1 || operand->relative)
        return false;
    uint32_t number = operand->indices[0];
    if (!(l->loaded_inputs >> number & 1) && !l->depth && l->ssa_count) {
        memset(l->inputs[number], 0, sizeof l->inputs[number]);
        fetch_input(l, operand, FULL_MASK, IR_LOAD, IR_NONE, l->inputs[number]);
        l->loaded_inputs |= 1U << number;
    }
    return l->loaded_inputs >> number & 1;
}

void fetch_source(lifter *l, const dxbc_operand *operand, uint32_t mask, slot *slots)
{
    if (is_literal(operand)) {
        for (; mask; mask &= mask - 1)
            *slots++ = literal_slot(operand->values[first_component(mask)]);
        return;
    }
    slot fetched[4] = {0};
    const slot *whole = fetched;
    if (is_ssa_temp(l, operand))
        whole = temp_slots(l, operand);
    else if (operand->file == FILE_INPUT && load_input_once(l, operand))
        whole = l->inputs[operand->indices[0]];
    else if (is_fixed_vector(l, operand))
        split_value(l,
                    ir_load_uniform_element(l->b, l->resources[operand->declaration].variable,
                                            operand->indices[1]),
                    fetched, 4);
    else
        fetch_register(l, operand, swizzled_mask(operand, mask), fetched);
    swizzle_slots(slots, whole, operand->swizzle, mask);
}

ir_value apply_modifiers(lifter *l, const dxbc_operand *operand, ir_value value)
{
    ir_type type = ir_type_of(l->module, value);
    if (ir_is_bool(type))
        return value;
    if (operand->modifiers & MODIFIER_ABSOLUTE)
        value = ir_unary(l->b, ir_is_float(type) ? IR_FABS : IR_SABS, value);
    if (operand->modifiers & MODIFIER_NEGATE)
        value = ir_unary(l->b, ir_is_float(type) ? IR_FNEG : IR_INEG, value);
    return value;
}

/* For the sources that most instructions have. IR_NONE for any other. */
static inline ir_value read_common(lifter *l, const dxbc_operand *operand, uint32_t mask,
                                   ir_type scalar)
{
    uint32_t number = operand->indices[0];
    uint32_t swizzle = operand->swizzle;
    uint32_t indices = 0;
    uint32_t shift = 0;
    ir_value value = IR_NONE;
    const slot *whole = NULL;
    if (is_ssa_temp(l, operand))
        whole = temp_slots(l, operand);
    else if (operand->file == FILE_INPUT && operand->index_count == 1 && !operand->relative &&
             l->loaded_inputs >> number & 1)
        whole = l->inputs[number];

    if (whole) {
        value = whole[swizzle >> 2 * first_component(mask) & 3].value;
        for (; mask; mask &= mask - 1, shift += 2) {
            slot part = whole[swizzle >> 2 * first_component(mask) & 3];
            if (part.value != value)
                return IR_NONE;
            indices |= part.index << shift;
        }
    } else if (is_fixed_vector(l, operand)) {
        value = ir_load_uniform_element(l->b, l->resources[operand->declaration].variable,
                                        operand->indices[1]);
        for (; mask; mask &= mask - 1, shift += 2)
            indices |= (swizzle >> 2 * first_component(mask) & 3) << shift;
    }
    if (!value)
        return IR_NONE;
    if (scalar_of_value(l, value) != scalar)
        value = retype(l, value, scalar);
    return join_from_one(l, value, indices, shift / 2);
}

__attribute__((noinline)) static ir_value read_any(lifter *l, const dxbc_operand *operand,
                                                   uint32_t mask, ir_type scalar)
{
    if (operand->file == FILE_LITERAL && operand->selection == SELECTS_SCALAR && scalar != IR_BOOL)
        return ir_constant(l->module, ir_vector(scalar, count_components(mask)),
                           operand->values[0]);
    slot slots[4];
    fetch_source(l, operand, mask, slots);
    return join_slots(l, slots, count_components(mask), scalar);
}

ir_value read_source(lifter *l, const dxbc_operand *operand, uint32_t mask, ir_type scalar)
{
    ir_value value = read_common(l, operand, mask, scalar);
    if (!value)
        value = read_any(l, operand, mask, scalar);
    return operand->modifiers ? apply_modifiers(l, operand, value) : value;
}

static ir_value join_double(lifter *l, const slot halves[2])
{
    ir_value words = join_slots(l, halves, 2, IR_U32);
    if (ir_op_of(l->module, words) == IR_UNPACK_DOUBLE_2X32)
        return ir_operands(l->module, words)[0];
    return IR_EMIT(l->b, IR_PACK_DOUBLE_2X32, IR_F64, words);
}

ir_value read_doubles(lifter *l, const dxbc_operand *operand, uint32_t mask)
{
    slot slots[4] = {0};
    fetch_source(l, operand, mask, slots);
    ir_component parts[2];
    uint32_t count = count_components(mask) / 2;
    for (uint32_t i = 0; i < count; i++)
        parts[i] = (ir_component){join_double(l, &slots[2 * i]), 0};
    return apply_modifiers(l, operand, ir_gather(l->b, parts, count));
}

/* ---- Destinations --------------------------------------------------------------------------- */

static ir_value saturate(lifter *l, ir_value value)
{
    ir_type type = ir_type_of(l->module, value);
    return ir_ternary(l->b, IR_NCLAMP, value, ir_zero(l->module, type),
                      ir_constant_float(l->module, type, 1));
}

/* Outputs reach their variables later, and that store takes the line of this instruction. */
static void write_held(lifter *l, uint32_t number, uint32_t mask, const slot slots[4])
{
    store_held(l, number, mask, slots);
    for (; number < HELD_INSTANCE && mask; mask &= mask - 1)
        l->written_at[number][first_component(mask)] = l->b->location;
}

static void store_indexed_output(lifter *l, ir_value index, uint32_t mask, const slot slots[4])
{
    uint32_t reached =
        indexable_registers(&l->shader->tables[table_of(FILE_OUTPUT, l->body->phase)]);
    if (ir_is_constant(l->module, index)) {
        uint64_t number = ir_constant_bits(l->module, index, 0);
        if (number < VARYING_REGISTERS &&
            (reached >> number & 1 || l->shader->program.stage == DXBC_HULL))
            write_held(l, (uint32_t)number, mask, slots);
        return;
    }
    for (; reached; reached &= reached - 1) {
        uint32_t number = first_component(reached);
        slot held[4];
        load_held(l, number, held);
        choose_slots(l, with_constant(l, IR_IEQ, index, number), held, slots, mask);
        write_held(l, number, mask, held);
    }
}

/* IR_NONE where it needs none. */
static ir_value destination_index(lifter *l, const dxbc_operand *operand)
{
    return operand->relative || operand->file == FILE_ARRAY
               ? read_index(l, operand, operand->index_count - 1U)
               : IR_NONE;
}

static void store_register(lifter *l, const dxbc_operand *operand, ir_value index,
                           const slot *packed, bool saturates)
{
    if (!operand->mask)
        return;
    slot clamped[4];
    if (saturates) {
        uint32_t count = count_components(operand->mask);
        split_value(l, saturate(l, join_slots(l, packed, count, IR_F32)), clamped, count);
        packed = clamped;
    }
    if (is_ssa_temp(l, operand)) {
        unpack_slots(temp_slots(l, operand), packed, operand->mask);
        return;
    }
    slot slots[4] = {0};
    unpack_slots(slots, packed, operand->mask);
    if (operand->file == FILE_ARRAY)
        store_element(l, operand, index, slots);
    else if (index)
        store_indexed_output(l, index, operand->mask, slots);
    else
        write_held(l, held_number(l->shader, operand), operand->mask, slots);
}

void write_slots(lifter *l, const dxbc_operand *operand, const slot *slots)
{
    store_register(l, operand, destination_index(l, operand), slots, l->saturates);
}

__attribute__((noinline)) static void write_any(lifter *l, const dxbc_operand *operand,
                                                ir_value value)
{
    if (l->saturates)
        value = saturate(l, value);
    ir_type type = ir_type_of(l->module, value);
    slot slots[4];
    uint32_t count = count_components(operand->mask);
    if (type < IR_F64)
        split_value(l, value, slots, count);
    else
        for (uint32_t i = 0; i < count / 2; i++)
            split_value(l,
                        IR_EMIT(l->b, IR_UNPACK_DOUBLE_2X32, ir_vector(IR_U32, 2),
                                ir_extract(l->b, value, i)),
                        &slots[2 * i], 2);
    store_register(l, operand, destination_index(l, operand), slots, false);
}

void write_result(lifter *l, const dxbc_operand *operand, ir_value value)
{
    ir_type type = ir_type_of(l->module, value);
    if (l->saturates || !is_ssa_temp(l, operand) || type >= IR_F64 ||
        ir_is_constant(l->module, value)) {
        write_any(l, operand, value);
        return;
    }
    slot *temp = temp_slots(l, operand);
    uint32_t step = ir_components(type) > 1;
    for (uint32_t mask = operand->mask, index = 0; mask; mask &= mask - 1, index += step)
        temp[first_component(mask)] = (slot){value, index};
}

void write_both(lifter *l, const slot *first, const slot *second, bool clamps_both)
{
    ir_value second_index = destination_index(l, operand_at(l, 1));
    write_slots(l, operand_at(l, 0), first);
    store_register(l, operand_at(l, 1), second_index, second, l->saturates && clamps_both);
}
