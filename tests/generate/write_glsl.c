/* Spells a program as GLSL. */
#include "program.h"

static const char *const spellings[] = {
#define OPERATION(name, sources, dxbc, glsl, answer) glsl,
#include "operations.def"
#undef OPERATION
};

/* By the number of components, less one. */
static const char *const unsigned_types[] = {"uint", "uvec2", "uvec3", "uvec4"};
static const char *const signed_types[] = {"int", "ivec2", "ivec3", "ivec4"};
static const char *const float_types[] = {"float", "vec2", "vec3", "vec4"};

static void write_component(FILE *out, struct component component)
{
    fprintf(out, "r%u.%c", component.reg, "xyzw"[component.lane]);
}

static void write_place(FILE *out, const struct program *program, const struct operand *operand)
{
    if (operand->kind == OPERAND_REGISTER) {
        fprintf(out, "r%u", operand->number);
    } else if (operand->is_dynamic) {
        fprintf(out, "x%u[", operand->number);
        write_component(out, operand->selector);
        fprintf(out, " %% %uu]", program->arrays[operand->number].length);
    } else {
        fprintf(out, "x%u[%u]", operand->number, operand->element);
    }
}

static void write_source(FILE *out, const struct program *program, const struct operand *operand,
                         uint32_t mask)
{
    const uint32_t *lanes = operand->lanes;
    if (operand->kind == OPERAND_LITERAL)
        fprintf(out, "uvec4(%uu, %uu, %uu, %uu)", lanes[0], lanes[1], lanes[2], lanes[3]);
    else
        write_place(out, program, operand);
    write_swizzle(out, operand->kind == OPERAND_LITERAL ? NULL : lanes, mask);
}

static void write_assignment(FILE *out, const struct program *program,
                             const struct statement *statement)
{
    int width = __builtin_popcount(statement->mask) - 1;
    write_place(out, program, &statement->target);
    write_swizzle(out, NULL, statement->mask);
    fputs(" = ", out);
    const char *start = spellings[statement->operation];
    for (const char *next = start; *next; next++) {
        bool alone = next == start || next[-1] < 'a' || next[-1] == '~';
        if (alone && *next >= 'A' && *next <= 'C')
            write_source(out, program, &statement->sources[*next - 'A'], statement->mask);
        else if (alone && (*next == 'U' || *next == 'I' || *next == 'F'))
            fputs((*next == 'U'   ? unsigned_types
                   : *next == 'I' ? signed_types
                                  : float_types)[width],
                  out);
        else
            fputc(*next, out);
    }
    fputs(";\n", out);
}

static void declare_array(FILE *out, const struct program *program, uint32_t number)
{
    const struct array *array = &program->arrays[number];
    fprintf(out, "%s x%u[%u];\n", unsigned_types[array->width - 1], number, array->length);
}

static bool is_declared_in_place(const struct statement *fill)
{
    return !fill->first_round_only && fill->style % 2;
}

static void write_element_fill(FILE *out, const struct program *program,
                               const struct statement *statement, const char *index)
{
    fprintf(out, "x%u[%s]", statement->target.number, index);
    write_swizzle(out, NULL, statement->mask);
    fputs(" = ", out);
    write_source(out, program, &statement->sources[0], statement->mask);
    fprintf(out, " * (2u * %s + 1u);\n", index);
}

static void write_fill(FILE *out, const struct program *program, const struct statement *statement)
{
    uint32_t length = program->arrays[statement->target.number].length;
    if (is_declared_in_place(statement))
        declare_array(out, program, statement->target.number);
    if (statement->first_round_only)
        fprintf(out, "if (r%u.x == 1u) {\n", statement->counter);
    if (statement->style % 3 == 0) {
        fprintf(out, "for (uint i = 0u; i < %uu; i++)\n", length);
        write_element_fill(out, program, statement, "i");
    }
    for (uint32_t i = 0; i < length && statement->style % 3 != 0; i++) {
        char index[16];
        snprintf(index, sizeof index, "%uu", i);
        write_element_fill(out, program, statement, index);
    }
    if (statement->first_round_only)
        fputs("}\n", out);
}

