/* Variables and their parts: finding them, loading them and storing to them. */
#include "glsl/lower/state.h"

static ir_storage storage_of(const lowering *l, ir_value pointer)
{
    return ir_info(l->module, ir_type_of(l->module, pointer))->storage;
}

static ir_value leaf_pointer(lowering *l, const place *source)
{
    ir_builder *b = &l->builder;
    const opaque_leaf *leaf = source->leaves;
    ir_value element = source->element != IR_NONE ? source->element : ir_i32(l->module, 0);
    if (source->type->kind == TYPE_COUNTER) {
        ir_value first = ir_constant(l->module, ir_type_of(l->module, element), leaf->first);
        ir_value indices[] = {ir_i32(l->module, 0), ir_binary(b, IR_IADD, element, first)};
        return ir_access(b, leaf->pointer, indices, COUNT_OF(indices));
    }
    if (!leaf->is_array)
        return leaf->pointer;
    if (source->is_non_uniform && !ir_is_constant(l->module, element))
        element = ir_non_uniform(b, element);
    return ir_access_one(b, leaf->pointer, element);
}

/* Naming one of these makes the shader run for each sample, even if its value is not needed. */
static void keep_if_per_sample(lowering *l, const symbol *variable)
{
    ir_builtin builtin = variable->builtin->builtin;
    if (builtin == IR_BUILTIN_SAMPLE_ID || builtin == IR_BUILTIN_SAMPLE_POSITION)
        ir_variable_of(l->module, variable->value)->flags |= IR_VARIABLE_KEEP;
}

static void place_variable(lowering *l, const symbol *variable, place *result)
{
    if (variable->is_builtin) {
        keep_if_per_sample(l, variable);
        if (variable->builtin->form >= VARIABLE_FROM_ZERO) {
            result->value = derived_builtin(l, variable);
            return;
        }
    }
    if (has_leaves(variable)) {
        result->leaves = variable->leaves;
        result->element = variable->element;
        result->is_non_uniform = variable->element != IR_NONE &&
                                 (ir_at(l->module, variable->element)->flags & IR_NON_UNIFORM);
    }
    if (variable->storage == STORAGE_UNIFORM && type_to_ir(l->unit, variable->type) != IR_NONE)
        result->pointer = ir_access_one(&l->builder, l->default_block->value,
                                        ir_i32(l->module, (int32_t)variable->member));
    else if (variable->needs_memory)
        result->pointer = variable->value;
    else
        result->value = variable->value;
}

