/* Says which flags make a DXBC stage fit the stage before it. Direct3D's stages meet by register
 * and take any bits or primitive, and its games rely on that; Vulkan's must agree. */
#ifndef LAYER_TRANSLATE_NEIGHBOURS_H
#define LAYER_TRANSLATE_NEIGHBOURS_H

#include "interface.h"

/* These give NULL if the stage needs no flag, or when memory runs out. */
const char *flag_for_inputs(pool *memory, const shader_interface *before,
                            const shader_interface *stage);
/* `vertices` are those of the primitives that reach the stage, or 0 if that is unknown. */
const char *flag_for_primitive(const shader_interface *stage, uint32_t vertices);

#endif
