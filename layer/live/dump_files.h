/* The files of one shader in the dump. A file appears whole, and is never written again. */
#ifndef LAYER_LIVE_DUMP_FILES_H
#define LAYER_LIVE_DUMP_FILES_H

#include "known_shader.h"
#include "live.h"

/* Each returns 0, or a value of errno. The last two work from the files that the first wrote. */
int dump_original(const live *state, const known_shader *known, const shader *code,
                  scl_stage stage);
int dump_glsl(const live *state, const known_shader *known, scl_stage stage);
int dump_assembly(const live *state, const known_shader *known);

#endif
