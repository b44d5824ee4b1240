// A gradient, wherever nothing is nearer.
//
// Input signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// SV_Position              0   xyzw        0      POS   float
// TEXCOORD                 0   xy          1     NONE   float    y
//
// Output signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// SV_Target                0   xyzw        0   TARGET   float   xyzw
//
ps_5_0
dcl_globalFlags refactoringAllowed
dcl_input_ps linear v1.y
dcl_output o0.xyzw
mad o0.xyzw, v1.yyyy, l(0.600000, 0.550000, 0.400000, 0.000000), l(0.100000, 0.200000, 0.450000, 1.000000)
ret
