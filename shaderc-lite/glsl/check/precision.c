/* Precision: the defaults of each scope, and the results that do not follow from their operands. */
#include "glsl/check/state.h"

void declare_default_precision(checker *c, const glsl_type *type, bool is_relaxed,
                               source_location location)
{
    if (type == basic_type(IR_F32) && c->float_precision_scope == 0)
        c->float_precision_scope = c->scope + 1;
    if (type != basic_type(IR_F32) && type != basic_type(IR_I32) && type->kind != TYPE_ERROR &&
        type->kind < TYPE_IMAGE)
        report(c->unit, DIAG_DECLARED_TYPE, location,
               "a default precision is for float, int or an opaque type");
    uint32_t *slot = map_slot(c->memory, &c->default_precisions, type->id);
    VECTOR_PUSH(c->memory, &c->hidden_precisions, (hidden_precision){type->id, *slot, c->scope});
    *slot = declared_precision(is_relaxed);
}

void leave_precision_scope(checker *c)
{
    if (c->float_precision_scope > c->scope)
        c->float_precision_scope = 0;
    while (c->hidden_precisions.count != 0 &&
           VECTOR_LAST(&c->hidden_precisions)->scope == c->scope) {
        hidden_precision hidden = c->hidden_precisions.items[--c->hidden_precisions.count];
        *map_slot(c->memory, &c->default_precisions, hidden.type_id) = hidden.before;
    }
}

static bool is_relaxed_by_default(const checker *c, const glsl_type *type)
{
    if (is_numeric(type))
        type = basic_type(type->scalar == IR_F32 ? IR_F32 : IR_I32);
    uint32_t declared = map_get(&c->default_precisions, type->id);
    if (declared != 0 || !c->unit->is_es)
        return declared == TRAIT_RELAXED;
    return type == type_of_word(WORD_sampler2D) || type == type_of_word(WORD_samplerCube) ||
           (type == basic_type(IR_I32) && in_stage(c->unit, IN_FRAGMENT));
}

/* Before Vulkan, desktop GLSL took these qualifiers and gave them no meaning, so an OpenGL shader
 * may say mediump and need more. */
static bool has_precisions(const glsl_unit *unit)
{
    return unit->is_es || (!unit->is_strict && unit->version >= 140);
}

void settle_precision(checker *c, qualifiers *given, const glsl_type *type)
{
    if (!(given->flags & IS_RELAXED) && c->default_precisions.used == 0 && !c->unit->is_es)
        return;
    type = without_arrays(type);
    bool can_be = has_precisions(c->unit) && (is_numeric(type) || type->kind == TYPE_IMAGE) &&
                  ir_bits(type->scalar) == 32;
    bool is_relaxed = can_be && (given->flags & HAS_PRECISION ? given->flags & IS_RELAXED
                                                              : is_relaxed_by_default(c, type));
    given->flags = (given->flags & ~(uint32_t)IS_RELAXED) | (is_relaxed ? IS_RELAXED : 0);
    c->shader.has_relaxed |= is_relaxed;
}

uint32_t builtin_precision(const builtin_function *row, const expression *use)
{
    switch (row->form) {
    case FORM_TEXTURE:
    case FORM_IMAGE:
    case FORM_SUBPASS:
        return use->roles >> ROLE_SPARSE_TEXEL & 1 ? TRAIT_HIGH : use->arguments[0]->traits;
    case FORM_PLAIN:
        /* Those that take bits apart, or put them together, need all 32. */
        return (row->kinds >> IR_F32 / 4 & 1) && row->detail != IR_LDEXP ? use->traits : TRAIT_HIGH;
    case FORM_SPLAT:
    case FORM_SELECT:
    case FORM_COLUMNS:
    case FORM_DERIVATIVE:
    case FORM_INTERPOLATE:
        return use->traits;
    default:
        return TRAIT_HIGH;
    }
}
