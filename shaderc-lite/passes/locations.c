/* Gives each input and output that has no location the lowest free ones, the same for one name on
 * both sides of a boundary between stages, and checks that the two sides agree. */
#include "base/limits.h"
#include "ir/layout.h"
#include "passes/linking.h"
#include "passes/passes.h"

enum {
    /* Every device has this many between two stages. Past it, small varyings share locations. */
    SURE_LOCATIONS = 16,
    /* No device has more, so the search for a shared one ends here. */
    SHARED_LOCATIONS = 64,
};

/* Which variable holds each component of a location. */
typedef struct location_use {
    const ir_variable *holders[4];
} location_use;

/* The outputs of one stage, or the inputs of one. `module` is NULL where there is no such stage. */
typedef struct side {
    ir_module *module;
    VECTOR(ir_variable *) variables;
    VECTOR(location_use) uses;
} side;

static bool has_location(const ir_module *module, const ir_variable *variable)
{
    const ir_struct *block = ir_block_of(module, variable);
    return ir_has(&variable->decorations, IR_LOCATION) ||
           (block && block->member_count && ir_has(&block->members[0].decorations, IR_LOCATION));
}

static const ir_variable *holder(const side *s, uint32_t location, uint32_t component)
{
    return location < s->uses.count ? s->uses.items[location].holders[component & 3] : NULL;
}

static bool is_free(const side *s, uint32_t location)
{
    return !holder(s, location, 0) && !holder(s, location, 1) && !holder(s, location, 2) &&
           !holder(s, location, 3);
}

static ir_type element_of(const side *s, const ir_variable *variable)
{
    return ir_without_arrays(s->module, variable->type);
}

/* OpenGL lets only floats of one width, or integers of one width, share a location. */
static const ir_variable *unlike_neighbour(const side *s, const ir_variable *variable,
                                           uint32_t location)
{
    ir_type own = element_of(s, variable);
    for (uint32_t i = 0; i < 4 && is_opengl(s->module) && ir_is_scalar_or_vector(own); i++) {
        const ir_variable *other = holder(s, location, i);
        ir_type type = other ? element_of(s, other) : IR_NONE;
        if (ir_is_scalar_or_vector(type) &&
            (ir_is_float(type) != ir_is_float(own) || ir_bits(type) != ir_bits(own)))
            return other;
    }
    return NULL;
}

/* In Vulkan, each stream of a geometry shader has locations of its own. */
static uint32_t stream_of(const ir_variable *variable)
{
    return variable->decorations.values[IR_STREAM] % STREAM_BUFFER_COUNT;
}

static bool take_component(side *s, const ir_variable *variable, uint32_t location,
                           uint32_t component)
{
    context *ctx = s->module->ctx;
    if (location >= LIMIT_LOCATIONS)
        diag_limit(ctx, variable->location, "locations", LIMIT_LOCATIONS);
    while (s->uses.count <= location)
        VECTOR_PUSH(&ctx->memory, &s->uses, (location_use){{NULL}});
    const ir_variable *other = holder(s, location, component);
    other = other ? other : unlike_neighbour(s, variable, location);
    s->uses.items[location].holders[component] = variable;
    if (!other || (stream_of(other) != stream_of(variable) && !is_opengl(s->module)))
        return true;
    diag_error(ctx, DIAG_LOCATION_OVERLAP, variable->location,
               "'%s' overlaps '%s' at location %u; give one of them another location",
               link_name(s->module, variable), link_name(s->module, other), location);
    if (other != variable)
        diag_note(ctx, other->location, "'%s' is declared here", link_name(s->module, other));
    return false;
}

