/* The grammar of declarations, and of the shader as a whole. */
#include "glsl/parse/parse.h"

/* The token after a type's name and any sizes in brackets. */
static const token *skip_array_sizes(const token *at)
{
    for (int32_t depth = 0; at->kind != TOKEN_END && (depth != 0 || at->kind == TOKEN_LEFT_BRACKET);
         at++)
        depth += (at->kind == TOKEN_LEFT_BRACKET) - (at->kind == TOKEN_RIGHT_BRACKET);
    return at;
}

bool starts_declaration(const translator *t)
{
    const token *at = t->token;
    if (at->kind == TOKEN_IDENTIFIER && at[1].kind == TOKEN_IDENTIFIER)
        return true;
    if (at->kind == TOKEN_TYPE_NAME ||
        (at->kind == TOKEN_IDENTIFIER && at[1].kind == TOKEN_LEFT_BRACKET &&
         named_type(t, at) != NULL))
        return skip_array_sizes(at + 1)->kind != TOKEN_LEFT_PAREN;
    if (at->kind == TOKEN_NONUNIFORM)
        return at[1].kind != TOKEN_LEFT_PAREN;
    return is_qualifier(at->kind) || at->kind == TOKEN_STRUCT || at->kind == TOKEN_PRECISION;
}

static void parse_default_precision(translator *t)
{
    if (!accept(t, TOKEN_LOWP) && !accept(t, TOKEN_MEDIUMP) && !accept(t, TOKEN_HIGHP))
        syntax_error(t, "lowp, mediump or highp");
    source_location location = t->token->location;
    const glsl_type *type = parse_type(t);
    if (type == basic_type(IR_F32) && t->float_precision_scope == 0)
        t->float_precision_scope = t->scope + 1;
    if (type != basic_type(IR_F32) && type != basic_type(IR_I32) && type->kind != TYPE_ERROR &&
        type->kind < TYPE_IMAGE)
        report(t, DIAG_DECLARED_TYPE, location,
               "a default precision is for float, int or an opaque type");
    expect(t, TOKEN_SEMICOLON);
}

static NOT_INLINED void parse_block(translator *t, const qualifiers *given)
{
    block_declaration block;
    begin_block(t, given, t->token++, &block);
    parse_members(t, block.record, &block);
    block.fields = block.record->fields;
    block.field_count = block.record->length;
    block.instance = (declarator){0, block.name->location, block.record, NULL};
    if (next_is(t, TOKEN_IDENTIFIER)) {
        const token *name = t->token++;
        block.instance = (declarator){name->value, name->location,
                                      parse_array_sizes(t, instance_type(t, block.record)), NULL};
    }
    if (block.instance.type == &error_type)
        declare_symbol(t, new_symbol(t, SYMBOL_VARIABLE, block.instance.name,
                                     block.instance.location, &error_type));
    else if (t->resume == NULL && t->scope == 0 && given->storage != STORAGE_NONE)
        declare_block(t, &block);
    expect(t, TOKEN_SEMICOLON);
}

static symbol *parse_parameter(translator *t)
{
    qualifiers given;
    parse_qualifiers(t, &given);
    declarator declared = {.location = t->token->location};
    declared.type = parse_type(t);
    if (!next_is(t, TOKEN_COMMA) && !next_is(t, TOKEN_RIGHT_PAREN)) {
        const token *name = expect_name(t);
        if (name != NULL)
            declared = (declarator){name->value, name->location,
                                    parse_array_sizes(t, declared.type), NULL};
    }
    return check_parameter(t, &given, &declared);
}

static NOT_INLINED void parse_function(translator *t, const qualifiers *given,
                                       const declarator *declared)
{
    VECTOR(symbol *) parameters = {0};
    if (named_type(t, t->token) == &void_type && t->token[1].kind == TOKEN_RIGHT_PAREN) {
        t->token++;
    } else if (!next_is(t, TOKEN_RIGHT_PAREN)) {
        do
            VECTOR_PUSH(t->memory, &parameters, parse_parameter(t));
        while (accept(t, TOKEN_COMMA));
    }
    expect(t, TOKEN_RIGHT_PAREN);
    parse_attributes(t);
    if (t->resume != NULL)
        return;
    bool has_body = next_is(t, TOKEN_LEFT_BRACE) && t->scope == 0 && t->intrinsic == NULL;
    function *named =
        declare_function(t, given, declared, parameters.items, parameters.count, has_body);
    if (has_body)
        parse_function_body(t, named);
    else
        expect(t, TOKEN_SEMICOLON);
}

