/* Describing a module's interface in the public header's terms. */
#include "reflect/reflect.h"

#include "ir/layout.h"
#include "ir/resources.h"
#include "ir/sizes.h"

typedef struct reflector {
    ir_module *module;
    arena *memory;
    const scl_type **types; /* two for each type: as it is, and as the booleans that it stores */
} reflector;

static const char *or_empty(const char *name)
{
    return name ? name : "";
}

/* Writes a constant where a laid-out type puts its parts. `step` parts a vector's components. */
static void store_constant(ir_module *module, ir_value value, ir_type type,
                           const ir_decorations *decorations, uint32_t step, char *out)
{
    ir_type_info info = *ir_info(module, type);
    if (ir_op_of(module, value) == IR_NULL)
        return;
    if (ir_is_scalar_or_vector(type)) {
        uint32_t bytes = ir_bits(type) / 8;
        for (uint32_t i = 0; i < info.count; i++) {
            uint64_t bits = ir_constant_bits(module, value, i);
            memcpy(out + (size_t)i * (step ? step : bytes), &bits, bytes);
        }
        return;
    }
    uint32_t stride = info.stride;
    if (info.kind == IR_KIND_MATRIX) {
        bool row_major = ir_has(decorations, IR_ROW_MAJOR);
        step = row_major ? decorations->values[IR_MATRIX_STRIDE] : 0;
        stride = row_major ? ir_bits(info.element) / 8 : decorations->values[IR_MATRIX_STRIDE];
    }
    for (uint32_t i = 0; i < info.count; i++) {
        size_t offset = (size_t)i * stride;
        if (info.kind == IR_KIND_STRUCT) {
            decorations = &ir_struct_of(module, type)->members[i].decorations;
            offset = decorations->values[IR_OFFSET];
        }
        store_constant(module, ir_constant_part(module, value, i), ir_part_type(module, type, i),
                       decorations, step, out + offset);
    }
}

static const scl_type *reflect_type(reflector *r, ir_type type, bool is_bool);

static const scl_member *reflect_member(reflector *r, const ir_member *member)
{
    const ir_decorations *decorations = &member->decorations;
    scl_member *result = ARENA_RAW_ARRAY(r->memory, scl_member, 1);
    *result = (scl_member){
        .name = or_empty(member->name),
        .type = reflect_type(r, member->type, member->is_bool),
        .offset = decorations->values[IR_OFFSET],
        .matrix_stride = decorations->values[IR_MATRIX_STRIDE],
        .component = decorations->values[IR_COMPONENT],
        .row_major = ir_has(decorations, IR_ROW_MAJOR),
        .location = ir_has(decorations, IR_LOCATION) ? (int32_t)decorations->values[IR_LOCATION]
                                                     : member->uniform_location - 1,
        .size = ir_has(decorations, IR_OFFSET) ? ir_member_size(r->module, member) : 0,
    };
    if (member->initializer) {
        char *bytes = ARENA_ARRAY(r->memory, char, result->size);
        store_constant(r->module, ir_default_of(r->module, member->initializer), member->type,
                       decorations, 0, bytes);
        result->initializer = bytes;
    }
    return result;
}

static void reflect_numeric(scl_type *result, ir_type type, bool is_bool)
{
    result->kind = is_bool || ir_is_bool(type) ? SCL_TYPE_BOOL
                   : ir_is_float(type)         ? SCL_TYPE_FLOAT
                   : ir_is_signed(type)        ? SCL_TYPE_INT
                                               : SCL_TYPE_UINT;
    result->bits = ir_is_bool(type) ? 32 : ir_bits(type);
    result->rows = ir_components(type);
}

static const scl_type *reflect_type(reflector *r, ir_type type, bool is_bool)
{
    const scl_type **known = &r->types[2 * type + is_bool];
    if (*known)
        return *known;
    scl_type *result = ARENA_NEW(r->memory, scl_type);
    *known = result;
    ir_type_info info = *ir_info(r->module, type);
    if (info.kind == IR_KIND_ARRAY) {
        *result = (scl_type){.kind = SCL_TYPE_ARRAY,
                             .length = info.count,
                             .array_stride = info.stride,
                             .element = reflect_type(r, info.element, is_bool)};
    } else if (info.kind == IR_KIND_STRUCT) {
        ir_struct structure = *ir_struct_of(r->module, type);
        const scl_member **members = ARENA_RAW_ARRAY(r->memory, const scl_member *, info.count);
        for (uint32_t i = 0; i < info.count; i++)
            members[i] = reflect_member(r, &structure.members[i]);
        *result = (scl_type){.kind = SCL_TYPE_STRUCT,
                             .name = or_empty(structure.name),
                             .member_count = info.count,
                             .members = members};
    } else if (info.kind == IR_KIND_POINTER) {
        *result = (scl_type){.kind = SCL_TYPE_REFERENCE, .bits = 64, .rows = 1, .columns = 1};
    } else {
        bool is_matrix = info.kind == IR_KIND_MATRIX;
        reflect_numeric(result, is_matrix ? info.element : type, is_bool);
        result->columns = is_matrix ? info.count : 1;
    }
    return result;
}

