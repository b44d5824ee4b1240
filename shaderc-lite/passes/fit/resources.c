/* Finds each of the shader's resources in the fit, and moves its uses there. */
#include "passes/fit/fitter.h"

enum {
    CLASS_BINDING_STEP = 128, /* of DXBC's default bindings */
    CLASS_BUFFER_REGISTER = 14,
    MOST_INTERFACE_SLOTS = 256,
    MIGOTO_PARAMETERS_REGISTER = 120,
    MIGOTO_STEREO_REGISTER = 125,
};

typedef enum method {
    METHOD_NONE,    /* it is left as it is */
    METHOD_REBASE,  /* the same type, in an array, a heap or another storage */
    METHOD_TEXELS,  /* a block that is a texel buffer */
    METHOD_BLOCK,   /* a texel buffer that is a block */
    METHOD_RETYPED, /* a texel buffer of other numbers, as one of mixed types may be */
    METHOD_CLASSES, /* the class instances, packed */
    METHOD_ADDRESS,
    METHOD_VALUES, /* a block whose members the runtime gives one by one */
    METHOD_ZERO,
} method;

typedef struct plan {
    method how;
    const scl_fit_resource *target;
    ir_value variable; /* the new one */
    uint32_t element;
} plan;

typedef struct mover {
    fitter *f;
    plan *plans; /* by variable */
    uint32_t plan_count;
    ir_value heap;
    const scl_fit_resource *heap_target;
    ir_value counting_function;
} mover;

/* ---- Matching ------------------------------------------------------------------------------- */

static scl_resource_kind kind_of(const ir_module *module, const ir_variable *variable)
{
    return ir_resource_kind(module, variable->storage, variable->type);
}

static bool is_texel_buffer(scl_resource_kind kind)
{
    return kind == SCL_RESOURCE_UNIFORM_TEXEL_BUFFER || kind == SCL_RESOURCE_STORAGE_TEXEL_BUFFER;
}

/* The variable's type as the fit would describe it. */
static scl_fit_resource describe_own(const ir_module *module, const ir_variable *variable)
{
    scl_fit_resource own = {.kind = kind_of(module, variable)};
    const ir_type_info *info = ir_info(module, ir_without_arrays(module, variable->type));
    if (info->kind == IR_KIND_SAMPLED_IMAGE)
        info = ir_info(module, info->element);
    if (info->kind != IR_KIND_IMAGE)
        return own;
    own.dimension = ir_public_dimension(info->image);
    own.arrayed = info->image.arrayed;
    own.multisampled = info->image.multisampled;
    own.component_type = ir_is_float(info->element)    ? SCL_TYPE_FLOAT
                         : ir_is_signed(info->element) ? SCL_TYPE_INT
                                                       : SCL_TYPE_UINT;
    return own;
}

static const char *in_words(const fitter *f, const scl_fit_resource *resource)
{
    static const char kinds[SCL_RESOURCE_PUSH_CONSTANTS][40] = {
        "sampler",          "texture combined with its sampler",
        "texture",          "writable texture",
        "typed buffer",     "writable typed buffer",
        "constant buffer",  "raw or structured buffer",
        "input attachment", "scene to trace rays in"};
    static const char dimensions[SCL_DIMENSION_SUBPASS + 1][8] = {"", "1D ", "2D ", "3D ", "cube "};
    return arena_printf(
        f->module->memory, "a %s%s%s%s%s", resource->multisampled ? "multisampled " : "",
        dimensions[resource->dimension], resource->arrayed ? "array " : "", kinds[resource->kind],
        !resource->dimension                         ? ""
        : resource->component_type == SCL_TYPE_FLOAT ? " of floats"
        : resource->component_type == SCL_TYPE_INT   ? " of ints"
                                                     : " of uints");
}

static bool is_class_buffer(const scl_register_range *range)
{
    return range->letter == 'b' && range->first == CLASS_BUFFER_REGISTER && range->space == 0;
}

