/* Makes the inputs and outputs that a fitted shader ends up with. */
#include "passes/fit/interface.h"

enum {
    OPEN_LOCATIONS = 32,
    INTERPOLATION = SCL_FIT_FLAT | SCL_FIT_NO_PERSPECTIVE | SCL_FIT_CENTROID | SCL_FIT_PER_SAMPLE,
};

static const struct {
    uint16_t flag;
    uint8_t decoration;
} qualifiers[] = {
    {SCL_FIT_PATCH, IR_PATCH},
    {SCL_FIT_FLAT, IR_FLAT},
    {SCL_FIT_NO_PERSPECTIVE, IR_NO_PERSPECTIVE},
    {SCL_FIT_CENTROID, IR_CENTROID},
    {SCL_FIT_PER_SAMPLE, IR_PER_SAMPLE},
    {SCL_FIT_INVARIANT, IR_INVARIANT},
};

/* ---- Who carries what ----------------------------------------------------------------------- */

static uint64_t make_key(bool is_output, uint32_t stream, scl_fit_slot slot)
{
    return (uint64_t)slot.location << 32 | slot.component << 8 | (uint32_t)slot.role << 4 |
           (stream & 7) << 1 | is_output;
}

static bool is_output_part(const own_part *part)
{
    return part->variable->storage == IR_STORAGE_OUTPUT;
}

uint64_t key_of(const own_part *leaf, uint32_t component)
{
    scl_fit_slot slot = leaf->first;
    slot.component += component;
    return make_key(is_output_part(leaf), leaf->stream, slot);
}

const carrier *first_carrier(const interface *io, const own_part *leaf, uint32_t component)
{
    uint32_t index = map_get(&io->first_carriers, key_of(leaf, component));
    return index ? &io->carriers.items[index - 1] : NULL;
}

const carrier *next_carrier(const interface *io, const carrier *previous)
{
    return previous->next ? &io->carriers.items[previous->next - 1] : NULL;
}

static void add_carrier(interface *io, uint64_t key, carrier added)
{
    arena *memory = io->f->module->memory;
    uint32_t *first = map_slot(memory, &io->first_carriers, key);
    added.next = *first;
    *first = io->carriers.count + 1;
    VECTOR_PUSH(memory, &io->carriers, added);
}

static void add_target(interface *io, const scl_fit_varying *shape)
{
    VECTOR_PUSH(io->f->module->memory, &io->targets, (target){.shape = *shape});
}

/* A runtime may put one variable at different locations in different modules. */
static const ir_variable *find_namesake(const fitter *f, const scl_fit_varying *shape)
{
    ir_storage storage = shape->flags & SCL_FIT_OUTPUT ? IR_STORAGE_OUTPUT : IR_STORAGE_INPUT;
    FOR_EACH(each, &f->module->variables) {
        if ((*each)->storage == storage && ir_has(&(*each)->decorations, IR_LOCATION) &&
            fit_names_match((*each)->name, shape->name))
            return *each;
    }
    return NULL;
}

/* Whether the shader's variable at that place is, by its name, another of the fit's. */
static bool is_taken_by_name(const fitter *f, const scl_fit_varying *shape)
{
    for (uint32_t i = 0; i < f->fit->varying_count; i++) {
        const scl_fit_varying *other = &f->fit->varyings[i];
        const ir_variable *own =
            (other->flags ^ shape->flags) & SCL_FIT_OUTPUT ? NULL : find_namesake(f, other);
        if (own && own->decorations.values[IR_LOCATION] == shape->location &&
            own->decorations.values[IR_COMPONENT] == shape->component)
            return true;
    }
    return false;
}

static void add_given(interface *io, const scl_fit_varying *shape)
{
    fitter *f = io->f;
    bool goes_by_name = f->fit->by_name && shape->role == SCL_FIT_LOCATION;
    const ir_variable *namesake = goes_by_name ? find_namesake(f, shape) : NULL;
    uint32_t elements = shape->length ? shape->length : 1;
    if (goes_by_name && !namesake && is_taken_by_name(f, shape))
        elements = 0;
    for (uint32_t i = 0; i < elements * shape->component_count; i++) {
        carrier added = {.target = io->targets.count,
                         .element = i / shape->component_count,
                         .component = i % shape->component_count};
        scl_fit_slot slot = shape->carries[i];
        if (namesake) {
            slot = whole_variable(f->module, namesake).first;
            slot.location += added.element;
            slot.component += added.component;
        }
        if (slot.role != SCL_FIT_NOTHING)
            add_carrier(io, make_key(shape->flags & SCL_FIT_OUTPUT, shape->stream, slot), added);
    }
    add_target(io, shape);
}

