/* Plans phis by walking each body backwards. A component needs a phi if a construct writes it and
 * later code reads it, and the phi takes the type in which it is read: uint where the readers
 * differ. Components that one instruction writes share a phi. Loops are walked once before that,
 * for what their headers read to reach their ends. */
#include "dxbc/lift/plan.h"

/* A register's liveness holds a byte of role_type bits for each component. */
typedef uint32_t liveness;

/* What a construct writes of a register: for each component, four bits that name its group. */
typedef uint16_t grouping;

typedef struct frame {
    uint32_t plan;
    liveness *after;
    liveness *other; /* at the else, at the loop's header, or at any case */
    grouping *written;
    uint32_t loop;      /* the depth of the innermost loop */
    uint32_t breakable; /* and of the innermost loop or switch */
    bool falls_through;
} frame;

typedef struct planner {
    const dxbc_shader *shader;
    arena *memory;
    uint32_t planned; /* how many registers */
    uint32_t count;   /* the same, rounded up to whole blocks */
    const dxbc_body *body;
    bool is_last_walk;
    liveness outputs[HELD_TEMPS];
    liveness *live;
    VECTOR(frame) frames; /* those past `depth` wait to be used again */
    uint32_t depth;
    plan_list plans;
} planner;

uint32_t held_number(const dxbc_shader *shader, const dxbc_operand *operand)
{
    if (operand->file == FILE_TEMP)
        return HELD_TEMPS + operand->indices[0];
    switch (operand->file) {
    case FILE_PATCH_CONSTANT:
        return shader->program.stage == DXBC_HULL ? operand->indices[0] % VARYING_REGISTERS
                                                  : NOT_HELD;
    case FILE_OUTPUT:
        return operand->indices[0] % VARYING_REGISTERS;
    case FILE_DEPTH:
    case FILE_DEPTH_GREATER:
    case FILE_DEPTH_LESS:
        return HELD_DEPTH;
    case FILE_MASK:
        return HELD_MASK;
    case FILE_STENCIL:
        return HELD_STENCIL;
    case FILE_FORK_INSTANCE:
    case FILE_JOIN_INSTANCE:
        return HELD_INSTANCE;
    default:
        return NOT_HELD;
    }
}

/* A byte of all ones for each bit of the mask. */
static liveness spread(uint32_t mask)
{
    return (mask * 0x00204081U & 0x01010101U) * 0xff;
}

static liveness everywhere(uint32_t uses)
{
    return uses * 0x01010101U;
}

static uint32_t uses_of(liveness live, uint32_t component)
{
    return live >> 8 * component & 0xff;
}

static void copy_live(const planner *p, liveness *to, const liveness *from)
{
    memcpy(to, from, p->count * sizeof *to);
}

/* Every array has room for a whole number of these. */
typedef liveness live_block __attribute__((vector_size(16), aligned(4), may_alias));

enum {
    BLOCK_REGISTERS = sizeof(live_block) / sizeof(liveness)
};
_Static_assert(HELD_TEMPS % BLOCK_REGISTERS == 0, "the outputs are whole blocks");

static void add_live(liveness *to, const liveness *from, uint32_t count)
{
    for (uint32_t i = 0; i < count; i += BLOCK_REGISTERS)
        *(live_block *)(to + i) |= *(const live_block *)(from + i);
}

static void clear_live(const planner *p, liveness *live)
{
    memset(live, 0, p->count * sizeof *live);
}

/* ---- Operands ------------------------------------------------------------------------------- */

/* The walk is backwards, so a component stays in the group of its last write. */
static void note_write(planner *p, uint32_t number, uint32_t mask)
{
    if (!p->depth || !p->is_last_walk)
        return;
    grouping *groups = &p->frames.items[p->depth - 1].written[number];
    uint32_t fresh = mask & ~(uint32_t)(*groups | *groups >> 4 | *groups >> 8 | *groups >> 12);
    if (fresh)
        *groups |= (grouping)(fresh << 4 * first_component(fresh));
}

