/* Threads of the layer's own. */
#ifndef LAYER_BASE_THREAD_H
#define LAYER_BASE_THREAD_H

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>

/* The program's signal handlers must not run on a thread that it does not know, so all signals are
 * blocked there. `name` has at most 15 letters. */
static inline bool thread_start(pthread_t *thread, const char *name, void *(*run)(void *),
                                void *argument)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(thread, NULL, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (started)
        pthread_setname_np(*thread, name);
    return started;
}

#endif