static void reflect_image(reflector *r, scl_resource *resource, ir_type type)
{
    if (ir_kind(r->module, type) == IR_KIND_SAMPLED_IMAGE)
        type = ir_info(r->module, type)->element;
    ir_type_info info = *ir_info(r->module, type);
    if (info.kind != IR_KIND_IMAGE)
        return;
    resource->type = reflect_type(r, info.element, false);
    resource->dimension = ir_public_dimension(info.image);
    resource->arrayed = info.image.arrayed;
    resource->multisampled = info.image.multisampled;
    resource->shadow = info.image.shadow;
    resource->format = info.image.format ? ir_format_name(info.image.format) : NULL;
}

static const char *label_of(const reflector *r, const char *name, const scl_register_range *range)
{
    text_buffer label = {.memory = r->memory};
    if (range) {
        text_printf(&label, "%s%c%u, space%u", range->is_counter ? "the counter of " : "",
                    range->letter, range->first, range->space);
    } else {
        text_append_char(&label, '\'');
        text_append_string(&label, name);
        text_append_char(&label, '\'');
    }
    return text_string(&label);
}

static const char *public_name(const ir_module *module, const ir_variable *variable)
{
    const ir_struct *block = ir_block_of(module, variable);
    return or_empty(block && !*or_empty(variable->name) ? block->name : variable->name);
}

static bool is_read_only(const ir_module *module, const ir_variable *variable)
{
    const ir_struct *block = ir_block_of(module, variable);
    bool all_members = block != NULL;
    for (uint32_t i = 0; block && i < block->member_count; i++)
        all_members &= ir_has(&block->members[i].decorations, IR_NON_WRITABLE);
    return all_members || ir_has(&variable->decorations, IR_NON_WRITABLE);
}

static const scl_resource *reflect_resource(reflector *r, const ir_variable *variable)
{
    const ir_module *module = r->module;
    const uint32_t *values = variable->decorations.values;
    bool is_array = ir_kind(module, variable->type) == IR_KIND_ARRAY;
    bool is_automatic = variable->flags & IR_VARIABLE_AUTOMATIC;
    scl_resource *result = ARENA_RAW_ARRAY(r->memory, scl_resource, 1);
    *result = (scl_resource){
        .name = public_name(module, variable),
        .kind = ir_resource_kind(module, variable->storage, variable->type),
        .set = values[IR_SET],
        .binding = values[IR_BINDING],
        .count = is_array ? ir_info(module, variable->type)->count : 1,
        .used = variable->flags & IR_VARIABLE_USED,
        .automatic = is_automatic,
        .read_only = is_read_only(module, variable),
        .registers = variable->registers.letter ? &variable->registers : NULL,
        .length_count = variable->lengths ? variable->length_count : is_array,
        .lengths = variable->lengths ? variable->lengths : &result->count,
        .declared_binding = (int32_t)(is_automatic || !ir_has(&variable->decorations, IR_BINDING)
                                          ? variable->declared_binding - 1
                                          : values[IR_BINDING]),
    };
    result->label = label_of(r, result->name, result->registers);
    ir_type element = ir_without_arrays(module, variable->type);
    if (variable->storage == IR_STORAGE_OPAQUE) {
        reflect_image(r, result, element);
    } else {
        result->type = reflect_type(r, element, false);
        result->size = ir_member_size(module, &(ir_member){.type = element});
    }
    return result;
}