static inline void read_operand(planner *p, const dxbc_operand *operand, liveness uses);

static void read_indices(planner *p, const dxbc_operand *operand)
{
    for (uint32_t i = 0; operand->relative >> i; i++)
        if (is_relative(operand, i))
            read_operand(p, &operand->registers[i], AS_INTEGER);
}

/* `uses` is by the components of the instruction, before the swizzle. */
static inline void read_operand(planner *p, const dxbc_operand *operand, liveness uses)
{
    if (operand->relative)
        read_indices(p, operand);
    uint32_t number = held_number(p->shader, operand);
    if (number >= p->planned)
        return;
    uint32_t swizzle = operand->swizzle;
    p->live[number] |=
        uses_of(uses, 0) << (swizzle << 3 & 24) | uses_of(uses, 1) << (swizzle << 1 & 24) |
        uses_of(uses, 2) << (swizzle >> 1 & 24) | uses_of(uses, 3) << (swizzle >> 3 & 24);
}

/* Returns the uses of what is written. */
static liveness write_operand(planner *p, const dxbc_operand *operand)
{
    uint32_t number = held_number(p->shader, operand);
    if (number >= p->planned)
        return 0;
    if (operand->relative) {
        uint32_t reached =
            indexable_registers(&p->shader->tables[table_of(FILE_OUTPUT, p->body->phase)]);
        for (uint32_t i = 0; i < VARYING_REGISTERS; i++)
            if (reached >> i & 1 || p->shader->program.stage == DXBC_HULL)
                note_write(p, i, operand->mask);
        return 0;
    }
    liveness uses = p->live[number] & spread(operand->mask);
    p->live[number] &= ~spread(operand->mask);
    note_write(p, number, operand->mask);
    return uses;
}

/* The components that an operand gives, where the destination's mask does not say. */
static uint32_t whole_mask(const dxbc_instruction *instruction, char letter)
{
    const dxbc_opcode_info *info = info_of(instruction);
    if (info->lifter == LIFT_DOT)
        return (1U << info->argument) - 1;
    if (letter == 'y' && info->lifter == LIFT_STORE)
        return instruction->operands->mask;
    return letter == 'b' ? 1 : FULL_MASK;
}

/* Destinations come first. */
static void walk_operands(planner *p, const dxbc_instruction *instruction)
{
    const char *letter = info_of(instruction)->operands;
    const dxbc_operand *operands = instruction->operands;
    const dxbc_operand *operand = operands;
    liveness written = 0;
    liveness result_uses = 0;
    for (; *letter && role_of(*letter)->kind == ROLE_DESTINATION; letter++, operand++) {
        written |= spread(operand->mask);
        result_uses |= write_operand(p, operand);
    }
    for (const dxbc_operand *destination = operands; destination < operand; destination++)
        if (destination->relative)
            read_indices(p, destination);
    for (; *letter; letter++, operand++) {
        if (is_literal(operand))
            continue;
        const dxbc_role *role = role_of(*letter);
        liveness uses = role->kind == ROLE_SOURCE ? everywhere(role->type) : 0;
        if (*letter == 'a')
            uses |= operand->modifiers ? everywhere(AS_FLOAT)
                                       : result_uses & everywhere(AS_FLOAT | AS_INTEGER);
        read_operand(
            p, operand,
            uses & (role->per_component ? written : spread(whole_mask(instruction, *letter))));
    }
}

/* ---- Constructs ----------------------------------------------------------------------------- */

static ir_type phi_scalar(uint32_t uses)
{
    if (uses == AS_TEST)
        return IR_BOOL;
    return (uses & (AS_FLOAT | AS_INTEGER | AS_DOUBLE)) == AS_FLOAT ? IR_F32 : IR_U32;
}

