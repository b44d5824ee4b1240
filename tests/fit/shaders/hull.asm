// A position among the control point's registers, patch constants beside the factors, and factors
// above the limit that the test gives DXVK.
// Patch Constant signature:
// SV_TessFactor 0 x 0 TRIEDGE float x
// CENTRE 0 yzw 0 NONE float yzw
// SV_TessFactor 1 x 1 TRIEDGE float x
// SV_TessFactor 2 x 2 TRIEDGE float x
// SV_InsideTessFactor 0 x 3 TRIINT float x
// HEIGHT 3 xy 4 NONE float xy
// Input signature:
// SV_Position 0 xyzw 0 POS float xyzw
// NORMAL 0 xyz 1 NONE float xyz
// Output signature:
// NORMAL 0 xyz 0 NONE float xyz
// SV_Position 0 xyzw 1 POS float xyzw
// INDEX 2 x 2 NONE uint x
hs_5_0
hs_decls
dcl_input_control_point_count 3
dcl_output_control_point_count 3
dcl_tessellator_domain domain_tri
dcl_tessellator_partitioning partitioning_fractional_odd
dcl_tessellator_output_primitive output_triangle_cw
dcl_globalFlags refactoringAllowed
hs_control_point_phase
dcl_input vOutputControlPointID
dcl_input v[3][0].xyzw
dcl_input v[3][1].xyz
dcl_output o0.xyz
dcl_output o1.xyzw
dcl_output o2.x
dcl_temps 1
mov r0.x, vOutputControlPointID
mov o0.xyz, v[r0.x + 0][1].zyxz
mov o1.xyzw, v[r0.x + 0][0].xyzw
iadd o2.x, r0.x, l(5)
ret
hs_fork_phase
dcl_input vocp[3][0].xyz
dcl_input vocp[3][1].xy
dcl_output_siv o0.x, finalTriUeq0EdgeTessFactor
dcl_output o0.yzw
dcl_output_siv o1.x, finalTriVeq0EdgeTessFactor
dcl_output_siv o2.x, finalTriWeq0EdgeTessFactor
dcl_output_siv o3.x, finalTriInsideTessFactor
dcl_output o4.xy
mov o0.x, l(2.5)
add o0.yzw, vocp[1][0].xxyz, vocp[2][0].xxyz
mov o1.x, l(12.0)
mov o2.x, l(1.0)
mov o3.x, l(4.0)
mov o4.xy, vocp[2][1].yxyy
ret
