/* The variables of uniforms, buffers and other globals: block layout, and opaque flattening. */
#include "ir/resources.h"
#include "glsl/lower/lower.h"

#include <stdlib.h>

const glsl_type *sized_by_use(translator *t, const glsl_type *type, uint32_t used_length)
{
    if (!is_unsized_array(type))
        return type;
    return array_type(t, type->element, used_length != 0 ? used_length : 1, IR_NONE);
}

ir_type wrap_in_arrays(translator *t, const glsl_type *type, ir_type element)
{
    if (type->kind != TYPE_ARRAY)
        return element;
    element = wrap_in_arrays(t, type->element, element);
    return type->specialized_length != IR_NONE
               ? ir_array_sized_by(t->module, element, type->specialized_length, 0)
               : ir_array(t->module, element, type->length, 0);
}

ir_variable *add_variable(translator *t, symbol *variable, ir_storage storage, ir_type type)
{
    ir_variable *made =
        ir_add_variable(t->module, storage, type, name_text(t, variable->name), variable->location);
    variable->value = made->value;
    variable->needs_memory = true;
    return made;
}

static void decorate_memory(const translator *t, ir_decorations *decorations, uint32_t flags)
{
    if (flags & IS_READONLY)
        ir_mark(decorations, IR_NON_WRITABLE);
    if (flags & IS_WRITEONLY)
        ir_mark(decorations, IR_NON_READABLE);
    if (flags & IS_RESTRICT)
        ir_mark(decorations, IR_RESTRICT);
    if ((flags & (IS_COHERENT | IS_VOLATILE)) && !t->module->vulkan_memory_model)
        ir_mark(decorations, IR_COHERENT);
    if ((flags & IS_VOLATILE) && !t->module->vulkan_memory_model)
        ir_mark(decorations, IR_VOLATILE);
}

/* ---- Blocks --------------------------------------------------------------------------------- */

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

static uint32_t round_up(uint32_t number, uint32_t alignment)
{
    return (number + alignment - 1) & ~(alignment - 1);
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

/* Returns the block's size. */
static uint32_t define_laid_out(translator *t, ir_type type, const glsl_type *record,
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
                                                         : round_up(end, extent.alignment);
        offset = round_up(offset, layout_or(own, LAYOUT_ALIGN, 1));
        is_in_order &= offset >= end;
        end = place_member(t, &members[i], offset, extent.size);
        spans[i] = (member_span){offset, extent.size != 0 ? end : UINT32_MAX, i};
        if (given->storage == STORAGE_BUFFER)
            decorate_memory(t, &members[i].decorations, own->flags);
    }
    if (!is_in_order && !t->is_strict)
        check_overlaps(t, record, spans);
    ir_define_struct(t->module, type, members, record->length);
    return end;
}

static void define_reference(translator *t, const reference_block *reference)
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
    reference->type->stride =
        round_up(define_laid_out(t, block, reference->type, reference->qualifiers),
                 layout_or(reference->qualifiers, LAYOUT_REFERENCE_ALIGN, DEFAULT_ALIGNMENT));
}

/* ---- Opaque flattening ---------------------------------------------------------------------- */

typedef struct flattening {
    symbol *variable;
    opaque_leaf *next;
    const glsl_type *arrays[LIMIT_TYPE_DEPTH]; /* on the way to here, outermost first */
    uint32_t depth;
} flattening;

/* One array for all those on the path, since Vulkan has no arrays of arrays of descriptors. */
static ir_type flat_array(translator *t, const flattening *state, ir_type element)
{
    if (state->depth == 0)
        return element;
    const glsl_type *outer = state->arrays[0];
    ir_value length = ir_u32(t->module, 1);
    for (uint32_t i = 0; i < state->depth; i++) {
        ir_value specialized = state->arrays[i]->specialized_length;
        ir_value factor =
            specialized != IR_NONE ? specialized : ir_u32(t->module, state->arrays[i]->length);
        length = i == 0 ? factor
                        : ir_binary(&t->builder, IR_IMUL, length,
                                    ir_convert(&t->builder, ir_type_of(t->module, length), factor));
    }
    return outer->length == 0 ? ir_array(t->module, element, 0, 0)
                              : ir_array_sized_by(t->module, element, length, 0);
}

