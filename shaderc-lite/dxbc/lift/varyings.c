/* Moves values between registers and the variables of inputs, outputs and system values. */
#include "base/number.h"
#include "dxbc/lift/lifter.h"

enum {
    MOST_GEOMETRY_COMPONENTS = 1024 /* of all the vertices of one invocation */
};

/* How to read one register. */
typedef struct varying_read {
    table_kind kind;
    ir_value vertex; /* IR_NONE where there is one */
    ir_op op;
    ir_value argument;
} varying_read;

static ir_value load_builtin(lifter *l, ir_builtin builtin)
{
    return ir_load(l->b, builtin_variable(l, builtin, IR_STORAGE_INPUT));
}

ir_value load_invocation_id(lifter *l)
{
    return load_builtin(l, IR_BUILTIN_INVOCATION_ID);
}

static ir_value at_vertex(lifter *l, ir_value variable, ir_value vertex)
{
    return vertex ? ir_access_one(l->b, variable, vertex) : variable;
}

static ir_value builtin_pointer(lifter *l, table_kind kind, const bound_varying *bound,
                                ir_value vertex)
{
    ir_storage storage = table_is_output(l, kind) ? IR_STORAGE_OUTPUT : IR_STORAGE_INPUT;
    return at_vertex(
        l, builtin_variable(l, (ir_builtin)system_infos[bound->system].builtin, storage), vertex);
}

static bool is_distance(const bound_varying *bound)
{
    return bound->system == SYSTEM_CLIP_DISTANCE || bound->system == SYSTEM_CULL_DISTANCE;
}

/* The element of a built-in array that holds one component of the register. */
static ir_value element_pointer(lifter *l, ir_value array, const dxbc_varying *varying,
                                const bound_varying *bound, uint32_t component)
{
    uint32_t within = is_distance(bound) ? component - first_component(varying->mask) : 0;
    return ir_access_one(l->b, array, ir_u32(l->module, bound->offset + within));
}

/* ---- Inputs --------------------------------------------------------------------------------- */

/* FragCoord differs in two ways: its w is a reciprocal, and when the shader runs for each sample it
 * moves to that sample, even where the declaration asks for the pixel's centre. */
static slot pixel_position(lifter *l, const dxbc_varying *varying, ir_value coordinate,
                           uint32_t component)
{
    ir_builder *b = l->b;
    if (component == 3)
        return (slot){ir_binary(b, IR_FDIV, ir_constant_float(l->module, IR_F32, 1),
                                ir_extract(b, coordinate, 3)),
                      0};
    if (component < 2 && l->shader->runs_per_sample &&
        varying->interpolation < FIRST_PER_SAMPLE_INTERPOLATION)
        coordinate =
            with_constant(l, IR_FADD, ir_unary(b, IR_FLOOR, coordinate), float_to_bits(0.5F));
    return (slot){coordinate, component};
}

static slot load_system_component(lifter *l, const varying_read *read, const dxbc_varying *varying,
                                  const bound_varying *bound, uint32_t component)
{
    ir_value pointer = builtin_pointer(l, read->kind, bound, read->vertex);
    if (is_distance(bound) || read->kind == TABLE_PATCH)
        pointer = element_pointer(l, pointer, varying, bound, component);
    ir_value value = ir_load(l->b, pointer);
    if (bound->system == SYSTEM_VERTEX_ID || bound->system == SYSTEM_INSTANCE_ID)
        value = ir_binary(l->b, IR_ISUB, value,
                          load_builtin(l, bound->system == SYSTEM_VERTEX_ID
                                              ? IR_BUILTIN_BASE_VERTEX
                                              : IR_BUILTIN_BASE_INSTANCE));
    if (bound->system != SYSTEM_POSITION)
        return (slot){value, 0};
    return l->shader->program.stage == DXBC_PIXEL ? pixel_position(l, varying, value, component)
                                                  : (slot){value, component};
}

