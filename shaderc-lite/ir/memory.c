/* The builder: locals, pointers, loads and stores.
 *
 * A local remembers the value that it was last given or seen to hold. That value may replace a load
 * while its region is open, unless a loop has begun since: a later store in that loop could come
 * round to the load. A local that no load is left for is then removed as dead code. */
#include "base/diagnostics.h"
#include "base/limits.h"
#include "ir/builder_private.h"

enum {
    MOST_INDICES = 255
};

ir_value ir_add_local(ir_builder *b, ir_type type, const char *name, ir_value initializer)
{
    ir_module *module = b->module;
    uint32_t index = module->locals.count;
    if (index >= LIMIT_LOCAL_VARIABLES)
        diag_limit(module->ctx, b->location, "local variables", LIMIT_LOCAL_VARIABLES);
    ir_type pointer = ir_pointer(module, IR_STORAGE_FUNCTION, type);
    ir_value value = ir_add_instruction(module, IR_LOCAL, pointer, &index, 1, b->location);
    ir_at(module, value)->flags = (uint8_t)ir_relaxed_flag(b, type);
    VECTOR_PUSH(module->memory, &module->locals,
                (ir_local){.name = name, .value = value, .initializer = initializer});
    if (b->function == IR_NONE)
        return value;
    if (b->last_local)
        ir_local_of(module, b->last_local)->next = value;
    else
        ir_function_of(module, b->function)->first_local = value;
    b->last_local = value;
    module->has_local_arrays |= ir_kind(module, type) == IR_KIND_ARRAY && !initializer;
    return value;
}

ir_value ir_access(ir_builder *b, ir_value pointer, const ir_value *indices, uint32_t count)
{
    ir_module *module = b->module;
    if (count == 0)
        return pointer;
    bool extends = ir_op_of(module, pointer) == IR_ACCESS;
    uint32_t used = extends ? ir_at(module, pointer)->operand_count : 1;
    if (used + count > MOST_INDICES)
        diag_limit(module->ctx, b->location, "indices", MOST_INDICES);
    uint32_t operands[MOST_INDICES];
    for (uint32_t i = 0; i < used; i++)
        operands[i] = extends ? ir_operands(module, pointer)[i] : pointer;

    ir_storage storage = ir_info(module, ir_type_of(module, pointer))->storage;
    ir_type type = ir_pointee(module, pointer);
    uint32_t flags = ir_non_uniform_flag(b, pointer);
    for (uint32_t i = 0; i < count; i++) {
        bool is_member = ir_kind(module, type) == IR_KIND_STRUCT;
        type = ir_part_type(module, type,
                            is_member ? (uint32_t)ir_constant_bits(module, indices[i], 0) : 0);
        flags |= ir_non_uniform_flag(b, indices[i]);
        operands[used++] = indices[i];
    }
    return ir_append_once(b, IR_ACCESS, ir_pointer(module, storage, type), operands, used, flags);
}

ir_value ir_access_one(ir_builder *b, ir_value pointer, ir_value index)
{
    return ir_access(b, pointer, &index, 1);
}

/* With -g a local keeps all its loads and stores, so that a debugger can show it. */
static bool tracks_locals(const ir_builder *b)
{
    return ir_is_optimizing(b) && !b->module->ctx->options.debug_info;
}

static ir_value known_value(const ir_builder *b, const ir_local *local)
{
    bool holds = b->module->region_is_open.items[local->known_region] &&
                 local->known_region >= b->loop_region;
    return holds ? local->known : IR_NONE;
}

static void remember(const ir_builder *b, ir_local *local, ir_value value)
{
    local->known = value;
    local->known_region = b->region;
}

void ir_note_escape(ir_builder *b, ir_value value)
{
    ir_value root = ir_pointer_root(b->module, value);
    if (ir_op_of(b->module, root) != IR_LOCAL || b->block == IR_NONE)
        return;
    ir_local *local = ir_local_of(b->module, root);
    remember(b, local, IR_NONE);
    local->unread_store = IR_NONE;
}

