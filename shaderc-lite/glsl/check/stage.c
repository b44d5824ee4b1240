/* What a shader says of its stage as a whole, and the arrays that take their length from that. */
#include "glsl/check/state.h"

enum {
    NO_MODE = IR_MODE_COUNT
};

static const struct {
    uint8_t vertices;
    uint8_t geometry_input, geometry_output, evaluation_input, mesh_output; /* execution modes */
} primitives[] = {
    [PRIMITIVE_POINTS] = {1, IR_MODE_INPUT_POINTS, IR_MODE_OUTPUT_POINTS, NO_MODE,
                          IR_MODE_OUTPUT_POINTS},
    [PRIMITIVE_LINES] = {2, IR_MODE_INPUT_LINES, NO_MODE, NO_MODE, IR_MODE_OUTPUT_LINES},
    [PRIMITIVE_TRIANGLES] = {3, IR_MODE_TRIANGLES, NO_MODE, IR_MODE_TRIANGLES,
                             IR_MODE_OUTPUT_TRIANGLES},
    [PRIMITIVE_LINES_ADJACENCY] = {4, IR_MODE_INPUT_LINES_ADJACENCY, NO_MODE, NO_MODE, NO_MODE},
    [PRIMITIVE_TRIANGLES_ADJACENCY] = {6, IR_MODE_INPUT_TRIANGLES_ADJACENCY, NO_MODE, NO_MODE,
                                       NO_MODE},
    [PRIMITIVE_LINE_STRIP] = {0, NO_MODE, IR_MODE_OUTPUT_LINE_STRIP, NO_MODE, NO_MODE},
    [PRIMITIVE_TRIANGLE_STRIP] = {0, NO_MODE, IR_MODE_OUTPUT_TRIANGLE_STRIP, NO_MODE, NO_MODE},
    [PRIMITIVE_QUADS] = {0, NO_MODE, NO_MODE, IR_MODE_QUADS, NO_MODE},
    [PRIMITIVE_ISOLINES] = {0, NO_MODE, NO_MODE, IR_MODE_ISOLINES, NO_MODE},
};

static uint32_t primitive_mode(const checker *c, const qualifiers *given, storage_class side)
{
    primitive which = given->layout[LAYOUT_PRIMITIVE];
    if (in_stage(c->unit, IN_GEOMETRY))
        return side == STORAGE_IN ? primitives[which].geometry_input
                                  : primitives[which].geometry_output;
    if (in_stage(c->unit, IN_MESH))
        return side == STORAGE_OUT ? primitives[which].mesh_output : NO_MODE;
    return side == STORAGE_IN ? primitives[which].evaluation_input : NO_MODE;
}

/* 0 if the stage has not said. */
static uint32_t arrayed_length(const checker *c, arrayed_kind kind)
{
    if (kind != ARRAYED_INPUTS)
        return layout_or(&c->shader.outputs,
                         kind == ARRAYED_PRIMITIVES ? LAYOUT_PRIMITIVES : LAYOUT_VERTICES, 0);
    if (in_stage(c->unit, IN_TESSELLATION))
        return PATCH_VERTEX_COUNT;
    if (in_stage(c->unit, IN_FRAGMENT))
        return primitives[PRIMITIVE_TRIANGLES].vertices;
    return has_layout(&c->shader.inputs, LAYOUT_PRIMITIVE)
               ? primitives[c->shader.inputs.layout[LAYOUT_PRIMITIVE]].vertices
               : 0;
}

static void apply_length(checker *c, symbol *variable, uint32_t length, source_location location)
{
    uint32_t own = variable->type->length;
    bool may_differ =
        variable->storage == STORAGE_IN && !in_stage(c->unit, IN_GEOMETRY) && !c->unit->is_strict;
    if (own == 0 && variable->used_length > length)
        report(c->unit, DIAG_ARRAY_SIZE, location,
               "'%s' has been indexed past the %u elements that this gives it",
               name_text(c->unit, variable->name), length);
    else if (own != 0 && own != length && !may_differ)
        report(c->unit, DIAG_ARRAY_SIZE, location,
               "'%s' has %u elements, but the stage's other declarations ask for %u",
               name_text(c->unit, variable->name), own, length);
    if (own == 0)
        variable->type = array_type(c->unit, variable->type->element, length, IR_NONE);
}

