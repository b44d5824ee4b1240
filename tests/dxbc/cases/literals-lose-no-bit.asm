// A literal is printed in fxc's form, with as many digits as its bits need.
// flags: --disassemble
// 1: l\(0\.100000, 0\.33333334, 0\.00000000000000000001, 16777216\.000000\)
// 1: l\(0x7fc00001, 0x00000001, -0\.000000, 0xff800000\)
// 1: l\(-1, 10000, 0x00002711, 0x3f800000\)
// 1: l\(1\.000000,1,-1,0x7fffffff\)
// 1: d\(0\.100000l, 0x7ff8000000000001\)
// 1: ^#pragma liveshader -fvk-invert-y$
#pragma liveshader -fvk-invert-y
vs_5_0
dcl_temps 1
add r0, l(0.1, 0.33333334, 1e-20, 16777216), l(0x7fc00001, 0x00000001, -0.0, -1.#INF00)
iadd r0, r0, l(-1, 10000, 10001, 1.0)
mov r0, l(1.0, 1, -1, 0x7fffffff)
dmov r0, d(0.1l, 0x7ff8000000000001)
ret
