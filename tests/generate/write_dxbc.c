/* Spells a program as a DXBC listing. */
#include "program.h"

enum {
    INDEX_REGISTER = REGISTER_COUNT, /* the dynamic indices of three sources and a target */
    SPARE_REGISTER,
    ADDRESS_REGISTER,
    TEMP_COUNT,
    TARGET_SLOT = 3,
};

static const char lane_letters[] = "xyzw";

static const char *const spellings[] = {
#define OPERATION(name, sources, dxbc, glsl, answer) dxbc,
#include "operations.def"
#undef OPERATION
};

static void compute_index(FILE *out, const struct program *program, const struct operand *operand,
                          uint32_t slot)
{
    if (operand->is_dynamic)
        fprintf(out, "udiv null, r%d.%c, r%u.%c, l(%u)\n", INDEX_REGISTER, lane_letters[slot],
                operand->selector.reg, lane_letters[operand->selector.lane],
                program->arrays[operand->number].length);
}

static void write_place(FILE *out, const struct operand *operand, uint32_t slot)
{
    if (operand->kind == OPERAND_REGISTER)
        fprintf(out, "r%u", operand->number);
    else if (operand->is_dynamic)
        fprintf(out, "x%u[r%d.%c + 0]", operand->number, INDEX_REGISTER, lane_letters[slot]);
    else
        fprintf(out, "x%u[%u]", operand->number, operand->element);
}

static void write_source(FILE *out, const struct operand *operand, uint32_t slot)
{
    const uint32_t *lanes = operand->lanes;
    if (operand->kind == OPERAND_LITERAL) {
        fprintf(out, "l(%u, %u, %u, %u)", lanes[0], lanes[1], lanes[2], lanes[3]);
        return;
    }
    write_place(out, operand, slot);
    write_swizzle(out, lanes, 0xf);
}

static void write_assignment(FILE *out, const struct program *program,
                             const struct statement *statement)
{
    for (uint32_t i = 0; i < source_count(statement->operation); i++)
        compute_index(out, program, &statement->sources[i], i);
    compute_index(out, program, &statement->target, TARGET_SLOT);
    for (const char *next = spellings[statement->operation]; *next; next++) {
        if (*next >= 'A' && *next <= 'C') {
            write_source(out, &statement->sources[*next - 'A'], (uint32_t)(*next - 'A'));
        } else if (*next == 'D') {
            write_place(out, &statement->target, TARGET_SLOT);
            write_swizzle(out, NULL, statement->mask);
        } else if (*next == 'T' || *next == 'V') {
            fprintf(out, "r%d", SPARE_REGISTER);
            write_swizzle(out, NULL, *next == 'T' ? statement->mask : 0xf);
        } else {
            fputc(*next, out);
        }
    }
    fputc('\n', out);
}

/* Leaves the loop open, with the register counting from 1. */
static void open_loop(FILE *out, uint32_t counter, char lane, uint32_t rounds)
{
    fprintf(out, "mov r%u.%c, l(0)\nloop\n", counter, lane);
    fprintf(out, "uge r%d.x, r%u.%c, l(%u)\n", SPARE_REGISTER, counter, lane, rounds);
    fprintf(out, "breakc_nz r%d.x\n", SPARE_REGISTER);
    fprintf(out, "iadd r%u.%c, r%u.%c, l(1)\n", counter, lane, counter, lane);
}

static void write_element_fill(FILE *out, const struct statement *statement, const char *element)
{
    fprintf(out, "imul null, x%u[%s]", statement->target.number, element);
    write_swizzle(out, NULL, statement->mask);
    fputs(", ", out);
    write_source(out, &statement->sources[0], 0);
}

static void write_fill(FILE *out, const struct program *program, const struct statement *statement)
{
    uint32_t length = program->arrays[statement->target.number].length;
    char element[32];
    if (statement->first_round_only)
        fprintf(out, "ieq r%d.x, r%u.x, l(1)\nif_nz r%d.x\n", SPARE_REGISTER, statement->counter,
                SPARE_REGISTER);
    compute_index(out, program, &statement->sources[0], 0);
    if (statement->style % 3 == 0) {
        open_loop(out, INDEX_REGISTER, 'y', length);
        fprintf(out, "imad r%d.zw, r%d.yyyy, l(0, 0, 2, 1), l(-1)\n", INDEX_REGISTER,
                INDEX_REGISTER);
        snprintf(element, sizeof element, "r%d.w + 0", INDEX_REGISTER);
        write_element_fill(out, statement, element);
        fprintf(out, ", r%d.zzzz\nendloop\n", INDEX_REGISTER);
    }
    for (uint32_t i = 0; i < length && statement->style % 3 != 0; i++) {
        snprintf(element, sizeof element, "%u", i);
        write_element_fill(out, statement, element);
        fprintf(out, ", l(%u)\n", 2 * i + 1);
    }
    if (statement->first_round_only)
        fputs("endif\n", out);
}