void size_arrayed(checker *c, symbol *variable)
{
    uint32_t length = arrayed_length(c, arrayed_kind_of(variable));
    if (length != 0) {
        apply_length(c, variable, length, variable->location);
        return;
    }
    VECTOR_PUSH(c->memory, &c->unsized_arrayed, variable);
    uint32_t *first = &c->shader.arrayed_lengths[arrayed_kind_of(variable)];
    if (*first == 0)
        *first = variable->type->length;
    else if (variable->type->length != 0)
        apply_length(c, variable, *first, variable->location);
}

static void size_waiting_arrays(checker *c, source_location location)
{
    uint32_t waiting = 0;
    FOR_EACH(variable, &c->unsized_arrayed) {
        uint32_t length = arrayed_length(c, arrayed_kind_of(*variable));
        if (length != 0)
            apply_length(c, *variable, length, location);
        else
            c->unsized_arrayed.items[waiting++] = *variable;
    }
    c->unsized_arrayed.count = waiting;
}

static void merge_defaults(checker *c, qualifiers *defaults, const qualifiers *given)
{
    uint64_t before = defaults->slots;
    for (uint64_t rest = given->slots; rest != 0; rest &= rest - 1) {
        layout_slot slot = (layout_slot)__builtin_ctzll(rest);
        uint32_t value = given->layout[slot];
        if (slot < LAYOUT_LOCAL_SIZE_X || layout_or(defaults, slot, value) == value)
            set_layout(defaults, slot, value);
        else
            report(c->unit, DIAG_LAYOUT_CONFLICT, given->location,
                   "this %s contradicts an earlier declaration", layout_spelling(c, slot, value));
    }
    if (defaults->slots != before)
        size_waiting_arrays(c, given->location);
}

void declare_defaults(checker *c, qualifiers *given)
{
    bool is_buffer = given->storage >= STORAGE_UNIFORM && given->storage <= STORAGE_SHARED;
    uint32_t places = is_buffer                       ? ON_BLOCK_DEFAULTS
                      : given->storage == STORAGE_IN  ? ON_STAGE_INPUT
                      : given->storage == STORAGE_OUT ? ON_STAGE_OUTPUT
                                                      : ON_STAGE;
    if (c->scope != 0 || (given->slots == 0 && c->ctx->error_count == 0)) {
        report(c->unit, DIAG_SYNTAX, given->location, "these qualifiers declare nothing");
        return;
    }
    check_flags(c, given, 0, "a declaration of defaults");
    check_layout_places(c, given, places, "a declaration of these defaults");
    if (has_layout(given, LAYOUT_PRIMITIVE) &&
        primitive_mode(c, given, given->storage) == NO_MODE) {
        report(c->unit, DIAG_LAYOUT_PLACE, given->location,
               "%s is no %sput primitive of this stage",
               layout_spelling(c, LAYOUT_PRIMITIVE, given->layout[LAYOUT_PRIMITIVE]),
               storage_spelling(given->storage));
        return;
    }
    if (given->storage == STORAGE_OUT)
        inherit_output_layout(c, given, &c->shader.outputs);
    if (has_layout(given, LAYOUT_CULLING))
        ir_require(c->module, FEATURE_RAY_PRIMITIVE_CULLING, given->location);
    if (!is_buffer) {
        merge_defaults(c, given->storage == STORAGE_OUT ? &c->shader.outputs : &c->shader.inputs,
                       given);
        return;
    }
    qualifiers **defaults = &c->block_defaults[given->storage - STORAGE_UNIFORM];
    if (*defaults == NULL)
        *defaults = ARENA_NEW(c->memory, qualifiers);
    merge_defaults(c, *defaults, given);
}

