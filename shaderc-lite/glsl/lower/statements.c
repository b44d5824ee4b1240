/* The instructions for statements. */
#include "glsl/lower/lower.h"

void bind_local(translator *t, symbol *variable, ir_value value)
{
    ir_builder *b = &t->builder;
    ir_type type = type_to_ir(t, sized_by_use(t, variable->type, variable->used_length));
    /* A debugger can only show what is in memory. */
    variable->needs_memory |= t->ctx->options.debug_info;
    variable->value = value;
    if (!variable->needs_memory)
        return;
    bool is_table = value != IR_NONE && !variable->is_written && ir_is_constant(t->module, value);
    variable->value =
        ir_add_local(b, type, name_text(t, variable->name), is_table ? value : IR_NONE);
    if (value != IR_NONE && !is_table)
        ir_store(b, variable->value, value);
}

static NOT_INLINED void lower_declaration(translator *t, const statement *source)
{
    symbol *variable = source->variable;
    if (variable->type->holds & HOLDS_QUERY) {
        flatten_variable(t, variable);
        return;
    }
    ir_value value = source->value != NULL
                         ? lower_precisely_if(t, variable->flags & IS_PRECISE, source->value)
                         : IR_NONE;
    t->builder.location = source->location;
    if (variable->is_used)
        bind_local(t, variable, value);
}

/* A chain of "else if" is followed in a loop. */
static void lower_if(translator *t, const statement *source)
{
    ir_builder *b = &t->builder;
    uint32_t open = 0;
    do {
        ir_value condition = lower_expression(t, source->value);
        if (!ir_is_constant(t->module, condition)) {
            ir_if(b, condition, source->hints);
            lower_statements(t, source->body);
            if (source->otherwise != NULL)
                ir_else(b);
            open++;
        } else if (ir_constant_bits(t->module, condition, 0) != 0) {
            source = source->body;
            break;
        }
        source = source->otherwise;
    } while (source != NULL && source->kind == STATEMENT_IF && source->next == NULL);
    lower_statements(t, source);
    for (; open != 0; open--)
        ir_end_if(b);
}

/* After a kill, derivatives are undefined; yet shaders rely on them, since most drivers demote. */
static bool discard_demotes(const translator *t)
{
    const options *settings = &t->ctx->options;
    return in_stage(t, IN_FRAGMENT) &&
           (options_has_feature(settings, FEATURE_DEMOTE) ||
            (settings->spirv_version >= 16 && !options_lacks_feature(settings, FEATURE_DEMOTE)));
}

static ir_value has_discarded(translator *t)
{
    if (t->has_discarded == IR_NONE) {
        ir_variable *made = ir_add_variable(t->module, IR_STORAGE_PRIVATE, IR_BOOL, "discarded",
                                            t->builder.location);
        made->initializer = ir_constant(t->module, IR_BOOL, false);
        t->has_discarded = made->value;
    }
    return t->has_discarded;
}

static void lower_operation(translator *t, ir_op op)
{
    if (op == IR_KILL && discard_demotes(t)) {
        ir_store(&t->builder, has_discarded(t), ir_constant(t->module, IR_BOOL, true));
        op = IR_DEMOTE;
    }
    ir_emit(&t->builder, op, IR_NONE, NULL, 0);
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

static void lower_loop(translator *t, const statement *source)
{
    ir_builder *b = &t->builder;
    ir_loop(b);
    ir_loop_body(b, source->hints);
    /* A demoted invocation runs on, and the discard may have been its only way out. */
    if (source->discards && discard_demotes(t) && !is_counted(source))
        ir_break_if(b, ir_load(b, has_discarded(t)), true);
    if (source->kind == STATEMENT_WHILE && source->value != NULL)
        ir_break_if(b, lower_expression(t, source->value), false);
    lower_statements(t, source->body);
    ir_loop_continuing(b);
    if (source->step != NULL)
        lower_expression(t, source->step);
    ir_end_loop(b, source->kind == STATEMENT_DO ? lower_expression(t, source->value) : IR_NONE);
}

static void lower_statement(translator *t, const statement *source)
{
    ir_builder *b = &t->builder;
    b->location = source->location;
    switch ((statement_kind)source->kind) {
    case STATEMENT_EXPRESSION:
        lower_expression(t, source->value);
        break;
    case STATEMENT_DECLARATION:
        lower_declaration(t, source);
        break;
    case STATEMENT_IF:
        lower_if(t, source);
        break;
    case STATEMENT_WHILE:
    case STATEMENT_DO:
        lower_loop(t, source);
        break;
    case STATEMENT_SWITCH:
        ir_switch(b, lower_expression(t, source->value), source->hints);
        lower_statements(t, source->body);
        ir_end_switch(b);
        break;
    case STATEMENT_CASE:
        ir_case(b, (uint32_t)ir_constant_integer(t->module, source->value->constant, 0));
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
        lower_return(t, source->value != NULL
                            ? lower_precisely_if(t, t->function->is_precise, source->value)
                            : IR_NONE);
        break;
    case STATEMENT_OPERATION:
        lower_operation(t, source->op);
        break;
    }
}

void lower_statements(translator *t, const statement *first)
{
    for (; first != NULL; first = first->next)
        lower_statement(t, first);
}
