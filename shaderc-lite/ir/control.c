/* The builder: functions, and structured control flow as blocks and branches. */
#include "base/diagnostics.h"
#include "base/limits.h"
#include "ir/builder_private.h"

struct ir_construct_state {
    bool is_entered; /* if not, nothing of it is built */
    bool merge_is_reached;
    ir_block merge;
    ir_value branch; /* the IR_BRANCH_IF or IR_SWITCH that opens it */
    uint32_t outer_region;
    uint32_t outer_loop_region;
    /* The innermost loop, and loop or switch, this one included: an index plus one, or 0. */
    uint32_t loop;
    uint32_t breakable;

    bool has_else;

    ir_block header;
    ir_block continuing;
    bool continuing_is_reached;

    uint32_t first_case; /* in the builder's list of literals and blocks */
    ir_block case_block;
    ir_block default_block;
};

static ir_block new_block(ir_builder *b)
{
    return ++b->module->block_count;
}

static void begin_block(ir_builder *b, ir_block block)
{
    b->block = block;
    b->label = ir_append(b, IR_LABEL, IR_NONE, &block, 1, 0);
}

static void open_region(ir_builder *b)
{
    b->region = b->module->region_is_open.count;
    if (b->region > IR_LAST_REGION)
        diag_limit(b->module->ctx, b->location, "branches and loops", IR_LAST_REGION);
    VECTOR_PUSH(b->module->memory, &b->module->region_is_open, true);
}

static void close_region(ir_builder *b)
{
    b->module->region_is_open.items[b->region] = false;
}

static void next_region(ir_builder *b)
{
    close_region(b);
    open_region(b);
}

/* Returns whether there was anywhere to branch from. */
static bool branch(ir_builder *b, ir_block target)
{
    if (b->block == IR_NONE)
        return false;
    ir_append(b, IR_BRANCH, IR_NONE, &target, 1, 0);
    return true;
}

static ir_value branch_if(ir_builder *b, ir_value condition, ir_block if_true, ir_block if_false)
{
    return ir_append(b, IR_BRANCH_IF, IR_NONE, (const uint32_t[]){condition, if_true, if_false}, 3,
                     0);
}

void ir_begin_function(ir_builder *b, ir_value function)
{
    b->function = function;
    b->last_local = IR_NONE;
    b->loop_region = 0;
    b->block = new_block(b);
    b->label = b->last =
        ir_add_instruction(b->module, IR_LABEL, IR_NONE, &b->block, 1, b->location);
    ir_function_of(b->module, function)->first_instruction = b->label;
    open_region(b);
}

void ir_end_function(ir_builder *b)
{
    ir_type type = ir_type_of(b->module, b->function);
    if (b->block != IR_NONE)
        ir_return(b, type == IR_VOID ? IR_NONE : ir_undefined(b->module, type));
    close_region(b);
    /* What is known of the locals would mean nothing to a pass's builder. */
    for (ir_value local = ir_function_of(b->module, b->function)->first_local; local;
         local = ir_local_of(b->module, local)->next)
        ir_local_of(b->module, local)->known_region = 0;
    b->function = IR_NONE;
}

void ir_begin_insertion(ir_builder *b, ir_value after)
{
    b->block = b->module->block_count; /* any will do, since no branch is built */
    b->label = b->last = after;
    b->location = ir_at(b->module, ir_at(b->module, after)->next)->location;
}

void ir_end_insertion(ir_builder *b, ir_value before)
{
    ir_at(b->module, b->last)->next = before;
    b->block = IR_NONE;
}

void ir_forget_values(ir_builder *b)
{
    next_region(b);
}

void ir_return(ir_builder *b, ir_value value)
{
    ir_append(b, value ? IR_RETURN_VALUE : IR_RETURN, IR_NONE, &value, value != IR_NONE, 0);
}

