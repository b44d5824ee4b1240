/* Holds a shader's workgroup, memory, interface and texel offsets against the device's limits. */
#include "base/diagnostics.h"
#include "base/stage.h"
#include "ir/layout.h"
#include "ir/resources.h"
#include "ir/sizes.h"
#include "passes/passes.h"

enum {
    COMPONENTS_OF_A_LOCATION = 4,
    COMPONENT_BYTES = 4,
};

/* How much of something the shader takes, and the last place that added to it. */
typedef struct amount {
    uint64_t count;
    source_location location;
} amount;

typedef struct usage {
    amount locations[2]; /* of inputs and of outputs: one past the highest */
    amount clip_distances[2];
    amount cull_distances[2];
    amount vertex_components[STREAM_BUFFER_COUNT]; /* of the outputs of each stream */
    amount patch_components;
    amount mesh_components[2]; /* in whole locations, for each vertex and for each primitive */
    amount payload_bytes;
    amount captured_bytes[STREAM_BUFFER_COUNT]; /* of each buffer */
    uint32_t stream_of_buffer[STREAM_BUFFER_COUNT];
} usage;

typedef struct checker {
    ir_module *module;
    const device_limits *limits;
    ir_sizes sizes;
} checker;

static void add(amount *total, uint64_t count, source_location location)
{
    total->count += count;
    total->location = location;
}

static void raise_to(amount *highest, uint64_t count, source_location location)
{
    if (count > highest->count)
        *highest = (amount){count, location};
}

static amount sum(amount first, amount second)
{
    return (amount){first.count + second.count, second.count ? second.location : first.location};
}

static uint64_t allowed(const checker *c, device_limit limit)
{
    return (uint64_t)device_limit_or(c->limits, limit, INT64_MAX);
}

/* The limit counts `parts` for each one of `what`. */
static bool within_parts(const checker *c, amount needed, device_limit limit, uint32_t parts,
                         const char *what)
{
    uint64_t most = allowed(c, limit) / parts;
    if (needed.count > most)
        diag_error(c->module->ctx, DIAG_DEVICE_LIMIT, needed.location,
                   "the %s shader needs %llu %s, but the device allows %llu (%s)",
                   scl_stage_name(c->module->stage), (unsigned long long)needed.count, what,
                   (unsigned long long)most, device_limit_name(limit));
    return needed.count <= most;
}

static bool within(const checker *c, amount needed, device_limit limit, const char *what)
{
    return within_parts(c, needed, limit, 1, what);
}

static amount of_mode(const checker *c, ir_mode mode, uint32_t operand)
{
    const ir_mode_setting *setting = ir_find_mode(c->module, mode);
    return (amount){setting ? setting->operands[operand] : 0, 0};
}

/* ---- Inputs and outputs --------------------------------------------------------------------- */

static const struct location_limit {
    device_limit limit;
    uint32_t parts; /* 0 where the stage has no such variables */
} location_limits[STAGE_COUNT][2] = {
    [SCL_STAGE_VERTEX] = {{DEVICE_VERTEX_ATTRIBUTES, 1}, {DEVICE_VERTEX_OUTPUTS, 4}},
    [SCL_STAGE_TESS_CONTROL] = {{DEVICE_CONTROL_INPUTS, 4}, {DEVICE_CONTROL_OUTPUTS, 4}},
    [SCL_STAGE_TESS_EVALUATION] = {{DEVICE_EVALUATION_INPUTS, 4}, {DEVICE_EVALUATION_OUTPUTS, 4}},
    [SCL_STAGE_GEOMETRY] = {{DEVICE_GEOMETRY_INPUTS, 4}, {DEVICE_GEOMETRY_OUTPUTS, 4}},
    [SCL_STAGE_FRAGMENT] = {{DEVICE_FRAGMENT_INPUTS, 4}, {DEVICE_FRAGMENT_ATTACHMENTS, 1}},
    [SCL_STAGE_MESH] = {[1] = {DEVICE_MESH_OUTPUTS, 4}},
};

