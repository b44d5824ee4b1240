/* The game that the page's program starts, and starts again. Any thread may call these. */
#ifndef LAYER_TOOLS_PAGE_COMMAND_H
#define LAYER_TOOLS_PAGE_COMMAND_H

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>

typedef struct command {
    char **words;         /* NULL if there is none */
    sigset_t signal_mask; /* that it starts with */
    pthread_mutex_t lock;
    pid_t process; /* 0 unless it is running */
    int status;    /* of its last run, as a shell gives it */
} command;

/* Does nothing if it is running. Returns 0 or a value of errno. */
int command_start(command *game);
bool command_is_running(command *game);
void command_signal(command *game, int signal);

#endif
