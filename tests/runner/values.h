/* Turns words into bytes, and checks bytes against words. */
#ifndef TESTS_RUNNER_VALUES_H
#define TESTS_RUNNER_VALUES_H

#include "scalars.h"
#include "words.h"

struct bytes {
    uint8_t *data;
    size_t size;
};

const struct format *take_format(struct words *words);
/* The format with these components; fails the test if there is none. */
const struct format *format_of(struct test *test, struct scalar scalar, uint32_t components);
/* The component of a reflected scalar, vector or matrix. */
struct scalar scalar_of(const scl_type *type);
/* Takes the name of a type, if one is next. */
bool accept_scalar(struct words *words, struct scalar *scalar);

uint64_t parse_value(struct test *test, const char *word, struct scalar scalar);

/* Both take the rest of the line as a list of values, of type `scalar` until it names another. */
struct bytes take_values(struct words *words, struct scalar scalar);
void check_values(struct words *words, struct scalar scalar, struct bytes actual, size_t offset);

#endif