static const scl_varying *reflect_varying(reflector *r, const ir_variable *variable)
{
    const ir_module *module = r->module;
    const ir_decorations *decorations = &variable->decorations;
    const ir_struct *block = ir_block_of(module, variable);
    const ir_decorations *placed = block && block->member_count && !ir_has(decorations, IR_LOCATION)
                                       ? &block->members[0].decorations
                                       : decorations;
    bool is_builtin = ir_has(placed, IR_BUILTIN);
    ir_type type = ir_varying_type(module, variable);
    scl_varying *result = ARENA_RAW_ARRAY(r->memory, scl_varying, 1);
    *result = (scl_varying){
        .name = public_name(module, variable),
        .type = reflect_type(r, type, false),
        .builtin = is_builtin ? ir_builtin_name(placed->values[IR_BUILTIN]) : NULL,
        .location = placed->values[IR_LOCATION],
        .location_count = is_builtin ? 0 : ir_location_count(module, type),
        .component = decorations->values[IR_COMPONENT],
        .index = decorations->values[IR_INDEX],
        .patch = ir_has(decorations, IR_PATCH) || ir_has(placed, IR_PATCH),
        .used = variable->flags & IR_VARIABLE_USED,
        .semantic = variable->semantic,
        .semantic_index = variable->semantic_index,
    };
    return result;
}

static void reflect_specializations(reflector *r, scl_reflection *result)
{
    const ir_module *module = r->module;
    const scl_specialization **list =
        ARENA_RAW_ARRAY(r->memory, const scl_specialization *, module->specializations.count);
    result->specializations = list;
    FOR_EACH(constant, &module->specializations) {
        scl_specialization each = {
            .name = or_empty(constant->name),
            .id = constant->id,
            .type = reflect_type(r, ir_type_of(module, constant->value), false),
            .default_bits = ir_constant_bits(module, constant->fallback, 0),
        };
        list[result->specialization_count++] = arena_copy(r->memory, &each, sizeof each);
    }
}

static uint32_t input_vertices(const ir_module *module)
{
    static const uint8_t vertices[] = {[IR_MODE_INPUT_POINTS] = 1,
                                       [IR_MODE_INPUT_LINES] = 2,
                                       [IR_MODE_TRIANGLES] = 3,
                                       [IR_MODE_INPUT_LINES_ADJACENCY] = 4,
                                       [IR_MODE_INPUT_TRIANGLES_ADJACENCY] = 6};
    for (size_t mode = 0; module->stage == SCL_STAGE_GEOMETRY && mode < COUNT_OF(vertices); mode++)
        if (vertices[mode] && ir_find_mode(module, (ir_mode)mode))
            return vertices[mode];
    return 0;
}

static uint32_t tessellated_vertices(const ir_module *module)
{
    if (module->stage != SCL_STAGE_TESS_CONTROL && module->stage != SCL_STAGE_TESS_EVALUATION)
        return 0;
    if (ir_find_mode(module, IR_MODE_POINT_MODE))
        return 1;
    if (ir_find_mode(module, IR_MODE_ISOLINES))
        return 2;
    return ir_find_mode(module, IR_MODE_TRIANGLES) || ir_find_mode(module, IR_MODE_QUADS) ? 3 : 0;
}

const scl_reflection *reflect_module(ir_module *module)
{
    arena *memory = module->memory;
    reflector r = {module, memory, ARENA_ARRAY(memory, const scl_type *, 2 * module->types.count)};
    uint32_t most = module->variables.count;
    const scl_resource **resources = ARENA_RAW_ARRAY(memory, const scl_resource *, most);
    const scl_varying **inputs = ARENA_RAW_ARRAY(memory, const scl_varying *, most);
    const scl_varying **outputs = ARENA_RAW_ARRAY(memory, const scl_varying *, most);
    scl_reflection result = {.resources = resources,
                             .inputs = inputs,
                             .outputs = outputs,
                             .input_registers = module->input_registers,
                             .output_registers = module->output_registers,
                             .exchanged_inputs = module->exchanged_inputs,
                             .input_vertices = input_vertices(module),
                             .tessellated_vertices = tessellated_vertices(module),
                             .uses_sample_count = module->uses_sample_count};
    FOR_EACH(each, &module->variables) {
        ir_storage storage = (*each)->storage;
        if (!ir_is_kept(*each))
            continue;
        if (ir_takes_binding(*each) || storage == IR_STORAGE_PUSH_CONSTANT)
            resources[result.resource_count++] = reflect_resource(&r, *each);
        else if (storage == IR_STORAGE_INPUT)
            inputs[result.input_count++] = reflect_varying(&r, *each);
        else if (storage == IR_STORAGE_OUTPUT)
            outputs[result.output_count++] = reflect_varying(&r, *each);
    }
    source_location largest = 0;
    result.shared_bytes = ir_shared_bytes(&(ir_sizes){.module = module}, &largest);
    reflect_specializations(&r, &result);
    const ir_mode_setting *size = ir_find_mode(module, IR_MODE_LOCAL_SIZE);
    if (size)
        memcpy(result.workgroup_size, size->operands, sizeof result.workgroup_size);
    return arena_copy(memory, &result, sizeof result);
}
