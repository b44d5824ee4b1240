/* Laying out uniform blocks, buffers, and the block of OpenGL's loose uniforms. */
#include "glsl/lower/lower.h"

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

static ir_member *plain_members(translator *t, const glsl_type *record)
{
    ir_member *members = ARENA_ARRAY(t->module->memory, ir_member, record->length);
    for (uint32_t i = 0; i < record->length; i++) {
        const field *member = &record->fields[i];
        bool is_runtime = i + 1 == record->length && member->qualifiers->storage == STORAGE_BUFFER;
        members[i].name = name_text(t, member->name);
        members[i].location = member->location;
        members[i].type = type_to_ir(
            t, is_runtime ? member->type : sized_by_use(t, member->type, member->used_length));
    }
    return members;
}

ir_type plain_block_type(translator *t, const glsl_type *record, bool is_block)
{
    ir_member *members = plain_members(t, record);
    ir_type type = ir_declare_struct(t->module, name_text(t, record->name), is_block);
    ir_define_struct(t->module, type, members, record->length);
    return type;
}

static ir_extent lay_out(translator *t, ir_member *member, ir_layout_rules rules, bool row_major)
{
    if (t->layouts == NULL)
        t->layouts = ir_layouts_create(t->module);
    return ir_lay_out_member(t->layouts, member, rules, row_major);
}

/* Returns where the member ends. */
static uint32_t place_member(translator *t, ir_member *member, uint32_t offset, uint32_t size)
{
    if ((uint64_t)offset + size > LIMIT_TYPE_BYTES)
        diag_limit(t->ctx, member->location, "bytes in one block", LIMIT_TYPE_BYTES);
    ir_decorate(&member->decorations, IR_OFFSET, offset);
    return offset + size;
}

