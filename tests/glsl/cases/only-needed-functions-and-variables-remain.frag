#version 450
// One copy of a function serves every lone sampler, and a local that keeps its value needs no memory.
// flags: -S
// 2: = OpFunction %
// 0: OpVariable .* (Function|Private)$
layout(binding = 0) uniform sampler2D first;
layout(binding = 1) uniform sampler2D second;
layout(location = 0) out vec4 color;
vec2 center = vec2(0.5);
vec4 unused() { return vec4(1); }
// A return inside a loop keeps it from being inlined.
vec4 middle(sampler2D picture) { vec4 texel = texture(picture, center); for (;;) return texel * texel; }
void main() { color = middle(first) + middle(second); }
