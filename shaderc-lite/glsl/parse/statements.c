/* The grammar of statements, and the few rules that they have. */
#include "glsl/parse/parse.h"

struct switch_state {
    const glsl_type *type;
    uint32_t number; /* among the shader's switches */
    uint32_t case_count;
    source_location default_label;
};

enum {
    LOOP_HINT_SHIFT = 4
};

static statement **parse_statement(translator *t, statement **tail);

static statement *add_statement(translator *t, statement **tail, statement_kind kind,
                                const token *at)
{
    statement *made = arena_allocate(t->memory, sizeof *made);
    *made = (statement){.kind = (uint8_t)kind, .location = at->location};
    *tail = made;
    return made;
}

static uint32_t apply_attribute(translator *t, const token *name)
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
        if (strcmp(attributes[i].name, name_text(t, name->value)) != 0)
            continue;
        if (attributes[i].mode != IR_MODE_COUNT)
            ir_set_mode(t->module, attributes[i].mode, 0, 0, 0);
        return attributes[i].hints;
    }
    diag_warning(t->ctx, DIAG_UNKNOWN_ATTRIBUTE, name->location,
                 "the attribute '%s' is unknown, and is ignored", name_text(t, name->value));
    return 0;
}

NOT_INLINED uint32_t parse_attributes(translator *t)
{
    uint32_t hints = 0;
    while (next_is(t, TOKEN_LEFT_BRACKET) && t->token[1].kind == TOKEN_LEFT_BRACKET) {
        require(t, GATE_ATTRIBUTES, t->token->location, "an attribute");
        t->token += 2;
        do {
            const token *name = next_is(t, TOKEN_RESERVED) ? advance(t) : expect_name(t);
            if (name != NULL)
                hints |= apply_attribute(t, name);
            if (accept(t, TOKEN_LEFT_PAREN)) {
                parse_expression(t);
                expect(t, TOKEN_RIGHT_PAREN);
            }
        } while (accept(t, TOKEN_COMMA));
        expect(t, TOKEN_RIGHT_BRACKET);
        expect(t, TOKEN_RIGHT_BRACKET);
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
static statement **parse_braces(translator *t, statement **tail)
{
    expect(t, TOKEN_LEFT_BRACE);
    while (!next_is(t, TOKEN_RIGHT_BRACE) && !next_is(t, TOKEN_END)) {
        const token *start = t->token;
        tail = parse_statement(t, tail);
        if (t->resume != NULL)
            recover(t, start);
    }
    expect(t, TOKEN_RIGHT_BRACE);
    return tail;
}

static statement **parse_scoped(translator *t, statement **tail)
{
    enter_scope(t);
    tail = next_is(t, TOKEN_LEFT_BRACE) ? parse_braces(t, tail) : parse_statement(t, tail);
    leave_scope(t);
    return tail;
}

static void parse_branch(translator *t, statement **body)
{
    t->branch_depth++;
    parse_scoped(t, body);
    t->branch_depth--;
}

static expression *parse_condition(translator *t)
{
    return coerce(t, parse_expression(t), basic_type(IR_BOOL), "the condition");
}

static expression *parse_parenthesized_condition(translator *t)
{
    expect(t, TOKEN_LEFT_PAREN);
    expression *condition = parse_condition(t);
    expect(t, TOKEN_RIGHT_PAREN);
    return condition;
}

/* A chain of "else if" is followed in a loop. */
static statement **parse_if(translator *t, statement **tail, uint32_t attributes)
{
    statement **link = tail;
    uint32_t outer_depth = t->branch_depth;
    do {
        statement *branch = add_statement(t, link, STATEMENT_IF, advance(t));
        branch->hints = hints_of(attributes, false);
        branch->value = parse_parenthesized_condition(t);
        parse_branch(t, &branch->body);
        link = accept(t, TOKEN_ELSE) ? &branch->otherwise : NULL;
        attributes = link != NULL ? parse_attributes(t) : 0;
        t->branch_depth = outer_depth + 1;
    } while (link != NULL && next_is(t, TOKEN_IF));
    if (link != NULL)
        parse_branch(t, link);
    t->branch_depth = outer_depth;
    return &(*tail)->next;
}

/* `while (bool b = next())` becomes a declaration before the loop, and an assignment as its test.
 */
static NOT_INLINED statement **parse_declaring_condition(translator *t, statement **tail,
                                                         expression **condition)
{
    qualifiers given;
    parse_qualifiers(t, &given);
    const glsl_type *type = parse_type(t);
    const token *name = expect_name(t);
    const token *equals = t->token;
    expect(t, TOKEN_ASSIGN);
    expression *value = parse_initializer(t, type);
    if (t->resume != NULL)
        return tail;
    given.flags &= ~(uint32_t)IS_CONST;
    *tail = declare_variable(t, &given, (declarator){name->value, name->location, type, NULL});
    *condition = coerce(t, check_assignment(t, equals, check_name(t, name), value),
                        basic_type(IR_BOOL), "the condition");
    return *tail != NULL ? &(*tail)->next : tail;
}

static statement **parse_expression_statement(translator *t, statement **tail)
{
    statement *made = add_statement(t, tail, STATEMENT_EXPRESSION, t->token);
    made->value = parse_expression(t);
    expect(t, TOKEN_SEMICOLON);
    return &made->next;
}

static void parse_loop_body(translator *t, statement *loop, bool shares_scope)
{
    uint32_t earlier_discards = t->discard_count;
    t->loop_depth++;
    t->branch_depth++;
    if (shares_scope && next_is(t, TOKEN_LEFT_BRACE))
        parse_braces(t, &loop->body);
    else
        parse_scoped(t, &loop->body);
    t->branch_depth--;
    t->loop_depth--;
    loop->discards = t->discard_count != earlier_discards;
}

static statement **parse_while_or_for(translator *t, statement **tail, uint32_t attributes)
{
    const token *at = advance(t);
    bool is_for = at->kind == TOKEN_FOR;
    expression *condition = NULL;
    enter_scope(t);
    expect(t, TOKEN_LEFT_PAREN);
    if (is_for && !accept(t, TOKEN_SEMICOLON))
        tail = starts_declaration(t) ? parse_declaration(t, tail)
                                     : parse_expression_statement(t, tail);
    if (starts_declaration(t))
        tail = parse_declaring_condition(t, tail, &condition);
    else if (!is_for || !next_is(t, TOKEN_SEMICOLON))
        condition = parse_condition(t);

    statement *loop = add_statement(t, tail, STATEMENT_WHILE, at);
    loop->hints = hints_of(attributes, true);
    loop->value = condition;
    if (is_for) {
        expect(t, TOKEN_SEMICOLON);
        if (!next_is(t, TOKEN_RIGHT_PAREN))
            loop->step = parse_expression(t);
    }
    expect(t, TOKEN_RIGHT_PAREN);
    parse_loop_body(t, loop, t->is_strict && (t->is_es || t->version >= 130));
    leave_scope(t);
    return &loop->next;
}

static statement **parse_do(translator *t, statement **tail, uint32_t attributes)
{
    statement *loop = add_statement(t, tail, STATEMENT_DO, advance(t));
    loop->hints = hints_of(attributes, true);
    parse_loop_body(t, loop, false);
    expect(t, TOKEN_WHILE);
    loop->value = parse_parenthesized_condition(t);
    expect(t, TOKEN_SEMICOLON);
    return &loop->next;
}

static NOT_INLINED expression *parse_selector(translator *t)
{
    expect(t, TOKEN_LEFT_PAREN);
    expression *selector = readable(t, parse_expression(t));
    expect(t, TOKEN_RIGHT_PAREN);
    if (is_error(selector))
        return selector;
    if (!is_integer_scalar(selector->type) || ir_bits(selector->type->scalar) > 32) {
        report(t, DIAG_TYPE_MISMATCH, selector->location, "a switch needs an int or a uint, not %s",
               a_type(t, selector->type));
        return &t->error;
    }
    if (next_is(t, TOKEN_LEFT_BRACE) && t->token[1].kind != TOKEN_CASE &&
        t->token[1].kind != TOKEN_DEFAULT && t->token[1].kind != TOKEN_RIGHT_BRACE)
        report(t, DIAG_SWITCH, t->token[1].location,
               "a statement cannot come before the first case");
    return ir_bits(selector->type->scalar) < 32 ? convert(t, selector, basic_type(IR_I32))
                                                : selector;
}

static statement **parse_switch(translator *t, statement **tail, uint32_t attributes)
{
    statement *made = add_statement(t, tail, STATEMENT_SWITCH, t->token);
    switch_state state = {.number = (uint32_t)(advance(t) - t->source->tokens.items)};
    made->hints = hints_of(attributes, false);
    made->value = parse_selector(t);
    state.type = made->value->type;

    switch_state *outer = t->innermost_switch;
    uint32_t outer_scope = t->switch_scope;
    t->innermost_switch = &state;
    t->switch_scope = t->scope + 1;
    if (next_is(t, TOKEN_LEFT_BRACE))
        parse_branch(t, &made->body);
    else
        syntax_error(t, "'{'");
    t->innermost_switch = outer;
    t->switch_scope = outer_scope;
    return &made->next;
}

/* Returns where the same label stood before, or 0. */
static source_location check_case(translator *t, switch_state *state, const expression *label)
{
    int64_t number = 0;
    if (!constant_integer(t, label, "a case", &number))
        return 0;
    if (++state->case_count > LIMIT_SWITCH_CASES)
        diag_limit(t->ctx, label->location, "cases in one switch", LIMIT_SWITCH_CASES);
    if (state->type != label->type && state->type != &error_type &&
        (ir_bits(label->type->scalar) > 32 || (t->is_strict && !allows(t, GATE_INT_TO_UINT))))
        report(t, DIAG_TYPE_MISMATCH, label->location, "this case needs %s",
               a_type(t, state->type));
    uint32_t *slot =
        map_slot(t->memory, &t->case_labels, (uint64_t)state->number << 32 | (uint32_t)number);
    source_location earlier = *slot;
    *slot = label->location;
    return earlier;
}

static NOT_INLINED statement **parse_label(translator *t, statement **tail)
{
    const token *at = advance(t);
    statement *label =
        add_statement(t, tail, at->kind == TOKEN_CASE ? STATEMENT_CASE : STATEMENT_DEFAULT, at);
    if (at->kind == TOKEN_CASE)
        label->value = parse_expression(t);
    expect(t, TOKEN_COLON);

    switch_state *state = t->innermost_switch;
    if (state == NULL || t->scope != t->switch_scope) {
        report(t, DIAG_SWITCH, at->location, "a label must stand directly inside a switch");
        return &label->next;
    }
    source_location earlier =
        label->value != NULL ? check_case(t, state, label->value) : state->default_label;
    if (label->value == NULL)
        state->default_label = at->location;
    if (earlier != 0 && report(t, DIAG_SWITCH, at->location, "the switch already has this label"))
        diag_note(t->ctx, earlier, "it is here");
    if (t->is_strict && next_is(t, TOKEN_RIGHT_BRACE))
        report(t, DIAG_SWITCH, at->location, "the last label needs a statement after it");
    return &label->next;
}

static void parse_result(translator *t, statement *made)
{
    const glsl_type *wanted = t->function->result;
    const char *name = name_text(t, t->function->name);
    t->has_returned = true;
    if (next_is(t, TOKEN_SEMICOLON)) {
        if (wanted->kind > TYPE_VOID)
            report(t, DIAG_RETURN, made->location, "'%s' must return %s", name, a_type(t, wanted));
        return;
    }
    expression *value = parse_expression(t);
    if (wanted->kind == TYPE_VOID) {
        if (!is_error(value))
            report(t, DIAG_RETURN, value->location, "'%s' is void, so it cannot return a value",
                   name);
        return;
    }
    made->value = coerce(t, value, wanted, "this function's result");
    if (t->function->is_precise)
        note_definition(t, NULL, made->value);
    if (!is_error(made->value) && value->type != wanted)
        require_if_strict(t, GATE_420_PACK, value->location, "converting a function's result");
}

static NOT_INLINED statement **parse_jump(translator *t, statement **tail)
{
    static const struct {
        uint8_t token;
        uint16_t op;
        uint16_t stages;
    } operations[] = {
        {TOKEN_DISCARD, IR_KILL, IN_FRAGMENT},
        {TOKEN_DEMOTE, IR_DEMOTE, IN_FRAGMENT},
        {TOKEN_TERMINATE_INVOCATION, IR_TERMINATE, IN_FRAGMENT},
        {TOKEN_IGNORE_INTERSECTION, IR_IGNORE_INTERSECTION, IN_ANY_HIT},
        {TOKEN_TERMINATE_RAY, IR_TERMINATE_RAY, IN_ANY_HIT},
    };
    const token *at = advance(t);
    statement *made = add_statement(t, tail, STATEMENT_OPERATION, at);
    t->discard_count += at->kind == TOKEN_DISCARD;
    if (at->kind == TOKEN_RETURN) {
        made->kind = STATEMENT_RETURN;
        parse_result(t, made);
    } else if (at->kind == TOKEN_BREAK || at->kind == TOKEN_CONTINUE) {
        made->kind = at->kind == TOKEN_BREAK ? STATEMENT_BREAK : STATEMENT_CONTINUE;
        if (t->loop_depth == 0 && (at->kind == TOKEN_CONTINUE || t->innermost_switch == NULL))
            report(t, DIAG_MISPLACED_STATEMENT, at->location, "'%s' must be inside a loop%s",
                   name_text(t, at->value), at->kind == TOKEN_BREAK ? " or a switch" : "");
    }
    for (size_t i = 0; made->kind == STATEMENT_OPERATION && i < COUNT_OF(operations); i++) {
        if (operations[i].token == at->kind) {
            made->op = operations[i].op;
            require_stage(t, operations[i].stages, at->location, name_text(t, at->value));
        }
    }
    expect(t, TOKEN_SEMICOLON);
    return &made->next;
}

static statement **parse_nested(translator *t, statement **tail)
{
    uint32_t attributes = next_is(t, TOKEN_LEFT_BRACKET) ? parse_attributes(t) : 0;
    switch (t->token->kind) {
    case TOKEN_LEFT_BRACE:
        return parse_scoped(t, tail);
    case TOKEN_IF:
        return parse_if(t, tail, attributes);
    case TOKEN_FOR:
    case TOKEN_WHILE:
        return parse_while_or_for(t, tail, attributes);
    case TOKEN_DO:
        return parse_do(t, tail, attributes);
    case TOKEN_SWITCH:
        return parse_switch(t, tail, attributes);
    case TOKEN_CASE:
    case TOKEN_DEFAULT:
        return parse_label(t, tail);
    case TOKEN_RETURN:
    case TOKEN_BREAK:
    case TOKEN_CONTINUE:
    case TOKEN_DISCARD:
    case TOKEN_DEMOTE:
    case TOKEN_TERMINATE_INVOCATION:
    case TOKEN_IGNORE_INTERSECTION:
    case TOKEN_TERMINATE_RAY:
        return parse_jump(t, tail);
    case TOKEN_SEMICOLON:
        t->token++;
        return tail;
    default:
        return starts_declaration(t) ? parse_declaration(t, tail)
                                     : parse_expression_statement(t, tail);
    }
}

static statement **parse_statement(translator *t, statement **tail)
{
    reuse_retired_expressions(t);
    enter_nesting(t);
    tail = parse_nested(t, tail);
    leave_nesting(t);
    return tail;
}

void parse_function_body(translator *t, function *defined)
{
    uint32_t earlier_errors = t->ctx->error_count;
    uint32_t earlier_discards = t->discard_count;
    t->function = defined;
    t->has_returned = false;
    enter_scope(t);
    for (uint32_t i = 0; i < defined->parameter_count; i++)
        declare_symbol(t, defined->parameters[i]);
    /* Only GLSL ES 1.00 gives the body a scope apart from the parameters. */
    if (t->version == 100)
        parse_scoped(t, &defined->body);
    else
        parse_braces(t, &defined->body);
    leave_scope(t);
    if (!t->has_returned && defined->result->kind > TYPE_VOID &&
        t->ctx->error_count == earlier_errors)
        report(t, DIAG_RETURN, defined->location, "'%s' never returns %s",
               name_text(t, defined->name), a_type(t, defined->result));
    defined->discards = t->discard_count != earlier_discards;
    t->function = NULL;
}
