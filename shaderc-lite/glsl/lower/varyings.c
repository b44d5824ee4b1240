/* The variables of a stage's inputs and outputs, the built-in ones too, and transform feedback. */
#include "glsl/lower/state.h"

typedef struct feedback {
    VECTOR(ir_variable *) captured;
    uint32_t ends[XFB_BUFFER_COUNT];
    uint32_t widest[XFB_BUFFER_COUNT];
} feedback;

static void decorate_interpolation(const lowering *l, ir_decorations *decorations, uint32_t flags,
                                   storage_class side, const glsl_type *type)
{
    static const struct {
        uint32_t flag;
        ir_decoration decoration;
    } decorations_of[] = {
        {IS_FLAT, IR_FLAT},
        {IS_NOPERSPECTIVE, IR_NO_PERSPECTIVE},
        {IS_CENTROID, IR_CENTROID},
        {IS_SAMPLE, IR_PER_SAMPLE},
        {IS_PATCH, IR_PATCH},
        {IS_INVARIANT, IR_INVARIANT},
        {IS_PER_PRIMITIVE, IR_PER_PRIMITIVE},
        {IS_PER_VERTEX, IR_PER_VERTEX},
    };
    if (side == STORAGE_IN && in_stage(l->unit, IN_FRAGMENT) && is_numeric(type) &&
        ir_is_integer(type->scalar))
        flags |= IS_FLAT;
    if (side == STORAGE_IN)
        flags &= ~(uint32_t)IS_INVARIANT;
    else if (l->unit->source->invariant_all != 0 && !in_stage(l->unit, IN_FRAGMENT))
        flags |= IS_INVARIANT;
    for (size_t i = 0; (flags & VARYING_QUALIFIERS) && i < COUNT_OF(decorations_of); i++)
        if (flags & decorations_of[i].flag)
            ir_mark(decorations, decorations_of[i].decoration);
}

static void copy_layout(ir_decorations *decorations, ir_decoration which, const qualifiers *given,
                        layout_slot slot)
{
    if (has_layout(given, slot))
        ir_decorate(decorations, which, given->layout[slot]);
}

static uint64_t align_capture(uint64_t offset, const glsl_type *type)
{
    uint64_t width = widest_component(type);
    return (offset + width - 1) / width * width;
}

static uint64_t captured_size(const glsl_type *type)
{
    if (type->kind == TYPE_ARRAY)
        return captured_size(type->element) * type->length;
    if (type->kind != TYPE_STRUCT)
        return (uint64_t)type->components * widest_component(type);
    uint64_t size = 0;
    for (uint32_t i = 0; i < type->length; i++)
        size = align_capture(size, type->fields[i].type) + captured_size(type->fields[i].type);
    return align_capture(size, type);
}

/* Returns where the captured value ends. */
static uint32_t capture(lowering *l, feedback *state, uint32_t buffer, uint32_t offset,
                        const glsl_type *type, source_location location)
{
    uint32_t stride = l->shader->xfb_strides[buffer] - 1;
    uint32_t width = widest_component(type);
    if (state->widest[buffer] < width)
        state->widest[buffer] = width;
    uint64_t end = ir_location_count(l->module, type_to_ir(l->unit, type)) > LIMIT_LOCATIONS
                       ? UINT32_MAX
                       : offset + captured_size(type);
    if (end > stride || end > UINT16_MAX) {
        report(l->unit, DIAG_LAYOUT_VALUE, location,
               "this ends past the stride of feedback buffer %u", buffer);
        return offset;
    }
    if (l->shader->xfb_strides[buffer] != 0 && stride % width != 0)
        report(l->unit, DIAG_LAYOUT_VALUE, location,
               "a buffer with %u-bit values needs a stride that is a multiple of %u", width * 8,
               width);
    if (state->ends[buffer] < end)
        state->ends[buffer] = (uint32_t)end;
    return (uint32_t)end;
}

static void note_captured(lowering *l, feedback *state, ir_variable *made, uint32_t buffer)
{
    if (!ir_has(&made->decorations, IR_XFB_BUFFER))
        VECTOR_PUSH(l->memory, &state->captured, made);
    ir_decorate(&made->decorations, IR_XFB_BUFFER, buffer);
    made->flags |= IR_VARIABLE_KEEP;
}

static void finish_feedback(lowering *l, feedback *state)
{
    FOR_EACH(captured, &state->captured) {
        uint32_t buffer = (*captured)->decorations.values[IR_XFB_BUFFER];
        uint32_t end = ir_align_up(state->ends[buffer], state->widest[buffer]);
        ir_decorate(&(*captured)->decorations, IR_XFB_STRIDE,
                    l->shader->xfb_strides[buffer] != 0 ? l->shader->xfb_strides[buffer] - 1 : end);
        ir_set_mode(l->module, IR_MODE_XFB, 0, 0, 0);
    }
}