static group_list list_phis(const planner *p, const group_list *written, const liveness *live)
{
    group_list phis = {0};
    FOR_EACH(group, written) {
        for (uint32_t left = group->mask; left;) {
            uint32_t uses = uses_of(live[group->number], first_component(left));
            uint32_t alike = 0;
            for (uint32_t i = 0; i < 4; i++) {
                uint32_t other = uses_of(live[group->number], i);
                if (left >> i & 1 && !other == !uses && phi_scalar(other) == phi_scalar(uses))
                    alike |= 1U << i;
            }
            if (uses)
                VECTOR_PUSH(
                    p->memory, &phis,
                    (component_group){group->number, (uint8_t)alike, (uint8_t)phi_scalar(uses)});
            left &= ~alike;
        }
    }
    return phis;
}

static void enter_from_end(planner *p, dxbc_instruction *end)
{
    if (p->depth == p->frames.count)
        VECTOR_PUSH(p->memory, &p->frames,
                    (frame){.after = ARENA_RAW_ARRAY(p->memory, liveness, p->count),
                            .other = ARENA_RAW_ARRAY(p->memory, liveness, p->count),
                            .written = ARENA_RAW_ARRAY(p->memory, grouping, p->count)});
    if (!end->note) {
        VECTOR_PUSH(p->memory, &p->plans, (construct_plan){0});
        end->note = p->plans.count;
    }
    frame *f = &p->frames.items[p->depth];
    f->plan = end->note - 1;
    f->falls_through = false;
    f->loop = end->opcode == DXBC_ENDLOOP || !p->depth ? p->depth : f[-1].loop;
    f->breakable = end->opcode != DXBC_ENDIF || !p->depth ? p->depth : f[-1].breakable;
    p->depth++;
    copy_live(p, f->after, p->live);
    clear_live(p, f->other);
    memset(f->written, 0, p->count * sizeof *f->written);

    if (end->opcode == DXBC_ENDLOOP) {
        /* The first walk could not see what an outer loop reads in its next round. */
        if (p->is_last_walk) {
            copy_live(p, f->other, p->plans.items[f->plan].live_at_head);
            add_live(f->other, f->after, p->count);
        }
        copy_live(p, p->live, f->other);
    }
}

static void leave_at_start(planner *p, dxbc_instruction *start)
{
    const frame *f = &p->frames.items[--p->depth];
    construct_plan *plan = &p->plans.items[f->plan];
    start->note = f->plan;
    if (start->opcode == DXBC_SWITCH)
        clear_live(p, p->live);
    if (start->opcode != DXBC_LOOP) {
        add_live(p->live, f->other, p->count);
        if (!plan->has_alternative)
            add_live(p->live, f->after, p->count);
    } else if (!p->is_last_walk) {
        plan->live_at_head = arena_copy(p->memory, p->live, p->count * sizeof *p->live);
    }
    if (!p->is_last_walk)
        return;

    for (uint32_t number = 0, count = p->count; number < count; number++) {
        /* Most constructs write few registers. */
        if (number % BLOCK_REGISTERS == 0 &&
            !memcmp(&f->written[number], (const grouping[BLOCK_REGISTERS]){0},
                    BLOCK_REGISTERS * sizeof(grouping))) {
            number += BLOCK_REGISTERS - 1;
            continue;
        }
        for (uint32_t groups = f->written[number]; groups; groups >>= 4) {
            if (groups & FULL_MASK)
                VECTOR_PUSH(p->memory, &plan->written,
                            (component_group){(uint16_t)number, groups & FULL_MASK, IR_NONE});
            note_write(p, number, groups & FULL_MASK);
        }
    }
    plan->at_end = list_phis(p, &plan->written, f->after);
    if (start->opcode == DXBC_LOOP || f->falls_through)
        plan->at_head =
            list_phis(p, &plan->written, start->opcode == DXBC_LOOP ? p->live : f->other);
}

