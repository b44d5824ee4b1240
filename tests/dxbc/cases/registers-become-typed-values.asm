// Registers leave no variables and no bitcasts, a vector instruction stays one, and only what is
// read later gets a phi.
// flags: -S
// 0: OpVariable .* (Function|Private)
// 0: OpBitcast
// 1: OpPhi %v3float
// 1: OpPhi %uint
// 2: OpPhi
// 1: OpFMul
ps_5_0
dcl_input_ps linear v0.xyz
dcl_output o0.xyz
dcl_temps 2
mov r0.xyz, v0.xyzx
mov r0.w, l(0)
loop
  uge r1.w, r0.w, l(4)
  breakc_nz r1.w
  mul r1.xyz, r0.xyzx, v0.xyzx
  mov r0.xyz, r1.xyzx
  iadd r0.w, r0.w, l(1)
endloop
mov o0.xyz, r0.xyzx
ret
