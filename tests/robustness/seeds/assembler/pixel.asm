ps_5_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer cb0[2], immediateIndexed
dcl_sampler s0, mode_default
dcl_sampler s1, mode_comparison
dcl_resource_texture2d (float,float,float,float) t0
dcl_resource_texturecube (float,float,float,float) t1
dcl_resource_texture2dms(4) (sint,sint,sint,sint) t2
dcl_input_ps_siv linear noperspective v0.xy, position
dcl_input_ps linear centroid v1.xyz
dcl_input_ps constant v2.x
dcl_input_ps_sgv constant v2.y, is_front_face
dcl_output o0.xyzw
dcl_output o1.xy
dcl_output oDepth
dcl_output oMask
dcl_temps 3
sample_aoffimmi(1,-1,0) r0.xyzw, v1.xyxx, t0.xyzw, s0
sample_c_lz r1.x, v1.xyzx, t1.xxxx, s1, cb0[1].w
gather4 r2.xyzw, v1.xyxx, t0.xyzw, s0.y
deriv_rtx_coarse r1.yz, v1.xxyx
lt r1.w, r0.w, r1.x
discard_nz r1.w
if_nz v2.y
  sample_d r0.xyz, v0.xyxx, t0.xyzw, s0, r1.yzyy, r1.zyzz
else
  resinfo_uint r1.xy, l(0), t0.xyzw
  ldms r0.xy, r1.xyxx, t2.xyzw, v2.x
endif
sampleinfo r1.z, rasterizer.x
eval_sample_index r1.w, v1.z, l(1)
sincos r1.x, null, r1.z
dp3 oDepth, r0.xyzx, r2.xyzx
movc o0.xyzw, r1.xyzw, r0.xyzw, r2.wzyx
f32tof16 o1.xy, r0.xyxx
mov oMask, v2.x
ret
