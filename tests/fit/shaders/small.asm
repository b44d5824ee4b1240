// DXVK 3 passes min10float from stage to stage in 16 bits.
// Input signature:
// COLOR 0 xyzw 0 NONE min2_8f xyzw
// Output signature:
// SV_Target 0 xyzw 0 TARGET float xyzw
ps_5_0
dcl_globalFlags refactoringAllowed | enableMinimumPrecision
dcl_input_ps linear v0.xyzw {min2_8f}
dcl_output o0.xyzw
mov o0.xyzw, v0.wzyx {min2_8f as def32}
ret
