#version 450
#pragma liveshader --dialect=vulkan
uniform float loose; // SCL-2111 exists only in OpenGL's GLSL
layout(binding = 0) uniform atomic_uint counter; // SCL-2111
layout(binding = 1, packed) uniform Block { float x; }; // SCL-2111
out vec4 color; // SCL-2405 needs layout(location = N)
void main() { color = vec4(gl_VertexID); } // SCL-2111
