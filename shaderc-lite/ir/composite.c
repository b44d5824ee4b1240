/* The builder: making and taking apart vectors and other composites, with few instructions. */
#include "ir/builder_private.h"

enum {
    /* How far a component is traced back; a bound keeps long chains of inserts linear. */
    MOST_TRACE_STEPS = 8
};

static uint32_t components_of(const ir_module *module, ir_value value)
{
    return ir_components(ir_type_of(module, value));
}

/* Moves `part` to the instruction that supplied it, if it was only moved into its value. */
static bool step_back(const ir_module *module, ir_component *part)
{
    const uint32_t *operands = ir_operands(module, part->value);
    switch (ir_op_of(module, part->value)) {
    case IR_SHUFFLE: {
        uint32_t index = operands[2 + part->index];
        uint32_t split = components_of(module, operands[0]);
        *part = index < split ? (ir_component){operands[0], index}
                              : (ir_component){operands[1], index - split};
        return true;
    }
    case IR_CONSTRUCT:
        for (; part->index >= components_of(module, *operands); operands++)
            part->index -= components_of(module, *operands);
        part->value = *operands;
        return true;
    case IR_INSERT:
        *part = operands[2] == part->index ? (ir_component){operands[0], 0}
                                           : (ir_component){operands[1], part->index};
        return true;
    case IR_EXTRACT:
        if (!ir_is_scalar_or_vector(ir_type_of(module, operands[0])))
            return false;
        *part = (ir_component){operands[0], operands[1]};
        return true;
    default:
        return false;
    }
}

static ir_component trace(const ir_module *module, ir_component part)
{
    for (uint32_t steps = 0; steps < MOST_TRACE_STEPS; steps++) {
        ir_op op = ir_op_of(module, part.value);
        if (!ir_op_is(op, IR_FAMILY_PARTS) || !step_back(module, &part))
            break;
    }
    return part;
}

ir_component ir_trace(const ir_module *module, ir_component part)
{
    return trace(module, part);
}

static bool is_whole(const ir_module *module, const ir_component *parts, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (parts[i].value != parts[0].value || parts[i].index != i)
            return false;
    return components_of(module, parts[0].value) == count;
}

static bool is_fixed(const ir_module *module, ir_value value)
{
    return ir_is_constant(module, value) || ir_op_of(module, value) == IR_UNDEFINED;
}

/* Zero stands in for an undefined component. */
static uint64_t fixed_bits(const ir_module *module, ir_component part)
{
    return ir_is_constant(module, part.value) ? ir_constant_bits(module, part.value, part.index)
                                              : 0;
}

ir_value ir_compose(ir_builder *b, ir_op op, ir_type type, const uint32_t operands[IR_FEW_OPERANDS],
                    uint32_t count)
{
    ir_value newest = operands[0] > operands[1] ? operands[0] : operands[1];
    if (op == IR_CONSTRUCT) {
        newest = operands[2] > newest ? operands[2] : newest;
        newest = operands[3] > newest ? operands[3] : newest;
    }
    return ir_is_optimizing(b) && !(ir_is_constant(b->module, operands[0]) &&
                                    ir_is_constant(b->module, operands[1]))
               ? ir_reuse_or_add(b, newest, op, type, operands, IR_FEW_OPERANDS, count, 0)
               : ir_emit(b, op, type, operands, count);
}

static ir_value make_scalar(ir_builder *b, ir_component part)
{
    ir_module *module = b->module;
    ir_type type = ir_type_of(module, part.value);
    if (ir_components(type) == 1)
        return part.value;
    if (ir_op_of(module, part.value) == IR_UNDEFINED)
        return ir_undefined(module, ir_scalar_of(type));
    return ir_pick(b, part.value, part.index, 1);
}

