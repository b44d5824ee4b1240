// flags: --print-ir --no-feature=maintenance5
// golden: ir
#version 450
void main() { gl_Position = vec4(1); }