static ir_variable *add_leaf(translator *t, flattening *state, ir_storage storage, ir_type element,
                             const char *name)
{
    const symbol *variable = state->variable;
    ir_variable *made = ir_add_variable(t->module, storage, flat_array(t, state, element), name,
                                        variable->location);
    *state->next++ = (opaque_leaf){made->value, state->depth != 0, 0};
    if (!ir_is_descriptor_storage(storage))
        return made;

    const qualifiers *given = variable->qualifiers;
    if (has_layout(given, LAYOUT_HEAP)) {
        made->flags = IR_VARIABLE_HEAP;
        return made;
    }
    uint32_t *lengths = ARENA_RAW_ARRAY(t->module->memory, uint32_t, state->depth);
    for (uint32_t i = 0; i < state->depth; i++)
        lengths[i] = state->arrays[i]->length;
    made->lengths = lengths;
    made->length_count = state->depth;
    made->flags =
        IR_VARIABLE_KEEP | (is_unsized_array(variable->type) ? IR_VARIABLE_IMPLICIT_SIZE : 0);
    if (has_layout(given, LAYOUT_SET) || has_layout(given, LAYOUT_BINDING))
        ir_decorate(&made->decorations, IR_SET, layout_or(given, LAYOUT_SET, 0));
    if (has_layout(given, LAYOUT_BINDING))
        ir_decorate(&made->decorations, IR_BINDING,
                    given->layout[LAYOUT_BINDING] + (uint32_t)(state->next - 1 - variable->leaves));
    return made;
}

static ir_type opaque_type(translator *t, const glsl_type *type, ir_format format)
{
    static const uint8_t dimensions[] = {IR_DIM_1D, IR_DIM_2D,     IR_DIM_3D,     IR_DIM_CUBE,
                                         IR_DIM_2D, IR_DIM_BUFFER, IR_DIM_SUBPASS};
    if (type->kind != TYPE_IMAGE)
        return type->ir;
    ir_image_info info = {.dimension = dimensions[type->dimension],
                          .format = (uint8_t)format,
                          .arrayed = type->arrayed,
                          .multisampled = type->multisampled,
                          .shadow = type->shadow,
                          .storage = type->use == USE_IMAGE};
    ir_type image = ir_image(t->module, type->scalar, info);
    return type->use == USE_SAMPLER ? ir_sampled_image(t->module, image) : image;
}

static void add_descriptor(translator *t, flattening *state, const glsl_type *type,
                           const char *name)
{
    const qualifiers *given = state->variable->qualifiers;
    if (++t->leaf_count > LIMIT_FLATTENED_RESOURCES && state->variable->type->leaves > 1)
        diag_limit(t->ctx, state->variable->location, "samplers and images in structs",
                   LIMIT_FLATTENED_RESOURCES);
    ir_variable *made =
        add_leaf(t, state, IR_STORAGE_OPAQUE,
                 opaque_type(t, type, layout_or(given, LAYOUT_FORMAT, IR_FORMAT_UNKNOWN)), name);
    if (type->holds & HOLDS_IMAGE)
        decorate_memory(t, &made->decorations, given->flags);
    if (has_layout(given, LAYOUT_ATTACHMENT))
        ir_decorate(&made->decorations, IR_INPUT_ATTACHMENT, given->layout[LAYOUT_ATTACHMENT]);
}

static void add_block(translator *t, flattening *state, const glsl_type *record, const char *name)
{
    const qualifiers *given = state->variable->qualifiers;
    ir_storage storage = has_layout(given, LAYOUT_PUSH_CONSTANT)   ? IR_STORAGE_PUSH_CONSTANT
                         : has_layout(given, LAYOUT_SHADER_RECORD) ? IR_STORAGE_SHADER_RECORD
                         : given->storage == STORAGE_UNIFORM       ? IR_STORAGE_UNIFORM
                         : given->storage == STORAGE_BUFFER        ? IR_STORAGE_BUFFER
                                                                   : IR_STORAGE_WORKGROUP;
    ir_type type = ir_declare_struct(t->module, name_text(t, record->name), true);
    define_laid_out(t, type, record, given);
    ir_variable *made = add_leaf(t, state, storage, type, name);
    if (storage == IR_STORAGE_WORKGROUP) {
        ir_require(t->module, FEATURE_WORKGROUP_LAYOUT, given->location);
        ir_mark(&made->decorations, IR_ALIASED);
    } else {
        made->flags |= IR_VARIABLE_KEEP;
    }
}

