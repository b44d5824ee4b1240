/* Turns the text of one instruction into its tokens. */
#ifndef DXBC_ENCODE_H
#define DXBC_ENCODE_H

#include "dxbc/listing/scan.h"
#include "dxbc/read/program.h"

typedef VECTOR(uint32_t) token_list;

/* Reads to the end of the instruction's last line. A fault is left in the scanner, which has not
 * moved if the mnemonic is unknown. */
void dxbc_encode_instruction(arena *memory, scanner *s, uint32_t model, token_list *tokens);
/* Reads "0x..., 0x...". */
void dxbc_encode_tokens(arena *memory, scanner *s, token_list *tokens);

#endif
