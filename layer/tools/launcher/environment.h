/* The variables that make the loader, Steam's container and DXVK work with the layer. */
#ifndef LAUNCHER_ENVIRONMENT_H
#define LAUNCHER_ENVIRONMENT_H

#include "install.h"

#define VALIDATION_LAYER "VK_LAYER_KHRONOS_validation"

/* Puts an item first in a list that is parted by colons, unless the list has it. `unset` is what
 * the variable means when it is empty. */
void add_to_list(pool *memory, const char *variable, const char *item, const char *unset);

/* These say why and return false on failure. */
bool environment_load_layer(pool *memory, const install *parts);
/* For a command that is about to run. The layer's settings must be in the environment by now. */
bool environment_serve_game(pool *memory, const install *parts);

#endif
