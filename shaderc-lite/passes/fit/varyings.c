/* Moves each read and write of the shader's own inputs and outputs to the fit's variables. */
#include "ir/tessellator.h"
#include "passes/fit/interface.h"

typedef struct rewirer {
    interface io;
    fitter *f;
    ir_value *copies; /* by variable: a private one, once there is one */
    map *plain_types;
} rewirer;

/* IR_LOAD, or one of the interpolations with its argument. */
typedef struct reading {
    ir_op op;
    ir_value argument;
} reading;

static bool is_read(ir_op op)
{
    return op == IR_LOAD || ir_op_is(op, IR_FAMILY_INTERPOLATION);
}

static bool holds_words(const ir_module *module, ir_type type)
{
    if (ir_is_scalar_or_vector(type))
        return ir_bits(type) == 32;
    const ir_type_info *info = ir_info(module, type);
    for (uint32_t i = 0; i < (info->kind == IR_KIND_STRUCT ? info->count : 1); i++)
        if (!holds_words(module, ir_part_type(module, type, i)))
            return false;
    return true;
}

/* The shader's own variable that the instruction reads or writes, or NULL. */
static const ir_variable *accessed_varying(const fitter *f, ir_value value)
{
    ir_op op = ir_op_of(f->module, value);
    const ir_variable *variable =
        is_read(op) || op == IR_STORE
            ? fit_variable_under(f->module, ir_operands(f->module, value)[0])
            : NULL;
    return variable && passes_between_stages(f->module, variable) ? variable : NULL;
}

/* ---- What is needed ------------------------------------------------------------------------- */

static void note_needed(interface *io, own_part part, uint32_t mask)
{
    ir_module *module = io->f->module;
    uint32_t count = part.lacks_vertex ? 1 : ir_info(module, part.type)->count;
    for (uint32_t i = 0; i < count; i++) {
        if (!is_leaf(&part))
            note_needed(io, inner_part(module, part, i), UINT32_MAX);
        else if (mask >> i & 1)
            *map_slot(module->memory, &io->needed, key_of(&part, i)) = true;
    }
}

static void note_used_components(const ir_module *module, ir_value value, uint8_t *masks)
{
    const ir_instruction *instruction = ir_at(module, value);
    const uint32_t *operands = ir_operands(module, value);
    if (instruction->op == IR_SHUFFLE) {
        uint32_t first_count = ir_components(ir_type_of(module, operands[0]));
        for (uint32_t i = 2; i < instruction->operand_count; i++) {
            bool is_second = operands[i] >= first_count;
            masks[operands[is_second]] |=
                (uint8_t)(1U << ((operands[i] - is_second * first_count) & 3));
        }
    } else if (instruction->op == IR_EXTRACT) {
        masks[operands[0]] |= (uint8_t)(1U << (operands[1] & 3));
    } else {
        ir_operand_kinds kinds = ir_operand_kinds_of(instruction->op);
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            if (ir_next_operand_kind(&kinds) == 'v')
                masks[operands[i]] = UINT8_MAX;
    }
}

/* A whole vector is loaded even where the stage before writes only the components that count. */
static void find_needs(interface *io)
{
    ir_module *module = io->f->module;
    uint8_t *masks = ARENA_ARRAY(module->memory, uint8_t, module->instructions.count);
    VECTOR(ir_value) accesses = {0};
    FOR_EACH(function, &module->functions) {
        IR_FOR_EACH_INSTRUCTION(value, module, function) {
            note_used_components(module, value, masks);
            if (accessed_varying(io->f, value))
                VECTOR_PUSH(module->memory, &accesses, value);
        }
    }
    FOR_EACH(value, &accesses) {
        uint32_t left = 0;
        own_part part = follow_pointer(module, ir_operands(module, *value)[0], &left);
        bool is_store = ir_op_of(module, *value) == IR_STORE;
        if (is_store || part.variable->storage == IR_STORAGE_INPUT)
            note_needed(io, part, is_store || left ? UINT32_MAX : masks[*value]);
    }
}

/* ---- Reading -------------------------------------------------------------------------------- */

