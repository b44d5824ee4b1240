/* Constructors and initialiser lists. */
#include "glsl/check/check.h"

static expression *construct(translator *t, const glsl_type *type, const call *site)
{
    expression *made = new_expression(t, EXPRESSION_CONSTRUCT, type, site->name->location);
    if (type->holds & (HOLDS_OPAQUE | HOLDS_REFERENCE | HOLDS_SPECIALIZED))
        made->traits |= TRAIT_DEFERRED;
    return fold_with_arguments(t, made, site);
}

static COLD expression *report_part(translator *t, const glsl_type *type, const expression *part)
{
    report(t, DIAG_CONSTRUCTOR, part->location, "%s cannot be made from %s", a_type(t, type),
           a_type(t, part->type));
    return &t->error;
}

static bool is_address(const translator *t, const glsl_type *type)
{
    return type->kind == TYPE_REFERENCE || type == basic_type(IR_U64) ||
           (type == vector_type(IR_U32, 2) && allows(t, GATE_REFERENCE_UVEC2));
}

static expression *construct_numeric(translator *t, const glsl_type *type, const call *site)
{
    uint32_t components = 0;
    for (uint32_t i = 0; i < site->count; i++) {
        const expression *part = site->arguments[i];
        if (part->type->kind == TYPE_REFERENCE && site->count == 1 && is_address(t, type))
            return construct(t, type, site);
        if (!is_numeric(part->type))
            return report_part(t, type, part);
        if (components >= type->components) {
            report(t, DIAG_CONSTRUCTOR, part->location,
                   "%s has %u component%s, so this argument is one too many", a_type(t, type),
                   type->components, type->components == 1 ? "" : "s");
            return &t->error;
        }
        if (type->kind == TYPE_MATRIX && part->type->kind == TYPE_MATRIX) {
            if (site->count > 1) {
                report(t, DIAG_CONSTRUCTOR, part->location,
                       "a matrix that is made from a matrix takes no other argument");
                return &t->error;
            }
            if (!t->is_es)
                require(t, GATE_120, part->location, "making a matrix from a matrix");
            return construct(t, type, site);
        }
        components += part->type->components;
    }
    if (components < type->components && components != 1) {
        report(t, DIAG_CONSTRUCTOR, site->name->location, "%s needs %u components, not %u",
               a_type(t, type), type->components, components);
        return &t->error;
    }
    return construct(t, type, site);
}

/* Without its arithmetic extension, a small type can only be resized, so the rest of a
 * constructor's work is done in 32 bits. Returns the type to do it in. */
static const glsl_type *working_type(const translator *t, const glsl_type *type)
{
    if (!is_scalar_or_vector(type) || type->scalar == IR_BOOL || ir_bits(type->scalar) >= 32 ||
        allows(t, type->scalar == IR_F16       ? GATE_FLOAT16
                  : ir_bits(type->scalar) == 8 ? GATE_INT8
                                               : GATE_INT16))
        return type;
    return vector_type(type->scalar == IR_F16       ? IR_F32
                       : ir_is_signed(type->scalar) ? IR_I32
                                                    : IR_U32,
                       type->rows);
}

static expression *construct_storable(translator *t, const glsl_type *type, const call *site)
{
    if (site->count == 1 && site->arguments[0]->type == type)
        return construct(t, type, site);
    for (uint32_t i = 0; i < site->count; i++)
        site->arguments[i] =
            convert(t, site->arguments[i], working_type(t, site->arguments[i]->type));
    const glsl_type *wide = working_type(t, type);
    expression *made = construct_numeric(t, wide, site);
    if (wide == type || is_error(made))
        return made;
    if (made->kind == EXPRESSION_CONSTANT && !is_plain_constant(t, made))
        made->traits |= TRAIT_DEFERRED;
    return convert(t, made, type);
}

