/* Says what makes a DXBC stage fit the stage before it. Direct3D's stages meet by register and take
 * any bits or primitive, and its games rely on that; Vulkan's must agree. */
#ifndef LAYER_TRANSLATE_NEIGHBOURS_H
#define LAYER_TRANSLATE_NEIGHBOURS_H

#include "interface.h"

/* What does not apply is left zero. */
typedef struct adaptation {
    scl_register_parts previous_outputs;
    uint32_t input_vertices;
    const uint8_t *exchanged_outputs;
} adaptation;

static inline bool adapts(const adaptation *wanted)
{
    return wanted->previous_outputs.items || wanted->input_vertices || wanted->exchanged_outputs;
}

void adaptation_apply(const adaptation *wanted, scl_options *options);
/* What `before` writes, unless the stage fits that already or nothing can be said. */
scl_register_parts outputs_to_follow(pool *memory, const shader_interface *before,
                                     const shader_interface *stage);
/* Such as "16 and 0, 17 and 3". NULL when memory runs out. */
const char *describe_exchange(pool *memory, const uint8_t *others);

#endif
