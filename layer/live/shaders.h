/* Comes to know each shader that the program passes, and finds the game's bytecode behind it. */
#ifndef LAYER_LIVE_SHADERS_H
#define LAYER_LIVE_SHADERS_H

#include "known_shader.h"
#include "live.h"
#include "translate/interface.h"

/* NULL when memory runs out. */
struct shader_store *shader_store_create(void);
void shader_store_destroy(struct shader_store *store);

/* Whether what shader_meet returns lives as long as the device. */
static inline bool shaders_are_kept(const live *state)
{
    return live_setting(state, SETTING_DUMP_DIR) || live_setting(state, SETTING_WATCH);
}

/* Unless shaders are kept, the result lies in `memory`. NULL when memory runs out. */
known_shader *shader_meet(live *state, pool *memory, const shader *code);
/* `code` is the shader's own. */
shader_use shader_use_of(known_shader *known, const shader *code, scl_stage stage,
                         const char *entry);
/* The game's own DXBC, or NULL. `code` is the shader's own. */
const shader *shader_bytecode(const known_shader *known, const shader *code, pool *memory);

/* A copy of the inputs and outputs alone that lives as long as the device, and leads to `next`.
 * Few are different, so they are shared. NULL when memory runs out. */
const shader_interface *shader_outline(live *state, const shader_interface *whole,
                                       const shader_interface *next);

/* These need shaders to be kept. */
void shader_set_name(live *state, known_shader *known, const char *name);
/* Whether that is any hash of a shader that has been met. */
bool shaders_have_hash(live *state, uint64_t hash);
size_t shaders_count(live *state);

#endif
