// Brighter than white, so that it glows.
//
// Input signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// SV_Position              0   xyzw        0      POS   float
// TEXCOORD                 0   xy          1     NONE   float   xy
//
// Output signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// SV_Target                0   xyzw        0   TARGET   float   xyzw
//
ps_5_0
dcl_globalFlags refactoringAllowed
dcl_input_ps linear v1.xy
dcl_output o0.xyzw
dcl_temps 1
dp2 r0.x, v1.xyxx, v1.xyxx
mad o0.xyzw, -r0.xxxx, l(1.000000, 1.000000, 0.250000, 0.000000), l(3.000000, 2.000000, 0.500000, 1.000000)
ret
