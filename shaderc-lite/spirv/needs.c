/* Working out the features that a module needs, by Vulkan's rules for SPIR-V. */
#include "ir/resources.h"
#include "spirv/writer.h"

_Static_assert(FEATURE_COUNT <= UINT8_MAX + 1, "tables keep a feature in a byte");

void spirv_add_need(writer *w, feature needed)
{
    feature_set_put(&w->needed, needed, true);
    w->special_cases |= needed == FEATURE_BUFFER_ADDRESS ? CASE_TRANSFER : 0;
    VECTOR_PUSH(w->memory, &w->needs, (ir_requirement){needed, w->location});
}

static bool has_need(const writer *w, feature wanted)
{
    return feature_set_has(&w->needed, wanted);
}

void spirv_need_small_arithmetic(writer *w, uint32_t holds)
{
    need(w, holds & IR_HOLDS_8_BITS ? FEATURE_INT8 : FEATURE_NONE);
    need(w, holds & IR_HOLDS_INT16 ? FEATURE_INT16 : FEATURE_NONE);
    need(w, holds & IR_HOLDS_FLOAT16 ? FEATURE_FLOAT16 : FEATURE_NONE);
}

/* A device may be able to store small types in some places without computing with them. */
static void need_small_storage(writer *w, ir_storage storage, uint32_t holds)
{
    static const struct {
        ir_storage storage;
        feature for_8_bits;
        feature for_16_bits;
    } rows[] = {
        {IR_STORAGE_BUFFER, FEATURE_STORAGE_BUFFER_8, FEATURE_STORAGE_BUFFER_16},
        {IR_STORAGE_PHYSICAL, FEATURE_STORAGE_BUFFER_8, FEATURE_STORAGE_BUFFER_16},
        {IR_STORAGE_SHADER_RECORD, FEATURE_STORAGE_BUFFER_8, FEATURE_STORAGE_BUFFER_16},
        {IR_STORAGE_UNIFORM, FEATURE_UNIFORM_BUFFER_8, FEATURE_UNIFORM_BUFFER_16},
        {IR_STORAGE_PUSH_CONSTANT, FEATURE_PUSH_CONSTANT_8, FEATURE_PUSH_CONSTANT_16},
        {IR_STORAGE_INPUT, FEATURE_INT8, FEATURE_INPUT_OUTPUT_16},
        {IR_STORAGE_OUTPUT, FEATURE_INT8, FEATURE_INPUT_OUTPUT_16},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (rows[i].storage != storage)
            continue;
        need(w, holds & IR_HOLDS_8_BITS ? rows[i].for_8_bits : FEATURE_NONE);
        need(w, holds & (IR_HOLDS_INT16 | IR_HOLDS_FLOAT16) ? rows[i].for_16_bits : FEATURE_NONE);
        /* Vulkan's features cover a shader record, but SPIR-V's storage capabilities do not. */
        if (storage != IR_STORAGE_SHADER_RECORD)
            return;
    }
    if (storage == IR_STORAGE_WORKGROUP &&
        feature_set_has(&w->module->required, FEATURE_WORKGROUP_LAYOUT)) {
        need(w, holds & IR_HOLDS_8_BITS ? FEATURE_WORKGROUP_LAYOUT_8 : FEATURE_NONE);
        need(w, holds & (IR_HOLDS_INT16 | IR_HOLDS_FLOAT16) ? FEATURE_WORKGROUP_LAYOUT_16
                                                            : FEATURE_NONE);
    }
    spirv_need_small_arithmetic(w, holds);
}

