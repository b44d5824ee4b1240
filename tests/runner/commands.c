/* Runs the lines of a [test] section. */
#include "commands.h"

#include "pipeline.h"

static const struct command *take_command(struct words *words)
{
    static const struct command *const tables[] = {
        buffer_commands, draw_commands,    probe_commands,
        state_commands,  texture_commands, uniform_commands,
    };
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const struct command *command = tables[i]; command->phrase; command++) {
            if (accept(words, command->phrase)) {
                if (tables[i] != probe_commands)
                    words->test->pixels = NULL;
                return command;
            }
        }
    }
    const char *first = take_word(words);
    fail(words->test, "unknown command '%s %s'", first, has_word(words) ? take_word(words) : "");
}

void run_commands(struct test *test)
{
    set_initial_state(test);
    struct section section = test->commands;
    for (struct words words; next_line(test, &section, &words);) {
        if (test->executes_nothing &&
            (accept(&words, "probe") || accept(&words, "relative probe"))) {
            test->checks++;
            continue;
        }
        const struct command *command = take_command(&words);
        command->run(test, &words, command->variant);
        /* piglit's own runner ignores what is left of a line, and its files rely on that. */
        if (has_word(&words) && !test->glsl_version)
            fail(test, "'%s' is left over", take_word(&words));
        if (test->gpu->validation_errors)
            fail(test, "the validation layer found an error");
    }
    if (test->listed_diagnostics && test->listed_diagnostics != test->gpu->message_count)
        fail(test, "%u diagnostics came, and %u are listed", test->gpu->message_count,
             test->listed_diagnostics);
    /* Some of piglit's files only show that their shaders link. */
    if (!test->checks && (!test->glsl_version || link_program(test) != VK_SUCCESS))
        fail(test, "the file checks nothing");
}
