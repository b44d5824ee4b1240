/* Gives each declared resource a variable, a name and a binding. */
#include "dxbc/lift/lifter.h"
#include "dxbc/lift/names.h"

enum {
    CLASS_BINDING_STEP = 128,
    CLASS_BUFFER_REGISTER = 14, /* the first that Direct3D 11 keeps from programs */
    VECTOR_BYTES = 16,
};

const shape_info shape_infos[SHAPE_COUNT] = {
    [SHAPE_BUFFER] = {IR_DIM_BUFFER, 1, false},     [SHAPE_RAW] = {IR_DIM_BUFFER, 1, false},
    [SHAPE_STRUCTURED] = {IR_DIM_BUFFER, 1, false}, [SHAPE_1D] = {IR_DIM_1D, 1, false},
    [SHAPE_1D_ARRAY] = {IR_DIM_1D, 1, true},        [SHAPE_2D] = {IR_DIM_2D, 2, false},
    [SHAPE_2D_ARRAY] = {IR_DIM_2D, 2, true},        [SHAPE_2D_MS] = {IR_DIM_2D, 2, false},
    [SHAPE_2D_MS_ARRAY] = {IR_DIM_2D, 2, true},     [SHAPE_3D] = {IR_DIM_3D, 3, false},
    [SHAPE_CUBE] = {IR_DIM_CUBE, 3, false},         [SHAPE_CUBE_ARRAY] = {IR_DIM_CUBE, 3, true},
};

static const char class_letters[REGISTER_CLASS_COUNT] = {'t', 's', 'b', 'u', 'u'};
static const char shift_flags[REGISTER_CLASS_COUNT][16] = {
    "-fvk-t-shift", "-fvk-s-shift", "-fvk-b-shift", "-fvk-u-shift", "--counter-shift"};

typedef struct resource_binder {
    lifter *l;
    ir_module *module;
    const options *settings;
    map taken; /* by set and binding: a variable */

    /* By space and register: the last entry of RDEF or of a list of flags to name it, plus one. */
    map names[REGISTER_CLASS_COUNT];
    map shifts[REGISTER_CLASS_COUNT]; /* under register 0 */
    map bindings[REGISTER_CLASS_COUNT];
    map buffer_bindings[REGISTER_CLASS_COUNT];
    map pushed;
} resource_binder;

static register_class class_of(const dxbc_resource *resource)
{
    return resource->file == FILE_TEXTURE   ? REGISTER_TEXTURE
           : resource->file == FILE_SAMPLER ? REGISTER_SAMPLER
           : resource->file == FILE_UAV     ? REGISTER_UAV
                                            : REGISTER_CONSTANT_BUFFER;
}

/* ---- What RDEF and the flags say of a register ---------------------------------------------- */

static void index_register(const resource_binder *binder, map *index, uint32_t space,
                           uint32_t number, uint32_t position)
{
    *map_slot(binder->module->memory, index, (uint64_t)space << 32 | number) = position + 1;
}

static uint32_t find_register(const map *index, uint32_t space, uint32_t number)
{
    return index->used ? map_get(index, (uint64_t)space << 32 | number) : 0;
}

static void index_registers(resource_binder *binder)
{
    const options *settings = binder->settings;
    dxbc_resource_name named;
    for (uint32_t i = 0; dxbc_resource_name_at(binder->l->shader->container, i, &named); i++)
        index_register(binder, &binder->names[named.register_class], named.space, named.number, i);
    for (uint32_t i = 0; i < settings->shifts.count; i++) {
        const binding_shift *shift = &settings->shifts.items[i];
        index_register(binder, &binder->shifts[shift->register_class], shift->space, 0, i);
    }
    for (uint32_t i = 0; i < settings->bindings.count; i++) {
        const register_binding *binding = &settings->bindings.items[i];
        map *classes = binding->buffers_only ? binder->buffer_bindings : binder->bindings;
        index_register(binder, &classes[binding->register_class], binding->space, binding->number,
                       i);
    }
    for (uint32_t i = 0; i < settings->push_constants.count; i++) {
        const push_constant_buffer *pushed = &settings->push_constants.items[i];
        index_register(binder, &binder->pushed, pushed->space, pushed->number, i);
    }
}

