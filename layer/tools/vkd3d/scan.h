/* Describes a shader's descriptors to vkd3d, from our own reflection. */
#ifndef VKD3D_SCAN_H
#define VKD3D_SCAN_H

#include <stdbool.h>
#include <stddef.h>
#include <vkd3d_shader.h>

/* False if we cannot read the shader either, or if the call asks for more than its descriptors. */
bool scan_descriptors(const struct vkd3d_shader_compile_info *info);

#endif
