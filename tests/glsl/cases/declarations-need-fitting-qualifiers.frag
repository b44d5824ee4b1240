#version 450
layout(location = 0) in int index; // SCL-2306 declare 'index' flat
layout(location = 1) in bool flag; // SCL-2303 cannot be a bool
layout(location = 2, component = 2) in vec3 normal; // SCL-2403 cannot start at component 2
layout(binding = 1) in float bound; // SCL-2402 layout(binding) does not apply
layout(location = -1) out vec4 color; // SCL-2403 must be from 0
flat out vec4 other; // SCL-2302 flat does not apply
in uniform float both; // SCL-2302 contradicts
layout(r32i) uniform image2D picture; // SCL-2404 does not suit an image2D
sampler2D loose; // SCL-2303 must be a uniform
const float unset; // SCL-2305 needs an initialiser
layout(constant_id = 1) const int first = 1;
layout(constant_id = 1) const int second = 2; // SCL-2404 already taken
layout(push_constant) uniform A { float a; };
layout(push_constant) uniform B { float b; }; // SCL-2301 only one
uniform C { sampler2D inside; }; // SCL-2303 a block cannot hold
shared float common_value; // SCL-2112 'shared' cannot be used
float gl_Mine; // SCL-2102 reserved for built-ins
void main() {}
