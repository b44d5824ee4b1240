/* The grammar of statements. */
#include "glsl/parse/parse.h"

enum {
    LOOP_HINT_SHIFT = 4
};

static statement **parse_statement(parser *p, statement **tail);

static statement *add_statement(parser *p, statement **tail, statement_kind kind, const token *at)
{
    statement *made = arena_allocate(p->memory, sizeof *made);
    *made = (statement){.kind = (uint8_t)kind, .location = at->location};
    *tail = made;
    return made;
}

static uint32_t apply_attribute(parser *p, const token *name)
{
    static const struct {
        char name[32];
        uint8_t hints;
        uint8_t mode;
    } attributes[] = {
        {"unroll", IR_HINT_UNROLL << LOOP_HINT_SHIFT, IR_MODE_COUNT},
        {"dont_unroll", IR_HINT_DONT_UNROLL << LOOP_HINT_SHIFT, IR_MODE_COUNT},
        {"loop", IR_HINT_DONT_UNROLL << LOOP_HINT_SHIFT, IR_MODE_COUNT},
        {"flatten", IR_HINT_FLATTEN, IR_MODE_COUNT},
        {"dont_flatten", IR_HINT_DONT_FLATTEN, IR_MODE_COUNT},
        {"branch", IR_HINT_DONT_FLATTEN, IR_MODE_COUNT},
        {"subgroup_uniform_control_flow", 0, IR_MODE_SUBGROUP_UNIFORM_CONTROL_FLOW},
        {"maximally_reconverges", 0, IR_MODE_MAXIMALLY_RECONVERGES},
        /* These only advise or promise, so a shader means the same without them. */
        {"inline", 0, IR_MODE_COUNT},
        {"noinline", 0, IR_MODE_COUNT},
        {"dependency_infinite", 0, IR_MODE_COUNT},
        {"dependency_length", 0, IR_MODE_COUNT},
        {"min_iterations", 0, IR_MODE_COUNT},
        {"max_iterations", 0, IR_MODE_COUNT},
        {"iteration_multiple", 0, IR_MODE_COUNT},
        {"peel_count", 0, IR_MODE_COUNT},
        {"partial_count", 0, IR_MODE_COUNT},
    };
    for (size_t i = 0; i < COUNT_OF(attributes); i++) {
        if (strcmp(attributes[i].name, name_text(p->unit, name->value)) != 0)
            continue;
        if (attributes[i].mode != IR_MODE_COUNT)
            ir_set_mode(p->module, attributes[i].mode, 0, 0, 0);
        return attributes[i].hints;
    }
    diag_warning(p->ctx, DIAG_UNKNOWN_ATTRIBUTE, name->location,
                 "the attribute '%s' is unknown, and is ignored", name_text(p->unit, name->value));
    return 0;
}

NOT_INLINED uint32_t parse_attributes(parser *p)
{
    uint32_t hints = 0;
    while (next_is(p, TOKEN_LEFT_BRACKET) && p->cursor.next[1].kind == TOKEN_LEFT_BRACKET) {
        require(p->unit, GATE_ATTRIBUTES, p->cursor.next->location, "an attribute");
        p->cursor.next += 2;
        do {
            const token *name = next_is(p, TOKEN_RESERVED) ? advance(p) : expect_name(p);
            if (name != NULL)
                hints |= apply_attribute(p, name);
            if (accept(p, TOKEN_LEFT_PAREN)) {
                parse_expression(p);
                expect(p, TOKEN_RIGHT_PAREN);
            }
        } while (accept(p, TOKEN_COMMA));
        expect(p, TOKEN_RIGHT_BRACKET);
        expect(p, TOKEN_RIGHT_BRACKET);
    }
    return hints;
}

/* Two hints that contradict each other count as none. */
static uint8_t hints_of(uint32_t attributes, bool is_loop)
{
    uint32_t hints =
        (is_loop ? attributes >> LOOP_HINT_SHIFT : attributes) % (1 << LOOP_HINT_SHIFT);
    return (uint8_t)(hints & (hints - 1) ? 0 : hints);
}

/* The statements in braces, in the scope that is open. */
static statement **parse_braces(parser *p, statement **tail)
{
    expect(p, TOKEN_LEFT_BRACE);
    while (!next_is(p, TOKEN_RIGHT_BRACE) && !next_is(p, TOKEN_END)) {
        const token *start = p->cursor.next;
        tail = parse_statement(p, tail);
        if (p->cursor.resume != NULL)
            recover(p, start);
    }
    expect(p, TOKEN_RIGHT_BRACE);
    return tail;
}

