/* Places a barrier between a write to shared memory and a read, in either order.
 *
 * The whole group can wait only where all of its threads take the same path, so the walk also
 * follows which components differ between threads. Elsewhere a barrier only keeps the accesses in
 * order, which is what code written for threads that run in lockstep relies on. */
#include "dxbc/lift/barriers.h"

#include "base/limits.h"

enum {
    READS = 1,
    WRITES = 2,
    WHOLE_GROUP = SYNC_THREADS | SYNC_SHARED,
};

/* A state has a byte for each r#: the components that may differ between threads. A last byte holds
 * the accesses since the group last waited. */
typedef struct construct {
    uint8_t *state; /* the union over all of its edges */
    uint8_t accesses;
    bool diverges;
} construct;

typedef struct open_construct {
    construct *known;
    uint32_t opcode;
} open_construct;

typedef struct placer {
    const dxbc_shader *shader;
    uint16_t *barriers;
    construct *constructs; /* by the instruction that opens each */
    open_construct *open;
    uint32_t depth;
    uint8_t *state;
    uint8_t *pending;
    bool may_have_left; /* some threads may have returned, or never come here */
    bool has_changed;
} placer;

static void grow(placer *p, uint8_t *bits, uint32_t more)
{
    p->has_changed |= (more & ~(uint32_t)*bits) != 0;
    *bits |= (uint8_t)more;
}

static bool is_divergent(const placer *p)
{
    bool diverges = p->may_have_left;
    for (uint32_t i = 0; i < p->depth; i++)
        diverges |= p->open[i].known->diverges;
    return diverges;
}

/* Marks the open constructs from that depth inwards. */
static void diverge(placer *p, uint32_t depth)
{
    for (; depth < p->depth; depth++) {
        p->has_changed |= !p->open[depth].known->diverges;
        p->open[depth].known->diverges = true;
    }
}

static void add_edge(placer *p, construct *target)
{
    context_spend(p->shader->ctx, p->shader->temp_count, 0, "place barriers");
    for (uint32_t i = 0; i <= p->shader->temp_count; i++)
        grow(p, &target->state[i], p->state[i]);
}

static void join(placer *p)
{
    construct *innermost = p->open[p->depth - 1].known;
    add_edge(p, innermost);
    memcpy(p->state, innermost->state, p->shader->temp_count + 1);
}

/* Which of its four components, after the swizzle, may differ between threads. */
static uint32_t varying_components(const placer *p, const dxbc_operand *operand)
{
    for (uint32_t i = 0; operand->relative >> i; i++)
        if (is_relative(operand, i) && varying_components(p, &operand->registers[i]))
            return FULL_MASK;
    if (operand->file != FILE_TEMP)
        return is_literal(operand) || operand->file == FILE_CONSTANT_BUFFER ||
                       operand->file == FILE_IMMEDIATE_BUFFER || operand->file == FILE_GROUP_ID ||
                       operand->file == FILE_TEXTURE || operand->file == FILE_SAMPLER
                   ? 0
                   : FULL_MASK;
    uint32_t mask = 0;
    for (uint32_t i = 0; i < 4; i++)
        mask |= (p->state[operand->indices[0]] >> swizzled(operand, i) & 1U) << i;
    return mask;
}

/* Returns which components of the result may differ. */
static uint32_t follow_values(placer *p, const dxbc_instruction *instruction)
{
    const char *letters = info_of(instruction)->operands;
    uint32_t varying = is_divergent(p) ? FULL_MASK : 0;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const dxbc_role *role = role_of(letters[i]);
        uint32_t mask = role->kind == ROLE_SOURCE || role->kind == ROLE_RESOURCE
                            ? varying_components(p, &instruction->operands[i])
                            : 0;
        varying |= role->per_component || !mask ? mask : FULL_MASK;
    }
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const dxbc_operand *operand = &instruction->operands[i];
        if (role_of(letters[i])->kind != ROLE_DESTINATION || operand->file != FILE_TEMP)
            continue;
        uint8_t *bits = &p->state[operand->indices[0]];
        *bits = (uint8_t)((*bits & ~operand->mask) | (varying & operand->mask));
    }
    return varying;
}

static bool is_call(const dxbc_instruction *instruction)
{
    return info_of(instruction)->lifter == LIFT_CALL ||
           info_of(instruction)->lifter == LIFT_INTERFACE_CALL;
}

