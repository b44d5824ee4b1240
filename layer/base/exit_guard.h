/* Stops the layer's threads when the program calls exit(), before the driver's own exit handlers
 * take away what those threads use. */
#ifndef LAYER_BASE_EXIT_GUARD_H
#define LAYER_BASE_EXIT_GUARD_H

#include <sys/types.h>

typedef struct exit_guard {
    struct exit_guard *next;
    void (*stop)(void *user);
    void *user;
    pid_t process; /* a child of fork has none of its parent's threads */
} exit_guard;

void exit_guard_add(exit_guard *guard, void (*stop)(void *user), void *user);
/* Waits if the guard is running. One that was never added is ignored. */
void exit_guard_remove(exit_guard *guard);
/* The last handler runs first, and libraries add theirs when they are first used. So a thread calls
 * this after such a use, though not without end, since each call takes a little memory. */
void exit_guard_renew(void);

#endif
