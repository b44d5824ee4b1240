/* Works out a program's answer on the processor. */
#include <string.h>

#include "program.h"

struct machine {
    const struct program *program;
    uint32_t registers[REGISTER_COUNT][4];
    uint32_t arrays[MAX_ARRAYS][MAX_LENGTH][4];
};

static uint32_t float_bits(uint32_t number)
{
    float value = (float)number;
    memcpy(&number, &value, sizeof number);
    return number;
}

static uint32_t operate(enum operation operation, uint32_t a, uint32_t b, uint32_t c)
{
    const uint32_t answers[] = {
#define OPERATION(name, sources, dxbc, glsl, answer) answer,
#include "operations.def"
#undef OPERATION
    };
    return answers[operation];
}

static uint32_t value_of(const struct machine *machine, struct component component)
{
    return machine->registers[component.reg][component.lane];
}

static uint32_t *storage_of(struct machine *machine, const struct operand *operand)
{
    if (operand->kind == OPERAND_REGISTER)
        return machine->registers[operand->number];
    uint32_t length = machine->program->arrays[operand->number].length;
    uint32_t index = operand->is_dynamic ? value_of(machine, operand->selector) : operand->element;
    return machine->arrays[operand->number][index % length];
}

static uint32_t read_lane(struct machine *machine, const struct operand *operand, uint32_t lane)
{
    if (operand->kind == OPERAND_LITERAL)
        return operand->lanes[lane];
    return storage_of(machine, operand)[operand->lanes[lane]];
}

static void assign(struct machine *machine, const struct statement *statement)
{
    const struct operand *sources = statement->sources;
    uint32_t results[4];
    for (uint32_t lane = 0; lane < 4; lane++)
        results[lane] =
            operate(statement->operation, read_lane(machine, &sources[0], lane),
                    read_lane(machine, &sources[1], lane), read_lane(machine, &sources[2], lane));
    uint32_t *target = storage_of(machine, &statement->target);
    for (uint32_t lane = 0; lane < 4; lane++)
        if ((statement->mask >> lane) & 1)
            target[lane] = results[lane];
}

static void fill(struct machine *machine, const struct statement *statement)
{
    if (statement->first_round_only && machine->registers[statement->counter][0] != 1)
        return;
    for (uint32_t i = 0; i < MAX_LENGTH; i++)
        for (uint32_t lane = 0; lane < 4; lane++)
            machine->arrays[statement->target.number][i][lane] =
                read_lane(machine, &statement->sources[0], lane) * (2 * i + 1);
}

/* These return the jump that was taken, or STATEMENT_ASSIGN if none was. */
static enum statement_kind run_block(struct machine *machine, const struct statement *statement);

static enum statement_kind run_loop(struct machine *machine, const struct statement *loop)
{
    for (uint32_t round = 1; round <= loop->count; round++) {
        machine->registers[loop->counter][0] = round;
        enum statement_kind jump = run_block(machine, loop->bodies[0]);
        if (jump == STATEMENT_RETURN)
            return jump;
        if (jump == STATEMENT_BREAK)
            break;
    }
    return STATEMENT_ASSIGN;
}

static enum statement_kind run_switch(struct machine *machine, const struct statement *statement)
{
    uint32_t chosen = value_of(machine, statement->tested) % (MAX_CASES + 2);
    if (chosen >= statement->count)
        chosen = statement->default_case;
    if (chosen == statement->count)
        return STATEMENT_ASSIGN;
    enum statement_kind jump = run_block(machine, statement->bodies[chosen]);
    return jump == STATEMENT_BREAK ? STATEMENT_ASSIGN : jump;
}

static enum statement_kind run_statement(struct machine *machine, const struct statement *statement)
{
    bool holds = value_of(machine, statement->tested) & statement->bits;
    switch (statement->kind) {
    case STATEMENT_ASSIGN:
        assign(machine, statement);
        return STATEMENT_ASSIGN;
    case STATEMENT_FILL:
        fill(machine, statement);
        return STATEMENT_ASSIGN;
    case STATEMENT_IF:
        return run_block(machine, statement->bodies[holds ? 0 : 1]);
    case STATEMENT_LOOP:
        return run_loop(machine, statement);
    case STATEMENT_SWITCH:
        return run_switch(machine, statement);
    default:
        return holds ? statement->kind : STATEMENT_ASSIGN;
    }
}

static enum statement_kind run_block(struct machine *machine, const struct statement *statement)
{
    enum statement_kind jump = STATEMENT_ASSIGN;
    for (; statement && jump == STATEMENT_ASSIGN; statement = statement->next)
        jump = run_statement(machine, statement);
    return jump;
}

void interpret(const struct program *program, uint32_t data[DATA_REGISTERS][4])
{
    struct machine machine = {.program = program};
    memcpy(machine.registers, data, DATA_REGISTERS * sizeof data[0]);
    run_block(&machine, program->body);
    memcpy(data, machine.registers, DATA_REGISTERS * sizeof data[0]);
}