const glsl_type *sized_like(translator *t, const glsl_type *type, const glsl_type *model)
{
    if (!(type->holds & HOLDS_UNSIZED) || type->kind != TYPE_ARRAY || model->kind != TYPE_ARRAY)
        return type;
    const glsl_type *length = type->length != 0 ? type : model;
    return array_type(t, sized_like(t, type->element, model->element), length->length,
                      length->specialized_length);
}

expression *check_aggregate(translator *t, const glsl_type *type, const call *site)
{
    for (uint32_t i = 0; i < site->count; i++)
        if (is_error(site->arguments[i]))
            return &t->error;
    if (type->kind == TYPE_ARRAY && site->count != 0)
        type = array_type(t, sized_like(t, type->element, site->arguments[0]->type),
                          type->length != 0 ? type->length : site->count, type->specialized_length);
    if (type->kind < TYPE_VECTOR || type->kind > TYPE_STRUCT || (type->holds & HOLDS_OPAQUE)) {
        if (type->kind != TYPE_ERROR)
            report(t, DIAG_CONSTRUCTOR, site->name->location, "%s cannot be made from parts",
                   a_type(t, type));
        return &t->error;
    }
    if (type->kind == TYPE_ARRAY && type->specialized_length != IR_NONE) {
        report(t, DIAG_CONSTRUCTOR, site->name->location,
               "an array whose length can be specialised cannot be made from a list");
        return &t->error;
    }
    if (site->count != part_count(type)) {
        report(t, DIAG_CONSTRUCTOR, site->name->location, "%s needs %u parts, not %u",
               a_type(t, type), part_count(type), site->count);
        return &t->error;
    }
    bool is_sound = true;
    for (uint32_t i = 0; i < site->count; i++) {
        site->arguments[i] = coerce(t, site->arguments[i], part_type(type, i),
                                    type->kind == TYPE_STRUCT ? "this member" : "this element");
        is_sound &= !is_error(site->arguments[i]);
    }
    return is_sound ? construct(t, type, site) : &t->error;
}

static expression *combine_sampler(translator *t, const glsl_type *type, const call *site)
{
    const glsl_type *texture = site->arguments[0]->type;
    if (!require(t, GATE_VULKAN, site->name->location, "a sampler constructor"))
        return &t->error;
    if (site->count != 2 || site->arguments[1]->type->kind != TYPE_SAMPLER) {
        report(t, DIAG_CONSTRUCTOR, site->name->location, "%s is made from a texture and a sampler",
               a_type(t, type));
        return &t->error;
    }
    if (texture->kind != TYPE_IMAGE || texture->use != USE_TEXTURE ||
        texture->scalar != type->scalar || texture->dimension != type->dimension ||
        texture->arrayed != type->arrayed || texture->multisampled != type->multisampled)
        return report_part(t, type, site->arguments[0]);
    return construct(t, type, site);
}

expression *check_constructor(translator *t, const glsl_type *type, const call *site)
{
    bool is_sound = type->kind != TYPE_ERROR;
    for (uint32_t i = 0; i < site->count; i++)
        is_sound &= !is_error(readable(t, site->arguments[i]));
    if (!is_sound)
        return &t->error;
    if (site->count == 0) {
        report(t, DIAG_CONSTRUCTOR, site->name->location, "a constructor needs arguments");
        return &t->error;
    }
    const glsl_type *first = site->arguments[0]->type;
    if (is_numeric(type))
        return construct_storable(t, type, site);
    if (type->kind == TYPE_IMAGE && type->use == USE_SAMPLER)
        return combine_sampler(t, type, site);
    if (type->kind == TYPE_REFERENCE && site->count == 1)
        return is_address(t, first) ? construct(t, type, site)
                                    : report_part(t, type, site->arguments[0]);
    if (type->kind == TYPE_ACCELERATION_STRUCTURE && site->count == 1 &&
        (first == basic_type(IR_U64) || first == vector_type(IR_U32, 2)))
        return construct(t, type, site);
    if (type->kind == TYPE_ARRAY)
        require(t, GATE_120, site->name->location, "an array constructor");
    return check_aggregate(t, type, site);
}
