#version 450
// flags: -S
// 0: OpDPdx|OpImageQueryLod|ImplicitLod
// 1: OpImageSampleExplicitLod
#extension GL_NV_compute_shader_derivatives : require
layout(binding = 0) buffer Data { vec2 at; };
layout(binding = 1) uniform sampler2D picture;
void main() { at = dFdx(at) + textureQueryLod(picture, at) + texture(picture, at).xy; }