/* ---- What the shader itself asks for -------------------------------------------------------- */

static uint32_t flags_of(const own_part *leaf)
{
    uint32_t flags = is_output_part(leaf) ? SCL_FIT_OUTPUT : 0;
    for (size_t i = 0; i < COUNT_OF(qualifiers); i++)
        flags |= leaf->decorations >> qualifiers[i].decoration & 1 ? qualifiers[i].flag : 0;
    return flags;
}

/* An edit may change how an input is interpolated, but the runtime may force two of the ways. */
static void adopt_qualifiers(const interface *io, scl_fit_varying *shape, const own_part *leaf)
{
    const scl_fit *fit = io->f->fit;
    uint32_t own = flags_of(leaf);
    shape->flags |= own & SCL_FIT_INVARIANT;
    if (fit->by_name || fit->same_source || shape->flags & (SCL_FIT_OUTPUT | SCL_FIT_FLAT) ||
        io->f->module->stage != SCL_STAGE_FRAGMENT)
        return;
    if (shape->flags & SCL_FIT_PER_SAMPLE && !(own & SCL_FIT_FLAT))
        own = (own & ~(uint32_t)SCL_FIT_CENTROID) | SCL_FIT_PER_SAMPLE;
    shape->flags = (shape->flags & ~(uint32_t)INTERPOLATION) | (own & INTERPOLATION);
}

static const scl_fit_varying *find_neighbour(const interface *io, const scl_fit_varying *shape)
{
    for (uint32_t i = 0; i < io->targets.count; i++) {
        const scl_fit_varying *found = &io->targets.items[i].shape;
        uint32_t location = found->location + !!(found->flags & SCL_FIT_SECOND_SOURCE);
        if (found->role == shape->role && found->stream == shape->stream &&
            !((found->flags ^ shape->flags) & SCL_FIT_OUTPUT) &&
            (shape->role != SCL_FIT_LOCATION || location == shape->location))
            return found;
    }
    return NULL;
}

static bool is_occupied(const interface *io, const scl_fit_varying *shape)
{
    for (uint32_t i = 0; i < io->targets.count; i++) {
        const scl_fit_varying *found = &io->targets.items[i].shape;
        uint32_t location = found->location + !!(found->flags & SCL_FIT_SECOND_SOURCE);
        if (found->role == SCL_FIT_LOCATION && !((found->flags ^ shape->flags) & SCL_FIT_OUTPUT) &&
            shape->location - location < (found->length ? found->length : 1) &&
            shape->component < found->component + found->component_count &&
            found->component < shape->component + shape->component_count)
            return true;
    }
    return false;
}

/* The part as a variable of its own, in the form that its neighbours have. */
static bool shape_addition(const interface *io, const own_part *part, scl_fit_varying *shape)
{
    const scl_fit *fit = io->f->fit;
    const ir_module *module = io->f->module;
    bool is_output = is_output_part(part);
    ir_type scalar = ir_without_arrays(module, part->type);
    bool meets_stage = module->stage != (is_output ? SCL_STAGE_FRAGMENT : SCL_STAGE_VERTEX);
    bool is_location = part->first.role == SCL_FIT_LOCATION;
    shape->flags = flags_of(part);
    shape->role = part->first.role;
    shape->location = part->first.location;
    shape->stream = part->stream;
    shape->component_type =
        ir_is_float(scalar) || (is_location && meets_stage && fit->floats_between_stages)
            ? SCL_TYPE_FLOAT
        : ir_is_signed(scalar) ? SCL_TYPE_INT
                               : SCL_TYPE_UINT;
    if (part->vertex)
        shape->vertex_count = fit->input_vertices ? fit->input_vertices
                                                  : ir_info(module, part->variable->type)->count;
    uint32_t open = fit->same_source ? 0 : is_output ? fit->open_outputs : fit->open_inputs;
    const scl_fit_varying *neighbour = find_neighbour(io, shape);
    if (!is_location)
        return open && !neighbour && shape->role != SCL_FIT_POINT_SIZE;
    if (shape->location >= OPEN_LOCATIONS || !(open >> shape->location & 1) ||
        is_occupied(io, shape))
        return false;
    if (neighbour) {
        shape->flags = neighbour->flags & ~(uint32_t)SCL_FIT_CAPTURED;
        shape->location = neighbour->location;
        shape->component_type = neighbour->component_type;
    }
    return true;
}

