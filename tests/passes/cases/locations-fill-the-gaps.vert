// flags: --print-ir
// golden: ir
#version 450
layout(location = 1) out vec4 placed;
out mat2 wide;
out float narrow;
void main() { placed = vec4(1); wide = mat2(1); narrow = 1; }