/* The index, if it is a constant inside the type; else UINT32_MAX. */
static uint32_t fixed_index(const ir_module *module, ir_type type, ir_value index)
{
    bool is_inside = ir_is_constant(module, index) &&
                     ir_constant_bits(module, index, 0) < ir_info(module, type)->count;
    return is_inside ? (uint32_t)ir_constant_bits(module, index, 0) : UINT32_MAX;
}

/* The part of a local's value that `pointer` names, or IR_NONE if that is not fixed. */
static ir_value part_of_value(ir_builder *b, ir_value value, ir_value pointer)
{
    ir_module *module = b->module;
    uint32_t count =
        ir_op_of(module, pointer) == IR_ACCESS ? ir_at(module, pointer)->operand_count : 0;
    for (uint32_t i = 1; i < count && value; i++) {
        uint32_t index =
            fixed_index(module, ir_type_of(module, value), ir_operands(module, pointer)[i]);
        value = index == UINT32_MAX ? IR_NONE : ir_extract(b, value, index);
    }
    return value;
}

static ir_value load_local(ir_builder *b, ir_value pointer, ir_value root, ir_type type)
{
    ir_module *module = b->module;
    ir_value value = part_of_value(b, known_value(b, ir_local_of(module, root)), pointer);
    if (value)
        return value;
    value = ir_append(b, IR_LOAD, type, &pointer, 1, ir_relaxed_flag(b, type));
    ir_local *local = ir_local_of(module, root);
    local->unread_store = IR_NONE;
    if (pointer == root)
        remember(b, local, value);
    return value;
}

static bool never_changes(const ir_module *module, ir_value root)
{
    if (ir_op_of(module, root) != IR_VARIABLE)
        return false;
    const ir_variable *variable = ir_variable_of(module, root);
    switch (variable->storage) {
    case IR_STORAGE_INPUT:
        /* Demotion changes the one, and ray-tracing calls change several. */
        return !ir_has(&variable->decorations, IR_VOLATILE) &&
               module->stage < SCL_STAGE_RAY_GENERATION &&
               !(ir_has(&variable->decorations, IR_BUILTIN) &&
                 variable->decorations.values[IR_BUILTIN] == IR_BUILTIN_HELPER_INVOCATION);
    case IR_STORAGE_OPAQUE:
    case IR_STORAGE_UNIFORM:
    case IR_STORAGE_PUSH_CONSTANT:
        return true;
    default:
        return false;
    }
}

ir_value ir_load(ir_builder *b, ir_value pointer)
{
    ir_module *module = b->module;
    ir_type type = ir_pointee(module, pointer);
    ir_value root = ir_pointer_root(module, pointer);
    if (ir_op_of(module, root) == IR_LOCAL && tracks_locals(b))
        return load_local(b, pointer, root, type);
    uint32_t flags = ir_relaxed_flag(b, type);
    if (ir_info(module, type)->holds & IR_HOLDS_OPAQUE)
        flags |= ir_non_uniform_flag(b, pointer);
    return (never_changes(module, root) ? ir_append_once : ir_append)(b, IR_LOAD, type, &pointer, 1,
                                                                      flags);
}

ir_value ir_load_uniform_vector(ir_builder *b, ir_value variable, uint32_t index)
{
    ir_module *module = b->module;
    uint32_t operands[3] = {variable};
    operands[2] = ir_u32(module, index);
    operands[1] = ir_u32(module, 0);
    if (!ir_is_optimizing(b))
        return ir_load(b, ir_access(b, variable, operands + 1, 2));
    ir_type type = ir_vector(IR_F32, 4);
    /* These are listed under their index, which has the fewest other users. */
    ir_value pointer = ir_reuse_or_add(
        b, operands[2], IR_ACCESS, ir_pointer(module, IR_STORAGE_UNIFORM, type), operands, 3, 3, 0);
    return ir_reuse_or_add(b, pointer, IR_LOAD, type, &pointer, 1, 1, ir_relaxed_flag(b, type));
}

