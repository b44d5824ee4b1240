/* The rules for uniforms outside blocks: samplers, images, atomic counters and loose values. */
#include "glsl/check/state.h"

static void check_image_format(checker *c, const qualifiers *given, const declarator *declared)
{
    const glsl_type *image = without_arrays(declared->type);
    if (!has_layout(given, LAYOUT_FORMAT)) {
        if (c->unit->is_strict && !(given->flags & IS_WRITEONLY) &&
            !allows(c->unit, GATE_FORMATLESS_LOADS))
            report(c->unit, DIAG_LAYOUT_MISSING, declared->location,
                   "an image that is not writeonly needs a format, such as layout(rgba8)");
        return;
    }
    ir_format format = given->layout[LAYOUT_FORMAT];
    ir_type scalar = format == IR_FORMAT_R64UI      ? IR_U64
                     : format >= IR_FORMAT_RGBA32UI ? IR_U32
                     : format == IR_FORMAT_R64I     ? IR_I64
                     : format >= IR_FORMAT_RGBA32I  ? IR_I32
                                                    : IR_F32;
    if (image->kind == TYPE_IMAGE && image->scalar != scalar)
        report(c->unit, DIAG_LAYOUT_CONFLICT, given->location, "the format %s does not suit %s",
               ir_format_name(format), a_type(c->unit, image));
}

static void place_counter(checker *c, qualifiers *given, const declarator *declared)
{
    if (!require(c->unit, GATE_COUNTERS, declared->location, "an atomic counter"))
        return;
    if (without_arrays(declared->type)->kind != TYPE_COUNTER ||
        (declared->type->holds & HOLDS_UNSIZED)) {
        report(c->unit, DIAG_DECLARED_TYPE, declared->location,
               "an atomic counter cannot be in a struct or an unsized array");
        return;
    }
    uint32_t *next = map_slot(c->memory, &c->counter_offsets, layout_or(given, LAYOUT_BINDING, 0));
    uint32_t offset = layout_or(given, LAYOUT_OFFSET, *next);
    if (offset % sizeof(uint32_t) != 0 || offset > LIMIT_TYPE_BYTES)
        report(c->unit, DIAG_LAYOUT_VALUE, given->location,
               "a counter's offset must be a multiple of 4");
    set_layout(given, LAYOUT_OFFSET, offset);
    *next = offset + declared->type->components * (uint32_t)sizeof(uint32_t);
}

static void claim_uniform_location(checker *c, const qualifiers *given, const declarator *declared)
{
    require_if_strict(c->unit, GATE_UNIFORM_LOCATIONS, given->location, "a uniform's location");
    uint32_t first = given->layout[LAYOUT_LOCATION];
    uint32_t count = declared->type->kind == TYPE_ARRAY ? declared->type->length : 1;
    for (uint32_t location = first; location < first + count && location < LIMIT_LOCATIONS;
         location++) {
        source_location earlier = claim(c, CLAIM_UNIFORM_LOCATION, location, declared->location);
        if (earlier == 0)
            continue;
        if (report(c->unit, DIAG_LAYOUT_CONFLICT, declared->location,
                   "two uniforms have location %u", location))
            diag_note(c->ctx, earlier, "the other is here");
        return;
    }
}

void check_uniform(checker *c, qualifiers *given, const declarator *declared)
{
    const glsl_type *type = declared->type;
    const glsl_type *element = without_arrays(type);
    bool is_subpass = element->kind == TYPE_IMAGE && element->dimension == DIMENSION_SUBPASS;
    bool is_image = type->holds & HOLDS_IMAGE;
    check_flags(c, given,
                HAS_PRECISION | IS_PRECISE | IS_NON_UNIFORM |
                    (is_image || (element->kind == TYPE_IMAGE && !c->unit->is_strict)
                         ? MEMORY_QUALIFIERS
                         : 0),
                "this uniform");
    check_layout_places(c, given,
                        ON_UNIFORM | (type->holds & HOLDS_OPAQUE ? ON_OPAQUE : 0) |
                            (is_image && element->kind == TYPE_IMAGE ? ON_IMAGE : 0) |
                            (is_subpass ? ON_SUBPASS : 0) |
                            (type->holds & HOLDS_COUNTER ? ON_COUNTER : 0),
                        "this uniform");
    if (type->holds & (HOLDS_QUERY | HOLDS_RAW))
        refuse_type(c, declared, "a uniform");
    else if (type->holds & HOLDS_COUNTER)
        place_counter(c, given, declared);
    else if (type_to_ir(c->unit, type) != IR_NONE)
        require(c->unit, GATE_OPENGL, declared->location, "a uniform outside a block");
    else if (is_image && element->kind == TYPE_IMAGE)
        check_image_format(c, given, declared);
    if (is_subpass)
        require_stage(c->unit, IN_FRAGMENT, declared->location, type_name(c->unit, element));
    if (has_layout(given, LAYOUT_LOCATION))
        claim_uniform_location(c, given, declared);
}