static void flatten(translator *t, flattening *state, const glsl_type *type, const char *name)
{
    if (type->kind == TYPE_ARRAY) {
        state->arrays[state->depth++] = type;
        flatten(t, state, type->element, name);
        state->depth--;
    } else if (type->kind == TYPE_STRUCT) {
        for (const field *member = type->fields; member != type->fields + type->length; member++)
            if (member->type->leaves != 0)
                flatten(t, state, member->type,
                        arena_printf(t->module->memory, "%s.%s", name, name_text(t, member->name)));
    } else if (type->kind == TYPE_BLOCK) {
        add_block(t, state, type, name);
    } else if (type->kind == TYPE_RAY_QUERY) {
        add_leaf(t, state, IR_STORAGE_PRIVATE, type->ir, name);
    } else {
        add_descriptor(t, state, type, name);
    }
}

static void check_heap(translator *t, symbol *variable)
{
    const qualifiers *given = variable->qualifiers;
    const glsl_type *element =
        is_unsized_array(variable->type) ? variable->type->element : &error_type;
    bool is_supported = element->kind == TYPE_SAMPLER ||
                        (element->kind == TYPE_BLOCK && given->storage != STORAGE_SHARED) ||
                        (element->kind == TYPE_IMAGE && element->use != USE_SAMPLER &&
                         element->dimension != DIMENSION_SUBPASS);
    if (!is_supported || has_layout(given, LAYOUT_BINDING) || has_layout(given, LAYOUT_SET))
        report(t, DIAG_UNSUPPORTED, variable->location,
               "layout(descriptor_heap) needs an unsized array of textures, samplers, images or "
               "blocks, with no binding");
    variable->used_length = RUNTIME_LENGTH;
}

void flatten_variable(translator *t, symbol *variable)
{
    const glsl_type *type = variable->type;
    flattening state;
    state.variable = variable;
    state.depth = 0;
    variable->leaves = state.next = ARENA_RAW_ARRAY(t->memory, opaque_leaf, type->leaves + 1U);
    if (is_in_heap(variable))
        check_heap(t, variable);
    if (variable->used_length != RUNTIME_LENGTH)
        type = sized_by_use(t, type, variable->used_length);
    flatten(t, &state, type, name_text(t, variable->name));
}

/* ---- OpenGL's counters and loose uniforms --------------------------------------------------- */

/* The counters of one binding are the elements of one storage buffer. */
static ir_value counter_buffer(translator *t, uint32_t binding, source_location location)
{
    ir_value known = map_get(&t->counter_buffers, binding);
    if (known != IR_NONE)
        return known;
    ir_member *member = ARENA_NEW(t->module->memory, ir_member);
    member->name = "counters";
    member->type = ir_array(t->module, IR_U32, 0, sizeof(uint32_t));
    ir_decorate(&member->decorations, IR_OFFSET, 0);
    ir_type type = ir_declare_struct(
        t->module, arena_printf(t->module->memory, "gl_AtomicCounterBlock_%u", binding), true);
    ir_define_struct(t->module, type, member, 1);
    ir_variable *made = ir_add_variable(t->module, IR_STORAGE_BUFFER, type, "", location);
    made->flags = IR_VARIABLE_KEEP | IR_VARIABLE_COUNTERS;
    made->declared_binding = binding + 1;
    return *map_slot(t->memory, &t->counter_buffers, binding) = made->value;
}

static void add_counter(translator *t, symbol *variable)
{
    opaque_leaf *leaf = ARENA_NEW(t->memory, opaque_leaf);
    leaf->pointer =
        counter_buffer(t, layout_or(variable->qualifiers, LAYOUT_BINDING, 0), variable->location);
    leaf->first = variable->qualifiers->layout[LAYOUT_OFFSET] / (uint32_t)sizeof(uint32_t);
    variable->leaves = leaf;
}

