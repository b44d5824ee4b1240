/* What the tests of the DXBC front end share. A failure of any of these fails the test. */
#ifndef TESTS_DXBC_SUPPORT_H
#define TESTS_DXBC_SUPPORT_H

#include "unit.h"

#include <shaderc-lite/scl.h>

/* From malloc, with a NUL after it. */
typedef struct blob {
    char *bytes;
    size_t size;
} blob;

blob read_file(const char *path);
scl_result *compile_with(const char *flags, const void *code, size_t size);
/* What --assemble or --disassemble makes. */
blob output_of(const char *flag, const void *code, size_t size);

uint32_t word_at(blob container, size_t offset);
/* The offset of a chunk's tag, or 0. */
size_t find_chunk(blob container, const char *tag);
size_t find_program(blob container);
bool have_same_program(blob first, blob second);

#endif
