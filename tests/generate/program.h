/* A random program over registers and arrays of four-component integers, in neither language.
 * It reads nothing that it has not written, so it has exactly one right answer. */
#ifndef TESTS_GENERATE_PROGRAM_H
#define TESTS_GENERATE_PROGRAM_H

#include <stdio.h>

#include "random.h"

enum {
    THREAD_COUNT = 8,
    DATA_REGISTERS = 5, /* loaded from the input, and stored at the end */
    SUM_REGISTER = 0,   /* which only ever has values mixed into it */
    MAX_DEPTH = 4,
    REGISTER_COUNT = DATA_REGISTERS + MAX_DEPTH, /* the others count the rounds of loops */
    MAX_ARRAYS = 14,
    MAX_LENGTH = 9,
    MAX_CASES = 4,
    MAX_STATEMENTS = 1024,
};

enum operation {
#define OPERATION(name, sources, dxbc, glsl, answer) OPERATION_##name,
#include "operations.def"
#undef OPERATION
    OPERATION_COUNT
};

enum operand_kind {
    OPERAND_REGISTER,
    OPERAND_ELEMENT,
    OPERAND_LITERAL,
};

struct component {
    uint32_t reg;
    uint32_t lane;
};

struct operand {
    enum operand_kind kind;
    uint32_t number; /* of the register or array */
    bool is_dynamic; /* then the element is `selector` modulo the length */
    struct component selector;
    uint32_t element;
    uint32_t lanes[4]; /* a swizzle, or the literal's values */
};

enum statement_kind {
    STATEMENT_ASSIGN,
    STATEMENT_FILL, /* every element i of an array becomes source 0 times (2i + 1) */
    STATEMENT_IF,
    STATEMENT_LOOP,
    STATEMENT_SWITCH,
    STATEMENT_BREAK, /* these three only if the condition holds */
    STATEMENT_CONTINUE,
    STATEMENT_RETURN,
};

struct statement {
    enum statement_kind kind;
    struct statement *next;
    enum operation operation;
    struct operand target;
    uint32_t mask;
    struct operand sources[3];
    struct component tested; /* holds if it has one of `bits`; picks a case, modulo MAX_CASES + 2 */
    uint32_t bits;
    uint32_t counter;      /* a loop's register, which is 1 in its first round */
    uint32_t count;        /* of rounds or of cases */
    bool first_round_only; /* for a fill, by `counter` */
    uint32_t default_case; /* the case that the default shares; none if it is `count` */
    uint32_t style;        /* picks among spellings that mean the same */
    struct statement *bodies[MAX_CASES];
};

struct array {
    uint32_t length;
    uint32_t width; /* declared components */
    uint32_t mask;  /* the components that are filled and used */
};

struct program {
    struct statement *body;
    struct array arrays[MAX_ARRAYS];
    uint32_t array_count;
    struct statement statements[MAX_STATEMENTS];
    uint32_t statement_count;
};

void invent_program(struct program *program, struct random *random);
uint32_t source_count(enum operation operation);
/* Turns one thread's input into its output. */
void interpret(const struct program *program, uint32_t data[DATA_REGISTERS][4]);

/* These write a shader section, which works in place on the buffer at u0's binding. */
void write_dxbc(FILE *out, const struct program *program);
void write_glsl(FILE *out, const struct program *program);
/* The letters of `lanes` at the places of `mask`; of the places themselves if `lanes` is NULL. */
void write_swizzle(FILE *out, const uint32_t *lanes, uint32_t mask);

#endif
