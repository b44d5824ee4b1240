// flags: --print-ir --limit=maxVertexOutputComponents=64
// golden: ir
#version 450
layout(location = 0) out vec4 used;
layout(location = 1) out vec4 idle;
layout(location = 40) out vec4 too_far;
void main() { used = vec4(1); }
