/* Gives each input and output a variable: at its register's location, or a built-in. */
#include "dxbc/lift/lifter.h"
#include "dxbc/lift/names.h"

#define FACTOR(level, element)                               \
    {                                                        \
        IR_BUILTIN_TESS_LEVEL_##level, element, IN_DS, IN_HS \
    }

const system_info system_infos[SYSTEM_VALUE_COUNT] = {
    [SYSTEM_POSITION] = {IR_BUILTIN_POSITION, 0, IN_AFTER_VS, IN_BEFORE_PS},
    [SYSTEM_CLIP_DISTANCE] = {IR_BUILTIN_CLIP_DISTANCE, 0, IN_AFTER_VS, IN_BEFORE_PS},
    [SYSTEM_CULL_DISTANCE] = {IR_BUILTIN_CULL_DISTANCE, 0, IN_AFTER_VS, IN_BEFORE_PS},
    [SYSTEM_LAYER] = {IR_BUILTIN_LAYER, 0, IN_PS, IN_LAST_BEFORE_PS},
    [SYSTEM_VIEWPORT] = {IR_BUILTIN_VIEWPORT_INDEX, 0, IN_PS, IN_LAST_BEFORE_PS},
    [SYSTEM_VERTEX_ID] = {IR_BUILTIN_VERTEX_INDEX, 0, IN_VS, 0},
    [SYSTEM_PRIMITIVE_ID] = {IR_BUILTIN_PRIMITIVE_ID, 0, IN_PS, IN_GS},
    [SYSTEM_INSTANCE_ID] = {IR_BUILTIN_INSTANCE_INDEX, 0, IN_VS, 0},
    [SYSTEM_FRONT_FACE] = {IR_BUILTIN_FRONT_FACING, 0, IN_PS, 0},
    [SYSTEM_SAMPLE_INDEX] = {IR_BUILTIN_SAMPLE_ID, 0, IN_PS, 0},
    [SYSTEM_QUAD_EDGE] = FACTOR(OUTER, 0),
    [SYSTEM_QUAD_EDGE + 1] = FACTOR(OUTER, 1),
    [SYSTEM_QUAD_EDGE + 2] = FACTOR(OUTER, 2),
    [SYSTEM_QUAD_EDGE + 3] = FACTOR(OUTER, 3),
    [SYSTEM_QUAD_INSIDE] = FACTOR(INNER, 0),
    [SYSTEM_QUAD_INSIDE + 1] = FACTOR(INNER, 1),
    [SYSTEM_TRIANGLE_EDGE] = FACTOR(OUTER, 0),
    [SYSTEM_TRIANGLE_EDGE + 1] = FACTOR(OUTER, 1),
    [SYSTEM_TRIANGLE_EDGE + 2] = FACTOR(OUTER, 2),
    [SYSTEM_TRIANGLE_INSIDE] = FACTOR(INNER, 0),
    [SYSTEM_LINE_DETAIL] = FACTOR(OUTER, 1),
    [SYSTEM_LINE_DENSITY] = FACTOR(OUTER, 0),
};

static dxbc_stage stage_of(const lifter *l)
{
    return l->shader->program.stage;
}

bool table_is_output(const lifter *l, table_kind kind)
{
    return kind >= TABLE_OUTPUT || (kind == TABLE_PATCH && stage_of(l) == DXBC_HULL);
}

/* The length of the outer array that a stage's inputs or outputs have, or 0. */
static uint32_t vertex_count(const lifter *l, bool is_output)
{
    if (is_output)
        return stage_of(l) == DXBC_HULL ? l->shader->output_vertices : 0;
    return stage_of(l) == DXBC_VERTEX || stage_of(l) == DXBC_PIXEL ? 0 : l->shader->input_vertices;
}

static ir_variable *add_variable(lifter *l, bool is_output, ir_type type, uint32_t vertices,
                                 const char *name, source_location location)
{
    ir_variable *variable =
        ir_add_variable(l->module, is_output ? IR_STORAGE_OUTPUT : IR_STORAGE_INPUT,
                        vertices ? ir_array(l->module, type, vertices, 0) : type, name, location);
    variable->flags = vertices ? IR_VARIABLE_ARRAYED : 0;
    return variable;
}

