// Cuts the gaps out of the fence in the depth pre-pass. It has no output.
//
// Input signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// SV_Position              0   xyzw        0      POS   float
// NORMAL                   0   xyz         1     NONE   float
// TEXCOORD                 0   xy          2     NONE   float   x
//
ps_5_0
dcl_globalFlags refactoringAllowed
dcl_input_ps linear v2.x
dcl_temps 1
mul r0.x, v2.x, l(4.000000)
frc r0.x, r0.x
lt r0.x, l(0.500000), r0.x
discard_nz r0.x
ret
