#version 310 es
// flags: -S --dialect=opengl
// 1: OpDecorate %level Sample
#extension GL_EXT_geometry_shader : require
#extension GL_OES_shader_multisample_interpolation : require
layout(points) in;
layout(points, max_vertices = 1) out;
sample in float level[];
void main() { struct { float x; } copy; copy.x = level[0]; gl_Position = vec4(copy.x); EmitVertex(); }
