/* Variables and their parts: finding them, loading them and storing to them. */
#include "glsl/lower/lower.h"

static ir_storage storage_of(const translator *t, ir_value pointer)
{
    return ir_info(t->module, ir_type_of(t->module, pointer))->storage;
}

static ir_value leaf_pointer(translator *t, const place *source)
{
    ir_builder *b = &t->builder;
    const opaque_leaf *leaf = source->leaves;
    ir_value element = source->element != IR_NONE ? source->element : ir_i32(t->module, 0);
    if (source->type->kind == TYPE_COUNTER) {
        ir_value first = ir_constant(t->module, ir_type_of(t->module, element), leaf->first);
        ir_value indices[] = {ir_i32(t->module, 0), ir_binary(b, IR_IADD, element, first)};
        return ir_access(b, leaf->pointer, indices, COUNT_OF(indices));
    }
    if (!leaf->is_array)
        return leaf->pointer;
    if (source->is_non_uniform && !ir_is_constant(t->module, element))
        element = ir_non_uniform(b, element);
    return ir_access_one(b, leaf->pointer, element);
}

static void place_variable(translator *t, const symbol *variable, place *result)
{
    if (variable->is_builtin && variable->builtin->form >= VARIABLE_FROM_ZERO) {
        result->value = derived_builtin(t, variable);
        return;
    }
    if (has_leaves(variable)) {
        result->leaves = variable->leaves;
        result->element = variable->element;
        result->is_non_uniform = variable->element != IR_NONE &&
                                 (ir_at(t->module, variable->element)->flags & IR_NON_UNIFORM);
    }
    if (variable->storage == STORAGE_UNIFORM && type_to_ir(t, variable->type) != IR_NONE)
        result->pointer = ir_access_one(&t->builder, t->default_block->value,
                                        ir_i32(t->module, (int32_t)variable->member));
    else if (variable->needs_memory)
        result->pointer = variable->value;
    else
        result->value = variable->value;
}

static void select_member(translator *t, const expression *source, place *result)
{
    const field *member = &source->left->type->fields[source->member];
    if (result->type->kind == TYPE_REFERENCE) {
        *result = (place){.pointer = load_place(t, result)};
    } else if (result->type->kind == TYPE_BLOCK && result->leaves != NULL) {
        result->is_non_uniform |= (source->traits & TRAIT_NON_UNIFORM) != 0;
        *result = (place){.pointer = leaf_pointer(t, result)};
    } else if (result->leaves != NULL) {
        result->leaves += member->first_leaf;
        if (type_to_ir(t, member->type) == IR_NONE)
            result->pointer = result->value = IR_NONE;
        if (member->type->leaves == 0)
            result->leaves = NULL;
    }
    if (result->pointer != IR_NONE)
        result->pointer =
            ir_access_one(&t->builder, result->pointer, ir_i32(t->module, (int32_t)member->index));
    else if (result->value != IR_NONE)
        result->value = ir_extract(&t->builder, result->value, member->index);
}

static void select_components(place *result, const uint8_t *components, uint32_t count)
{
    uint8_t earlier[4];
    memcpy(earlier, result->swizzle, sizeof earlier);
    for (uint32_t i = 0; i < count && i < sizeof earlier; i++)
        result->swizzle[i] = result->swizzle_count != 0 ? earlier[components[i]] : components[i];
    result->swizzle_count = (uint8_t)count;
}

/* Only memory can be indexed at run time. One function's uses of a constant share one copy. */
static ir_value spill(translator *t, ir_value value)
{
    ir_builder *b = &t->builder;
    ir_type type = ir_type_of(t->module, value);
    if (!ir_is_constant(t->module, value) || b->block == IR_NONE) {
        ir_value local = ir_add_local(b, type, NULL, IR_NONE);
        ir_store(b, local, value);
        return local;
    }
    uint32_t *table = map_slot(t->memory, &t->tables, (uint64_t)b->function << 32 | value);
    if (*table == IR_NONE)
        *table = ir_add_local(b, type, NULL, value);
    return *table;
}

static void index_vector(translator *t, ir_value index, place *result)
{
    ir_builder *b = &t->builder;
    if (ir_is_constant(t->module, index)) {
        uint32_t count = result->swizzle_count != 0 ? result->swizzle_count : result->type->rows;
        select_components(result,
                          &(uint8_t){(uint8_t)(ir_constant_bits(t->module, index, 0) % count)}, 1);
        return;
    }
    if (result->pointer == IR_NONE) {
        result->value =
            IR_EMIT(b, IR_EXTRACT_DYNAMIC, result->type->scalar, load_place(t, result), index);
    } else if (result->type->kind == TYPE_VECTOR) {
        const uint8_t *order = result->swizzle;
        if (result->swizzle_count != 0)
            index = IR_EMIT(
                b, IR_EXTRACT_DYNAMIC, IR_I32,
                ir_constant_vector(t->module, ir_vector(IR_I32, 4),
                                   (const uint64_t[]){order[0], order[1], order[2], order[3]}),
                index);
        result->pointer = ir_access_one(b, result->pointer, index);
    }
    result->swizzle_count = 0;
    result->type = basic_type(result->type->scalar);
}

