// flags: --print-ir
// golden: ir
#version 450
uniform sampler2D first;
layout(binding = 1) uniform sampler2D placed;
uniform sampler2D third;
layout(location = 0) out vec4 color;
void main() { color = texture(first, vec2(0)) + texture(placed, vec2(0)) + texture(third, vec2(0)); }