static bool is_loose(translator *t, const symbol *variable)
{
    return variable->storage == STORAGE_UNIFORM && type_to_ir(t, variable->type) != IR_NONE;
}

static void add_default_block(translator *t, uint32_t count)
{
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
        end = place_member(t, member, round_up(end, extent.alignment), extent.size);
        uniform->member = (uint32_t)(member++ - members);
    }
    ir_type type = ir_declare_struct(t->module, "gl_DefaultUniformBlock", true);
    ir_define_struct(t->module, type, members, count);
    t->default_block =
        ir_add_variable(t->module, IR_STORAGE_UNIFORM, type, "", members[0].location);
    t->default_block->flags = IR_VARIABLE_KEEP | IR_VARIABLE_DEFAULT_BLOCK;
}

/* ---- Other globals -------------------------------------------------------------------------- */

static void add_plain_global(translator *t, symbol *variable)
{
    static const uint16_t storages[] = {
        [STORAGE_PRIVATE] = IR_STORAGE_PRIVATE,
        [STORAGE_SHARED] = IR_STORAGE_WORKGROUP,
        [STORAGE_TASK_PAYLOAD] = IR_STORAGE_TASK_PAYLOAD,
        [STORAGE_PAYLOAD] = IR_STORAGE_PAYLOAD,
        [STORAGE_PAYLOAD_IN] = IR_STORAGE_INCOMING_PAYLOAD,
        [STORAGE_CALLABLE] = IR_STORAGE_CALLABLE,
        [STORAGE_CALLABLE_IN] = IR_STORAGE_INCOMING_CALLABLE,
        [STORAGE_OBJECT_ATTRIBUTE] = IR_STORAGE_HIT_OBJECT_ATTRIBUTE,
        [STORAGE_HIT_ATTRIBUTE] = IR_STORAGE_HIT_ATTRIBUTE,
    };
    const expression *initializer = variable->initializer;
    ir_value constant = initializer != NULL && initializer->kind == EXPRESSION_CONSTANT
                            ? initializer->constant
                            : IR_NONE;
    if (variable->storage == STORAGE_PRIVATE &&
        (!variable->is_used || (constant != IR_NONE && !variable->needs_memory))) {
        variable->value = constant;
        return;
    }
    const glsl_type *type = sized_by_use(t, variable->type, variable->used_length);
    ir_type held = type->holds & HOLDS_BLOCK
                       ? wrap_in_arrays(t, type, plain_block_type(t, without_arrays(type), false))
                       : type_to_ir(t, type);
    ir_variable *made = add_variable(t, variable, storages[variable->storage], held);
    made->initializer = constant;
    if (variable->storage == STORAGE_SHARED && constant != IR_NONE)
        ir_require(t->module, FEATURE_ZERO_WORKGROUP_MEMORY, variable->location);
    if (variable->storage == STORAGE_TASK_PAYLOAD)
        t->task_payload = variable;
}

static void check_shared_memory(translator *t, const symbol *variable, const symbol **first)
{
    bool is_block = variable->type->holds & HOLDS_BLOCK;
    if (*first == NULL)
        *first = variable;
    else if (is_block != (((*first)->type->holds & HOLDS_BLOCK) != 0))
        report(t, DIAG_QUALIFIER, variable->location,
               "either all shared variables are in blocks, or none is");
}

void lower_globals(translator *t)
{
    const symbol *first_shared = NULL;
    uint32_t loose_count = 0;
    FOR_EACH(reference, &t->references)
        define_reference(t, reference);
    lower_varyings(t);
    FOR_EACH(global, &t->globals) {
        symbol *variable = *global;
        uint32_t holds = variable->type->holds;
        loose_count += is_loose(t, variable);
        if (variable->storage == STORAGE_SHARED)
            check_shared_memory(t, variable, &first_shared);
        if (holds & HOLDS_COUNTER)
            add_counter(t, variable);
        else if (has_leaves(variable))
            flatten_variable(t, variable);
        else if (variable->storage == STORAGE_PRIVATE || variable->storage >= STORAGE_SHARED)
            add_plain_global(t, variable);
    }
    if (loose_count != 0)
        add_default_block(t, loose_count);
}
