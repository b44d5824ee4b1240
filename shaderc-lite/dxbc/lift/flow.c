/* Lifts control flow, and makes the phis that the planner asked for. */
#include "base/limits.h"
#include "dxbc/lift/lifter.h"

/* For each edge into one block: its source, and then a value for each phi. */
typedef VECTOR(uint32_t) edge_list;

struct flow_frame {
    const construct_plan *plan;
    VECTOR(slot) at_start; /* four for each written group */
    edge_list to_end;
    edge_list to_head;
    VECTOR(ir_value) header_phis;
    uint32_t loop; /* depths, as in the planner */
    uint32_t breakable;
    uint32_t outer_conditions; /* how many were known when it began */
};

static flow_frame *top_frame(const lifter *l)
{
    return &l->frames.items[l->depth - 1];
}

/* ---- Phis ----------------------------------------------------------------------------------- */

static ir_type type_of_group(const component_group *group)
{
    return ir_vector(group->scalar, count_components(group->mask));
}

static void assign_group(lifter *l, const component_group *group, ir_value value)
{
    slot slots[4];
    const slot *next = slots;
    split_value(l, value, slots, count_components(group->mask));
    for (uint32_t mask = group->mask; mask; mask &= mask - 1)
        l->registers[group->number][first_component(mask)] = *next++;
}

/* A value made inside a construct may not be used past a join, except through a phi. */
static void forget_written(lifter *l, const construct_plan *plan)
{
    static const slot zeros[4];
    FOR_EACH(group, &plan->written)
        store_held(l, group->number, group->mask, zeros);
}

/* Returns where the edge's source is kept, or NULL if there is no such edge. */
static uint32_t *add_edge(lifter *l, edge_list *edges, const group_list *phis)
{
    if (l->b->block == IR_NONE)
        return NULL;
    VECTOR_RESERVE(l->module->memory, edges, phis->count + 1);
    uint32_t *edge = edges->items + edges->count;
    edges->count += phis->count + 1;
    edge[0] = l->b->block;
    for (uint32_t i = 0; i < phis->count; i++) {
        const component_group *group = &phis->items[i];
        slot slots[4];
        uint32_t count = 0;
        for (uint32_t mask = group->mask; mask; mask &= mask - 1)
            slots[count++] = l->registers[group->number][first_component(mask)];
        edge[i + 1] = join_slots(l, slots, count, group->scalar);
    }
    return edge;
}

static ir_value merge_values(lifter *l, const edge_list *edges, const group_list *phis,
                             uint32_t phi)
{
    uint32_t stride = phis->count + 1;
    uint32_t count = edges->count / stride;
    const uint32_t *values = edges->items + phi + 1;
    uint32_t same = 1;
    while (same < count && values[same * stride] == values[0])
        same++;
    if (same == count)
        return values[0];
    if (count > LIMIT_OPERANDS / 2)
        diag_limit(l->ctx, l->b->location, "jumps to one place", LIMIT_OPERANDS / 2);
    ir_value result = ir_phi(l->b, type_of_group(&phis->items[phi]), count);
    for (uint32_t i = 0; i < count; i++)
        ir_set_phi(l->b, result, i, values[i * stride], edges->items[i * stride]);
    return result;
}

static void merge_edges(lifter *l, const edge_list *edges, const group_list *phis)
{
    for (uint32_t i = 0; edges->count && i < phis->count; i++)
        assign_group(l, &phis->items[i], merge_values(l, edges, phis, i));
}

/* ---- Constructs ----------------------------------------------------------------------------- */

static flow_frame *begin_construct(lifter *l)
{
    if (l->depth == l->frames.count)
        VECTOR_PUSH(l->module->memory, &l->frames, (flow_frame){0});
    flow_frame *f = &l->frames.items[l->depth];
    uint32_t opcode = l->instruction->opcode;
    f->plan = &l->plans.items[l->instruction->note];
    f->at_start.count = f->to_end.count = f->to_head.count = f->header_phis.count = 0;
    f->loop = opcode == DXBC_LOOP || !l->depth ? l->depth : f[-1].loop;
    f->breakable = opcode != DXBC_IF || !l->depth ? l->depth : f[-1].breakable;
    f->outer_conditions = l->conditions.count;
    l->depth++;
    return f;
}

/* What an if or a switch does before it branches. */
static void begin_selection(lifter *l)
{
    flow_frame *f = begin_construct(l);
    VECTOR_RESERVE(l->module->memory, &f->at_start, 4 * f->plan->written.count);
    FOR_EACH(group, &f->plan->written) {
        load_held(l, group->number, f->at_start.items + f->at_start.count);
        f->at_start.count += 4;
    }
    if (!f->plan->has_alternative)
        add_edge(l, &f->to_end, &f->plan->at_end);
    add_edge(l, &f->to_head, &f->plan->at_head);
}

