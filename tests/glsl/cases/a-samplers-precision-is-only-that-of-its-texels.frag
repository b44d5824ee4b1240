#version 450
// flags: --print-ir
// 2: = sample.*relaxed
// 0: = (imul|iadd|fdiv|query|s_to_f).*relaxed
layout(binding = 0) uniform mediump sampler2D pictures[2][3];
layout(binding = 1) uniform mediump sampler2DRect screen;
layout(location = 0) flat in int i;
layout(location = 0) out vec4 color;
void main() { color = texture(pictures[i][i], gl_FragCoord.zw) + texture(screen, gl_FragCoord.xy); }