static void decorate_interpolation(ir_variable *variable, uint32_t mode)
{
    static const uint32_t decorations[] = {
        0,
        1U << IR_FLAT,
        0,
        1U << IR_CENTROID,
        1U << IR_NO_PERSPECTIVE,
        1U << IR_NO_PERSPECTIVE | 1U << IR_CENTROID,
        1U << IR_PER_SAMPLE,
        1U << IR_NO_PERSPECTIVE | 1U << IR_PER_SAMPLE,
    };
    variable->decorations.present |= decorations[mode];
}

/* ---- Built-ins ------------------------------------------------------------------------------ */

static ir_type builtin_type(lifter *l, ir_builtin builtin, bool is_output)
{
    switch (builtin) {
    case IR_BUILTIN_POSITION:
    case IR_BUILTIN_FRAG_COORD:
        return ir_vector(IR_F32, 4);
    case IR_BUILTIN_CLIP_DISTANCE:
    case IR_BUILTIN_CULL_DISTANCE:
        return ir_array(l->module, IR_F32,
                        l->distance_counts[is_output][builtin == IR_BUILTIN_CULL_DISTANCE], 0);
    case IR_BUILTIN_TESS_LEVEL_OUTER:
    case IR_BUILTIN_TESS_LEVEL_INNER:
        return ir_array(l->module, IR_F32, builtin == IR_BUILTIN_TESS_LEVEL_OUTER ? 4 : 2, 0);
    case IR_BUILTIN_SAMPLE_MASK:
        return ir_array(l->module, IR_U32, 1, 0);
    case IR_BUILTIN_TESS_COORD:
        return ir_vector(IR_F32, 3);
    case IR_BUILTIN_WORKGROUP_ID:
    case IR_BUILTIN_LOCAL_INVOCATION_ID:
    case IR_BUILTIN_GLOBAL_INVOCATION_ID:
        return ir_vector(IR_U32, 3);
    case IR_BUILTIN_FRAG_DEPTH:
    case IR_BUILTIN_POINT_SIZE:
        return IR_F32;
    case IR_BUILTIN_FRONT_FACING:
    case IR_BUILTIN_FULLY_COVERED:
        return IR_BOOL;
    default:
        return IR_U32;
    }
}

ir_value builtin_variable(lifter *l, ir_builtin builtin, ir_storage storage)
{
    bool is_output = storage == IR_STORAGE_OUTPUT;
    if (builtin == IR_BUILTIN_POSITION && stage_of(l) == DXBC_PIXEL)
        builtin = IR_BUILTIN_FRAG_COORD;
    if (l->builtins[is_output][builtin])
        return l->builtins[is_output][builtin];

    ir_type type = builtin_type(l, builtin, is_output);
    bool is_per_vertex = builtin <= IR_BUILTIN_CULL_DISTANCE;
    ir_variable *variable = add_variable(
        l, is_output, type, is_per_vertex ? vertex_count(l, is_output) : 0, NULL, l->b->location);
    ir_decorations *decorations = &variable->decorations;
    ir_decorate(decorations, IR_BUILTIN, builtin);
    if (builtin == IR_BUILTIN_TESS_LEVEL_OUTER || builtin == IR_BUILTIN_TESS_LEVEL_INNER)
        ir_mark(decorations, IR_PATCH);
    if (builtin == IR_BUILTIN_POSITION && is_output)
        ir_mark(decorations, IR_INVARIANT);
    if (stage_of(l) == DXBC_PIXEL && !is_output && type == IR_U32)
        ir_mark(decorations, IR_FLAT);
    if (is_output && l->rasterized_stream)
        ir_decorate(decorations, IR_STREAM, l->rasterized_stream);
    return l->builtins[is_output][builtin] = variable->value;
}

static bool is_builtin(const lifter *l, table_kind kind, const dxbc_varying *varying)
{
    const system_info *info = &system_infos[varying->system];
    bool is_output = table_is_output(l, kind);
    if (!((is_output ? info->outputs : info->inputs) >> stage_of(l) & 1) ||
        (kind == TABLE_PATCH) != (varying->system >= SYSTEM_QUAD_EDGE))
        return false;
    if (kind >= TABLE_OUTPUT && kind != TABLE_OUTPUT + l->rasterized_stream)
        return false;
    /* Without the extension, the value can still be on its way to a geometry shader. */
    return !is_output || stage_of(l) == DXBC_GEOMETRY ||
           (varying->system != SYSTEM_LAYER && varying->system != SYSTEM_VIEWPORT) ||
           !options_lacks_feature(&l->ctx->options, FEATURE_VIEWPORT_AND_LAYER);
}