static ir_construct_state *begin_construct(ir_builder *b)
{
    if (b->constructs.count >= LIMIT_CONTROL_DEPTH)
        diag_limit(b->module->ctx, b->location, "branches and loops inside one another",
                   LIMIT_CONTROL_DEPTH);
    ir_construct_state state = {
        .is_entered = b->block != IR_NONE,
        .merge = new_block(b),
        .outer_region = b->region,
        .outer_loop_region = b->loop_region,
        .loop = b->constructs.count ? VECTOR_LAST(&b->constructs)->loop : 0,
        .breakable = b->constructs.count ? VECTOR_LAST(&b->constructs)->breakable : 0,
    };
    VECTOR_PUSH(b->module->memory, &b->constructs, state);
    open_region(b);
    return VECTOR_LAST(&b->constructs);
}

static void end_construct(ir_builder *b)
{
    const ir_construct_state *state = &b->constructs.items[--b->constructs.count];
    close_region(b);
    b->region = state->outer_region;
    b->loop_region = state->outer_loop_region;
    if (!state->is_entered)
        return;
    begin_block(b, state->merge);
    if (!state->merge_is_reached)
        ir_append(b, IR_UNREACHABLE, IR_NONE, NULL, 0, 0);
}

void ir_if(ir_builder *b, ir_value condition, uint32_t hints)
{
    ir_construct_state *state = begin_construct(b);
    if (!state->is_entered)
        return;
    ir_block then = new_block(b);
    ir_append(b, IR_SELECTION_MERGE, IR_NONE, (const uint32_t[]){state->merge, hints}, 2, 0);
    state->branch = branch_if(b, condition, then, state->merge);
    begin_block(b, then);
}

void ir_else(ir_builder *b)
{
    ir_construct_state *state = VECTOR_LAST(&b->constructs);
    state->has_else = true;
    state->merge_is_reached = branch(b, state->merge);
    next_region(b);
    if (!state->is_entered)
        return;
    begin_block(b, new_block(b));
    ir_operands(b->module, state->branch)[2] = b->block;
}

void ir_end_if(ir_builder *b)
{
    ir_construct_state *state = VECTOR_LAST(&b->constructs);
    state->merge_is_reached |= branch(b, state->merge) || !state->has_else;
    end_construct(b);
}

void ir_loop(ir_builder *b)
{
    ir_construct_state *state = begin_construct(b);
    state->loop = state->breakable = b->constructs.count;
    state->header = new_block(b);
    state->continuing = new_block(b);
    b->loop_region = b->region;
    if (branch(b, state->header))
        begin_block(b, state->header);
}

void ir_loop_body(ir_builder *b, uint32_t hints)
{
    const ir_construct_state *state = VECTOR_LAST(&b->constructs);
    if (!state->is_entered)
        return;
    ir_block body = new_block(b);
    ir_append(b, IR_LOOP_MERGE, IR_NONE, (const uint32_t[]){state->merge, state->continuing, hints},
              3, 0);
    branch(b, body);
    begin_block(b, body);
}

void ir_loop_continuing(ir_builder *b)
{
    ir_construct_state *state = VECTOR_LAST(&b->constructs);
    state->continuing_is_reached |= branch(b, state->continuing);
    next_region(b);
    if (state->continuing_is_reached)
        begin_block(b, state->continuing);
}

ir_block ir_end_loop(ir_builder *b, ir_value condition)
{
    ir_construct_state *state = VECTOR_LAST(&b->constructs);
    if (state->is_entered && !state->continuing_is_reached) {
        begin_block(b, state->continuing);
        condition = IR_NONE;
    }
    ir_block latch = b->block;
    if (latch && condition) {
        branch_if(b, condition, state->header, state->merge);
        state->merge_is_reached = true;
    } else {
        branch(b, state->header);
    }
    end_construct(b);
    return latch;
}

void ir_switch(ir_builder *b, ir_value selector, uint32_t hints)
{
    ir_construct_state *state = begin_construct(b);
    state->breakable = b->constructs.count;
    state->first_case = b->cases.count;
    VECTOR_PUSH(b->module->memory, &b->cases, selector);
    VECTOR_PUSH(b->module->memory, &b->cases, state->merge);
    ir_append(b, IR_SELECTION_MERGE, IR_NONE, (const uint32_t[]){state->merge, hints}, 2, 0);
    state->branch = ir_append(b, IR_SWITCH, IR_NONE, NULL, 0, 0);
}

