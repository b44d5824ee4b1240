/* Checks a program: its faults of encoding, its bodies, and the nesting of its control flow. */
#include "base/limits.h"
#include "dxbc/check/checker.h"

static const char stage_names[DXBC_STAGE_COUNT][9] = {"pixel", "vertex", "geometry",
                                                      "hull",  "domain", "compute"};

void checker_error(checker *c, diagnostic_id id, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_report(c->ctx, SCL_SEVERITY_ERROR, id,
                c->instruction ? location_of(c->instruction) : VERSION_LOCATION, format, arguments);
    va_end(arguments);
}

const char *checker_register_name(const checker *c, uint32_t file, uint32_t number)
{
    const char *spelling = dxbc_files[file].spelling;
    if (!dxbc_files[file].indices)
        return spelling;
    if (!file_has_ranges(file) || c->program->model < MODEL_5_1)
        return arena_printf(&c->ctx->memory, "%s%u", spelling, number);
    return arena_printf(&c->ctx->memory, "%c%s%u", *spelling & ~0x20, spelling[1] ? "B" : "",
                        number);
}

bool checker_define(checker *c, dxbc_file file, uint32_t number, uint32_t value)
{
    uint32_t *slot = map_slot(&c->ctx->memory, &c->names, name_key(c->phase_number, file, number));
    if (*slot) {
        checker_error(c, DIAG_DXBC_REDECLARED, "%s is declared twice",
                      checker_register_name(c, file, number));
        return false;
    }
    *slot = value;
    return true;
}

void checker_report_undeclared(checker *c, dxbc_file file, uint32_t number)
{
    uint64_t key = UINT64_C(1) << 63 | name_key(c->phase_number, file, number);
    if ((*map_slot(&c->ctx->memory, &c->seen, key))++)
        return;
    checker_error(c, DIAG_DXBC_UNDECLARED, "%s is not declared",
                  file == FILE_IMMEDIATE_BUFFER ? "icb" : checker_register_name(c, file, number));
}

bool checker_stage_has_file(checker *c, uint32_t file)
{
    if (dxbc_files[file].stages >> c->program->stage & 1)
        return true;
    checker_error(c, DIAG_DXBC_STAGE, "a %s shader has no '%s' register",
                  stage_names[c->program->stage], dxbc_files[file].spelling);
    return false;
}

static void report_fault(checker *c)
{
    uint32_t opcode = c->instruction->token & OPCODE_MASK;
    const char *name = opcode < DXBC_OPCODE_COUNT && dxbc_opcodes[opcode].mnemonic[0]
                           ? dxbc_opcodes[opcode].mnemonic
                           : "instruction";
    switch (c->instruction->fault) {
    case FAULT_PAST_END:
        checker_error(c, DIAG_DXBC_PAST_END,
                      "this %s runs past the end of the program, which has only %u more token%s",
                      name, c->instruction->length, c->instruction->length == 1 ? "" : "s");
        break;
    case FAULT_NO_LENGTH:
        checker_error(c, DIAG_DXBC_PAST_END,
                      "this %s has no length, so the rest of the program cannot be read", name);
        break;
    case FAULT_OPCODE:
        checker_error(c, DIAG_DXBC_OPCODE, "opcode %u is no instruction of shader model 4 or 5",
                      opcode);
        break;
    case FAULT_SHORT:
        checker_error(c, DIAG_DXBC_SHORT_INSTRUCTION,
                      "the operands of this %s run past its length of %u", name,
                      c->instruction->length);
        break;
    default:
        checker_error(
            c, DIAG_DXBC_OPERAND_ENCODING,
            "an operand of this %s has an unknown register file, selection or form of index", name);
    }
}

/* ---- Control flow --------------------------------------------------------------------------- */

static uint32_t instruction_index(const checker *c)
{
    return (uint32_t)(c->instruction - c->program->instructions);
}

static void open_new_construct(checker *c, dxbc_lifter kind)
{
    if (c->constructs.count >= LIMIT_CONTROL_DEPTH - 2)
        diag_limit(c->ctx, location_of(c->instruction), "branches and loops inside one another",
                   LIMIT_CONTROL_DEPTH - 2);
    open_construct outer = c->constructs.count ? *VECTOR_LAST(&c->constructs) : (open_construct){0};
    VECTOR_PUSH(&c->ctx->memory, &c->constructs,
                (open_construct){.opener = c->instruction,
                                 .in_loop = outer.in_loop || kind == LIFT_LOOP,
                                 .is_breakable = outer.is_breakable || kind != LIFT_IF});
    dxbc_body *body = VECTOR_LAST(&c->shader->bodies);
    if (!body->has_constructs)
        body->first_construct = instruction_index(c);
    body->has_constructs = true;
    body->has_loops |= kind == LIFT_LOOP;
    c->shader->has_loops |= kind == LIFT_LOOP;
}

