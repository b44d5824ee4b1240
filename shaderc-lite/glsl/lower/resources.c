/* Opaque flattening: the descriptors of samplers, images, blocks and counters. */
#include "ir/resources.h"
#include "glsl/lower/state.h"

typedef struct flattening {
    symbol *variable;
    opaque_leaf *next;
    const glsl_type *arrays[LIMIT_TYPE_DEPTH]; /* on the way to here, outermost first */
    uint32_t depth;
} flattening;

/* One array for all those on the path, since Vulkan has no arrays of arrays of descriptors. */
static ir_type flat_array(lowering *l, const flattening *state, ir_type element)
{
    if (state->depth == 0)
        return element;
    const glsl_type *outer = state->arrays[0];
    ir_value length = ir_u32(l->module, 1);
    for (uint32_t i = 0; i < state->depth; i++) {
        ir_value specialized = state->arrays[i]->specialized_length;
        ir_value factor =
            specialized != IR_NONE ? specialized : ir_u32(l->module, state->arrays[i]->length);
        length = i == 0 ? factor
                        : ir_binary(&l->builder, IR_IMUL, length,
                                    ir_convert(&l->builder, ir_type_of(l->module, length), factor));
    }
    return outer->length == 0 ? ir_array(l->module, element, 0, 0)
                              : ir_array_sized_by(l->module, element, length, 0);
}

/* A combined descriptor may serve as its texture and as its sampler. */
static scl_resource_kind descriptor_class(const ir_module *module, const ir_variable *variable)
{
    scl_resource_kind kind = ir_resource_kind(module, variable->storage, variable->type);
    return kind == SCL_RESOURCE_SAMPLER || kind == SCL_RESOURCE_SAMPLED_IMAGE
               ? SCL_RESOURCE_COMBINED_IMAGE_SAMPLER
               : kind;
}

/* Bindless arrays of several kinds share a binding on purpose, through mutable descriptors. */
static void check_shared_binding(lowering *l, const symbol *variable, const ir_variable *made)
{
    if (!variable->is_used || l->unit->is_strict || is_unsized_array(variable->type))
        return;
    uint32_t binding = made->decorations.values[IR_BINDING];
    uint32_t *first = map_slot(l->memory, &l->first_at_binding,
                               (uint64_t)made->decorations.values[IR_SET] << 32 | binding);
    if (*first == IR_NONE)
        *first = made->value;
    const ir_variable *other = ir_variable_of(l->module, *first);
    if (descriptor_class(l->module, other) == descriptor_class(l->module, made))
        return;
    diag_warning(l->ctx, DIAG_SHARED_BINDING, made->location,
                 "binding %u already has a resource of another kind, and one descriptor cannot be "
                 "both; give this one another, or pass --dialect=opengl",
                 binding);
    diag_note(l->ctx, other->location, "the other is here");
}

static ir_variable *add_leaf(lowering *l, flattening *state, ir_storage storage, ir_type element,
                             const char *name)
{
    const symbol *variable = state->variable;
    ir_variable *made = ir_add_variable(l->module, storage, flat_array(l, state, element), name,
                                        variable->location);
    *state->next++ = (opaque_leaf){made->value, state->depth != 0, 0};
    if (!ir_is_descriptor_storage(storage))
        return made;

    const qualifiers *given = variable->qualifiers;
    if (has_layout(given, LAYOUT_HEAP)) {
        made->flags = IR_VARIABLE_HEAP;
        return made;
    }
    uint32_t *lengths = ARENA_RAW_ARRAY(l->module->memory, uint32_t, state->depth);
    for (uint32_t i = 0; i < state->depth; i++)
        lengths[i] = state->arrays[i]->length;
    made->lengths = lengths;
    made->length_count = state->depth;
    made->flags =
        IR_VARIABLE_KEEP | (is_unsized_array(variable->type) ? IR_VARIABLE_IMPLICIT_SIZE : 0);
    if (has_layout(given, LAYOUT_SET) || has_layout(given, LAYOUT_BINDING))
        ir_decorate(&made->decorations, IR_SET, layout_or(given, LAYOUT_SET, 0));
    if (has_layout(given, LAYOUT_BINDING)) {
        ir_decorate(&made->decorations, IR_BINDING,
                    given->layout[LAYOUT_BINDING] + (uint32_t)(state->next - 1 - variable->leaves));
        check_shared_binding(l, variable, made);
    }
    return made;
}

static ir_type opaque_type(lowering *l, const glsl_type *type, ir_format format)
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
    ir_type image = ir_image(l->module, type->scalar, info);
    return type->use == USE_SAMPLER ||
                   (type->use == USE_TEXTURE && l->ctx->options.combines_samplers)
               ? ir_sampled_image(l->module, image)
               : image;
}

static void add_descriptor(lowering *l, flattening *state, const glsl_type *type, const char *name)
{
    const qualifiers *given = state->variable->qualifiers;
    if (++l->leaf_count > LIMIT_FLATTENED_RESOURCES && state->variable->type->leaves > 1)
        diag_limit(l->ctx, state->variable->location, "samplers and images in structs",
                   LIMIT_FLATTENED_RESOURCES);
    ir_variable *made =
        add_leaf(l, state, IR_STORAGE_OPAQUE,
                 opaque_type(l, type, layout_or(given, LAYOUT_FORMAT, IR_FORMAT_UNKNOWN)), name);
    decorate_precision(&made->decorations, given->flags & IS_RELAXED);
    if (type->kind == TYPE_SAMPLER && l->ctx->options.combines_samplers)
        made->flags &= ~(uint32_t)IR_VARIABLE_KEEP;
    if (type->holds & HOLDS_IMAGE)
        decorate_memory(&made->decorations, given->flags);
    if (has_layout(given, LAYOUT_ATTACHMENT))
        ir_decorate(&made->decorations, IR_INPUT_ATTACHMENT, given->layout[LAYOUT_ATTACHMENT]);
}

