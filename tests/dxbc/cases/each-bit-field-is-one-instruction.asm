// Drivers do not find their own instruction in shifts and masks.
// flags: -S
// 2: OpBitFieldSExtract
// 3: OpBitFieldInsert
// 0: OpShift|UMin
ps_5_0
dcl_input_ps constant v0.xyzw
dcl_output o0.xyzw
dcl_output o1.x
ibfe o0.xy, l(28, 27, 0, 0), l(3, 4, 0, 0), v0.xyxx
bfi o0.zw, l(0, 0, 2, 1), l(0, 0, 5, 4), v0.xxxy, v0.zzzw
bfi o1.x, v0.x, l(0), v0.y, v0.z
ret