/* ---- Names ---------------------------------------------------------------------------------- */

static const char *name_of(const resource_binder *binder, const dxbc_resource *resource)
{
    register_class kind = class_of(resource);
    const register_range *range = &resource->range;
    uint32_t index = find_register(&binder->names[kind], range->space, range->first);
    dxbc_resource_name found;
    if (index && dxbc_resource_name_at(binder->l->shader->container, index - 1, &found) &&
        plain_length(found.name))
        return found.name;
    const char *name =
        numbered_name(binder->module->memory,
                      kind == REGISTER_CONSTANT_BUFFER ? "cb" : dxbc_files[resource->file].spelling,
                      range->first);
    return range->space ? arena_printf(binder->module->memory, "%s_space%u", name, range->space)
                        : name;
}

static const char *describe(const resource_binder *binder, const scl_register_range *range)
{
    return arena_printf(binder->module->memory, "%s%c%u, space%u",
                        range->is_counter ? "the counter of " : "", range->letter, range->first,
                        range->space);
}

/* ---- Bindings ------------------------------------------------------------------------------- */

static const register_binding *find_explicit(const resource_binder *binder,
                                             const dxbc_resource *resource, register_class kind)
{
    const register_range *range = &resource->range;
    uint32_t found = shape_is_in(resource->shape, SHAPES_BUFFERS)
                         ? find_register(&binder->buffer_bindings[kind], range->space, range->first)
                         : 0;
    if (!found)
        found = find_register(&binder->bindings[kind], range->space, range->first);
    return found ? &binder->settings->bindings.items[found - 1] : NULL;
}

static uint64_t shifted_binding(const resource_binder *binder, const register_range *range,
                                register_class kind)
{
    uint32_t for_space = find_register(&binder->shifts[kind], range->space, 0);
    uint32_t for_all = find_register(&binder->shifts[kind], ALL_SPACES, 0);
    uint32_t last = for_space > for_all ? for_space : for_all;
    uint64_t shift =
        last ? binder->settings->shifts.items[last - 1].shift : (uint64_t)kind * CLASS_BINDING_STEP;
    return shift + range->first +
           (uint64_t)binder->settings->stage_binding_stride * (uint32_t)binder->module->stage;
}

static void report_clash(const resource_binder *binder, const ir_variable *variable,
                         const ir_variable *other, register_class kind, bool is_explicit)
{
    context *ctx = binder->module->ctx;
    bool same_class = variable->registers.letter == other->registers.letter &&
                      variable->registers.is_counter == other->registers.is_counter;
    const char *flag = !is_explicit && !same_class ? shift_flags[kind]
                       : kind == REGISTER_COUNTER  ? "--bind-counter"
                                                   : "-fvk-bind-register";
    diag_error(ctx, DIAG_DXBC_BINDING_CLASH, variable->location,
               "%s and %s both land on set %u, binding %u; part them with %s",
               describe(binder, &other->registers), describe(binder, &variable->registers),
               variable->decorations.values[IR_SET], variable->decorations.values[IR_BINDING],
               flag);
    if (other->location != variable->location)
        diag_note(ctx, other->location, "the first is declared here");
}

static ir_variable *add_descriptor(resource_binder *binder, const dxbc_resource *resource,
                                   register_class kind, ir_storage storage, ir_type type,
                                   const char *name)
{
    ir_module *module = binder->module;
    const register_range *range = &resource->range;
    if (range->last != range->first)
        type = ir_array(module, type, range->last == UNBOUNDED ? 0 : range->last - range->first + 1,
                        0);
    ir_variable *variable = ir_add_variable(module, storage, type, name, resource->location);
    variable->flags = IR_VARIABLE_KEEP;
    variable->registers = (scl_register_range){class_letters[kind], kind == REGISTER_COUNTER,
                                               range->space, range->first, range->last};

    const register_binding *explicit = find_explicit(binder, resource, kind);
    uint32_t set = explicit ? explicit->set : range->space;
    uint64_t binding = explicit ? explicit->binding : shifted_binding(binder, range, kind);
    ir_decorate(&variable->decorations, IR_SET, set);
    ir_decorate(&variable->decorations, IR_BINDING, (uint32_t)binding);
    uint32_t *taken =
        map_slot(module->memory, &binder->taken, (uint64_t)set << 32 | (uint32_t)binding);
    if (binding > UINT32_MAX)
        diag_error(module->ctx, DIAG_DXBC_BINDING, resource->location,
                   "the binding of %s does not fit 32 bits; give it one with -fvk-bind-register",
                   describe(binder, &variable->registers));
    else if (*taken)
        report_clash(binder, variable, ir_variable_of(module, *taken), kind, explicit != NULL);
    else
        *taken = variable->value;
    return variable;
}