/* Works when the parts come from two vectors, or from one and constants. */
static ir_value try_shuffle(ir_builder *b, ir_type type, const ir_component *parts)
{
    ir_module *module = b->module;
    uint32_t count = ir_components(type);
    uint32_t operands[6] = {0};
    uint64_t constants[4] = {0};
    bool has_constants = false;
    for (uint32_t i = 0; i < count; i++) {
        ir_value value = parts[i].value;
        uint32_t side = operands[0] != IR_NONE && operands[0] != value;
        if (ir_op_of(module, value) == IR_UNDEFINED)
            continue;
        if (ir_is_constant(module, value)) {
            has_constants = true;
            constants[i] = fixed_bits(module, parts[i]);
        } else if (components_of(module, value) == 1 ||
                   (operands[side] != IR_NONE && operands[side] != value)) {
            return IR_NONE;
        } else {
            operands[side] = value;
        }
    }
    if (has_constants && operands[1] != IR_NONE)
        return IR_NONE;
    if (operands[0] == IR_NONE)
        return has_constants ? ir_constant_vector(module, type, constants)
                             : ir_undefined(module, type);
    if (operands[1] == IR_NONE)
        operands[1] = has_constants ? ir_constant_vector(module, type, constants) : operands[0];

    uint32_t split = components_of(module, operands[0]);
    for (uint32_t i = 0; i < count; i++) {
        if (parts[i].value == operands[0])
            operands[2 + i] = parts[i].index;
        else if (ir_is_constant(module, parts[i].value))
            operands[2 + i] = split + i;
        else if (parts[i].value == operands[1])
            operands[2 + i] = split + parts[i].index;
    }
    return ir_compose(b, IR_SHUFFLE, type, operands, 2 + count);
}

/* Works when all parts but one are in place in a vector of the same size. */
static ir_value try_insert(ir_builder *b, ir_type type, const ir_component *parts)
{
    uint32_t count = ir_components(type);
    for (uint32_t first = 0; first < 2; first++) {
        ir_value base = parts[first].value;
        if (ir_type_of(b->module, base) != type)
            continue;
        uint32_t misplaced = 0;
        uint32_t index = 0;
        for (uint32_t i = 0; i < count; i++) {
            if (parts[i].value != base || parts[i].index != i) {
                misplaced++;
                index = i;
            }
        }
        if (misplaced == 1)
            return IR_EMIT(b, IR_INSERT, type, make_scalar(b, parts[index]), base, index);
    }
    return IR_NONE;
}

/* Neighbours from one vector go in as one piece. Returns how many pieces there are, and makes
 * them unless `pieces` is NULL; then it gives 0 if making them would take an instruction. */
static uint32_t make_pieces(ir_builder *b, const ir_component *parts, uint32_t count,
                            ir_value *pieces)
{
    ir_module *module = b->module;
    uint32_t piece_count = 0;
    for (uint32_t start = 0, length = 0; start < count; start += length, piece_count++) {
        ir_value value = parts[start].value;
        bool can_run = components_of(module, value) > 1 && !is_fixed(module, value);
        for (length = 1; can_run && start + length < count; length++)
            if (parts[start + length].value != value)
                break;
        bool whole = is_whole(module, parts + start, length);
        if (!pieces && can_run && !whole)
            return 0;
        if (!pieces)
            continue;
        ir_type type = ir_vector(ir_type_of(module, value), length);
        pieces[piece_count] = whole         ? value
                              : length == 1 ? make_scalar(b, parts[start])
                                            : try_shuffle(b, type, parts + start);
    }
    return piece_count;
}

static ir_value construct_vector(ir_builder *b, ir_type type, const ir_component *parts)
{
    ir_value pieces[IR_FEW_OPERANDS] = {0};
    uint32_t count = make_pieces(b, parts, ir_components(type), pieces);
    return count == 1 ? pieces[0] : ir_compose(b, IR_CONSTRUCT, type, pieces, count);
}

/* IR_NONE if it would take more than one instruction. */
static ir_value try_one_instruction(ir_builder *b, ir_type type, const ir_component *parts)
{
    uint32_t count = ir_components(type);
    bool all_fixed = true;
    for (uint32_t i = 0; i < count && all_fixed; i++)
        all_fixed = is_fixed(b->module, parts[i].value);
    if (!all_fixed && make_pieces(b, parts, count, NULL))
        return construct_vector(b, type, parts);
    return try_shuffle(b, type, parts);
}

