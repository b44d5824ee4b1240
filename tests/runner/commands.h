/* The commands of a [test] section. Each family of them has a file and a table. */
#ifndef TESTS_RUNNER_COMMANDS_H
#define TESTS_RUNNER_COMMANDS_H

#include "words.h"

#define UNUSED __attribute__((unused))

/* The first row whose phrase starts a line runs; a row with no phrase ends a table. */
struct command {
    const char *phrase;
    void (*run)(struct test *test, struct words *words, unsigned variant);
    unsigned variant;
};

extern const struct command buffer_commands[];
extern const struct command draw_commands[];
extern const struct command probe_commands[];
extern const struct command state_commands[];
extern const struct command texture_commands[];
extern const struct command uniform_commands[];

/* For floats, column by column. */
void set_uniform_if_used(struct test *test, const char *path, const float values[16]);
void set_initial_state(struct test *test);
void run_commands(struct test *test);

#endif
