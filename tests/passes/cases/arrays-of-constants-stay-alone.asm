// The tables x0 and x1 are narrowed and stay apart, though each is dead before the next is filled.
// x2 and x3 are given a value that varies, so they share.
// flags: --print-ir
// 2: \[3 f32x2\] = local
// 3: = local
ps_5_0
dcl_input_ps constant v0.xyzw
dcl_output o0.xyzw
dcl_temps 2
dcl_indexableTemp x0[3], 4
dcl_indexableTemp x1[3], 4
dcl_indexableTemp x2[3], 4
dcl_indexableTemp x3[3], 4
mov r0.x, v0.x
mov x0[0].xy, l(1.0, 2.0, 0, 0)
mov x0[2].xy, l(3.0, 4.0, 0, 0)
mov r1.xy, x0[r0.x + 0].xyxx
mov x1[0].xy, l(5.0, 6.0, 0, 0)
mov x1[2].xy, l(7.0, 8.0, 0, 0)
add o0.xy, r1.xyxx, x1[r0.x + 0].xyxx
mov x2[0].xyz, l(1.0, 2.0, 3.0, 0)
mov x2[2].xyz, v0.yzwy
dp3 o0.z, v0.xyzx, x2[r0.x + 0].xyzx
mov x3[r0.x + 0].xyz, l(4.0, 5.0, 6.0, 0)
dp3 o0.w, v0.xyzx, x3[1].xyzx
ret