bool has_workgroup_size(const checker *c)
{
    uint64_t slots = (UINT64_C(2) << LAYOUT_LOCAL_SIZE_Z_ID) - (UINT64_C(1) << LAYOUT_LOCAL_SIZE_X);
    return (c->shader.inputs.slots & slots) != 0;
}

ir_value workgroup_size(checker *c)
{
    ir_value sizes[3];
    for (uint32_t axis = 0; axis < COUNT_OF(sizes); axis++) {
        sizes[axis] =
            ir_u32(c->module, layout_or(&c->shader.inputs, LAYOUT_LOCAL_SIZE_X + axis, 1));
        if (!has_layout(&c->shader.inputs, LAYOUT_LOCAL_SIZE_X_ID + axis))
            continue;
        if (c->specialized_sizes[axis] == IR_NONE)
            c->specialized_sizes[axis] =
                ir_spec_constant(c->module, c->shader.inputs.layout[LAYOUT_LOCAL_SIZE_X_ID + axis],
                                 sizes[axis], NULL, 0);
        sizes[axis] = c->specialized_sizes[axis];
    }
    return ir_constant_composite(c->module, ir_vector(IR_U32, 3), sizes, COUNT_OF(sizes));
}

void check_stage_exists(checker *c)
{
    gate needed = in_stage(c->unit, IN_GEOMETRY)         ? GATE_GEOMETRY
                  : in_stage(c->unit, IN_TESSELLATION)   ? GATE_TESSELLATION
                  : in_stage(c->unit, IN_COMPUTE)        ? GATE_COMPUTE
                  : in_stage(c->unit, IN_TASK | IN_MESH) ? GATE_MESH
                                                         : GATE_ALWAYS;
    /* Other compilers take an empty shader for any stage, and know a ray stage by its file alone.
     */
    if (c->unit->is_strict && c->functions.count != 0 && !allows(c->unit, needed))
        require(c->unit, needed, c->unit->source->version_location,
                arena_printf(c->memory, "a %s shader", scl_stage_name(c->module->stage)));
}

static void set_mode(checker *c, uint32_t mode, uint32_t operand)
{
    ir_set_mode(c->module, (ir_mode)mode, operand, 0, 0);
}

static bool needs(checker *c, const qualifiers *side, layout_slot slot, const char *example)
{
    if (!has_layout(side, slot) && c->ctx->options.mode != MODE_SYNTAX_ONLY)
        report(c->unit, DIAG_LAYOUT_MISSING, 0,
               "a %s shader needs a declaration such as 'layout(%s) %s;'",
               scl_stage_name(c->module->stage), example, side == &c->shader.inputs ? "in" : "out");
    return has_layout(side, slot);
}

static void finish_workgroup(checker *c)
{
    if (c->unit->is_strict && !has_workgroup_size(c))
        needs(c, &c->shader.inputs, LAYOUT_LOCAL_SIZE_X, "local_size_x = 1");
    ir_value size = workgroup_size(c);
    ir_set_mode(c->module, IR_MODE_LOCAL_SIZE, layout_or(&c->shader.inputs, LAYOUT_LOCAL_SIZE_X, 1),
                layout_or(&c->shader.inputs, LAYOUT_LOCAL_SIZE_Y, 1),
                layout_or(&c->shader.inputs, LAYOUT_LOCAL_SIZE_Z, 1));
    if (ir_is_specialized(c->module, size))
        c->module->workgroup_size = size;
    if (!has_layout(&c->shader.inputs, LAYOUT_DERIVATIVES) || ir_is_specialized(c->module, size))
        return;
    uint32_t width = layout_or(&c->shader.inputs, LAYOUT_LOCAL_SIZE_X, 1);
    uint32_t height = layout_or(&c->shader.inputs, LAYOUT_LOCAL_SIZE_Y, 1);
    if (c->shader.inputs.layout[LAYOUT_DERIVATIVES] == IR_MODE_DERIVATIVE_QUADS
            ? (width | height) % 2 != 0
            : width * height * layout_or(&c->shader.inputs, LAYOUT_LOCAL_SIZE_Z, 1) % 4 != 0)
        report(c->unit, DIAG_LAYOUT_CONFLICT, 0,
               "the workgroup's size does not divide into groups of four for derivatives");
}

