/* The grammar of types: names, array sizes, and the members of structs and blocks. */
#include "glsl/parse/parse.h"

const glsl_type *named_type(const translator *t, const token *at)
{
    if (at->kind == TOKEN_TYPE_NAME)
        return type_of_word(name_word(t, at->value));
    if (at->kind != TOKEN_IDENTIFIER)
        return NULL;
    const symbol *named = t->symbols[at->value];
    if (named != NULL && named->kind == SYMBOL_TYPE)
        return named->type;
    /* Vulkan's own types are not keywords, since OpenGL's shaders have other uses for the words. */
    const glsl_type *type =
        name_word(t, at->value) != WORD_NONE ? type_of_word(name_word(t, at->value)) : NULL;
    bool is_vulkans =
        type != NULL && (type->kind == TYPE_SAMPLER ||
                         (type->kind == TYPE_IMAGE &&
                          (type->use == USE_TEXTURE || type->dimension == DIMENSION_SUBPASS)));
    return is_vulkans && (named == NULL || named->kind == SYMBOL_FUNCTION) && !t->is_strict &&
                   at[1].kind != TOKEN_LEFT_PAREN
               ? type
               : NULL;
}

/* Leaves `length` alone if there is none. False after a report. */
static bool parse_array_size(translator *t, uint32_t *length, ir_value *specialized)
{
    if (accept(t, TOKEN_RIGHT_BRACKET))
        return true;
    const expression *size = parse_assignment(t);
    expect(t, TOKEN_RIGHT_BRACKET);
    expression settled = *size;
    if (size->kind == EXPRESSION_CONSTANT && !is_error(size) &&
        ir_is_specialized(t->module, size->constant)) {
        *specialized = size->constant;
        settled.constant = ir_default_of(t->module, size->constant);
    }
    int64_t number = 0;
    if (!constant_integer(t, &settled, "an array's size", &number))
        return false;
    /* A default of 0 is common where the pipeline always sets the length. */
    if (number < 0 || number > INT32_MAX || (number == 0 && *specialized == IR_NONE)) {
        report(t, DIAG_ARRAY_SIZE, size->location, "an array's size must be positive, not %lld",
               (long long)number);
        return false;
    }
    *length = number != 0 ? (uint32_t)number : 1;
    return true;
}

const glsl_type *parse_array_sizes(translator *t, const glsl_type *element)
{
    source_location location = t->token->location;
    if (!next_is(t, TOKEN_LEFT_BRACKET) || t->token[1].kind == TOKEN_LEFT_BRACKET)
        return element;
    t->token++;
    uint32_t length = 0;
    ir_value specialized = IR_NONE;
    enter_nesting(t);
    bool is_sound = parse_array_size(t, &length, &specialized);
    element = parse_array_sizes(t, element);
    leave_nesting(t);
    if (element->kind == TYPE_VOID)
        is_sound = !report(t, DIAG_DECLARED_TYPE, location, "there are no arrays of void");
    if (element->kind == TYPE_ARRAY)
        require(t, GATE_ARRAYS_OF_ARRAYS, location, "an array of arrays");
    return is_sound && t->resume == NULL ? array_type(t, element, length, specialized)
                                         : &error_type;
}

static void check_struct_member(translator *t, qualifiers *given, const declarator *member)
{
    if (given->storage != STORAGE_NONE)
        report(t, DIAG_QUALIFIER, given->location, "a struct's member cannot be '%s'",
               storage_spelling(given->storage));
    check_flags(t, given,
                HAS_PRECISION | IS_PRECISE |
                    (member->type->holds & HOLDS_REFERENCE ? IS_RESTRICT : 0),
                "a struct's member");
    check_layout_places(t, given, 0, "a struct's member");
    if (is_unsized_array(member->type))
        report(t, DIAG_ARRAY_SIZE, member->location, "an array in a struct needs a size");
    const glsl_type *element = without_arrays(member->type);
    if (element->kind == TYPE_RAY_QUERY ||
        (element->kind == TYPE_IMAGE && element->dimension == DIMENSION_SUBPASS))
        report(t, DIAG_DECLARED_TYPE, member->location, "a struct cannot hold %s",
               a_type(t, element));
}

static void parse_member_list(translator *t, const block_declaration *block)
{
    qualifiers given;
    parse_qualifiers(t, &given);
    if (next_is(t, TOKEN_STRUCT) &&
        (block != NULL || (t->is_strict && (t->is_es || t->version > 110))))
        report(t, DIAG_DECLARED_TYPE, t->token->location, "this struct must be declared outside");
    const glsl_type *type = parse_type(t);
    do {
        const token *name = expect_name(t);
        if (name == NULL)
            return;
        declarator member = {name->value, name->location, parse_array_sizes(t, type), NULL};
        check_declared_type(t, &given, &member);
        if (member.type->kind == TYPE_VOID)
            member.type = &error_type;
        field added = {.name = member.name,
                       .location = member.location,
                       .type = member.type,
                       .is_precise = given.flags & IS_PRECISE};
        if (block != NULL)
            added.qualifiers = check_member(t, block, &given, &member);
        else
            check_struct_member(t, &given, &member);
        VECTOR_PUSH(t->memory, &t->fields, added);
    } while (accept(t, TOKEN_COMMA));
    expect(t, TOKEN_SEMICOLON);
}

void parse_members(translator *t, glsl_type *record, block_declaration *block)
{
    uint32_t first = t->fields.count;
    expect(t, TOKEN_LEFT_BRACE);
    enter_nesting(t);
    do
        parse_member_list(t, block);
    while (!next_is(t, TOKEN_RIGHT_BRACE) && !next_is(t, TOKEN_END));
    leave_nesting(t);
    expect(t, TOKEN_RIGHT_BRACE);

    uint32_t count = t->fields.count - first;
    t->fields.count = first;
    if (count != 0)
        define_record(t, record,
                      arena_copy(t->memory, t->fields.items + first, count * sizeof(field)), count);
}

static NOT_INLINED const glsl_type *parse_struct(translator *t)
{
    const token *name = next_is(t, TOKEN_LEFT_BRACE) ? NULL : expect_name(t);
    glsl_type *record = declare_record(t, TYPE_STRUCT, name != NULL ? name->value : 0);
    parse_members(t, record, NULL);
    if (t->resume != NULL)
        return &error_type;
    if (name != NULL)
        declare_symbol(t, new_symbol(t, SYMBOL_TYPE, name->value, name->location, record));
    return record;
}

static COLD const glsl_type *report_no_type(translator *t)
{
    const token *at = t->token;
    if (at->kind != TOKEN_IDENTIFIER) {
        syntax_error(t, "a type");
        return &error_type;
    }
    t->token++;
    const symbol *named = t->symbols[at->value];
    if (named == NULL)
        report_undeclared(t, at, "the type ");
    else if (named->type != &error_type)
        report(t, DIAG_SYNTAX, at->location, "'%s' is not a type", name_text(t, at->value));
    return &error_type;
}

const glsl_type *parse_type(translator *t)
{
    const glsl_type *type = named_type(t, t->token);
    if (type != NULL)
        t->token++;
    else
        type = accept(t, TOKEN_STRUCT) ? parse_struct(t) : report_no_type(t);
    if (!next_is(t, TOKEN_LEFT_BRACKET))
        return type;
    require(t, GATE_120, t->token->location, "an array's size before the name");
    return parse_array_sizes(t, type);
}
