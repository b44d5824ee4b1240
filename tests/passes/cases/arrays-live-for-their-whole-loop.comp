// Each outer array is filled in the first round, and read in later ones. The inner two are made anew.
// flags: --print-ir
// 3: \[16 f32x4\] = local
#version 450
layout(binding = 0) buffer Data { int n; int pick; vec4 result; vec4 source[]; };
void main()
{
    vec4 a[16], b[16];
    for (int i = 0; i < n; i++) {
        if (i == 0) a[n] = source[0]; else result += a[pick];
        if (i == 0) b[n] = source[1]; else result += b[pick];
        vec4 c[16];
        c[i] = source[2];
        result += c[pick];
        vec4 d[16];
        d[i] = source[3];
        result += d[pick];
    }
}