static ir_value load_location(lifter *l, const varying_read *read, const dxbc_varying *varying,
                              const bound_varying *bound)
{
    ir_value pointer = at_vertex(l, bound->variable, read->vertex);
    if (read->op == IR_LOAD || varying->component_type != COMPONENT_FLOAT ||
        varying->interpolation == FLAT_INTERPOLATION)
        return ir_load(l->b, pointer);
    return ir_emit(l->b, read->op, ir_pointee(l->module, pointer),
                   (const uint32_t[]){pointer, read->argument}, read->argument ? 2 : 1);
}

/* A component that no element has is left as it is. */
static void fetch_register(lifter *l, const varying_read *read, uint32_t number, uint32_t mask,
                           slot slots[4])
{
    const varying_table *table = &l->shader->tables[read->kind];
    for (mask &= covered_mask(table, number); mask;) {
        uint32_t component = first_component(mask);
        uint32_t index = table->at[number][component] - 1U;
        const dxbc_varying *varying = &table->varyings.items[index];
        const bound_varying *bound = &l->varyings[read->kind][index];
        uint32_t own = mask & varying->mask;
        mask &= ~own;
        ir_value loaded = bound->system ? IR_NONE : load_location(l, read, varying, bound);
        for (; own; own &= own - 1) {
            component = first_component(own);
            slots[component] = loaded ? (slot){loaded, component - first_component(varying->mask)}
                                      : load_system_component(l, read, varying, bound, component);
        }
    }
}

/* Each element is a variable of its own, so a relative index has to choose among them. One that
 * names none leaves the zeros that `slots` holds. */
static void fetch_indexed(lifter *l, const varying_read *read, ir_value index, uint32_t mask,
                          slot slots[4])
{
    uint32_t reached = indexable_registers(&l->shader->tables[read->kind]);
    if (ir_is_constant(l->module, index)) {
        uint64_t number = ir_constant_bits(l->module, index, 0);
        if (number < VARYING_REGISTERS &&
            (reached >> number & 1 || l->shader->program.stage == DXBC_HULL))
            fetch_register(l, read, (uint32_t)number, mask, slots);
        return;
    }
    for (; reached; reached &= reached - 1) {
        slot candidate[4] = {0};
        fetch_register(l, read, first_component(reached), mask, candidate);
        choose_slots(l, with_constant(l, IR_IEQ, index, first_component(reached)), slots, candidate,
                     mask);
    }
}

static void fetch_system_register(lifter *l, dxbc_file file, slot slots[4])
{
    static const uint8_t builtins[FILE_COUNT] = {
        [FILE_PRIMITIVE_ID] = IR_BUILTIN_PRIMITIVE_ID,
        [FILE_CONTROL_POINT_ID] = IR_BUILTIN_INVOCATION_ID,
        [FILE_GS_INSTANCE] = IR_BUILTIN_INVOCATION_ID,
        [FILE_DOMAIN_POINT] = IR_BUILTIN_TESS_COORD,
        [FILE_THREAD_ID] = IR_BUILTIN_GLOBAL_INVOCATION_ID,
        [FILE_GROUP_ID] = IR_BUILTIN_WORKGROUP_ID,
        [FILE_THREAD_IN_GROUP] = IR_BUILTIN_LOCAL_INVOCATION_ID,
        [FILE_THREAD_INDEX] = IR_BUILTIN_LOCAL_INVOCATION_INDEX,
        [FILE_COVERAGE] = IR_BUILTIN_SAMPLE_MASK,
        [FILE_INNER_COVERAGE] = IR_BUILTIN_FULLY_COVERED,
    };
    /* Direct3D lets a device that has no such counter read it as zero. */
    if (file == FILE_CYCLE_COUNTER)
        return;
    ir_value pointer = builtin_variable(l, (ir_builtin)builtins[file], IR_STORAGE_INPUT);
    ir_value value = ir_load(
        l->b, file == FILE_COVERAGE ? ir_access_one(l->b, pointer, ir_u32(l->module, 0)) : pointer);
    if (file == FILE_INNER_COVERAGE)
        value = ir_convert(l->b, IR_U32, value);
    split_value(l, value, slots, dxbc_files[file].components == 1 ? 4 : 3);
}