ir_value ir_gather(ir_builder *b, const ir_component *components, uint32_t count)
{
    ir_module *module = b->module;
    if (is_whole(module, components, count))
        return components[0].value;
    ir_component traced[4] = {0};
    for (uint32_t i = 0; i < count; i++)
        traced[i] = ir_is_optimizing(b) ? trace(module, components[i]) : components[i];
    if (count == 1)
        return make_scalar(b, traced[0]);
    if (is_whole(module, traced, count))
        return traced[0].value;

    ir_type type = ir_vector(ir_type_of(module, components[0].value), count);
    ir_value result = try_one_instruction(b, type, traced);
    if (!result && memcmp(traced, components, count * sizeof *traced) != 0)
        result = try_one_instruction(b, type, components);
    if (!result)
        result = try_insert(b, type, components);
    return result ? result : construct_vector(b, type, traced);
}

ir_value ir_pick(ir_builder *b, ir_value value, uint32_t indices, uint32_t count)
{
    ir_type from = ir_type_of(b->module, value);
    ir_type type = ir_vector(from, count);
    uint32_t operands[IR_FEW_OPERANDS] = {
        value, value, indices & 3, indices >> 2 & 3, indices >> 4 & 3, indices >> 6};
    ir_op op = IR_SHUFFLE;
    if (ir_components(from) == 1) {
        op = IR_CONSTRUCT;
        operands[2] = operands[3] = value;
    } else if (count == 1) {
        op = IR_EXTRACT;
        operands[count++] = indices;
    } else {
        count += 2;
    }
    return ir_is_optimizing(b) && !ir_is_constant(b->module, value)
               ? ir_reuse_or_add(b, value, op, type, operands, IR_FEW_OPERANDS, count, 0)
               : ir_emit(b, op, type, operands, count);
}

ir_value ir_swizzle(ir_builder *b, ir_value value, const uint8_t *indices, uint32_t count)
{
    ir_component parts[4] = {0};
    for (uint32_t i = 0; i < count; i++)
        parts[i] = (ir_component){value, indices[i]};
    return ir_gather(b, parts, count);
}

ir_value ir_splat(ir_builder *b, ir_value scalar, uint32_t count)
{
    static const uint8_t first[4] = {0};
    return ir_swizzle(b, scalar, first, count);
}

ir_value ir_construct(ir_builder *b, ir_type type, const ir_value *parts, uint32_t count)
{
    if (!ir_is_scalar_or_vector(type))
        return ir_emit(b, IR_CONSTRUCT, type, parts, count);
    ir_component components[4] = {0};
    uint32_t filled = 0;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = 0; j < components_of(b->module, parts[i]) && filled < 4; j++)
            components[filled++] = (ir_component){parts[i], j};
    return ir_gather(b, components, ir_components(type));
}

ir_value ir_extract(ir_builder *b, ir_value composite, uint32_t index)
{
    ir_module *module = b->module;
    ir_type type = ir_type_of(module, composite);
    if (ir_is_scalar_or_vector(type))
        return ir_gather(b, &(ir_component){composite, index}, 1);
    ir_type part_type = ir_part_type(module, type, index);
    if (ir_op_of(module, composite) == IR_UNDEFINED)
        return ir_undefined(module, part_type);
    if (ir_is_optimizing(b) && ir_op_of(module, composite) == IR_CONSTRUCT)
        return ir_operands(module, composite)[index];
    return IR_EMIT(b, IR_EXTRACT, part_type, composite, index);
}

ir_value ir_insert(ir_builder *b, ir_value composite, uint32_t index, ir_value part)
{
    ir_type type = ir_type_of(b->module, composite);
    if (!ir_is_scalar_or_vector(type))
        return IR_EMIT(b, IR_INSERT, type, part, composite, index);
    ir_component parts[4];
    for (uint32_t i = 0; i < 4; i++)
        parts[i] = i == index ? (ir_component){part, 0} : (ir_component){composite, i};
    return ir_gather(b, parts, ir_components(type));
}
