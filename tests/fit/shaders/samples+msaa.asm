// The sample count is a specialisation constant, or is in a buffer or the push constants.
// Input signature:
// COLOR 0 xy 0 NONE float xy
// Output signature:
// SV_Target 0 xyzw 0 TARGET float xyzw
ps_5_0
dcl_input_ps linear v0.xy
dcl_output o0.xyzw
dcl_temps 1
sampleinfo o0.x, rasterizer.x
samplepos r0.xy, rasterizer.xyxx, l(2)
mov o0.yz, r0.xxyx
eval_sample_index r0.xy, v0.xyxx, l(1)
mul o0.w, r0.x, r0.y
ret
