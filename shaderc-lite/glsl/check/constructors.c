/* Constructors and initialiser lists. */
#include "glsl/check/nodes.h"

static expression *construct(checker *c, const glsl_type *type, const call *site)
{
    expression *made = new_expression(c, EXPRESSION_CONSTRUCT, type, site->name->location);
    if (type->holds & (HOLDS_OPAQUE | HOLDS_REFERENCE | HOLDS_SPECIALIZED | HOLDS_RAW))
        made->traits |= TRAIT_DEFERRED;
    return fold_with_arguments(c, made, site);
}

static COLD expression *report_part(checker *c, const glsl_type *type, const expression *part)
{
    report(c->unit, DIAG_CONSTRUCTOR, part->location, "%s cannot be made from %s",
           a_type(c->unit, type), a_type(c->unit, part->type));
    return &c->error;
}

static bool is_address(const checker *c, const glsl_type *type)
{
    return type->kind == TYPE_REFERENCE || type == basic_type(IR_U64) ||
           (type == vector_type(IR_U32, 2) && allows(c->unit, GATE_REFERENCE_UVEC2));
}

static expression *construct_address(checker *c, const glsl_type *type, const call *site)
{
    expression *known = type == basic_type(IR_U64)
                            ? constant_address(c, site->arguments[0], site->name->location)
                            : NULL;
    return known != NULL ? known : construct(c, type, site);
}

static expression *construct_numeric(checker *c, const glsl_type *type, const call *site)
{
    uint32_t components = 0;
    for (uint32_t i = 0; i < site->count; i++) {
        const expression *part = site->arguments[i];
        if (part->type->kind == TYPE_REFERENCE && site->count == 1 && is_address(c, type))
            return construct_address(c, type, site);
        if (!is_numeric(part->type))
            return report_part(c, type, part);
        if (components >= type->components) {
            report(c->unit, DIAG_CONSTRUCTOR, part->location,
                   "%s has %u component%s, so this argument is one too many", a_type(c->unit, type),
                   type->components, type->components == 1 ? "" : "s");
            return &c->error;
        }
        if (type->kind == TYPE_MATRIX && part->type->kind == TYPE_MATRIX) {
            if (site->count > 1) {
                report(c->unit, DIAG_CONSTRUCTOR, part->location,
                       "a matrix that is made from a matrix takes no other argument");
                return &c->error;
            }
            if (!c->unit->is_es)
                require(c->unit, GATE_120, part->location, "making a matrix from a matrix");
            return construct(c, type, site);
        }
        components += part->type->components;
    }
    if (components < type->components && components != 1) {
        report(c->unit, DIAG_CONSTRUCTOR, site->name->location, "%s needs %u components, not %u",
               a_type(c->unit, type), type->components, components);
        return &c->error;
    }
    return construct(c, type, site);
}

/* Without its arithmetic extension, a small type can only be resized, so the rest of a
 * constructor's work is done in 32 bits. Returns the type to do it in. */
static const glsl_type *working_type(const checker *c, const glsl_type *type)
{
    if (!is_scalar_or_vector(type) || type->scalar == IR_BOOL || type->scalar == IR_BF16 ||
        ir_bits(type->scalar) >= 32 ||
        allows(c->unit, type->scalar == IR_F16       ? GATE_FLOAT16
                        : ir_bits(type->scalar) == 8 ? GATE_INT8
                                                     : GATE_INT16))
        return type;
    return vector_type(type->scalar == IR_F16       ? IR_F32
                       : ir_is_signed(type->scalar) ? IR_I32
                                                    : IR_U32,
                       type->rows);
}

static expression *construct_storable(checker *c, const glsl_type *type, const call *site)
{
    if (site->count == 1 && site->arguments[0]->type == type)
        return construct(c, type, site);
    for (uint32_t i = 0; i < site->count; i++)
        site->arguments[i] =
            convert(c, site->arguments[i], working_type(c, site->arguments[i]->type));
    const glsl_type *wide = working_type(c, type);
    expression *made = construct_numeric(c, wide, site);
    if (wide == type || is_error(made))
        return made;
    if (made->kind == EXPRESSION_CONSTANT && !is_plain_constant(c, made))
        made->traits |= TRAIT_DEFERRED;
    return convert(c, made, type);
}

const glsl_type *sized_like(checker *c, const glsl_type *type, const glsl_type *model)
{
    if (!(type->holds & HOLDS_UNSIZED) || type->kind != TYPE_ARRAY || model->kind != TYPE_ARRAY)
        return type;
    const glsl_type *length = type->length != 0 ? type : model;
    return array_type(c->unit, sized_like(c, type->element, model->element), length->length,
                      length->specialized_length);
}

