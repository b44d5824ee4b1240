/* Threads of the layer's own. */
#ifndef LAYER_BASE_THREAD_H
#define LAYER_BASE_THREAD_H

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <time.h>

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

/* Returns whether the thread has ended. With `seconds` at 0 it waits for as long as that takes. */
static inline bool thread_join(pthread_t thread, unsigned seconds)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += (time_t)seconds;
    return (seconds ? pthread_timedjoin_np(thread, NULL, &deadline) : pthread_join(thread, NULL)) ==
           0;
}

#endif