/* The runtime's own shader reads this input as zero too, so that is no news. */
static bool is_known_absent(const scl_fit *fit, const char *name)
{
    for (uint32_t i = 0; i < fit->value_count; i++)
        if (fit->values[i].source == SCL_FIT_ABSENT && fit_names_match(name, fit->values[i].name))
            return true;
    return fit->same_source;
}

/* Gives `count` of the part's numbers, from `first` on, a variable if the fit lets it. */
static void add_own(interface *io, const own_part *part, uint32_t first, uint32_t count)
{
    fitter *f = io->f;
    bool is_array = !is_leaf(part);
    scl_fit_varying shape = {.name = part->variable->name,
                             .component = is_array ? 0 : part->first.component + first,
                             .component_count = is_array ? 1 : count,
                             .length = is_array ? count : 0};
    if (shape_addition(io, part, &shape)) {
        for (uint32_t i = 0; i < count; i++)
            add_carrier(io, key_of(part, first + i),
                        (carrier){.target = io->targets.count,
                                  .element = is_array ? i : 0,
                                  .component = is_array ? 0 : i});
        add_target(io, &shape);
    } else if (!is_output_part(part) && !is_known_absent(f->fit, part->variable->name)) {
        const char *name = shape.role == SCL_FIT_LOCATION
                               ? fit_name_of(f->module, part->variable)
                               : ir_builtin_name(builtin_of_role(shape.role));
        diag_warning(f->module->ctx, DIAG_FIT_READS_ZERO, part->variable->location,
                     "the runtime does not give this shader %s'%s', so it reads as zero",
                     first ? "the rest of " : "", name);
    }
}

/* A scalar, a vector, or a built-in array. */
static void serve_numbers(interface *io, const own_part *part, uint32_t count)
{
    for (uint32_t first = 0; first < count; first++) {
        const carrier *found = first_carrier(io, part, first);
        if (found) {
            if (map_get(&io->needed, key_of(part, first)))
                adopt_qualifiers(io, &io->targets.items[found->target].shape, part);
            continue;
        }
        uint32_t end = first;
        uint32_t needed_end = first;
        for (; end < count && !first_carrier(io, part, end); end++)
            needed_end = map_get(&io->needed, key_of(part, end)) ? end + 1 : needed_end;
        if (needed_end > first)
            add_own(io, part, first,
                    (part->first.role == SCL_FIT_LOCATION ? needed_end : end) - first);
        first = end - 1;
    }
}

static void serve_part(interface *io, own_part part)
{
    ir_module *module = io->f->module;
    uint32_t count = ir_info(module, part.type)->count;
    bool is_builtin = part.first.role != SCL_FIT_LOCATION && !part.lacks_vertex;
    if (is_leaf(&part) || is_builtin) {
        if (part.first.role != SCL_FIT_NOTHING)
            serve_numbers(io, &part, count);
        return;
    }
    for (uint32_t i = 0; i < (part.lacks_vertex ? 1 : count); i++)
        serve_part(io, inner_part(module, part, i));
}

/* ---- Variables ------------------------------------------------------------------------------ */

