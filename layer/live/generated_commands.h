/* Commands that the device generates name a pipeline by its handle, and the program has sized their
 * memory for that very build. So such a pipeline goes back to the program's own, and stays there.
 */
#ifndef LAYER_LIVE_GENERATED_COMMANDS_H
#define LAYER_LIVE_GENERATED_COMMANDS_H

#include "live.h"

/* `commands`, unless it is NULL, may have a version of ours bound, and gets the program's own. */
void generated_commands_pin(live *state, VkCommandBuffer commands, VkPipeline pipeline);
/* The same, for the pipeline or the shader objects that a chain names. */
void generated_commands_pin_chained(live *state, VkCommandBuffer commands, const void *chain);

#endif