/* After a fault of nesting, nothing can be said of what follows. */
static open_construct *innermost(checker *c, dxbc_opcode opener)
{
    open_construct *open = c->constructs.count ? VECTOR_LAST(&c->constructs) : NULL;
    if (open && open->opener->opcode == opener)
        return open;
    checker_error(c, DIAG_DXBC_UNMATCHED, "this %s belongs to no %s",
                  info_of(c->instruction)->mnemonic, dxbc_opcodes[opener].mnemonic);
    if (open)
        diag_note(c->ctx, location_of(open->opener), "this %s is still open",
                  info_of(open->opener)->mnemonic);
    diag_stop(c->ctx);
}

static void check_alternative(checker *c, dxbc_opcode opener, diagnostic_id id)
{
    open_construct *open = innermost(c, opener);
    if (open->has_alternative)
        checker_error(c, id, "this %s already has its %s", dxbc_opcodes[opener].mnemonic,
                      info_of(c->instruction)->mnemonic);
    open->has_alternative = true;
}

static void check_case(checker *c)
{
    if (c->instruction->opcode == DXBC_DEFAULT) {
        check_alternative(c, DXBC_SWITCH, DIAG_DXBC_DUPLICATE_CASE);
        return;
    }
    const dxbc_operand *label = c->instruction->operands;
    uint64_t key = (uint64_t)innermost(c, DXBC_SWITCH)->opener->offset << 32 | label->values[0];
    if (label->file != FILE_LITERAL || label->modifiers)
        checker_error(c, DIAG_DXBC_OPERAND_KIND, "a case needs a plain literal");
    else if ((*map_slot(&c->ctx->memory, &c->seen, key))++)
        checker_error(c, DIAG_DXBC_DUPLICATE_CASE, "this switch already has a case %d",
                      (int32_t)label->values[0]);
}

static void check_return(checker *c)
{
    dxbc_body *body = VECTOR_LAST(&c->shader->bodies);
    if (c->body_has_ended)
        return;
    if (c->constructs.count || c->instruction->opcode == DXBC_RETC) {
        body->returns_early = true;
    } else {
        body->end = instruction_index(c);
        c->body_has_ended = true;
    }
}

static void check_flow(checker *c, dxbc_lifter kind)
{
    const open_construct *open = c->constructs.count ? VECTOR_LAST(&c->constructs) : NULL;
    c->shader->flow_count++;
    switch (kind) {
    case LIFT_IF:
    case LIFT_LOOP:
    case LIFT_SWITCH:
        open_new_construct(c, kind);
        break;
    case LIFT_ELSE:
        check_alternative(c, DXBC_IF, DIAG_DXBC_UNMATCHED);
        break;
    case LIFT_CASE:
        check_case(c);
        break;
    case LIFT_END_IF:
    case LIFT_END_LOOP:
    case LIFT_END_SWITCH:
        innermost(c, kind == LIFT_END_IF     ? DXBC_IF
                     : kind == LIFT_END_LOOP ? DXBC_LOOP
                                             : DXBC_SWITCH);
        c->constructs.count--;
        break;
    case LIFT_BREAK:
        if (!open || !open->is_breakable)
            checker_error(c, DIAG_DXBC_STRAY_JUMP, "this break is outside any loop or switch");
        break;
    case LIFT_CONTINUE:
        if (!open || !open->in_loop)
            checker_error(c, DIAG_DXBC_STRAY_JUMP, "this continue is outside any loop");
        break;
    case LIFT_RETURN:
        check_return(c);
        break;
    case LIFT_DISCARD:
        c->shader->has_discard = true;
        break;
    default:
        break;
    }
}

/* ---- Bodies --------------------------------------------------------------------------------- */

static void end_body(checker *c, uint32_t end)
{
    if (c->constructs.count) {
        const dxbc_instruction *opener = VECTOR_LAST(&c->constructs)->opener;
        diag_fatal(c->ctx, DIAG_DXBC_UNCLOSED, location_of(opener), "this %s has no end%s",
                   info_of(opener)->mnemonic, info_of(opener)->mnemonic);
    }
    if (!c->body_has_ended)
        VECTOR_LAST(&c->shader->bodies)->end = end;
}