void fetch_input(lifter *l, const dxbc_operand *operand, uint32_t mask, ir_op op, ir_value argument,
                 slot slots[4])
{
    if (!operand->index_count) {
        fetch_system_register(l, (dxbc_file)operand->file, slots);
        return;
    }
    varying_read read = {table_of(operand->file, l->body->phase), IR_NONE, op, argument};
    uint32_t last = operand->index_count - 1U;
    uint32_t count =
        read.kind == TABLE_OUTPUT ? l->shader->output_vertices : l->shader->input_vertices;
    ir_value vertex = last ? read_index(l, operand, 0) : IR_NONE;
    read.vertex = vertex ? clamp_index(l, vertex, count) : IR_NONE;
    if (is_relative(operand, last))
        fetch_indexed(l, &read, read_index(l, operand, last), mask, slots);
    else
        fetch_register(l, &read, operand->indices[last], mask, slots);
    if (read.vertex != vertex)
        choose_slots(l, with_constant(l, IR_UGE, vertex, count), slots, (const slot[4]){{0}}, mask);
}

void pass_control_point_through(lifter *l)
{
    ir_value vertex = load_invocation_id(l);
    if (l->shader->output_vertices > l->shader->input_vertices)
        vertex = clamp_index(l, vertex, l->shader->input_vertices);
    const varying_read read = {TABLE_INPUT, vertex, IR_LOAD, IR_NONE};
    FOR_EACH(varying, &l->shader->tables[TABLE_OUTPUT].varyings) {
        slot slots[4] = {0};
        fetch_register(l, &read, varying->number, varying->mask, slots);
        store_held(l, varying->number, varying->mask, slots);
    }
}

/* ---- Outputs -------------------------------------------------------------------------------- */

static void store_slots(lifter *l, ir_value pointer, const slot *slots)
{
    ir_type type = ir_pointee(l->module, pointer);
    ir_store(l->b, pointer, join_slots(l, slots, ir_components(type), ir_scalar_of(type)));
}

/* Gives what is built next the line of the latest instruction to write any of these components. */
static void move_to_write(lifter *l, uint32_t number, uint32_t mask, source_location otherwise)
{
    source_location latest = 0;
    for (; mask; mask &= mask - 1)
        if (l->written_at[number][first_component(mask)] > latest)
            latest = l->written_at[number][first_component(mask)];
    l->b->location = latest ? latest : otherwise;
}

static void store_system_value(lifter *l, ir_value pointer, const dxbc_varying *varying,
                               const bound_varying *bound, const slot held[4])
{
    if (bound->system == SYSTEM_POSITION) {
        slot position[4] = {held[0], held[1], held[2], held[3]};
        if (l->ctx->options.invert_y && l->shader->program.stage != DXBC_HULL)
            split_value(l, ir_unary(l->b, IR_FNEG, join_slots(l, &held[1], 1, IR_F32)),
                        &position[1], 1);
        store_slots(l, pointer, position);
    } else if (is_distance(bound) || bound->system >= SYSTEM_QUAD_EDGE) {
        source_location whole = l->b->location;
        for (uint32_t mask = varying->mask; mask; mask &= mask - 1) {
            move_to_write(l, varying->number, mask & -mask, whole);
            store_slots(l, element_pointer(l, pointer, varying, bound, first_component(mask)),
                        &held[first_component(mask)]);
        }
    } else {
        store_slots(l, pointer, &held[first_component(varying->mask)]);
    }
}

static void store_varying(lifter *l, table_kind kind, uint32_t index, ir_value vertex)
{
    const dxbc_varying *varying = &l->shader->tables[kind].varyings.items[index];
    const bound_varying *bound = &l->varyings[kind][index];
    uint32_t written = l->shader->tables[kind == TABLE_PATCH ? TABLE_PATCH : TABLE_OUTPUT].written;
    if (!bound->system && !(written >> varying->number & 1))
        return;
    slot held[4];
    load_held(l, varying->number, held);
    if (bound->system)
        store_system_value(l, builtin_pointer(l, kind, bound, vertex), varying, bound, held);
    const uint8_t *swizzle = target_swizzle(l, varying);
    if (bound->variable && swizzle)
        store_slots(
            l, bound->variable,
            (const slot[]){held[swizzle[0]], held[swizzle[1]], held[swizzle[2]], held[swizzle[3]]});
    else if (bound->variable)
        store_slots(l, at_vertex(l, bound->variable, vertex),
                    &held[first_component(varying->mask)]);
}

