// Without refactoringAllowed nothing may be contracted. The position is always invariant.
// flags: -S
// 3: NoContraction
// 1: Invariant
vs_4_0
dcl_input v0.xyzw
dcl_output_siv o0.xyzw, position
dcl_temps 1
mul r0.xyzw, v0.xyzw, v0.wzyx
add r0.xyzw, r0.xyzw, v0.xyzw
dp4 o0.xyzw, r0.xyzw, v0.xyzw
ret