static uint32_t end_of_locations(const ir_module *module, const ir_variable *variable, ir_type type)
{
    const ir_struct *block = ir_block_of(module, variable);
    if (ir_has(&variable->decorations, IR_LOCATION) || !block)
        return variable->decorations.values[IR_LOCATION] + ir_location_count(module, type);
    uint32_t end = 0;
    for (const ir_member *member = block->members; member < block->members + block->member_count;
         member++) {
        uint32_t own =
            member->decorations.values[IR_LOCATION] + ir_location_count(module, member->type);
        end = own > end ? own : end;
    }
    return end;
}

static uint64_t components_of(checker *c, ir_type type)
{
    return (ir_least_bytes(&c->sizes, type) + COMPONENT_BYTES - 1) / COMPONENT_BYTES;
}

static bool is_marked(const ir_module *module, const ir_variable *variable, ir_decoration mark)
{
    const ir_struct *block = ir_block_of(module, variable);
    return ir_has(&variable->decorations, mark) ||
           (block && block->member_count && ir_has(&block->members[0].decorations, mark));
}

static void count_captured(checker *c, usage *used, const ir_variable *variable, ir_type type)
{
    const uint32_t *values = variable->decorations.values;
    source_location location = variable->location;
    within(c, (amount){values[IR_XFB_BUFFER] + UINT64_C(1), location}, DEVICE_FEEDBACK_BUFFERS,
           "transform-feedback buffers");
    within(c, (amount){values[IR_XFB_STRIDE], location}, DEVICE_FEEDBACK_STRIDE,
           "bytes between captured vertices");
    uint32_t buffer = values[IR_XFB_BUFFER] % STREAM_BUFFER_COUNT;
    used->stream_of_buffer[buffer] = values[IR_STREAM];
    amount *end = &used->captured_bytes[buffer];
    const ir_struct *block = ir_block_of(c->module, variable);
    if (!block)
        raise_to(end, values[IR_OFFSET] + ir_least_bytes(&c->sizes, type), location);
    for (uint32_t i = 0; block && i < block->member_count; i++) {
        const ir_member *member = &block->members[i];
        if (ir_has(&member->decorations, IR_OFFSET))
            raise_to(end,
                     member->decorations.values[IR_OFFSET] +
                         ir_least_bytes(&c->sizes, member->type),
                     member->location);
    }
}

/* Direct3D has the same totals. So that all of its shaders fit, the point size and the copies for
 * transform feedback, which a translation adds, are not counted. */
static void count_output(checker *c, usage *used, const ir_variable *variable, ir_type type)
{
    const ir_decorations *decorations = &variable->decorations;
    bool is_user = ir_is_user_varying(c->module, variable);
    uint64_t components = components_of(c, type);
    if (ir_has(decorations, IR_STREAM))
        within(c, (amount){decorations->values[IR_STREAM] + UINT64_C(1), variable->location},
               DEVICE_FEEDBACK_STREAMS, "streams");
    if (ir_has(decorations, IR_XFB_BUFFER))
        count_captured(c, used, variable, type);
    if (!(variable->flags & IR_VARIABLE_USED) || ir_is_builtin(variable, IR_BUILTIN_POINT_SIZE) ||
        (ir_has(decorations, IR_XFB_BUFFER) && !c->module->glsl_version))
        return;
    if (c->module->stage == SCL_STAGE_MESH) {
        bool is_indices = ir_is_builtin(variable, IR_BUILTIN_PRIMITIVE_POINT_INDICES) ||
                          ir_is_builtin(variable, IR_BUILTIN_PRIMITIVE_LINE_INDICES) ||
                          ir_is_builtin(variable, IR_BUILTIN_PRIMITIVE_TRIANGLE_INDICES);
        if (is_user)
            components = (uint64_t)ir_location_count(c->module, type) * COMPONENTS_OF_A_LOCATION;
        if (!is_indices && decorations->values[IR_COMPONENT] == 0)
            add(&used->mesh_components[is_marked(c->module, variable, IR_PER_PRIMITIVE)],
                components, variable->location);
    } else if (is_marked(c->module, variable, IR_PATCH)) {
        add(&used->patch_components, is_user ? components : 0, variable->location);
    } else {
        add(&used->vertex_components[decorations->values[IR_STREAM] % STREAM_BUFFER_COUNT],
            components, variable->location);
    }
}

