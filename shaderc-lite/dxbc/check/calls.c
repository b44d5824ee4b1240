/* Finds what each call and fcall may reach, and refuses recursion, which SPIR-V cannot have. */
#include "base/limits.h"
#include "dxbc/check/checker.h"

static void add_call(checker *c, uint32_t caller, dxbc_file file, uint32_t number, uint32_t table)
{
    uint32_t callee = map_get(&c->names, name_key(c->phase_number, file, number));
    if (c->shader->calls.count == LIMIT_INSTRUCTIONS)
        diag_limit(c->ctx, location_of(c->instruction), "calls", LIMIT_INSTRUCTIONS);
    if (callee)
        VECTOR_PUSH(&c->ctx->memory, &c->shader->calls,
                    (dxbc_call){c->instruction, caller, callee - 1, table});
    else
        checker_error(c, DIAG_DXBC_UNDECLARED, "there is no label %s",
                      checker_register_name(c, file, number));
}

/* The words of the declaration of an interface or a function table; NULL after a report. */
static const uint32_t *find_words(checker *c, dxbc_file file, uint32_t number)
{
    uint32_t index = map_get(&c->names, name_key(0, file, number));
    if (index)
        return words_of(c->program, &c->program->instructions[index - 1]);
    checker_error(c, DIAG_DXBC_UNDECLARED, "%s is not declared",
                  checker_register_name(c, file, number));
    return NULL;
}

static void add_interface_calls(checker *c, uint32_t caller)
{
    const uint32_t *interface = find_words(c, FILE_INTERFACE, c->instruction->operands->indices[0]);
    uint32_t site = dxbc_call_site(c->program, c->instruction);
    for (uint32_t i = 0; interface && i < (interface[2] & 0xffff); i++) {
        uint32_t number = interface[3 + i];
        const uint32_t *table = find_words(c, FILE_FUNCTION_TABLE, number);
        if (table && site < table[1])
            add_call(c, caller, FILE_FUNCTION_BODY, table[2 + site], number);
        else if (table)
            checker_error(c, DIAG_DXBC_OUT_OF_RANGE, "ft%u has no function %u", number, site);
    }
}

static void add_calls_of(checker *c, uint32_t caller)
{
    const dxbc_body *body = &c->shader->bodies.items[caller];
    for (uint32_t i = body->first; i < body->end; i++) {
        c->instruction = &c->program->instructions[i];
        uint32_t first = c->shader->calls.count;
        if (info_of(c->instruction)->lifter == LIFT_CALL) {
            const dxbc_operand *label =
                &c->instruction->operands[c->instruction->operand_count - 1];
            add_call(c, caller, (dxbc_file)label->file, label->indices[0], 0);
        } else if (c->instruction->opcode == DXBC_FCALL) {
            add_interface_calls(c, caller);
        } else {
            continue;
        }
        c->instruction->note = first;
    }
}

typedef struct call_walk {
    uint32_t next_call;
    uint32_t caller;
    bool is_open;
    bool is_done;
} call_walk;

/* A walk in depth, whose stack is the chain of callers. */
static void find_recursion(checker *c, call_walk *walks, uint32_t root)
{
    const dxbc_shader *shader = c->shader;
    walks[root].is_open = true;
    for (uint32_t body = root; walks[root].is_open;) {
        call_walk *walk = &walks[body];
        const dxbc_call *call =
            walk->next_call < shader->calls.count ? &shader->calls.items[walk->next_call++] : NULL;
        if (!call || call->caller != body) {
            walk->is_open = false;
            walk->is_done = true;
            body = walk->caller;
        } else if (walks[call->callee].is_open) {
            diag_fatal(c->ctx, DIAG_DXBC_RECURSION, location_of(call->instruction),
                       "this call leads back to its own subroutine");
        } else if (!walks[call->callee].is_done) {
            walks[call->callee].caller = body;
            walks[call->callee].is_open = true;
            body = call->callee;
        }
    }
}

void check_calls(checker *c)
{
    const dxbc_shader *shader = c->shader;
    if (!c->has_calls)
        return;
    call_walk *walks = ARENA_ARRAY(&c->ctx->memory, call_walk, shader->bodies.count);
    c->phase_number = 0;
    for (uint32_t i = 0; i < shader->bodies.count; i++) {
        c->phase_number += i && shader->bodies.items[i].kind != BODY_SUBROUTINE;
        walks[i].next_call = shader->calls.count;
        add_calls_of(c, i);
    }
    for (uint32_t i = 0; i < shader->bodies.count; i++)
        if (!walks[i].is_done)
            find_recursion(c, walks, i);
}
