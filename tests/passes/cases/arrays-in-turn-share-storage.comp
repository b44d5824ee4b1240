// flags: --print-ir
// 1: \] = local
// 1: \[16 f32x4\] = local
// 8: = umin .*, 15u?$
#version 450
layout(binding = 0) buffer Data { int n; int pick; vec4 result; vec4 source[]; };
#define USE(a) vec4 a[16]; for (int i = 0; i < n; i++) a[i] = source[i]; result += a[pick];
void main() { USE(a) USE(b) USE(c) USE(d) }
