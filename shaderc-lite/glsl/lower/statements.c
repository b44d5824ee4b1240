/* The instructions for statements. */
#include "glsl/lower/state.h"

void bind_local(lowering *l, symbol *variable, ir_value value)
{
    ir_builder *b = &l->builder;
    ir_type type = type_to_ir(l->unit, sized_by_use(l, variable->type, variable->used_length));
    /* A debugger can only show what is in memory. */
    variable->needs_memory |= l->ctx->options.debug_info;
    variable->value = value;
    if (!variable->needs_memory)
        return;
    bool is_table = value != IR_NONE && !variable->is_written && ir_is_constant(l->module, value);
    set_relaxed(l, variable->flags & IS_RELAXED);
    variable->value =
        ir_add_local(b, type, name_text(l->unit, variable->name), is_table ? value : IR_NONE);
    set_relaxed(l, false);
    if (variable->qualifiers != NULL)
        annotate_variable(l, variable);
    if (value != IR_NONE && !is_table)
        ir_store(b, variable->value, value);
}

static NOT_INLINED void lower_declaration(lowering *l, const statement *source)
{
    symbol *variable = source->variable;
    if (variable->type->holds & HOLDS_QUERY) {
        flatten_variable(l, variable);
        return;
    }
    ir_value value = source->value != NULL
                         ? lower_precisely_if(l, variable->flags & IS_PRECISE, source->value)
                         : IR_NONE;
    l->builder.location = source->location;
    if (variable->is_used)
        bind_local(l, variable, value);
}

/* A chain of "else if" is followed in a loop. */
static void lower_if(lowering *l, const statement *source)
{
    ir_builder *b = &l->builder;
    uint32_t open = 0;
    do {
        ir_value condition = lower_expression(l, source->value);
        if (!ir_is_constant(l->module, condition)) {
            ir_if(b, condition, source->hints);
            lower_statements(l, source->body);
            if (source->otherwise != NULL)
                ir_else(b);
            open++;
        } else if (ir_constant_bits(l->module, condition, 0) != 0) {
            source = source->body;
            break;
        }
        source = source->otherwise;
    } while (source != NULL && source->kind == STATEMENT_IF && source->next == NULL);
    lower_statements(l, source);
    for (; open != 0; open--)
        ir_end_if(b);
}

/* After a kill, derivatives are undefined; yet shaders rely on them, since most drivers demote. */
static bool discard_demotes(const lowering *l)
{
    const options *settings = &l->ctx->options;
    return in_stage(l->unit, IN_FRAGMENT) &&
           (options_has_feature(settings, FEATURE_DEMOTE) ||
            (settings->spirv_version >= 16 && !options_lacks_feature(settings, FEATURE_DEMOTE)));
}

static ir_value has_discarded(lowering *l)
{
    if (l->has_discarded == IR_NONE) {
        ir_variable *made = ir_add_variable(l->module, IR_STORAGE_PRIVATE, IR_BOOL, "discarded",
                                            l->builder.location);
        made->initializer = ir_constant(l->module, IR_BOOL, false);
        l->has_discarded = made->value;
    }
    return l->has_discarded;
}

static void lower_operation(lowering *l, ir_op op)
{
    if (op == IR_KILL && discard_demotes(l)) {
        ir_store(&l->builder, has_discarded(l), ir_constant(l->module, IR_BOOL, true));
        op = IR_DEMOTE;
    }
    ir_emit(&l->builder, op, IR_NONE, NULL, 0);
}

/* Whether it has the form for (...; i < n; i++), and so ends by itself. */
static bool is_counted(const statement *loop)
{
    const expression *test = loop->value;
    const expression *step = loop->step;
    return test != NULL && step != NULL && test->kind == EXPRESSION_BINARY &&
           test->operation >= TOKEN_LESS && test->operation <= TOKEN_GREATER_EQUAL &&
           test->left->kind == EXPRESSION_VARIABLE &&
           (step->kind == EXPRESSION_ASSIGN || step->kind == EXPRESSION_POSTFIX) &&
           step->right->kind == EXPRESSION_CONSTANT &&
           root_variable(step->left) == test->left->variable;
}

static void lower_loop(lowering *l, const statement *source)
{
    ir_builder *b = &l->builder;
    bool has_test =
        source->value != NULL && (source->value->kind != EXPRESSION_CONSTANT ||
                                  source->value->constant != ir_constant(l->module, IR_BOOL, true));
    ir_loop(b);
    ir_loop_body(b, source->hints);
    /* A demoted invocation runs on, and the discard may have been its only way out. */
    if (source->discards && discard_demotes(l) && !is_counted(source))
        ir_break_if(b, ir_load(b, has_discarded(l)), true);
    if (source->kind == STATEMENT_WHILE && has_test)
        ir_break_if(b, lower_expression(l, source->value), false);
    lower_statements(l, source->body);
    ir_loop_continuing(b);
    l->must_reach_back_edge = true;
    if (source->step != NULL)
        lower_expression(l, source->step);
    ir_end_loop(b, source->kind == STATEMENT_DO && has_test ? lower_expression(l, source->value)
                                                            : IR_NONE);
    l->must_reach_back_edge = false;
}

ir_value lower_returned_value(lowering *l, const statement *source)
{
    l->builder.location = source->location;
    return source->value != NULL ? lower_precisely_if(l, l->function->is_precise, source->value)
                                 : IR_NONE;
}

void lower_statement(lowering *l, const statement *source)
{
    ir_builder *b = &l->builder;
    b->location = source->location;
    switch ((statement_kind)source->kind) {
    case STATEMENT_EXPRESSION:
        lower_expression(l, source->value);
        break;
    case STATEMENT_DECLARATION:
        lower_declaration(l, source);
        break;
    case STATEMENT_IF:
        lower_if(l, source);
        break;
    case STATEMENT_WHILE:
    case STATEMENT_DO:
        lower_loop(l, source);
        break;
    case STATEMENT_SWITCH:
        ir_switch(b, lower_expression(l, source->value), source->hints);
        lower_statements(l, source->body);
        ir_end_switch(b);
        break;
    case STATEMENT_CASE:
        ir_case(b, (uint32_t)ir_constant_integer(l->module, source->value->constant, 0));
        break;
    case STATEMENT_DEFAULT:
        ir_default(b);
        break;
    case STATEMENT_BREAK:
        ir_break(b);
        break;
    case STATEMENT_CONTINUE:
        ir_continue(b);
        break;
    case STATEMENT_RETURN:
        lower_return(l, lower_returned_value(l, source));
        break;
    case STATEMENT_OPERATION:
        lower_operation(l, source->op);
        break;
    }
}

void lower_statements(lowering *l, const statement *first)
{
    for (; first != NULL; first = first->next)
        lower_statement(l, first);
}