static void store_pixel_results(lifter *l, source_location end)
{
    static const struct {
        uint8_t file;
        uint8_t held;
        uint8_t builtin;
    } results[] = {
        {FILE_DEPTH, HELD_DEPTH, IR_BUILTIN_FRAG_DEPTH},
        {FILE_DEPTH_GREATER, HELD_DEPTH, IR_BUILTIN_FRAG_DEPTH},
        {FILE_DEPTH_LESS, HELD_DEPTH, IR_BUILTIN_FRAG_DEPTH},
        {FILE_MASK, HELD_MASK, IR_BUILTIN_SAMPLE_MASK},
        {FILE_STENCIL, HELD_STENCIL, IR_BUILTIN_FRAG_STENCIL_REF},
    };
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        if (!declares_file(l->shader, (dxbc_file)results[i].file))
            continue;
        slot held[4];
        move_to_write(l, results[i].held, 1, end);
        load_held(l, results[i].held, held);
        ir_value pointer = builtin_variable(l, (ir_builtin)results[i].builtin, IR_STORAGE_OUTPUT);
        store_slots(l,
                    results[i].file == FILE_MASK
                        ? ir_access_one(l->b, pointer, ir_u32(l->module, 0))
                        : pointer,
                    held);
    }
}

/* Whether one more component would take a geometry shader past Direct3D's limits, which are also
 * those of most devices. */
static bool fills_its_outputs(const lifter *l)
{
    uint32_t components = 0;
    for (uint32_t kind = TABLE_OUTPUT; kind < TABLE_COUNT; kind++)
        FOR_EACH(varying, &l->shader->tables[kind].varyings)
            components += varying->system == SYSTEM_POSITION ? 4 : count_components(varying->mask);
    FOR_EACH(copy, &l->captures)
        components += ir_components(ir_pointee(l->module, copy->variable));
    return components == 4 * VARYING_REGISTERS ||
           components == MOST_GEOMETRY_COMPONENTS / l->shader->output_vertices;
}

/* Direct3D's points are one pixel wide. Without maintenance5, Vulkan wants the size written
 * wherever it can be. */
static bool writes_point_size(const lifter *l)
{
    dxbc_stage stage = l->shader->program.stage;
    if (options_has_feature(&l->ctx->options, FEATURE_DEFAULT_POINT_SIZE))
        return false;
    if (stage == DXBC_VERTEX || !options_has_feature(&l->ctx->options, FEATURE_GEOMETRY_POINT_SIZE))
        return stage == DXBC_VERTEX;
    return stage == DXBC_DOMAIN ||
           (stage == DXBC_GEOMETRY && l->shader->output_topology <= POINT_TOPOLOGY &&
            !fills_its_outputs(l));
}

void store_outputs(lifter *l, table_kind kind)
{
    dxbc_stage stage = l->shader->program.stage;
    ir_value vertex = stage == DXBC_HULL && kind == TABLE_OUTPUT ? load_invocation_id(l) : IR_NONE;
    source_location end = l->b->location;
    for (uint32_t i = 0; i < l->shader->tables[kind].varyings.count; i++) {
        const dxbc_varying *varying = &l->shader->tables[kind].varyings.items[i];
        move_to_write(l, varying->number, varying->mask, end);
        store_varying(l, kind, i, vertex);
    }
    FOR_EACH(copy, &l->captures) {
        slot held[4];
        move_to_write(l, copy->number, FULL_MASK, end);
        load_held(l, copy->number, held);
        if (TABLE_OUTPUT + copy->stream == kind)
            store_slots(l, copy->variable, &held[copy->first]);
    }
    if (stage == DXBC_PIXEL)
        store_pixel_results(l, end);
    l->b->location = end;
    if (writes_point_size(l) && kind == TABLE_OUTPUT + l->rasterized_stream)
        store_slots(l, builtin_variable(l, IR_BUILTIN_POINT_SIZE, IR_STORAGE_OUTPUT),
                    &(slot){IR_NONE, float_to_bits(1)});
}