static void write_test(FILE *out, const struct statement *statement)
{
    fputs("if ((", out);
    write_component(out, statement->tested);
    fprintf(out, " & %uu) != 0u) ", statement->bits);
}

static void write_block(FILE *out, const struct program *program,
                        const struct statement *statement);

static void write_loop(FILE *out, const struct program *program, const struct statement *loop)
{
    uint32_t counter = loop->counter;
    uint32_t style = loop->style % 3;
    if (style == 0)
        fprintf(out, "for (r%u.x = 1u; r%u.x <= %uu; r%u.x++)\n", counter, counter, loop->count,
                counter);
    else if (style == 1)
        fprintf(out, "r%u.x = 0u;\nwhile (r%u.x++ < %uu)\n", counter, counter, loop->count);
    else
        fprintf(out, "r%u.x = 1u;\ndo\n", counter);
    write_block(out, program, loop->bodies[0]);
    if (style == 2)
        fprintf(out, "while (++r%u.x <= %uu);\n", counter, loop->count);
}

static void write_switch(FILE *out, const struct program *program,
                         const struct statement *statement)
{
    fputs("switch (", out);
    write_component(out, statement->tested);
    fprintf(out, " %% %du) {\n", MAX_CASES + 2);
    for (uint32_t i = 0; i < statement->count; i++) {
        fprintf(out, "case %uu:%s\n", i, i == statement->default_case ? " default:" : "");
        write_block(out, program, statement->bodies[i]);
        fputs("break;\n", out);
    }
    fputs("}\n", out);
}

static void write_block(FILE *out, const struct program *program, const struct statement *statement)
{
    static const char *const jumps[] = {
        [STATEMENT_BREAK] = "break;\n",
        [STATEMENT_CONTINUE] = "continue;\n",
        [STATEMENT_RETURN] = "{ STORE; return; }\n",
    };
    fputs("{\n", out);
    for (; statement; statement = statement->next) {
        switch (statement->kind) {
        case STATEMENT_ASSIGN:
            write_assignment(out, program, statement);
            break;
        case STATEMENT_FILL:
            write_fill(out, program, statement);
            break;
        case STATEMENT_IF:
            write_test(out, statement);
            write_block(out, program, statement->bodies[0]);
            if (statement->bodies[1]) {
                fputs("else ", out);
                write_block(out, program, statement->bodies[1]);
            }
            break;
        case STATEMENT_LOOP:
            write_loop(out, program, statement);
            break;
        case STATEMENT_SWITCH:
            write_switch(out, program, statement);
            break;
        default:
            write_test(out, statement);
            fputs(jumps[statement->kind], out);
        }
    }
    fputs("}\n", out);
}

void write_glsl(FILE *out, const struct program *program)
{
    fprintf(out, "[compute shader]\n#version 450\nlayout(local_size_x = %d) in;\n", THREAD_COUNT);
    fprintf(out, "layout(binding = 0) buffer Data { uvec4 data[][%d]; } u0;\n", DATA_REGISTERS);
    fputs("bool less(uint a, uint b) { return a < b; }\n", out);
    for (int i = 2; i <= 4; i++)
        fprintf(out, "bvec%d less(uvec%d a, uvec%d b) { return lessThan(a, b); }\n", i, i, i);
    fputs("#define STORE", out);
    for (int i = 0; i < DATA_REGISTERS; i++)
        fprintf(out, "%s u0.data[gl_LocalInvocationIndex][%d] = r%d", i ? "," : "", i, i);
    fputs("\nvoid main() {\n", out);
    for (int i = 0; i < DATA_REGISTERS; i++)
        fprintf(out, "uvec4 r%d = u0.data[gl_LocalInvocationIndex][%d];\n", i, i);
    for (int i = DATA_REGISTERS; i < REGISTER_COUNT; i++)
        fprintf(out, "uvec4 r%d;\n", i);
    for (uint32_t i = 0; i < program->statement_count; i++) {
        const struct statement *statement = &program->statements[i];
        if (statement->kind == STATEMENT_FILL && !is_declared_in_place(statement))
            declare_array(out, program, statement->target.number);
    }
    write_block(out, program, program->body);
    fputs("STORE;\n}\n", out);
}
