/* Laying out uniform blocks, buffers, and the block of OpenGL's loose uniforms. */
#include "glsl/lower/state.h"

#include <stdlib.h>

void decorate_memory(ir_decorations *decorations, uint32_t flags)
{
    if (flags & IS_READONLY)
        ir_mark(decorations, IR_NON_WRITABLE);
    if (flags & IS_WRITEONLY)
        ir_mark(decorations, IR_NON_READABLE);
    if (flags & IS_RESTRICT)
        ir_mark(decorations, IR_RESTRICT);
    if (flags & (IS_COHERENT | IS_VOLATILE))
        ir_mark(decorations, IR_COHERENT);
    if (flags & IS_VOLATILE)
        ir_mark(decorations, IR_VOLATILE);
}

static ir_member *plain_members(lowering *l, const glsl_type *record)
{
    ir_member *members = ARENA_ARRAY(l->module->memory, ir_member, record->length);
    for (uint32_t i = 0; i < record->length; i++) {
        const field *member = &record->fields[i];
        bool is_runtime = i + 1 == record->length && member->qualifiers->storage == STORAGE_BUFFER;
        members[i].name = name_text(l->unit, member->name);
        members[i].location = member->location;
        decorate_precision(&members[i].decorations, member->is_relaxed);
        members[i].type =
            type_to_ir(l->unit, is_runtime ? member->type
                                           : sized_by_use(l, member->type, member->used_length));
    }
    return members;
}

ir_type plain_block_type(lowering *l, const glsl_type *record, bool is_block)
{
    ir_member *members = plain_members(l, record);
    ir_type type = ir_declare_struct(l->module, name_text(l->unit, record->name), is_block);
    ir_define_struct(l->module, type, members, record->length);
    return type;
}

static ir_extent lay_out(lowering *l, ir_member *member, ir_layout_rules rules, bool row_major)
{
    if (l->layouts == NULL)
        l->layouts = ir_layouts_create(l->module);
    return ir_lay_out_member(l->layouts, member, rules, row_major);
}

/* Returns where the member ends. */
static uint32_t place_member(lowering *l, ir_member *member, uint32_t offset, uint32_t size)
{
    if ((uint64_t)offset + size > LIMIT_TYPE_BYTES)
        diag_limit(l->ctx, member->location, "bytes in one block", LIMIT_TYPE_BYTES);
    ir_decorate(&member->decorations, IR_OFFSET, offset);
    return offset + size;
}

static uint32_t explicit_offset(lowering *l, const field *member, ir_extent extent, uint32_t end)
{
    enum {
        SLOT_BYTES = 16
    };
    uint32_t offset = member->qualifiers->layout[LAYOUT_OFFSET];
    /* Vulkan lets a vector sit wherever a component may, if it stays inside one 16-byte slot. */
    bool is_relaxed = !l->unit->is_strict && member->type->kind == TYPE_VECTOR &&
                      offset % (extent.size / member->type->rows) == 0 &&
                      offset % SLOT_BYTES + extent.size <= SLOT_BYTES;
    if (offset % extent.alignment != 0 && is_relaxed)
        ir_require(l->module, FEATURE_RELAXED_LAYOUT, member->location);
    else if (offset % extent.alignment != 0)
        report(l->unit, DIAG_MEMBER_OFFSET, member->location,
               "the offset of %s must be a multiple of %u here", a_type(l->unit, member->type),
               extent.alignment);
    else if (offset < end && l->unit->is_strict)
        report(l->unit, DIAG_MEMBER_OFFSET, member->location,
               "offset %u is before the end of the last member, at %u", offset, end);
    return offset;
}

typedef struct member_span {
    uint32_t start, end, index;
} member_span;

static int compare_spans(const void *first, const void *second)
{
    const member_span *one = first;
    const member_span *other = second;
    return one->start != other->start ? (one->start > other->start) - (one->start < other->start)
                                      : (one->index > other->index) - (one->index < other->index);
}

static void check_overlaps(lowering *l, const glsl_type *record, member_span *spans)
{
    qsort(spans, record->length, sizeof *spans, compare_spans);
    for (uint32_t i = 1; i < record->length; i++) {
        const field *later = &record->fields[spans[i].index];
        if (spans[i].start < spans[i - 1].end)
            report(l->unit, DIAG_MEMBER_OFFSET, later->location, "'%s' overlaps '%s'",
                   name_text(l->unit, later->name),
                   name_text(l->unit, record->fields[spans[i - 1].index].name));
    }
}

