// Two textures through two samplers, one of which repeats.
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
dcl_sampler s1, mode_default
dcl_sampler s2, mode_default
dcl_resource_texture2d (float,float,float,float) t0
dcl_resource_texture2d (float,float,float,float) t3
dcl_input_ps linear v2.xy
dcl_output o0.xyzw
dcl_temps 2
mul r0.xy, v2.xyxx, l(6.000000, 2.000000, 0.000000, 0.000000)
sample_indexable(texture2d)(float,float,float,float) r0.xyz, r0.xyxx, t0.xyzw, s2
sample_indexable(texture2d)(float,float,float,float) r1.xyz, v2.xyxx, t3.xyzw, s1
mad r1.xyz, r1.xyzx, l(0.300000, 0.300000, 0.300000, 0.000000), l(0.700000, 0.700000, 0.700000, 0.000000)
mul r0.xyz, r0.xyzx, r1.xyzx
mul o0.xyz, r0.xyzx, cb1[7].xyzx
mov o0.w, l(1.000000)
ret