/* METHOD_NONE if the target cannot stand for it. */
static method choose_method(const fitter *f, const ir_variable *variable,
                            const scl_fit_resource *target)
{
    scl_fit_resource own = describe_own(f->module, variable);
    bool has_words = !(ir_info(f->module, variable->type)->holds & IR_HOLDS_SMALL);
    if (target->path == SCL_FIT_ADDRESS)
        return own.kind == SCL_RESOURCE_STORAGE_BUFFER ? METHOD_ADDRESS : METHOD_NONE;
    if (f->fit->class_stride && is_class_buffer(&variable->registers))
        return own.kind == SCL_RESOURCE_UNIFORM_BUFFER && has_words ? METHOD_CLASSES : METHOD_NONE;
    if (own.kind == SCL_RESOURCE_UNIFORM_TEXEL_BUFFER && own.kind == target->kind &&
        !f->fit->by_name && own.component_type != target->component_type)
        return METHOD_RETYPED;
    if (own.kind == target->kind)
        return own.dimension == target->dimension && own.arrayed == target->arrayed &&
                       own.multisampled == target->multisampled &&
                       (!own.dimension || own.component_type == target->component_type)
                   ? METHOD_REBASE
                   : METHOD_NONE;
    if (f->fit->by_name)
        return METHOD_NONE;
    if (target->kind == SCL_RESOURCE_STORAGE_BUFFER)
        return own.kind == SCL_RESOURCE_UNIFORM_BUFFER ? METHOD_REBASE
               : is_texel_buffer(own.kind)             ? METHOD_BLOCK
                                                       : METHOD_NONE;
    return own.kind == SCL_RESOURCE_STORAGE_BUFFER && is_texel_buffer(target->kind) && has_words &&
                   target->component_type == SCL_TYPE_UINT && !target->reports_residency
               ? METHOD_TEXELS
               : METHOD_NONE;
}

static bool names_resource(const fitter *f, const ir_variable *variable,
                           const scl_fit_resource *target)
{
    const scl_register_range *own = &variable->registers;
    const scl_register_range *other = &target->registers;
    const uint32_t *values = variable->decorations.values;
    if (!f->fit->by_name)
        return own->letter && own->letter == other->letter &&
               own->is_counter == other->is_counter && own->space == other->space &&
               own->first >= other->first && own->first <= other->last;
    if (!target->name)
        return values[IR_SET] == target->set && values[IR_BINDING] == target->binding;
    return fit_names_match(fit_name_of(f->module, variable), target->name);
}

/* GLSL names its register by DXBC's default binding. */
static void find_register(ir_variable *variable)
{
    static const char letters[REGISTER_CLASS_COUNT] = {'t', 's', 'b', 'u', 'u'};
    const uint32_t *values = variable->decorations.values;
    uint32_t kind = values[IR_BINDING] / CLASS_BINDING_STEP;
    uint32_t number = values[IR_BINDING] % CLASS_BINDING_STEP;
    if (!variable->registers.letter && kind < REGISTER_CLASS_COUNT &&
        !(variable->flags & IR_VARIABLE_AUTOMATIC))
        variable->registers = (scl_register_range){letters[kind], kind == REGISTER_COUNTER,
                                                   values[IR_SET], number, number};
}

/* ---- New variables -------------------------------------------------------------------------- */

/* 0 if it is unbounded. */
static uint32_t length_of(const scl_register_range *range)
{
    return range->last == UINT32_MAX ? 0 : range->last - range->first + 1;
}

static void bind(ir_variable *variable, const scl_fit_resource *target)
{
    ir_decorate(&variable->decorations, IR_SET, target->set);
    ir_decorate(&variable->decorations, IR_BINDING, target->binding);
}

/* What a block's members say of their memory, a texel buffer must say itself. */
static uint32_t memory_qualifiers(const ir_module *module, const ir_variable *variable)
{
    const uint32_t needed_by_any = 1U << IR_COHERENT | 1U << IR_VOLATILE;
    uint32_t any = 0;
    uint32_t all = 1U << IR_NON_WRITABLE | 1U << IR_NON_READABLE;
    const ir_struct *block = ir_block_of(module, variable);
    for (uint32_t i = 0; block && i < block->member_count; i++) {
        any |= block->members[i].decorations.present & needed_by_any;
        all &= block->members[i].decorations.present;
    }
    return any | (block ? all : 0);
}

