/* The rules for statements: where each may stand, labels, and results. */
#include "glsl/check/nodes.h"

void enter_function(checker *c, function *defined)
{
    c->body = (body_state){.function = defined, .earlier_errors = c->ctx->error_count};
    enter_scope(c);
    for (uint32_t i = 0; i < defined->parameter_count; i++)
        declare_symbol(c, defined->parameters[i]);
}

void leave_function(checker *c)
{
    function *defined = c->body.function;
    leave_scope(c);
    if (!c->body.has_returned && defined->result->kind > TYPE_VOID &&
        c->ctx->error_count == c->body.earlier_errors)
        report(c->unit, DIAG_RETURN, defined->location, "'%s' never returns %s",
               name_text(c->unit, defined->name), a_type(c->unit, defined->result));
    defined->discards = c->body.discard_count != 0;
    defined->size = c->body.size;
    c->body = (body_state){0};
}

void enter_branch(checker *c)
{
    c->body.branch_depth++;
}

void leave_branch(checker *c)
{
    c->body.branch_depth--;
}

uint32_t enter_loop(checker *c)
{
    c->body.loop_depth++;
    enter_branch(c);
    return c->body.discard_count;
}

void leave_loop(checker *c, statement *loop, uint32_t mark)
{
    leave_branch(c);
    c->body.loop_depth--;
    loop->discards = c->body.discard_count != mark;
}

expression *check_selector(checker *c, expression *selector)
{
    if (is_error(readable(c, selector)))
        return &c->error;
    if (!is_integer_scalar(selector->type) || ir_bits(selector->type->scalar) > 32) {
        report(c->unit, DIAG_TYPE_MISMATCH, selector->location,
               "a switch needs an int or a uint, not %s", a_type(c->unit, selector->type));
        return &c->error;
    }
    return ir_bits(selector->type->scalar) < 32 ? convert(c, selector, basic_type(IR_I32))
                                                : selector;
}

void enter_switch(checker *c, switch_state *state, const glsl_type *selector)
{
    *state = (switch_state){.outer = c->body.innermost_switch,
                            .type = selector,
                            .number = c->switch_count++,
                            .scope = c->scope + 1};
    c->body.innermost_switch = state;
}

void leave_switch(checker *c)
{
    c->body.innermost_switch = c->body.innermost_switch->outer;
}

/* Returns where the same label stood before, or 0. */
static source_location check_case(checker *c, switch_state *state, const expression *label)
{
    int64_t number = 0;
    if (!constant_integer(c, label, "a case", &number))
        return 0;
    if (++state->case_count > LIMIT_SWITCH_CASES)
        diag_limit(c->ctx, label->location, "cases in one switch", LIMIT_SWITCH_CASES);
    if (state->type != label->type && state->type != &error_type &&
        (ir_bits(label->type->scalar) > 32 ||
         (c->unit->is_strict && !allows(c->unit, GATE_INT_TO_UINT))))
        report(c->unit, DIAG_TYPE_MISMATCH, label->location, "this case needs %s",
               a_type(c->unit, state->type));
    uint32_t *slot =
        map_slot(c->memory, &c->case_labels, (uint64_t)state->number << 32 | (uint32_t)number);
    source_location earlier = *slot;
    *slot = label->location;
    return earlier;
}

void check_label(checker *c, const statement *label)
{
    switch_state *state = c->body.innermost_switch;
    if (!is_directly_in_switch(c)) {
        report(c->unit, DIAG_SWITCH, label->location,
               "a label must stand directly inside a switch");
        return;
    }
    source_location earlier =
        label->value != NULL ? check_case(c, state, label->value) : state->default_label;
    if (label->value == NULL)
        state->default_label = label->location;
    if (earlier != 0 &&
        report(c->unit, DIAG_SWITCH, label->location, "the switch already has this label"))
        diag_note(c->ctx, earlier, "it is here");
}

void check_return(checker *c, statement *made, expression *value)
{
    const glsl_type *wanted = c->body.function->result;
    const char *name = name_text(c->unit, c->body.function->name);
    made->kind = STATEMENT_RETURN;
    c->body.has_returned = true;
    if (value == NULL) {
        if (wanted->kind > TYPE_VOID)
            report(c->unit, DIAG_RETURN, made->location, "'%s' must return %s", name,
                   a_type(c->unit, wanted));
        return;
    }
    if (wanted->kind == TYPE_VOID) {
        if (!is_error(value))
            report(c->unit, DIAG_RETURN, value->location,
                   "'%s' is void, so it cannot return a value", name);
        return;
    }
    made->value = coerce(c, value, wanted, "this function's result");
    if (c->body.function->is_precise)
        note_definition(c, NULL, made->value);
    if (!is_error(made->value) && value->type != wanted)
        require_if_strict(c->unit, GATE_420_PACK, value->location,
                          "converting a function's result");
}

void check_jump(checker *c, const token *at, statement *made)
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
    c->body.discard_count += at->kind == TOKEN_DISCARD;
    if (at->kind == TOKEN_BREAK || at->kind == TOKEN_CONTINUE) {
        made->kind = at->kind == TOKEN_BREAK ? STATEMENT_BREAK : STATEMENT_CONTINUE;
        if (c->body.loop_depth == 0 &&
            (at->kind == TOKEN_CONTINUE || c->body.innermost_switch == NULL))
            report(c->unit, DIAG_MISPLACED_STATEMENT, at->location, "'%s' must be inside a loop%s",
                   name_text(c->unit, at->value), at->kind == TOKEN_BREAK ? " or a switch" : "");
    }
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        if (operations[i].token == at->kind) {
            made->op = operations[i].op;
            require_stage(c->unit, operations[i].stages, at->location,
                          name_text(c->unit, at->value));
        }
    }
}