/* A value, or a private variable, cannot be a block. */
static ir_type plain_type(const rewirer *r, ir_type type)
{
    ir_module *module = r->f->module;
    const ir_type_info info = *ir_info(module, type);
    if (info.kind == IR_KIND_ARRAY)
        return ir_array_sized_by(module, plain_type(r, info.element), info.length, 0);
    if (info.kind != IR_KIND_STRUCT || !ir_struct_of(module, type)->is_block)
        return type;
    uint32_t *plain = map_slot(module->memory, r->plain_types, type);
    if (!*plain) {
        ir_member *members = ARENA_ARRAY(module->memory, ir_member, info.count);
        for (uint32_t i = 0; i < info.count; i++)
            members[i].type = ir_part_type(module, type, i);
        *plain = ir_declare_struct(module, NULL, false);
        ir_define_struct(module, *plain, members, info.count);
    }
    return *plain;
}

static ir_value element_pointer(const rewirer *r, const carrier *at, ir_value vertex)
{
    const target *to = &r->io.targets.items[at->target];
    ir_module *module = r->f->module;
    ir_value indices[2];
    uint32_t count = 0;
    if (to->shape.vertex_count)
        indices[count++] = vertex ? vertex : ir_u32(module, 0);
    if (to->shape.length)
        indices[count++] = ir_u32(module, at->element);
    return ir_access(r->f->b, to->variable->value, indices, count);
}

/* A pipeline may give a geometry shader fewer vertices than it was written for. */
static ir_value read_element(const rewirer *r, const carrier *at, const own_part *leaf, reading how)
{
    fitter *f = r->f;
    const scl_fit_varying *shape = &r->io.targets.items[at->target].shape;
    ir_value vertex = leaf->vertex;
    ir_value exists = IR_NONE;
    if (vertex && shape->vertex_count &&
        (ir_is_constant(f->module, vertex) ||
         (f->module->stage == SCL_STAGE_GEOMETRY &&
          shape->vertex_count < ir_info(f->module, leaf->variable->type)->count))) {
        vertex = ir_convert(f->b, IR_U32, vertex);
        exists = fit_with_number(f, IR_ULT, vertex, shape->vertex_count);
        vertex = fit_with_number(f, IR_UMIN, vertex, shape->vertex_count - 1);
    }
    ir_value pointer = element_pointer(r, at, vertex);
    ir_type type = ir_pointee(f->module, pointer);
    bool is_plain = how.op == IR_LOAD || shape->flags & SCL_FIT_FLAT || !ir_is_float(type);
    if (!is_plain && shape->flags & SCL_FIT_16_BITS)
        diag_fatal(f->module->ctx, DIAG_FIT_UNSUPPORTED, f->b->location,
                   "%s has 16 bits in the runtime's shader, so it cannot be interpolated anew",
                   fit_label(f, leaf->variable));
    ir_value value = is_plain
                         ? ir_load(f->b, pointer)
                         : ir_emit(f->b, how.op, type, (const uint32_t[]){pointer, how.argument},
                                   how.argument ? 2 : 1);
    type = ir_with_scalar(type, fit_scalar(shape->component_type));
    value = ir_convert(f->b, type, value);
    value = exists ? ir_select(f->b, exists, value, ir_zero(f->module, type)) : value;
    return ir_bitcast(f->b, ir_with_scalar(type, leaf->type), value);
}

static bool is_same_element(const carrier *first, const carrier *second)
{
    return first && second && first->target == second->target && first->element == second->element;
}

static ir_value read_part(const rewirer *r, own_part part, reading how)
{
    ir_module *module = r->f->module;
    uint32_t count = ir_info(module, part.type)->count;
    if (!is_leaf(&part)) {
        ir_value *parts = ARENA_RAW_ARRAY(module->memory, ir_value, count);
        for (uint32_t i = 0; i < count; i++)
            parts[i] = read_part(r, inner_part(module, part, i), how);
        return ir_construct(r->f->b, plain_type(r, part.type), parts, count);
    }
    ir_component components[4];
    const carrier *previous = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const carrier *at = first_carrier(&r->io, &part, i);
        components[i].value = !at ? ir_zero(module, ir_scalar_of(part.type))
                              : is_same_element(previous, at) ? components[i - 1].value
                                                              : read_element(r, at, &part, how);
        components[i].index = at ? at->component : 0;
        previous = at;
    }
    return ir_gather(r->f->b, components, count);
}