static ir_layout_rules rules_of(lowering *l, const qualifiers *given)
{
    bool is_uniform = given->storage == STORAGE_UNIFORM && !has_layout(given, LAYOUT_PUSH_CONSTANT);
    switch ((packing)given->layout[LAYOUT_PACKING]) {
    case PACKING_STD140:
        return IR_STD140;
    case PACKING_SCALAR:
        ir_require(l->module,
                   given->storage == STORAGE_SHARED ? FEATURE_WORKGROUP_SCALAR_LAYOUT
                                                    : FEATURE_SCALAR_LAYOUT,
                   given->location);
        return IR_SCALAR_LAYOUT;
    case PACKING_STD430:
        if (is_uniform)
            ir_require(l->module, FEATURE_STANDARD_UNIFORM_LAYOUT, given->location);
        return IR_STD430;
    default:
        return is_uniform ? IR_STD140 : IR_STD430;
    }
}

uint32_t define_laid_out(lowering *l, ir_type type, const glsl_type *record,
                         const qualifiers *given)
{
    ir_layout_rules rules = rules_of(l, given);
    ir_member *members = plain_members(l, record);
    member_span *spans = ARENA_RAW_ARRAY(l->memory, member_span, record->length);
    bool is_in_order = true;
    uint32_t end = 0;
    for (uint32_t i = 0; i < record->length; i++) {
        const field *member = &record->fields[i];
        const qualifiers *own = member->qualifiers;
        ir_extent extent = lay_out(l, &members[i], rules, layout_or(own, LAYOUT_ROW_MAJOR, false));
        uint32_t offset = has_layout(own, LAYOUT_OFFSET) ? explicit_offset(l, member, extent, end)
                                                         : ir_align_up(end, extent.alignment);
        offset = ir_align_up(offset, layout_or(own, LAYOUT_ALIGN, 1));
        is_in_order &= offset >= end;
        end = place_member(l, &members[i], offset, extent.size);
        spans[i] = (member_span){offset, extent.size != 0 ? end : UINT32_MAX, i};
        if (given->storage == STORAGE_BUFFER)
            decorate_memory(&members[i].decorations, own->flags);
    }
    if (!is_in_order && !l->unit->is_strict)
        check_overlaps(l, record, spans);
    ir_define_struct(l->module, type, members, record->length);
    return end;
}

void define_reference(lowering *l, reference_block *reference)
{
    enum {
        DEFAULT_ALIGNMENT = 16
    };
    if (reference->is_laid_out)
        return;
    reference->is_laid_out = true;
    if (reference->qualifiers == NULL) {
        report(l->unit, DIAG_UNDECLARED, reference->location,
               "the members of '%s' are never declared", type_name(l->unit, reference->type));
        return;
    }
    ir_type block = ir_info(l->module, reference->type->ir)->element;
    uint32_t alignment =
        layout_or(reference->qualifiers, LAYOUT_REFERENCE_ALIGN, DEFAULT_ALIGNMENT);
    reference->type->stride =
        ir_align_up(define_laid_out(l, block, reference->type, reference->qualifiers), alignment);
    ir_struct_of(l->module, block)->alignment = alignment;
}

static bool is_loose(lowering *l, const symbol *variable)
{
    return variable->storage == STORAGE_UNIFORM && type_to_ir(l->unit, variable->type) != IR_NONE;
}

void add_default_block(lowering *l)
{
    uint32_t count = 0;
    FOR_EACH(global, &l->shader->globals)
        count += is_loose(l, *global);
    if (count == 0)
        return;
    if (count > LIMIT_STRUCT_MEMBERS)
        diag_limit(l->ctx, 0, "uniforms outside blocks", LIMIT_STRUCT_MEMBERS);
    ir_member *members = ARENA_ARRAY(l->module->memory, ir_member, count);
    ir_member *member = members;
    uint32_t end = 0;
    FOR_EACH(global, &l->shader->globals) {
        symbol *uniform = *global;
        if (!is_loose(l, uniform))
            continue;
        member->name = name_text(l->unit, uniform->name);
        member->location = uniform->location;
        decorate_precision(&member->decorations, uniform->flags & IS_RELAXED);
        member->implicit_size = is_unsized_array(uniform->type);
        member->type = type_to_ir(
            l->unit, sized_by_use(l, uniform->type, uniform->used_length % RUNTIME_LENGTH));
        member->initializer =
            uniform->initializer != NULL ? uniform->initializer->constant : IR_NONE;
        member->uniform_location =
            (int32_t)(layout_or(uniform->qualifiers, LAYOUT_LOCATION, UINT32_MAX) + 1);
        ir_extent extent = lay_out(l, member, IR_STD140, false);
        end = place_member(l, member, ir_align_up(end, extent.alignment), extent.size);
        uniform->member = (uint32_t)(member++ - members);
    }
    ir_type type = ir_declare_struct(l->module, "gl_DefaultUniformBlock", true);
    ir_define_struct(l->module, type, members, count);
    l->default_block =
        ir_add_variable(l->module, IR_STORAGE_UNIFORM, type, "", members[0].location);
    l->default_block->flags = IR_VARIABLE_KEEP | IR_VARIABLE_DEFAULT_BLOCK;
}
