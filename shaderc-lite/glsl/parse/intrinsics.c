/* The grammar of GL_EXT_spirv_intrinsics, with which a shader spells SPIR-V of its own. */
#include "glsl/parse/parse.h"

static uint32_t parse_word(parser *p)
{
    int64_t number = 0;
    constant_integer(p->checker, parse_assignment(p), "this number of SPIR-V's", &number);
    return (uint32_t)number;
}

static const char *parse_string(parser *p)
{
    if (next_is(p, TOKEN_STRING))
        return token_string(p->unit->source, advance(p));
    syntax_error(p, "a string");
    return "";
}

static void parse_needs(parser *p, intrinsic *parsed, bool are_extensions)
{
    expect(p, TOKEN_LEFT_BRACKET);
    do {
        if (are_extensions)
            VECTOR_PUSH(p->memory, &parsed->extensions, parse_string(p));
        else
            VECTOR_PUSH(p->memory, &parsed->capabilities, parse_word(p));
    } while (accept(p, TOKEN_COMMA));
    expect(p, TOKEN_RIGHT_BRACKET);
}

/* Reads the arguments of the form "name = value". Returns whether others follow. */
static bool parse_named_arguments(parser *p, intrinsic *parsed)
{
    do {
        const token *name = p->cursor.next;
        if (name->kind != TOKEN_IDENTIFIER || name[1].kind != TOKEN_ASSIGN)
            return true;
        const char *text = name_text(p->unit, name->value);
        p->cursor.next += 2;
        if (strcmp(text, "extensions") == 0 || strcmp(text, "capabilities") == 0) {
            parse_needs(p, parsed, text[0] == 'e');
        } else if (strcmp(text, "set") == 0) {
            parsed->set = parse_string(p);
        } else if (strcmp(text, "id") == 0) {
            parsed->opcode = parse_word(p);
        } else {
            p->cursor.next = name;
            syntax_error(p, "extensions, capabilities, set or id");
        }
    } while (accept(p, TOKEN_COMMA));
    return false;
}

static COLD void refuse(parser *p, source_location location, const char *message)
{
    report(p->unit, DIAG_UNSUPPORTED, location, "%s, in GL_EXT_spirv_intrinsics", message);
}

/* A constant scalar or a string, as one operand. */
static ir_value constant_operand(parser *p, const expression *value, bool is_literal)
{
    if (is_error(value))
        return IR_NONE;
    if (value->kind != EXPRESSION_CONSTANT || value->type->kind != TYPE_SCALAR ||
        (is_literal && !is_plain_constant(p->checker, value))) {
        report(p->unit, DIAG_NOT_CONSTANT, value->location, "this operand needs a constant scalar");
        return IR_NONE;
    }
    return is_literal ? ir_literal(p->module, ir_default_word(p->module, value->constant))
                      : value->constant;
}

static void parse_operand(parser *p, annotation *made)
{
    if (made->kind == IR_RAW_STRINGS) {
        VECTOR_PUSH(p->module->memory, &made->operands, ir_string(p->module, parse_string(p)));
        return;
    }
    const expression *value = parse_assignment(p);
    bool is_variable = made->kind == IR_RAW_VALUES && value->kind == EXPRESSION_VARIABLE &&
                       !is_error(value) && value->variable->storage >= STORAGE_IN &&
                       value->variable->storage <= STORAGE_BUFFER;
    if (is_variable)
        VECTOR_PUSH(p->memory, &made->variables, value->variable);
    VECTOR_PUSH(p->module->memory, &made->operands,
                is_variable ? IR_NONE : constant_operand(p, value, made->kind == IR_RAW_LITERALS));
}

