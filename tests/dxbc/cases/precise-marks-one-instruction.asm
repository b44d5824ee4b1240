// With refactoringAllowed only what is marked precise is, and only minimum precision is relaxed.
// flags: -S
// 1: NoContraction
// 1: RelaxedPrecision
ps_5_0
dcl_globalFlags refactoringAllowed | enableMinimumPrecision
dcl_constantbuffer cb0[4], dynamicIndexed
dcl_input_ps linear v0.xyzw
dcl_output o0.xyzw
dcl_temps 1
mul [precise] r0.xyzw, v0.xyzw, v0.wzyx
add o0.xyzw {min16f}, r0.xyzw, cb0[r0.x + 1].xyzw
ret