static statement **parse_scoped(parser *p, statement **tail)
{
    enter_scope(p->checker);
    tail = next_is(p, TOKEN_LEFT_BRACE) ? parse_braces(p, tail) : parse_statement(p, tail);
    leave_scope(p->checker);
    return tail;
}

static void parse_branch(parser *p, statement **body)
{
    enter_branch(p->checker);
    parse_scoped(p, body);
    leave_branch(p->checker);
}

static expression *parse_condition(parser *p)
{
    return coerce(p->checker, parse_expression(p), basic_type(IR_BOOL), "the condition");
}

static expression *parse_parenthesized_condition(parser *p)
{
    expect(p, TOKEN_LEFT_PAREN);
    expression *condition = parse_condition(p);
    expect(p, TOKEN_RIGHT_PAREN);
    return condition;
}

/* A chain of "else if" is followed in a loop. */
static statement **parse_if(parser *p, statement **tail, uint32_t attributes)
{
    statement **link = tail;
    do {
        statement *branch = add_statement(p, link, STATEMENT_IF, advance(p));
        branch->hints = hints_of(attributes, false);
        branch->value = parse_parenthesized_condition(p);
        if (link == tail)
            enter_branch(p->checker);
        parse_scoped(p, &branch->body);
        link = accept(p, TOKEN_ELSE) ? &branch->otherwise : NULL;
        attributes = link != NULL ? parse_attributes(p) : 0;
    } while (link != NULL && next_is(p, TOKEN_IF));
    if (link != NULL)
        parse_scoped(p, link);
    leave_branch(p->checker);
    return &(*tail)->next;
}

/* `while (bool b = next())` becomes a declaration before the loop, and an assignment as its test.
 */
static NOT_INLINED statement **parse_declaring_condition(parser *p, statement **tail,
                                                         expression **condition)
{
    qualifiers given;
    parse_qualifiers(p, &given);
    const glsl_type *type = parse_type(p);
    const token *name = expect_name(p);
    const token *equals = p->cursor.next;
    expect(p, TOKEN_ASSIGN);
    expression *value = parse_initializer(p, type);
    if (p->cursor.resume != NULL)
        return tail;
    given.flags &= ~(uint32_t)IS_CONST;
    *tail = declare_variable(p->checker, &given,
                             &(declarator){name->value, name->location, type, NULL});
    *condition = coerce(p->checker,
                        check_assignment(p->checker, equals, check_name(p->checker, name), value),
                        basic_type(IR_BOOL), "the condition");
    return *tail != NULL ? &(*tail)->next : tail;
}

static statement **parse_expression_statement(parser *p, statement **tail)
{
    statement *made = add_statement(p, tail, STATEMENT_EXPRESSION, p->cursor.next);
    made->value = parse_expression(p);
    expect(p, TOKEN_SEMICOLON);
    return &made->next;
}

static void parse_loop_body(parser *p, statement *loop, bool shares_scope)
{
    uint32_t mark = enter_loop(p->checker);
    if (shares_scope && next_is(p, TOKEN_LEFT_BRACE))
        parse_braces(p, &loop->body);
    else
        parse_scoped(p, &loop->body);
    leave_loop(p->checker, loop, mark);
}

static statement **parse_while_or_for(parser *p, statement **tail, uint32_t attributes)
{
    const token *at = advance(p);
    bool is_for = at->kind == TOKEN_FOR;
    expression *condition = NULL;
    enter_scope(p->checker);
    expect(p, TOKEN_LEFT_PAREN);
    if (is_for && !accept(p, TOKEN_SEMICOLON))
        tail = starts_declaration(p) ? parse_declaration(p, tail)
                                     : parse_expression_statement(p, tail);
    if (starts_declaration(p))
        tail = parse_declaring_condition(p, tail, &condition);
    else if (!is_for || !next_is(p, TOKEN_SEMICOLON))
        condition = parse_condition(p);

    statement *loop = add_statement(p, tail, STATEMENT_WHILE, at);
    loop->hints = hints_of(attributes, true);
    loop->value = condition;
    if (is_for) {
        expect(p, TOKEN_SEMICOLON);
        if (!next_is(p, TOKEN_RIGHT_PAREN))
            loop->step = parse_expression(p);
    }
    expect(p, TOKEN_RIGHT_PAREN);
    parse_loop_body(p, loop, p->unit->is_strict && (p->unit->is_es || p->unit->version >= 130));
    leave_scope(p->checker);
    return &loop->next;
}

static statement **parse_do(parser *p, statement **tail, uint32_t attributes)
{
    statement *loop = add_statement(p, tail, STATEMENT_DO, advance(p));
    loop->hints = hints_of(attributes, true);
    parse_loop_body(p, loop, false);
    expect(p, TOKEN_WHILE);
    loop->value = parse_parenthesized_condition(p);
    expect(p, TOKEN_SEMICOLON);
    return &loop->next;
}

