/* Builds again the pipelines and shader objects whose overrides have changed. */
#ifndef LAYER_LIVE_REBUILD_H
#define LAYER_LIVE_REBUILD_H

#include "layer.h"

/* For the watching thread alone. */
void rebuild_changed(layer_device *device, const reporter *to);

#endif
