// Four slats, with gaps that are discarded.
//
// Input signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// SV_Position              0   xyzw        0      POS   float
// NORMAL                   0   xyz         1     NONE   float
// TEXCOORD                 0   xy          2     NONE   float   xy
//
// Output signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// SV_Target                0   xyzw        0   TARGET   float   xyzw
//
ps_5_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer CB1[8], immediateIndexed
dcl_input_ps linear v2.xy
dcl_output o0.xyzw
dcl_temps 1
mul r0.x, v2.x, l(4.000000)
frc r0.x, r0.x
lt r0.x, l(0.500000), r0.x
discard_nz r0.x
mad r0.x, v2.y, l(-0.400000), l(1.000000)
mul o0.xyz, r0.xxxx, cb1[7].xyzx
mov o0.w, l(1.000000)
ret
