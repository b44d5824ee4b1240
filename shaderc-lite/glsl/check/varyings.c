/* The rules for a stage's inputs and outputs. */
#include "glsl/check/state.h"

static bool is_attribute(const checker *c, const qualifiers *given)
{
    return given->storage == STORAGE_IN && in_stage(c->unit, IN_VERTEX);
}

static bool is_color(const checker *c, const qualifiers *given)
{
    return given->storage == STORAGE_OUT && in_stage(c->unit, IN_FRAGMENT);
}

void check_varying_qualifiers(checker *c, const qualifiers *given)
{
    bool is_input = given->storage == STORAGE_IN;
    uint32_t allowed = HAS_PRECISION | IS_PRECISE | IS_NON_UNIFORM | IS_OLD_STYLE;
    if (!is_attribute(c, given) && !is_color(c, given))
        allowed |= IS_SMOOTH | IS_FLAT | IS_NOPERSPECTIVE | IS_CENTROID;
    if (!is_attribute(c, given) && !is_color(c, given) &&
        !(c->unit->is_strict && is_input && !in_stage(c->unit, IN_FRAGMENT) && !c->unit->is_es &&
          !allows(c->unit, GATE_TESSELLATION)))
        allowed |= IS_SAMPLE;
    if (!is_input || !(is_attribute(c, given) || (c->unit->is_es && c->unit->version >= 300)))
        allowed |= IS_INVARIANT;
    if (in_stage(c->unit, is_input ? IN_EVALUATION : IN_CONTROL))
        allowed |= IS_PATCH;
    if (in_stage(c->unit, is_input ? IN_FRAGMENT : IN_MESH))
        allowed |= IS_PER_PRIMITIVE | (is_input ? IS_PER_VERTEX : 0);
    check_flags(c, given, allowed, is_input ? "this stage's inputs" : "this stage's outputs");

    if (!(given->flags & IS_OLD_STYLE) && !allows(c->unit, GATE_LOCATIONS))
        require(c->unit, GATE_130, given->location, "'in' or 'out' outside a function");
    if (has_layout(given, LAYOUT_LOCATION) && !is_attribute(c, given) && !is_color(c, given))
        require_if_strict(c->unit, GATE_VARYING_LOCATIONS, given->location,
                          "a location between stages");
}

static const char *unfit_type(const checker *c, const qualifiers *given, const glsl_type *type)
{
    if (type->holds & (HOLDS_BOOL | HOLDS_OPAQUE | HOLDS_REFERENCE | HOLDS_RAW))
        return "an input or output";
    if (is_attribute(c, given) &&
        ((type->holds & HOLDS_STRUCT) ||
         (type->kind == TYPE_ARRAY && (c->unit->is_es || c->unit->version < 150))))
        return "a vertex shader's input";
    if (is_color(c, given) && ((type->holds & (HOLDS_STRUCT | HOLDS_64_BITS)) ||
                               without_arrays(type)->kind == TYPE_MATRIX))
        return "a fragment shader's output";
    if ((given->flags & IS_OLD_STYLE) && !allows(c->unit, GATE_130) &&
        (type->holds & (HOLDS_INTEGER | HOLDS_STRUCT)))
        return "an attribute or varying of this version";
    return NULL;
}

static void check_component(checker *c, const qualifiers *given, const declarator *declared)
{
    const glsl_type *element = without_arrays(declared->type);
    uint32_t first = given->layout[LAYOUT_COMPONENT];
    uint32_t width = element->holds & HOLDS_64_BITS ? 2 : 1;
    if (!is_scalar_or_vector(element))
        report(c->unit, DIAG_LAYOUT_PLACE, given->location,
               "layout(component) does not apply to %s", a_type(c->unit, element));
    else if (first % width != 0 || first + width * element->rows > 4)
        report(c->unit, DIAG_LAYOUT_VALUE, given->location, "%s cannot start at component %u",
               a_type(c->unit, element), first);
}

static void check_layout(checker *c, const qualifiers *given, const declarator *declared)
{
    if (has_layout(given, LAYOUT_COMPONENT))
        check_component(c, given, declared);
    uint32_t alignment = widest_component(declared->type);
    if (layout_or(given, LAYOUT_XFB_OFFSET, 0) % alignment != 0)
        report(c->unit, DIAG_LAYOUT_VALUE, given->location,
               "this xfb_offset must be a multiple of %u", alignment);
    if (has_layout(given, LAYOUT_XFB_OFFSET) && is_unsized_array(declared->type))
        report(c->unit, DIAG_ARRAY_SIZE, declared->location,
               "an array with an xfb_offset needs a size");
}

