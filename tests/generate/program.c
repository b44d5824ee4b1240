/* Invents a program. Arrays come and go, with few components each, so that they can be merged. */
#include "program.h"

#include <stddef.h>

enum {
    STATEMENT_BUDGET = 70, /* after which blocks stay flat and short */
};

/* What the statements at one place may use. */
struct scope {
    struct program *program;
    struct random *random;
    uint32_t depth;
    uint32_t loops;
    uint32_t arrays;       /* a bit for each that is filled and not yet retired */
    bool in_first_stretch; /* directly in a loop's body, where its first round is sure to come */
    bool can_break;
};

uint32_t source_count(enum operation operation)
{
    static const uint32_t counts[] = {
#define OPERATION(name, sources, dxbc, glsl, answer) sources,
#include "operations.def"
#undef OPERATION
    };
    return counts[operation];
}

void write_swizzle(FILE *out, const uint32_t *lanes, uint32_t mask)
{
    fputc('.', out);
    for (uint32_t i = 0; i < 4; i++)
        if ((mask >> i) & 1)
            fputc("xyzw"[lanes ? lanes[i] : i], out);
}

static uint32_t pick_bit(struct scope *scope, uint32_t bits)
{
    for (;;) {
        uint32_t index = random_below(scope->random, 16);
        if ((bits >> index) & 1)
            return index;
    }
}

static uint32_t pick_mask(struct scope *scope, uint32_t allowed)
{
    uint32_t some = one_in(scope->random, 2) ? random_bits(scope->random) & allowed : 0;
    return some | 1U << pick_bit(scope, allowed);
}

static struct component pick_component(struct scope *scope)
{
    uint32_t reg = random_below(scope->random, DATA_REGISTERS + scope->loops);
    return (struct component){reg, reg < DATA_REGISTERS ? random_below(scope->random, 4) : 0};
}

static struct operand pick_element(struct scope *scope, uint32_t array)
{
    struct operand operand = {.kind = OPERAND_ELEMENT, .number = array};
    operand.is_dynamic = !one_in(scope->random, 4);
    operand.selector = pick_component(scope);
    operand.element = random_below(scope->random, scope->program->arrays[array].length);
    for (size_t i = 0; i < 4; i++)
        operand.lanes[i] = pick_bit(scope, scope->program->arrays[array].mask);
    return operand;
}

static struct operand pick_source(struct scope *scope)
{
    if (scope->arrays && one_in(scope->random, 2))
        return pick_element(scope, pick_bit(scope, scope->arrays));
    struct operand operand = {.number = pick_component(scope).reg};
    if (one_in(scope->random, 6))
        operand.kind = OPERAND_LITERAL;
    for (size_t i = 0; i < 4; i++) {
        if (operand.kind == OPERAND_LITERAL) {
            uint32_t shift = random_below(scope->random, 31) + 1;
            operand.lanes[i] = random_bits(scope->random) >> shift;
        } else if (operand.number < DATA_REGISTERS) {
            operand.lanes[i] = random_below(scope->random, 4);
        }
    }
    return operand;
}

static struct statement *new_statement(struct scope *scope, enum statement_kind kind)
{
    struct statement *statement = &scope->program->statements[scope->program->statement_count++];
    *statement = (struct statement){.kind = kind};
    statement->tested = pick_component(scope);
    statement->bits = 1U << random_below(scope->random, 3);
    statement->style = random_bits(scope->random);
    return statement;
}

static struct statement *mix_into_sum(struct scope *scope, struct operand value)
{
    struct statement *statement = new_statement(scope, STATEMENT_ASSIGN);
    statement->operation = OPERATION_MIX_IN;
    statement->target = (struct operand){.number = SUM_REGISTER, .lanes = {0, 1, 2, 3}};
    statement->mask = 0xf;
    statement->sources[0] = statement->target;
    statement->sources[1] = (struct operand){.kind = OPERAND_LITERAL, .lanes = {31, 33, 37, 41}};
    statement->sources[2] = value;
    return statement;
}