static void need_for_image(writer *w, const ir_type_info *info)
{
    static const uint8_t format_needs[] = {
#define FORMAT(name, text, spirv, feature) FEATURE_##feature,
#include "ir/formats.def"
#undef FORMAT
    };
    ir_image_info image = info->image;
    need(w, format_needs[image.format]);
    if (ir_bits(info->element) == 64)
        need(w, FEATURE_INT64_IMAGE);
    if (image.dimension == IR_DIM_1D)
        need(w, image.storage ? FEATURE_IMAGE_1D : FEATURE_SAMPLED_1D);
    else if (image.dimension == IR_DIM_BUFFER)
        need(w, image.storage ? FEATURE_IMAGE_BUFFER : FEATURE_SAMPLED_BUFFER);
    else if (image.dimension == IR_DIM_CUBE && image.arrayed)
        need(w, image.storage ? FEATURE_IMAGE_CUBE_ARRAY : FEATURE_SAMPLED_CUBE_ARRAY);
    else if (image.dimension == IR_DIM_SUBPASS)
        need(w, FEATURE_INPUT_ATTACHMENT);
    if (image.multisampled && image.storage && image.dimension != IR_DIM_SUBPASS) {
        need(w, FEATURE_IMAGE_MULTISAMPLE);
        need(w, image.arrayed ? FEATURE_IMAGE_MULTISAMPLE_ARRAY : FEATURE_NONE);
    }
}

void spirv_need_for_type(writer *w, ir_type type)
{
    const ir_type_info *info = ir_info(w->module, type);
    if (info->kind == IR_KIND_SCALAR) {
        w->small_types |= info->holds & IR_HOLDS_SMALL;
        need(w, type == IR_BF16 ? FEATURE_BFLOAT16 : FEATURE_NONE);
        if (ir_bits(type) == 64)
            need(w, type == IR_F64 ? FEATURE_FLOAT64 : FEATURE_INT64);
    } else if (info->kind == IR_KIND_POINTER) {
        uint32_t holds = ir_info(w->module, info->element)->holds;
        uint32_t small = holds & IR_HOLDS_SMALL;
        if ((holds & IR_HOLDS_BFLOAT16) && info->storage != IR_STORAGE_FUNCTION &&
            info->storage != IR_STORAGE_PRIVATE && info->storage != IR_STORAGE_WORKGROUP)
            small |= IR_HOLDS_FLOAT16;
        if (small)
            need_small_storage(w, info->storage, small);
        if (info->storage == IR_STORAGE_PHYSICAL)
            need(w, FEATURE_BUFFER_ADDRESS);
        if (info->storage == IR_STORAGE_HIT_OBJECT_ATTRIBUTE)
            need(w, FEATURE_INVOCATION_REORDER);
    } else if (info->kind == IR_KIND_RAW && info->element) {
        need(w, FEATURE_COOPERATIVE_MATRIX);
        need(w, info->element == IR_BF16 ? FEATURE_BFLOAT16_MATRIX : FEATURE_NONE);
        spirv_need_small_arithmetic(w, info->holds);
    } else if (type == IR_HIT_OBJECT) {
        need(w, FEATURE_INVOCATION_REORDER);
    } else if (info->kind == IR_KIND_IMAGE) {
        need_for_image(w, info);
    } else if (type == IR_RAY_QUERY ||
               (type == IR_ACCELERATION_STRUCTURE && w->module->stage < SCL_STAGE_RAY_GENERATION)) {
        need(w, FEATURE_RAY_QUERY);
    }
}

/* A fragment shader may read what any stage that could have written it declares. */
static feature primitive_input_need(const writer *w, ir_builtin builtin)
{
    const options *settings = &w->module->ctx->options;
    if (!options_lacks_feature(settings, FEATURE_GEOMETRY))
        return FEATURE_GEOMETRY;
    if (builtin == IR_BUILTIN_LAYER)
        return options_has_feature(settings, FEATURE_OUTPUT_LAYER) ? FEATURE_OUTPUT_LAYER
                                                                   : FEATURE_VIEWPORT_AND_LAYER;
    return FEATURE_TESSELLATION;
}

