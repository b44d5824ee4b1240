/* Block layout, and copies between layouts. */
#include "ir/layout.h"

#include "base/diagnostics.h"
#include "base/limits.h"

enum {
    VEC4_BYTES = 16,
    ADDRESS_BYTES = 8,
};

typedef struct laid_out {
    ir_type type;
    ir_extent extent;
    uint32_t matrix_stride; /* for a matrix, or arrays of them */
} laid_out;

struct ir_layouts {
    ir_module *module;
    map by_key; /* an index into `structs`, plus one */
    VECTOR(laid_out) structs;
};

ir_layouts *ir_layouts_create(ir_module *module)
{
    ir_layouts *layouts = ARENA_NEW(module->memory, ir_layouts);
    layouts->module = module;
    return layouts;
}

static uint32_t saturate(uint64_t size)
{
    return size > LIMIT_TYPE_BYTES ? LIMIT_TYPE_BYTES + 32 : (uint32_t)size;
}

static ir_extent vector_extent(uint32_t component_bytes, uint32_t count, ir_layout_rules rules)
{
    uint32_t aligned_as = rules == IR_SCALAR_LAYOUT ? 1 : count == 3 ? 4 : count;
    return (ir_extent){component_bytes * count, component_bytes * aligned_as};
}

/* Also of a matrix, which is laid out as an array of vectors. */
static ir_extent array_extent(ir_extent element, uint32_t count, ir_layout_rules rules,
                              uint32_t *stride)
{
    uint32_t alignment = element.alignment;
    if (rules == IR_STD140 && alignment < VEC4_BYTES)
        alignment = VEC4_BYTES;
    *stride = ir_align_up(element.size, alignment);
    uint64_t size = (uint64_t)*stride * count;
    if (rules == IR_SCALAR_LAYOUT && count)
        size -= *stride - element.size;
    return (ir_extent){saturate(size), alignment};
}

static laid_out lay_out_struct(ir_layouts *layouts, ir_type type, ir_layout_rules rules,
                               bool row_major)
{
    ir_module *module = layouts->module;
    uint64_t key = (uint64_t)type << 3 | rules << 1 | row_major;
    uint32_t found = map_get(&layouts->by_key, key);
    if (found)
        return layouts->structs.items[found - 1];

    ir_struct plain = *ir_struct_of(module, type);
    ir_member *members =
        arena_copy(module->memory, plain.members, plain.member_count * sizeof(ir_member));
    ir_extent extent = {0, rules == IR_STD140 ? VEC4_BYTES : 1};
    for (uint32_t i = 0; i < plain.member_count; i++) {
        ir_extent member = ir_lay_out_member(layouts, &members[i], rules, row_major);
        uint32_t offset = ir_align_up(extent.size, member.alignment);
        ir_decorate(&members[i].decorations, IR_OFFSET, offset);
        extent.size = saturate((uint64_t)offset + member.size);
        if (member.alignment > extent.alignment)
            extent.alignment = member.alignment;
    }
    if (rules != IR_SCALAR_LAYOUT)
        extent.size = ir_align_up(extent.size, extent.alignment);

    laid_out result = {.type = ir_declare_struct(module, plain.name, false), .extent = extent};
    ir_define_struct(module, result.type, members, plain.member_count);
    VECTOR_PUSH(module->memory, &layouts->structs, result);
    *map_slot(module->memory, &layouts->by_key, key) = layouts->structs.count;
    return result;
}

static laid_out lay_out(ir_layouts *layouts, ir_type type, ir_layout_rules rules, bool row_major)
{
    ir_module *module = layouts->module;
    ir_type_info info = *ir_info(module, type);
    laid_out result = {.type = type, .extent = {ADDRESS_BYTES, ADDRESS_BYTES}};
    if (ir_is_scalar_or_vector(type)) {
        result.type = ir_is_bool(type) ? ir_with_scalar(type, IR_U32) : type;
        result.extent = vector_extent(ir_bits(result.type) / 8, info.count, rules);
    } else if (info.kind == IR_KIND_MATRIX) {
        uint32_t rows = ir_components(info.element);
        ir_extent vector =
            vector_extent(ir_bits(info.element) / 8, row_major ? info.count : rows, rules);
        result.extent =
            array_extent(vector, row_major ? rows : info.count, rules, &result.matrix_stride);
    } else if (info.kind == IR_KIND_ARRAY) {
        uint32_t stride = 0;
        result = lay_out(layouts, info.element, rules, row_major);
        result.extent = array_extent(result.extent, info.count, rules, &stride);
        result.type = ir_array_sized_by(module, result.type, info.length, stride);
    } else if (info.kind == IR_KIND_STRUCT) {
        result = lay_out_struct(layouts, type, rules, row_major);
    }
    return result;
}