static void restore_start(lifter *l, const flow_frame *f)
{
    for (uint32_t i = 0; i < f->plan->written.count; i++) {
        const component_group *group = &f->plan->written.items[i];
        store_held(l, group->number, group->mask, f->at_start.items + 4 * i);
    }
}

static void end_construct(lifter *l)
{
    const flow_frame *f = &l->frames.items[--l->depth];
    l->conditions.count = f->outer_conditions;
    forget_written(l, f->plan);
    merge_edges(l, &f->to_end, &f->plan->at_end);
}

static void leave_for_end(lifter *l)
{
    flow_frame *f = top_frame(l);
    add_edge(l, &f->to_end, &f->plan->at_end);
}

static bool tests_nonzero(const lifter *l)
{
    return l->instruction->token & OPCODE_TEST_NONZERO;
}

static ir_value read_test(lifter *l)
{
    return read_source(l, operand_at(l, 0), 1, IR_BOOL);
}

static ir_value read_condition(lifter *l)
{
    return tests_nonzero(l) ? read_test(l) : ir_unary(l->b, IR_LOGICAL_NOT, read_test(l));
}

static void note_condition(lifter *l, ir_value test, bool holds)
{
    VECTOR_PUSH(l->module->memory, &l->conditions, (known_condition){test, holds});
}

static void lift_if(lifter *l)
{
    begin_selection(l);
    ir_value condition = read_condition(l);
    ir_if(l->b, condition, 0);
    note_condition(l, condition, true);
}

static void lift_else(lifter *l)
{
    const flow_frame *f = top_frame(l);
    leave_for_end(l);
    ir_else(l->b);
    restore_start(l, f);
    l->conditions.count = f->outer_conditions + 1;
    l->conditions.items[f->outer_conditions].holds = false;
}

static void lift_loop(lifter *l)
{
    flow_frame *f = begin_construct(l);
    const group_list *phis = &f->plan->at_head;
    const uint32_t *entry = add_edge(l, &f->to_head, phis);
    ir_loop(l->b);
    forget_written(l, f->plan);
    for (uint32_t i = 0; entry && i < phis->count; i++) {
        ir_value phi = ir_phi(l->b, type_of_group(&phis->items[i]), 2);
        ir_set_phi(l->b, phi, 0, entry[i + 1], entry[0]);
        VECTOR_PUSH(l->module->memory, &f->header_phis, phi);
        assign_group(l, &phis->items[i], phi);
    }
    f->to_head.count = 0;
    ir_loop_body(l->b, 0);
}

static void lift_end_loop(lifter *l)
{
    flow_frame *f = top_frame(l);
    const group_list *phis = &f->plan->at_head;
    add_edge(l, &f->to_head, phis);
    ir_loop_continuing(l->b);
    /* Each merged value takes the place of the first edge's, which is not read again. */
    for (uint32_t i = 0; f->to_head.count && i < phis->count; i++)
        f->to_head.items[i + 1] = merge_values(l, &f->to_head, phis, i);
    ir_block latch = ir_end_loop(l->b, IR_NONE);
    for (uint32_t i = 0; i < f->header_phis.count; i++) {
        ir_value value = f->to_head.count ? f->to_head.items[i + 1]
                                          : ir_undefined(l->module, type_of_group(&phis->items[i]));
        ir_set_phi(l->b, f->header_phis.items[i], 1, value, latch);
    }
    end_construct(l);
}

/* Takes a whole run of labels, since they share a block and its phis. */
static uint32_t lift_cases(lifter *l)
{
    flow_frame *f = top_frame(l);
    uint32_t from_switch = f->to_head.count;
    bool falls_through = add_edge(l, &f->to_head, &f->plan->at_head) != NULL;
    /* A case of moves alone has made no code, and must still be a block of its own. */
    if (falls_through)
        ir_emit(l->b, IR_NOTHING, IR_NONE, NULL, 0);
    const dxbc_instruction *label = l->instruction;
    for (; info_of(label)->lifter == LIFT_CASE; label++) {
        if (label->opcode == DXBC_DEFAULT)
            ir_default(l->b);
        else
            ir_case(l->b, label->operands->values[0]);
    }
    restore_start(l, f);
    l->conditions.count = f->outer_conditions;
    if (falls_through)
        merge_edges(l, &f->to_head, &f->plan->at_head);
    f->to_head.count = from_switch;
    return (uint32_t)(label - l->instruction) - 1;
}

static void lift_jump(lifter *l, bool is_break)
{
    flow_frame *f = &l->frames.items[is_break ? top_frame(l)->breakable : top_frame(l)->loop];
    ir_value test = l->instruction->operand_count ? read_test(l) : IR_NONE;
    uint32_t *source = is_break ? add_edge(l, &f->to_end, &f->plan->at_end)
                                : add_edge(l, &f->to_head, &f->plan->at_head);
    if (!test) {
        (is_break ? ir_break : ir_continue)(l->b);
        return;
    }
    *source = (is_break ? ir_break_if : ir_continue_if)(l->b, test, tests_nonzero(l));
    note_condition(l, test, !tests_nonzero(l));
}

