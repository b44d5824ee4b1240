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

/* The token after the > that ends a type's parameters. */
static const token *skip_type_parameters(const token *at)
{
    for (int32_t depth = 0; at->kind != TOKEN_END && at->kind != TOKEN_SEMICOLON &&
                            (depth != 0 || at[-1].kind != TOKEN_GREATER);
         at++)
        depth += (at->kind == TOKEN_LEFT_PAREN) - (at->kind == TOKEN_RIGHT_PAREN);
    return at;
}

bool starts_declaration(const parser *p)
{
    const token *at = p->cursor.next;
    if (at->kind == TOKEN_IDENTIFIER && at[1].kind == TOKEN_IDENTIFIER)
        return true;
    if (at->kind == TOKEN_TYPE_NAME ||
        (at->kind == TOKEN_IDENTIFIER && at[1].kind == TOKEN_LEFT_BRACKET &&
         named_type(p, at) != NULL))
        return skip_array_sizes(at + 1)->kind != TOKEN_LEFT_PAREN;
    if (at->kind == TOKEN_COOPERATIVE_MATRIX)
        return skip_array_sizes(skip_type_parameters(at + 1))->kind != TOKEN_LEFT_PAREN;
    if (at->kind == TOKEN_NONUNIFORM)
        return at[1].kind != TOKEN_LEFT_PAREN;
    return is_qualifier(at->kind) || at->kind == TOKEN_STRUCT || at->kind == TOKEN_PRECISION ||
           at->kind == TOKEN_SPIRV_TYPE;
}

static void parse_default_precision(parser *p)
{
    bool is_relaxed = !next_is(p, TOKEN_HIGHP);
    if (!accept(p, TOKEN_LOWP) && !accept(p, TOKEN_MEDIUMP) && !accept(p, TOKEN_HIGHP))
        syntax_error(p, "lowp, mediump or highp");
    source_location location = p->cursor.next->location;
    const glsl_type *type = parse_type(p);
    declare_default_precision(p->checker, type, is_relaxed, location);
    expect(p, TOKEN_SEMICOLON);
}

static NOT_INLINED void parse_block(parser *p, const qualifiers *given)
{
    block_declaration block;
    begin_block(p->checker, given, p->cursor.next++, &block);
    parse_members(p, block.record, &block);
    block.fields = block.record->fields;
    block.field_count = block.record->length;
    block.instance = (declarator){0, block.name->location, block.record, NULL};
    if (next_is(p, TOKEN_IDENTIFIER)) {
        const token *name = p->cursor.next++;
        block.instance =
            (declarator){name->value, name->location,
                         parse_array_sizes(p, instance_type(p->checker, block.record)), NULL};
    }
    if (block.instance.type == &error_type)
        declare_symbol(p->checker, new_symbol(p->checker, SYMBOL_VARIABLE, block.instance.name,
                                              block.instance.location, &error_type));
    else if (p->cursor.resume == NULL && is_at_top_level(p->checker) &&
             given->storage != STORAGE_NONE)
        declare_block(p->checker, &block);
    expect(p, TOKEN_SEMICOLON);
}

static symbol *parse_parameter(parser *p)
{
    qualifiers given;
    parse_qualifiers(p, &given);
    declarator declared = {.location = p->cursor.next->location};
    declared.type = parse_qualified_type(p, &given);
    if (!next_is(p, TOKEN_COMMA) && !next_is(p, TOKEN_RIGHT_PAREN)) {
        const token *name = expect_name(p);
        if (name != NULL)
            declared = (declarator){name->value, name->location,
                                    parse_array_sizes(p, declared.type), NULL};
    }
    return check_parameter(p->checker, &given, &declared, p->intrinsic != NULL);
}

static NOT_INLINED void parse_function(parser *p, const qualifiers *given,
                                       const declarator *declared)
{
    VECTOR(symbol *) parameters = {0};
    if (named_type(p, p->cursor.next) == &void_type &&
        p->cursor.next[1].kind == TOKEN_RIGHT_PAREN) {
        p->cursor.next++;
    } else if (!next_is(p, TOKEN_RIGHT_PAREN)) {
        do
            VECTOR_PUSH(p->memory, &parameters, parse_parameter(p));
        while (accept(p, TOKEN_COMMA));
    }
    expect(p, TOKEN_RIGHT_PAREN);
    parse_attributes(p);
    if (next_is(p, TOKEN_LEFT_BRACE) && !is_at_top_level(p->checker))
        report_open_brace(p, declared);
    if (p->cursor.resume != NULL)
        return;
    bool has_body = next_is(p, TOKEN_LEFT_BRACE) && p->intrinsic == NULL;
    function *named = declare_function(p->checker, given, declared, parameters.items,
                                       parameters.count, has_body, p->intrinsic);
    if (has_body)
        parse_function_body(p, named);
    else
        expect(p, TOKEN_SEMICOLON);
}

