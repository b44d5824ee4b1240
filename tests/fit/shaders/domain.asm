// It leaves registers unread before those that it reads, and reads a position and a factor.
// Patch Constant signature:
// SV_TessFactor 0 x 0 QUADEDGE float
// SV_TessFactor 1 x 1 QUADEDGE float x
// SV_TessFactor 2 x 2 QUADEDGE float
// SV_TessFactor 3 x 3 QUADEDGE float
// SV_InsideTessFactor 0 x 4 QUADINT float
// SV_InsideTessFactor 1 x 5 QUADINT float
// UNREAD 0 xyzw 6 NONE float
// HEIGHT 1 xy 7 NONE float xy
// Input signature:
// UNREAD 1 xy 0 NONE float
// SV_Position 0 xyzw 1 POS float xyzw
// TEXCOORD 0 xy 2 NONE float xy
// TEXCOORD 1 zw 2 NONE float zw
// Output signature:
// SV_Position 0 xyzw 0 POS float xyzw
// TEXCOORD 0 xyzw 1 NONE float xyzw
// HEIGHT 0 xyz 2 NONE float xyz
ds_5_0
dcl_input_control_point_count 4
dcl_tessellator_domain domain_quad
dcl_globalFlags refactoringAllowed
dcl_input_siv vpc1.x, finalQuadVeq0EdgeTessFactor
dcl_input vpc7.xy
dcl_input vDomain.xy
dcl_input vicp[4][1].xyzw
dcl_input vicp[4][2].xy
dcl_input vicp[4][2].zw
dcl_output_siv o0.xyzw, position
dcl_output o1.xyzw
dcl_output o2.xyz
mad o0.xy, vDomain.xyxx, l(2.0, 2.0, 0, 0), l(-1.0, -1.0, 0, 0)
mov o0.zw, vicp[0][1].zzzw
mad o1.xyzw, vicp[1][2].xyzw, vDomain.xyxy, vicp[3][2].wzyx
mov o2.xy, vpc7.yxyy
mov o2.z, vpc1.x
ret