void spirv_need_for_builtin(writer *w, ir_builtin builtin, ir_storage storage)
{
    static const uint8_t builtin_needs[] = {
#define BUILTIN(name, spirv, feature) FEATURE_##feature,
#include "ir/builtins.def"
#undef BUILTIN
    };
    scl_stage stage = w->module->stage;
    bool is_tessellation = stage == SCL_STAGE_TESS_CONTROL || stage == SCL_STAGE_TESS_EVALUATION;
    bool is_layer = builtin == IR_BUILTIN_LAYER;
    need(w, builtin_needs[builtin]);
    if (builtin == IR_BUILTIN_POINT_SIZE && (is_tessellation || stage == SCL_STAGE_GEOMETRY)) {
        need(w, is_tessellation ? FEATURE_TESSELLATION_POINT_SIZE : FEATURE_GEOMETRY_POINT_SIZE);
    } else if (stage == SCL_STAGE_FRAGMENT && (is_layer || builtin == IR_BUILTIN_PRIMITIVE_ID)) {
        need(w, primitive_input_need(w, builtin));
    } else if ((is_layer || builtin == IR_BUILTIN_VIEWPORT_INDEX) && storage == IR_STORAGE_OUTPUT &&
               (is_tessellation || stage == SCL_STAGE_VERTEX)) {
        feature core = is_layer ? FEATURE_OUTPUT_LAYER : FEATURE_OUTPUT_VIEWPORT;
        bool has_core = w->version >= 15 && !options_lacks_feature(&w->module->ctx->options, core);
        need(w, has_core ? core : FEATURE_VIEWPORT_AND_LAYER);
    } else if (builtin == IR_BUILTIN_PRIMITIVE_SHADING_RATE && stage == SCL_STAGE_MESH) {
        need(w, FEATURE_MESH_SHADING_RATE);
    }
}

static void need_for_access(writer *w, ir_value value)
{
    static const struct {
        uint8_t dynamic;
        uint8_t non_uniform;
    } rows[SCL_RESOURCE_PUSH_CONSTANTS] = {
#define ROW(kind, name) [SCL_RESOURCE_##kind] = {FEATURE_DYNAMIC_##name, FEATURE_NON_UNIFORM_##name}
        ROW(SAMPLER, SAMPLED_IMAGE),
        ROW(COMBINED_IMAGE_SAMPLER, SAMPLED_IMAGE),
        ROW(SAMPLED_IMAGE, SAMPLED_IMAGE),
        ROW(STORAGE_IMAGE, STORAGE_IMAGE),
        ROW(UNIFORM_TEXEL_BUFFER, UNIFORM_TEXEL),
        ROW(STORAGE_TEXEL_BUFFER, STORAGE_TEXEL),
        ROW(UNIFORM_BUFFER, UNIFORM_BUFFER),
        ROW(STORAGE_BUFFER, STORAGE_BUFFER),
        ROW(INPUT_ATTACHMENT, INPUT_ATTACHMENT),
#undef ROW
    };
    const ir_module *module = w->module;
    const uint32_t *operands = ir_operands(module, value);
    const ir_type_info *base = ir_info(module, ir_type_of(module, operands[0]));
    if (ir_kind(module, base->element) != IR_KIND_ARRAY ||
        !ir_is_descriptor_storage(base->storage) || ir_is_constant(module, operands[1]) ||
        ir_is_specialized(module, operands[1]))
        return;
    scl_resource_kind kind = ir_resource_kind(module, base->storage, base->element);
    need(w, rows[kind].dynamic);
    if (ir_at(module, value)->flags & IR_NON_UNIFORM)
        need(w, rows[kind].non_uniform);
}

static bool is_scope(const ir_module *module, ir_value value, ir_scope scope)
{
    return ir_is_constant(module, value) && ir_constant_bits(module, value, 0) == scope;
}

static void need_for_scope(writer *w, ir_value scope)
{
    if (w->module->vulkan_memory_model && is_scope(w->module, scope, IR_SCOPE_DEVICE))
        need(w, FEATURE_MEMORY_MODEL_DEVICE_SCOPE);
}

