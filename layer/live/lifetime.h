/* Starts and ends a device's dumping, overriding and watching. */
#ifndef LAYER_LIVE_LIFETIME_H
#define LAYER_LIVE_LIFETIME_H

#include "live.h"

VkResult live_start(layer_device *device);
/* Completes the dump and ends the threads, so that the device's records can go. The rest is freed
 * after them. Both take a device that has none of this. */
void live_stop(layer_device *device);
void live_free(layer_device *device);

#endif