/* Moves `*location` past what it takes. Returns false once it has reported an overlap. */
static bool take(side *s, const ir_variable *variable, ir_type type, uint32_t *location,
                 uint32_t component)
{
    const ir_module *module = s->module;
    const ir_type_info *info = ir_info(module, type);
    if (info->kind == IR_KIND_POINTER)
        type = IR_U64;
    /* A matrix or a struct shares no location. A block's members are placed one by one. */
    bool is_whole = info->kind == IR_KIND_MATRIX ||
                    (info->kind == IR_KIND_STRUCT && !ir_struct_of(module, type)->is_block);
    if (is_whole || ir_is_scalar_or_vector(type)) {
        uint32_t end = is_whole ? 4 * ir_location_count(module, type)
                                : component + ir_components(type) * (ir_bits(type) == 64 ? 2 : 1);
        for (uint32_t at = component; at < end; at++)
            if (!take_component(s, variable, *location + at / 4, at % 4))
                return false;
        *location += (end + 3) / 4;
        return true;
    }
    for (uint32_t i = 0; i < info->count; i++) {
        if (info->kind == IR_KIND_STRUCT) {
            const ir_decorations *own = &ir_struct_of(module, type)->members[i].decorations;
            if (ir_has(own, IR_LOCATION))
                *location = own->values[IR_LOCATION];
            component = own->values[IR_COMPONENT];
        }
        if (!take(s, variable, ir_part_type(module, type, i), location, component))
            return false;
    }
    return true;
}

static bool occupy(side *s, const ir_variable *variable)
{
    const uint32_t *values = variable->decorations.values;
    uint32_t location = values[IR_LOCATION];
    return take(s, variable, ir_varying_type(s->module, variable), &location, values[IR_COMPONENT]);
}

static side gather(ir_module *module, ir_storage storage)
{
    if (!module || !module->glsl_version)
        return (side){0};
    side s = {.module = module};
    side second_sources = s; /* of a blend, which have locations of their own */
    side streams[STREAM_BUFFER_COUNT] = {s, s, s, s};
    FOR_EACH(each, &module->variables) {
        if ((*each)->storage != storage || !ir_is_user_varying(module, *each) || !ir_is_kept(*each))
            continue;
        VECTOR_PUSH(module->memory, &s.variables, *each);
        if (!has_location(module, *each))
            continue;
        /* Among all outputs, one stream's can hide an overlap in another. */
        if (module->stage != SCL_STAGE_GEOMETRY || occupy(&streams[stream_of(*each)], *each))
            occupy((*each)->decorations.values[IR_INDEX] ? &second_sources : &s, *each);
    }
    return s;
}

static void place(side *s, ir_variable *variable, uint32_t location, uint32_t component)
{
    ir_decorate(&variable->decorations, IR_LOCATION, location);
    if (component)
        ir_decorate(&variable->decorations, IR_COMPONENT, component);
    variable->flags |= IR_VARIABLE_AUTOMATIC;
    occupy(s, variable);
}

static uint32_t locations_of(const side *s, const ir_variable *variable)
{
    return ir_location_count(s->module, ir_varying_type(s->module, variable));
}

static void place_lowest(side *s, const side *other, ir_variable *variable)
{
    uint32_t count = locations_of(s, variable);
    uint32_t first = 0;
    for (uint32_t at = 0; at < first + count; at++)
        if (!is_free(s, at) || !is_free(other, at))
            first = at + 1;
    place(s, variable, first, 0);
}

/* Gives `variable` the place of its partner on the other side. */
static void follow(side *s, ir_variable *variable, const side *other, const ir_variable *partner)
{
    const ir_decorations *decorations = &partner->decorations;
    if (ir_has(decorations, IR_LOCATION)) {
        place(s, variable, decorations->values[IR_LOCATION], decorations->values[IR_COMPONENT]);
        return;
    }
    const ir_struct *from = ir_block_of(other->module, partner);
    const ir_struct *to = ir_block_of(s->module, variable);
    for (uint32_t i = 0; i < to->member_count; i++) {
        const uint32_t *values = from->members[i].decorations.values;
        ir_decorate(&to->members[i].decorations, IR_LOCATION, values[IR_LOCATION]);
        if (values[IR_COMPONENT])
            ir_decorate(&to->members[i].decorations, IR_COMPONENT, values[IR_COMPONENT]);
    }
    variable->flags |= IR_VARIABLE_AUTOMATIC;
    occupy(s, variable);
}