/* Distances fill their array in the order of their semantics, on which all stages agree. */
static uint32_t distance_offset(const varying_table *table, const dxbc_varying *varying)
{
    uint32_t offset = 0;
    FOR_EACH(other, &table->varyings) {
        bool is_earlier =
            other->semantic_index != varying->semantic_index
                ? other->semantic_index < varying->semantic_index
                : other->number * 16 + other->mask < varying->number * 16 + varying->mask;
        if (other->system == varying->system && is_earlier)
            offset += count_components(other->mask);
    }
    return offset;
}

static void bind_builtin(lifter *l, table_kind kind, const dxbc_varying *varying,
                         bound_varying *bound)
{
    bound->system = varying->system;
    bound->offset = system_infos[varying->system].element;
    if (varying->system == SYSTEM_CLIP_DISTANCE || varying->system == SYSTEM_CULL_DISTANCE) {
        bound->offset = (uint16_t)distance_offset(&l->shader->tables[kind], varying);
        l->distance_counts[table_is_output(l, kind)][varying->system == SYSTEM_CULL_DISTANCE] +=
            count_components(varying->mask);
    }
}

/* ---- Locations ------------------------------------------------------------------------------ */

uint32_t registers_in(const varying_table *table)
{
    uint32_t count = 0;
    FOR_EACH(varying, &table->varyings)
        count = varying->number >= count ? varying->number + 1U : count;
    return count;
}

static const char *register_name(const lifter *l, table_kind kind, const dxbc_varying *varying)
{
    return numbered_name(l->module->memory,
                         kind == TABLE_PATCH   ? "vpc"
                         : kind == TABLE_INPUT ? "v"
                                               : "o",
                         varying->number);
}

const uint8_t *target_swizzle(const lifter *l, const dxbc_varying *varying)
{
    const options *settings = &l->ctx->options;
    if (stage_of(l) != DXBC_PIXEL || varying->number >= OUTPUT_SWIZZLE_COUNT)
        return NULL;
    const uint8_t *swizzle =
        settings->output_swizzles[settings->dual_source_blend ? 0 : varying->number];
    return memcmp(swizzle, "\0\1\2\3", 4) != 0 ? swizzle : NULL;
}

static ir_value bind_location(lifter *l, table_kind kind, const dxbc_varying *varying,
                              uint32_t location)
{
    bool is_output = table_is_output(l, kind);
    bool is_dual_source =
        is_output && stage_of(l) == DXBC_PIXEL && l->ctx->options.dual_source_blend;
    /* A swizzled target is one whole variable, which the register's first element stands for. */
    bool is_swizzled = is_output && target_swizzle(l, varying);
    uint32_t earlier = covered_mask(&l->shader->tables[kind], varying->number) &
                       mask_of_first(first_component(varying->mask));
    if ((is_dual_source && varying->number > 1) || (is_swizzled && earlier))
        return IR_NONE;
    uint32_t width = is_swizzled ? 4 : count_components(varying->mask);
    size_t length = plain_length(varying->semantic);
    const char *semantic = length ? varying->semantic : NULL;
    const char *name =
        semantic ? numbered_text(l->module->memory, semantic, length, varying->semantic_index)
                 : register_name(l, kind, varying);
    ir_variable *variable =
        add_variable(l, is_output, ir_vector(scalar_of_varying(varying), width),
                     kind == TABLE_PATCH ? 0 : vertex_count(l, is_output), name, varying->location);
    variable->flags |= IR_VARIABLE_KEEP;
    variable->semantic = semantic;
    variable->semantic_index = varying->semantic_index;

    ir_decorations *decorations = &variable->decorations;
    ir_decorate(decorations, IR_LOCATION, is_dual_source ? 0 : location);
    if (is_dual_source)
        ir_decorate(decorations, IR_INDEX, varying->number);
    if (first_component(varying->mask) && !is_swizzled)
        ir_decorate(decorations, IR_COMPONENT, first_component(varying->mask));
    if (kind == TABLE_PATCH)
        ir_mark(decorations, IR_PATCH);
    if (kind > TABLE_OUTPUT)
        ir_decorate(decorations, IR_STREAM, kind - TABLE_OUTPUT);
    if (stage_of(l) == DXBC_PIXEL && !is_output)
        decorate_interpolation(variable, varying->component_type == COMPONENT_FLOAT
                                             ? varying->interpolation
                                             : FLAT_INTERPOLATION);
    return variable->value;
}

