/* Spreads "precise" backwards, to every variable whose value may reach a precise one. */
#include "glsl/check/state.h"

typedef struct spread {
    map first_definitions; /* by variable: an index into the definitions, plus one */
    VECTOR(const expression *) waiting;
} spread;

void note_definition(checker *c, symbol *variable, const expression *value)
{
    if (c->shader.has_precise)
        VECTOR_PUSH(c->memory, &c->definitions, (definition){variable, value, 0});
}

static void mark(checker *c, spread *state, symbol *variable)
{
    if (variable->flags & IS_PRECISE)
        return;
    variable->flags |= IS_PRECISE;
    for (uint32_t next = map_get(&state->first_definitions, (uintptr_t)variable); next != 0;
         next = c->definitions.items[next - 1].next)
        VECTOR_PUSH(c->memory, &state->waiting, c->definitions.items[next - 1].value);
}

static void visit(checker *c, spread *state, const expression *value)
{
    if (value->kind == EXPRESSION_VARIABLE) {
        mark(c, state, value->variable);
    } else if (value->kind >= EXPRESSION_CONDITIONAL) {
        for (uint32_t i = 0; i < value->count; i++)
            VECTOR_PUSH(c->memory, &state->waiting, value->arguments[i]);
    } else if (value->kind != EXPRESSION_CONSTANT) {
        VECTOR_PUSH(c->memory, &state->waiting, value->left);
        /* An assignment's value is among the definitions of its target. */
        if (value->kind == EXPRESSION_BINARY)
            VECTOR_PUSH(c->memory, &state->waiting, value->right);
    }
}

void spread_precise(checker *c)
{
    spread state = {0};
    for (uint32_t i = 0; i < c->definitions.count; i++) {
        definition *each = &c->definitions.items[i];
        if (each->variable == NULL || (each->variable->flags & IS_PRECISE)) {
            VECTOR_PUSH(c->memory, &state.waiting, each->value);
            continue;
        }
        uint32_t *first = map_slot(c->memory, &state.first_definitions, (uintptr_t)each->variable);
        each->next = *first;
        *first = i + 1;
    }
    while (state.waiting.count != 0)
        visit(c, &state, state.waiting.items[--state.waiting.count]);
}
