/* Spells one instruction as fxc does. */
#ifndef DXBC_PRINT_H
#define DXBC_PRINT_H

#include "dxbc/read/program.h"

/* Versions of fxc differ in a few spellings. */
typedef struct dxbc_dialect {
    bool capital_buffers; /* "dcl_constantbuffer CB0[1]" before 5.1 too */
    bool bare_suffixes;   /* no "_aoffimmi", and "discard" without "_nz" */
    bool bare_generated;  /* "dcl_input_ps_sgv" without "constant" */
} dxbc_dialect;

/* What has no spelling is printed as its tokens. Only an immediate buffer takes several lines. */
void dxbc_print_instruction(text_buffer *out, const dxbc_program *program,
                            const dxbc_instruction *instruction, dxbc_dialect dialect);
/* Appends "0x..., 0x...". */
void dxbc_print_tokens(text_buffer *out, const dxbc_program *program,
                       const dxbc_instruction *instruction);

#endif