/* Patch constants follow the control points. Where that would pass the last location, those of
 * their registers that need one are packed, and if they still do not fit, they start again from 0:
 * drivers number the two kinds apart. */
static uint32_t patch_location(const lifter *l, uint32_t number)
{
    const varying_table *patch = &l->shader->tables[TABLE_PATCH];
    uint32_t first =
        registers_in(&l->shader->tables[stage_of(l) == DXBC_HULL ? TABLE_OUTPUT : TABLE_INPUT]);
    uint32_t placed = 0;
    FOR_EACH(varying, &patch->varyings)
        if (varying->system < SYSTEM_QUAD_EDGE)
            placed |= 1U << varying->number;
    if (!((uint64_t)placed << first >> VARYING_REGISTERS))
        return first + number;
    if (first + (uint32_t)__builtin_popcount(placed) > VARYING_REGISTERS)
        first = 0;
    return first + (uint32_t)__builtin_popcount(placed & mask_of_first(number));
}

static uint32_t location_for(const lifter *l, table_kind kind, const dxbc_varying *varying)
{
    if (varying->given_location)
        return varying->given_location - 1U;
    return kind == TABLE_PATCH ? patch_location(l, varying->number) : varying->number;
}

/* Drivers keep one stream for each location, so where streams share a register, only the rasterised
 * or else the first has its location. Stream output takes the others through copies. */
static bool yields_location(const lifter *l, table_kind kind, uint32_t number)
{
    uint32_t rasterized = TABLE_OUTPUT + l->rasterized_stream;
    /* A fit moves each output to the runtime's own location. */
    if (kind < TABLE_OUTPUT || kind == rasterized || !l->ctx->options.limits.known ||
        l->ctx->options.fit)
        return false;
    for (uint32_t other = TABLE_OUTPUT; other < TABLE_COUNT; other++)
        if ((other < kind || other == rasterized) &&
            covered_mask(&l->shader->tables[other], number))
            return true;
    return false;
}

static void bind_table(lifter *l, table_kind kind)
{
    const varying_table *table = &l->shader->tables[kind];
    l->varyings[kind] = ARENA_ARRAY(l->module->memory, bound_varying, table->varyings.count);
    for (uint32_t i = 0; i < table->varyings.count; i++) {
        const dxbc_varying *varying = &table->varyings.items[i];
        bound_varying *bound = &l->varyings[kind][i];
        if (varying->system && is_builtin(l, kind, varying))
            bind_builtin(l, kind, varying, bound);
        /* A stage cannot know whether a later one reads these, which only a location can carry. */
        bool may_be_read = kind == TABLE_OUTPUT && stage_of(l) != DXBC_GEOMETRY &&
                           (varying->system == SYSTEM_LAYER || varying->system == SYSTEM_VIEWPORT);
        if ((!bound->system || may_be_read) && !yields_location(l, kind, varying->number))
            bound->variable = bind_location(l, kind, varying, location_for(l, kind, varying));
    }
}

/* Only one stream can have Vulkan's built-ins: the first with a position. */
static uint32_t find_rasterized_stream(const dxbc_shader *shader)
{
    for (uint32_t stream = 0; stream < STREAMS; stream++)
        FOR_EACH(varying, &shader->tables[TABLE_OUTPUT + stream].varyings)
            if (varying->system == SYSTEM_POSITION)
                return stream;
    return 0;
}

void bind_varyings(lifter *l)
{
    l->rasterized_stream = find_rasterized_stream(l->shader);
    for (uint32_t kind = 0; kind < TABLE_COUNT; kind++)
        if (l->shader->tables[kind].varyings.count)
            bind_table(l, (table_kind)kind);
    /* Vulkan goes by this variable, which need not be read either. */
    if (l->shader->runs_per_sample)
        ir_variable_of(l->module, builtin_variable(l, IR_BUILTIN_SAMPLE_ID, IR_STORAGE_INPUT))
            ->flags |= IR_VARIABLE_KEEP;
}