/* Qualifiers with no type: a block, defaults, or more qualifiers for a name. False if it is none.
 */
static bool parse_untyped(translator *t, qualifiers *given)
{
    token_kind after = t->token[1].kind;
    if (accept(t, TOKEN_SEMICOLON)) {
        declare_defaults(t, given);
        return true;
    }
    if (!next_is(t, TOKEN_IDENTIFIER))
        return false;
    if (after == TOKEN_LEFT_BRACE) {
        parse_block(t, given);
        return true;
    }
    if (after == TOKEN_SEMICOLON && has_layout(given, LAYOUT_REFERENCE) && t->scope == 0) {
        declare_reference(t, t->token++);
    } else if ((after == TOKEN_SEMICOLON || after == TOKEN_COMMA) &&
               named_type(t, t->token) == NULL) {
        for (const token *name = expect_name(t); name != NULL;
             name = accept(t, TOKEN_COMMA) ? expect_name(t) : NULL)
            requalify(t, given, name);
    } else {
        return false;
    }
    expect(t, TOKEN_SEMICOLON);
    return true;
}

/* layout(binding = 1, offset = 8) uniform atomic_uint; sets where the next counter goes. */
static void declare_nothing(translator *t, const qualifiers *given, const glsl_type *type)
{
    if (type->kind == TYPE_COUNTER && has_layout(given, LAYOUT_OFFSET))
        *map_slot(t->memory, &t->counter_offsets, layout_or(given, LAYOUT_BINDING, 0)) =
            given->layout[LAYOUT_OFFSET];
    else if (is_unsized_array(type) && t->is_es)
        report(t, DIAG_ARRAY_SIZE, given->location, "this array needs a size");
}

NOT_INLINED statement **parse_declaration(translator *t, statement **tail)
{
    if (accept(t, TOKEN_PRECISION)) {
        parse_default_precision(t);
        return tail;
    }
    const token *start = t->token;
    qualifiers given;
    parse_qualifiers(t, &given);
    if (t->token != start && parse_untyped(t, &given))
        return tail;
    const glsl_type *type = parse_type(t);
    if (next_is(t, TOKEN_SEMICOLON))
        declare_nothing(t, &given, type);
    else if (next_is(t, TOKEN_IDENTIFIER) && t->token[1].kind == TOKEN_LEFT_PAREN) {
        declarator declared = {t->token->value, t->token->location, type, NULL};
        t->token += 2;
        parse_function(t, &given, &declared);
        return tail;
    }
    for (bool has_more = !next_is(t, TOKEN_SEMICOLON); has_more;
         has_more = accept(t, TOKEN_COMMA)) {
        const token *name = expect_name(t);
        if (name == NULL)
            break;
        declarator declared = {name->value, name->location, parse_array_sizes(t, type), NULL};
        if (accept(t, TOKEN_ASSIGN))
            declared.initializer = parse_initializer(t, declared.type);
        *tail = declare_variable(t, &given, declared);
        if (*tail != NULL)
            tail = &(*tail)->next;
    }
    expect(t, TOKEN_SEMICOLON);
    return tail;
}

void parse_shader(translator *t)
{
    statement *unused = NULL;
    while (!next_is(t, TOKEN_END)) {
        const token *start = t->token;
        if (accept(t, TOKEN_SEMICOLON))
            continue;
        reuse_retired_expressions(t);
        parse_attributes(t);
        if (next_is(t, TOKEN_SPIRV_INSTRUCTION) || next_is(t, TOKEN_SPIRV_EXECUTION_MODE))
            parse_intrinsic(t);
        else
            parse_declaration(t, &unused);
        if (t->resume != NULL)
            recover(t, start);
    }
}