static void begin_body(checker *c, body_kind kind, uint32_t first)
{
    VECTOR_PUSH(&c->ctx->memory, &c->shader->bodies,
                (dxbc_body){.kind = kind, .phase = c->phase, .first = first, .instance_count = 1});
    c->body_has_ended = false;
}

static void check_phase(checker *c)
{
    body_kind phase = (body_kind)info_of(c->instruction)->argument;
    if (phase < c->phase || (phase == c->phase && phase == BODY_CONTROL_POINT))
        checker_error(
            c, DIAG_DXBC_STAGE,
            "hull phases come in this order: declarations, one for control points, forks, joins");
    if (phase == BODY_MAIN)
        return;
    end_body(c, instruction_index(c));
    c->phase = phase;
    c->phase_number++;
    c->declared_temps = c->known_temps = 0;
    c->lacks_temps = false;
    begin_body(c, phase, instruction_index(c) + 1);
}

static void check_label(checker *c)
{
    uint32_t errors = c->ctx->error_count;
    check_operands(c);
    end_body(c, instruction_index(c));
    begin_body(c, BODY_SUBROUTINE, instruction_index(c) + 1);
    const dxbc_operand *label = c->instruction->operands;
    if (c->ctx->error_count == errors)
        checker_define(c, (dxbc_file)label->file, label->indices[0], c->shader->bodies.count);
}

static void check_instruction(checker *c)
{
    dxbc_shader *shader = c->shader;
    const dxbc_opcode_info *info = info_of(c->instruction);
    dxbc_lifter kind = (dxbc_lifter)info->lifter;
    if (!(info->stages >> c->program->stage & 1)) {
        checker_error(c, DIAG_DXBC_STAGE, "a %s shader cannot have %s",
                      stage_names[c->program->stage], info->mnemonic);
    } else if (kind == LIFT_DECLARATION) {
        check_declaration(c);
        dxbc_body *body = VECTOR_LAST(&shader->bodies);
        body->first += body->first == instruction_index(c);
    } else if (kind == LIFT_PHASE) {
        check_phase(c);
    } else if (c->program->stage == DXBC_HULL && c->phase == BODY_MAIN && kind != LIFT_NOTHING &&
               kind != LIFT_RETURN) {
        diag_fatal(c->ctx, DIAG_DXBC_STAGE, location_of(c->instruction),
                   "a hull shader's code must be inside a phase");
    } else if (kind == LIFT_LABEL) {
        check_label(c);
    } else {
        /* Other than these two, what only a pixel shader has takes derivatives. */
        if (info->stages == IN_PS && kind != LIFT_DISCARD && kind != LIFT_EVALUATE)
            shader->derives_after_discard |= shader->has_discard || shader->bodies.count > 1;
        if (kind == LIFT_SYNC)
            shader->sync_flags |= c->instruction->token;
        check_operands(c);
        if (info->part == PART_FLOW)
            check_flow(c, kind);
    }
}

void dxbc_check(dxbc_shader *shader)
{
    const dxbc_program *program = &shader->program;
    checker c = {.shader = shader, .ctx = shader->ctx, .program = program};
    dxbc_instruction *end = program->instructions + program->instruction_count;
    /* What cannot be decoded may have been a declaration, so other faults might only follow from
     * it. */
    if (program->has_faults) {
        for (c.instruction = program->instructions; c.instruction < end; c.instruction++)
            if (c.instruction->fault)
                report_fault(&c);
        diag_stop(c.ctx);
    }

    check_signatures(&c);
    begin_body(&c, BODY_MAIN, 0);
    for (c.instruction = program->instructions; c.instruction < end; c.instruction++) {
        /* Most are arithmetic that any stage may have. */
        const dxbc_opcode_info *info = info_of(c.instruction);
        if (info->part == PART_ARITHMETIC && info->stages == IN_ALL && program->stage != DXBC_HULL)
            check_operands(&c);
        else
            check_instruction(&c);
    }
    end_body(&c, program->instruction_count);
    c.instruction = NULL;
    if (!c.ctx->error_count)
        check_completeness(&c);
    if (!c.ctx->error_count)
        check_calls(&c);
    if (c.ctx->error_count)
        diag_stop(c.ctx);
    check_neighbours(&c);
}