static void select_member(lowering *l, const expression *source, place *result)
{
    const field *member = &source->left->type->fields[source->member];
    if (result->type->kind == TYPE_REFERENCE) {
        *result = (place){.pointer = load_place(l, result)};
    } else if (result->type->kind == TYPE_BLOCK && result->leaves != NULL) {
        result->is_non_uniform |= (source->traits & TRAIT_NON_UNIFORM) != 0;
        *result = (place){.pointer = leaf_pointer(l, result)};
    } else if (result->leaves != NULL) {
        result->leaves += member->first_leaf;
        if (type_to_ir(l->unit, member->type) == IR_NONE)
            result->pointer = result->value = IR_NONE;
        if (member->type->leaves == 0)
            result->leaves = NULL;
    }
    if (result->pointer != IR_NONE)
        result->pointer =
            ir_access_one(&l->builder, result->pointer, ir_i32(l->module, (int32_t)member->index));
    else if (result->value != IR_NONE)
        result->value = ir_extract(&l->builder, result->value, member->index);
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
static ir_value spill(lowering *l, ir_value value)
{
    ir_builder *b = &l->builder;
    ir_type type = ir_type_of(l->module, value);
    if (!ir_is_constant(l->module, value) || b->block == IR_NONE) {
        ir_value local = ir_add_local(b, type, NULL, IR_NONE);
        ir_store(b, local, value);
        return local;
    }
    uint32_t *table = map_slot(l->memory, &l->tables, (uint64_t)b->function << 32 | value);
    if (*table == IR_NONE)
        *table = ir_add_local(b, type, NULL, value);
    return *table;
}

static void index_vector(lowering *l, ir_value index, place *result)
{
    ir_builder *b = &l->builder;
    if (ir_is_constant(l->module, index)) {
        uint32_t count = result->swizzle_count != 0 ? result->swizzle_count : result->type->rows;
        select_components(result,
                          &(uint8_t){(uint8_t)(ir_constant_bits(l->module, index, 0) % count)}, 1);
        return;
    }
    if (result->pointer == IR_NONE) {
        result->value =
            IR_EMIT(b, IR_EXTRACT_DYNAMIC, result->type->scalar, load_place(l, result), index);
    } else if (result->type->kind == TYPE_VECTOR) {
        const uint8_t *order = result->swizzle;
        if (result->swizzle_count != 0)
            index = IR_EMIT(
                b, IR_EXTRACT_DYNAMIC, IR_I32,
                ir_constant_vector(l->module, ir_vector(IR_I32, 4),
                                   (const uint64_t[]){order[0], order[1], order[2], order[3]}),
                index);
        result->pointer = ir_access_one(b, result->pointer, index);
    }
    result->swizzle_count = 0;
    result->type = basic_type(result->type->scalar);
}

static void index_leaves(lowering *l, const glsl_type *array, ir_value index, place *result)
{
    ir_builder *b = &l->builder;
    if (result->element != IR_NONE) {
        uint32_t flags = b->flags;
        /* The precision in force is that of the texels. */
        set_relaxed(l, false);
        ir_value length = lower_array_length(l, array);
        ir_value first = ir_binary(b, IR_IMUL, ir_convert(b, IR_I32, result->element), length);
        index = ir_binary(b, IR_IADD, first, ir_convert(b, IR_I32, index));
        b->flags = flags;
    }
    result->element = index;
}

/* An index that turns out constant only here, where it may be out of range, is no fault of the
 * shader's unless it is reached. SPIR-V would refuse it, so it is brought into range. */
static ir_value usable_index(lowering *l, const glsl_type *type, ir_value index)
{
    ir_type scalar = ir_type_of(l->module, index);
    bool has_length =
        is_numeric(type) || (type->length != 0 && type->specialized_length == IR_NONE);
    if (ir_is_constant(l->module, index)) {
        uint64_t position = (uint64_t)ir_constant_integer(l->module, index, 0);
        bool fits = position < (has_length ? part_count(type) : INT32_MAX);
        return fits && scalar == IR_I32 ? index : ir_i32(l->module, fits ? (int32_t)position : 0);
    }
    return ir_bits(scalar) == 32
               ? index
               : ir_convert(&l->builder, ir_is_signed(scalar) ? IR_I32 : IR_U32, index);
}

static void select_element(lowering *l, const expression *source, place *result)
{
    ir_builder *b = &l->builder;
    const glsl_type *type = source->left->type;
    ir_value index = usable_index(l, type, lower_expression(l, source->right));
    if (type->kind == TYPE_VECTOR) {
        index_vector(l, index, result);
        return;
    }
    if (result->leaves != NULL)
        index_leaves(l, type, index, result);
    if (result->value != IR_NONE && ir_is_constant(l->module, index) &&
        !(type->holds & HOLDS_SPECIALIZED) && type->kind != TYPE_COOPERATIVE_MATRIX)
        result->value =
            ir_extract(b, result->value, (uint32_t)ir_constant_bits(l->module, index, 0));
    else if (result->value != IR_NONE)
        result->pointer = spill(l, result->value);
    result->type = source->type;
    if (result->pointer == IR_NONE)
        return;
    result->value = IR_NONE;
    result->pointer = ir_access_one(b, result->pointer, index);

    const builtin_variable *row =
        source->left->kind == EXPRESSION_VARIABLE ? builtin_of(source->left->variable) : NULL;
    if (row != NULL && row->builtin == IR_BUILTIN_POSITION && row->storage == STORAGE_IN &&
        l->ctx->options.opengl_depth_range && !in_stage(l->unit, IN_EVALUATION))
        *result =
            (place){.value = restore_depth(l, ir_load(b, result->pointer)), .type = source->type};
}

void lower_place(lowering *l, const expression *source, place *result)
{
    switch (source->kind) {
    case EXPRESSION_VARIABLE:
        *result = (place){.type = source->type};
        place_variable(l, source->variable, result);
        break;
    case EXPRESSION_MEMBER:
        lower_place(l, source->left, result);
        select_member(l, source, result);
        result->type = source->type;
        break;
    case EXPRESSION_INDEX:
        lower_place(l, source->left, result);
        select_element(l, source, result);
        break;
    case EXPRESSION_SWIZZLE:
        lower_place(l, source->left, result);
        select_components(result, source->swizzle, source->count);
        break;
    default:
        *result = (place){.value = lower_expression(l, source), .type = source->type};
        break;
    }
    result->memory = source->memory;
    result->is_non_uniform |= (source->traits & TRAIT_NON_UNIFORM) != 0;
}

ir_value place_pointer(lowering *l, const place *source)
{
    if (source->leaves != NULL)
        return leaf_pointer(l, source);
    if (source->swizzle_count == 0 || source->type->kind == TYPE_SCALAR)
        return source->pointer;
    return ir_access_one(&l->builder, source->pointer, ir_i32(l->module, source->swizzle[0]));
}

NOT_INLINED ir_value lower_pointer(lowering *l, const expression *source)
{
    place found;
    lower_place(l, source, &found);
    return place_pointer(l, &found);
}

ir_value coherent_scope(lowering *l, uint32_t memory)
{
    if (!l->module->vulkan_memory_model || !(memory & (IS_COHERENT | IS_VOLATILE)))
        return IR_NONE;
    return ir_u32(l->module, memory & IS_DEVICE_COHERENT ? IR_SCOPE_DEVICE : IR_SCOPE_QUEUE_FAMILY);
}

ir_value access_scope(lowering *l, const place *source)
{
    if (!l->module->vulkan_memory_model)
        return IR_NONE;
    ir_storage storage = storage_of(l, source->pointer);
    if (storage == IR_STORAGE_WORKGROUP)
        return ir_u32(l->module, IR_SCOPE_WORKGROUP);
    return storage == IR_STORAGE_BUFFER || storage == IR_STORAGE_PHYSICAL
               ? coherent_scope(l, source->memory)
               : IR_NONE;
}

/* Whether other invocations may be using the other components of a vector. */
static bool is_shared(const lowering *l, const place *source)
{
    switch (storage_of(l, source->pointer)) {
    case IR_STORAGE_OUTPUT:
        return in_stage(l->unit, IN_CONTROL | IN_MESH);
    case IR_STORAGE_BUFFER:
    case IR_STORAGE_PHYSICAL:
    case IR_STORAGE_WORKGROUP:
    case IR_STORAGE_TASK_PAYLOAD:
        return true;
    default:
        return false;
    }
}

static ir_value mark_if_volatile(lowering *l, const place *accessed, ir_value access)
{
    if (accessed->memory & IS_VOLATILE)
        ir_at(l->module, access)->flags |= IR_VOLATILE_ACCESS;
    return access;
}

static ir_value load(lowering *l, const place *source, ir_value pointer, ir_type type)
{
    ir_builder *b = &l->builder;
    if (in_stage(l->unit, IN_MESH) && storage_of(l, pointer) == IR_STORAGE_OUTPUT)
        report(l->unit, DIAG_NOT_READABLE, b->location,
               "a mesh shader cannot read its outputs; keep a copy in a variable");
    ir_value scope = access_scope(l, source);
    ir_type held = ir_pointee(l->module, pointer);
    ir_value value =
        scope != IR_NONE
            ? mark_if_volatile(l, source, IR_EMIT(b, IR_LOAD_VISIBLE, held, pointer, scope))
            : ir_load(b, pointer);
    return held == type ? value : ir_convert_layout(b, type, value);
}

ir_value load_place(lowering *l, const place *source)
{
    const glsl_type *type = source->type;
    ir_value value = source->value;
    if (type->kind >= TYPE_IMAGE && source->leaves != NULL)
        return ir_load(&l->builder, leaf_pointer(l, source));
    if (source->pointer != IR_NONE) {
        if (source->swizzle_count == 1 &&
            (is_shared(l, source) || ir_bits(type->scalar) == 8 || ir_bits(type->scalar) == 16))
            return load(l, source, place_pointer(l, source), type->scalar);
        value = load(l, source, source->pointer, type_to_ir(l->unit, type));
    }
    return source->swizzle_count != 0
               ? ir_swizzle(&l->builder, value, source->swizzle, source->swizzle_count)
               : value;
}

static void store(lowering *l, const place *target, ir_value pointer, ir_value value)
{
    ir_builder *b = &l->builder;
    ir_value scope = access_scope(l, target);
    ir_type held = ir_pointee(l->module, pointer);
    if (held != ir_type_of(l->module, value))
        value = ir_convert_layout(b, held, value);
    if ((ir_info(l->module, held)->holds & IR_HOLDS_SMALL) &&
        storage_of(l, pointer) != IR_STORAGE_FUNCTION)
        value = ir_without_small_constant(b, value);
    if (scope != IR_NONE)
        mark_if_volatile(l, target, IR_EMIT(b, IR_STORE_AVAILABLE, IR_NONE, pointer, value, scope));
    else
        ir_store(b, pointer, value);
}

void store_place(lowering *l, const place *target, ir_value value)
{
    ir_builder *b = &l->builder;
    uint32_t count = target->swizzle_count;
    uint32_t rows = target->type->rows;
    if (count <= 1) {
        store(l, target, place_pointer(l, target), value);
    } else if (count != rows && is_shared(l, target)) {
        for (uint32_t i = 0; i < count; i++) {
            ir_value part = ir_extract(b, value, i);
            store(l, target,
                  ir_access_one(b, target->pointer, ir_i32(l->module, target->swizzle[i])), part);
        }
    } else {
        ir_value old = count != rows ? load(l, target, target->pointer, target->type->ir) : IR_NONE;
        ir_component components[4] = {{old, 0}, {old, 1}, {old, 2}, {old, 3}};
        for (uint32_t i = 0; i < count; i++)
            components[target->swizzle[i]] = (ir_component){value, i};
        store(l, target, target->pointer, ir_gather(b, components, rows));
    }
}