expression *check_aggregate(checker *c, const glsl_type *type, const call *site)
{
    for (uint32_t i = 0; i < site->count; i++)
        if (is_error(site->arguments[i]))
            return &c->error;
    if (type->kind == TYPE_ARRAY && site->count != 0)
        type = array_type(c->unit, sized_like(c, type->element, site->arguments[0]->type),
                          type->length != 0 ? type->length : site->count, type->specialized_length);
    if (type->kind < TYPE_VECTOR || type->kind > TYPE_STRUCT || (type->holds & HOLDS_OPAQUE)) {
        if (type->kind != TYPE_ERROR)
            report(c->unit, DIAG_CONSTRUCTOR, site->name->location, "%s cannot be made from parts",
                   a_type(c->unit, type));
        return &c->error;
    }
    if (type->kind == TYPE_ARRAY && type->specialized_length != IR_NONE) {
        report(c->unit, DIAG_CONSTRUCTOR, site->name->location,
               "an array whose length can be specialised cannot be made from a list");
        return &c->error;
    }
    if (site->count != part_count(type)) {
        report(c->unit, DIAG_CONSTRUCTOR, site->name->location, "%s needs %u parts, not %u",
               a_type(c->unit, type), part_count(type), site->count);
        return &c->error;
    }
    bool is_sound = true;
    for (uint32_t i = 0; i < site->count; i++) {
        site->arguments[i] = coerce(c, site->arguments[i], part_type(type, i),
                                    type->kind == TYPE_STRUCT ? "this member" : "this element");
        is_sound &= !is_error(site->arguments[i]);
    }
    return is_sound ? construct(c, type, site) : &c->error;
}

static expression *combine_sampler(checker *c, const glsl_type *type, const call *site)
{
    const glsl_type *texture = site->arguments[0]->type;
    if (!require(c->unit, GATE_VULKAN, site->name->location, "a sampler constructor"))
        return &c->error;
    if (site->count != 2 || site->arguments[1]->type->kind != TYPE_SAMPLER) {
        report(c->unit, DIAG_CONSTRUCTOR, site->name->location,
               "%s is made from a texture and a sampler", a_type(c->unit, type));
        return &c->error;
    }
    if (texture->kind != TYPE_IMAGE || texture->use != USE_TEXTURE ||
        texture->scalar != type->scalar || texture->dimension != type->dimension ||
        texture->arrayed != type->arrayed || texture->multisampled != type->multisampled)
        return report_part(c, type, site->arguments[0]);
    return construct(c, type, site);
}

static expression *construct_cooperative(checker *c, const glsl_type *type, const call *site)
{
    expression **part = site->arguments;
    if (site->count != 1 ||
        ((*part)->type->kind != TYPE_SCALAR && !has_same_shape(c, type, (*part)->type)))
        return report_part(c, type, site->arguments[site->count - 1]);
    if ((*part)->type->kind == TYPE_SCALAR)
        *part = convert(c, *part, basic_type(type->scalar));
    return construct(c, type, site);
}

/* Whether scalars and vectors give the type, all in 32 bits, just the components that it needs. */
static bool is_plain_construction(const glsl_type *type, const call *site)
{
    uint32_t components = 0;
    for (uint32_t i = 0; i < site->count; i++) {
        const expression *part = site->arguments[i];
        if (!is_plain_number(part) || part->type->kind == TYPE_MATRIX ||
            !(part->type->holds & HOLDS_32_BITS))
            return false;
        components += part->type->components;
    }
    return is_numeric(type) && (type->holds & HOLDS_32_BITS) &&
           (components == type->components || components == 1);
}

static NOT_INLINED expression *check_any_constructor(checker *c, const glsl_type *type,
                                                     const call *site)
{
    bool is_sound = type->kind != TYPE_ERROR;
    for (uint32_t i = 0; i < site->count; i++)
        is_sound &= !is_error(readable(c, site->arguments[i]));
    if (!is_sound)
        return &c->error;
    if (site->count == 0) {
        report(c->unit, DIAG_CONSTRUCTOR, site->name->location, "a constructor needs arguments");
        return &c->error;
    }
    const glsl_type *first = site->arguments[0]->type;
    if (is_numeric(type))
        return construct_storable(c, type, site);
    if (type->kind == TYPE_COOPERATIVE_MATRIX)
        return construct_cooperative(c, type, site);
    if (type->kind == TYPE_IMAGE && type->use == USE_SAMPLER)
        return combine_sampler(c, type, site);
    if (type->kind == TYPE_REFERENCE && site->count == 1)
        return is_address(c, first) ? construct(c, type, site)
                                    : report_part(c, type, site->arguments[0]);
    if (type->kind == TYPE_ACCELERATION_STRUCTURE && site->count == 1 &&
        (first == basic_type(IR_U64) || first == vector_type(IR_U32, 2)))
        return construct(c, type, site);
    if (type->kind == TYPE_ARRAY)
        require(c->unit, GATE_120, site->name->location, "an array constructor");
    return check_aggregate(c, type, site);
}

expression *check_constructor(checker *c, const glsl_type *type, const call *site)
{
    return is_plain_construction(type, site) ? construct(c, type, site)
                                             : check_any_constructor(c, type, site);
}

expression *check_null_initializer(checker *c, const token *brace, const glsl_type *type)
{
    if (type->kind == TYPE_ERROR ||
        !require(c->unit, GATE_NULL_INITIALIZER, brace->location, "an empty initialiser"))
        return &c->error;
    if (type->kind == TYPE_VOID ||
        (type->holds & (HOLDS_OPAQUE | HOLDS_UNSIZED | HOLDS_REFERENCE))) {
        report(c->unit, DIAG_INITIALIZER, brace->location, "%s has no zero", a_type(c->unit, type));
        return &c->error;
    }
    return constant_expression(c, type, ir_zero(c->module, type_to_ir(c->unit, type)),
                               brace->location);
}
