/* Spells what vkd3d asks of its translator as our flags. */
#ifndef LAYER_VKD3D_FLAGS_H
#define LAYER_VKD3D_FLAGS_H

#include <stddef.h>
#include <stdio.h>
#include <vkd3d_shader.h>

/* `stage` picks the bindings that the shader can see. Returns false if no flags can say it all. */
bool write_flags(FILE *out, const struct vkd3d_shader_compile_info *info,
                 enum vkd3d_shader_visibility stage);

#endif
