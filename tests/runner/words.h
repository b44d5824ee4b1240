/* Cuts a section into lines, and a line into words. */
#ifndef TESTS_RUNNER_WORDS_H
#define TESTS_RUNNER_WORDS_H

#include "test.h"

/* What is left of a line. Brackets and commas only part words. */
struct words {
    struct test *test;
    const char **next; /* ends with NULL */
};

/* Moves `section` past its next line with a word on it, and makes that the test's line. */
bool next_line(struct test *test, struct section *section, struct words *words);

bool has_word(const struct words *words);
/* Takes the words of `phrase`, if the line goes on with them. */
bool accept(struct words *words, const char *phrase);
/* Finds the first command that starts with `phrase`, and leaves the rest of it in `words`. */
bool find_command(struct test *test, const char *phrase, struct words *words);

/* These fail the test if the next word is not what they take. */
const char *take_word(struct words *words);
int32_t take_int(struct words *words);
uint32_t take_below(struct words *words, uint32_t limit);
uint32_t take_uint(struct words *words);
float take_float(struct words *words);
void take_floats(struct words *words, float *values, size_t count);
/* Gives the word's place in `choices`, whose words are parted by spaces. */
uint32_t take_choice(struct words *words, const char *choices);

#endif