static ir_block begin_case(ir_builder *b)
{
    ir_construct_state *state = VECTOR_LAST(&b->constructs);
    bool is_shared = b->block && b->block == state->case_block && b->last == b->label;
    if (is_shared || !state->is_entered)
        return b->block;
    state->case_block = new_block(b);
    branch(b, state->case_block);
    next_region(b);
    begin_block(b, state->case_block);
    return b->block;
}

void ir_case(ir_builder *b, uint32_t literal)
{
    if ((b->cases.count - VECTOR_LAST(&b->constructs)->first_case) / 2 > LIMIT_SWITCH_CASES)
        diag_limit(b->module->ctx, b->location, "cases", LIMIT_SWITCH_CASES);
    ir_block block = begin_case(b);
    VECTOR_PUSH(b->module->memory, &b->cases, literal);
    VECTOR_PUSH(b->module->memory, &b->cases, block);
}

void ir_default(ir_builder *b)
{
    ir_block block = begin_case(b);
    VECTOR_LAST(&b->constructs)->default_block = block;
}

void ir_end_switch(ir_builder *b)
{
    ir_construct_state *state = VECTOR_LAST(&b->constructs);
    state->merge_is_reached |= branch(b, state->merge) || state->default_block == IR_NONE;
    uint32_t *operands = b->cases.items + state->first_case;
    if (state->default_block)
        operands[1] = state->default_block;
    ir_rewrite(b->module, state->branch, IR_SWITCH, operands, b->cases.count - state->first_case);
    b->cases.count = state->first_case;
    end_construct(b);
}

static ir_construct_state *innermost_loop(const ir_builder *b)
{
    return &b->constructs.items[VECTOR_LAST(&b->constructs)->loop - 1];
}

static ir_construct_state *innermost_breakable(const ir_builder *b)
{
    return &b->constructs.items[VECTOR_LAST(&b->constructs)->breakable - 1];
}

void ir_break(ir_builder *b)
{
    ir_construct_state *state = innermost_breakable(b);
    state->merge_is_reached |= branch(b, state->merge);
}

void ir_continue(ir_builder *b)
{
    ir_construct_state *state = innermost_loop(b);
    state->continuing_is_reached |= branch(b, state->continuing);
}

/* Returns the block that it left. */
static ir_block leave_if(ir_builder *b, ir_value condition, bool when, ir_block target)
{
    ir_block source = b->block;
    if (source == IR_NONE)
        return IR_NONE;
    ir_block next = new_block(b);
    /* Straight out of a loop needs no construct of its own; drivers expect one inside a switch. */
    const ir_construct_state *innermost = VECTOR_LAST(&b->constructs);
    if (innermost->breakable == innermost->loop) {
        branch_if(b, condition, when ? target : next, when ? next : target);
    } else {
        source = new_block(b);
        ir_append(b, IR_SELECTION_MERGE, IR_NONE, (const uint32_t[]){next, 0}, 2, 0);
        branch_if(b, condition, when ? source : next, when ? next : source);
        begin_block(b, source);
        branch(b, target);
    }
    begin_block(b, next);
    return source;
}

ir_block ir_break_if(ir_builder *b, ir_value condition, bool when)
{
    ir_construct_state *state = innermost_breakable(b);
    state->merge_is_reached |= b->block != IR_NONE;
    return leave_if(b, condition, when, state->merge);
}

ir_block ir_continue_if(ir_builder *b, ir_value condition, bool when)
{
    ir_construct_state *state = innermost_loop(b);
    state->continuing_is_reached |= b->block != IR_NONE;
    return leave_if(b, condition, when, state->continuing);
}

ir_value ir_phi(ir_builder *b, ir_type type, uint32_t edge_count)
{
    return ir_append(b, IR_PHI, type, NULL, 2 * edge_count, 0);
}

void ir_set_phi(ir_builder *b, ir_value phi, uint32_t edge, ir_value value, ir_block source)
{
    uint32_t *operands = ir_operands(b->module, phi) + 2 * edge;
    operands[0] = value;
    operands[1] = source;
}