/* (needs, number, operands) */
static annotation *parse_annotation(parser *p, const token *at, ir_raw_kind kind)
{
    enum {
        MOST_OPERANDS = 32
    };
    intrinsic needs = {0};
    annotation *made = ARENA_NEW(p->memory, annotation);
    *made = (annotation){.kind = kind, .location = at->location};
    expect(p, TOKEN_LEFT_PAREN);
    if (!parse_named_arguments(p, &needs))
        syntax_error(p, "a number of SPIR-V's");
    VECTOR_PUSH(p->module->memory, &made->operands, ir_literal(p->module, parse_word(p)));
    while (accept(p, TOKEN_COMMA))
        parse_operand(p, made);
    if (made->operands.count > MOST_OPERANDS)
        diag_limit(p->ctx, at->location, "operands", MOST_OPERANDS);
    expect(p, TOKEN_RIGHT_PAREN);
    require_intrinsic(p->module, &needs);
    return made;
}

static uint32_t literal_at(const parser *p, const annotation *made, uint32_t index)
{
    return ir_operands(p->module, made->operands.items[index])[0];
}

static void parse_execution_mode(parser *p, const token *at)
{
    const annotation *mode = parse_annotation(
        p, at, at->kind == TOKEN_SPIRV_EXECUTION_MODE ? IR_RAW_LITERALS : IR_RAW_VALUES);
    if (mode->variables.count != 0)
        refuse(p, at->location, "an execution mode cannot name a variable");
    VECTOR_PUSH(p->module->memory, &p->module->raw.annotations,
                (ir_raw_annotation){.kind = mode->kind,
                                    .operands = mode->operands.items,
                                    .operand_count = mode->operands.count});
    expect(p, TOKEN_SEMICOLON);
}

static void set_raw_storage(parser *p, const annotation *made, qualifiers *given)
{
    for (storage_class each = STORAGE_PRIVATE; each <= STORAGE_HIT_ATTRIBUTE; each++)
        if (each != STORAGE_INOUT && storage_in_ir(each) == literal_at(p, made, 0))
            given->storage = each;
    if (given->storage == STORAGE_NONE)
        refuse(p, made->location, "only a storage class that GLSL has is supported");
}

void parse_raw_qualifier(parser *p, const token *at, qualifiers *given)
{
    /* The compiler would choose these itself if it did not know of them. */
    static const struct {
        uint8_t decoration, slot;
    } layouts[] = {{SpvDecorationLocation, LAYOUT_LOCATION},
                   {SpvDecorationBinding, LAYOUT_BINDING},
                   {SpvDecorationDescriptorSet, LAYOUT_SET}};
    annotation *made =
        parse_annotation(p, at,
                         at->kind == TOKEN_SPIRV_DECORATE_ID       ? IR_RAW_VALUES
                         : at->kind == TOKEN_SPIRV_DECORATE_STRING ? IR_RAW_STRINGS
                                                                   : IR_RAW_LITERALS);
    if (p->ctx->error_count != 0)
        return;
    if (at->kind == TOKEN_SPIRV_STORAGE_CLASS) {
        set_raw_storage(p, made, given);
        return;
    }
    for (size_t i = 0;
         i < COUNT_OF(layouts) && made->kind == IR_RAW_LITERALS && made->operands.count == 2; i++) {
        if (layouts[i].decoration == literal_at(p, made, 0) &&
            literal_at(p, made, 1) < LIMIT_LOCATIONS) {
            set_layout(given, layouts[i].slot, literal_at(p, made, 1));
            return;
        }
    }
    if (literal_at(p, made, 0) == SpvDecorationBuiltIn)
        given->flags |= IS_RAW_BUILTIN;
    made->next = given->annotations;
    given->annotations = made;
}