static uint32_t accesses_of(const dxbc_instruction *instruction)
{
    const dxbc_opcode_info *info = info_of(instruction);
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (instruction->operands[i].file == FILE_SHARED)
            return info->lifter == LIFT_LOAD    ? READS
                   : info->lifter == LIFT_STORE ? WRITES
                                                : READS | WRITES;
    return is_call(instruction) ? READS | WRITES : 0;
}

static void guard_accesses(placer *p, uint32_t index, uint32_t accesses)
{
    if (!(*p->pending & WRITES && accesses & READS) && !(*p->pending & READS && accesses & WRITES))
        return;
    p->barriers[index] = is_divergent(p) ? SYNC_SHARED : WHOLE_GROUP;
    if (p->barriers[index] == WHOLE_GROUP)
        *p->pending = 0;
}

static void open_new(placer *p, uint32_t index, bool condition_varies)
{
    construct *known = &p->constructs[index];
    if (!known->state)
        known->state = ARENA_ARRAY(p->shader->scratch, uint8_t, p->shader->temp_count + 1);
    /* This is the last place at which the group can wait for what is inside. */
    if (known->diverges && !is_divergent(p))
        guard_accesses(p, index, known->accesses);
    p->open[p->depth++] = (open_construct){known, p->shader->program.instructions[index].opcode};
    if (condition_varies)
        diverge(p, p->depth - 1);
    join(p);
}

static void jump(placer *p, bool is_break, bool varies)
{
    uint32_t depth = p->depth - 1;
    while (p->open[depth].opcode != DXBC_LOOP &&
           !(is_break && p->open[depth].opcode == DXBC_SWITCH))
        depth--;
    add_edge(p, p->open[depth].known);
    if (varies)
        diverge(p, depth);
}

static void follow_flow(placer *p, uint32_t index, dxbc_lifter kind, bool varies)
{
    switch (kind) {
    case LIFT_IF:
    case LIFT_LOOP:
    case LIFT_SWITCH:
        open_new(p, index, varies);
        break;
    case LIFT_ELSE:
    case LIFT_CASE:
        join(p);
        break;
    case LIFT_END_IF:
    case LIFT_END_LOOP:
    case LIFT_END_SWITCH:
        join(p);
        p->depth--;
        break;
    case LIFT_BREAK:
    case LIFT_CONTINUE:
        jump(p, kind == LIFT_BREAK, varies);
        break;
    case LIFT_RETURN:
        p->may_have_left |= varies;
        if (varies)
            diverge(p, 0);
        break;
    default:
        break;
    }
}

/* A subroutine may be called from anywhere, after anything. */
static void walk_body(placer *p, const dxbc_body *body)
{
    p->may_have_left = body->kind == BODY_SUBROUTINE;
    memset(p->state, 0, p->shader->temp_count + 1);
    for (uint32_t i = body->first; i < body->end; i++) {
        const dxbc_instruction *instruction = &p->shader->program.instructions[i];
        dxbc_lifter kind = (dxbc_lifter)info_of(instruction)->lifter;
        if (kind == LIFT_DECLARATION || kind == LIFT_NOTHING)
            continue;
        context_spend(p->shader->ctx, p->depth + STEPS_FOR_A_PART, 0, "place barriers");
        uint32_t accesses = accesses_of(instruction);
        p->barriers[i] = 0;
        guard_accesses(p, i, accesses);
        *p->pending |= (uint8_t)accesses;
        for (uint32_t depth = 0; depth < p->depth; depth++)
            grow(p, &p->open[depth].known->accesses, accesses);
        if (kind == LIFT_SYNC && (instruction->token & WHOLE_GROUP) == WHOLE_GROUP)
            *p->pending = 0;
        follow_flow(p, i, kind, follow_values(p, instruction) != 0);
        if (is_call(instruction))
            memset(p->state, FULL_MASK, p->shader->temp_count);
    }
}

/* What is known of each construct only grows, so the walks come to an end. */
const uint16_t *dxbc_place_barriers(const dxbc_shader *shader)
{
    placer p = {
        .shader = shader,
        .barriers = ARENA_ARRAY(shader->scratch, uint16_t, shader->program.instruction_count),
        .constructs = ARENA_ARRAY(shader->scratch, construct, shader->program.instruction_count),
        .open = ARENA_ARRAY(shader->scratch, open_construct, LIMIT_CONTROL_DEPTH),
        .state = ARENA_ARRAY(shader->scratch, uint8_t, shader->temp_count + 1),
    };
    p.pending = p.state + shader->temp_count;
    FOR_EACH(body, &shader->bodies) {
        do {
            p.has_changed = false;
            walk_body(&p, body);
        } while (p.has_changed);
    }
    return p.barriers;
}
