/* The DXBC front end. Each call reports its faults to the context, and may end the compile. */
#ifndef DXBC_DXBC_H
#define DXBC_DXBC_H

#include "base/context.h"

struct ir_module;

/* Whether UTF-8 text looks like a listing. */
bool dxbc_is_listing(const char *text, size_t size);
/* Appends the container to `out`. Each line of the text ends in a line feed alone. */
void dxbc_assemble(context *ctx, const char *text, size_t size, text_buffer *out);

/* `code` starts with "DXBC", and need not be aligned. */
void dxbc_disassemble(context *ctx, const void *code, size_t size, text_buffer *out);
void dxbc_translate(context *ctx, const void *code, size_t size, struct ir_module *module);

#endif