static void walk_label(planner *p, const dxbc_instruction *label)
{
    frame *f = &p->frames.items[p->depth - 1];
    add_live(f->other, p->live, p->count);
    p->plans.items[f->plan].has_alternative |= label->opcode != DXBC_CASE;
    uint32_t before = label[-1].opcode;
    if (label->opcode == DXBC_ELSE)
        copy_live(p, p->live, f->after);
    else if (before != DXBC_BREAK && before != DXBC_SWITCH &&
             info_of(label - 1)->lifter != LIFT_CASE)
        f->falls_through = true;
}

static void walk_jump(planner *p, const dxbc_instruction *jump, const liveness *target,
                      uint32_t count)
{
    if (!jump->operand_count)
        clear_live(p, p->live);
    add_live(p->live, target, count);
}

static NOT_INLINED void walk_flow(planner *p, dxbc_instruction *instruction)
{
    switch (info_of(instruction)->lifter) {
    case LIFT_END_IF:
    case LIFT_END_LOOP:
    case LIFT_END_SWITCH:
        enter_from_end(p, instruction);
        break;
    case LIFT_IF:
    case LIFT_LOOP:
    case LIFT_SWITCH:
        leave_at_start(p, instruction);
        break;
    case LIFT_ELSE:
    case LIFT_CASE:
        walk_label(p, instruction);
        break;
    case LIFT_BREAK:
        walk_jump(p, instruction, p->frames.items[p->frames.items[p->depth - 1].breakable].after,
                  p->count);
        break;
    case LIFT_CONTINUE:
        walk_jump(p, instruction, p->frames.items[p->frames.items[p->depth - 1].loop].other,
                  p->count);
        break;
    case LIFT_RETURN:
        walk_jump(p, instruction, p->outputs, p->count ? HELD_TEMPS : 0);
        break;
    case LIFT_EMIT:
        add_live(p->live, p->outputs, p->count ? HELD_TEMPS : 0);
        break;
    default:
        break;
    }
}

static void walk_body(planner *p, bool is_last_walk)
{
    p->is_last_walk = is_last_walk;
    clear_live(p, p->live);
    add_live(p->live, p->outputs, p->count ? HELD_TEMPS : 0);
    /* Before the first construct, no phi depends on what is read. */
    dxbc_instruction *instructions = p->shader->program.instructions;
    for (uint32_t i = p->body->end, first = p->body->first_construct; i-- > first;) {
        if (!is_last_walk && !p->depth) {
            if (instructions[i].opcode != DXBC_ENDLOOP)
                continue;
            clear_live(p, p->live);
        }
        lifter_part part = info_of(&instructions[i])->part;
        if (part == PART_FLOW)
            walk_flow(p, &instructions[i]);
        if (part != PART_NONE)
            walk_operands(p, &instructions[i]);
    }
}

static void find_output_uses(planner *p)
{
    for (uint32_t kind = TABLE_PATCH; kind < TABLE_COUNT; kind++)
        FOR_EACH(varying, &p->shader->tables[kind].varyings)
            p->outputs[varying->number] |=
                spread(varying->mask) &
                everywhere(varying->component_type == COMPONENT_FLOAT ? AS_FLOAT : AS_INTEGER);
    p->outputs[HELD_DEPTH] = AS_FLOAT;
    p->outputs[HELD_MASK] = p->outputs[HELD_STENCIL] = AS_INTEGER;
}

plan_list dxbc_plan(const dxbc_shader *shader, uint32_t register_count)
{
    planner p = {.shader = shader,
                 .memory = shader->scratch,
                 .planned = register_count,
                 .count =
                     (register_count + BLOCK_REGISTERS - 1) / BLOCK_REGISTERS * BLOCK_REGISTERS};
    FOR_EACH(body, &shader->bodies) {
        if (!body->has_constructs)
            continue;
        if (!p.live) {
            p.live = ARENA_RAW_ARRAY(p.memory, liveness, p.count);
            find_output_uses(&p);
        }
        p.body = body;
        if (body->has_loops)
            walk_body(&p, false);
        walk_body(&p, true);
    }
    return p.plans;
}