static void index_leaves(translator *t, const glsl_type *array, ir_value index, place *result)
{
    ir_builder *b = &t->builder;
    if (result->element != IR_NONE) {
        ir_value length = array->specialized_length != IR_NONE
                              ? ir_convert(b, IR_I32, array->specialized_length)
                              : ir_i32(t->module, (int32_t)array->length);
        ir_value first = ir_binary(b, IR_IMUL, ir_convert(b, IR_I32, result->element), length);
        index = ir_binary(b, IR_IADD, first, ir_convert(b, IR_I32, index));
    }
    result->element = index;
}

/* An index that turns out constant only here, where it may be out of range, is no fault of the
 * shader's unless it is reached. SPIR-V would refuse it, so it is brought into range. */
static ir_value usable_index(translator *t, const glsl_type *type, ir_value index)
{
    ir_type scalar = ir_type_of(t->module, index);
    bool has_length =
        type->kind != TYPE_ARRAY || (type->length != 0 && type->specialized_length == IR_NONE);
    if (ir_is_constant(t->module, index)) {
        uint64_t position = (uint64_t)ir_constant_integer(t->module, index, 0);
        bool fits = position < (has_length ? part_count(type) : INT32_MAX);
        return fits && scalar == IR_I32 ? index : ir_i32(t->module, fits ? (int32_t)position : 0);
    }
    return ir_bits(scalar) == 32
               ? index
               : ir_convert(&t->builder, ir_is_signed(scalar) ? IR_I32 : IR_U32, index);
}

static void select_element(translator *t, const expression *source, place *result)
{
    ir_builder *b = &t->builder;
    const glsl_type *type = source->left->type;
    ir_value index = usable_index(t, type, lower_expression(t, source->right));
    if (type->kind == TYPE_VECTOR) {
        index_vector(t, index, result);
        return;
    }
    if (result->leaves != NULL)
        index_leaves(t, type, index, result);
    if (result->value != IR_NONE && ir_is_constant(t->module, index) &&
        !(type->holds & HOLDS_SPECIALIZED))
        result->value =
            ir_extract(b, result->value, (uint32_t)ir_constant_bits(t->module, index, 0));
    else if (result->value != IR_NONE)
        result->pointer = spill(t, result->value);
    result->type = source->type;
    if (result->pointer == IR_NONE)
        return;
    result->value = IR_NONE;
    result->pointer = ir_access_one(b, result->pointer, index);

    const builtin_variable *row =
        source->left->kind == EXPRESSION_VARIABLE ? builtin_of(source->left->variable) : NULL;
    if (row != NULL && row->builtin == IR_BUILTIN_POSITION && row->storage == STORAGE_IN &&
        t->ctx->options.opengl_depth_range && !in_stage(t, IN_EVALUATION))
        *result =
            (place){.value = restore_depth(t, ir_load(b, result->pointer)), .type = source->type};
}

void lower_place(translator *t, const expression *source, place *result)
{
    switch (source->kind) {
    case EXPRESSION_VARIABLE:
        *result = (place){.type = source->type};
        place_variable(t, source->variable, result);
        break;
    case EXPRESSION_MEMBER:
        lower_place(t, source->left, result);
        select_member(t, source, result);
        result->type = source->type;
        break;
    case EXPRESSION_INDEX:
        lower_place(t, source->left, result);
        select_element(t, source, result);
        break;
    case EXPRESSION_SWIZZLE:
        lower_place(t, source->left, result);
        select_components(result, source->swizzle, source->count);
        break;
    default:
        *result = (place){.value = lower_expression(t, source), .type = source->type};
        break;
    }
    result->memory = source->memory;
    result->is_non_uniform |= (source->traits & TRAIT_NON_UNIFORM) != 0;
}

ir_value place_pointer(translator *t, const place *source)
{
    if (source->leaves != NULL)
        return leaf_pointer(t, source);
    if (source->swizzle_count == 0 || source->type->kind == TYPE_SCALAR)
        return source->pointer;
    return ir_access_one(&t->builder, source->pointer, ir_i32(t->module, source->swizzle[0]));
}

NOT_INLINED ir_value lower_pointer(translator *t, const expression *source)
{
    place found;
    lower_place(t, source, &found);
    return place_pointer(t, &found);
}

