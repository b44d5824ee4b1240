// The stage before writes more than this reads. Its mod reads the rest.
// Input signature:
// TEXCOORD 0 xyzw 0 NONE float xy
// NORMAL 0 xyz 1 NONE float
// INDEX 0 xyzw 2 NONE uint
// Output signature:
// SV_Target 0 xyzw 0 TARGET float xyzw
ps_4_0
dcl_input_ps linear v0.xy
dcl_output o0.xyzw
mov o0.xyzw, v0.xyyx
ret
