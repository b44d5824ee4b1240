/* Spreads "precise" backwards, to every variable whose value may reach a precise one. */
#include "glsl/check/check.h"

typedef struct spread {
    map first_definitions; /* by variable: an index into the definitions, plus one */
    VECTOR(const expression *) waiting;
} spread;

void note_definition(translator *t, symbol *variable, const expression *value)
{
    if (t->has_precise)
        VECTOR_PUSH(t->memory, &t->definitions, (definition){variable, value, 0});
}

static void mark(translator *t, spread *state, symbol *variable)
{
    if (variable->flags & IS_PRECISE)
        return;
    variable->flags |= IS_PRECISE;
    for (uint32_t next = map_get(&state->first_definitions, (uintptr_t)variable); next != 0;
         next = t->definitions.items[next - 1].next)
        VECTOR_PUSH(t->memory, &state->waiting, t->definitions.items[next - 1].value);
}

static void visit(translator *t, spread *state, const expression *value)
{
    if (value->kind == EXPRESSION_VARIABLE) {
        mark(t, state, value->variable);
    } else if (value->kind >= EXPRESSION_CONDITIONAL) {
        for (uint32_t i = 0; i < value->count; i++)
            VECTOR_PUSH(t->memory, &state->waiting, value->arguments[i]);
    } else if (value->kind != EXPRESSION_CONSTANT) {
        VECTOR_PUSH(t->memory, &state->waiting, value->left);
        /* An assignment's value is among the definitions of its target. */
        if (value->kind == EXPRESSION_BINARY)
            VECTOR_PUSH(t->memory, &state->waiting, value->right);
    }
}

void spread_precise(translator *t)
{
    spread state = {0};
    for (uint32_t i = 0; i < t->definitions.count; i++) {
        definition *each = &t->definitions.items[i];
        if (each->variable == NULL || (each->variable->flags & IS_PRECISE)) {
            VECTOR_PUSH(t->memory, &state.waiting, each->value);
            continue;
        }
        uint32_t *first = map_slot(t->memory, &state.first_definitions, (uintptr_t)each->variable);
        each->next = *first;
        *first = i + 1;
    }
    while (state.waiting.count != 0)
        visit(t, &state, state.waiting.items[--state.waiting.count]);
}