/* Makes an input that nothing writes a private variable, which holds zero. */
static void disconnect(ir_module *module, ir_variable *input)
{
    input->flags &= ~(uint32_t)(IR_VARIABLE_KEEP | IR_VARIABLE_ARRAYED);
    input->storage = IR_STORAGE_PRIVATE;
    input->decorations = (ir_decorations){0};
    if (!(input->flags & IR_VARIABLE_USED))
        return;
    input->initializer = ir_zero(module, input->type);
    for (ir_value value = input->value; value < module->instructions.count; value++) {
        ir_op op = ir_op_of(module, value);
        bool interpolates = ir_op_is(op, IR_FAMILY_INTERPOLATION);
        ir_value pointer = interpolates ? ir_operands(module, value)[0] : value;
        if (ir_pointer_root(module, pointer) != input->value)
            continue;
        if (interpolates) {
            ir_rewrite(module, value, IR_LOAD, &pointer, 1);
        } else {
            ir_type type = ir_pointer(module, IR_STORAGE_PRIVATE, ir_pointee(module, value));
            ir_at(module, value)->type = type;
        }
    }
}

static void handle_missing(const side *outputs, side *inputs, ir_variable *input)
{
    if (input->flags & IR_VARIABLE_USED && !(input->flags & IR_VARIABLE_OPTIONAL))
        diag_error(inputs->module->ctx, DIAG_LINK_MISSING_OUTPUT, input->location,
                   "the %s stage reads '%s', but the %s stage has no such output",
                   scl_stage_name(inputs->module->stage), link_name(inputs->module, input),
                   scl_stage_name(outputs->module->stage));
    else
        disconnect(inputs->module, input);
}

/* Vulkan lets an input take fewer components than its output has. */
static bool is_narrower(const declaration *output, const declaration *input)
{
    return ir_is_scalar_or_vector(output->type) && ir_is_scalar_or_vector(input->type) &&
           ir_scalar_of(output->type) == ir_scalar_of(input->type) && input->type <= output->type;
}

static bool check_pair(const side *outputs, const ir_variable *output, const side *inputs,
                       const ir_variable *input, bool by_name)
{
    declaration written = declaration_of(outputs->module, output);
    declaration read = declaration_of(inputs->module, input);
    uint32_t differing = output->decorations.present ^ input->decorations.present;
    const ir_module *module = inputs->module;
    if (differing & 1U << IR_PATCH) {
        link_report(DIAG_LINK_TYPE_MISMATCH, &written, &read, "differs in 'patch'");
        return false;
    }
    if (module->stage == SCL_STAGE_FRAGMENT && output->decorations.values[IR_STREAM] != 0 &&
        input->flags & IR_VARIABLE_USED) {
        link_report(DIAG_LINK_TYPE_MISMATCH, &written, &read, "is in different streams");
        return false;
    }
    if (is_opengl(module) && module->stage == SCL_STAGE_FRAGMENT && module->glsl_version < 440 &&
        !module->is_es && differing & (1U << IR_FLAT | 1U << IR_NO_PERSPECTIVE) && by_name &&
        !(input->flags & IR_VARIABLE_OPTIONAL)) {
        link_report(DIAG_LINK_TYPE_MISMATCH, &written, &read, "is interpolated differently");
        return false;
    }
    /* By location, Vulkan matches composites component by component, whatever their names. */
    if (!by_name && !is_opengl(module) &&
        (is_narrower(&written, &read) || !ir_is_scalar_or_vector(written.type) ||
         !ir_is_scalar_or_vector(read.type)))
        return true;
    /* Only arrays of one dimension, such as gl_TexCoord, may be sized differently by their use. */
    bool is_flat = ir_kind(module, ir_info(module, read.type)->element) != IR_KIND_ARRAY;
    return link_check_types(&written, &read,
                            is_flat && (output->flags | input->flags) & IR_VARIABLE_IMPLICIT_SIZE);
}