static void count_varying(checker *c, usage *used, ir_variable *variable)
{
    const ir_module *module = c->module;
    bool is_output = variable->storage == IR_STORAGE_OUTPUT;
    ir_type type = ir_varying_type(module, variable);
    const struct location_limit *room = &location_limits[module->stage][is_output];
    if (room->parts && ir_is_user_varying(module, variable)) {
        uint32_t end = end_of_locations(module, variable, type);
        bool has_bytes = ir_info(module, type)->holds & IR_HOLDS_8_BITS;
        /* One that is only declared would make the module invalid, and nothing misses it. */
        if (!(variable->flags & IR_VARIABLE_USED) &&
            (has_bytes || end > allowed(c, room->limit) / room->parts)) {
            variable->flags &= ~(uint32_t)IR_VARIABLE_KEEP;
            return;
        }
        if (has_bytes)
            diag_error(module->ctx, DIAG_MISSING_FEATURE, variable->location,
                       "no Vulkan device takes 8-bit inputs or outputs; pass a 32-bit integer");
        raise_to(&used->locations[is_output], end, variable->location);
    }
    amount length = {ir_info(module, type)->count, variable->location};
    if (ir_is_builtin(variable, IR_BUILTIN_CLIP_DISTANCE))
        used->clip_distances[is_output] = length;
    else if (ir_is_builtin(variable, IR_BUILTIN_CULL_DISTANCE))
        used->cull_distances[is_output] = length;
    else if (ir_is_builtin(variable, IR_BUILTIN_SAMPLE_MASK))
        within(c, length, DEVICE_SAMPLE_MASK_WORDS, "words of sample mask");
    if (is_output)
        count_output(c, used, variable, type);
}

static void check_side(const checker *c, const usage *used, bool is_output)
{
    const struct location_limit *room = &location_limits[c->module->stage][is_output];
    if (room->parts)
        within_parts(c, used->locations[is_output], room->limit, room->parts,
                     is_output ? "output locations" : "input locations");
    amount clip = used->clip_distances[is_output];
    amount cull = used->cull_distances[is_output];
    if (within(c, clip, DEVICE_CLIP_DISTANCES, "clip distances") &&
        within(c, cull, DEVICE_CULL_DISTANCES, "cull distances"))
        within(c, sum(clip, cull), DEVICE_DISTANCES, "clip and cull distances together");
}

static void check_captured(const checker *c, const usage *used)
{
    amount streams[STREAM_BUFFER_COUNT] = {0};
    for (uint32_t buffer = 0; buffer < STREAM_BUFFER_COUNT; buffer++) {
        amount *stream = &streams[used->stream_of_buffer[buffer] % STREAM_BUFFER_COUNT];
        if (within(c, used->captured_bytes[buffer], DEVICE_FEEDBACK_BUFFER_BYTES,
                   "bytes of a vertex in one transform-feedback buffer"))
            *stream = sum(*stream, used->captured_bytes[buffer]);
    }
    for (uint32_t stream = 0; stream < STREAM_BUFFER_COUNT; stream++)
        within(c, streams[stream], DEVICE_FEEDBACK_STREAM_BYTES,
               "captured bytes of a vertex in one stream");
}

/* ---- Texel offsets -------------------------------------------------------------------------- */

