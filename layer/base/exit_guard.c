/* Stops the layer's threads when the program calls exit(). */
#include "exit_guard.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static exit_guard *guards;
static _Atomic pid_t last_process;

/* It also runs when the layer is unloaded, and then finds no guard. */
static void stop_all(void)
{
    /* In a child of fork the lock may be held for ever. */
    if (last_process != getpid())
        return;
    pthread_mutex_lock(&lock);
    for (; guards; guards = guards->next)
        if (guards->process == getpid())
            guards->stop(guards->user);
    pthread_mutex_unlock(&lock);
}

void exit_guard_renew(void)
{
    atexit(stop_all);
}

void exit_guard_add(exit_guard *guard, void (*stop)(void *user), void *user)
{
    pthread_mutex_lock(&lock);
    *guard = (exit_guard){guards, stop, user, getpid()};
    guards = guard;
    last_process = guard->process;
    pthread_mutex_unlock(&lock);
    exit_guard_renew();
}

void exit_guard_remove(exit_guard *guard)
{
    pthread_mutex_lock(&lock);
    exit_guard **link = &guards;
    while (*link && *link != guard)
        link = &(*link)->next;
    if (*link)
        *link = guard->next;
    pthread_mutex_unlock(&lock);
}
