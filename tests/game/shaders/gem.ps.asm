// A loop over three lamps, whose colours are in an immediate constant buffer.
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
dcl_immediateConstantBuffer { { 0.100000, 0.700000, 0.300000, 0},
                              { 0.100000, 0.200000, 0.600000, 0},
                              { 0.400000, 0.100000, 0.100000, 0} }
dcl_constantbuffer CB0[5], dynamicIndexed
dcl_input_ps constant v1.xyz
dcl_output o0.xyzw
dcl_temps 2
mov r0.xyzw, l(0, 0, 0, 0)
loop
  ige r1.x, r0.w, l(3)
  breakc_nz r1.x
  dp3_sat r1.x, v1.xyzx, cb0[r0.w + 2].xyzx
  mad r0.xyz, r1.xxxx, icb[r0.w + 0].xyzx, r0.xyzx
  iadd r0.w, r0.w, l(1)
endloop
mov o0.xyz, r0.xyzx
mov o0.w, l(1.000000)
ret
