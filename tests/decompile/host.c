/* Calls the layer's decompile_file as an awkward game would, and prints what it returns.
 * usage: decompile-host plain|ignore|reap|closed FILE */
#include "live/decompiler.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void reap(int number)
{
    (void)number;
    int saved = errno;
    while (waitpid(-1, NULL, WNOHANG) > 0)
        continue;
    errno = saved;
}

int main(int count, char **words)
{
    FILE *output = fdopen(fcntl(STDOUT_FILENO, F_DUPFD, 40), "w");
    if (count != 3 || !output)
        return 2;
    if (strcmp(words[1], "ignore") == 0)
        signal(SIGCHLD, SIG_IGN);
    if (strcmp(words[1], "reap") == 0)
        sigaction(SIGCHLD, &(struct sigaction){.sa_handler = reap}, NULL);
    if (strcmp(words[1], "closed") == 0)
        close_range(STDIN_FILENO, STDERR_FILENO, 0);

    pool memory = pool_make(NULL, VK_SYSTEM_ALLOCATION_SCOPE_COMMAND);
    size_t size = 0;
    const char *text = decompile_file(&memory, words[2], SCL_STAGE_UNKNOWN, NULL, &size);
    bool is_sound = text && strlen(text) == size && waitpid(-1, NULL, WNOHANG) < 0;
    fputs(text ? text : "", output);
    pool_release(&memory);
    return fclose(output) != 0 || !is_sound;
}
