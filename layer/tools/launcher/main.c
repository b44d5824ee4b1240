/* The launcher: runs a command under the layer, or the page, the doctor or a question instead. */
#include "apply.h"
#include "doctor.h"
#include "environment.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    EXIT_CANNOT_RUN = 126,
    EXIT_NOT_FOUND = 127,
};

/* The page's program runs the command, if there is one. Returns only if it cannot be started. */
static int become_page(request *asked)
{
    size_t count = 0;
    while (asked->words[count])
        count++;
    pool *memory = &asked->memory;
    char **words = POOL_NEW(memory, char *, count + 4);
    if (!words)
        return EXIT_FAILURE;
    words[0] = pool_printf(memory, "%s/liveshader/" PAGE_PROGRAM, asked->parts.library_folder);
    words[1] = pool_printf(memory, "%s/liveshader/page", asked->parts.data_folder);
    words[2] = pool_printf(memory, "%s", asked->edit_folder);
    memcpy(words + 3, asked->words, count * sizeof *words);
    if (memory->ran_out)
        return EXIT_FAILURE;
    execv(words[0], words);
    fprintf(stderr, "liveshader: cannot run %s: %s\n", words[0],
            errno == ENOENT
                ? "it was not built; install libmicrohttpd and CodeMirror 5, and build again"
                : strerror(errno));
    return EXIT_FAILURE;
}

static int run(request *asked)
{
    int status = request_read(asked);
    if (status != GO_ON)
        return status;
    if (asked->command)
        return asked->command->run(&asked->question);
    if (!install_find(&asked->memory, &asked->parts) || !request_apply(asked))
        return EXIT_FAILURE;
    if (asked->doctor)
        return doctor_run(&asked->parts) ? EXIT_SUCCESS : EXIT_FAILURE;
    if (!environment_serve_game(&asked->memory, &asked->parts))
        return EXIT_FAILURE;
    if (asked->page)
        return become_page(asked);
    execvp(asked->words[0], asked->words);
    status = errno == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN;
    fprintf(stderr, "liveshader: cannot run %s: %s\n", asked->words[0], strerror(errno));
    return status;
}

int main(int count, char **words)
{
    request asked = {.words = words + (count > 0)};
    int status = run(&asked);
    pool_release(&asked.memory);
    return status;
}
