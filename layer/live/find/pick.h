/* A pick: has draws probed at one pixel until a whole frame was, and reads what passed. */
#ifndef LAYER_LIVE_FIND_PICK_H
#define LAYER_LIVE_FIND_PICK_H

#include "listing.h"
#include "state/device.h"

/* On the layer's thread. */
wire_outcome pick_run(layer_device *device, uint32_t x, uint32_t y, listing *shaders);

#endif
