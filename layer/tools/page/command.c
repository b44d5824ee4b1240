/* The game that the page's program starts, and starts again. */
#include "command.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

static void collect(command *game)
{
    int status;
    if (!game->process || waitpid(game->process, &status, WNOHANG) != game->process)
        return;
    game->process = 0;
    game->status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

static int spawn(command *game)
{
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &game->signal_mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    pid_t process;
    int error = posix_spawnp(&process, game->words[0], NULL, &attributes, game->words, environ);
    posix_spawnattr_destroy(&attributes);
    game->process = error ? 0 : process;
    return error;
}

int command_start(command *game)
{
    pthread_mutex_lock(&game->lock);
    collect(game);
    int error = game->process ? 0 : spawn(game);
    pthread_mutex_unlock(&game->lock);
    return error;
}

bool command_is_running(command *game)
{
    pthread_mutex_lock(&game->lock);
    collect(game);
    bool is_running = game->process != 0;
    pthread_mutex_unlock(&game->lock);
    return is_running;
}

void command_signal(command *game, int signal)
{
    pthread_mutex_lock(&game->lock);
    if (game->process)
        kill(game->process, signal);
    pthread_mutex_unlock(&game->lock);
}
