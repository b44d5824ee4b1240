/* A fit in the making: what any module says of itself. */
#include "draft.h"

#include "trace.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    REFUSAL_BYTES = 256,
    MOST_ELEMENTS = 32, /* in an array of varyings, or of vertices */
    MOST_LOCATIONS = 64,
    MOST_RESOURCES = 4096,
};

bool draft_refuse(draft *work, const char *format, ...)
{
    if (work->outcome.refusal)
        return false;
    char text[REFUSAL_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    /* It may quote a name from the module. */
    for (char *at = text; *at; at++)
        if (*at < ' ' || *at > '~')
            *at = '?';
    const char *copy = pool_copy(work->memory, text, strlen(text));
    work->outcome.refusal = copy ? copy : "memory ran out";
    return false;
}

static const char *copy_name(const draft *work, const char *name)
{
    return name && *name ? pool_copy(work->memory, name, strlen(name)) : NULL;
}

uint32_t draft_contents(const draft *work, uint32_t variable)
{
    return spirv_follow(&work->module, spirv_follow(&work->module, variable, 1), 3);
}

/* Takes one sized array off the type, and gives its length; 0 if it is none. */
static uint32_t take_array(const spirv_module *in, uint32_t *type)
{
    if (spirv_opcode(in, *type) != SpvOpTypeArray)
        return 0;
    uint32_t length = spirv_operand(in, spirv_follow(in, *type, 3), 3);
    *type = spirv_follow(in, *type, 2);
    return length;
}

static scl_type_kind kind_of_number(const spirv_module *in, uint32_t type)
{
    return spirv_opcode(in, type) == SpvOpTypeFloat ? SCL_TYPE_FLOAT
           : spirv_operand(in, type, 3)             ? SCL_TYPE_INT
                                                    : SCL_TYPE_UINT;
}

/* ---- Modes ---------------------------------------------------------------------------------- */

static void read_modes(draft *work)
{
    static const struct {
        SpvExecutionMode mode;
        uint8_t input_vertices;
        uint8_t tessellator;
    } modes[] = {
        {SpvExecutionModeInputPoints, 1, 0},
        {SpvExecutionModeInputLines, 2, 0},
        {SpvExecutionModeTriangles, 3, 0},
        {SpvExecutionModeInputLinesAdjacency, 4, 0},
        {SpvExecutionModeInputTrianglesAdjacency, 6, 0},
        {SpvExecutionModeSpacingEqual, 0, SCL_FIT_EQUAL_SPACING},
        {SpvExecutionModeSpacingFractionalEven, 0, SCL_FIT_EVEN_SPACING},
        {SpvExecutionModeSpacingFractionalOdd, 0, SCL_FIT_ODD_SPACING},
        {SpvExecutionModeVertexOrderCw, 0, SCL_FIT_CLOCKWISE},
        {SpvExecutionModeVertexOrderCcw, 0, SCL_FIT_COUNTERCLOCKWISE},
        {SpvExecutionModePointMode, 0, SCL_FIT_POINTS},
    };
    const spirv_module *in = &work->module;
    for (uint32_t at = 0; (at = spirv_next_global(in, at));) {
        for (size_t i = 0; spirv_opcode(in, at) == SpvOpExecutionMode && i < COUNT_OF(modes); i++) {
            if (spirv_operand(in, at, 2) != modes[i].mode)
                continue;
            work->fit->tessellator |= modes[i].tessellator;
            if (work->fit->stage == SCL_STAGE_GEOMETRY && modes[i].input_vertices)
                work->fit->input_vertices = modes[i].input_vertices;
        }
    }
}

/* ---- Inputs and outputs --------------------------------------------------------------------- */

/* The numbers that a built-in may have: exactly `components` in each of `most_length` elements. */
static const struct builtin_row {
    SpvBuiltIn builtin;
    uint8_t components;
    uint8_t most_length;
} builtin_rows[SCL_FIT_INNER_LEVEL + 1] = {
    [SCL_FIT_POSITION] = {SpvBuiltInPosition, 4, 0},
    [SCL_FIT_POINT_SIZE] = {SpvBuiltInPointSize, 1, 0},
    [SCL_FIT_CLIP_DISTANCE] = {SpvBuiltInClipDistance, 1, 8},
    [SCL_FIT_CULL_DISTANCE] = {SpvBuiltInCullDistance, 1, 8},
    [SCL_FIT_LAYER] = {SpvBuiltInLayer, 1, 0},
    [SCL_FIT_VIEWPORT] = {SpvBuiltInViewportIndex, 1, 0},
    [SCL_FIT_PRIMITIVE_ID] = {SpvBuiltInPrimitiveId, 1, 0},
    [SCL_FIT_OUTER_LEVEL] = {SpvBuiltInTessLevelOuter, 1, 4},
    [SCL_FIT_INNER_LEVEL] = {SpvBuiltInTessLevelInner, 1, 2},
};

/* SCL_FIT_NOTHING for a built-in that the pipeline itself supplies or takes. */
static scl_fit_role role_of(const draft *work, uint32_t id, bool is_output)
{
    uint32_t builtin = 0;
    if (!spirv_decoration(&work->module, id, SPIRV_WHOLE, SpvDecorationBuiltIn, &builtin))
        return SCL_FIT_LOCATION;
    if (builtin == SpvBuiltInPrimitiveId && !is_output && work->fit->stage != SCL_STAGE_FRAGMENT)
        return SCL_FIT_NOTHING;
    for (scl_fit_role role = SCL_FIT_POSITION; role <= SCL_FIT_INNER_LEVEL; role++)
        if (builtin_rows[role].builtin == builtin)
            return role;
    return SCL_FIT_NOTHING;
}

static void read_decorations(const spirv_module *in, uint32_t id, scl_fit_varying *varying)
{
    static const struct {
        SpvDecoration decoration;
        uint32_t flag;
    } flags[] = {
        {SpvDecorationPatch, SCL_FIT_PATCH},
        {SpvDecorationFlat, SCL_FIT_FLAT},
        {SpvDecorationNoPerspective, SCL_FIT_NO_PERSPECTIVE},
        {SpvDecorationCentroid, SCL_FIT_CENTROID},
        {SpvDecorationSample, SCL_FIT_PER_SAMPLE},
        {SpvDecorationInvariant, SCL_FIT_INVARIANT},
        {SpvDecorationOffset, SCL_FIT_CAPTURED},
    };
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (spirv_decoration(in, id, SPIRV_WHOLE, flags[i].decoration, NULL))
            varying->flags |= flags[i].flag;
    uint32_t index = 0;
    spirv_decoration(in, id, SPIRV_WHOLE, SpvDecorationIndex, &index);
    varying->flags |= index ? SCL_FIT_SECOND_SOURCE : 0;
    spirv_decoration(in, id, SPIRV_WHOLE, SpvDecorationLocation, &varying->location);
    spirv_decoration(in, id, SPIRV_WHOLE, SpvDecorationComponent, &varying->component);
    spirv_decoration(in, id, SPIRV_WHOLE, SpvDecorationStream, &varying->stream);
    spirv_decoration(in, id, SPIRV_WHOLE, SpvDecorationXfbBuffer, &varying->feedback_buffer);
    spirv_decoration(in, id, SPIRV_WHOLE, SpvDecorationXfbStride, &varying->feedback_stride);
    spirv_decoration(in, id, SPIRV_WHOLE, SpvDecorationOffset, &varying->feedback_offset);
}

static bool has_vertices(scl_stage stage, const scl_fit_varying *varying)
{
    if (varying->flags & SCL_FIT_PATCH || varying->role >= SCL_FIT_LAYER)
        return false;
    return stage == SCL_STAGE_TESS_CONTROL ||
           (!(varying->flags & SCL_FIT_OUTPUT) &&
            (stage == SCL_STAGE_TESS_EVALUATION || stage == SCL_STAGE_GEOMETRY));
}

/* False if it is not numbers of 16 or 32 bits, in a vector, in an array. */
static bool read_shape(const draft *work, uint32_t type, scl_fit_varying *varying)
{
    const spirv_module *in = &work->module;
    if (has_vertices(work->fit->stage, varying) && !(varying->vertex_count = take_array(in, &type)))
        return false;
    varying->length = take_array(in, &type);
    varying->component_count = 1;
    if (spirv_opcode(in, type) == SpvOpTypeVector) {
        varying->component_count = spirv_operand(in, type, 3);
        type = spirv_follow(in, type, 2);
    }
    varying->component_type = kind_of_number(in, type);
    /* Vertex attributes and render targets take either size. */
    bool is_small = spirv_operand(in, type, 2) == 16 && varying->role == SCL_FIT_LOCATION;
    if (is_small && draft_meets_stage(work, varying))
        varying->flags |= SCL_FIT_16_BITS;
    const struct builtin_row *row = &builtin_rows[varying->role];
    if (row->components &&
        (varying->component_count != row->components || varying->length > row->most_length ||
         (row->most_length && !varying->length)))
        return false;
    return (spirv_opcode(in, type) == SpvOpTypeInt || spirv_opcode(in, type) == SpvOpTypeFloat) &&
           (is_small || spirv_operand(in, type, 2) == 32) && varying->component < 4 &&
           varying->component_count - 1 < 4 - varying->component &&
           varying->length <= MOST_ELEMENTS && varying->vertex_count <= MOST_ELEMENTS &&
           varying->location < MOST_LOCATIONS && varying->stream < 4;
}

static scl_fit_slot own_slot(const scl_fit_varying *varying, uint32_t number)
{
    if (varying->role != SCL_FIT_LOCATION)
        return (scl_fit_slot){varying->role, 0, number};
    uint32_t location = varying->location + !!(varying->flags & SCL_FIT_SECOND_SOURCE);
    return (scl_fit_slot){SCL_FIT_LOCATION, location + number / varying->component_count,
                          varying->component + number % varying->component_count};
}

static bool read_varying(draft *work, uint32_t variable, bool is_output)
{
    const spirv_module *in = &work->module;
    uint32_t id = spirv_operand(in, variable, 2);
    scl_fit_varying varying = {.flags = is_output ? SCL_FIT_OUTPUT : 0,
                               .role = role_of(work, id, is_output)};
    if (varying.role == SCL_FIT_NOTHING)
        return true;
    read_decorations(in, id, &varying);
    if (!read_shape(work, draft_contents(work, variable), &varying))
        return draft_refuse(work, "its %s '%.60s' has a type that cannot be matched",
                            is_output ? "output" : "input", spirv_name(in, id));
    if (work->fit->varying_count == DRAFT_MOST_VARYINGS)
        return draft_refuse(work, "it has more than %d inputs and outputs", DRAFT_MOST_VARYINGS);
    scl_fit_slot *carries = POOL_NEW(work->memory, scl_fit_slot, varying_numbers(&varying));
    if (!carries)
        return draft_refuse(work, "memory ran out");
    for (uint32_t i = 0; i < varying_numbers(&varying); i++)
        carries[i] = own_slot(&varying, i);
    varying.carries = carries;
    varying.name = copy_name(work, spirv_name(in, id));
    work->origins[work->fit->varying_count] = (draft_varying){id, carries};
    work->varyings[work->fit->varying_count++] = varying;
    return true;
}

uint32_t draft_find_varying(const draft *work, uint32_t id)
{
    for (uint32_t i = 0; id && i < work->fit->varying_count; i++)
        if (work->origins[i].id == id)
            return i;
    return UINT32_MAX;
}

/* ---- Resources and values ------------------------------------------------------------------- */

uint32_t draft_next_resource(const draft *work, uint32_t at)
{
    while ((at = spirv_next_global_variable(&work->module, at))) {
        uint32_t storage = spirv_operand(&work->module, at, 3);
        if (storage == SpvStorageClassUniformConstant || storage == SpvStorageClassUniform ||
            storage == SpvStorageClassStorageBuffer || storage == SpvStorageClassPushConstant)
            break;
    }
    return at;
}

scl_fit_resource draft_describe(const draft *work, uint32_t variable, uint32_t *count)
{
    static const scl_dimension dimensions[SpvDimSubpassData + 1] = {
        [SpvDim1D] = SCL_DIMENSION_1D,         [SpvDim2D] = SCL_DIMENSION_2D,
        [SpvDim3D] = SCL_DIMENSION_3D,         [SpvDimCube] = SCL_DIMENSION_CUBE,
        [SpvDimBuffer] = SCL_DIMENSION_BUFFER, [SpvDimSubpassData] = SCL_DIMENSION_SUBPASS,
    };
    const spirv_module *in = &work->module;
    uint32_t type = draft_contents(work, variable);
    *count = spirv_opcode(in, type) == SpvOpTypeArray ? take_array(in, &type) : 1;
    if (spirv_opcode(in, type) == SpvOpTypeRuntimeArray) {
        *count = 0;
        type = spirv_follow(in, type, 2);
    }
    scl_fit_resource resource = {.kind =
                                     spirv_resource_kind(in, type, spirv_operand(in, variable, 3))};
    uint32_t id = spirv_operand(in, variable, 2);
    spirv_decoration(in, id, SPIRV_WHOLE, SpvDecorationDescriptorSet, &resource.set);
    spirv_decoration(in, id, SPIRV_WHOLE, SpvDecorationBinding, &resource.binding);
    if (spirv_opcode(in, type) == SpvOpTypeSampledImage)
        type = spirv_follow(in, type, 2);
    if (spirv_opcode(in, type) == SpvOpTypeImage &&
        spirv_operand(in, type, 3) <= SpvDimSubpassData) {
        resource.component_type = kind_of_number(in, spirv_follow(in, type, 2));
        resource.dimension = dimensions[spirv_operand(in, type, 3)];
        resource.arrayed = spirv_operand(in, type, 5);
        resource.multisampled = spirv_operand(in, type, 6);
    }
    return resource;
}

bool draft_add_resource(draft *work, const scl_fit_resource *resource)
{
    if (work->fit->resource_count == work->module.variable_count + DRAFT_SPARE_RESOURCES ||
        work->fit->resource_count == MOST_RESOURCES)
        return draft_refuse(work, "it has too many resources");
    work->resources[work->fit->resource_count++] = *resource;
    return true;
}

bool draft_add_value(draft *work, scl_fit_value value)
{
    if (work->fit->value_count == DRAFT_MOST_VALUES)
        return draft_refuse(work, "it has more than %d constants and members", DRAFT_MOST_VALUES);
    value.name = copy_name(work, value.name);
    work->values[work->fit->value_count++] = value;
    return true;
}

uint32_t draft_next_member_name(const draft *work, uint32_t type, uint32_t at)
{
    const spirv_module *in = &work->module;
    while ((at = spirv_next(in, at)) && at < type)
        if (spirv_opcode(in, at) == SpvOpMemberName &&
            spirv_operand(in, at, 1) == spirv_operand(in, type, 1))
            return at;
    return 0;
}

uint32_t draft_member_offset(const draft *work, uint32_t type, uint32_t member)
{
    uint32_t offset = 0;
    spirv_decoration(&work->module, spirv_operand(&work->module, type, 1), member,
                     SpvDecorationOffset, &offset);
    return offset;
}

/* ---- By name -------------------------------------------------------------------------------- */

static void add_pushed_members(draft *work, uint32_t type)
{
    const spirv_module *in = &work->module;
    uint32_t first = work->fit->value_count;
    for (uint32_t i = 0; i + 2 < spirv_length(in, type); i++)
        if (!draft_add_value(work, (scl_fit_value){.name = NULL,
                                                   .source = SCL_FIT_PUSHED,
                                                   .number = draft_member_offset(work, type, i)}))
            return;
    for (uint32_t at = 0; (at = draft_next_member_name(work, type, at));)
        if (spirv_operand(in, at, 2) < work->fit->value_count - first)
            work->values[first + spirv_operand(in, at, 2)].name =
                copy_name(work, spirv_string(in, at, 3));
}

/* What one module of a source reads from a buffer, another may have as specialisation constants. */
static void add_uniform_members(draft *work, uint32_t type, const scl_fit_resource *buffer)
{
    const spirv_module *in = &work->module;
    for (uint32_t at = 0; (at = draft_next_member_name(work, type, at));) {
        uint32_t member = spirv_operand(in, at, 2);
        uint32_t number = member < spirv_length(in, type) ? spirv_follow(in, type, 2 + member) : 0;
        const char *name = spirv_length(in, type) == 3 ? buffer->name : spirv_string(in, at, 3);
        if (spirv_opcode(in, number) == SpvOpTypeInt && spirv_operand(in, number, 2) == 32)
            draft_add_value(work, (scl_fit_value){name, SCL_FIT_UNIFORM,
                                                  draft_member_offset(work, type, member),
                                                  buffer->set, buffer->binding});
    }
}

void draft_by_name(draft *work)
{
    const spirv_module *in = &work->module;
    work->fit->by_name = true;
    for (uint32_t at = 0; (at = spirv_next_global(in, at));)
        if (spirv_opcode(in, at) == SpvOpDecorate &&
            spirv_operand(in, at, 2) == SpvDecorationSpecId)
            draft_add_value(work, (scl_fit_value){.name = spirv_name(in, spirv_operand(in, at, 1)),
                                                  .source = SCL_FIT_SPECIALIZATION,
                                                  .number = spirv_operand(in, at, 3)});
    for (uint32_t at = 0; !work->outcome.refusal && (at = draft_next_resource(work, at));) {
        uint32_t count = 0;
        uint32_t type = draft_contents(work, at);
        scl_fit_resource resource = draft_describe(work, at, &count);
        resource.name = copy_name(work, spirv_name(in, spirv_operand(in, at, 2)));
        if (resource.kind == SCL_RESOURCE_PUSH_CONSTANTS)
            add_pushed_members(work, type);
        else if (draft_add_resource(work, &resource) &&
                 resource.kind == SCL_RESOURCE_UNIFORM_BUFFER)
            add_uniform_members(work, type, &resource);
    }
}

/* ---- The whole ------------------------------------------------------------------------------ */

bool draft_begin(draft *work, pool *memory, const fit_request *request)
{
    *work = (draft){.memory = memory,
                    .request = request,
                    .module = spirv_open(request->words, request->word_count * sizeof(uint32_t))};
    const spirv_module *in = &work->module;
    work->entry = spirv_find_entry(in, request->stage, request->entry ? request->entry : "main");
    if (!work->entry || !spirv_is_whole(in))
        return draft_refuse(work, "its module is not a whole %s shader",
                            scl_stage_name(request->stage));
    if (!spirv_index(&work->module, memory))
        return draft_refuse(work, "memory ran out");
    uint32_t variables = in->variable_count;
    work->fit = POOL_NEW(memory, scl_fit, 1);
    work->resources = POOL_NEW(memory, scl_fit_resource, variables + DRAFT_SPARE_RESOURCES);
    work->values = POOL_NEW(memory, scl_fit_value, DRAFT_MOST_VALUES);
    work->varyings = POOL_NEW(memory, scl_fit_varying, variables + 1);
    work->origins = POOL_NEW(memory, draft_varying, variables + 1);
    if (!work->fit || !work->resources || !work->values || !work->varyings || !work->origins)
        return draft_refuse(work, "memory ran out");
    *work->fit = (scl_fit){.version = SCL_FIT_VERSION,
                           .stage = request->stage,
                           .resources = work->resources,
                           .values = work->values,
                           .varyings = work->varyings};
    trace_index(in);
    read_modes(work);
    for (uint32_t at = 0;
         request->stage < SCL_STAGE_COMPUTE && (at = spirv_next_global_variable(in, at));) {
        uint32_t storage = spirv_operand(in, at, 3);
        if ((storage == SpvStorageClassInput || storage == SpvStorageClassOutput) &&
            !read_varying(work, at, storage == SpvStorageClassOutput))
            return false;
    }
    return true;
}

fit_outcome draft_finish(draft *work)
{
    if (work->memory->ran_out)
        draft_refuse(work, "memory ran out");
    if (!work->outcome.refusal && !scl_fit_is_sound(work->fit))
        draft_refuse(work, "its module contradicts itself");
    work->outcome.fit = work->outcome.refusal ? NULL : work->fit;
    return work->outcome;
}