static void check_mesh_indices(checker *c)
{
    primitive which = c->shader.outputs.layout[LAYOUT_PRIMITIVE];
    FOR_EACH(known, &c->shader.builtins) {
        const symbol *variable = *known;
        if (variable->builtin->form == VARIABLE_INDICES && variable->is_used &&
            variable->type->element->rows != primitives[which].vertices)
            report(c->unit, DIAG_LAYOUT_CONFLICT, variable->location,
                   "'%s' does not suit layout(%s)", name_text(c->unit, variable->name),
                   layout_spelling(c, LAYOUT_PRIMITIVE, which));
    }
}

void finish_stage(checker *c)
{
    const qualifiers *inputs = &c->shader.inputs;
    const qualifiers *outputs = &c->shader.outputs;
    for (arrayed_kind kind = 0; kind < ARRAYED_KIND_COUNT; kind++)
        c->shader.arrayed_lengths[kind] = arrayed_length(c, kind);
    if (in_stage(c->unit, IN_EVALUATION)) {
        set_layout(&c->shader.inputs, LAYOUT_SPACING,
                   layout_or(inputs, LAYOUT_SPACING, IR_MODE_SPACING_EQUAL));
        set_layout(&c->shader.inputs, LAYOUT_WINDING,
                   layout_or(inputs, LAYOUT_WINDING, IR_MODE_VERTEX_ORDER_CCW));
    }
    if (c->uses_interlock && !has_layout(inputs, LAYOUT_INTERLOCK))
        set_mode(c, IR_MODE_PIXEL_INTERLOCK_ORDERED, 0);
    if (has_layout(inputs, LAYOUT_POST_DEPTH))
        set_mode(c, IR_MODE_EARLY_FRAGMENT_TESTS, 0);
    for (layout_slot slot = LAYOUT_SPACING; slot < LAYOUT_SLOT_COUNT; slot++)
        if (has_layout(inputs, slot))
            set_mode(c, inputs->layout[slot], 0);

    if (in_stage(c->unit, IN_WORKGROUP))
        finish_workgroup(c);
    if (in_stage(c->unit, IN_GEOMETRY))
        set_mode(c, IR_MODE_INVOCATIONS, layout_or(inputs, LAYOUT_INVOCATIONS, 1));
    if (in_stage(c->unit, IN_GEOMETRY | IN_EVALUATION) &&
        needs(c, inputs, LAYOUT_PRIMITIVE, "triangles"))
        set_mode(c, primitive_mode(c, inputs, STORAGE_IN), 0);
    if (in_stage(c->unit, IN_EMITTING) && needs(c, outputs, LAYOUT_PRIMITIVE, "points"))
        set_mode(c, primitive_mode(c, outputs, STORAGE_OUT), 0);
    /* Vulkan has no geometry shader that may emit no vertex at all. */
    if (in_stage(c->unit, IN_EMITTING | IN_CONTROL) &&
        needs(c, outputs, LAYOUT_VERTICES,
              in_stage(c->unit, IN_CONTROL) ? "vertices = 3" : "max_vertices = 3"))
        set_mode(c, IR_MODE_OUTPUT_VERTICES,
                 outputs->layout[LAYOUT_VERTICES] + (outputs->layout[LAYOUT_VERTICES] == 0));
    if (in_stage(c->unit, IN_MESH) && needs(c, outputs, LAYOUT_PRIMITIVES, "max_primitives = 1"))
        set_mode(c, IR_MODE_OUTPUT_PRIMITIVES, outputs->layout[LAYOUT_PRIMITIVES]);
    if (in_stage(c->unit, IN_MESH) && has_layout(outputs, LAYOUT_PRIMITIVE))
        check_mesh_indices(c);
}
