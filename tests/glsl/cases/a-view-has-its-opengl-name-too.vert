#version 300 es
// flags: -S
// 1: BuiltIn ViewIndex
#extension GL_OVR_multiview2 : require
layout(num_views = 2) in;
uniform vec4 eyes[2];
void main() { gl_Position = eyes[gl_ViewID_OVR & 1u]; }
