// flags: --print-ir
// golden: ir
// 1: \] = local
// 1: \[16 u32x4\] = local
// flags: --print-ir -O0
// 4: \] = local
#version 450
layout(binding = 0) buffer Data { int n; int pick; vec4 result; vec4 source[]; };
void main()
{
    float a[16];
    int b[16];
    vec4 c[16];
    vec2 d[16];
    for (int i = 0; i < n; i++) {
        a[i] = source[i].x;
        b[i] = i;
        c[i] = source[i];
        d[i].y = source[i].z;
    }
    result = vec4(a[pick], b[pick], c[pick].w, d[pick].y);
}
