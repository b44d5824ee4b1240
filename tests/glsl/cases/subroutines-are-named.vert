#version 400 compatibility
subroutine vec4 shading(vec4 color); // SCL-2114 Vulkan has no subroutines
void main() {}
