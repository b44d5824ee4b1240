/* The grammar of types: names, array sizes, and the members of structs and blocks. */
#include "glsl/parse/parse.h"

const glsl_type *named_type(const parser *p, const token *at)
{
    if (at->kind == TOKEN_TYPE_NAME)
        return type_of_word(name_word(p->unit, at->value));
    if (at->kind != TOKEN_IDENTIFIER)
        return NULL;
    const symbol *named = find_symbol(p->checker, at->value);
    if (named != NULL && named->kind == SYMBOL_TYPE)
        return named->type;
    /* Vulkan's own types are not keywords, since OpenGL's shaders have other uses for the words. */
    const glsl_type *type = name_word(p->unit, at->value) != WORD_NONE
                                ? type_of_word(name_word(p->unit, at->value))
                                : NULL;
    bool is_vulkans =
        type != NULL && (type->kind == TYPE_SAMPLER ||
                         (type->kind == TYPE_IMAGE &&
                          (type->use == USE_TEXTURE || type->dimension == DIMENSION_SUBPASS)));
    return is_vulkans && (named == NULL || named->kind == SYMBOL_FUNCTION) && !p->unit->is_strict &&
                   at[1].kind != TOKEN_LEFT_PAREN
               ? type
               : NULL;
}

/* Leaves `length` alone if there is none. False after a report. */
static bool parse_array_size(parser *p, uint32_t *length, ir_value *specialized)
{
    if (accept(p, TOKEN_RIGHT_BRACKET))
        return true;
    const expression *size = parse_assignment(p);
    expect(p, TOKEN_RIGHT_BRACKET);
    expression settled = *size;
    if (size->kind == EXPRESSION_CONSTANT && !is_error(size) &&
        ir_is_specialized(p->module, size->constant)) {
        *specialized = size->constant;
        settled.constant = ir_default_of(p->module, size->constant);
    }
    int64_t number = 0;
    if (!constant_integer(p->checker, &settled, "an array's size", &number))
        return false;
    /* A default of 0 is common where the pipeline always sets the length. */
    if (number < 0 || number > INT32_MAX || (number == 0 && *specialized == IR_NONE)) {
        report(p->unit, DIAG_ARRAY_SIZE, size->location,
               "an array's size must be positive, not %lld", (long long)number);
        return false;
    }
    *length = number != 0 ? (uint32_t)number : 1;
    return true;
}

const glsl_type *parse_brackets(parser *p, const glsl_type *element)
{
    source_location location = p->cursor.next->location;
    if (p->cursor.next[1].kind == TOKEN_LEFT_BRACKET)
        return element;
    p->cursor.next++;
    uint32_t length = 0;
    ir_value specialized = IR_NONE;
    enter_nesting(p);
    bool is_sound = parse_array_size(p, &length, &specialized);
    element = parse_array_sizes(p, element);
    leave_nesting(p);
    if (element->kind == TYPE_VOID)
        is_sound = !report(p->unit, DIAG_DECLARED_TYPE, location, "there are no arrays of void");
    if (element->kind == TYPE_ARRAY)
        require(p->unit, GATE_ARRAYS_OF_ARRAYS, location, "an array of arrays");
    return is_sound && p->cursor.resume == NULL ? array_type(p->unit, element, length, specialized)
                                                : &error_type;
}

static void parse_member_list(parser *p, const block_declaration *block)
{
    qualifiers given;
    parse_qualifiers(p, &given);
    if (next_is(p, TOKEN_STRUCT) &&
        (block != NULL || (p->unit->is_strict && (p->unit->is_es || p->unit->version > 110))))
        report(p->unit, DIAG_DECLARED_TYPE, p->cursor.next->location,
               "this struct must be declared outside");
    const glsl_type *type = parse_qualified_type(p, &given);
    do {
        const token *name = expect_name(p);
        if (name == NULL)
            return;
        declarator member = {name->value, name->location, parse_array_sizes(p, type), NULL};
        check_declared_type(p->checker, &given, &member);
        if (member.type->kind == TYPE_VOID)
            member.type = &error_type;
        field added = {.name = member.name,
                       .location = member.location,
                       .type = member.type,
                       .is_precise = given.flags & IS_PRECISE,
                       .is_relaxed = given.flags & IS_RELAXED};
        if (block != NULL)
            added.qualifiers = check_member(p->checker, block, &given, &member);
        else
            check_struct_member(p->checker, &given, &member);
        VECTOR_PUSH(p->memory, &p->fields, added);
    } while (accept(p, TOKEN_COMMA));
    expect(p, TOKEN_SEMICOLON);
}