/* Qualifiers with no type: a block, defaults, or more qualifiers for a name. False if it is none.
 */
static bool parse_untyped(parser *p, qualifiers *given)
{
    token_kind after = p->cursor.next[1].kind;
    if (accept(p, TOKEN_SEMICOLON)) {
        declare_defaults(p->checker, given);
        return true;
    }
    if (!next_is(p, TOKEN_IDENTIFIER))
        return false;
    if (after == TOKEN_LEFT_BRACE) {
        parse_block(p, given);
        return true;
    }
    if (after == TOKEN_SEMICOLON && has_layout(given, LAYOUT_REFERENCE) &&
        is_at_top_level(p->checker)) {
        declare_reference(p->checker, p->cursor.next++);
    } else if ((after == TOKEN_SEMICOLON || after == TOKEN_COMMA) &&
               named_type(p, p->cursor.next) == NULL) {
        for (const token *name = expect_name(p); name != NULL;
             name = accept(p, TOKEN_COMMA) ? expect_name(p) : NULL)
            requalify(p->checker, given, name);
    } else {
        return false;
    }
    expect(p, TOKEN_SEMICOLON);
    return true;
}

NOT_INLINED statement **parse_declaration(parser *p, statement **tail)
{
    if (accept(p, TOKEN_PRECISION)) {
        parse_default_precision(p);
        return tail;
    }
    const token *start = p->cursor.next;
    qualifiers given;
    parse_qualifiers(p, &given);
    if (p->cursor.next != start && parse_untyped(p, &given))
        return tail;
    const glsl_type *type = parse_qualified_type(p, &given);
    if (next_is(p, TOKEN_SEMICOLON))
        declare_nothing(p->checker, &given, type);
    else if (next_is(p, TOKEN_IDENTIFIER) && p->cursor.next[1].kind == TOKEN_LEFT_PAREN) {
        declarator declared = {p->cursor.next->value, p->cursor.next->location, type, NULL};
        p->cursor.next += 2;
        parse_function(p, &given, &declared);
        return tail;
    }
    for (bool has_more = !next_is(p, TOKEN_SEMICOLON); has_more;
         has_more = accept(p, TOKEN_COMMA)) {
        const token *name = expect_name(p);
        if (name == NULL)
            break;
        declarator declared = {name->value, name->location, parse_array_sizes(p, type), NULL};
        if (accept(p, TOKEN_ASSIGN))
            declared.initializer = parse_initializer(p, declared.type);
        *tail = declare_variable(p->checker, &given, &declared);
        if (*tail != NULL)
            tail = &(*tail)->next;
    }
    expect(p, TOKEN_SEMICOLON);
    return tail;
}

static void parse_object(parser *p)
{
    statement *unused = NULL;
    while (!next_is(p, TOKEN_END)) {
        const token *start = p->cursor.next;
        if (accept(p, TOKEN_SEMICOLON))
            continue;
        reuse_retired_expressions(p->checker);
        parse_attributes(p);
        if (next_is(p, TOKEN_SPIRV_INSTRUCTION) || next_is(p, TOKEN_SPIRV_EXECUTION_MODE) ||
            next_is(p, TOKEN_SPIRV_EXECUTION_MODE_ID))
            parse_intrinsic(p);
        else
            parse_declaration(p, &unused);
        if (p->cursor.resume != NULL)
            recover(p, start);
    }
}

bool parse_shader(glsl_unit *unit, checker *rules)
{
    parser *p = ARENA_NEW(unit->memory, parser);
    *p = (parser){.unit = unit,
                  .ctx = unit->ctx,
                  .memory = unit->memory,
                  .module = unit->module,
                  .checker = rules,
                  .numbers = ARENA_ARRAY(unit->memory, ir_value, unit->source->numbers.count),
                  .cursor.next = unit->source->tokens.items};
    unit->cursor = &p->cursor;
    /* A call with no arguments points into this too. */
    VECTOR_RESERVE(p->memory, &p->operands, MOST_BUILTIN_PARAMETERS);
    parse_object(p);
    FOR_EACH(start, &unit->source->later_objects) {
        if (is_lost(unit))
            break;
        p->cursor.next++;
        begin_object(rules, start);
        parse_object(p);
    }
    return p->cursor.resume == NULL;
}
