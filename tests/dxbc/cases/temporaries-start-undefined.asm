// No time is spent on clearing an array.
// flags: -S
// 2: OpStore
// 0: OpConstantNull
ps_5_0
dcl_input_ps constant v0.xy
dcl_output o0.xyzw
dcl_indexableTemp x0[4000], 4
mov x0[v0.x + 0].xyzw, v0.xyxy
mov o0.xyzw, x0[v0.y + 0].xyzw
ret