void parse_members(parser *p, glsl_type *record, block_declaration *block)
{
    uint32_t first = p->fields.count;
    expect(p, TOKEN_LEFT_BRACE);
    enter_nesting(p);
    do
        parse_member_list(p, block);
    while (!next_is(p, TOKEN_RIGHT_BRACE) && !next_is(p, TOKEN_END));
    leave_nesting(p);
    expect(p, TOKEN_RIGHT_BRACE);

    uint32_t count = p->fields.count - first;
    p->fields.count = first;
    if (count != 0)
        define_record(p->unit, record,
                      arena_copy(p->memory, p->fields.items + first, count * sizeof(field)), count);
}

static NOT_INLINED const glsl_type *parse_struct(parser *p)
{
    const token *name = next_is(p, TOKEN_LEFT_BRACE) ? NULL : expect_name(p);
    glsl_type *record = declare_record(p->unit, TYPE_STRUCT, name != NULL ? name->value : 0);
    parse_members(p, record, NULL);
    if (p->cursor.resume != NULL)
        return &error_type;
    const glsl_type *type = share_struct(p->checker, record);
    if (name != NULL)
        declare_symbol(p->checker,
                       new_symbol(p->checker, SYMBOL_TYPE, name->value, name->location, type));
    return type;
}

static NOT_INLINED const glsl_type *parse_cooperative_type(parser *p, const token *at)
{
    enter_nesting(p);
    expect(p, TOKEN_LESS);
    const glsl_type *component = parse_type(p);
    expression *parameters[4];
    for (size_t i = 0; i < COUNT_OF(parameters); i++) {
        expect(p, TOKEN_COMMA);
        parameters[i] = parse_type_parameter(p);
    }
    expect(p, TOKEN_GREATER);
    leave_nesting(p);
    return is_lost(p->unit)
               ? &error_type
               : check_cooperative_type(p->checker, at->location, component, parameters);
}

static COLD const glsl_type *report_no_type(parser *p)
{
    const token *at = p->cursor.next;
    if (at->kind != TOKEN_IDENTIFIER) {
        syntax_error(p, "a type");
        return &error_type;
    }
    /* A qualifier of another version would otherwise be taken for a type. */
    if (type_of_word(name_word(p->unit, at->value)) == NULL &&
        find_symbol(p->checker, at->value) == NULL && report_closed_word(p->unit, at)) {
        lose_place(p);
        return &error_type;
    }
    p->cursor.next++;
    const symbol *named = find_symbol(p->checker, at->value);
    if (named == NULL)
        report_undeclared(p->checker, at, "the type ");
    else if (named->type != &error_type)
        report(p->unit, DIAG_SYNTAX, at->location, "'%s' is not a type",
               name_text(p->unit, at->value));
    return &error_type;
}

const glsl_type *parse_type(parser *p)
{
    const glsl_type *type = named_type(p, p->cursor.next);
    if (type != NULL)
        pass_type_name(p);
    else if (next_is(p, TOKEN_COOPERATIVE_MATRIX))
        type = parse_cooperative_type(p, advance(p));
    else if (next_is(p, TOKEN_SPIRV_TYPE))
        type = parse_raw_type(p, advance(p));
    else
        type = accept(p, TOKEN_STRUCT) ? parse_struct(p) : report_no_type(p);
    if (!next_is(p, TOKEN_LEFT_BRACKET))
        return type;
    require(p->unit, GATE_120, p->cursor.next->location, "an array's size before the name");
    return parse_array_sizes(p, type);
}

const glsl_type *parse_qualified_type(parser *p, qualifiers *given)
{
    const glsl_type *type = parse_type(p);
    settle_precision(p->checker, given, type);
    return type;
}
