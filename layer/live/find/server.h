/* The thread that answers clients, through a Unix socket in the edit folder. */
#ifndef LAYER_LIVE_FIND_SERVER_H
#define LAYER_LIVE_FIND_SERVER_H

#include "finder.h"

/* Returns 0, or a value of errno. */
int server_start(layer_device *device);
/* The finder must be marked as stopping. `seconds` limits the wait, unless it is 0. */
void server_stop(server *own, unsigned seconds);

#endif