static ir_value parse_type_operand(parser *p)
{
    const token *at = p->cursor.next;
    bool is_type = at->kind == TOKEN_SPIRV_TYPE || at->kind == TOKEN_COOPERATIVE_MATRIX ||
                   (named_type(p, at) != NULL && at[1].kind != TOKEN_LEFT_PAREN);
    if (!is_type) {
        bool is_id =
            at->kind == TOKEN_IDENTIFIER && strcmp(name_text(p->unit, at->value), "spirv_id") == 0;
        p->cursor.next += is_id;
        const expression *value = parse_assignment(p);
        return constant_operand(
            p, value, !is_id && (is_error(value) || is_plain_constant(p->checker, value)));
    }
    const glsl_type *type = parse_type(p);
    if (type_to_ir(p->unit, type) == IR_NONE || type->depth != 0 || type->kind == TYPE_RAW)
        refuse(p, at->location, "an operand of spirv_type must be a number, a vector or a matrix");
    return ir_type_operand(p->module, type_to_ir(p->unit, type));
}

/* SPIR-V forbids declaring a number's type twice, and the others need a binding or a storage of
 * their own. So these must be the compiler's own types; for any other this gives NULL. */
static const glsl_type *own_type(const parser *p, uint32_t opcode, const ir_value *operands,
                                 uint32_t count)
{
    if (opcode == SpvOpTypeAccelerationStructureKHR || opcode == SpvOpTypeRayQueryKHR)
        return type_of_word(opcode == SpvOpTypeRayQueryKHR ? WORD_rayQueryEXT
                                                           : WORD_accelerationStructureEXT);
    for (ir_type scalar = IR_I8; scalar <= IR_F64; scalar += 4) {
        bool is_float = ir_is_float(scalar);
        if (opcode == (is_float ? SpvOpTypeFloat : SpvOpTypeInt) && count == (is_float ? 1U : 2U) &&
            operands[0] == ir_literal(p->module, ir_bits(scalar)) &&
            (is_float || operands[1] == ir_literal(p->module, ir_is_signed(scalar))))
            return basic_type(scalar);
    }
    return NULL;
}

const glsl_type *parse_raw_type(parser *p, const token *at)
{
    intrinsic parsed = {.opcode = UINT32_MAX};
    VECTOR(ir_value) operands = {0};
    uint32_t earlier_errors = p->ctx->error_count;
    enter_nesting(p);
    expect(p, TOKEN_LEFT_PAREN);
    for (bool has_more = parse_named_arguments(p, &parsed); has_more;
         has_more = accept(p, TOKEN_COMMA))
        VECTOR_PUSH(p->memory, &operands, parse_type_operand(p));
    expect(p, TOKEN_RIGHT_PAREN);
    leave_nesting(p);
    if (operands.count > LIMIT_PARAMETERS)
        diag_limit(p->ctx, at->location, "operands", LIMIT_PARAMETERS);
    if (parsed.opcode > UINT16_MAX)
        report(p->unit, DIAG_SYNTAX, at->location, "spirv_type needs an id from 0 to %d",
               UINT16_MAX);
    if (p->ctx->error_count != earlier_errors || is_lost(p->unit))
        return &error_type;
    require_intrinsic(p->module, &parsed);
    const glsl_type *own = own_type(p, parsed.opcode, operands.items, operands.count);
    return own != NULL ? own
                       : raw_type(p->unit, ir_raw_type(p->module, parsed.opcode, IR_NONE,
                                                       operands.items, operands.count));
}

void parse_intrinsic(parser *p)
{
    const token *at = advance(p);
    if (at->kind != TOKEN_SPIRV_INSTRUCTION) {
        parse_execution_mode(p, at);
        return;
    }
    intrinsic *parsed = ARENA_NEW(p->memory, intrinsic);
    expect(p, TOKEN_LEFT_PAREN);
    parsed->opcode = UINT32_MAX;
    parse_named_arguments(p, parsed);
    expect(p, TOKEN_RIGHT_PAREN);
    if (parsed->opcode > UINT16_MAX)
        report(p->unit, DIAG_SYNTAX, at->location, "spirv_instruction needs an id from 0 to %d",
               UINT16_MAX);
    statement *unused = NULL;
    p->intrinsic = parsed;
    parse_declaration(p, &unused);
    p->intrinsic = NULL;
}
