/* What the parts of the checker share. */
#ifndef DXBC_CHECKER_H
#define DXBC_CHECKER_H

#include "dxbc/check/shader.h"
#include "dxbc/diagnostics.h"

typedef struct open_construct {
    const dxbc_instruction *opener;
    bool has_alternative; /* an else or a default */
    bool in_loop;
    bool is_breakable;
} open_construct;

enum {
    KNOWN_BUFFERS = 4
};

/* A constant buffer that is no array, as an operand has named it. */
typedef struct known_buffer {
    uint32_t number;
    uint32_t last_name; /* the index before the vector's, which in 5.1 is the register */
    uint32_t length;
    uint32_t declaration;
} known_buffer;

typedef struct checker {
    dxbc_shader *shader;
    context *ctx;
    const dxbc_program *program;
    dxbc_instruction *instruction;

    body_kind phase;
    uint32_t phase_number;
    uint32_t declared_temps;
    uint32_t known_temps;                /* already checked in this phase, and counted as used */
    known_buffer buffers[KNOWN_BUFFERS]; /* by the low bits of their numbers */
    uint32_t plain_inputs;               /* a bit for each v# that is declared with one index */
    uint32_t stream;
    bool lacks_temps; /* as a warning has said, in this phase */
    bool body_has_ended;
    bool has_calls;
    uint64_t chosen_files; /* a bit for each file whose register is picked at run time */
    VECTOR(open_construct) constructs;

    /* By name_key: a resource or body plus one, or the instruction that declares a table. */
    map names;
    /* Pairs that must not come twice: the cases of a switch, and faults already reported. */
    map seen;
} checker;

/* Reports a fault of the current instruction. */
COLD void checker_error(checker *c, diagnostic_id id, const char *format, ...) PRINTF_LIKE(3, 4);
/* Such as "t3", for a message. */
COLD const char *checker_register_name(const checker *c, uint32_t file, uint32_t number);
/* Returns false, and reports it, if the name is taken. */
bool checker_define(checker *c, dxbc_file file, uint32_t number, uint32_t value);
COLD void checker_report_undeclared(checker *c, dxbc_file file, uint32_t number);
bool checker_has_indices(checker *c, const dxbc_operand *operand, uint32_t count);
/* That a register of the file takes where it is used; UINT8_MAX if the stage has no such file. */
uint32_t checker_index_count(const checker *c, uint32_t file);
bool checker_stage_has_file(checker *c, uint32_t file);

/* Reports a value outside the range, and then gives `least`. */
uint32_t checker_in_range(checker *c, uint32_t value, uint32_t least, uint32_t most,
                          const char *what);
/* The operand of the current declaration. A fault in it ends the compile. */
const dxbc_operand *declared_operand(checker *c, bool is_fitting, uint32_t index_count);

void declare_varying(checker *c, uint32_t access);
void declare_index_range(checker *c, uint32_t count);
/* With no control-point phase, a hull shader's outputs are its inputs. */
void describe_pass_through(checker *c);
void checker_add_varying(checker *c, varying_table *table, dxbc_varying varying);

void check_signatures(checker *c);
void check_declaration(checker *c);
/* Declares a view with the shape that the current instruction gives it; false if it gives none. */
bool declare_from_use(checker *c, const dxbc_operand *operand);
/* Reports the declarations that the stage needs and lacks. */
void check_completeness(checker *c);
/* Applies --previous-outputs and --input-primitive. */
void check_neighbours(checker *c);
void check_operands(checker *c);
/* Finds the callees of the instructions of every body, and reports recursion. */
void check_calls(checker *c);

static inline uint32_t opcode_controls(const checker *c, uint32_t bits)
{
    return token_field(c->instruction->token, OPCODE_CONTROLS_SHIFT, bits);
}

/* Counts the first `count` temporaries as checked and used. */
static inline void checker_know_temps(checker *c, uint32_t count)
{
    c->known_temps = count;
    if (count > c->shader->temp_count)
        c->shader->temp_count = count;
}

/* Arrays and labels belong to one hull phase. */
static inline uint64_t name_key(uint32_t phase_number, uint32_t file, uint32_t number)
{
    bool is_local = file == FILE_ARRAY || file == FILE_LABEL || file == FILE_FUNCTION_BODY;
    return (uint64_t)(is_local ? phase_number : 0) << 40 | (uint64_t)file << 32 | number;
}

#endif
