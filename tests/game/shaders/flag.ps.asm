// Stripes, in shader model 4.
//
// Input signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// SV_Position              0   xyzw        0      POS   float
// NORMAL                   0   xyz         1     NONE   float
// TEXCOORD                 0   xy          2     NONE   float    y
//
// Output signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// SV_Target                0   xyzw        0   TARGET   float   xyzw
//
ps_4_0
dcl_constantbuffer CB1[8], immediateIndexed
dcl_input_ps linear v2.y
dcl_output o0.xyzw
dcl_temps 1
mul r0.x, v2.y, l(3.000000)
ftoi r0.x, r0.x
ieq r0.x, r0.x, l(1)
movc o0.xyzw, r0.xxxx, l(0.900000, 0.900000, 0.900000, 1.000000), cb1[7].xyzw
ret
