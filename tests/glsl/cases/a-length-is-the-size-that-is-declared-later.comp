#version 450
// flags: -S
// 1: OpStore .* %int_5
layout(binding = 0) buffer Data { int count; };
float weights[];
void measure() { weights[1] = 1; count = weights.length(); }
float weights[5];
void main() { measure(); }
