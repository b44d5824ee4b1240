// flags: --print-ir
// golden: ir
#version 450
uniform float gain;
uniform vec3 tint;
uniform float weights[2];
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) out vec4 color;
void main() { color = texture(picture, tint.xy) * gain * weights[1]; }