static void check_offset(const checker *c, ir_value offset, bool gathers, source_location location)
{
    const ir_module *module = c->module;
    if (!ir_is_constant(module, offset) || ir_op_of(module, offset) == IR_NULL)
        return;
    const ir_type_info *info = ir_info(module, ir_type_of(module, offset));
    device_limit low = gathers ? DEVICE_LEAST_GATHER_OFFSET : DEVICE_LEAST_TEXEL_OFFSET;
    device_limit high = gathers ? DEVICE_GATHER_OFFSET : DEVICE_TEXEL_OFFSET;
    for (uint32_t i = 0; i < info->count; i++) {
        if (info->kind == IR_KIND_ARRAY) {
            check_offset(c, ir_operands(module, offset)[i], gathers, location);
            continue;
        }
        int32_t texels = (int32_t)ir_constant_bits(module, offset, i);
        device_limit limit = texels < 0 ? low : high;
        int64_t bound = device_limit_or(c->limits, limit, texels);
        if (texels < 0 ? texels < bound : texels > bound) {
            diag_error(module->ctx, DIAG_DEVICE_LIMIT, location,
                       "this offset is %d texels, but the device goes only as far as %lld (%s)",
                       texels, (long long)bound, device_limit_name(limit));
            return;
        }
    }
}

static void check_offsets(const checker *c)
{
    enum {
        OFFSETS = IR_IMAGE_CONSTANT_OFFSET | IR_IMAGE_OFFSET | IR_IMAGE_OFFSETS
    };
    const ir_module *module = c->module;
    FOR_EACH(instruction, &module->instructions) {
        ir_op op = instruction->op;
        if (!ir_op_is(op, IR_FAMILY_TEXELS) || !(instruction->flags & IR_LIVE))
            continue;
        const uint32_t *mask =
            module->operands.items + instruction->operands + ir_ops[op].leading_values;
        if (!(*mask & OFFSETS))
            continue;
        int before = __builtin_popcount(*mask & (IR_IMAGE_BIAS | IR_IMAGE_LOD)) +
                     (*mask & IR_IMAGE_GRADIENT ? 2 : 0);
        bool gathers = op == IR_GATHER || op == IR_GATHER_COMPARE || op == IR_SPARSE_GATHER ||
                       op == IR_SPARSE_GATHER_COMPARE;
        check_offset(c, mask[1 + before], gathers, instruction->location);
    }
}

/* ---- Stages --------------------------------------------------------------------------------- */

static void check_tess_control(const checker *c, const usage *used)
{
    amount vertices = of_mode(c, IR_MODE_OUTPUT_VERTICES, 0);
    amount total = used->vertex_components[0];
    total.count *= vertices.count;
    if (within(c, vertices, DEVICE_PATCH_SIZE, "vertices in a patch") &&
        within(c, used->patch_components, DEVICE_CONTROL_PATCH_OUTPUTS,
               "per-patch output components"))
        within(c, sum(total, used->patch_components), DEVICE_CONTROL_TOTAL_OUTPUTS,
               "output components in all");
}

static void check_geometry(const checker *c, const usage *used)
{
    amount vertices = of_mode(c, IR_MODE_OUTPUT_VERTICES, 0);
    amount total = {0};
    for (uint32_t stream = 0; stream < STREAM_BUFFER_COUNT; stream++)
        raise_to(&total, used->vertex_components[stream].count * vertices.count,
                 used->vertex_components[stream].location);
    within(c, of_mode(c, IR_MODE_INVOCATIONS, 0), DEVICE_GEOMETRY_INVOCATIONS, "invocations");
    if (within(c, vertices, DEVICE_GEOMETRY_VERTICES, "output vertices"))
        within(c, total, DEVICE_GEOMETRY_TOTAL_OUTPUTS, "output components over all its vertices");
}

/* `first` is the limit of x. A size that the pipeline may specialise is the program's to check. */
static amount check_workgroup(checker *c, device_limit first, device_limit shared)
{
    static const char along[][24] = {"invocations along x", "invocations along y",
                                     "invocations along z"};
    amount invocations = {1, 0};
    bool fits = !c->module->workgroup_size;
    for (uint32_t axis = 0; fits && axis < COUNT_OF(along); axis++) {
        amount size = of_mode(c, IR_MODE_LOCAL_SIZE, axis);
        fits = within(c, size, first + axis, along[axis]);
        invocations.count *= size.count;
    }
    if (fits)
        within(c, invocations, first + COUNT_OF(along), "invocations in a workgroup");
    amount bytes = {0};
    bytes.count = ir_shared_bytes(&c->sizes, &bytes.location);
    return within(c, bytes, shared, "bytes of shared memory") ? bytes : (amount){0};
}

