// Side by side, these would take 32 words instead of 20.
// flags: --print-ir
// 1: \[16 f32\] = local
// 1: \[4 f32\] = local
// 0: umin
#version 450
layout(binding = 0) buffer Data { int n; int pick; vec4 result; vec4 source[]; };
void main()
{
    float a[16], b[4];
    for (int i = 0; i < n; i++) { a[i] = source[i].x; b[i] = source[i].y; }
    result.x = a[pick] + b[pick];
}
