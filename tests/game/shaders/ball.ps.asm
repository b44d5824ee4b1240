// Lit, with a highlight.
//
// Input signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// SV_Position              0   xyzw        0      POS   float
// NORMAL                   0   xyz         1     NONE   float   xyz
// TEXCOORD                 0   xy          2     NONE   float
//
// Output signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// SV_Target                0   xyzw        0   TARGET   float   xyzw
//
ps_5_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer CB0[2], immediateIndexed
dcl_constantbuffer CB1[8], immediateIndexed
dcl_input_ps linear v1.xyz
dcl_output o0.xyzw
dcl_temps 2
dp3 r0.w, v1.xyzx, v1.xyzx
rsq r0.w, r0.w
mul r0.xyz, r0.wwww, v1.xyzx
dp3_sat r0.w, r0.xyzx, cb0[0].xyzx
mad r1.xyz, r0.wwww, l(0.700000, 0.700000, 0.650000, 0.000000), cb0[1].xyzx
dp3_sat r0.x, r0.xyzx, l(-0.300000, 0.400000, -0.866025, 0.000000)
log r0.x, r0.x
mul r0.x, r0.x, l(60.000000)
exp r0.x, r0.x
mul r0.x, r0.x, l(0.500000)
mad o0.xyz, r1.xyzx, cb1[7].xyzx, r0.xxxx
mov o0.w, l(1.000000)
ret