static void decorate_variable(lowering *l, feedback *state, ir_variable *made,
                              const symbol *variable, const glsl_type *type)
{
    const qualifiers *given = variable->qualifiers;
    bool is_block = type->holds & HOLDS_BLOCK;
    decorate_interpolation(
        l, &made->decorations,
        variable->flags & (is_block ? IS_PATCH | IS_PER_PRIMITIVE | IS_PER_VERTEX : UINT32_MAX),
        is_block ? STORAGE_IN : variable->storage, type);
    if (variable->is_arrayed)
        made->flags |= IR_VARIABLE_ARRAYED;
    if (layout_or(given, LAYOUT_STREAM, 0) != 0)
        copy_layout(&made->decorations, IR_STREAM, given, LAYOUT_STREAM);
    if (has_layout(given, LAYOUT_XFB_OFFSET) && !is_block && in_stage(l->unit, IN_LAST)) {
        uint32_t buffer = layout_or(given, LAYOUT_XFB_BUFFER, 0);
        copy_layout(&made->decorations, IR_OFFSET, given, LAYOUT_XFB_OFFSET);
        capture(l, state, buffer, given->layout[LAYOUT_XFB_OFFSET], type, variable->location);
        note_captured(l, state, made, buffer);
    }
}

/* SPIR-V wants a location on the block or on all of its members, never on both. */
static void decorate_members(lowering *l, feedback *state, ir_variable *made,
                             const symbol *variable)
{
    const glsl_type *record = without_arrays(variable->type);
    const qualifiers *given = variable->qualifiers;
    ir_type block = ir_without_arrays(l->module, made->type);
    uint32_t buffer = layout_or(given, LAYOUT_XFB_BUFFER, 0);
    uint32_t location = layout_or(given, LAYOUT_LOCATION, 0);
    uint32_t offset = layout_or(given, LAYOUT_XFB_OFFSET, 0);
    bool is_located = false;
    for (uint32_t i = 0; i < record->length; i++)
        is_located |= has_layout(record->fields[i].qualifiers, LAYOUT_LOCATION) ||
                      has_layout(record->fields[i].qualifiers, LAYOUT_COMPONENT);
    if (!is_located)
        copy_layout(&made->decorations, IR_LOCATION, given, LAYOUT_LOCATION);
    if (offset % widest_component(record) != 0)
        report(l->unit, DIAG_LAYOUT_VALUE, given->location,
               "this xfb_offset must be a multiple of the size of the widest component");

    for (uint32_t i = 0; i < record->length; i++) {
        const qualifiers *own = record->fields[i].qualifiers;
        const glsl_type *type =
            sized_by_use(l, record->fields[i].type, record->fields[i].used_length);
        ir_member *member = &ir_struct_of(l->module, block)->members[i];
        decorate_interpolation(l, &member->decorations, own->flags & ~(uint32_t)IS_PER_VERTEX,
                               variable->storage, type);
        copy_layout(&member->decorations, IR_COMPONENT, own, LAYOUT_COMPONENT);
        location = layout_or(own, LAYOUT_LOCATION, location);
        if (is_located)
            ir_decorate(&member->decorations, IR_LOCATION, location);
        location += is_located ? ir_location_count(l->module, member->type) : 0;
        if ((has_layout(own, LAYOUT_XFB_OFFSET) || has_layout(given, LAYOUT_XFB_OFFSET)) &&
            in_stage(l->unit, IN_LAST)) {
            offset = layout_or(own, LAYOUT_XFB_OFFSET, (uint32_t)align_capture(offset, type));
            ir_decorate(&member->decorations, IR_OFFSET, offset);
            offset = capture(l, state, buffer, offset, type, member->location);
            note_captured(l, state, made, buffer);
        }
    }
}

static void add_varying(lowering *l, feedback *state, symbol *variable)
{
    const glsl_type *type = sized_by_use(l, variable->type, variable->used_length);
    bool is_block = type->holds & HOLDS_BLOCK;
    ir_variable *made = add_variable(
        l, variable, storage_in_ir(variable->storage),
        is_block ? wrap_in_arrays(l, type, plain_block_type(l, without_arrays(type), true))
                 : type_to_ir(l->unit, type));
    made->flags = IR_VARIABLE_KEEP | (type != variable->type ? IR_VARIABLE_IMPLICIT_SIZE : 0);
    decorate_variable(l, state, made, variable, type);
    if (is_block) {
        decorate_members(l, state, made, variable);
        return;
    }
    copy_layout(&made->decorations, IR_LOCATION, variable->qualifiers, LAYOUT_LOCATION);
    copy_layout(&made->decorations, IR_COMPONENT, variable->qualifiers, LAYOUT_COMPONENT);
    copy_layout(&made->decorations, IR_INDEX, variable->qualifiers, LAYOUT_INDEX);
}

static ir_variable *builtin_variable_of(lowering *l, ir_storage storage, ir_builtin builtin,
                                        ir_type type, const char *name)
{
    uint32_t *known = map_slot(l->memory, &l->builtin_pointers, (uint64_t)storage << 32 | builtin);
    if (*known != IR_NONE)
        return ir_variable_of(l->module, *known);
    ir_variable *made = ir_add_variable(l->module, storage, type, name, l->builder.location);
    *known = made->value;
    ir_decorate(&made->decorations, IR_BUILTIN, builtin);
    if (storage == IR_STORAGE_INPUT && in_stage(l->unit, IN_FRAGMENT) && ir_is_integer(type))
        ir_mark(&made->decorations, IR_FLAT);
    return made;
}