static ir_variable *add_replacement(fitter *f, const ir_variable *own, const plan *chosen)
{
    ir_module *module = f->module;
    const scl_fit_resource *target = chosen->target;
    ir_type type = own->type;
    if (chosen->how == METHOD_TEXELS) {
        bool is_storage = target->kind == SCL_RESOURCE_STORAGE_TEXEL_BUFFER;
        type = ir_image(module, IR_U32,
                        (ir_image_info){.dimension = IR_DIM_BUFFER,
                                        .format = is_storage ? IR_FORMAT_R32UI : IR_FORMAT_UNKNOWN,
                                        .storage = is_storage});
    } else if (chosen->how == METHOD_RETYPED) {
        type = ir_image(module, fit_scalar(target->component_type), ir_info(module, type)->image);
    } else if (chosen->how == METHOD_BLOCK) {
        type = fit_block(f, own->name, ir_array(module, ir_info(module, type)->element, 0, 4), 0);
    } else if (chosen->how == METHOD_CLASSES) {
        uint32_t vectors = MOST_INTERFACE_SLOTS * f->fit->class_stride / 16;
        type = fit_block(f, own->name, ir_array(module, ir_vector(IR_U32, 4), vectors, 16), 0);
    }
    ir_storage storage = ir_kind(module, type) != IR_KIND_STRUCT       ? IR_STORAGE_OPAQUE
                         : target->kind == SCL_RESOURCE_STORAGE_BUFFER ? IR_STORAGE_BUFFER
                                                                       : IR_STORAGE_UNIFORM;
    if (target->registers.last > target->registers.first)
        type = ir_array(module, type, length_of(&target->registers), 0);
    ir_variable *variable =
        ir_add_variable(module, storage, type, fit_name_of(module, own), own->location);
    variable->registers = own->registers;
    if (target->kind != SCL_RESOURCE_UNIFORM_TEXEL_BUFFER)
        variable->decorations.present = own->decorations.present;
    if (target->kind == SCL_RESOURCE_STORAGE_TEXEL_BUFFER)
        variable->decorations.present |= memory_qualifiers(module, own);
    if (storage == IR_STORAGE_BUFFER && own->registers.letter != 'u')
        ir_mark(&variable->decorations, IR_NON_WRITABLE);
    bind(variable, target);
    return variable;
}

static ir_value sampler_heap(mover *m, const scl_fit_resource *target)
{
    if (!m->heap || m->heap_target->set != target->set ||
        m->heap_target->binding != target->binding) {
        ir_module *module = m->f->module;
        ir_variable *heap = ir_add_variable(module, IR_STORAGE_OPAQUE,
                                            ir_array(module, IR_SAMPLER, 0, 0), "sampler_heap", 0);
        bind(heap, target);
        m->heap = heap->value;
        m->heap_target = target;
    }
    return m->heap;
}

/* ---- Planning ------------------------------------------------------------------------------- */

static plan plan_unbound(fitter *f, ir_variable *variable)
{
    const scl_register_range *range = &variable->registers;
    bool is_migotos =
        range->letter == 't' && variable->storage == IR_STORAGE_OPAQUE &&
        (range->first == MIGOTO_STEREO_REGISTER || range->first == MIGOTO_PARAMETERS_REGISTER);
    fit_retire(f, variable, DIAG_FIT_UNBOUND,
               f->fit->by_name ? "is not among the resources of the runtime's shader"
               : !range->letter
                   ? "has no binding that stands for a register: use 0 + N for tN, 128 + N for sN, "
                     "256 + N for bN, or 384 + N for uN"
                   : "is not bound: the runtime binds only what the game's own shader uses");
    if (f->fit->by_name)
        return (plan){.how = variable->storage == IR_STORAGE_UNIFORM ? METHOD_VALUES : METHOD_NONE};
    if (is_class_buffer(range) && variable->storage == IR_STORAGE_UNIFORM &&
        !(ir_info(f->module, variable->type)->holds & IR_HOLDS_SMALL) &&
        ir_kind(f->module, variable->type) == IR_KIND_STRUCT) {
        if (!f->fit->same_source)
            diag_warning(f->module->ctx, DIAG_FIT_READS_ZERO, variable->location,
                         "%s holds the class instances, which the runtime does not bind, so "
                         "interface calls do nothing",
                         fit_label(f, variable));
        return (plan){.how = METHOD_CLASSES};
    }
    if (f->fit->same_source)
        return (plan){.how = METHOD_ZERO};
    if (is_migotos)
        diag_warning(f->module->ctx, DIAG_FIT_READS_ZERO, variable->location,
                     "%s is 3Dmigoto's %s texture, which nothing binds here, so it reads as zero",
                     fit_label(f, variable),
                     range->first == MIGOTO_STEREO_REGISTER ? "stereo" : "parameter");
    return (plan){.how = is_migotos ? METHOD_ZERO : METHOD_NONE};
}