/* ---- Leaving and calling -------------------------------------------------------------------- */

void finish_shader(lifter *l)
{
    dxbc_stage stage = l->shader->program.stage;
    if (stage != DXBC_GEOMETRY && stage != DXBC_COMPUTE)
        store_outputs(l, TABLE_OUTPUT);
    if (l->discarded) {
        ir_if(l->b, ir_load(l->b, l->discarded), 0);
        ir_emit(l->b, IR_KILL, IR_NONE, NULL, 0);
        ir_end_if(l->b);
    }
}

static void call_body(lifter *l, uint32_t body)
{
    ir_call(l->b, l->functions[body], NULL, 0);
}

/* ret, call and discard, with or without a condition. */
static void lift_guarded(lifter *l, dxbc_lifter kind)
{
    ir_builder *b = l->b;
    bool is_guarded = info_of(l->instruction)->suffixes == WORDS_TEST;
    if (kind == LIFT_DISCARD && l->discarded) {
        ir_value condition = read_condition(l);
        ir_store(b, l->discarded, ir_binary(b, IR_LOGICAL_OR, ir_load(b, l->discarded), condition));
        return;
    }
    if (is_guarded)
        ir_if(b, read_condition(l), 0);
    if (kind == LIFT_CALL) {
        call_body(l, l->shader->calls.items[l->instruction->note].callee);
    } else if (kind == LIFT_DISCARD) {
        ir_emit(b, options_has_feature(&l->ctx->options, FEATURE_DEMOTE) ? IR_DEMOTE : IR_KILL,
                IR_NONE, NULL, 0);
    } else {
        if (l->body->kind == BODY_MAIN && l->shader->program.stage != DXBC_HULL)
            finish_shader(l);
        ir_return(b, IR_NONE);
    }
    if (is_guarded)
        ir_end_if(b);
}

static void lift_interface_call(lifter *l)
{
    const dxbc_operand *interface = operand_at(l, 0);
    ir_value interface_slot =
        with_constant(l, IR_IADD, read_index(l, interface, 1), interface->indices[0]);
    ir_switch(l->b, load_function_table(l, interface_slot), 0);
    for (uint32_t i = l->instruction->note;
         i < l->shader->calls.count && l->shader->calls.items[i].instruction == l->instruction;
         i++) {
        ir_case(l->b, l->shader->calls.items[i].table);
        call_body(l, l->shader->calls.items[i].callee);
        ir_break(l->b);
    }
    ir_end_switch(l->b);
}

static void lift_emit(lifter *l)
{
    uint32_t actions = info_of(l->instruction)->argument;
    uint32_t stream = l->instruction->operand_count ? operand_at(l, 0)->indices[0] : 0;
    bool has_streams = l->shader->has_streams;
    ir_value number = has_streams ? ir_u32(l->module, stream) : IR_NONE;
    if (actions & EMIT_VERTEX) {
        store_outputs(l, (table_kind)(TABLE_OUTPUT + stream));
        ir_emit(l->b, has_streams ? IR_EMIT_STREAM_VERTEX : IR_EMIT_VERTEX, IR_NONE, &number,
                has_streams);
    }
    if (actions & EMIT_CUT)
        ir_emit(l->b, has_streams ? IR_END_STREAM_PRIMITIVE : IR_END_PRIMITIVE, IR_NONE, &number,
                has_streams);
}

static void lift_reachable(lifter *l, dxbc_lifter kind)
{
    if (kind == LIFT_BREAK || kind == LIFT_CONTINUE)
        lift_jump(l, kind == LIFT_BREAK);
    else if (kind == LIFT_INTERFACE_CALL)
        lift_interface_call(l);
    else if (kind == LIFT_EMIT)
        lift_emit(l);
    else
        lift_guarded(l, kind);
}

uint32_t lift_flow(lifter *l)
{
    dxbc_lifter kind = (dxbc_lifter)info_of(l->instruction)->lifter;
    switch (kind) {
    case LIFT_IF:
        lift_if(l);
        break;
    case LIFT_ELSE:
        lift_else(l);
        break;
    case LIFT_SWITCH:
        begin_selection(l);
        ir_switch(l->b, read_source(l, operand_at(l, 0), 1, IR_U32), 0);
        break;
    case LIFT_CASE:
        return lift_cases(l);
    case LIFT_END_IF:
    case LIFT_END_SWITCH:
        leave_for_end(l);
        (kind == LIFT_END_IF ? ir_end_if : ir_end_switch)(l->b);
        end_construct(l);
        break;
    case LIFT_LOOP:
        lift_loop(l);
        break;
    case LIFT_END_LOOP:
        lift_end_loop(l);
        break;
    default:
        if (l->b->block != IR_NONE)
            lift_reachable(l, kind);
    }
    return 0;
}
