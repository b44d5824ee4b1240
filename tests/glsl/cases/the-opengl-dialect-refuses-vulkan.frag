#version 310 es
#pragma liveshader --dialect=opengl
out vec4 color; // SCL-2307 precision highp float;
layout(set = 1, binding = 0) uniform sampler2D picture; // SCL-2111 exists only in Vulkan's GLSL
layout(constant_id = 0) const int count = 1; // SCL-2111
float sin(int x) { return 0.0; } // SCL-2310 cannot overload
void main() { color.x = 1; } // SCL-2204
