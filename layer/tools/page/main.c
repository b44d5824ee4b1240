/* The page's program, which `liveshader --page` becomes once it has set up the environment. */
#include "client.h"
#include "http.h"
#include "marks.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

enum {
    EXIT_USAGE = 2,
    EXIT_CANNOT_RUN = 126,
    EXIT_NOT_FOUND = 127,
    TICK_NANOSECONDS = 100000000,
    TICKS_FOR_A_RELOAD = 20, /* before a browser that left counts as gone */
};

static bool make_token(page *server)
{
    uint64_t bits[2];
    if (getrandom(bits, sizeof bits, 0) != sizeof bits)
        return false;
    snprintf(server->token, sizeof server->token, "%016" PRIx64 "%016" PRIx64, bits[0], bits[1]);
    return true;
}

static void announce(const page *server)
{
    char address[80];
    snprintf(address, sizeof address, "http://127.0.0.1:%u/%s/", server->port, server->token);
    marks_post_address(server->folder, address);
    printf("liveshader: the page is at %s\n", address);
    fflush(stdout);
}

/* A command may only start the game, and end. */
static bool game_remains(const page *server)
{
    client_game game;
    client_fault fault;
    return client_find_game(server->folder, &game, &fault) || fault.kind == CLIENT_NO_ANSWER;
}

/* Waits for a signal to stop, or until the command has ended and nobody needs the page. */
static void attend(page *server, const sigset_t *stops)
{
    bool is_stopping = false;
    for (int ticks_alone = 0;;) {
        siginfo_t signal;
        if (sigtimedwait(stops, &signal, &(struct timespec){.tv_nsec = TICK_NANOSECONDS}) > 0) {
            is_stopping = true;
            /* What the terminal sends has reached the game already. */
            if (signal.si_code != SI_KERNEL || signal.si_signo == SIGHUP)
                command_signal(&server->game, signal.si_signo);
        }
        ticks_alone = server->viewers || !server->visited ? 0 : ticks_alone + 1;
        if (ticks_alone == TICKS_FOR_A_RELOAD) {
            server->visited = false;
            marks_clear(server->folder);
        }
        if (!command_is_running(&server->game) &&
            (is_stopping || (server->game.words && !server->visited && !game_remains(server))))
            return;
    }
}

static int run(page *server, const sigset_t *stops)
{
    int error = server->game.words ? command_start(&server->game) : 0;
    if (error) {
        fprintf(stderr, "liveshader: cannot run %s: %s\n", server->game.words[0], strerror(error));
        return error == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN;
    }
    announce(server);
    attend(server, stops);
    return server->game.status;
}

int main(int count, char **words)
{
    if (count < 3) {
        fputs("This program is run by: liveshader --edit=DIR --page [-- COMMAND]\n", stderr);
        return EXIT_USAGE;
    }
    page server = {
        .web_folder = words[1],
        .folder = words[2],
        .game = {.words = count > 3 ? words + 3 : NULL, .lock = PTHREAD_MUTEX_INITIALIZER},
        .files_lock = PTHREAD_MUTEX_INITIALIZER};
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &stops, &server.game.signal_mask);
    if (!marks_take(server.folder))
        return EXIT_FAILURE;
    http_server *running = make_token(&server) ? http_start(&server) : NULL;
    if (!running) {
        perror("liveshader: cannot serve the page");
        return EXIT_FAILURE;
    }
    int status = run(&server, &stops);
    http_stop(running);
    marks_leave(server.folder);
    return status;
}
