/* Starts and ends a device's finder. */
#ifndef LAYER_LIVE_FIND_LIFETIME_H
#define LAYER_LIVE_FIND_LIFETIME_H

#include "state/device.h"

VkResult finder_start(layer_device *device);
/* Ends the thread. At exit `seconds` limits the wait; otherwise it is 0. */
void finder_stop(layer_device *device, unsigned seconds);
/* Comes after the command buffers' records are freed, and before the device below is. */
void finder_free(layer_device *device);

#endif
