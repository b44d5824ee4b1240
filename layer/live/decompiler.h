/* GLSL for the dump. A separate program makes it, so that no fault there can end the game. */
#ifndef LAYER_LIVE_DECOMPILER_H
#define LAYER_LIVE_DECOMPILER_H

#include "base/pool.h"

#include <shaderc-lite/scl.h>

/* `path` holds DXBC or SPIR-V. `stage` and `entry` choose among SPIR-V's entry points; they may be
 * unknown and NULL. Returns the GLSL, or else a comment and an #error line that say why there is
 * none; NULL only without memory. A zero byte follows. It may wait for many seconds, so it is not
 * for the game's threads. */
const char *decompile_file(pool *memory, const char *path, scl_stage stage, const char *entry,
                           size_t *size);

#endif
