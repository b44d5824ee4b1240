// The stage before writes v0.xy, and nothing at v3.
// Input signature:
// TEXCOORD 0 xy 0 NONE float xy
// TEXCOORD 5 xyzw 3 NONE float xyzw
// Output signature:
// SV_Target 0 xyzw 0 TARGET float xyzw
ps_4_0
dcl_input_ps linear v0.xy
dcl_input_ps linear v3.xyzw
dcl_output o0.xyzw
add o0.xyzw, v0.xyxy, v3.xyzw
ret