/* ---- Types ---------------------------------------------------------------------------------- */

static ir_type block_of(resource_binder *binder, const char *name, ir_type contents,
                        bool is_read_only)
{
    ir_module *module = binder->module;
    ir_member *member = ARENA_NEW(module->memory, ir_member);
    member->name = "data";
    member->type = contents;
    ir_decorate(&member->decorations, IR_OFFSET, 0);
    if (is_read_only)
        ir_mark(&member->decorations, IR_NON_WRITABLE);
    ir_type block = ir_declare_struct(module, name, true);
    ir_define_struct(module, block, member, 1);
    return block;
}

static ir_type words_of_element(ir_module *module, const dxbc_resource *resource, uint32_t stride)
{
    return resource->shape == SHAPE_STRUCTURED ? ir_array(module, IR_U32, resource->width, stride)
                                               : IR_U32;
}

/* Without "additional formats", Direct3D reads only one component of 32 bits. */
static bool needs_format(const resource_binder *binder, const dxbc_resource *resource)
{
    bool reads_any_format = binder->l->shader->container->requirements & REQUIRES_TYPED_UAV_FORMATS;
    return resource->uses & USE_ATOMIC || shape_is_in(resource->shape, SHAPES_RAW) ||
           (resource->uses & USE_READ && !reads_any_format &&
            options_lacks_feature(binder->settings, FEATURE_READ_WITHOUT_FORMAT));
}

static ir_type image_of(const resource_binder *binder, const dxbc_resource *resource)
{
    bool holds_words = shape_is_in(resource->shape, SHAPES_RAW) || resource->uses & USE_ATOMIC;
    ir_type scalar = resource->return_type == RETURNS_SIGNED     ? IR_I32
                     : holds_words || returns_integers(resource) ? IR_U32
                                                                 : IR_F32;
    ir_image_info image = {
        .dimension = shape_infos[resource->shape].dimension,
        .arrayed = shape_infos[resource->shape].is_array,
        .multisampled = shape_is_in(resource->shape, SHAPES_MULTISAMPLED),
        .shadow = resource->uses & USE_COMPARE,
        .storage = resource->file == FILE_UAV,
    };
    if (image.storage && needs_format(binder, resource))
        image.format = scalar == IR_F32   ? IR_FORMAT_R32F
                       : scalar == IR_I32 ? IR_FORMAT_R32I
                                          : IR_FORMAT_R32UI;
    return ir_image(binder->module, scalar, image);
}

/* ---- Resources ------------------------------------------------------------------------------ */

static ir_value bind_constant_buffer(resource_binder *binder, const dxbc_resource *resource,
                                     const char *name, ir_type scalar)
{
    ir_type vectors =
        ir_array(binder->module, ir_vector(scalar, 4), resource->length, VECTOR_BYTES);
    return add_descriptor(binder, resource, REGISTER_CONSTANT_BUFFER, IR_STORAGE_UNIFORM,
                          block_of(binder, name, vectors, false), name)
        ->value;
}