static void add_block(lowering *l, flattening *state, const glsl_type *record, const char *name)
{
    const qualifiers *given = state->variable->qualifiers;
    ir_storage storage = has_layout(given, LAYOUT_PUSH_CONSTANT)   ? IR_STORAGE_PUSH_CONSTANT
                         : has_layout(given, LAYOUT_SHADER_RECORD) ? IR_STORAGE_SHADER_RECORD
                         : given->storage == STORAGE_UNIFORM       ? IR_STORAGE_UNIFORM
                         : given->storage == STORAGE_BUFFER        ? IR_STORAGE_BUFFER
                                                                   : IR_STORAGE_WORKGROUP;
    ir_type type = ir_declare_struct(l->module, name_text(l->unit, record->name), true);
    define_laid_out(l, type, record, given);
    ir_variable *made = add_leaf(l, state, storage, type, name);
    /* The members say this too, but SPIRV-Reflect gives a binding the flags of its variable. */
    if (storage == IR_STORAGE_BUFFER)
        decorate_memory(&made->decorations, given->flags & (IS_READONLY | IS_WRITEONLY));
    if (storage == IR_STORAGE_WORKGROUP) {
        ir_require(l->module, FEATURE_WORKGROUP_LAYOUT, given->location);
        ir_mark(&made->decorations, IR_ALIASED);
    } else {
        made->flags |= IR_VARIABLE_KEEP;
    }
}

static void flatten(lowering *l, flattening *state, const glsl_type *type, const char *name)
{
    if (type->kind == TYPE_ARRAY) {
        state->arrays[state->depth++] = type;
        flatten(l, state, type->element, name);
        state->depth--;
    } else if (type->kind == TYPE_STRUCT) {
        for (const field *member = type->fields; member != type->fields + type->length; member++)
            if (member->type->leaves != 0)
                flatten(l, state, member->type,
                        arena_printf(l->module->memory, "%s.%s", name,
                                     name_text(l->unit, member->name)));
    } else if (type->kind == TYPE_BLOCK) {
        add_block(l, state, type, name);
    } else if (type->kind == TYPE_RAY_QUERY) {
        add_leaf(l, state, IR_STORAGE_PRIVATE, type->ir, name);
    } else {
        add_descriptor(l, state, type, name);
    }
}

static void check_heap(lowering *l, symbol *variable)
{
    const qualifiers *given = variable->qualifiers;
    const glsl_type *element =
        is_unsized_array(variable->type) ? variable->type->element : &error_type;
    bool is_supported = element->kind == TYPE_SAMPLER ||
                        (element->kind == TYPE_BLOCK && given->storage != STORAGE_SHARED) ||
                        (element->kind == TYPE_IMAGE && element->use != USE_SAMPLER &&
                         element->dimension != DIMENSION_SUBPASS);
    if (!is_supported || has_layout(given, LAYOUT_BINDING) || has_layout(given, LAYOUT_SET))
        report(l->unit, DIAG_UNSUPPORTED, variable->location,
               "layout(descriptor_heap) needs an unsized array of textures, samplers, images or "
               "blocks, with no binding");
    variable->used_length = RUNTIME_LENGTH;
}

void flatten_variable(lowering *l, symbol *variable)
{
    const glsl_type *type = variable->type;
    flattening state;
    state.variable = variable;
    state.depth = 0;
    variable->leaves = state.next = ARENA_RAW_ARRAY(l->memory, opaque_leaf, type->leaves + 1U);
    if (is_in_heap(variable))
        check_heap(l, variable);
    if (variable->used_length != RUNTIME_LENGTH)
        type = sized_by_use(l, type, variable->used_length);
    flatten(l, &state, type, name_text(l->unit, variable->name));
}

/* The counters of one binding are the elements of one storage buffer. */
static ir_value counter_buffer(lowering *l, uint32_t binding, source_location location)
{
    ir_value known = map_get(&l->counter_buffers, binding);
    if (known != IR_NONE)
        return known;
    ir_member *member = ARENA_NEW(l->module->memory, ir_member);
    member->name = "counters";
    member->type = ir_array(l->module, IR_U32, 0, sizeof(uint32_t));
    ir_decorate(&member->decorations, IR_OFFSET, 0);
    ir_type type = ir_declare_struct(
        l->module, arena_printf(l->module->memory, "gl_AtomicCounterBlock_%u", binding), true);
    ir_define_struct(l->module, type, member, 1);
    ir_variable *made = ir_add_variable(l->module, IR_STORAGE_BUFFER, type, "", location);
    made->flags = IR_VARIABLE_KEEP | IR_VARIABLE_COUNTERS;
    made->declared_binding = binding + 1;
    return *map_slot(l->memory, &l->counter_buffers, binding) = made->value;
}

void add_counter(lowering *l, symbol *variable)
{
    opaque_leaf *leaf = ARENA_NEW(l->memory, opaque_leaf);
    leaf->pointer =
        counter_buffer(l, layout_or(variable->qualifiers, LAYOUT_BINDING, 0), variable->location);
    leaf->first = variable->qualifiers->layout[LAYOUT_OFFSET] / (uint32_t)sizeof(uint32_t);
    variable->leaves = leaf;
}