static void store_whole_local(ir_builder *b, ir_value root, ir_value value)
{
    ir_module *module = b->module;
    ir_local *local = ir_local_of(module, root);
    if (known_value(b, local) == value)
        return;
    if (local->unread_store > b->label)
        ir_rewrite(module, local->unread_store, IR_NOTHING, NULL, 0);
    local->unread_store = ir_append(b, IR_STORE, IR_NONE, (const uint32_t[]){root, value}, 2, 0);
    remember(b, local, value);
}

/* A store to one component of a vector becomes a store of the whole, which can be forwarded. */
static bool store_component(ir_builder *b, ir_value pointer, ir_value root, ir_value value)
{
    ir_module *module = b->module;
    ir_type type = ir_pointee(module, root);
    if (ir_kind(module, type) != IR_KIND_VECTOR)
        return false;
    uint32_t index = fixed_index(module, type, ir_operands(module, pointer)[1]);
    const ir_local *local = ir_local_of(module, root);
    bool is_untouched = local->known_region == 0 && !local->initializer && b->loop_region == 0;
    ir_value whole = is_untouched ? ir_undefined(module, type) : known_value(b, local);
    if (index == UINT32_MAX || whole == IR_NONE)
        return false;
    store_whole_local(b, root, ir_insert(b, whole, index, value));
    return true;
}

void ir_store(ir_builder *b, ir_value pointer, ir_value value)
{
    ir_value root = ir_pointer_root(b->module, pointer);
    if (ir_op_of(b->module, root) == IR_LOCAL && tracks_locals(b)) {
        if (pointer == root) {
            store_whole_local(b, root, value);
            return;
        }
        if (store_component(b, pointer, root, value))
            return;
        ir_note_escape(b, root);
    }
    ir_append(b, IR_STORE, IR_NONE, (const uint32_t[]){pointer, value}, 2, 0);
}

ir_value ir_through_variable(ir_builder *b, ir_value pointer)
{
    ir_module *module = b->module;
    ir_value root = ir_pointer_root(module, pointer);
    if (ir_info(module, ir_type_of(module, pointer))->storage != IR_STORAGE_PHYSICAL ||
        root == pointer)
        return pointer;
    ir_value local = ir_add_local(b, ir_type_of(module, root), NULL, IR_NONE);
    ir_store(b, local, root);
    ir_note_escape(b, local);
    ir_value address = ir_load(b, local);
    uint32_t count = ir_at(module, pointer)->operand_count - 1U;
    return ir_access(
        b, address,
        arena_copy(module->memory, ir_operands(module, pointer) + 1, count * sizeof(ir_value)),
        count);
}

ir_value ir_atomic(ir_builder *b, ir_op op, ir_value pointer, ir_value value, ir_value comparator)
{
    ir_module *module = b->module;
    ir_storage storage = ir_info(module, ir_type_of(module, pointer))->storage;
    ir_scope scope = module->vulkan_memory_model ? IR_SCOPE_QUEUE_FAMILY : IR_SCOPE_DEVICE;
    if (storage == IR_STORAGE_WORKGROUP || storage == IR_STORAGE_TASK_PAYLOAD)
        scope = IR_SCOPE_WORKGROUP;
    uint32_t operands[6] = {pointer, ir_u32(module, scope)};
    uint32_t count = 2;
    operands[count++] = ir_u32(module, 0);
    if (comparator)
        operands[count++] = operands[2];
    if (value)
        operands[count++] = value;
    if (comparator)
        operands[count++] = comparator;
    ir_type type = op == IR_ATOMIC_STORE ? IR_NONE : ir_pointee(module, pointer);
    return ir_append(b, op, type, operands, count, 0);
}

ir_value ir_call(ir_builder *b, ir_value function, const ir_value *arguments, uint32_t count)
{
    ir_module *module = b->module;
    ir_value call = ir_append(b, IR_CALL, ir_type_of(module, function), NULL, count + 1, 0);
    uint32_t *operands = ir_operands(module, call);
    operands[0] = function;
    for (uint32_t i = 0; i < count; i++) {
        operands[i + 1] = arguments[i];
        ir_note_escape(b, arguments[i]);
    }
    return call;
}
