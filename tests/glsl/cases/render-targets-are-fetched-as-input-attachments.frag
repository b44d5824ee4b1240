#version 310 es
// flags: -S
// 1: OpDecorate %gl_LastFragData_0 InputAttachmentIndex 0
// 1: OpDecorate %gl_LastFragData_3 InputAttachmentIndex 3
// 3: OpImageRead
// 1: OpTypeImage %uint SubpassData
#extension GL_EXT_shader_framebuffer_fetch_non_coherent : require
#extension GL_KHR_blend_equation_advanced : require
precision highp float;
layout(blend_support_multiply, blend_support_hsl_luminosity) out;
layout(location = 0, noncoherent) inout vec4 color;
layout(location = 2) inout uvec2 counts[2];
void main() { color *= 0.5; counts[1]++; }