static plan plan_mismatch(fitter *f, ir_variable *variable, const scl_fit_resource *target)
{
    scl_fit_resource own = describe_own(f->module, variable);
    const char *own_words = in_words(f, &own);
    if (target->reports_residency && own.kind == SCL_RESOURCE_STORAGE_BUFFER)
        fit_retire(f, variable, DIAG_FIT_UNSUPPORTED,
                   "is a raw or structured buffer whose tiles the runtime's shader asks about");
    else
        fit_retire(f, variable, DIAG_FIT_MISMATCH,
                   arena_printf(f->module->memory, "is %s here, but the runtime binds %s",
                                own_words, in_words(f, target)));
    return (plan){.how = METHOD_NONE};
}

static plan plan_move(mover *m, ir_variable *variable, plan chosen)
{
    fitter *f = m->f;
    const scl_fit_resource *target = chosen.target;
    const scl_register_range *range = &target->registers;
    const ir_type_info own = *ir_info(f->module, variable->type);
    bool is_array = own.kind == IR_KIND_ARRAY;
    bool has_same_shape =
        f->fit->by_name ||
        (is_array ? range->first == variable->registers.first && range->last != range->first &&
                        own.count - 1 <= length_of(range) - 1
                  : range->last == range->first);
    if (chosen.how == METHOD_REBASE && target->path == SCL_FIT_BINDING && has_same_shape &&
        target->kind == kind_of(f->module, variable)) {
        bind(variable, target);
        return (plan){.how = METHOD_NONE};
    }
    if (is_array) {
        fit_retire(f, variable, DIAG_FIT_MISMATCH,
                   "is an array, but the runtime binds no array like it");
        return (plan){.how = METHOD_NONE};
    }
    fit_retire(f, variable, DIAG_FIT_UNSUPPORTED,
               "is bound by the runtime in a form that does not allow this use");
    chosen.element = variable->registers.first - range->first;
    if (chosen.how == METHOD_ADDRESS && !m->counting_function)
        m->counting_function = fit_counting_function(f);
    if (target->path == SCL_FIT_HEAP)
        chosen.variable = sampler_heap(m, target);
    else if (chosen.how != METHOD_ADDRESS)
        chosen.variable = add_replacement(f, variable, &chosen)->value;
    return chosen;
}

static plan plan_resource(mover *m, ir_variable *variable)
{
    fitter *f = m->f;
    if (!f->fit->by_name)
        find_register(variable);
    const scl_fit_resource *named = NULL;
    for (uint32_t i = 0; i < f->fit->resource_count; i++) {
        const scl_fit_resource *target = &f->fit->resources[i];
        if (!names_resource(f, variable, target))
            continue;
        named = target;
        method how = choose_method(f, variable, target);
        if (how != METHOD_NONE)
            return plan_move(m, variable, (plan){.how = how, .target = target});
    }
    return named ? plan_mismatch(f, variable, named) : plan_unbound(f, variable);
}

/* ---- Moving the uses ------------------------------------------------------------------------ */

static const plan *plan_under(const mover *m, ir_value pointer)
{
    static const plan none = {.how = METHOD_NONE};
    const ir_variable *variable = fit_variable_under(m->f->module, pointer);
    uint32_t index = variable ? ir_variable_index(m->f->module, variable->value) : UINT32_MAX;
    return index < m->plan_count ? &m->plans[index] : &none;
}

/* For a pointer, or a descriptor that was loaded through one. */
static const plan *plan_behind(const mover *m, ir_value value)
{
    const ir_module *module = m->f->module;
    for (;; value = ir_operands(module, value)[0]) {
        ir_op op = ir_op_of(module, value);
        bool is_descriptor = ir_info(module, ir_type_of(module, value))->holds & IR_HOLDS_OPAQUE;
        if (op == IR_SAMPLED_IMAGE) {
            const plan *sampler = plan_behind(m, ir_operands(module, value)[1]);
            if (sampler->how == METHOD_ZERO)
                return sampler;
        } else if (op != IR_TEXEL_POINTER && op != IR_IMAGE && !(op == IR_LOAD && is_descriptor)) {
            return plan_under(m, value);
        }
    }
}

static ir_value new_root(fitter *f, const plan *chosen)
{
    const scl_fit_resource *target = chosen->target;
    if (target->path == SCL_FIT_HEAP) {
        ir_value word = fit_load_pushed(f, target->push_offset);
        return ir_access_one(f->b, chosen->variable,
                             target->push_offset % 4
                                 ? fit_with_number(f, IR_USHR, word, 16)
                                 : fit_with_number(f, IR_AND, word, UINT16_MAX));
    }
    return target->registers.first == target->registers.last
               ? chosen->variable
               : ir_access_one(f->b, chosen->variable, ir_u32(f->module, chosen->element));
}