void check_varying(checker *c, const qualifiers *given, const declarator *declared)
{
    const glsl_type *type = declared->type;
    const char *what = unfit_type(c, given, type);
    if (what != NULL) {
        refuse_type(c, declared, what);
        return;
    }
    bool is_interpolated = given->storage == STORAGE_IN
                               ? in_stage(c->unit, IN_FRAGMENT)
                               : in_stage(c->unit, IN_VERTEX) && c->unit->is_strict &&
                                     c->unit->is_es && c->unit->version == 300;
    /* Other compilers overlook the small integers, which lowering makes flat. */
    bool is_small = is_numeric(type) && ir_bits(type->scalar) < 32;
    if (is_interpolated && !is_small && (type->holds & (HOLDS_INTEGER | HOLDS_64_BITS)) &&
        !(given->flags & (IS_FLAT | IS_PER_VERTEX | IS_PER_PRIMITIVE)))
        report(c->unit, DIAG_NEEDS_FLAT, declared->location,
               "%s cannot be interpolated; declare '%s' flat", a_type(c->unit, type),
               name_text(c->unit, declared->name));
    if (is_attribute(c, given) && without_arrays(type)->scalar == IR_F64)
        require_if_strict(c->unit, GATE_DOUBLE_ATTRIBUTES, declared->location,
                          "a double attribute");
    if (is_unsized_array(type) && c->unit->is_es)
        report(c->unit, DIAG_ARRAY_SIZE, declared->location, "this array needs a size");
    check_layout(c, given, declared);
}

static bool is_arrayed(const checker *c, const symbol *variable)
{
    if (variable->flags & IS_PATCH)
        return false;
    if (variable->storage == STORAGE_OUT)
        return in_stage(c->unit, IN_CONTROL | IN_MESH);
    return in_stage(c->unit, IN_MIDDLE) || (variable->flags & IS_PER_VERTEX);
}

const glsl_type *check_arrayed(checker *c, symbol *variable)
{
    const qualifiers *given = variable->qualifiers;
    bool is_block = variable->type->holds & HOLDS_BLOCK;
    if (!has_layout(given, LAYOUT_LOCATION) && !is_block && !(given->flags & IS_RAW_BUILTIN) &&
        (has_layout(given, LAYOUT_COMPONENT) || has_layout(given, LAYOUT_INDEX) ||
         c->ctx->options.dialect == DIALECT_VULKAN))
        report(c->unit, DIAG_LAYOUT_MISSING, variable->location, "this needs layout(location = N)");
    if (!is_arrayed(c, variable))
        return variable->type;
    if (variable->type->kind != TYPE_ARRAY) {
        report(c->unit, DIAG_DECLARED_TYPE, variable->location,
               "this must be an array, with an element for each %s",
               variable->flags & IS_PER_PRIMITIVE ? "primitive" : "vertex");
        return variable->type;
    }
    variable->is_arrayed = true;
    size_arrayed(c, variable);
    return variable->type->element;
}

void inherit_output_layout(checker *c, qualifiers *given, const qualifiers *outer)
{
    inherit_layout(given, outer, LAYOUT_STREAM);
    inherit_layout(given, outer, LAYOUT_XFB_BUFFER);
    if (!has_layout(given, LAYOUT_XFB_STRIDE))
        return;
    uint32_t stride = given->layout[LAYOUT_XFB_STRIDE];
    uint32_t *known = &c->shader.xfb_strides[layout_or(given, LAYOUT_XFB_BUFFER, 0)];
    uint32_t narrowest = allows(c->unit, GATE_NARROW_FEEDBACK) ? 2 : 4;
    if (stride % narrowest != 0)
        report(c->unit, DIAG_LAYOUT_VALUE, given->location, "xfb_stride must be a multiple of %u",
               narrowest);
    else if (*known != 0 && *known != stride + 1)
        report(c->unit, DIAG_LAYOUT_CONFLICT, given->location,
               "this buffer's xfb_stride is already %u", *known - 1);
    *known = stride + 1;
}