/* A device has each kind of atomic for buffers, shared memory and images apart. */
static void need_for_atomic(writer *w, ir_op op, const uint32_t *operands)
{
    static const struct {
        ir_type type;
        uint8_t needs[3][3]; /* for buffers, shared memory and images: others, add, min and max */
    } rows[] = {
#define INTS(place) {FEATURE_##place##_ATOMIC_INT64}
#define FLOATS(place, bits)                                                      \
    {                                                                            \
        FEATURE_##place##_ATOMIC_FLOAT##bits, FEATURE_##place##_ADD_FLOAT##bits, \
            FEATURE_##place##_MIN_MAX_FLOAT##bits                                \
    }
        {IR_I64, {INTS(BUFFER), INTS(SHARED), INTS(IMAGE)}},
        {IR_U64, {INTS(BUFFER), INTS(SHARED), INTS(IMAGE)}},
        {IR_F16, {FLOATS(BUFFER, 16), FLOATS(SHARED, 16)}},
        {IR_F32, {FLOATS(BUFFER, 32), FLOATS(SHARED, 32), FLOATS(IMAGE, 32)}},
        {IR_F64, {FLOATS(BUFFER, 64), FLOATS(SHARED, 64)}},
#undef INTS
#undef FLOATS
    };
    const ir_type_info *pointer = ir_info(w->module, ir_type_of(w->module, operands[0]));
    bool is_shared =
        pointer->storage == IR_STORAGE_WORKGROUP || pointer->storage == IR_STORAGE_TASK_PAYLOAD;
    size_t place = pointer->storage == IR_STORAGE_IMAGE ? 2 : is_shared;
    size_t kind = op == IR_ATOMIC_FMIN || op == IR_ATOMIC_FMAX ? 2 : op == IR_ATOMIC_FADD;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].type == pointer->element)
            need(w, rows[i].needs[place][kind]);
    need_for_scope(w, operands[1]);
}

static void need_for_group_operation(writer *w, ir_value value)
{
    const ir_module *module = w->module;
    const uint32_t *operands = ir_operands(module, value);
    ir_op op = ir_op_of(module, value);
    need(w, FEATURE_GROUP_OPERATIONS);
    ir_type type = ir_type_of(module, op == IR_SUBGROUP_ALL_EQUAL ? operands[1] : value);
    if (ir_info(module, type)->holds & IR_HOLDS_SMALL ||
        (ir_is_integer(type) && ir_bits(type) == 64))
        need(w, FEATURE_SUBGROUP_EXTENDED_TYPES);
    if (ir_ops[op].feature == FEATURE_SUBGROUP_QUAD && module->stage != SCL_STAGE_FRAGMENT &&
        module->stage != SCL_STAGE_COMPUTE)
        need(w, FEATURE_SUBGROUP_QUAD_IN_ALL_STAGES);
    if (op == IR_SUBGROUP_ROTATE && ir_at(module, value)->operand_count > 3)
        need(w, FEATURE_SUBGROUP_ROTATE_CLUSTERED);
    if ((op == IR_SUBGROUP_BROADCAST || op == IR_SUBGROUP_QUAD_BROADCAST) &&
        !ir_is_constant(module, operands[2]) && !ir_is_specialized(module, operands[2]))
        need(w, FEATURE_SUBGROUP_DYNAMIC_BROADCAST);
}

static void need_for_stream(writer *w, ir_value stream)
{
    const ir_module *module = w->module;
    if (ir_default_word(module, stream) != 0 && !ir_find_mode(module, IR_MODE_OUTPUT_POINTS))
        need(w, FEATURE_STREAMS_OF_LINES_OR_TRIANGLES);
}

static void need_for_image_operation(writer *w, ir_op op, const uint32_t *operands)
{
    const ir_module *module = w->module;
    uint32_t mask = operands[ir_ops[op].leading_values];
    need(w, mask & (IR_IMAGE_OFFSET | IR_IMAGE_OFFSETS) ? FEATURE_GATHER_EXTENDED : FEATURE_NONE);
    need(w, mask & IR_IMAGE_MIN_LOD ? FEATURE_MIN_LOD : FEATURE_NONE);
    if (op != IR_IMAGE_READ && op != IR_SPARSE_IMAGE_READ && op != IR_IMAGE_WRITE)
        return;
    ir_image_info image = ir_info(module, ir_type_of(module, operands[0]))->image;
    if (image.format == IR_FORMAT_UNKNOWN && image.dimension != IR_DIM_SUBPASS)
        need(w, op == IR_IMAGE_WRITE ? FEATURE_WRITE_WITHOUT_FORMAT : FEATURE_READ_WITHOUT_FORMAT);
}

