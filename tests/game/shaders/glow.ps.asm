// Blurs what is brighter than white into a small target.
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
dcl_sampler s1, mode_default
dcl_resource_texture2d (float,float,float,float) t6
dcl_input_ps linear v1.xy
dcl_output o0.xyzw
dcl_temps 2
sample_l_aoffimmi_indexable(-3,-3,0)(texture2d)(float,float,float,float) r1.xyz, v1.xyxx, t6.xyzw, s1, l(0.000000)
add_sat r1.xyz, r1.xyzx, l(-1.000000, -1.000000, -1.000000, 0.000000)
mov r0.xyz, r1.xyzx
sample_l_aoffimmi_indexable(3,-3,0)(texture2d)(float,float,float,float) r1.xyz, v1.xyxx, t6.xyzw, s1, l(0.000000)
add_sat r1.xyz, r1.xyzx, l(-1.000000, -1.000000, -1.000000, 0.000000)
add r0.xyz, r0.xyzx, r1.xyzx
sample_l_aoffimmi_indexable(-3,3,0)(texture2d)(float,float,float,float) r1.xyz, v1.xyxx, t6.xyzw, s1, l(0.000000)
add_sat r1.xyz, r1.xyzx, l(-1.000000, -1.000000, -1.000000, 0.000000)
add r0.xyz, r0.xyzx, r1.xyzx
sample_l_aoffimmi_indexable(3,3,0)(texture2d)(float,float,float,float) r1.xyz, v1.xyxx, t6.xyzw, s1, l(0.000000)
add_sat r1.xyz, r1.xyzx, l(-1.000000, -1.000000, -1.000000, 0.000000)
add r0.xyz, r0.xyzx, r1.xyzx
mul o0.xyz, r0.xyzx, l(0.250000, 0.250000, 0.250000, 0.000000)
mov o0.w, l(1.000000)
ret