static void decorate(ir_decorations *decorations, const scl_fit_varying *shape)
{
    for (size_t i = 0; i < COUNT_OF(qualifiers); i++)
        if (shape->flags & qualifiers[i].flag)
            ir_mark(decorations, (ir_decoration)qualifiers[i].decoration);
    if (shape->role != SCL_FIT_LOCATION)
        ir_decorate(decorations, IR_BUILTIN, builtin_of_role(shape->role));
    else
        ir_decorate(decorations, IR_LOCATION, shape->location);
    if (shape->role == SCL_FIT_LOCATION && shape->component)
        ir_decorate(decorations, IR_COMPONENT, shape->component);
    if (shape->flags & SCL_FIT_SECOND_SOURCE)
        ir_decorate(decorations, IR_INDEX, 1);
    if (shape->stream)
        ir_decorate(decorations, IR_STREAM, shape->stream);
    if (shape->flags & SCL_FIT_CAPTURED) {
        ir_decorate(decorations, IR_XFB_BUFFER, shape->feedback_buffer);
        ir_decorate(decorations, IR_XFB_STRIDE, shape->feedback_stride);
        ir_decorate(decorations, IR_OFFSET, shape->feedback_offset);
    }
}

static ir_variable *make_variable(fitter *f, const scl_fit_varying *shape)
{
    ir_module *module = f->module;
    ir_type scalar = fit_scalar(shape->component_type);
    if (shape->flags & SCL_FIT_16_BITS)
        scalar = scalar == IR_F32 ? IR_F16 : scalar == IR_I32 ? IR_I16 : IR_U16;
    ir_type type = ir_vector(scalar, shape->component_count);
    if (shape->length)
        type = ir_array(module, type, shape->length, 0);
    if (shape->vertex_count)
        type = ir_array(module, type, shape->vertex_count, 0);
    bool is_output = shape->flags & SCL_FIT_OUTPUT;
    const char *name =
        shape->name ? arena_string(module->memory, shape->name, strlen(shape->name)) : NULL;
    ir_variable *variable =
        ir_add_variable(module, is_output ? IR_STORAGE_OUTPUT : IR_STORAGE_INPUT, type, name, 0);
    variable->flags =
        (is_output ? IR_VARIABLE_KEEP : 0) | (shape->vertex_count ? IR_VARIABLE_ARRAYED : 0);
    decorate(&variable->decorations, shape);
    if (shape->flags & SCL_FIT_CAPTURED)
        ir_set_mode(module, IR_MODE_XFB, 0, 0, 0);
    return variable;
}

/* What the shader never writes still reaches the next stage. */
static void initialize_unwritten(const interface *io)
{
    ir_module *module = io->f->module;
    uint32_t *written = ARENA_ARRAY(module->memory, uint32_t, io->targets.count);
    FOR_EACH(entry, &io->needed.entries) {
        uint32_t index = entry->occupied ? map_get(&io->first_carriers, entry->key) : 0;
        for (; index; index = io->carriers.items[index - 1].next)
            written[io->carriers.items[index - 1].target]++;
    }
    for (uint32_t i = 0; i < io->targets.count; i++) {
        const scl_fit_varying *shape = &io->targets.items[i].shape;
        ir_variable *variable = io->targets.items[i].variable;
        /* A device that can store 16 bits need not have constants of them. */
        if (shape->flags & SCL_FIT_OUTPUT && !(shape->flags & SCL_FIT_16_BITS) &&
            written[i] < shape->component_count * (shape->length ? shape->length : 1))
            variable->initializer = shape->role == SCL_FIT_POINT_SIZE && variable->type == IR_F32
                                        ? ir_constant_float(module, IR_F32, 1)
                                        : ir_zero(module, variable->type);
    }
}

void make_targets(interface *io)
{
    fitter *f = io->f;
    for (uint32_t i = 0; i < f->fit->varying_count; i++)
        add_given(io, &f->fit->varyings[i]);
    for (uint32_t i = 0; i < f->own_variable_count; i++) {
        const ir_variable *variable = f->module->variables.items[i];
        if (variable->flags & IR_VARIABLE_USED && passes_between_stages(f->module, variable))
            serve_part(io, whole_variable(f->module, variable));
    }
    FOR_EACH(each, &io->targets) {
        each->variable = make_variable(f, &each->shape);
    }
    /* The invocations of a patch share their outputs, so none may start by writing them all. */
    if (f->module->stage != SCL_STAGE_TESS_CONTROL)
        initialize_unwritten(io);
}