/* Loading, storing and resizing a small number needs only the storage feature. */
static void need_for_small_types(writer *w, ir_value value)
{
    const ir_module *module = w->module;
    const ir_instruction *instruction = ir_at(module, value);
    const uint32_t *operands = ir_operands(module, value);
    ir_op op = instruction->op;
    bool moves = ir_op_is(op, IR_FAMILY_TRANSFER);
    if (ir_op_is(op, IR_FAMILY_RESIZE) ||
        (moves && ir_kind(module, ir_pointee(module, operands[0])) <= IR_KIND_MATRIX))
        return;
    uint32_t holds = ir_info(module, instruction->type)->holds;
    ir_operand_kinds kinds = ir_operand_kinds_of(op);
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (ir_next_operand_kind(&kinds) == 'v')
            holds |= ir_info(module, ir_type_of(module, operands[i]))->holds;
    spirv_need_small_arithmetic(w, holds);
}

void spirv_need_for_instruction(writer *w, ir_value value)
{
    const ir_module *module = w->module;
    const uint32_t *operands = ir_operands(module, value);
    ir_op op = ir_op_of(module, value);
    feature own = ir_ops[op].feature;
    if (own == FEATURE_SUBGROUP_ARITHMETIC && operands[1] == IR_GROUP_CLUSTERED_REDUCE)
        own = FEATURE_SUBGROUP_CLUSTERED;
    else if (op == IR_READ_CLOCK && is_scope(module, operands[0], IR_SCOPE_DEVICE))
        own = FEATURE_DEVICE_CLOCK;
    need(w, own);
    if (w->small_types)
        need_for_small_types(w, value);

    if (op == IR_ACCESS)
        need_for_access(w, value);
    else if (ir_ops[op].traits & IR_TRAIT_ATOMIC)
        need_for_atomic(w, op, operands);
    else if (ir_op_is(op, IR_FAMILY_TEXELS))
        need_for_image_operation(w, op, operands);
    else if (op == IR_CONTROL_BARRIER || op == IR_MEMORY_BARRIER)
        need_for_scope(w, operands[op == IR_CONTROL_BARRIER]);
    else if (op == IR_LOAD_VISIBLE || op == IR_STORE_AVAILABLE)
        need_for_scope(w, operands[op == IR_LOAD_VISIBLE ? 1 : 2]);
    else if (op == IR_EMIT_STREAM_VERTEX)
        need_for_stream(w, operands[0]);
    else if (own != FEATURE_NONE && spirv_is_group_feature(own))
        need_for_group_operation(w, value);
}

static feature stores_need(scl_stage stage)
{
    if (stage == SCL_STAGE_FRAGMENT)
        return FEATURE_FRAGMENT_STORES;
    return stage < SCL_STAGE_FRAGMENT ? FEATURE_VERTEX_STORES : FEATURE_NONE;
}

static bool writes_resource(const ir_module *module, ir_value value)
{
    ir_op op = ir_op_of(module, value);
    bool is_atomic = ir_ops[op].traits & IR_TRAIT_ATOMIC && op != IR_ATOMIC_LOAD;
    if (op != IR_STORE && op != IR_STORE_AVAILABLE && !is_atomic)
        return op == IR_IMAGE_WRITE;
    ir_storage storage =
        ir_info(module, ir_type_of(module, ir_operands(module, value)[0]))->storage;
    return storage == IR_STORAGE_BUFFER || storage == IR_STORAGE_PHYSICAL ||
           storage == IR_STORAGE_IMAGE;
}

/* This need has no capability, so it is looked for only where it would not be met. */
static void need_for_stores(writer *w)
{
    const ir_module *module = w->module;
    feature stores = stores_need(module->stage);
    if (!spirv_device_lacks(w, stores))
        return;
    for (ir_value value = 1; value < module->instructions.count; value++) {
        if (ir_at(module, value)->flags & IR_LIVE && writes_resource(module, value)) {
            w->location = ir_at(module, value)->location;
            need(w, stores);
        }
    }
}