ir_value coherent_scope(translator *t, uint32_t memory)
{
    if (!t->module->vulkan_memory_model || !(memory & (IS_COHERENT | IS_VOLATILE)))
        return IR_NONE;
    return ir_u32(t->module, memory & IS_DEVICE_COHERENT ? IR_SCOPE_DEVICE : IR_SCOPE_QUEUE_FAMILY);
}

static ir_value access_scope(translator *t, const place *source)
{
    if (!t->module->vulkan_memory_model)
        return IR_NONE;
    ir_storage storage = storage_of(t, source->pointer);
    if (storage == IR_STORAGE_WORKGROUP)
        return ir_u32(t->module, IR_SCOPE_WORKGROUP);
    return storage == IR_STORAGE_BUFFER || storage == IR_STORAGE_PHYSICAL
               ? coherent_scope(t, source->memory)
               : IR_NONE;
}

/* Whether other invocations may be using the other components of a vector. */
static bool is_shared(const translator *t, const place *source)
{
    switch (storage_of(t, source->pointer)) {
    case IR_STORAGE_OUTPUT:
        return in_stage(t, IN_CONTROL | IN_MESH);
    case IR_STORAGE_BUFFER:
    case IR_STORAGE_PHYSICAL:
    case IR_STORAGE_WORKGROUP:
    case IR_STORAGE_TASK_PAYLOAD:
        return true;
    default:
        return false;
    }
}

static ir_value mark_if_volatile(translator *t, const place *accessed, ir_value access)
{
    if (accessed->memory & IS_VOLATILE)
        ir_at(t->module, access)->flags |= IR_VOLATILE_ACCESS;
    return access;
}

static ir_value load(translator *t, const place *source, ir_value pointer, ir_type type)
{
    ir_builder *b = &t->builder;
    if (in_stage(t, IN_MESH) && storage_of(t, pointer) == IR_STORAGE_OUTPUT)
        report(t, DIAG_NOT_READABLE, b->location,
               "a mesh shader cannot read its outputs; keep a copy in a variable");
    ir_value scope = access_scope(t, source);
    ir_type held = ir_pointee(t->module, pointer);
    ir_value value =
        scope != IR_NONE
            ? mark_if_volatile(t, source, IR_EMIT(b, IR_LOAD_VISIBLE, held, pointer, scope))
            : ir_load(b, pointer);
    return held == type ? value : ir_convert_layout(b, type, value);
}

ir_value load_place(translator *t, const place *source)
{
    const glsl_type *type = source->type;
    ir_value value = source->value;
    if (type->kind >= TYPE_IMAGE && source->leaves != NULL)
        return ir_load(&t->builder, leaf_pointer(t, source));
    if (source->pointer != IR_NONE) {
        if (source->swizzle_count == 1 &&
            (is_shared(t, source) || ir_bits(type->scalar) == 8 || ir_bits(type->scalar) == 16))
            return load(t, source, place_pointer(t, source), type->scalar);
        value = load(t, source, source->pointer, type_to_ir(t, type));
    }
    return source->swizzle_count != 0
               ? ir_swizzle(&t->builder, value, source->swizzle, source->swizzle_count)
               : value;
}

static void store(translator *t, const place *target, ir_value pointer, ir_value value)
{
    ir_builder *b = &t->builder;
    ir_value scope = access_scope(t, target);
    ir_type held = ir_pointee(t->module, pointer);
    if (held != ir_type_of(t->module, value))
        value = ir_convert_layout(b, held, value);
    if ((ir_info(t->module, held)->holds & IR_HOLDS_SMALL) &&
        storage_of(t, pointer) != IR_STORAGE_FUNCTION)
        value = ir_without_small_constant(b, value);
    if (scope != IR_NONE)
        mark_if_volatile(t, target, IR_EMIT(b, IR_STORE_AVAILABLE, IR_NONE, pointer, value, scope));
    else
        ir_store(b, pointer, value);
}

void store_place(translator *t, const place *target, ir_value value)
{
    ir_builder *b = &t->builder;
    uint32_t count = target->swizzle_count;
    uint32_t rows = target->type->rows;
    if (count <= 1) {
        store(t, target, place_pointer(t, target), value);
    } else if (count != rows && is_shared(t, target)) {
        for (uint32_t i = 0; i < count; i++) {
            ir_value part = ir_extract(b, value, i);
            store(t, target,
                  ir_access_one(b, target->pointer, ir_i32(t->module, target->swizzle[i])), part);
        }
    } else {
        ir_value old = count != rows ? load(t, target, target->pointer, target->type->ir) : IR_NONE;
        ir_component components[4] = {{old, 0}, {old, 1}, {old, 2}, {old, 3}};
        for (uint32_t i = 0; i < count; i++)
            components[target->swizzle[i]] = (ir_component){value, i};
        store(t, target, target->pointer, ir_gather(b, components, rows));
    }
}