static void write_test(FILE *out, const struct statement *statement, const char *instruction)
{
    fprintf(out, "and r%d.x, r%u.%c, l(%u)\n%s r%d.x\n", SPARE_REGISTER, statement->tested.reg,
            lane_letters[statement->tested.lane], statement->bits, instruction, SPARE_REGISTER);
}

static void write_transfer(FILE *out, bool is_store)
{
    for (int i = 0; i < DATA_REGISTERS; i++) {
        fprintf(out, "imad r%d.x, vThreadID.x, l(%d), l(%d)\n", ADDRESS_REGISTER,
                16 * DATA_REGISTERS, 16 * i);
        if (is_store)
            fprintf(out, "store_raw u0.xyzw, r%d.x, r%d.xyzw\n", ADDRESS_REGISTER, i);
        else
            fprintf(out, "ld_raw r%d.xyzw, r%d.x, u0.xyzw\n", i, ADDRESS_REGISTER);
    }
}

static void write_jump(FILE *out, const struct statement *statement)
{
    bool is_break = statement->kind == STATEMENT_BREAK;
    if (statement->kind != STATEMENT_RETURN && statement->style % 2) {
        write_test(out, statement, is_break ? "breakc_nz" : "continuec_nz");
        return;
    }
    write_test(out, statement, "if_nz");
    if (statement->kind == STATEMENT_RETURN) {
        write_transfer(out, true);
        fputs("ret\nendif\n", out);
    } else {
        fputs(is_break ? "break\nendif\n" : "continue\nendif\n", out);
    }
}

static void write_block(FILE *out, const struct program *program,
                        const struct statement *statement);

static void write_switch(FILE *out, const struct program *program,
                         const struct statement *statement)
{
    fprintf(out, "udiv null, r%d.x, r%u.%c, l(%d)\nswitch r%d.x\n", SPARE_REGISTER,
            statement->tested.reg, lane_letters[statement->tested.lane], MAX_CASES + 2,
            SPARE_REGISTER);
    for (uint32_t i = 0; i < statement->count; i++) {
        fprintf(out, "case l(%u)\n%s", i, i == statement->default_case ? "default\n" : "");
        write_block(out, program, statement->bodies[i]);
        fputs("break\n", out);
    }
    fputs("endswitch\n", out);
}

static void write_block(FILE *out, const struct program *program, const struct statement *statement)
{
    for (; statement; statement = statement->next) {
        switch (statement->kind) {
        case STATEMENT_ASSIGN:
            write_assignment(out, program, statement);
            break;
        case STATEMENT_FILL:
            write_fill(out, program, statement);
            break;
        case STATEMENT_IF:
            write_test(out, statement, "if_nz");
            write_block(out, program, statement->bodies[0]);
            fputs(statement->bodies[1] ? "else\n" : "", out);
            write_block(out, program, statement->bodies[1]);
            fputs("endif\n", out);
            break;
        case STATEMENT_LOOP:
            open_loop(out, statement->counter, 'x', statement->count);
            write_block(out, program, statement->bodies[0]);
            fputs("endloop\n", out);
            break;
        case STATEMENT_SWITCH:
            write_switch(out, program, statement);
            break;
        default:
            write_jump(out, statement);
        }
    }
}

void write_dxbc(FILE *out, const struct program *program)
{
    fprintf(out, "[compute shader dxbc]\ncs_5_0\ndcl_uav_raw u0\ndcl_input vThreadID.x\n");
    fprintf(out, "dcl_temps %d\n", TEMP_COUNT);
    for (uint32_t i = 0; i < program->array_count; i++)
        fprintf(out, "dcl_indexableTemp x%u[%u], %u\n", i, program->arrays[i].length,
                program->arrays[i].width);
    fprintf(out, "dcl_thread_group %d, 1, 1\n", THREAD_COUNT);
    write_transfer(out, false);
    write_block(out, program, program->body);
    write_transfer(out, true);
    fputs("ret\n", out);
}