static void rebase_operands(const mover *m, ir_value value)
{
    fitter *f = m->f;
    const ir_instruction instruction = *ir_at(f->module, value);
    ir_operand_kinds kinds = ir_operand_kinds_of(instruction.op);
    for (uint32_t i = 0; i < instruction.operand_count; i++) {
        if (ir_next_operand_kind(&kinds) != 'v')
            continue;
        ir_value pointer = ir_operands(f->module, value)[i];
        const plan *chosen = plan_under(m, pointer);
        if (chosen->how == METHOD_REBASE) {
            pointer = fit_rebase(f, pointer, new_root(f, chosen));
            ir_operands(f->module, value)[i] = pointer;
        }
    }
}

static void load_named_member(fitter *f, ir_value value)
{
    ir_module *module = f->module;
    ir_value pointer = ir_operands(module, value)[0];
    const ir_variable *variable = fit_variable_under(module, pointer);
    ir_type type = ir_type_of(module, value);
    uint32_t count = 0;
    const ir_value *indices = fit_indices(module, pointer, &count);
    if (ir_op_of(module, value) != IR_LOAD || count != 1 ||
        ir_kind(module, type) != IR_KIND_SCALAR || ir_bits(type) != 32)
        return;
    const ir_struct *block = ir_struct_of(module, variable->type);
    const scl_fit_value *source =
        fit_find_value(f->fit, block->members[ir_constant_bits(module, indices[0], 0)].name);
    /* A block of one value has that value's name. */
    if (!source && block->member_count == 1)
        source = fit_find_value(f->fit, fit_name_of(module, variable));
    if (source)
        fit_replace(f, value, fit_load_value(f, source, type));
}

static void move_use(void *state, ir_value value)
{
    const mover *m = state;
    fitter *f = m->f;
    const ir_instruction instruction = *ir_at(f->module, value);
    if (instruction.op == IR_ACCESS ||
        !ir_leading_values(instruction.op, instruction.operand_count))
        return;
    rebase_operands(m, value);
    const plan *chosen = plan_behind(m, ir_operands(f->module, value)[0]);
    bool gives_handle = instruction.op == IR_TEXEL_POINTER ||
                        ir_info(f->module, instruction.type)->holds & IR_HOLDS_OPAQUE;
    switch (chosen->how) {
    case METHOD_TEXELS:
        fit_block_to_texels(f, value, new_root(f, chosen));
        break;
    case METHOD_BLOCK:
        fit_texels_to_block(f, value, new_root(f, chosen));
        break;
    case METHOD_RETYPED:
        fit_texels_to_texels(f, value, new_root(f, chosen));
        break;
    case METHOD_CLASSES:
        fit_block_to_classes(f, value, chosen->target ? new_root(f, chosen) : IR_NONE);
        break;
    case METHOD_ADDRESS:
        fit_counter_to_address(f, value, m->counting_function, chosen->target->push_offset);
        break;
    case METHOD_VALUES:
        load_named_member(f, value);
        break;
    case METHOD_ZERO:
        if (!gives_handle)
            fit_replace(f, value,
                        instruction.type ? ir_zero(f->module, instruction.type) : IR_NONE);
        break;
    default:
        break;
    }
}

void fit_resources(fitter *f)
{
    ir_module *module = f->module;
    mover m = {.f = f,
               .plans = ARENA_ARRAY(module->memory, plan, f->own_variable_count),
               .plan_count = f->own_variable_count};
    bool has_work = false;
    for (uint32_t i = 0; i < m.plan_count; i++) {
        ir_variable *variable = module->variables.items[i];
        if (!ir_takes_binding(variable) && variable->storage != IR_STORAGE_PUSH_CONSTANT)
            continue;
        variable->flags &= ~(uint32_t)IR_VARIABLE_KEEP;
        if (!(variable->flags & IR_VARIABLE_USED))
            continue;
        if (variable->storage == IR_STORAGE_PUSH_CONSTANT)
            fit_push_constants(f, variable);
        else
            m.plans[i] = plan_resource(&m, variable);
        has_work |= m.plans[i].how != METHOD_NONE;
    }
    if (has_work)
        fit_walk(f, move_use, &m);
}
