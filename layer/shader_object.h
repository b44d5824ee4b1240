/* Creates shader objects, with translated code in place of what the program gave. */
#ifndef LAYER_SHADER_OBJECT_H
#define LAYER_SHADER_OBJECT_H

#include "program.h"

/* `infos` has one element for each stage of `whole`. All are created, or none. */
VkResult shader_objects_build(const program *whole, const VkShaderCreateInfoEXT *infos,
                              const VkAllocationCallbacks *allocator, VkShaderEXT *shaders);

#endif
