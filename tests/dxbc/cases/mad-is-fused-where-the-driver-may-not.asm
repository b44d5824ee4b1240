// === A driver fuses nothing that feeds a position, so both spellings are fused for it
// flags: -S
// 2: Fma
// 0: OpFMul|OpFAdd|NoContraction
vs_5_0
dcl_globalFlags refactoringAllowed
dcl_input v0.xyzw
dcl_output_siv o0.xyzw, position
dcl_temps 1
mul r0.xyzw, v0.xyzw, v0.wzyx
add r0.xyzw, v0.xyzw, r0.xyzw
mad o0.xyzw, r0.xyzw, v0.xyzw, v0.wzyx
ret
// === A precise product is not fused, nor is a precise mad
// flags: -S
// 0: Fma
vs_5_0
dcl_globalFlags refactoringAllowed
dcl_input v0.xyzw
dcl_output_siv o0.xyzw, position
dcl_temps 1
mul [precise(y)] r0.y, v0.x, v0.z
add o0.y, r0.y, v0.w
mad [precise(zw)] o0.zw, v0.xxxy, v0.zzzw, v0.wwww
ret
// === A pixel shader leaves the fusing to the driver
// flags: -S
// 0: Fma|NoContraction
// flags: -S --fused-mad
// 1: Fma
// 0: OpFMul|NoContraction
// flags: -S --fused-mad --no-fused-mad
// 0: Fma
ps_5_0
dcl_globalFlags refactoringAllowed
dcl_input_ps linear v0.xyzw
dcl_output o0.xyzw
mad o0.xyzw, v0.xyzw, v0.xyzw, v0.wzyx
ret
// === No flag fuses a precise mad
// flags: -S --fused-mad
// 0: Fma
ps_5_0
dcl_globalFlags refactoringAllowed
dcl_input_ps linear v0.xyzw
dcl_output o0.xyzw
mad [precise] o0.xyzw, v0.xyzw, v0.xyzw, v0.wzyx
ret
// === Without refactoringAllowed a mad is one operation, and mul then add stay two
// flags: -S
// 1: Fma
// 1: OpFMul
// 3: NoContraction
ps_4_0
dcl_input_ps linear v0.xyzw
dcl_output o0.xyzw
dcl_temps 1
mul r0.xyzw, v0.xyzw, v0.wzyx
add r0.xyzw, v0.xyzw, r0.xyzw
mad o0.xyzw, r0.xyzw, v0.xyzw, v0.wzyx
ret