/* ---- Writing -------------------------------------------------------------------------------- */

static ir_value limit_level(fitter *f, ir_value level)
{
    if (f->fit->tessellation_limit.source == SCL_FIT_ABSENT ||
        ir_type_of(f->module, level) != IR_F32)
        return level;
    ir_value limit = fit_load_value(f, &f->fit->tessellation_limit, IR_F32);
    return ir_binary(f->b, IR_NMIN, ir_binary(f->b, IR_NMAX, level, ir_zero(f->module, IR_F32)),
                     limit);
}

static void store_numbers(fitter *f, const scl_fit_varying *shape, ir_value pointer, ir_value value)
{
    ir_type type = ir_pointee(f->module, pointer);
    value = ir_bitcast(f->b, ir_with_scalar(type, fit_scalar(shape->component_type)), value);
    value = shape->role >= SCL_FIT_OUTER_LEVEL ? limit_level(f, value) : value;
    ir_store(f->b, pointer, ir_convert(f->b, type, value));
}

/* Stores all that the leaf has for one element of a target, when it is called for the first. */
static void write_element(const rewirer *r, const carrier *at, const own_part *leaf, ir_value value)
{
    fitter *f = r->f;
    ir_component components[4] = {0};
    uint32_t filled = 0;
    for (uint32_t i = 0; i < ir_components(leaf->type); i++) {
        for (const carrier *each = first_carrier(&r->io, leaf, i); each;
             each = next_carrier(&r->io, each)) {
            if (!is_same_element(each, at))
                continue;
            if (each->component < at->component)
                return;
            components[each->component] = (ir_component){value, i};
            filled++;
        }
    }
    const scl_fit_varying *shape = &r->io.targets.items[at->target].shape;
    ir_value pointer = element_pointer(r, at, leaf->vertex);
    if (filled == shape->component_count) {
        store_numbers(f, shape, pointer, ir_gather(f->b, components, filled));
        return;
    }
    for (uint32_t i = 0; i < shape->component_count; i++) {
        if (!components[i].value)
            continue;
        ir_value number = ir_gather(f->b, &components[i], 1);
        store_numbers(f, shape, ir_access_one(f->b, pointer, ir_u32(f->module, i)), number);
    }
}

static void write_part(const rewirer *r, own_part part, ir_value value)
{
    ir_module *module = r->f->module;
    for (uint32_t i = 0; i < ir_info(module, part.type)->count; i++) {
        if (!is_leaf(&part)) {
            own_part inner = inner_part(module, part, i);
            write_part(r, inner, ir_extract(r->f->b, value, i));
            continue;
        }
        for (const carrier *at = first_carrier(&r->io, &part, i); at; at = next_carrier(&r->io, at))
            write_element(r, at, &part, value);
    }
}

/* ---- Instructions --------------------------------------------------------------------------- */

static ir_value private_copy(const rewirer *r, const ir_variable *variable)
{
    ir_module *module = r->f->module;
    ir_value *copy = &r->copies[ir_variable_index(module, variable->value)];
    if (!*copy)
        *copy = ir_add_variable(module, IR_STORAGE_PRIVATE, plain_type(r, variable->type),
                                variable->name, variable->location)
                    ->value;
    return *copy;
}

/* Every variable has a private copy, which is dead code unless an output is read back or an index
 * is known only at run time. The outputs of a patch are shared, so they are read where they are. */
static void rewire(void *state, ir_value value)
{
    const rewirer *r = state;
    fitter *f = r->f;
    const ir_variable *variable = accessed_varying(f, value);
    if (!variable)
        return;
    const ir_instruction instruction = *ir_at(f->module, value);
    ir_value pointer = ir_operands(f->module, value)[0];
    ir_value second = instruction.operand_count > 1 ? ir_operands(f->module, value)[1] : IR_NONE;
    uint32_t left = 0;
    own_part part = follow_pointer(f->module, pointer, &left);
    bool is_store = instruction.op == IR_STORE;
    bool is_private =
        variable->storage == IR_STORAGE_OUTPUT && f->module->stage != SCL_STAGE_TESS_CONTROL;
    ir_value known = IR_NONE;
    if (!is_private && (left || !is_store))
        known = read_part(r, part,
                          is_store ? (reading){.op = IR_LOAD} : (reading){instruction.op, second});
    if (!is_private && !left) {
        if (is_store)
            write_part(r, part, second);
        fit_replace(f, value, known);
        return;
    }

    uint32_t count = 0;
    const ir_value *indices = fit_indices(f->module, pointer, &count);
    ir_value outer = ir_access(f->b, private_copy(r, variable), indices, count - left);
    ir_value inner = left ? ir_access(f->b, outer, indices + (count - left), left) : outer;
    if (known)
        ir_store(f->b, outer, known);
    if (is_store) {
        ir_store(f->b, inner, second);
        write_part(r, part, left ? ir_load(f->b, outer) : second);
    }
    fit_replace(f, value, is_store ? IR_NONE : ir_load(f->b, inner));
}

