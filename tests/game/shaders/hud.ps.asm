// A bar that is three quarters full, with a dark line every 16 pixels.
//
// Input signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// SV_Position              0   xyzw        0      POS   float   x
// TEXCOORD                 0   xy          1     NONE   float   x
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
dcl_input_ps_siv linear noperspective v0.x, position
dcl_input_ps linear v1.x
dcl_output o0.xyzw
dcl_temps 1
ftou r0.x, v0.x
and r0.x, r0.x, l(15)
lt r0.y, v1.x, l(0.750000)
and r0.x, r0.x, r0.y
movc o0.xyzw, r0.xxxx, cb1[7].xyzw, l(0.000000, 0.000000, 0.000000, 0.500000)
ret
