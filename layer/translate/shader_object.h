/* Creates shader objects, with translated code in place of what the program gave. */
#ifndef LAYER_TRANSLATE_SHADER_OBJECT_H
#define LAYER_TRANSLATE_SHADER_OBJECT_H

#include "module.h"

/* One call of the program's, or a group from it: one shader, or all that are linked. */
typedef struct shader_call {
    layer_device *device;
    uint32_t count;
    const VkShaderCreateInfoEXT *infos;
    const VkAllocationCallbacks *allocator;
    VkShaderEXT *shaders;
} shader_call;

/* False when memory runs out. */
bool shader_group_draft(program_draft *draft, pool *scratch, const shader_call *group);
/* `stages` has one element for each shader. All are created, or none. */
VkResult shader_group_build(const shader_call *group, const translation *stages, pool *scratch);

typedef VkResult (*shader_group_maker)(const shader_call *group, pool *scratch);

/* Does the program's call, with `make` for each of its groups in turn. */
VkResult shader_objects_create_each(const shader_call *call, shader_group_maker make);
/* Does it the plain way. */
VkResult shader_objects_create(const shader_call *call);

#endif