static struct statement *invent_assignment(struct scope *scope)
{
    if (one_in(scope->random, 3))
        return mix_into_sum(scope, pick_source(scope));
    struct statement *statement = new_statement(scope, STATEMENT_ASSIGN);
    statement->operation = (enum operation)random_below(scope->random, OPERATION_COUNT);
    if (scope->arrays && one_in(scope->random, 2)) {
        statement->target = pick_element(scope, pick_bit(scope, scope->arrays));
        statement->mask = pick_mask(scope, scope->program->arrays[statement->target.number].mask);
    } else {
        statement->target.number = 1 + random_below(scope->random, DATA_REGISTERS - 1);
        statement->mask = pick_mask(scope, 0xf);
    }
    for (uint32_t i = 0; i < source_count(statement->operation); i++)
        statement->sources[i] = pick_source(scope);
    return statement;
}

static struct statement *invent_fill(struct scope *scope)
{
    struct statement *statement = new_statement(scope, STATEMENT_FILL);
    statement->sources[0] = pick_source(scope);
    statement->target.number = scope->program->array_count++;
    struct array *array = &scope->program->arrays[statement->target.number];
    array->length = one_in(scope->random, 2) ? 4 : 1 + random_below(scope->random, MAX_LENGTH);
    array->width = one_in(scope->random, 2) ? 4 : 1 + random_below(scope->random, 4);
    statement->mask = array->mask = pick_mask(scope, (1U << array->width) - 1);
    statement->first_round_only = scope->in_first_stretch && !one_in(scope->random, 3);
    statement->counter = DATA_REGISTERS + scope->loops - 1;
    scope->arrays |= 1U << statement->target.number;
    return statement;
}

/* An array's last use shows whether another has trodden on it. */
static struct statement *retire_array(struct scope *scope)
{
    uint32_t array = pick_bit(scope, scope->arrays);
    scope->arrays &= ~(1U << array);
    return mix_into_sum(scope, pick_element(scope, array));
}

static struct statement *invent_block(struct scope scope, uint32_t length);

static struct statement *invent_construct(struct scope *scope, enum statement_kind kind)
{
    struct statement *statement = new_statement(scope, kind);
    struct scope inner = *scope;
    inner.depth++;
    inner.in_first_stretch = kind == STATEMENT_LOOP;
    inner.can_break |= kind != STATEMENT_IF;
    uint32_t bodies = 1 + random_below(scope->random, kind == STATEMENT_SWITCH ? MAX_CASES : 2);
    statement->count = bodies;
    statement->default_case = random_below(scope->random, bodies + 1);
    if (kind == STATEMENT_LOOP) {
        statement->counter = DATA_REGISTERS + inner.loops++;
        statement->count++;
        bodies = 1;
    }
    for (uint32_t i = 0; i < bodies; i++)
        statement->bodies[i] =
            invent_block(inner, 1 + random_below(scope->random, kind == STATEMENT_LOOP ? 10 : 4));
    return statement;
}

static struct statement *invent_statement(struct scope *scope)
{
    uint32_t choice = random_below(scope->random, 22);
    if (choice < 5 && scope->program->array_count < MAX_ARRAYS)
        return invent_fill(scope);
    if (choice < 9 && scope->arrays)
        return retire_array(scope);
    if (choice < 15 || scope->program->statement_count > STATEMENT_BUDGET)
        return invent_assignment(scope);
    scope->in_first_stretch = false;
    if (choice == 15 && scope->can_break)
        return new_statement(scope, STATEMENT_BREAK);
    if (choice == 16 && scope->loops)
        return new_statement(scope, STATEMENT_CONTINUE);
    if (choice == 17 && scope->depth > 1 && one_in(scope->random, 3))
        return new_statement(scope, STATEMENT_RETURN);
    if (scope->depth == MAX_DEPTH)
        return invent_assignment(scope);
    static const enum statement_kind constructs[] = {STATEMENT_IF, STATEMENT_IF, STATEMENT_LOOP,
                                                     STATEMENT_LOOP, STATEMENT_SWITCH};
    return invent_construct(scope, constructs[random_below(scope->random, 5)]);
}

static struct statement *invent_block(struct scope scope, uint32_t length)
{
    struct statement *first = NULL;
    struct statement **link = &first;
    uint32_t outer_arrays = scope.arrays;
    for (uint32_t i = 0; i < length || (scope.arrays & ~outer_arrays); i++) {
        if (i >= length)
            scope.arrays &= ~outer_arrays;
        *link = i < length ? invent_statement(&scope) : retire_array(&scope);
        link = &(*link)->next;
    }
    return first;
}

void invent_program(struct program *program, struct random *random)
{
    program->array_count = program->statement_count = 0;
    program->body = invent_block((struct scope){.program = program, .random = random}, 20);
}