ir_value builtin_input(lowering *l, ir_builtin builtin, ir_type type, const char *name)
{
    return builtin_variable_of(l, IR_STORAGE_INPUT, builtin, type, name)->value;
}

/* Those of the compatibility profile, and gl_FragColor, are no built-ins to SPIR-V. */
static ir_variable *add_legacy_varying(lowering *l, symbol *variable, ir_type type)
{
    const builtin_variable *row = variable->builtin;
    ir_variable *made =
        add_variable(l, variable,
                     row->form == VARIABLE_UNREAD || row->form == VARIABLE_LAST_COLOR
                         ? IR_STORAGE_PRIVATE
                         : storage_in_ir(variable->storage),
                     type);
    glsl_word word = name_word(l->unit, variable->name);
    if (word == WORD_gl_FrontColor || word == WORD_gl_FrontSecondaryColor)
        made->name = word == WORD_gl_FrontColor ? "gl_Color" : "gl_SecondaryColor";
    if (row->form == VARIABLE_COLOR || row->form == VARIABLE_SECONDARY)
        ir_decorate(&made->decorations, IR_LOCATION, 0);
    if (row->form == VARIABLE_SECONDARY)
        ir_decorate(&made->decorations, IR_INDEX, 1);
    made->flags = IR_VARIABLE_OPTIONAL | IR_VARIABLE_IMPLICIT_SIZE;
    return made;
}

static void set_builtin_modes(lowering *l, const symbol *variable)
{
    ir_builtin builtin = variable->builtin->builtin;
    if (builtin == IR_BUILTIN_FRAG_DEPTH) {
        ir_set_mode(l->module, IR_MODE_DEPTH_REPLACING, 0, 0, 0);
        ir_set_mode(l->module,
                    layout_or(variable->qualifiers, LAYOUT_DEPTH, IR_MODE_DEPTH_REPLACING), 0, 0,
                    0);
    } else if (builtin == IR_BUILTIN_FRAG_STENCIL_REF) {
        ir_set_mode(l->module, IR_MODE_STENCIL_REF_REPLACING, 0, 0, 0);
    } else if (builtin == IR_BUILTIN_POSITION && variable->storage == STORAGE_OUT) {
        l->position = variable->value;
    }
}

static void add_builtin(lowering *l, feedback *state, symbol *variable)
{
    const builtin_variable *row = variable->builtin;
    const glsl_type *type = sized_by_use(l, variable->type, variable->used_length);
    if (variable->is_arrayed && row->form != VARIABLE_INDICES) {
        uint32_t length = l->shader->arrayed_lengths[arrayed_kind_of(variable)];
        type = array_type(l->unit, type, length != 0 ? length : 1, IR_NONE);
    }
    const glsl_type *held = row->form == VARIABLE_LOW_MASK     ? vector_type(IR_U32, 4)
                            : row->form == VARIABLE_UNSIGNED   ? basic_type(IR_I32)
                            : row->form == VARIABLE_TRANSPOSED ? numeric_type(IR_F32, 4, 3)
                                                               : type;
    l->builder.location = variable->location;
    ir_variable *made =
        row->builtin == NO_BUILTIN
            ? add_legacy_varying(l, variable, type_to_ir(l->unit, held))
            : builtin_variable_of(l, storage_in_ir(variable->storage), row->builtin,
                                  type_to_ir(l->unit, held), name_text(l->unit, variable->name));
    variable->value = made->value;
    variable->needs_memory = true;
    if (row->form == VARIABLE_INDICES)
        variable->flags &= ~(uint32_t)IS_PER_PRIMITIVE;
    if (made->storage != IR_STORAGE_PRIVATE)
        decorate_variable(l, state, made, variable, type);
    set_builtin_modes(l, variable);
}

void lower_varyings(lowering *l)
{
    feedback state = {0};
    /* gl_Vertex comes first, so that it takes location 0 as it does in OpenGL. */
    FOR_EACH(known, &l->shader->builtins)
        if (name_word(l->unit, (*known)->name) == WORD_gl_Vertex)
            add_builtin(l, &state, *known);
    FOR_EACH(global, &l->shader->globals)
        if ((*global)->storage == STORAGE_IN || (*global)->storage == STORAGE_OUT)
            add_varying(l, &state, *global);
    FOR_EACH(known, &l->shader->builtins) {
        symbol *variable = *known;
        bool is_wanted = variable->is_used || has_layout(variable->qualifiers, LAYOUT_XFB_OFFSET);
        if (is_wanted && variable->value == IR_NONE && !(variable->type->holds & HOLDS_BLOCK))
            add_builtin(l, &state, variable);
    }
    finish_feedback(l, &state);
}
