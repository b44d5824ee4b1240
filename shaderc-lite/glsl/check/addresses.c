/* Buffer references whose address is constant. SPIR-V has no such constants, but the sizeof macro
 * of GL_EXT_buffer_reference2, uint64_t(Type(uint64_t(0)) + 1), must be one. */
#include "glsl/check/state.h"

static bool constant_offset(checker *c, const glsl_type *type, const expression *count,
                            uint64_t *offset)
{
    if (type->length == 0 || !is_plain_constant(c, count))
        return false;
    FOR_EACH(reference, &c->shader.references)
        if (reference->type == type)
            define_reference(c->folder, reference);
    *offset = (uint64_t)ir_constant_integer(c->module, count->constant, 0) * type->stride;
    return true;
}

/* The part of a reference's expression that holds the rest of its address, or NULL. */
static const expression *inner_address(checker *c, const expression *value, uint64_t *address)
{
    if (value->kind == EXPRESSION_CONSTRUCT)
        return value->arguments[0];
    if (value->kind == EXPRESSION_CONDITIONAL && is_plain_constant(c, value->arguments[0]))
        return value->arguments[ir_default_word(c->module, value->arguments[0]->constant) ? 1 : 2];
    if (value->kind != EXPRESSION_BINARY || value->operation == TOKEN_COMMA)
        return NULL;
    bool is_left = value->left->type == value->type;
    uint64_t offset = 0;
    if (!constant_offset(c, value->type, is_left ? value->right : value->left, &offset))
        return NULL;
    *address += value->operation == TOKEN_PLUS ? offset : 0 - offset;
    return is_left ? value->left : value->right;
}

expression *constant_address(checker *c, const expression *reference, source_location location)
{
    if (reference->traits & TRAIT_VARIES)
        return NULL;
    uint64_t address = 0;
    while (reference != NULL && reference->type->kind == TYPE_REFERENCE)
        reference = inner_address(c, reference, &address);
    if (reference == NULL || reference->type != basic_type(IR_U64) ||
        !is_plain_constant(c, reference))
        return NULL;
    address += ir_constant_bits(c->module, reference->constant, 0);
    return constant_expression(c, reference->type, ir_constant(c->module, IR_U64, address),
                               location);
}
