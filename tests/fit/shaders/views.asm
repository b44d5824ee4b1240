// Samplers that share and straddle words of the push constants, and every kind of view. A stride of
// 12 bytes makes a texel buffer where storage buffers must be aligned.
// Input signature:
// TEXCOORD 0 xy 0 NONE float xy
// TEXCOORD 1 zw 0 NONE float zw
// SV_Position 0 xyzw 1 POS float xyzw
// INDEX 0 x 2 NONE uint x
// SV_ClipDistance 0 xy 3 CLIPDST float xy
// NORMAL 0 xyzw 4 NONE float xyz
// Output signature:
// SV_Target 0 xyzw 0 TARGET float xyzw
// SV_Target 1 xyzw 1 TARGET float xyzw
// SV_Target 2 xyzw 2 TARGET uint xyzw
ps_5_0
dcl_globalFlags refactoringAllowed
dcl_immediateConstantBuffer { {1.0, 2.0, 3.0, 4.0}, {5.0, 6.0, 7.0, 8.0}, {9.0, 1.5, 2.5, 3.5}, {4.5, 5.5, 6.5, 7.5}, {8.5, 9.5, 0.5, 0.25} }
dcl_constantbuffer cb3[4], dynamicIndexed
dcl_sampler s0, mode_default
dcl_sampler s1, mode_default
dcl_sampler s5, mode_default
dcl_resource_texture2d (float,float,float,float) t0
dcl_resource_texturecube (float,float,float,float) t2
dcl_resource_buffer (mixed,mixed,mixed,mixed) t3
dcl_resource_structured t7, 12
dcl_resource_raw t100
dcl_input_ps linear v0.xy
dcl_input_ps linear v0.zw
dcl_input_ps_siv linear noperspective v1.xyzw, position
dcl_input_ps constant v2.x
dcl_input_ps_siv linear v3.xy, clip_distance
dcl_input_ps linear noperspective v4.xyz
dcl_output o0.xyzw
dcl_output o1.xyzw
dcl_output o2.xyzw
dcl_temps 3
mul r2.xyzw, v0.xyzw, l(3.0, 3.0, 3.0, 3.0)
sample r0.xyzw, r2.xyxx, t0.xyzw, s0
sample r1.xyzw, r2.zwzz, t0.xyzw, s1
mad r0.xyzw, r1.xyzw, l(2.0, 2.0, 2.0, 2.0), r0.xyzw
sample r1.xyzw, r2.xyxx, t0.xyzw, s5
mad r0.xyzw, r1.xyzw, l(4.0, 4.0, 4.0, 4.0), r0.xyzw
sample r1.xyzw, v4.xyzx, t2.xyzw, s0
add o0.xyzw, r0.xyzw, r1.xyzw
mov r2.x, v2.x
add r0.xyzw, icb[r2.x + 1].xyzw, cb3[r2.x + 0].xyzw
ld r1.xyzw, v2.xxxx, t3.xyzw
add r0.xyzw, r0.xyzw, r1.xyzw
add r0.xy, r0.xyxx, v3.yxyy
add o1.xyzw, r0.xyzw, v1.xyzw
ftou r2.x, v1.x
ld_structured o2.xy, r2.x, l(4), t7.xyxx
ld_raw o2.z, l(20), t100.xxxx
bufinfo o2.w, t7.xxxx
ret