static void check_by_location(const side *outputs, side *inputs, ir_variable *input)
{
    const uint32_t *values = input->decorations.values;
    if (!ir_has(&input->decorations, IR_LOCATION))
        return;
    const ir_variable *output = holder(outputs, values[IR_LOCATION], values[IR_COMPONENT]);
    if (!output) {
        handle_missing(outputs, inputs, input);
    } else if (!(input->flags & IR_VARIABLE_USED)) {
        return;
    } else if (output->decorations.values[IR_LOCATION] == values[IR_LOCATION] &&
               output->decorations.values[IR_COMPONENT] == values[IR_COMPONENT]) {
        check_pair(outputs, output, inputs, input, false);
    } else if (is_opengl(inputs->module) && ir_has(&output->decorations, IR_LOCATION)) {
        declaration written = declaration_of(outputs->module, output);
        declaration read = declaration_of(inputs->module, input);
        link_report(DIAG_LINK_BINDING_MISMATCH, &written, &read, "starts at different locations");
    }
}

/* Vulkan wants an output behind every element of an input, so an output such as gl_TexCoord grows
 * to the input's length. One that is used as a whole has a length that the code depends on. */
static void lengthen(ir_module *module, ir_variable *output, const ir_module *reader,
                     const ir_variable *input)
{
    const ir_type_info *read = ir_info(reader, ir_varying_type(reader, input));
    ir_type_info written = *ir_info(module, output->type);
    if (!(output->flags & IR_VARIABLE_IMPLICIT_SIZE) || output->flags & IR_VARIABLE_ARRAYED ||
        written.kind != IR_KIND_ARRAY || read->kind != IR_KIND_ARRAY ||
        read->count <= written.count)
        return;
    for (ir_value value = output->value; value < module->instructions.count; value++) {
        ir_op op = ir_op_of(module, value);
        if ((op == IR_LOAD || op == IR_STORE) && ir_operands(module, value)[0] == output->value)
            return;
    }
    output->type = ir_array(module, written.element, read->count, 0);
    ir_type pointer = ir_pointer(module, IR_STORAGE_OUTPUT, output->type);
    ir_at(module, output->value)->type = pointer;
}

/* For each output, the input of its name, where one of the two has no location. */
static ir_variable **pair_by_name(const side *outputs, const side *inputs)
{
    arena *memory = inputs->module->memory;
    string_table names = {0};
    map by_name = {0};
    for (uint32_t i = 0; i < inputs->variables.count; i++) {
        const char *name = link_name(inputs->module, inputs->variables.items[i]);
        *map_slot(memory, &by_name, string_table_intern(memory, &names, name)) = i + 1;
    }
    ir_variable **partners = ARENA_ARRAY(memory, ir_variable *, outputs->variables.count);
    for (uint32_t i = 0; i < outputs->variables.count; i++) {
        ir_variable *output = outputs->variables.items[i];
        uint32_t found = map_get(
            &by_name, string_table_intern(memory, &names, link_name(outputs->module, output)));
        ir_variable *input = found ? inputs->variables.items[found - 1] : NULL;
        if (input &&
            !(has_location(inputs->module, input) && has_location(outputs->module, output)))
            partners[i] = input;
        if (input && partners[i] && input->flags & IR_VARIABLE_OPTIONAL &&
            !has_location(outputs->module, output))
            lengthen(outputs->module, output, inputs->module, input);
    }
    return partners;
}

/* Those that share a location must have one type of component, and be interpolated alike. */
static bool fits_beside(const side *s, const ir_variable *variable, uint32_t first,
                        uint32_t component)
{
    const uint32_t qualifiers = 1U << IR_FLAT | 1U << IR_NO_PERSPECTIVE | 1U << IR_CENTROID |
                                1U << IR_PER_SAMPLE | 1U << IR_PATCH | 1U << IR_PER_PRIMITIVE |
                                1U << IR_PER_VERTEX | 1U << IR_STREAM;
    ir_type element = element_of(s, variable);
    uint32_t end = first + locations_of(s, variable);
    for (uint32_t at = first * 4; at < end * 4; at++) {
        const ir_variable *other = holder(s, at / 4, at % 4);
        bool is_wanted = at % 4 >= component && at % 4 < component + ir_components(element);
        if (other && (is_wanted || ir_scalar_of(element_of(s, other)) != ir_scalar_of(element) ||
                      (other->decorations.present ^ variable->decorations.present) & qualifiers))
            return false;
    }
    return end <= SHARED_LOCATIONS;
}

