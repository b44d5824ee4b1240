/* Tells whether running a shader twice would leave something else than running it once. */
#ifndef LAYER_LIVE_FIND_ATOMICS_H
#define LAYER_LIVE_FIND_ATOMICS_H

#include "state/shader.h"

/* Atomics on buffers or images, in a stage before the rasteriser. In doubt it says yes. */
bool has_lasting_atomics(const shader *code);

#endif
