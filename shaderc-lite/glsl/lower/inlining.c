/* Lowers a function's body in the place of a call. Drivers inline every call, but pay far more for
 * it than we do, and the builder can then fold the arguments into the body.
 *
 * A return can only be left out where each `if` that holds one has a branch that always returns:
 * what follows the `if` then goes at the end of its other branch. */
#include "glsl/lower/state.h"

enum {
    /* Levels of statements and expressions in all the bodies that are open. This bounds the stack,
     * and the nesting of the SPIR-V. */
    MOST_DEPTH = LIMIT_NESTING,
    DEPTH_OF_A_CALL = 4,
    /* For a body that is called from several places. More gains the driver nothing that shows, and
     * costs time here. The last is for the few expressions that make very many instructions. */
    MOST_REPEATED_SIZE = 128,
    MOST_REPEATED_IN_ALL = 1536,
    MOST_INSTRUCTIONS_TO_REPEAT = 1 << 15,
};

/* In the order in which one takes precedence over another, in a list of statements. */
typedef enum ending {
    NEVER_RETURNS,
    MAY_RETURN,
    ALWAYS_RETURNS,
    TANGLED,
} ending;

static uint32_t height_of(const expression *source)
{
    return source != NULL ? source->height : 0;
}

static ending ending_of_if(ending first, ending second)
{
    if (first == NEVER_RETURNS && second == NEVER_RETURNS)
        return NEVER_RETURNS;
    if (first == TANGLED || second == TANGLED ||
        (first != ALWAYS_RETURNS && second != ALWAYS_RETURNS))
        return TANGLED;
    return first == second ? ALWAYS_RETURNS : MAY_RETURN;
}

/* Adds to the function's size and depth, and marks each `if` that returns.
 * `level` only grows past an `if` that returns, since what follows will be inside it. */
static ending survey_statements(function *surveyed, statement *first, uint32_t *level)
{
    ending whole = NEVER_RETURNS;
    for (statement *each = first; each != NULL && surveyed->depth <= MOST_DEPTH;
         each = each->next) {
        bool is_loop = each->kind == STATEMENT_WHILE || each->kind == STATEMENT_DO;
        uint32_t depth = *level + height_of(each->value) + (is_loop ? height_of(each->step) : 0);
        surveyed->depth = depth > surveyed->depth ? depth : surveyed->depth;
        surveyed->size++;
        ending own = each->kind == STATEMENT_RETURN ? ALWAYS_RETURNS : NEVER_RETURNS;
        uint32_t inner[2] = {*level + 1, *level + 1};
        if (each->kind == STATEMENT_IF) {
            own = survey_statements(surveyed, each->body, &inner[0]);
            own = ending_of_if(own, survey_statements(surveyed, each->otherwise, &inner[1]));
            each->returns = own != NEVER_RETURNS;
            if (each->returns)
                *level = inner[0] > inner[1] ? inner[0] : inner[1];
        } else if (is_loop || each->kind == STATEMENT_SWITCH) {
            own = survey_statements(surveyed, each->body, inner) != NEVER_RETURNS ? TANGLED : own;
        }
        whole = own > whole ? own : whole;
    }
    return whole;
}

static void survey(function *surveyed)
{
    if (surveyed->depth != 0)
        return;
    ending whole = survey_statements(surveyed, surveyed->body, &(uint32_t){0});
    surveyed->depth += DEPTH_OF_A_CALL;
    surveyed->can_be_inlined =
        surveyed->result->kind == TYPE_VOID ? whole != TANGLED : whole == ALWAYS_RETURNS;
}

bool choose_to_inline(lowering *l, function *callee)
{
    /* Resources that are then found to be unused would change the bindings of others. */
    const options *settings = &l->ctx->options;
    if (!settings->optimize || settings->debug_info || settings->binds_used_first ||
        l->must_reach_back_edge)
        return false;
    survey(l->function);
    survey(callee);
    if (!callee->can_be_inlined || l->outer_depth + l->function->depth + callee->depth > MOST_DEPTH)
        return false;
    if (callee->call_count > 1 || callee->was_inlined) {
        if (callee->size > MOST_REPEATED_SIZE || l->repeated_size > MOST_REPEATED_IN_ALL ||
            l->module->instructions.count > MOST_INSTRUCTIONS_TO_REPEAT)
            return false;
        l->repeated_size += callee->size;
    }
    return callee->was_inlined = true;
}

/* The statements that follow those of a branch. */
typedef struct sequel {
    const statement *first;
    const struct sequel *then;
} sequel;

static ir_value lower_until_return(lowering *l, const statement *next, const sequel *then);

static ir_value lower_returning_if(lowering *l, const statement *source, const sequel *then)
{
    ir_builder *b = &l->builder;
    const sequel rest = {source->next, then};
    b->location = source->location;
    ir_value condition = lower_expression(l, source->value);
    if (ir_is_constant(l->module, condition))
        return lower_until_return(
            l, ir_constant_bits(l->module, condition, 0) != 0 ? source->body : source->otherwise,
            &rest);
    ir_if(b, condition, source->hints);
    ir_value first = lower_until_return(l, source->body, &rest);
    ir_block first_source = b->block;
    ir_else(b);
    ir_value second = lower_until_return(l, source->otherwise, &rest);
    ir_block second_source = b->block;
    ir_end_if(b);
    return join_branches(l, first, first_source, second, second_source);
}

static ir_value lower_until_return(lowering *l, const statement *next, const sequel *then)
{
    for (;; next = next->next) {
        for (; next == NULL && then != NULL; then = then->then)
            next = then->first;
        if (next == NULL)
            return IR_NONE;
        if (next->kind == STATEMENT_RETURN)
            return lower_returned_value(l, next);
        if (next->kind == STATEMENT_IF && next->returns)
            return lower_returning_if(l, next, then);
        lower_statement(l, next);
    }
}

ir_value lower_in_place(lowering *l, function *callee)
{
    function *caller = l->function;
    l->outer_depth += caller->depth;
    l->function = callee;
    ir_value result = lower_until_return(l, callee->body, NULL);
    l->function = caller;
    l->outer_depth -= caller->depth;
    return result;
}