static void need_for_attachments(writer *w)
{
    const ir_module *module = w->module;
    FOR_EACH(each, &module->variables) {
        const ir_variable *variable = *each;
        if (variable->storage != IR_STORAGE_OPAQUE || !ir_is_kept(variable) ||
            ir_has(&variable->decorations, IR_INPUT_ATTACHMENT) ||
            ir_resource_kind(module, variable->storage, variable->type) !=
                SCL_RESOURCE_INPUT_ATTACHMENT)
            continue;
        w->location = variable->location;
        need(w, FEATURE_ATTACHMENT_WITHOUT_INDEX);
    }
}

void spirv_promise_access(const writer *w, const ir_variable *variable, ir_decorations *decorations)
{
    if (variable->storage != IR_STORAGE_BUFFER && variable->storage != IR_STORAGE_OPAQUE)
        return;
    const ir_type_info *info = ir_info(w->module, ir_without_arrays(w->module, variable->type));
    bool is_image = info->kind == IR_KIND_IMAGE && info->image.storage &&
                    info->image.dimension != IR_DIM_SUBPASS;
    if (!is_image && variable->storage != IR_STORAGE_BUFFER)
        return;
    bool has_no_format = is_image && info->image.format == IR_FORMAT_UNKNOWN;
    if (spirv_device_lacks(w, stores_need(w->module->stage)) ||
        (has_no_format && spirv_device_lacks(w, FEATURE_WRITE_WITHOUT_FORMAT)))
        ir_mark(decorations, IR_NON_WRITABLE);
    if (has_no_format && spirv_device_lacks(w, FEATURE_READ_WITHOUT_FORMAT))
        ir_mark(decorations, IR_NON_READABLE);
}

static bool has_any_need(const writer *w, feature first, feature last)
{
    for (feature each = first; each <= last; each++)
        if (has_need(w, each))
            return true;
    return false;
}

static feature stage_need(scl_stage stage)
{
    if (stage >= SCL_STAGE_RAY_GENERATION)
        return FEATURE_RAY_TRACING;
    if (stage >= SCL_STAGE_TASK)
        return stage == SCL_STAGE_TASK ? FEATURE_TASK : FEATURE_MESH;
    if (stage == SCL_STAGE_TESS_CONTROL || stage == SCL_STAGE_TESS_EVALUATION)
        return FEATURE_TESSELLATION;
    return stage == SCL_STAGE_GEOMETRY ? FEATURE_GEOMETRY : FEATURE_NONE;
}

uint32_t spirv_finish_needs(writer *w)
{
    const ir_module *module = w->module;
    FOR_EACH(requirement, &module->requirements) {
        w->location = requirement->location;
        need(w, requirement->needed);
    }
    need_for_stores(w);
    if (has_need(w, FEATURE_INPUT_ATTACHMENT))
        need_for_attachments(w);
    w->location = ir_at(module, module->entry_point)->location;
    need(w, stage_need(module->stage));
    if (module->stage != SCL_STAGE_COMPUTE &&
        (has_need(w, FEATURE_DERIVATIVE_QUADS) || has_need(w, FEATURE_DERIVATIVE_LINEAR)))
        need(w, FEATURE_MESH_DERIVATIVES);
    need(w, module->vulkan_memory_model ? FEATURE_MEMORY_MODEL : FEATURE_NONE);
    /* A small type that is stored nowhere has only arithmetic to declare it. */
    if (!has_any_need(w, FEATURE_STORAGE_BUFFER_16, FEATURE_INPUT_OUTPUT_16))
        spirv_need_small_arithmetic(w, w->small_types & (IR_HOLDS_INT16 | IR_HOLDS_FLOAT16));
    if (!has_any_need(w, FEATURE_STORAGE_BUFFER_8, FEATURE_PUSH_CONSTANT_8))
        spirv_need_small_arithmetic(w, w->small_types & IR_HOLDS_8_BITS);
    return spirv_least_version(w);
}