static uint32_t explicit_offset(translator *t, const field *member, ir_extent extent, uint32_t end)
{
    enum {
        SLOT_BYTES = 16
    };
    uint32_t offset = member->qualifiers->layout[LAYOUT_OFFSET];
    /* Vulkan lets a vector sit wherever a component may, if it stays inside one 16-byte slot. */
    bool is_relaxed = !t->is_strict && member->type->kind == TYPE_VECTOR &&
                      offset % (extent.size / member->type->rows) == 0 &&
                      offset % SLOT_BYTES + extent.size <= SLOT_BYTES;
    if (offset % extent.alignment != 0 && is_relaxed)
        ir_require(t->module, FEATURE_RELAXED_LAYOUT, member->location);
    else if (offset % extent.alignment != 0)
        report(t, DIAG_MEMBER_OFFSET, member->location,
               "the offset of %s must be a multiple of %u here", a_type(t, member->type),
               extent.alignment);
    else if (offset < end && t->is_strict)
        report(t, DIAG_MEMBER_OFFSET, member->location,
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

static void check_overlaps(translator *t, const glsl_type *record, member_span *spans)
{
    qsort(spans, record->length, sizeof *spans, compare_spans);
    for (uint32_t i = 1; i < record->length; i++) {
        const field *later = &record->fields[spans[i].index];
        if (spans[i].start < spans[i - 1].end)
            report(t, DIAG_MEMBER_OFFSET, later->location, "'%s' overlaps '%s'",
                   name_text(t, later->name),
                   name_text(t, record->fields[spans[i - 1].index].name));
    }
}

static ir_layout_rules rules_of(translator *t, const qualifiers *given)
{
    bool is_uniform = given->storage == STORAGE_UNIFORM && !has_layout(given, LAYOUT_PUSH_CONSTANT);
    switch ((packing)given->layout[LAYOUT_PACKING]) {
    case PACKING_STD140:
        return IR_STD140;
    case PACKING_SCALAR:
        ir_require(t->module, FEATURE_SCALAR_LAYOUT, given->location);
        return IR_SCALAR_LAYOUT;
    case PACKING_STD430:
        if (is_uniform)
            ir_require(t->module, FEATURE_STANDARD_UNIFORM_LAYOUT, given->location);
        return IR_STD430;
    default:
        return is_uniform ? IR_STD140 : IR_STD430;
    }
}

uint32_t define_laid_out(translator *t, ir_type type, const glsl_type *record,
                         const qualifiers *given)
{
    ir_layout_rules rules = rules_of(t, given);
    ir_member *members = plain_members(t, record);
    member_span *spans = ARENA_RAW_ARRAY(t->memory, member_span, record->length);
    bool is_in_order = true;
    uint32_t end = 0;
    for (uint32_t i = 0; i < record->length; i++) {
        const field *member = &record->fields[i];
        const qualifiers *own = member->qualifiers;
        ir_extent extent = lay_out(t, &members[i], rules, layout_or(own, LAYOUT_ROW_MAJOR, false));
        uint32_t offset = has_layout(own, LAYOUT_OFFSET) ? explicit_offset(t, member, extent, end)
                                                         : ir_align_up(end, extent.alignment);
        offset = ir_align_up(offset, layout_or(own, LAYOUT_ALIGN, 1));
        is_in_order &= offset >= end;
        end = place_member(t, &members[i], offset, extent.size);
        spans[i] = (member_span){offset, extent.size != 0 ? end : UINT32_MAX, i};
        if (given->storage == STORAGE_BUFFER)
            decorate_memory(&members[i].decorations, own->flags);
    }
    if (!is_in_order && !t->is_strict)
        check_overlaps(t, record, spans);
    ir_define_struct(t->module, type, members, record->length);
    return end;
}

void define_reference(translator *t, const reference_block *reference)
{
    enum {
        DEFAULT_ALIGNMENT = 16
    };
    if (reference->qualifiers == NULL) {
        report(t, DIAG_UNDECLARED, reference->location, "the members of '%s' are never declared",
               type_name(t, reference->type));
        return;
    }
    ir_type block = ir_info(t->module, reference->type->ir)->element;
    uint32_t alignment =
        layout_or(reference->qualifiers, LAYOUT_REFERENCE_ALIGN, DEFAULT_ALIGNMENT);
    reference->type->stride =
        ir_align_up(define_laid_out(t, block, reference->type, reference->qualifiers), alignment);
    ir_struct_of(t->module, block)->alignment = alignment;
}

static bool is_loose(translator *t, const symbol *variable)
{
    return variable->storage == STORAGE_UNIFORM && type_to_ir(t, variable->type) != IR_NONE;
}

void add_default_block(translator *t)
{
    uint32_t count = 0;
    FOR_EACH(global, &t->globals)
        count += is_loose(t, *global);
    if (count == 0)
        return;
    if (count > LIMIT_STRUCT_MEMBERS)
        diag_limit(t->ctx, 0, "uniforms outside blocks", LIMIT_STRUCT_MEMBERS);
    ir_member *members = ARENA_ARRAY(t->module->memory, ir_member, count);
    ir_member *member = members;
    uint32_t end = 0;
    FOR_EACH(global, &t->globals) {
        symbol *uniform = *global;
        if (!is_loose(t, uniform))
            continue;
        member->name = name_text(t, uniform->name);
        member->location = uniform->location;
        member->implicit_size = is_unsized_array(uniform->type);
        member->type =
            type_to_ir(t, sized_by_use(t, uniform->type, uniform->used_length % RUNTIME_LENGTH));
        member->initializer =
            uniform->initializer != NULL ? uniform->initializer->constant : IR_NONE;
        member->uniform_location =
            (int32_t)(layout_or(uniform->qualifiers, LAYOUT_LOCATION, UINT32_MAX) + 1);
        ir_extent extent = lay_out(t, member, IR_STD140, false);
        end = place_member(t, member, ir_align_up(end, extent.alignment), extent.size);
        uniform->member = (uint32_t)(member++ - members);
    }
    ir_type type = ir_declare_struct(t->module, "gl_DefaultUniformBlock", true);
    ir_define_struct(t->module, type, members, count);
    t->default_block =
        ir_add_variable(t->module, IR_STORAGE_UNIFORM, type, "", members[0].location);
    t->default_block->flags = IR_VARIABLE_KEEP | IR_VARIABLE_DEFAULT_BLOCK;
}
