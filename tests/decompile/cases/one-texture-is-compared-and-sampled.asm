// decompile:
// has: textureLod\(sampler2DArrayShadow\(t0, s1\)
// has: textureLod\(sampler2DArray\(t0, s0\)
// flags: -S --feature=shaderDenormFlushToZeroFloat32
// has: OpImageFetch .* ConstOffset\|Sample
ps_5_0
dcl_globalFlags refactoringAllowed
dcl_sampler s0, mode_default
dcl_sampler s1, mode_comparison
dcl_resource_texture2darray (float,float,float,float) t0
dcl_resource_texture2dms(4) (float,float,float,float) t1
dcl_resource_texture1d (float,float,float,float) t2
dcl_input_ps linear v1.xyzw
dcl_output o0.xyzw
dcl_temps 2
sample_c_lz r0.x, v1.xyzx, t0.xxxx, s1, v1.w
sample_l r0.y, v1.xyzx, t0.xyzw, s0, l(1.000000)
ldms_aoffimmi(1,1,0) r0.z, l(0, 0, 0, 0), t1.xyxw, l(1)
sample_c_lz r0.w, v1.xxxx, t2.xxxx, s1, v1.w
mov o0.xyzw, r0.xyzw
ret
