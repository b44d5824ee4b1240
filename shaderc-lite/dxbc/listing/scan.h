/* A cursor over the text of a listing. Its first fault sticks, and then nothing more is read. */
#ifndef DXBC_SCAN_H
#define DXBC_SCAN_H

#include "dxbc/tables.h"

#include <stddef.h>

typedef struct scanner {
    const char *next;
    const char *end;
    const char *expected; /* what should have stood at `next`, or NULL */
} scanner;

void scan_fail(scanner *s, const char *expected);
/* Skips blanks, and gives the character there; a newline at a fault, a comment or the end. */
char scan_peek(scanner *s);
/* Moves past the end of the line, and forgets any fault. */
void scan_next_line(scanner *s);
/* Skips blanks, comments and newlines. */
void scan_skip_lines(scanner *s);

/* The length of `word` if it stands exactly at the cursor, in either case; else 0. */
size_t scan_match(const scanner *s, const char *word);
/* These skip blanks first. */
bool scan_accept(scanner *s, const char *word);
void scan_expect(scanner *s, const char *word);
/* The longest keyword of the group, or NULL. */
const dxbc_keyword *scan_keyword(scanner *s, keyword_group group);
/* Its value; it must be there. */
uint32_t scan_required_keyword(scanner *s, keyword_group group, const char *expected);
/* Decimal or hexadecimal, and perhaps negative. */
uint32_t scan_integer(scanner *s);
/* The bits of a literal's component; a double has 64. */
uint64_t scan_literal(scanner *s, role_type type);

static inline bool scan_is_digit(char character)
{
    return character >= '0' && character <= '9';
}

/* The value of a hexadecimal digit, or 16. */
uint32_t scan_digit_value(char character);

#endif
