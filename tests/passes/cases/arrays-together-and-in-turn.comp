// flags: --print-ir
// 1: \] = local
// 1: \[16 f32x4\] = local
#version 450
layout(binding = 0) buffer Data { int n; int pick; vec4 result; vec4 source[]; };
void main()
{
    vec3 a[16];
    float b[16];
    for (int i = 0; i < n; i++) { a[i] = source[i].xyz; b[i] = source[i].w; }
    result = vec4(a[pick], b[pick]);
    vec2 c[16], d[16];
    for (int i = 0; i < n; i++) { c[i] = source[i].xy; d[i] = source[i].zw; }
    result += vec4(c[pick], d[pick]);
}
