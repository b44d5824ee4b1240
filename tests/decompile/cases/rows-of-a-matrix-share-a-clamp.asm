// decompile:
// 1: clamp\(.*, -12288, 12288\)
vs_4_0
dcl_constantbuffer cb0[9], dynamicIndexed
dcl_input v0.xyzw
dcl_output_siv o0.xyzw, position
dcl_temps 1
and r0.x, cb0[8].x, l(0x80000001)
add o0.xyzw, cb0[r0.x + 0].xyzw, cb0[r0.x + 1].xyzw
ret
