/* Writes the GLSL that paints a shader's fragments, or makes the shader do nothing. */
#ifndef LAYER_LIVE_STAND_IN_H
#define LAYER_LIVE_STAND_IN_H

#include "override_file.h"
#include "translate/interface.h"

/* `original` is NULL if it is faulty. Returns NULL after a finding, or when memory runs out. */
const shader *stand_in_for(const override *wanted, scl_stage stage,
                           const shader_interface *original, const suspect *about);

#endif