static bool place_packed(side *outputs, ir_variable *output, const side *inputs,
                         const ir_variable *input)
{
    ir_type element = element_of(outputs, output);
    if (!ir_is_scalar_or_vector(element) || ir_bits(element) != 32)
        return false;
    for (uint32_t at = 0; at < SHARED_LOCATIONS * 4; at++) {
        if (at % 4 + ir_components(element) <= 4 && fits_beside(outputs, output, at / 4, at % 4) &&
            fits_beside(inputs, input, at / 4, at % 4)) {
            place(outputs, output, at / 4, at % 4);
            return true;
        }
    }
    return false;
}

static void connect(side *outputs, ir_variable *output, side *inputs, ir_variable *input,
                    bool packs)
{
    if (!has_location(outputs->module, output) && !has_location(inputs->module, input) &&
        !(packs && place_packed(outputs, output, inputs, input))) {
        /* Arrays that were sized by use may differ; the longer one finds the room. */
        if (locations_of(inputs, input) > locations_of(outputs, output))
            place_lowest(inputs, outputs, input);
        else
            place_lowest(outputs, inputs, output);
    }
    if (has_location(outputs->module, output))
        follow(inputs, input, outputs, output);
    else
        follow(outputs, output, inputs, input);
}

static void link_sides(side *outputs, side *inputs)
{
    uint32_t errors = inputs->module->ctx->error_count;
    ir_variable **partners = pair_by_name(outputs, inputs);
    for (uint32_t i = 0; i < outputs->variables.count; i++)
        if (partners[i])
            check_pair(outputs, outputs->variables.items[i], inputs, partners[i], true);
    if (inputs->module->ctx->error_count > errors)
        return;
    uint32_t total = 0;
    FOR_EACH(output, &outputs->variables) {
        total += locations_of(outputs, *output);
    }
    for (uint32_t i = 0; i < outputs->variables.count; i++)
        if (partners[i])
            connect(outputs, outputs->variables.items[i], inputs, partners[i],
                    total > SURE_LOCATIONS);
    FOR_EACH(input, &inputs->variables) {
        if (!has_location(inputs->module, *input))
            handle_missing(outputs, inputs, *input);
        else if (!((*input)->flags & IR_VARIABLE_AUTOMATIC))
            check_by_location(outputs, inputs, *input);
    }
}

static void place_the_rest(side *s, const side *other)
{
    FOR_EACH(each, &s->variables) {
        if ((*each)->storage != IR_STORAGE_PRIVATE && !has_location(s->module, *each))
            place_lowest(s, other, *each);
    }
}

bool pass_chooses_locations(const ir_module *module)
{
    FOR_EACH(each, &module->variables) {
        bool is_varying =
            (*each)->storage == IR_STORAGE_INPUT || (*each)->storage == IR_STORAGE_OUTPUT;
        if (is_varying && ir_is_user_varying(module, *each) && !has_location(module, *each))
            return true;
    }
    return false;
}

static void refuse_unlocated(ir_module *module)
{
    FOR_EACH(each, &module->variables) {
        if (ir_is_kept(*each) && ir_is_user_varying(module, *each) && !has_location(module, *each))
            diag_error(module->ctx, DIAG_NOT_PLACED, (*each)->location,
                       "'%s' needs layout(location = N), or the flag -fauto-map-locations",
                       link_name(module, *each));
    }
}

void pass_assign_locations(ir_module *const *stages, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (stages[i]->ctx->options.requires_locations)
            refuse_unlocated(stages[i]);
    for (uint32_t boundary = 0; boundary <= count; boundary++) {
        side outputs = gather(boundary > 0 ? stages[boundary - 1] : NULL, IR_STORAGE_OUTPUT);
        side inputs = gather(boundary < count ? stages[boundary] : NULL, IR_STORAGE_INPUT);
        if (outputs.module && inputs.module)
            link_sides(&outputs, &inputs);
        place_the_rest(&outputs, &inputs);
        place_the_rest(&inputs, &outputs);
    }
}