static void decorate_uav(const resource_binder *binder, const dxbc_resource *resource,
                         ir_variable *variable)
{
    ir_type element = ir_without_arrays(binder->module, variable->type);
    ir_decorations *decorations = variable->storage == IR_STORAGE_BUFFER
                                      ? &ir_struct_of(binder->module, element)->members->decorations
                                      : &variable->decorations;
    bool is_read = resource->uses & (USE_READ | USE_ATOMIC);
    bool is_written = resource->uses & (USE_WRITE | USE_ATOMIC);
    if (!is_read)
        ir_mark(decorations, IR_NON_READABLE);
    if (!is_written)
        ir_mark(decorations, IR_NON_WRITABLE);
    /* A barrier orders only coherent memory. */
    bool is_synchronized =
        is_read && is_written && binder->l->shader->sync_flags & (SYNC_UAV_GROUP | SYNC_UAV_GLOBAL);
    if (resource->flags & (UAV_GLOBALLY_COHERENT | UAV_RASTERIZER_ORDERED) || is_synchronized)
        ir_mark(decorations, IR_COHERENT);
}

static ir_value bind_view(resource_binder *binder, const dxbc_resource *resource, const char *name)
{
    ir_module *module = binder->module;
    ir_variable *variable = NULL;
    if (shape_is_in(resource->shape, SHAPES_RAW) && !binder->settings->texel_buffers) {
        ir_type elements = ir_array(module, words_of_element(module, resource, 4), 0,
                                    4 * (resource->width ? resource->width : 1));
        variable =
            add_descriptor(binder, resource, class_of(resource), IR_STORAGE_BUFFER,
                           block_of(binder, name, elements, resource->file == FILE_TEXTURE), name);
    } else {
        variable = add_descriptor(binder, resource, class_of(resource), IR_STORAGE_OPAQUE,
                                  image_of(binder, resource), name);
    }
    if (resource->file == FILE_UAV)
        decorate_uav(binder, resource, variable);
    return variable->value;
}

static ir_value bind_counter(resource_binder *binder, const dxbc_resource *resource,
                             const char *view_name)
{
    const char *name = arena_printf(binder->module->memory, "%s_counter", view_name);
    if (!binder->settings->texel_counters)
        return add_descriptor(binder, resource, REGISTER_COUNTER, IR_STORAGE_BUFFER,
                              block_of(binder, name, IR_U32, false), name)
            ->value;
    ir_type image = image_of(binder, &(dxbc_resource){.file = FILE_UAV, .shape = SHAPE_RAW});
    return add_descriptor(binder, resource, REGISTER_COUNTER, IR_STORAGE_OPAQUE, image, name)
        ->value;
}

static void bind_resource(resource_binder *binder, const dxbc_resource *resource,
                          bound_resource *bound)
{
    ir_module *module = binder->module;
    if (resource->file == FILE_SHARED) {
        ir_type type = ir_array(module, words_of_element(module, resource, 0), resource->length, 0);
        bound->variable = ir_add_variable(module, IR_STORAGE_WORKGROUP, type,
                                          numbered_name(module->memory, "g", resource->range.first),
                                          resource->location)
                              ->value;
        return;
    }
    const char *name = name_of(binder, resource);
    if (resource->file == FILE_CONSTANT_BUFFER)
        bound->variable = bind_constant_buffer(binder, resource, name, IR_F32);
    else if (resource->file == FILE_SAMPLER)
        bound->variable =
            add_descriptor(binder, resource, REGISTER_SAMPLER, IR_STORAGE_OPAQUE, IR_SAMPLER, name)
                ->value;
    else
        bound->variable = bind_view(binder, resource, name);
    if (resource->uses & USE_COUNTER)
        bound->counter = bind_counter(binder, resource, name);
}

/* ---- Push constants ------------------------------------------------------------------------- */

static const push_constant_buffer *find_pushed(const resource_binder *binder,
                                               const dxbc_resource *resource)
{
    uint32_t found = find_register(&binder->pushed, resource->range.space, resource->range.first);
    return found && resource->file == FILE_CONSTANT_BUFFER
               ? &binder->settings->push_constants.items[found - 1]
               : NULL;
}