ir_extent ir_lay_out_member(ir_layouts *layouts, ir_member *member, ir_layout_rules rules,
                            bool row_major)
{
    ir_decorations *decorations = &member->decorations;
    if (ir_has(decorations, IR_ROW_MAJOR) || ir_has(decorations, IR_COL_MAJOR))
        row_major = ir_has(decorations, IR_ROW_MAJOR);
    decorations->present &= ~(1U << IR_ROW_MAJOR | 1U << IR_COL_MAJOR);

    laid_out result = lay_out(layouts, member->type, rules, row_major);
    member->is_bool = ir_is_bool(ir_without_arrays(layouts->module, member->type));
    member->type = result.type;
    if (result.matrix_stride) {
        ir_decorate(decorations, IR_MATRIX_STRIDE, result.matrix_stride);
        ir_mark(decorations, row_major ? IR_ROW_MAJOR : IR_COL_MAJOR);
    }
    return result.extent;
}

static uint32_t size_of(const ir_module *module, ir_type type, const ir_decorations *decorations)
{
    const ir_type_info *info = ir_info(module, type);
    if (ir_is_scalar_or_vector(type))
        return ir_bits(type) / 8 * info->count;
    if (info->kind == IR_KIND_MATRIX) {
        bool row_major = ir_has(decorations, IR_ROW_MAJOR);
        uint32_t rows = ir_components(info->element);
        return decorations->values[IR_MATRIX_STRIDE] * ((row_major ? rows : info->count) - 1) +
               ir_bits(info->element) / 8 * (row_major ? info->count : rows);
    }
    if (info->kind == IR_KIND_POINTER)
        return ADDRESS_BYTES;
    if (info->count == 0)
        return 0;
    if (info->kind == IR_KIND_ARRAY)
        return saturate((uint64_t)info->stride * (info->count - 1) +
                        size_of(module, info->element, decorations));

    /* Only a block's members can have offsets out of order. */
    const ir_member *members = ir_struct_of(module, type)->members;
    const ir_member *last = &members[info->count - 1];
    for (uint32_t i = 0; i < info->count && ir_struct_of(module, type)->is_block; i++)
        if (members[i].decorations.values[IR_OFFSET] > last->decorations.values[IR_OFFSET])
            last = &members[i];
    return saturate((uint64_t)last->decorations.values[IR_OFFSET] + ir_member_size(module, last));
}

uint32_t ir_member_size(const ir_module *module, const ir_member *member)
{
    return size_of(module, member->type, &member->decorations);
}

ir_value ir_convert_layout(ir_builder *b, ir_type type, ir_value value)
{
    ir_module *module = b->module;
    ir_type from = ir_type_of(module, value);
    if (from == type)
        return value;
    if (ir_is_scalar_or_vector(type))
        return ir_convert(b, type, value);
    if (ir_op_of(module, value) == IR_NULL)
        return ir_zero(module, type);
    ir_type_info info = *ir_info(module, type);
    bool is_specialized = info.kind == IR_KIND_ARRAY && ir_is_specialized(module, info.length);
    bool has_bools = (info.holds | ir_info(module, from)->holds) & IR_HOLDS_BOOL;
    bool is_long = info.kind == IR_KIND_ARRAY && info.count > 16;
    if (!has_bools && (is_specialized || (is_long && module->ctx->options.spirv_version >= 14 &&
                                          !ir_is_constant(module, value))))
        return IR_EMIT(b, IR_COPY_LOGICAL, type, value);
    if (is_specialized)
        diag_fatal(module->ctx, DIAG_UNSUPPORTED_COPY, b->location,
                   "an array of booleans whose length is a specialisation constant cannot be "
                   "copied whole to or from a block; copy its elements in a loop");
    if (info.count > LIMIT_OPERANDS)
        diag_limit(module->ctx, b->location, "parts in one value", LIMIT_OPERANDS);

    context_spend(module->ctx, (uint64_t)info.count * STEPS_FOR_A_PART, b->location,
                  "copy arrays and structs to or from blocks");
    ir_value *parts = ARENA_RAW_ARRAY(module->memory, ir_value, info.count);
    for (uint32_t i = 0; i < info.count; i++)
        parts[i] = ir_convert_layout(b, ir_part_type(module, type, i), ir_extract(b, value, i));
    return ir_construct(b, type, parts, info.count);
}

uint32_t ir_location_count(const ir_module *module, ir_type type)
{
    const ir_type_info *info = ir_info(module, type);
    uint64_t count = 1;
    if (ir_is_scalar_or_vector(type)) {
        count = ir_bits(type) == 64 && info->count > 2 ? 2 : 1;
    } else if (info->kind == IR_KIND_STRUCT) {
        count = 0;
        for (uint32_t i = 0; i < info->count && count <= LIMIT_LOCATIONS; i++)
            count += ir_location_count(module, ir_part_type(module, type, i));
    } else if (info->kind == IR_KIND_MATRIX || info->kind == IR_KIND_ARRAY) {
        count = (uint64_t)info->count * ir_location_count(module, info->element);
    }
    return count > LIMIT_LOCATIONS ? LIMIT_LOCATIONS + 1 : (uint32_t)count;
}
