/* The folder of temporary marks, which the layer heeds only while its lock is held. */
#ifndef LAYER_TOOLS_PAGE_MARKS_H
#define LAYER_TOOLS_PAGE_MARKS_H

#include <stdbool.h>

/* Takes the lock until the process ends, however it ends. Says why if it cannot. */
bool marks_take(const char *folder);
/* Leaves the page's address where only this user can read it, for whoever cannot see the output of
 * a game that Steam started. */
void marks_post_address(const char *folder, const char *address);
void marks_clear(const char *folder);
/* Removes the address too. */
void marks_leave(const char *folder);

#endif