static void add_pushed_member(resource_binder *binder, const dxbc_resource *resource,
                              const push_constant_buffer *pushed, ir_member *members,
                              uint32_t count)
{
    context *ctx = binder->module->ctx;
    if (resource->range.last != resource->range.first)
        diag_fatal(ctx, DIAG_DXBC_BINDING, resource->location,
                   "b%u, space%u starts a range of buffers, so it cannot be push constants",
                   pushed->number, pushed->space);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t offset = members[i].decorations.values[IR_OFFSET];
        uint64_t end = offset + 4 * (uint64_t)ir_info(binder->module, members[i].type)->count;
        if (pushed->offset < end && offset < (uint64_t)pushed->offset + pushed->size)
            diag_fatal(
                ctx, DIAG_DXBC_BINDING_CLASH, resource->location,
                "%s and %s share bytes of the push constants; part them with --push-constants",
                members[i].name, name_of(binder, resource));
    }
    members[count] = (ir_member){.name = name_of(binder, resource),
                                 .type = ir_array(binder->module, IR_F32, pushed->size / 4, 4),
                                 .location = resource->location};
    ir_decorate(&members[count].decorations, IR_OFFSET, pushed->offset);
}

/* Vulkan allows one block, so each buffer is a member of it. */
static void bind_push_constants(resource_binder *binder)
{
    lifter *l = binder->l;
    ir_member *members = ARENA_ARRAY(l->module->memory, ir_member, l->shader->resources.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < l->shader->resources.count; i++) {
        const push_constant_buffer *pushed = find_pushed(binder, &l->shader->resources.items[i]);
        if (!pushed)
            continue;
        l->resources[i] =
            (bound_resource){.is_pushed = true, .member = count, .pushed_words = pushed->size / 4};
        add_pushed_member(binder, &l->shader->resources.items[i], pushed, members, count++);
    }
    if (!count)
        return;
    ir_type block = ir_declare_struct(l->module, "push_constants", true);
    ir_define_struct(l->module, block, members, count);
    ir_variable *variable = ir_add_variable(l->module, IR_STORAGE_PUSH_CONSTANT, block,
                                            "push_constants", members->location);
    variable->flags = IR_VARIABLE_KEEP;
    for (uint32_t i = 0; i < l->shader->resources.count; i++)
        if (l->resources[i].is_pushed)
            l->resources[i].variable = variable->value;
}

void bind_resources(lifter *l)
{
    const dxbc_shader *shader = l->shader;
    resource_binder binder = {.l = l, .module = l->module, .settings = &l->ctx->options};
    l->resources = ARENA_ARRAY(l->module->memory, bound_resource, shader->resources.count);
    index_registers(&binder);
    if (binder.settings->push_constants.count)
        bind_push_constants(&binder);
    for (uint32_t i = 0; i < shader->resources.count; i++)
        if (shader->resources.items[i].file != FILE_ARRAY && !l->resources[i].is_pushed)
            bind_resource(&binder, &shader->resources.items[i], &l->resources[i]);
    if (shader->interface_slots) {
        dxbc_resource classes = {
            .file = FILE_CONSTANT_BUFFER,
            .range = {0, CLASS_BUFFER_REGISTER, CLASS_BUFFER_REGISTER},
            .length = shader->interface_slots * CLASS_VECTORS,
            .location = VERSION_LOCATION,
        };
        l->class_buffer = bind_constant_buffer(&binder, &classes, "class_instances", IR_U32);
    }
}

ir_value descriptor_pointer(lifter *l, const dxbc_operand *operand, uint32_t declaration,
                            ir_value variable)
{
    const dxbc_resource *resource = &l->shader->resources.items[declaration];
    const register_range *range = &resource->range;
    if (range->first == range->last || resource->file == FILE_SHARED)
        return variable;
    /* The operand names an absolute register, and the array starts at the range's first. */
    dxbc_operand relative = *operand;
    relative.indices[1] -= range->first;
    ir_value index = read_index(l, &relative, 1);
    if (range->last != UNBOUNDED && ir_is_constant(l->module, index))
        index = clamp_index(l, index, range->last - range->first + 1);
    if (operand->non_uniform || (is_relative(operand, 1) && operand->registers[1].non_uniform))
        index = ir_non_uniform(l->b, index);
    return ir_access_one(l->b, variable, index);
}
