// A texture's residency is asked for only where the status is kept. This is not run, since lavapipe
// crashes on a sparse read of an image that is not sparse.
// flags: -S
// 1: OpImageSparseFetch
// 1: OpImageSparseSampleImplicitLod .* Bias\|MinLod
// 1: OpImageSampleImplicitLod
// 2: OpImageSparseTexelsResident
ps_5_0
dcl_sampler s0, mode_default
dcl_resource_texture2d (float,float,float,float) t0
dcl_input_ps linear v0.xyzw
dcl_output o0.xyzw
dcl_temps 1
ld_s null, r0.x, l(1, 0, 0, 0), t0.xyzw
sample_b_cl_s o0.x, r0.y, v0.xyxx, t0.xyzw, s0, v0.z, v0.w
sample_cl_s o0.y, null, v0.xyxx, t0.xyzw, s0, l(0.0)
check_access_fully_mapped o0.z, r0.x
check_access_fully_mapped o0.w, r0.y
ret