static NOT_INLINED expression *parse_selector(parser *p)
{
    expect(p, TOKEN_LEFT_PAREN);
    expression *selector = check_selector(p->checker, parse_expression(p));
    expect(p, TOKEN_RIGHT_PAREN);
    if (!is_error(selector) && next_is(p, TOKEN_LEFT_BRACE) &&
        p->cursor.next[1].kind != TOKEN_CASE && p->cursor.next[1].kind != TOKEN_DEFAULT &&
        p->cursor.next[1].kind != TOKEN_RIGHT_BRACE)
        report(p->unit, DIAG_SWITCH, p->cursor.next[1].location,
               "a statement cannot come before the first case");
    return selector;
}

static statement **parse_switch(parser *p, statement **tail, uint32_t attributes)
{
    statement *made = add_statement(p, tail, STATEMENT_SWITCH, p->cursor.next);
    advance(p);
    made->hints = hints_of(attributes, false);
    made->value = parse_selector(p);
    switch_state state;
    enter_switch(p->checker, &state, made->value->type);
    if (next_is(p, TOKEN_LEFT_BRACE))
        parse_branch(p, &made->body);
    else
        syntax_error(p, "'{'");
    leave_switch(p->checker);
    return &made->next;
}

static NOT_INLINED statement **parse_label(parser *p, statement **tail)
{
    const token *at = advance(p);
    statement *label =
        add_statement(p, tail, at->kind == TOKEN_CASE ? STATEMENT_CASE : STATEMENT_DEFAULT, at);
    if (at->kind == TOKEN_CASE)
        label->value = parse_expression(p);
    expect(p, TOKEN_COLON);

    check_label(p->checker, label);
    if (p->unit->is_strict && next_is(p, TOKEN_RIGHT_BRACE))
        report(p->unit, DIAG_SWITCH, at->location, "the last label needs a statement after it");
    return &label->next;
}

static NOT_INLINED statement **parse_jump(parser *p, statement **tail)
{
    const token *at = advance(p);
    statement *made = add_statement(p, tail, STATEMENT_OPERATION, at);
    if (at->kind == TOKEN_RETURN)
        check_return(p->checker, made, next_is(p, TOKEN_SEMICOLON) ? NULL : parse_expression(p));
    else
        check_jump(p->checker, at, made);
    /* Under NVIDIA's older names these two are functions. */
    if ((at->kind == TOKEN_IGNORE_INTERSECTION || at->kind == TOKEN_TERMINATE_RAY) &&
        accept(p, TOKEN_LEFT_PAREN))
        expect(p, TOKEN_RIGHT_PAREN);
    expect(p, TOKEN_SEMICOLON);
    return &made->next;
}

static statement **parse_nested(parser *p, statement **tail)
{
    uint32_t attributes = next_is(p, TOKEN_LEFT_BRACKET) ? parse_attributes(p) : 0;
    switch (p->cursor.next->kind) {
    case TOKEN_LEFT_BRACE:
        return parse_scoped(p, tail);
    case TOKEN_IF:
        return parse_if(p, tail, attributes);
    case TOKEN_FOR:
    case TOKEN_WHILE:
        return parse_while_or_for(p, tail, attributes);
    case TOKEN_DO:
        return parse_do(p, tail, attributes);
    case TOKEN_SWITCH:
        return parse_switch(p, tail, attributes);
    case TOKEN_CASE:
    case TOKEN_DEFAULT:
        return parse_label(p, tail);
    case TOKEN_RETURN:
    case TOKEN_BREAK:
    case TOKEN_CONTINUE:
    case TOKEN_DISCARD:
    case TOKEN_DEMOTE:
    case TOKEN_TERMINATE_INVOCATION:
    case TOKEN_IGNORE_INTERSECTION:
    case TOKEN_TERMINATE_RAY:
        return parse_jump(p, tail);
    case TOKEN_SEMICOLON:
        p->cursor.next++;
        return tail;
    default:
        return starts_declaration(p) ? parse_declaration(p, tail)
                                     : parse_expression_statement(p, tail);
    }
}

static statement **parse_statement(parser *p, statement **tail)
{
    reuse_retired_expressions(p->checker);
    enter_nesting(p);
    tail = parse_nested(p, tail);
    leave_nesting(p);
    return tail;
}

void parse_function_body(parser *p, function *defined)
{
    p->body = p->cursor.next;
    enter_function(p->checker, defined);
    /* Only GLSL ES 1.00 gives the body a scope apart from the parameters. */
    if (p->unit->version == 100)
        parse_scoped(p, &defined->body);
    else
        parse_braces(p, &defined->body);
    leave_function(p->checker);
}
