/* The folder in which DXVK leaves a game's own bytecode for the layer. */
#ifndef LAUNCHER_DXVK_DUMP_H
#define LAUNCHER_DXVK_DUMP_H

#include "state/settings.h"

#define DXVK_DUMP_VARIABLE "DXVK_SHADER_DUMP_PATH"

/* Dumping turns DXVK 3's shader cache off, so mods ask for it only if they must. */
bool dxvk_dump_is_needed(const settings *values);

/* Sets the variable to a new temporary folder, unless the user has set it. That folder is removed
 * once this process and all that inherit its descriptors have ended, however they end. Says why and
 * returns false on failure. */
bool dxvk_dump_set_up(pool *memory);

#endif
