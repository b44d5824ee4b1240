#pragma liveshader -fvk-s-shift 40 all -fvk-bind-register t1 0 7 2
ps_5_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer cb2[2], immediateIndexed
dcl_sampler s3, mode_default
dcl_resource_texture2d (float,float,float,float) t0
dcl_resource_structured t1, 16
dcl_uav_structured u1, 4
dcl_input_ps linear v1.xy
dcl_output o0.xyzw
dcl_temps 2
sample r0.xyzw, v1.xyxx, t0.xyzw, s3
imm_atomic_alloc r1.x, u1
ld_structured r1.xyzw, r1.x, l(0), t1.xyzw
if_nz cb2[0].x
  mad_sat r0.xyzw, -|r0.wzyx|, l(0.100000, 1.500000, -3.000000, 0x7fc00001), r1.xyzw
endif
mul o0.xyzw, r0.xyzw, cb2[1].xyzw
ret