static amount mesh_output_bytes(const checker *c, amount components, amount count,
                                device_limit step)
{
    uint64_t granularity = (uint64_t)device_limit_or(c->limits, step, 1);
    if (granularity)
        count.count = (count.count + granularity - 1) / granularity * granularity;
    components.count *= count.count * COMPONENT_BYTES;
    return components;
}

static void check_mesh(checker *c, const usage *used)
{
    amount shared = check_workgroup(c, DEVICE_MESH_SIZE_X, DEVICE_MESH_SHARED);
    within(c, sum(shared, used->payload_bytes), DEVICE_MESH_PAYLOAD_AND_SHARED,
           "bytes of payload and shared memory");
    amount vertices = of_mode(c, IR_MODE_OUTPUT_VERTICES, 0);
    amount primitives = of_mode(c, IR_MODE_OUTPUT_PRIMITIVES, 0);
    if (!within(c, vertices, DEVICE_MESH_VERTICES, "output vertices") ||
        !within(c, primitives, DEVICE_MESH_PRIMITIVES, "output primitives"))
        return;
    amount bytes =
        sum(mesh_output_bytes(c, used->mesh_components[0], vertices, DEVICE_MESH_VERTEX_STEP),
            mesh_output_bytes(c, used->mesh_components[1], primitives, DEVICE_MESH_PRIMITIVE_STEP));
    if (within(c, bytes, DEVICE_MESH_OUTPUT_BYTES, "bytes of outputs"))
        within(c, sum(bytes, used->payload_bytes), DEVICE_MESH_PAYLOAD_AND_OUTPUT,
               "bytes of payload and outputs");
}

static void check_task(checker *c, const usage *used)
{
    amount shared = check_workgroup(c, DEVICE_TASK_SIZE_X, DEVICE_TASK_SHARED);
    if (within(c, used->payload_bytes, DEVICE_TASK_PAYLOAD, "bytes of payload"))
        within(c, sum(shared, used->payload_bytes), DEVICE_TASK_PAYLOAD_AND_SHARED,
               "bytes of payload and shared memory");
}

void pass_check_device_limits(ir_module *module)
{
    checker c = {module, &module->ctx->options.limits, {.module = module}};
    if (!c.limits->known || module->ctx->error_count)
        return;
    usage used = {0};
    FOR_EACH(each, &module->variables) {
        ir_variable *variable = *each;
        if (!ir_is_kept(variable))
            continue;
        if (variable->storage == IR_STORAGE_INPUT || variable->storage == IR_STORAGE_OUTPUT)
            count_varying(&c, &used, variable);
        else if (variable->storage == IR_STORAGE_TASK_PAYLOAD)
            add(&used.payload_bytes, ir_least_bytes(&c.sizes, variable->type), variable->location);
    }
    check_offsets(&c);
    check_side(&c, &used, false);
    check_side(&c, &used, true);
    if (ir_find_mode(module, IR_MODE_XFB))
        check_captured(&c, &used);
    if (module->stage == SCL_STAGE_TESS_CONTROL)
        check_tess_control(&c, &used);
    else if (module->stage == SCL_STAGE_GEOMETRY)
        check_geometry(&c, &used);
    else if (module->stage == SCL_STAGE_COMPUTE)
        check_workgroup(&c, DEVICE_COMPUTE_SIZE_X, DEVICE_COMPUTE_SHARED);
    else if (module->stage == SCL_STAGE_TASK)
        check_task(&c, &used);
    else if (module->stage == SCL_STAGE_MESH)
        check_mesh(&c, &used);
}