/* ---- Modes ---------------------------------------------------------------------------------- */

static void remove_mode(ir_module *module, ir_mode mode)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < module->modes.count; i++)
        if (module->modes.items[i].mode != mode)
            module->modes.items[kept++] = module->modes.items[i];
    module->modes.count = kept;
}

static void fit_modes(const fitter *f)
{
    static const uint8_t inputs[] = {[1] = IR_MODE_INPUT_POINTS,
                                     [2] = IR_MODE_INPUT_LINES,
                                     [3] = IR_MODE_TRIANGLES,
                                     [4] = IR_MODE_INPUT_LINES_ADJACENCY,
                                     [6] = IR_MODE_INPUT_TRIANGLES_ADJACENCY};
    ir_module *module = f->module;
    remove_mode(module, IR_MODE_XFB);
    if (module->stage == SCL_STAGE_GEOMETRY && f->fit->input_vertices) {
        for (ir_mode mode = IR_MODE_INPUT_POINTS; mode <= IR_MODE_INPUT_TRIANGLES_ADJACENCY; mode++)
            remove_mode(module, mode);
        ir_set_mode(module, (ir_mode)inputs[f->fit->input_vertices], 0, 0, 0);
    }
    /* GLSL cannot say these in the first of the two stages, and must say them in the second. */
    if (module->glsl_version && !module->ctx->options.sets_tessellator)
        ir_set_tessellator(module, f->fit->tessellator);
}

static void check_control_points(const fitter *f)
{
    const ir_mode_setting *own = ir_find_mode(f->module, IR_MODE_OUTPUT_VERTICES);
    for (uint32_t i = 0; own && i < f->fit->varying_count; i++) {
        const scl_fit_varying *shape = &f->fit->varyings[i];
        if (shape->flags & SCL_FIT_OUTPUT && shape->vertex_count &&
            shape->vertex_count != own->operands[0])
            diag_fatal(f->module->ctx, DIAG_FIT_MISMATCH, 0,
                       "this makes %u control points, but the runtime's shader makes %u",
                       own->operands[0], shape->vertex_count);
    }
}

void fit_varyings(fitter *f)
{
    ir_module *module = f->module;
    for (uint32_t i = 0; i < f->own_variable_count; i++) {
        ir_variable *variable = module->variables.items[i];
        if (!passes_between_stages(module, variable))
            continue;
        if (variable->flags & IR_VARIABLE_USED && !holds_words(module, variable->type))
            diag_fatal(module->ctx, DIAG_FIT_UNSUPPORTED, variable->location,
                       "%s is not made of 32-bit numbers, as the runtime's inputs and outputs are",
                       fit_label(f, variable));
        if (variable->flags & IR_VARIABLE_USED && module->stage == SCL_STAGE_FRAGMENT &&
            whole_variable(module, variable).lacks_vertex)
            diag_fatal(module->ctx, DIAG_FIT_UNSUPPORTED, variable->location,
                       "%s is given for each vertex, which the runtime's inputs are not",
                       fit_label(f, variable));
        fit_retire(f, variable, DIAG_FIT_UNSUPPORTED,
                   "can only be read and written in a fitted shader");
    }
    check_control_points(f);
    fit_modes(f);
    map plain_types = {0};
    rewirer r = {
        {.f = f}, f, ARENA_ARRAY(module->memory, ir_value, f->own_variable_count), &plain_types};
    find_needs(&r.io);
    make_targets(&r.io);
    fit_walk(f, rewire, &r);
}
